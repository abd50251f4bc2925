// Puts an atlas's pages, the box for missing glyphs and the fills' textures into one texture.

import type { Glyph } from './atlas-file.js';
import type { Cell } from './color.js';
import type { Texels } from './draw-list.js';
import { clamp, grown, type Box } from './geometry.js';
import type { Range } from './style-uniforms.js';

type Size = Pick<Texels, 'width' | 'height'>;

const MISSING_INK: Box = { minX: 0.07, minY: 0, maxX: 0.43, maxY: 0.7 };
const MISSING_STROKE_EM = 0.05;

/**
 * Reads the images' pixels, bottom row first. It uses WebGL, because a 2D canvas would multiply the distances by the
 * alpha.
 */
export function readBack(images: ImageBitmap[]): Texels[] {
  // Safari before 17 has WebGL only in a canvas element, and a worker has no elements.
  const gl = 'document' in globalThis
    ? document.createElement('canvas').getContext('webgl2') : new OffscreenCanvas(1, 1).getContext('webgl2');
  if (!gl) throw new Error('this browser has no WebGL2');
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D,
    gl.getParameter(gl.TEXTURE_BINDING_2D) as WebGLTexture, 0);
  const all = images.map((image) => {
    const { width, height } = image;
    const bytes = new Uint8Array(4 * width * height);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    image.close();
    return { width, height, bytes };
  });
  const hasFailed = gl.getError() !== gl.NO_ERROR;
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  if (hasFailed) throw new Error('this GPU cannot hold the image; bake a smaller atlas');
  return all;
}

/** Copies the median into the alpha channel, for a field that has no true distance there. */
export function putMedianInAlpha({ bytes }: Texels): void {
  for (let i = 0; i < bytes.length; i += 4) {
    const [red, green, blue] = [bytes[i] ?? 0, bytes[i + 1] ?? 0, bytes[i + 2] ?? 0];
    bytes[i + 3] = clamp(blue, Math.min(red, green), Math.max(red, green));
  }
}

function painted(width: number, height: number, texelAt: (x: number, y: number) => ArrayLike<number>): Texels {
  const bytes = new Uint8Array(4 * width * height);
  for (let y = 0; y < height; ++y) {
    for (let x = 0; x < width; ++x) bytes.set(texelAt(x, y), 4 * (y * width + x));
  }
  return { width, height, bytes };
}

function missingBox(plane: Box, texelsPerEm: number, range: Range): Texels {
  const level = (depth: number): number =>
    Math.round(255 * clamp((depth - range.outer) / (range.inner - range.outer), 0, 1));
  const side = (em: number): number => Math.floor(em * texelsPerEm) + 2;
  return painted(side(plane.maxX - plane.minX), side(plane.maxY - plane.minY), (column, row) => {
    const [x, y] = [plane.minX + column / texelsPerEm, plane.minY + row / texelsPerEm];
    const across = Math.min(x - MISSING_INK.minX, MISSING_INK.maxX - x);
    const up = Math.min(y - MISSING_INK.minY, MISSING_INK.maxY - y);
    const mitred = Math.min(across, up, MISSING_STROKE_EM - Math.min(across, up));
    const radial = across < 0 && up < 0 ? -Math.hypot(across, up) : mitred;
    return [level(mitred), level(mitred), level(mitred), level(radial)];
  });
}

/** Adds a border that is copied from the opposite side, so that the texture repeats with no seam. */
function bordered({ width, height, bytes }: Texels): Texels {
  return painted(width + 2, height + 2, (x, y) => {
    const at = 4 * (((y + height - 1) % height) * width + (x + width - 1) % width);
    return bytes.subarray(at, at + 4);
  });
}

export interface Stacked {
  texels: Texels;
  missing: Glyph;
  /** The corner and size of each fill's texture. */
  textures: Cell[];
  /** How many pages stand side by side. */
  columns: number;
}

/** The number of columns that makes the texture's longer side shortest, since a GPU limits each side. */
function columnsFor(count: number, page: Size, otherHeight: number): number {
  const longerSide = (columns: number): number => Math.max(columns * page.width, Math.ceil(count / columns) * page.height + otherHeight);
  let best = 1;
  for (let columns = 2; columns <= count; ++columns) {
    if (longerSide(columns) < longerSide(best)) best = columns;
  }
  return best;
}

const heightOf = (parts: Texels[]): number => parts.reduce((sum, part) => sum + part.height, 0);

function copy(part: Texels, whole: Texels, left: number, bottom: number): void {
  for (let y = 0; y < part.height; ++y) {
    whole.bytes.set(part.bytes.subarray(4 * y * part.width, 4 * (y + 1) * part.width), 4 * ((bottom + y) * whole.width + left));
  }
}

/** The pages make a grid, row by row. The other parts are stacked after it. */
export function stack(pages: Texels[], page: Size, textures: Texels[], texelsPerEm: number, range: Range): Stacked {
  const plane = grown(MISSING_INK, -range.outer);
  const others = [missingBox(plane, texelsPerEm, range), ...textures.map(bordered)];
  const columns = columnsFor(pages.length, page, heightOf(others));
  const gridHeight = Math.ceil(pages.length / columns) * page.height;
  const [width, height] = [Math.max(columns * page.width, ...others.map((part) => part.width)), gridHeight + heightOf(others)];
  const whole: Texels = {
    width, height, bytes: new Uint8Array(4 * width * height),
    whyLarge: `its pages (${pages.length} of ${page.width} x ${page.height})${textures.length > 0 ? ', the fills\' textures' : ''
    } and the box for missing glyphs share one texture; bake it with a smaller -size or fewer glyphs`,
  };
  for (const [i, one] of pages.entries()) copy(one, whole, i % columns * page.width, Math.floor(i / columns) * page.height);
  const places = others.map((part, i): Cell => {
    const bottom = gridHeight + heightOf(others.slice(0, i));
    copy(part, whole, 0, bottom);
    return [1, bottom + 1, part.width - 2, part.height - 2];
  });
  const minY = gridHeight + 0.5;
  const texels = {
    minX: 0.5, minY,
    maxX: 0.5 + (plane.maxX - plane.minX) * texelsPerEm, maxY: minY + (plane.maxY - plane.minY) * texelsPerEm,
  };
  return {
    texels: whole, columns,
    missing: { index: 0, codePoint: -1, advance: 0.5, boxes: { plane, texels } },
    textures: places.slice(1),
  };
}
