// The program's memory, as its system calls see it.

export class Heap {
  #memory;

  /** `memory` is a function, because a thread gets its memory only after it has started. */
  constructor(memory) {
    this.#memory = memory;
  }

  /** A view, not a copy. A pointer past 2 GB arrives as a negative number. */
  bytes(pointer, size) {
    const memory = this.#memory();
    const start = pointer >>> 0;
    // Another thread has grown the memory, and this thread's view of it is still the old size.
    if (start + size > memory.buffer.byteLength) memory.grow(0);
    return Buffer.from(memory.buffer, start, size);
  }

  string(pointer) {
    const { buffer } = this.bytes(pointer, 1);
    return this.bytes(pointer, new Uint8Array(buffer, pointer >>> 0).indexOf(0)).toString();
  }

  /** Writes `text` if it fits, and returns its length in bytes. */
  putString(text, pointer, room) {
    const length = Buffer.byteLength(text);
    if (length <= room) this.bytes(pointer, length).write(text);
    return length;
  }

  putSize(size, pointer) {
    this.bytes(pointer, 4).writeUInt32LE(size);
  }

  /** The buffers of an array of `struct iovec`, without the empty ones. */
  buffers(pointer, count) {
    const pairs = this.bytes(pointer, 8 * count);
    return Array.from({ length: count }, (_, i) => this.bytes(pairs.readUInt32LE(8 * i), pairs.readUInt32LE(8 * i + 4)))
      .filter((buffer) => buffer.length > 0);
  }
}
