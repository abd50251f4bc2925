// A draw list as the program sends it: JSON, and the bytes that it points into. docs/web-atlases.md has the layout.

import { seal, type DrawList, type Pass, type Rect, type Texels } from './draw-list.js';

export type Span = [offset: number, length: number];

export interface ListHeader {
  passes: Pass[];
  vertices: Span;
  table: Span;
  atlas: { width: number; height: number; patches: { rect: Rect; bytes: Span }[] };
}

export class Bundle {
  readonly header: unknown;
  private readonly start: number;

  constructor(private readonly buffer: ArrayBuffer) {
    const length = new DataView(buffer).getUint32(0, true);
    this.header = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length)));
    this.start = 4 + length;
  }

  bytes([offset, length]: Span): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.buffer, this.start + offset, length);
  }

  /** Reads a draw list, and applies its patches to `atlas`, which grows if necessary. */
  list({ passes, vertices, table, atlas: { width, height, patches } }: ListHeader, atlas: Texels): DrawList {
    if (atlas.bytes.length !== 4 * width * height) {
      const bytes = new Uint8Array(4 * width * height);
      bytes.set(atlas.bytes.subarray(0, bytes.length));
      Object.assign(atlas, { width, height, bytes });
    }
    for (const { rect: [left, top, columns, rows], bytes } of patches) {
      const from = this.bytes(bytes);
      for (let y = 0; y < rows; ++y) {
        atlas.bytes.set(from.subarray(4 * y * columns, 4 * (y + 1) * columns), 4 * ((top + y) * width + left));
      }
    }
    const floats = ([offset, length]: Span): Float32Array => new Float32Array(this.buffer, this.start + offset, length / 4);
    return seal({ passes, vertices: floats(vertices), table: floats(table), atlas });
  }
}

export const noTexels = (): Texels => ({ width: 0, height: 0, bytes: new Uint8Array() });
