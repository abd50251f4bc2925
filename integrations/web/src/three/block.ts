// The block of a laid-out text, and where its anchors put it.

import type { BatchLabel } from '../engine/batch-label.js';
import type { LayoutBox } from '../engine/layout.js';
import { labelSize, wraps } from './label-keys.js';
import type { Values } from './properties.js';

/** In the text's own plane, in local units with y up. */
export interface Block {
  left: number;
  bottom: number;
  right: number;
  top: number;
  /** Where the label's point (0, 0) is. */
  x: number;
  y: number;
  /** The length of one of the label's pixels. */
  scale: number;
}

type Sides = [left: number, bottom: number, right: number, top: number];

/** The engine does not give these two metrics, so they are those of a typical Latin font, in em. */
const CAP_HEIGHT = 0.71;
const X_HEIGHT = 0.53;

const ACROSS: Record<string, number | undefined> = { left: 0, center: 0.5, right: 1 };
const DOWN: Record<string, number | undefined> = { top: 0, middle: 0.5, bottom: 1 };
const OVER_BASELINE: Record<string, number | undefined> = { 'top-baseline': 0, 'top-cap': CAP_HEIGHT, 'top-ex': X_HEIGHT };

export const isBent = ({ label }: Values): boolean => Boolean(label && (label.path || label.warp || label.curvature));

function shareOf(name: string, anchor: string, shares: typeof ACROSS): number {
  const share = shares[anchor] ?? (anchor.endsWith('%') ? Number(anchor.slice(0, -1)) / 100 : NaN);
  if (!Number.isFinite(share)) throw new Error(`${name} must be a number, a percentage such as "25%", or a keyword such as "${Object.keys(shares)[1] ?? ''}", not "${anchor}"`);
  return share;
}

/** In em, from the label's point (0, 0). */
function sidesOf(label: BatchLabel, { left, top, width, height }: LayoutBox, values: Values): Sides {
  const size = labelSize(values);
  const corners = isBent(values) || values.label?.writingMode === 'vertical' ? label.geometry()?.quadsOf(0, Infinity).flat() : undefined;
  if (corners?.length) {
    return corners.reduce<Sides>(([l, b, r, t], [x, y]) => [Math.min(l, x / size), Math.min(b, -y / size), Math.max(r, x / size), Math.max(t, -y / size)],
      [Infinity, Infinity, -Infinity, -Infinity]);
  }
  const box = values.label?.box;
  if (box) return [0, box.height ? -box.height / size : top - height, box.width ? box.width / size : left + width, 0];
  // As in CSS, half of what a line's height adds is above the line, and half is below it.
  const lineHeight = values.label?.lineHeight ?? values.lineHeight;
  const line = lineHeight === 'normal' ? undefined : label.layOut()?.lines[0];
  const leading = line ? (Number(lineHeight) - Math.abs(line.ascender) - Math.abs(line.descender)) / 2 : 0;
  // As in troika, text that has wrapped is `maxWidth` wide. The label's point (0, 0) is at the same share of either width.
  const hasWrapped = wraps(values) && width > 0 && (label.layOut()?.lines.length ?? 0) > (label.geometry()?.text.split('\n').length ?? 0);
  const stretch = hasWrapped ? Math.max(values.maxWidth / (values.fontSize * width), 1) : 1;
  return [left * stretch, top - height - leading, (left + width) * stretch, top + leading];
}

export function blockOf(label: BatchLabel, box: LayoutBox, values: Values): Block {
  const { fontSize, anchorX, anchorY } = values;
  const [left, bottom, right, top] = sidesOf(label, box, values).map((side) => side * fontSize) as Sides;
  // A path or a warp has its own coordinates, and numeric anchors count from their origin.
  const isFree = Boolean(values.label && (values.label.path || values.label.warp));
  const baseline = (line: number): number => (label.layOut()?.lines.at(line)?.baseline ?? 0) * fontSize;
  const x = typeof anchorX === 'number' ? (isFree ? 0 : left) + anchorX : left + (right - left) * shareOf('anchorX', anchorX, ACROSS);
  let y: number;
  if (typeof anchorY === 'number') y = (isFree ? 0 : top) + anchorY;
  else if (anchorY === 'bottom-baseline') y = baseline(-1);
  else if (anchorY in OVER_BASELINE) y = (values.label?.box ? baseline(0) : 0) + (OVER_BASELINE[anchorY] ?? 0) * fontSize;
  else y = top + (bottom - top) * shareOf('anchorY', anchorY, DOWN);
  return { left: left - x, bottom: bottom - y, right: right - x, top: top - y, x: -x, y: -y, scale: fontSize / labelSize(values) };
}
