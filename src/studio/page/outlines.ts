// The shapes of labels on the page, from their outlines.

import { union, type Box, type Point } from '../../../integrations/web/src/geometry.js';

export interface Outlined {
  label: number;
  /** SVG path data: a polygon for each line. */
  outline: string;
}

function ringsOf(outline: string): Point[][] {
  return outline.split('M').slice(1).map((ring) => [...ring.matchAll(/(-?[\d.e+-]+) (-?[\d.e+-]+)/g)].map(([, x, y]): Point => [Number(x), Number(y)]));
}

export function boxAround(points: Point[]): Box {
  return points.reduce((box, [x, y]) => union(box, { minX: x, minY: y, maxX: x, maxY: y }),
    { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity });
}

export const boxOf = (labels: Outlined[]): Box => boxAround(labels.flatMap(({ outline }) => ringsOf(outline).flat()));
export const middleOf = ({ minX, minY, maxX, maxY }: Box): Point => [(minX + maxX) / 2, (minY + maxY) / 2];
export const cornersOf = ({ minX, minY, maxX, maxY }: Box): Point[] => [[minX, minY], [maxX, minY], [maxX, maxY], [minX, maxY]];
export const apart = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const holds = (outer: Box, inner: Box): boolean =>
  outer.minX <= inner.minX && outer.minY <= inner.minY && outer.maxX >= inner.maxX && outer.maxY >= inner.maxY;
export const overlap = (a: Box, b: Box): boolean => a.minX <= b.maxX && b.minX <= a.maxX && a.minY <= b.maxY && b.minY <= a.maxY;

/** Whether a side of the outline runs through the box, or lies in it. */
export function touches({ outline }: Outlined, box: Box): boolean {
  const corners = cornersOf(box);
  return ringsOf(outline).some((ring) => ring.some((to, i) => {
    const from = ring.at(i - 1) ?? to;
    if (!overlap(boxAround([from, to]), box)) return false;
    const sides = corners.map(([x, y]) => (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]));
    return Math.min(...sides) <= 0 && Math.max(...sides) >= 0;
  }));
}

export const polygonData = (points: Point[]): string => (points.length > 0 ? `M${points.join('L')}Z` : '');
