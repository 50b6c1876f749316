// Draws one frame of a 3D world, from a DrawList3D of game/scene/scene_3d.py.

import * as THREE from "three";
import { matrixOf, screenCover } from "./painter.js";
import { Sprites } from "./sprites.js";

// As surface.glsl numbers them. Finishes before the sea cast shadows, and those after it are see-through.
const SEA = 4;
const NO_COAT = [0, 0, 0, 0];

export class World {
  #painter;
  #light;
  #batches;
  #materials;
  #shadowMap;
  #sprites;
  #cover = screenCover();

  constructor(painter, { batches, light, shadow_pixels: pixels }) {
    const lettered = { generateMipmaps: true, minFilter: THREE.LinearMipmapLinearFilter, anisotropy: 4 };
    this.#painter = painter;
    this.#batches = batches.map((batch) => ({
      ...batch,
      geometry: painter.geometry(batch.rows),
      lettering: batch.picture && painter.texture(batch.picture, lettered),
    }));
    this.#materials = {
      solid: painter.material("surface"),
      seeThrough: painter.material("surface", { depthWrite: false }),
      depth: painter.material("depth", { colorWrite: false }),
      sky: painter.material("sky", { depthTest: false, depthWrite: false }),
    };
    const compared = {
      compareFunction: THREE.LessEqualCompare,
      minFilter: THREE.LinearFilter,
      magFilter: THREE.LinearFilter,
    };
    const depthTexture = Object.assign(new THREE.DepthTexture(pixels, pixels), compared);
    this.#shadowMap = new THREE.WebGLRenderTarget(pixels, pixels, { depthTexture, format: THREE.RedFormat });
    this.#light = { ...light, sun_depths: depthTexture };
    this.#sprites = new Sprites(painter, true);
  }

  draw(scene) {
    const painter = this.#painter;
    const itemsOf = (models) => painter.pieces(models, scene.eye);
    const items = [...itemsOf(scene.models), ...this.#scenery(scene)];
    items.sort((a, b) => Math.max(a.finish, SEA) - Math.max(b.finish, SEA));
    const sunView = matrixOf(scene.sun_view);
    this.#castShadows([...itemsOf(scene.shadows), ...items.filter((item) => item.finish < SEA)], sunView);

    painter.renderer.clear();
    painter.draw(this.#cover, this.#materials.sky, this.#light, { lens: matrixOf(scene.sky_lens) });
    const light = {
      ...this.#light,
      eye: scene.eye,
      sky_up: scene.sky_up,
      sun_view: sunView,
      shadows: 1,
      seconds: scene.seconds,
      blob_count: scene.blobs.length,
      blobs: scene.blobs.flatMap(([foot]) => foot),
      blob_drops: scene.blobs.flatMap(([, drop]) => drop),
    };
    let projection;
    for (const [near, far] of scene.depth_ranges) {
      projection = new THREE.PerspectiveCamera(scene.fov, painter.aspect, near, far).projectionMatrix.multiply(
        matrixOf(scene.view),
      );
      this.#drawItems(items, { ...light, projection });
      this.#sprites.draw(scene.sprites, scene.eye, projection);
      painter.clearDepth();
    }
    this.#drawItems(itemsOf(scene.hands), { ...light, projection, shadows: 0 });
    this.#sprites.draw(scene.hand_sprites, scene.eye, projection);
  }

  #scenery({ platforms, eye }) {
    return this.#batches.flatMap((batch) => {
      const place = batch.platform === null ? batch.place : platforms[batch.platform];
      return place ? { ...batch, place: matrixOf(place, batch.finish === SEA ? [0, eye[1], 0] : eye) } : [];
    });
  }

  #castShadows(items, projection) {
    const painter = this.#painter;
    painter.renderer.setRenderTarget(this.#shadowMap);
    painter.renderer.clearDepth();
    for (const { geometry, place } of items) painter.draw(geometry, this.#materials.depth, { projection, place });
    painter.flush();
    painter.renderer.setRenderTarget(null);
  }

  #drawItems(items, shared) {
    for (const { geometry, place, finish, tint, lettering = null, coat = NO_COAT } of items) {
      this.#painter.draw(geometry, this.#materials[finish > SEA ? "seeThrough" : "solid"], shared, {
        place,
        finish,
        tint,
        lettering,
        coat,
      });
    }
  }
}
