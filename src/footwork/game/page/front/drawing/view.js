// One level, as it is drawn.

import { Painter } from "./painter.js";
import { World as World2D } from "./world_2d.js";
import { World as World3D } from "./world_3d.js";

export class View {
  #painter;
  #world;

  constructor(context, contents, assets) {
    this.#painter = new Painter(context, contents, assets);
    this.#world = new (contents.planar ? World2D : World3D)(this.#painter, contents.scenery);
  }

  fit() {
    return this.#painter.fit();
  }

  draw({ meshes, scene }, numbers) {
    this.#painter.numbers = numbers;
    this.#painter.keepMeshes(meshes);
    this.#world.draw(scene);
  }

  // The next level's renderer takes the context to be as it was made.
  dispose() {
    this.#painter.renderer.resetState();
    this.#painter.renderer.dispose();
  }
}
