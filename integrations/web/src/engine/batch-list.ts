// One frame of a batch, as a renderer sees it. docs/graphics-apis.md explains how to draw it.

import type { EngineWasm } from './functions.js';
import type { Pointer } from './wasm.js';

export interface BatchPass {
  shader: number;
  quadCount: number;
  /** A copy of `u_frame`, which a renderer may change. */
  uniforms: Float32Array;
  /** The feature bits that say how the pass reads the map. */
  features: number;
  without: string[];
}

/** The arrays are views of the engine's memory, and are valid only until the engine is next used. */
export interface BatchList {
  passes: BatchPass[];
  table: Float32Array;
  tableWidth: number;
  tableHeight: number;
  atlas: Uint8Array;
  atlasWidth: number;
  /**
   * The number of rows that the atlas's texture needs. The number grows by doubling, so that a few words do not take
   * the whole atlas's memory on the GPU.
   */
  atlasHeight: number;
  atlasRowsUsed: number;
  revision: number;
  dirtySince: number;
  /** x, y, width and height of each rectangle. */
  dirtyTable: Int32Array;
  dirtyAtlas: Int32Array;
  waiting: number;
}

/** Indices into a pass's uniforms. */
export const UNIFORM = { texelHeight: 21, firstCell: 22, quadsBefore: 23, mapFrame: 24, erases: 28 } as const;

const LEAST_ATLAS_ROWS = 256;

export function readPass(wasm: EngineWasm, pass: Pointer, atlasHeight: number): BatchPass {
  const uniforms = wasm.f32.slice((pass >> 2) + 2, (pass >> 2) + 34);
  uniforms[UNIFORM.texelHeight] = 1 / atlasHeight;
  const without = Array.from({ length: wasm.int(pass + 140) }, (_, i) => wasm.readText(wasm.int(wasm.int(pass + 144) + 4 * i)));
  return { shader: wasm.int(pass), quadCount: wasm.int(pass + 4), uniforms, features: wasm.int(pass + 136), without };
}

export function readList(wasm: EngineWasm, list: Pointer): BatchList {
  const int = (offset: number): number => wasm.int(list + offset);
  const rectangles = (offset: number): Int32Array => wasm.i32.subarray(int(offset) >> 2, (int(offset) >> 2) + 4 * int(offset + 4));
  const [tableWidth, tableHeight, atlasWidth, atlasRowsUsed] = [int(12), int(16), int(24), int(32)];
  const atlasHeight = Math.min(2 ** Math.ceil(Math.log2(Math.max(atlasRowsUsed, LEAST_ATLAS_ROWS))), int(28));
  return {
    passes: Array.from({ length: int(4) }, (_, i) => readPass(wasm, wasm.int(int(0) + 4 * i), atlasHeight)),
    table: wasm.f32.subarray(int(8) >> 2, (int(8) >> 2) + 4 * tableWidth * tableHeight), tableWidth, tableHeight,
    atlas: wasm.u8.subarray(int(20), int(20) + 4 * atlasWidth * atlasHeight), atlasWidth, atlasHeight, atlasRowsUsed,
    revision: wasm.wide(list + 40), dirtySince: wasm.wide(list + 48), dirtyTable: rectangles(64), dirtyAtlas: rectangles(72),
    waiting: int(36),
  };
}
