/** Collects a stream's start and end within a limit. Failures are usually explained at one or the other. */
export class BoundedOutput {
  readonly #head: Buffer[] = [];
  readonly #tail: Buffer[] = [];
  readonly #half: number;
  #headBytes = 0;
  #tailBytes = 0;
  #dropped = 0;

  constructor(maxBytes: number) {
    this.#half = Math.ceil(maxBytes / 2);
  }

  get truncated(): boolean {
    return this.#dropped > 0;
  }

  add(chunk: Buffer): void {
    const start = chunk.subarray(0, this.#half - this.#headBytes);
    if (start.length > 0) this.#head.push(start);
    this.#headBytes += start.length;
    if (start.length === chunk.length) return;
    this.#tail.push(chunk.subarray(start.length));
    this.#tailBytes += chunk.length - start.length;
    for (let oldest = this.#tail[0]; oldest && this.#tailBytes > this.#half; oldest = this.#tail[0]) {
      const cut = Math.min(oldest.length, this.#tailBytes - this.#half);
      if (cut === oldest.length) this.#tail.shift();
      else this.#tail[0] = oldest.subarray(cut);
      this.#tailBytes -= cut;
      this.#dropped += cut;
    }
  }

  bytes(): Buffer {
    const gap = this.truncated ? [Buffer.from(`\n[${this.#dropped} bytes left out]\n`)] : [];
    return Buffer.concat([...this.#head, ...gap, ...this.#tail]);
  }
}
