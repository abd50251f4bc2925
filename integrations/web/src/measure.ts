import { bend } from './arc.js';
import { atlasParts, warnerFor, type Atlas } from './atlas.js';
import { apply, clamp, union, type Box } from './geometry.js';
import type { Label, LayoutOptions } from './label.js';
import { setText } from './layout.js';
import { styleOf } from './style.js';

/** In em, from the label's position, with y up. */
export interface Layout {
  /** Line by line, from left to right. `cluster` counts UTF-16 units, and `angle` is in degrees clockwise. */
  glyphs: { index: number; font: number; cluster: number; line: number; x: number; y: number; advance: number; angle: number }[];
  /** The lines before the label is curved. */
  lines: { left: number; baseline: number; width: number }[];
  /** Pixels per em. */
  size: number;
  /** The characters that the atlas lacks. */
  missing: string[];
  /** The box around the glyphs' advances, from the first line's ascender to the last line's descender. */
  left: number;
  top: number;
  width: number;
  height: number;
}

export function layOut(atlas: Atlas, label: Label, options: LayoutOptions = {}): Layout {
  const warn = warnerFor(atlasParts(atlas), options);
  const style = styleOf(label, options.styles ?? {}, warn);
  const text = setText(atlasParts(atlas), label, style, warn);
  const lines = bend(text, label.curvature ?? 0, warn);
  const box = lines.flatMap(({ line, rigidAt }) => {
    const steps = Math.floor(clamp(2 * line.width, 0, 255)) + 1;
    return Array.from({ length: steps + 1 }, (_, i) => line.left + line.width * i / steps).flatMap((along) =>
      [text.ascender, text.descender].map((height): Box => {
        const [x, y] = apply(rigidAt(along), along, line.baseline + height);
        return { minX: x, maxX: x, minY: -y, maxY: -y };
      }));
  }).reduce(union);
  return {
    glyphs: lines.flatMap(({ glyphs }, line) => glyphs.map(([{ glyph, font, cluster, advance, ...pen }, place]) => {
      const [x, y] = apply(place, pen.x, pen.y);
      const angle = Math.atan2(place[1], place[0]) * 180 / Math.PI;
      return { index: glyph.index, font, cluster, line, x, y: 0 - y, advance, angle };
    })),
    lines: text.lines.map(({ left, baseline, width }) => ({ left, baseline, width })),
    size: style.size,
    missing: text.missing,
    left: box.minX, top: box.maxY, width: box.maxX - box.minX, height: box.maxY - box.minY,
  };
}
