// Carets, selections, links and icons. docs/carets.md describes them.

import type { Point } from '../geometry.js';
import { numberOf, type EngineWasm } from './functions.js';
import type { Pointer } from './wasm.js';

/** A place between two grapheme clusters. */
export interface Caret {
  index: number;
  /**
   * Matters where a line wraps or the direction changes. If true, the caret is beside the character before it, and not
   * the character after it.
   */
  isUpstream?: boolean;
}

export interface CaretShape {
  top: Point;
  bottom: Point;
  line: number;
  /** The caret's position along its line. Keep it as the `goal` of moves `up` and `down`. */
  along: number;
  isRtl: boolean;
}

/** The corners, clockwise from the text's own top left. */
export type Quad = [Point, Point, Point, Point];

export interface Link {
  target: string;
  begin: number;
  end: number;
}

export interface IconBox {
  name: string;
  index: number;
  quad: Quad;
}

export type CaretMove = typeof MOVES[number];

const MOVES = ['left', 'right', 'wordLeft', 'wordRight', 'up', 'down', 'lineStart', 'lineEnd', 'previous', 'next', 'previousWord', 'nextWord'] as const;

/** @internal Converts between a string's indices and the byte offsets of its UTF-8. */
export class TextOffsets {
  readonly #bytes = [0];
  readonly #indices = new Map([[0, 0]]);

  constructor(text: string) {
    let byte = 0;
    for (const character of text) {
      const code = character.codePointAt(0) ?? 0;
      if (code > 0xFFFF) this.#bytes.push(byte);
      byte += code < 0x80 ? 1 : code < 0x800 ? 2 : 2 + character.length;
      this.#indices.set(byte, this.#bytes.push(byte) - 1);
    }
  }

  toByte(index: number): number {
    return this.#bytes[Math.min(Math.floor(index), this.#bytes.length - 1)] ?? 0;
  }

  toIndex(byte: number): number {
    return this.#indices.get(byte) ?? this.#bytes.length - 1;
  }
}

/**
 * The positions of one label's text. Points are in the label's pixels, with y down. The label's position, rotation and
 * bend are applied, but not its transform. Indices refer to `text`.
 */
export class TextGeometry {
  /** The label's text, without its tags if it is markup. */
  readonly text: string;
  /** The links, in the order of the text. */
  readonly links: readonly Link[];
  readonly icons: readonly IconBox[];
  readonly #wasm: EngineWasm;
  readonly #offsets: TextOffsets;
  readonly #firstLink: Pointer;
  #pointer: Pointer;

  /** @internal */
  constructor(wasm: EngineWasm, pointer: Pointer) {
    const contents = wasm.call.isoglyph_contents_of(pointer);
    const items = (offset: number, size: number): Pointer[] => Array.from({ length: wasm.int(contents + offset + 4) }, (_, i) => wasm.int(contents + offset) + size * i);
    this.#wasm = wasm;
    this.#pointer = pointer;
    this.text = wasm.readText(wasm.int(contents), wasm.int(contents + 4));
    this.#offsets = new TextOffsets(this.text);
    this.#firstLink = wasm.int(contents + 8);
    this.links = items(8, 12).map((at) => ({ target: wasm.readText(wasm.int(at)), begin: this.#index(at + 4), end: this.#index(at + 8) }));
    this.icons = items(16, 72).map((at) => ({ name: wasm.readText(wasm.int(at)), index: this.#index(at + 4), quad: this.#quad(at + 8) }));
  }

  /** The caret that is nearest to a point. */
  caretAt(x: number, y: number): Required<Caret> {
    return this.#changeCaret({ index: 0 }, (caret) => this.#wasm.call.isoglyph_caret_at(this.#own, x, y, caret));
  }

  /** The stroke to draw for a caret. */
  shapeOf(caret: Caret): CaretShape {
    const wasm = this.#wasm;
    return wasm.scoped(() => {
      const shape = wasm.zeros(56);
      wasm.call.isoglyph_shape_of_caret(this.#own, this.#caret(caret), shape);
      return { top: this.#point(shape), bottom: this.#point(shape + 16), line: wasm.int(shape + 32), along: wasm.double(shape + 40), isRtl: wasm.int(shape + 48) !== 0 };
    });
  }

  /** `goal` is for `up` and `down`: pass the `along` that the caret had before the first such move. */
  move(caret: Caret, step: CaretMove, goal?: number): Required<Caret> {
    const wasm = this.#wasm;
    return this.#changeCaret(caret, (own) => {
      const place = goal === undefined ? 0 : wasm.zeros(8);
      if (goal !== undefined) wasm.f64[place >> 3] = goal;
      wasm.call.isoglyph_move_caret(this.#own, own, numberOf('step', step, MOVES), place);
    });
  }

  /** Returns quads that cover the text from `begin` to `end`, as a selection does. */
  quadsOf(begin: number, end: number): Quad[] {
    const wasm = this.#wasm;
    return wasm.scoped(() => {
      const count = wasm.zeros(4);
      const ask = (quads: Pointer): number => wasm.call.isoglyph_quads_of(this.#own, this.#offsets.toByte(begin), this.#offsets.toByte(end), quads, wasm.int(count), count);
      ask(0);
      const quads = wasm.zeros(64 * wasm.int(count));
      ask(quads);
      return Array.from({ length: wasm.int(count) }, (_, i) => this.#quad(quads + 64 * i));
    });
  }

  linkAt(x: number, y: number): Link | undefined {
    const link = this.#wasm.call.isoglyph_link_at(this.#own, x, y);
    return link ? this.links[(link - this.#firstLink) / 12] : undefined;
  }

  /** @internal */
  release(): void {
    this.#wasm.call.isoglyph_text_geometry_destroy(this.#pointer);
    this.#pointer = 0;
  }

  get #own(): Pointer {
    if (!this.#pointer) throw new Error('this geometry is out of date; get the label\'s geometry() again');
    return this.#pointer;
  }

  #index(at: Pointer): number {
    return this.#offsets.toIndex(this.#wasm.int(at));
  }

  #point(at: Pointer): Point {
    return [this.#wasm.double(at), this.#wasm.double(at + 8)];
  }

  #quad(at: Pointer): Quad {
    return [this.#point(at), this.#point(at + 16), this.#point(at + 32), this.#point(at + 48)];
  }

  #caret({ index, isUpstream }: Caret): Pointer {
    const caret = this.#wasm.zeros(8);
    this.#wasm.i32.set([this.#offsets.toByte(index), isUpstream ? 1 : 0], caret >> 2);
    return caret;
  }

  #changeCaret(from: Caret, change: (caret: Pointer) => unknown): Required<Caret> {
    return this.#wasm.scoped(() => {
      const caret = this.#caret(from);
      change(caret);
      return { index: this.#index(caret), isUpstream: this.#wasm.int(caret + 4) !== 0 };
    });
  }
}
