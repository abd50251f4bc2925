// Reads what web_layout writes, in src/wasm/engine.cpp.

import type { EngineWasm } from './functions.js';
import type { TextOffsets } from './text-geometry.js';
import type { Pointer } from './wasm.js';

/** The box around the glyphs' advances, from the first line's ascender to the last line's descender. */
export interface LayoutBox {
  left: number;
  top: number;
  width: number;
  height: number;
  /** How much the text was shrunk to fit its box. */
  scale: number;
  /** Some text is left out, or lies outside the label's box. */
  overflows: boolean;
}

/**
 * Lengths are in em, from the label's position, with y up. Text positions are string indices into the text without its
 * tags.
 */
export interface RichLayout extends LayoutBox {
  /** Line by line, from left to right. `angle` is in degrees clockwise, and `size` is the glyph's own em. */
  glyphs: { index: number; font: number; cluster: number; line: number; x: number; y: number; advance: number; angle: number; size: number }[];
  /** The lines before the label is bent. */
  lines: { left: number; baseline: number; width: number; ascender: number; descender: number; begin: number; end: number }[];
  fonts: string[];
  /** The characters that no font has. */
  missing: string[];
}

function readerOf(wasm: EngineWasm, numbers: Pointer): () => number {
  let at = numbers - 8;
  return () => wasm.double(at += 8);
}

function boxFrom(next: () => number): LayoutBox {
  return { left: next(), top: next(), width: next(), height: next(), scale: next(), overflows: next() !== 0 };
}

/** @internal */
export const readBox = (wasm: EngineWasm, numbers: Pointer): LayoutBox => boxFrom(readerOf(wasm, numbers));

/** @internal */
export function readLayout(wasm: EngineWasm, numbers: Pointer, offsets: TextOffsets): RichLayout {
  const next = readerOf(wasm, numbers);
  const index = (): number => offsets.toIndex(next());
  const box = boxFrom(next);
  const [glyphs, lines, fonts, missing] = [{ length: next() }, { length: next() }, { length: next() }, { length: next() }];
  return {
    ...box,
    glyphs: Array.from(glyphs, () => ({ index: next(), font: next(), cluster: index(), line: next(), x: next(), y: next(), advance: next(), angle: next(), size: next() })),
    lines: Array.from(lines, () => ({ left: next(), baseline: next(), width: next(), ascender: next(), descender: next(), begin: index(), end: index() })),
    fonts: Array.from(fonts, () => wasm.readText(next())),
    missing: Array.from(missing, () => String.fromCodePoint(next())),
  };
}
