export type Point = [x: number, y: number];

/** Maps (x, y) to (a x + c y + e, b x + d y + f). */
export type Affine = [a: number, b: number, c: number, d: number, e: number, f: number];

export interface Box {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

export const FLIP_Y: Affine = [1, 0, 0, -1, 0, 0];

export const translation = (x: number, y: number): Affine => [1, 0, 0, 1, x, y];
export const toRadians = (degrees: number): number => degrees * Math.PI / 180;
export const clamp = (value: number, least: number, most: number): number =>
  Math.min(Math.max(value, least), most);

/** The unit vector at an angle clockwise from up, with y down. */
export const heading = (degrees: number): Point =>
  [Math.sin(toRadians(degrees)), -Math.cos(toRadians(degrees))];

export function apply([a, b, c, d, e, f]: Affine, x: number, y: number): Point {
  return [a * x + c * y + e, b * x + d * y + f];
}

/** Composes transforms. The last is applied first. */
export function chain(...maps: Affine[]): Affine {
  return maps.reduce((outer, [a, b, c, d, e, f]) => [
    outer[0] * a + outer[2] * b, outer[1] * a + outer[3] * b,
    outer[0] * c + outer[2] * d, outer[1] * c + outer[3] * d, ...apply(outer, e, f)]);
}

export function inverse([a, b, c, d, e, f]: Affine): Affine {
  const area = a * d - b * c;
  return chain([d / area, -b / area, -c / area, a / area, 0, 0], translation(-e, -f));
}

export function grown(box: Box, by: number): Box {
  return { minX: box.minX - by, minY: box.minY - by, maxX: box.maxX + by, maxY: box.maxY + by };
}

export function union(a: Box, b: Box): Box {
  return {
    minX: Math.min(a.minX, b.minX), minY: Math.min(a.minY, b.minY),
    maxX: Math.max(a.maxX, b.maxX), maxY: Math.max(a.maxY, b.maxY),
  };
}

/** The axis-aligned box around a transformed box. */
export function mapped(map: Affine, box: Box): Box {
  const [halfX, halfY] = [(box.maxX - box.minX) / 2, (box.maxY - box.minY) / 2];
  const [x, y] = apply(map, box.minX + halfX, box.minY + halfY);
  const reachX = Math.abs(map[0] * halfX) + Math.abs(map[2] * halfY);
  const reachY = Math.abs(map[1] * halfX) + Math.abs(map[3] * halfY);
  return { minX: x - reachX, minY: y - reachY, maxX: x + reachX, maxY: y + reachY };
}

/** From the labels' pixels to clip space, column by column. */
export type Matrix = Float32Array | number[];

/** For labels that fill a viewport of this size, with y down. */
export function pixelMatrix(width: number, height: number): number[] {
  return [2 / width, 0, 0, 0, 0, -2 / height, 0, 0, 0, 0, 1, 0, -1, 1, 0, 1];
}
