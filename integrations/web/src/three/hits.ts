// Which character of a Text a ray meets.

import { Matrix4, Ray, Vector2, Vector3, type Intersection, type Raycaster } from 'three';

import type { Quad, TextGeometry } from '../engine/text-geometry.js';
import { isBent, type Block } from './block.js';
import { bent } from './plane.js';
import type { Text } from './text.js';

export interface TextIntersection extends Intersection<Text> {
  /** From 0 to 1 across the block of text, from its bottom left. */
  uv: Vector2;
  /** The index in the text at which the character starts, or -1 beside a short line. In markup, tags are not counted. */
  charIndex: number;
  /** The target of the link there. */
  link: string | undefined;
}

const ray = new Ray();
const inverse = new Matrix4();

/** The x and y in the flat text of each place where the ray meets its surface. */
function crossings(radius: number, { left, right }: Block): [number, number][] {
  const { origin, direction } = ray;
  const point = new Vector3();
  if (!radius) return -origin.z / direction.z >= 0 ? [[ray.at(-origin.z / direction.z, point).x, point.y]] : [];
  const depth = origin.z - radius;
  const square = direction.x ** 2 + direction.z ** 2;
  const half = origin.x * direction.x + depth * direction.z;
  const root = Math.sqrt(half ** 2 - square * (origin.x ** 2 + depth ** 2 - radius ** 2));
  const turn = 2 * Math.PI * Math.abs(radius);
  return [(-half - root) / square, (-half + root) / square].filter((distance) => distance >= 0).map((distance) => {
    ray.at(distance, point);
    const x = radius * Math.atan2(point.x / radius, 1 - point.z / radius);
    return [x + turn * Math.round(((left + right) / 2 - x) / turn), point.y];
  });
}

function isInside(quad: Quad, x: number, y: number): boolean {
  const sides = quad.map(([fromX, fromY], i) => {
    const [toX, toY] = quad[(i + 1) % 4] as Quad[0];
    return (toX - fromX) * (y - fromY) - (toY - fromY) * (x - fromX);
  });
  return sides.some(Boolean) && (sides.every((side) => side >= 0) || sides.every((side) => side <= 0));
}

/** The character is on one side or the other of the nearest caret. */
function characterAt(geometry: TextGeometry, x: number, y: number): number {
  const caret = geometry.caretAt(x, y);
  const covers = (begin: number, end: number): boolean => begin < end && geometry.quadsOf(begin, end).some((quad) => isInside(quad, x, y));
  if (covers(caret.index, geometry.move(caret, 'next').index)) return caret.index;
  const before = geometry.move(caret, 'previous').index;
  return covers(before, caret.index) ? before : -1;
}

/** `plane` goes from the text's plane to the world. */
export function hitsOf(text: Text, block: Block, plane: Matrix4, raycaster: Raycaster, geometryOf: () => TextGeometry | undefined): TextIntersection[] {
  if (plane.determinant() === 0) return [];
  const { left, bottom, right, top, scale } = block;
  const { curveRadius, clipRect } = text.values;
  ray.copy(raycaster.ray).applyMatrix4(inverse.copy(plane).invert());
  return crossings(curveRadius, block).flatMap(([x, y]) => {
    const isIn = ([minX, minY, maxX, maxY]: readonly [number, number, number, number]): boolean => x >= minX && x <= maxX && y >= minY && y <= maxY;
    if (!isIn([left, bottom, right, top]) || (clipRect && !isIn(clipRect))) return [];
    const point = bent(x, y, curveRadius, new Vector3()).applyMatrix4(plane);
    const distance = point.distanceTo(raycaster.ray.origin);
    const geometry = geometryOf();
    if (distance < raycaster.near || distance > raycaster.far || !geometry) return [];
    const [labelX, labelY] = [(x - block.x) / scale, (block.y - y) / scale];
    const charIndex = characterAt(geometry, labelX, labelY);
    // The block of a bent label is mostly empty.
    if (charIndex < 0 && isBent(text.values)) return [];
    const uv = new Vector2((x - left) / (right - left), (y - bottom) / (top - bottom));
    return [{ object: text, distance, point, uv, charIndex, link: geometry.linkAt(labelX, labelY)?.target }];
  });
}
