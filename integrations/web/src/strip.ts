// Draws a style as a strip that shows its colour at each distance from the edge. The studio and the example show this
// strip.

import type { DrawList, Texels } from './draw-list.js';
import { FLIP_Y } from './geometry.js';
import { ListBuilder } from './list-builder.js';
import { uniformsOf } from './style-uniforms.js';
import { addPasses } from './prepare.js';
import { reachOf } from './reach.js';
import type { FullStyle } from './style.js';

/** One straight edge, whose field falls evenly from left to right. */
const SLOPE: Texels = {
  width: 256, height: 1, bytes: Uint8Array.from({ length: 1024 }, (_, i) => 255 - (i >> 2)),
};

export interface Strip {
  list: DrawList;
  /** The distances at the strip's left and right ends, in em: inside the letter, and outside it. */
  inside: number;
  outside: number;
}

/** The strip fills `width` x `height` pixels from the origin. */
export function stripOf(given: FullStyle, width: number, height: number): Strip {
  // The scale changes in steps, so that a band visibly grows while its slider moves.
  const outside = 2 ** Math.ceil(Math.log2(Math.max(reachOf(given) * 1.15, 0.25)));
  const inside = outside / 4;
  const size = width / (inside + outside);
  // In the strip, only an offset across the edge can move the shadow.
  const shadow: FullStyle['shadow'] = given.shadow && { ...given.shadow, offset: [Math.min(Math.hypot(...given.shadow.offset), inside), 0] };
  const style = { ...given, size, shadow };
  const plane = { minX: -2 * inside, maxX: outside, minY: -height / size, maxY: 0 };
  const letter = { plane, ink: plane, texels: { minX: 0.5, maxX: 255.5, minY: 0.5, maxY: 0.5 }, place: FLIP_Y, tint: 0 };
  const builder = new ListBuilder();
  addPasses(builder, [letter], [size, 0, 0, size, inside * size, 0], style, uniformsOf({
    style, range: { outer: -outside, inner: 2 * inside }, pixelsPerEm: size, timeSeconds: 0,
    gradientPlane: [0, 0, size / height, 0, 0, 0],
  }));
  return { list: builder.finish(SLOPE), inside, outside };
}
