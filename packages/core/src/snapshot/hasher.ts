const rotate = (word: number, bits: number): number => (word << bits) | (word >>> (32 - bits));

/** Spreads every bit of a 32-bit word over all the others. It is a bijection. */
export function scramble(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

/**
 * A 64-bit hash, quick enough to take of a whole world in every tick. It finds accidents, not forgeries. Stored files
 * and peers compare its results, so they must never change.
 */
export class Hasher {
  private low = 0x243f6a88;
  private high = 0x13198a2e;

  words(words: Int32Array): this {
    let { low, high } = this;
    for (let i = 0; i < words.length; i++) {
      const word = words[i]!;
      low = Math.imul(rotate((low + Math.imul(word, 0x85ebca77)) | 0, 13), 0x9e3779b1);
      high = (Math.imul(rotate(high ^ word, 17), 0x27d4eb2f) + low) | 0;
    }
    this.low = scramble(low ^ words.length);
    this.high = scramble((high + this.low) | 0);
    return this;
  }

  floats(floats: Float64Array): this {
    return this.words(new Int32Array(floats.buffer, floats.byteOffset, 2 * floats.length));
  }

  number(value: number): this {
    return this.floats(Float64Array.of(value));
  }

  text(text: string): this {
    const units = new Int32Array(text.length);
    for (let i = 0; i < text.length; i++) units[i] = text.charCodeAt(i);
    return this.words(units);
  }

  /** 16 hexadecimal digits. */
  digest(): string {
    const hex = (word: number): string => (word >>> 0).toString(16).padStart(8, '0');
    return hex(this.high) + hex(scramble(this.low ^ this.high));
  }
}

export const CHECKSUM_BYTES = 8;

/** Of all but the last `CHECKSUM_BYTES`, which hold it. The bytes start at a multiple of 4 in their buffer. */
export function checksum({ buffer, byteOffset, length }: Uint8Array): bigint {
  return BigInt(`0x${new Hasher().words(new Int32Array(buffer, byteOffset, (length - CHECKSUM_BYTES) / 4)).digest()}`);
}
