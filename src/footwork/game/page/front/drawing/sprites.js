// Draws sprites, many at a time.

import { geometryOf } from "./painter.js";

const SHAPES = 4;
const SPRITE = 18; // numbers: a shape, two ends, their sides, a colour, and their opacities
// A sprite's two triangles, as (along, across).
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, -1],
  [1, 1],
  [-1, 1],
];
const ROW = 9;

export class Sprites {
  #painter;
  #material;
  #geometries = [];

  constructor(painter, depthTest) {
    this.#painter = painter;
    this.#material = painter.material("sprite", { depthTest, depthWrite: false });
  }

  draw([start, stop], eye, projection) {
    const { numbers } = this.#painter;
    const rows = Array.from({ length: SHAPES }, () => []);
    for (let at = start; at < stop; at += SPRITE) {
      const row = rows[numbers[at]];
      for (const [along, across] of CORNERS) {
        const end = along > 0 ? 1 : 0;
        for (let axis = 0; axis < 3; axis++) {
          row.push(numbers[at + 1 + 3 * end + axis] - eye[axis] + across * numbers[at + 7 + 3 * end + axis]);
        }
        row.push(along, across, numbers[at + 16 + end], numbers[at + 13], numbers[at + 14], numbers[at + 15]);
      }
    }
    rows.forEach(
      (row, shape) => row.length && this.#painter.draw(this.#filled(shape, row), this.#material, { projection, shape }),
    );
    this.#painter.flush(); // before the geometries are filled again
  }

  #filled(shape, row) {
    if ((this.#geometries[shape]?.attributes.position.array.length ?? 0) < row.length) {
      this.#geometries[shape]?.dispose();
      this.#geometries[shape] = geometryOf(new Float32Array(2 * row.length), ROW);
    }
    const geometry = this.#geometries[shape];
    geometry.attributes.position.data.set(row).needsUpdate = true;
    geometry.setDrawRange(0, row.length / ROW);
    return geometry;
  }
}
