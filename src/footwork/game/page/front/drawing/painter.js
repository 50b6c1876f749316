// Draws meshes with the game's own shaders, in the order that they are given.

import * as THREE from "three";

const PRECISION = ["float", "int", "sampler2D", "sampler2DShadow"].map((type) => `precision highp ${type};\n`).join("");
// What the shaders call each third of a row.
const INPUTS = [
  ["position", "first"],
  ["normal", "corner", "second"],
  ["color", "third"],
];
const MAX_PIXEL_RATIO = 2;
const PIECE = 16; // numbers: a shape, a place and a colour

THREE.ColorManagement.enabled = false;

// A place is three axes and an origin. It is made relative to the eye here, while it is still in doubles.
export function matrixOf([x, y, z, origin], eye = [0, 0, 0]) {
  return new THREE.Matrix4().fromArray([...x, 0, ...y, 0, ...z, 0, ...origin.map((at, axis) => at - eye[axis]), 1]);
}

export function geometryOf(numbers, width) {
  const geometry = new THREE.BufferGeometry();
  const rows = new THREE.InterleavedBuffer(numbers, width);
  INPUTS.forEach((names, third) => {
    const attribute = new THREE.InterleavedBufferAttribute(rows, width / 3, (third * width) / 3);
    for (const name of names) geometry.setAttribute(name, attribute);
  });
  return geometry;
}

// A triangle over the whole screen, for the paint shader of this opacity.
export function screenCover(opacity = 0) {
  const rows = [
    [-1, -1],
    [3, -1],
    [-1, 3],
  ].flatMap((corner) => [...corner, opacity, 0, 0, 0, 0, 0, 0]);
  return geometryOf(new Float32Array(rows), 9);
}

export class Painter {
  numbers = new Float64Array(); // of this frame's models and sprites
  #shaders;
  #assets;
  #shapes;
  #ownShapes = new Map();
  #scene = new THREE.Scene();
  #camera = new THREE.Camera(); // the shaders have matrices of their own
  #queued = 0;

  constructor(context, { shaders, shapes }, assets) {
    this.renderer = new THREE.WebGLRenderer({ canvas: context.canvas, context });
    Object.assign(this.renderer, {
      autoClear: false,
      sortObjects: false,
      outputColorSpace: THREE.LinearSRGBColorSpace,
    });
    this.renderer.debug.onShaderError = (gl, program, ...stages) => {
      const logs = [gl.getProgramInfoLog(program), ...stages.map((stage) => gl.getShaderInfoLog(stage))];
      throw new Error(`WebGL can't compile a shader: ${logs.join("\n")}`);
    };
    this.#scene.matrixWorldAutoUpdate = false;
    this.#shaders = shaders;
    this.#assets = assets;
    this.#shapes = shapes.map((shape) => this.geometry(shape));
  }

  // Gives the canvas the size of the window, and returns its aspect.
  fit() {
    const canvas = this.renderer.domElement;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) =>
      Math.max(Math.round(ratio * size), 1),
    );
    if (width !== canvas.width || height !== canvas.height) this.renderer.setSize(width, height, false);
    return (this.aspect = width / height);
  }

  geometry({ start, size, width }) {
    return geometryOf(new Float32Array(this.#assets, start, size / 4), width);
  }

  texture({ start, size, width, height }, options) {
    const texture = new THREE.DataTexture(new Uint8Array(this.#assets, start, size), width, height);
    return Object.assign(
      texture,
      { magFilter: THREE.LinearFilter, minFilter: THREE.LinearFilter, needsUpdate: true },
      options,
    );
  }

  material(program, options) {
    const [vertexShader, fragmentShader] = this.#shaders[program].map((source) => PRECISION + source);
    // All are transparent, since three.js would draw any that weren't first.
    const always = { glslVersion: THREE.GLSL3, side: THREE.DoubleSide, transparent: true, forceSinglePass: true };
    return new THREE.RawShaderMaterial({ vertexShader, fragmentShader, ...always, ...options });
  }

  // Entities' own meshes, by their numbers as shapes. Only a new one comes with its rows, and one left out is freed.
  keepMeshes(meshes) {
    for (const [shape, geometry] of this.#ownShapes) {
      if (shape in meshes) continue;
      geometry.dispose();
      this.#ownShapes.delete(shape);
    }
    for (const [shape, rows] of Object.entries(meshes)) {
      if (rows) this.#ownShapes.set(Number(shape), geometryOf(new Float32Array(rows), 9));
    }
  }

  // Each piece of some models, with its place from the eye.
  pieces(models, eye) {
    const pieces = [];
    for (const [[start, stop], place, finish, opacity] of models) {
      const whole = matrixOf(place, eye);
      for (let at = start; at < stop; at += PIECE) {
        const [x, y, z, origin, tint] = [1, 4, 7, 10, 13].map((first) => [
          ...this.numbers.subarray(at + first, at + first + 3),
        ]);
        pieces.push({
          geometry: this.#shapes[this.numbers[at]] ?? this.#ownShapes.get(this.numbers[at]),
          place: matrixOf([x, y, z, origin]).premultiply(whole),
          tint,
          finish,
          opacity,
        });
      }
    }
    return pieces;
  }

  // A material's first drawing must give all the uniforms that it will ever have.
  draw(geometry, material, ...uniforms) {
    if (!geometry.attributes.position.count) return;
    if (this.#queued === this.#scene.children.length) {
      this.#scene.add(Object.assign(new THREE.Mesh(), { frustumCulled: false, onBeforeRender: setUniforms }));
    }
    Object.assign(this.#scene.children[this.#queued++], { geometry, material, uniforms, visible: true });
  }

  flush() {
    for (const spare of this.#scene.children.slice(this.#queued)) spare.visible = false;
    if (this.#queued) this.renderer.render(this.#scene, this.#camera);
    this.#queued = 0;
  }

  clearDepth() {
    this.flush();
    this.renderer.clearDepth();
  }
}

function setUniforms() {
  for (const values of this.uniforms) {
    for (const name in values) (this.material.uniforms[name] ??= {}).value = values[name];
  }
  this.material.uniformsNeedUpdate = true;
}
