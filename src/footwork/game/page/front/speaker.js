// Plays sounds. A browser allows that only after a click or a key.

export class Speaker {
  volume = 1;
  #context;
  #buffers = new Map();

  constructor(sounds, assets) {
    for (const [name, { start, size, rate }] of Object.entries(sounds)) {
      const buffer = new AudioBuffer({ length: size / 2, sampleRate: rate });
      buffer.copyToChannel(
        Float32Array.from(new Int16Array(assets, start, size / 2), (sample) => sample / 32767),
        0,
      );
      this.#buffers.set(name, buffer);
    }
    for (const type of ["click", "keydown"]) addEventListener(type, () => this.#wake());
  }

  #wake() {
    this.#context ??= new AudioContext();
    if (this.#context.state !== "running") this.#context.resume().catch(() => {}); // there may be no device
  }

  play(cues) {
    if (this.#context?.state !== "running") return;
    for (const [name, loudness] of cues) {
      const source = new AudioBufferSourceNode(this.#context, { buffer: this.#buffers.get(name) });
      source.connect(new GainNode(this.#context, { gain: loudness * this.volume })).connect(this.#context.destination);
      source.start();
    }
  }
}
