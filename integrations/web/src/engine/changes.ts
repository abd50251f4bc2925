// Queues the changes to a batch's labels. They are passed to the engine together, as an array of isoglyph_label_change.

import type { EngineWasm, Status } from './functions.js';
import type { Pointer } from './wasm.js';

/** For each field: its bit in `fields`, and the offset of its first member, in words of four bytes. */
export const FIELD = {
  position: [0x1, 3], scale: [0x2, 6], rotation: [0x4, 7], axes: [0x8, 9], opacity: [0x10, 8], tint: [0x20, 15], visible: [0x40, 19],
  facing: [0x80, 20], zIndex: [0x100, 21], clip: [0x200, 22], reveal: [0x400, 27], text: [0x1000, 30],
} as const;

export type Field = typeof FIELD[keyof typeof FIELD];

const CHANGE_BYTES = 128;

/** What the queue keeps in a label. */
export interface Changed {
  idLow: number;
  idHigh: number;
  /** The label's index in the queue. It is valid only while `round` equals the queue's. */
  place: number;
  round: number;
}

export class ChangeQueue {
  #block: Pointer = 0;
  #capacity = 0;
  #count = 0;
  #round = 1;
  readonly #texts = new Map<number, string>();

  constructor(private readonly wasm: EngineWasm) {}

  /** Marks a field as changed. Returns the index of its first member in the module's `i32` and `f32`. */
  open(label: Changed, field: Field): number {
    const isNew = label.round !== this.#round;
    if (isNew) {
      if (this.#count === this.#capacity) this.#grow();
      label.place = this.#count++;
      label.round = this.#round;
    }
    const { i32 } = this.wasm;
    const change = (this.#block + label.place * CHANGE_BYTES) >> 2;
    i32[change] = label.idLow;
    i32[change + 1] = label.idHigh;
    i32[change + 2] = field[0] | (isNew ? 0 : i32[change + 2] ?? 0);
    return change + field[1];
  }

  setText(label: Changed, text: string): void {
    this.open(label, FIELD.text);
    this.#texts.set(label.place, text);
  }

  flush(batch: Pointer): Status {
    const { wasm } = this;
    if (this.#count === 0) return 0;
    return wasm.scoped(() => {
      for (const [place, text] of this.#texts) {
        const both = wasm.textWithSize(text);
        wasm.i32.set(both, ((this.#block + place * CHANGE_BYTES) >> 2) + FIELD.text[1]);
      }
      const count = this.#count;
      this.#texts.clear();
      this.#count = 0;
      ++this.#round;
      return wasm.call.isoglyph_batch_change(batch, this.#block, count, CHANGE_BYTES);
    });
  }

  dispose(): void {
    this.wasm.call.free(this.#block);
  }

  #grow(): void {
    const capacity = Math.max(2 * this.#capacity, 16);
    const block = this.wasm.allocate(capacity * CHANGE_BYTES);
    this.wasm.u8.copyWithin(block, this.#block, this.#block + this.#count * CHANGE_BYTES);
    this.wasm.call.free(this.#block);
    this.#block = block;
    this.#capacity = capacity;
  }
}
