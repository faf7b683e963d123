/** Fills a record of a known length with little-endian numbers, and text in UTF-8. */
export class RecordWriter {
  readonly #record: Buffer;
  #at = 0;

  constructor(sizeBytes: number) {
    this.#record = Buffer.allocUnsafe(sizeBytes);
  }

  u8(value: number): this {
    this.#at = this.#record.writeUInt8(value, this.#at);
    return this;
  }

  u16(value: number): this {
    this.#at = this.#record.writeUInt16LE(value, this.#at);
    return this;
  }

  u32(value: number): this {
    this.#at = this.#record.writeUInt32LE(value, this.#at);
    return this;
  }

  u64(value: number): this {
    this.#at = this.#record.writeBigUInt64LE(BigInt(value), this.#at);
    return this;
  }

  text(value: string): this {
    this.#at += this.#record.write(value, this.#at);
    return this;
  }

  /** A byte that was not written would give away whatever the memory held before. */
  end(): Buffer {
    if (this.#at !== this.#record.length) throw new RangeError('The record is not full.');
    return this.#record;
  }
}
