// Draws one frame of a planar level, from a DrawList2D of game/scene/scene_2d.py.

import * as THREE from "three";
import { matrixOf, screenCover } from "./painter.js";
import { Sprites } from "./sprites.js";

const [NONE, ROCK, STRIPES] = [0, 1, 2]; // as paint.glsl numbers its patterns
const FLAT = { depthTest: false, depthWrite: false };
const { OneFactor: ONE, ZeroFactor: ZERO } = THREE;

// The factors of the source and the destination, for colour and for alpha.
function blending([blendSrc, blendDst], [blendSrcAlpha, blendDstAlpha], blendEquationAlpha = THREE.AddEquation) {
  return {
    ...FLAT,
    blending: THREE.CustomBlending,
    blendSrc,
    blendDst,
    blendSrcAlpha,
    blendDstAlpha,
    blendEquationAlpha,
  };
}

export class World {
  #painter;
  #scenery;
  #materials;
  #covers;
  #sprites;
  #entityMeshes = new Map();

  constructor(painter, scenery) {
    const geometry = (rows) => painter.geometry(rows);
    const images = scenery.pictures.map((picture) => painter.texture(picture));
    this.#painter = painter;
    this.#scenery = {
      ...scenery,
      ground: scenery.ground.map(geometry),
      tangible: geometry(scenery.tangible),
      intangible: geometry(scenery.intangible),
      coats: geometry(scenery.coats),
      images,
      platforms: scenery.platforms.map(([paint, panels, coat, hasArt]) => ({
        paint: geometry(paint),
        panels: geometry(panels),
        coat: geometry(coat),
        hasArt,
      })),
      boards: scenery.boards.map(([at, rows, picture]) => ({
        at,
        geometry: geometry(rows),
        image: painter.texture(picture),
      })),
      tiles: scenery.tiles.map(([rows, image, platform]) => ({
        geometry: geometry(rows),
        image: images[image],
        platform,
      })),
    };
    this.#materials = {
      ...Object.fromEntries(["distance", "paint", "panel", "tile"].map((name) => [name, painter.material(name, FLAT)])),
      toon: painter.material("toon"),
      setAlpha: painter.material("paint", blending([ZERO, ONE], [ONE, ZERO])),
      mask: painter.material("paint", blending([ZERO, ONE], [ONE, ONE], THREE.MaxEquation)),
      rock: painter.material("paint", blending([THREE.DstAlphaFactor, ZERO], [ZERO, ONE])),
      turf: painter.material("paint", blending([THREE.DstAlphaFactor, THREE.OneMinusDstAlphaFactor], [ZERO, ONE])),
    };
    this.#covers = { clear: screenCover(0), core: screenCover(scenery.core), opaque: screenCover(1) };
    this.#sprites = new Sprites(painter, false);
  }

  draw(scene) {
    const projection = matrixOf(scene.projection);
    this.#drawLevel(scene, projection);
    for (const group of scene.groups) {
      this.#painter.clearDepth();
      // Each is drawn swollen and dark, further back, and then as it is.
      for (const { geometry, place, tint, opacity } of this.#painter.pieces(group, scene.eye)) {
        const uniforms = { projection, place, tint: [...tint, opacity], toward_sun: scene.toward_sun };
        for (const swelling of opacity < 1 ? [0] : [scene.ink, 0])
          this.#painter.draw(geometry, this.#materials.toon, uniforms, { swelling });
      }
    }
    this.#sprites.draw(scene.sprites, scene.eye, projection);
  }

  #drawLevel(scene, lens) {
    const [painter, scenery, materials] = [this.#painter, this.#scenery, this.#materials];
    const showsArt = scene.shows_art && scenery.tiles.length > 0;
    const showsShapes = !(showsArt && scenery.art_is_whole);
    const view = new THREE.Matrix4().makeTranslation(...scene.eye.map((at) => -at)).premultiply(lens);
    const viewOf = (platform) =>
      platform === null ? view : scene.platforms[platform] && matrixOf(scene.platforms[platform]).premultiply(view);
    const shaped = Object.keys(scene.platforms).filter((index) => showsShapes || !scenery.platforms[index].hasArt);

    const background = showsArt && scenery.background;
    painter.renderer.setClearColor(new THREE.Color(...(background || [0, 0, 0])), 1);
    painter.renderer.clear();
    if (!background) {
      painter.draw(this.#covers.clear, materials.distance, {
        lens: matrixOf(scene.sky_lens),
        travel: scene.sky_travel,
        sky: scenery.sky,
      });
    }
    for (const { geometry, image, platform } of showsArt ? scenery.tiles : []) {
      const projection = viewOf(platform);
      if (projection) painter.draw(geometry, materials.tile, { projection, image });
    }
    const drawPanels = (panels, projection) =>
      painter.draw(panels, materials.panel, { projection, seconds: scene.seconds });
    drawPanels(scenery.intangible, view);
    if (showsShapes) drawPanels(scenery.tangible, view);
    for (const index of shaped) drawPanels(scenery.platforms[index].panels, viewOf(index));
    for (const index of shaped)
      painter.draw(scenery.platforms[index].paint, materials.paint, { projection: viewOf(index), pattern: STRIPES });
    if (showsShapes) this.#drawGround(view);
    drawPanels(scenery.coats, view);
    for (const index in scene.platforms) drawPanels(scenery.platforms[index].coat, viewOf(index));
    for (const [id, place] of scene.pictures) this.#drawEntity(id, matrixOf(place).premultiply(view));
    for (const { at, geometry, image } of scenery.boards) {
      const upright = new THREE.Matrix4()
        .makeScale(2 / painter.aspect, 2, 1)
        .setPosition(new THREE.Vector3(...at).applyMatrix4(view));
      painter.draw(geometry, materials.tile, { projection: upright, image });
    }
  }

  #drawEntity(id, projection) {
    for (const [rows, image] of this.#scenery.entities[id]) {
      if (!this.#entityMeshes.has(rows.start)) this.#entityMeshes.set(rows.start, this.#painter.geometry(rows));
      const uniforms = { projection, image: this.#scenery.images[image] };
      this.#painter.draw(this.#entityMeshes.get(rows.start), this.#materials.tile, uniforms);
    }
  }

  // Its masks are drawn into the canvas's alpha, which says how much of the next layer shows.
  #drawGround(projection) {
    const [behind, lightMask, rock, turfMask, turf] = this.#scenery.ground;
    const paint = (geometry, material, pattern = NONE) =>
      this.#painter.draw(geometry, this.#materials[material], { projection, pattern });
    const setAlpha = (cover) =>
      this.#painter.draw(this.#covers[cover], this.#materials.setAlpha, {
        projection: new THREE.Matrix4(),
        pattern: NONE,
      });
    paint(behind, "paint");
    setAlpha("core");
    paint(lightMask, "mask");
    paint(rock, "rock", ROCK);
    setAlpha("clear");
    paint(turfMask, "mask");
    paint(turf, "turf", ROCK);
    setAlpha("opaque");
  }
}
