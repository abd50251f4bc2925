// Carets and selections, in a Text's own plane.

import type { Point } from '../geometry.js';
import type { Block } from './block.js';
import type { TextLabel } from './text-label.js';

export interface TextRenderInfo {
  /** The bounds of the lines' boxes, in local units, before any `curveRadius` or `orientation`. */
  readonly blockBounds: readonly [minX: number, minY: number, maxX: number, maxY: number];
  /** @internal */
  readonly source: TextLabel;
}

export interface TextCaret {
  x: number;
  /** The y of the caret's bottom. */
  y: number;
  height: number;
  /** The index in the text of the character after the caret. */
  charIndex: number;
}

export interface SelectionRect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const inPlane = ({ x, y, scale }: Block, point: Point): Point => [x + scale * point[0], y - scale * point[1]];

/** Returns the caret that is nearest to a point in local units. It uses the text's current layout. */
export function getCaretAtPoint(info: TextRenderInfo, x: number, y: number): TextCaret | null {
  const { source } = info;
  const block = source.settle();
  const geometry = source.label?.geometry();
  if (!block || !geometry) return null;
  const caret = geometry.caretAt((x - block.x) / block.scale, (block.y - y) / block.scale);
  const shape = geometry.shapeOf(caret);
  const [top, bottom] = [inPlane(block, shape.top), inPlane(block, shape.bottom)];
  return { x: bottom[0], y: bottom[1], height: Math.hypot(top[0] - bottom[0], top[1] - bottom[1]), charIndex: caret.index };
}

/** Rectangles in local units that cover the text between two indices. */
export function getSelectionRects(info: TextRenderInfo, start: number, end: number): SelectionRect[] {
  const { source } = info;
  const block = source.settle();
  if (!block) return [];
  return (source.label?.geometry()?.quadsOf(Math.max(Math.min(start, end), 0), Math.max(start, end)) ?? []).map((quad) => {
    const corners = quad.map((corner) => inPlane(block, corner));
    const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
    return { left: Math.min(...xs), top: Math.max(...ys), right: Math.max(...xs), bottom: Math.min(...ys) };
  });
}
