// What the renderer consumes. docs/rendering.md describes it, and src/render/table.hpp its table.

import type { Shaders } from './shaders.js';

export const TABLE_WIDTH = 2048;
export const VERTEX_FLOATS = 7;

export type Rect = [x: number, y: number, width: number, height: number];

/** An RGBA texture, which lists may share. */
export interface Texels {
  width: number;
  height: number;
  bytes: Uint8Array;
  /** For a texture that changes. `dirty` lists what has changed since the previous revision. */
  revision?: number;
  dirty?: Rect[];
  /** For the error message when the texture is too large for a GPU: what it holds, and how to make it smaller. */
  whyLarge?: string;
}

export interface Pass {
  firstVertex: number;
  vertexCount: number;
  features: number;
  /** For a knockout, the layers that its map must lack. */
  without: string[];
  /** For a pass that reads the map, each label's number of vertices. */
  labels: number[];
  /** A stored list brings the shaders that its table was written for. */
  shaders?: Shaders;
}

export interface ListParts {
  passes: Pass[];
  vertices: Float32Array;
  table: Float32Array;
  atlas: Texels;
}

declare const isOpaque: unique symbol;

/** Labels that are ready to draw. A list may be drawn any number of times, by any renderer. */
export interface DrawList {
  readonly [isOpaque]: true;
}

export const seal = (parts: ListParts): DrawList => parts as unknown as DrawList;

export function partsOf(list: DrawList): ListParts {
  if (!('passes' in Object(list))) throw new Error('only what prepare returns, or a scene\'s `labels`, can be drawn');
  return list as unknown as ListParts;
}
