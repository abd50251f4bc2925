// A label's straight lines: in em, from its position, with y up.

import type { Glyph } from './atlas-file.js';
import type { AtlasParts } from './atlas.js';
import { grown, mapped, translation, type Box } from './geometry.js';
import type { Label } from './label.js';
import { joinsAt, lacksShaping, paragraphOf } from './shaping.js';
import { checkColor, checkNumber, listOf } from './style-rules.js';
import type { FullStyle, Warn } from './style.js';
import { widthOf, wrap } from './wrapping.js';

const ALIGNS = ['left', 'center', 'right'];
const PARAGRAPH = /([^\n\r\v\f\u0085\u2028\u2029]*)(\r\n|[^]|$)/g;

export interface SetGlyph {
  glyph: Glyph;
  font: number;
  cluster: number;
  x: number;
  y: number;
  advance: number;
  joins: boolean;
  /** Undefined for a blank glyph. */
  ink: Box | undefined;
  fill: string | undefined;
}

export interface SetLine {
  left: number;
  baseline: number;
  width: number;
  glyphs: SetGlyph[];
}

export interface SetText {
  lines: SetLine[];
  missing: string[];
  ascender: number;
  descender: number;
  left: number;
  width: number;
  lastBaseline: number;
}

function checkLabel(label: Label): void {
  const given = label as Partial<Record<string, unknown>> & Label;
  if (given['path'] ?? given['warp']) {
    throw new Error('a path or a warp needs the font itself; export the scene with isoglyph render -o FILE.isoglyph');
  }
  if (!ALIGNS.includes(label.align ?? 'left')) throw new Error(`align must be one of ${ALIGNS.join(', ')}`);
  if (given['text'] as unknown === undefined) throw new Error('a label needs a text');
  if (!Array.isArray(label.position ?? [])) throw new Error('position must be [x, y]');
  const [x, y] = label.position ?? [0, 0];
  checkNumber('position[0]', x);
  checkNumber('position[1]', y);
  checkNumber('rotation', label.rotation ?? 0);
  checkNumber('curvature', label.curvature ?? 0);
  checkNumber('wrapWidth', label.wrapWidth ?? 0, 0);
}

/** Returns the whole text, and a function that gives the fill at each UTF-16 index. */
function joinSpans(label: Label): [text: string, fillAt: (at: number) => string | undefined] {
  let text = '';
  const ends = listOf(label.text).map((span) => {
    const part: unknown = typeof span === 'string' ? span : span.text;
    if (typeof part !== 'string') throw new Error('text must be a string, or a list of strings and spans');
    text += part;
    const fill = typeof span === 'string' ? undefined : span.fill;
    if (fill !== undefined) checkColor('a span\'s fill', fill);
    return { end: text.length, fill };
  });
  return [text, (at) => ends.find(({ end }) => at < end)?.fill];
}

export function setText(atlas: AtlasParts, label: Label, style: FullStyle, warn: Warn): SetText {
  checkLabel(label);
  const [text, fillAt] = joinSpans(label);
  const { ascender, descender, lineHeight } = atlas.fonts[0];
  const missing = new Set<string>();
  const lines: SetLine[] = [];
  for (const { 1: part = '', 2: ending, index: start } of text.matchAll(PARAGRAPH)) {
    const paragraph = paragraphOf(part, atlas, style.spacing);
    if (lacksShaping(paragraph)) warn(`"${part}" needs shaping; bake the atlas with this very line in -text`);
    for (const line of wrap(paragraph, (label.wrapWidth ?? 0) / style.size, missing)) {
      const width = widthOf(line);
      const left = 0 - width * ALIGNS.indexOf(label.align ?? 'left') / 2;
      const baseline = 0 - lines.length * (style.lineHeight || lineHeight);
      let pen = left;
      const glyphs = line.map(({ glyph, font, at, advance, offsetX, offsetY }): SetGlyph => {
        const [x, y] = [pen + offsetX, baseline + offsetY];
        pen += advance;
        const ink = glyph.boxes && mapped(translation(x, y), grown(glyph.boxes.plane, atlas.range.outer));
        return { glyph, font, cluster: start + at, x, y, advance, ink, joins: joinsAt(paragraph, at), fill: fillAt(start + at) };
      });
      lines.push({ left, baseline, width, glyphs });
    }
    if (!ending) break;
  }
  for (const character of missing) {
    const code = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
    warn(`the atlas lacks U+${code} '${character}'; bake it again with the character in -chars`);
  }
  const { left, width } = lines.reduce((widest, line) => (line.width > widest.width ? line : widest));
  return { lines, missing: [...missing], ascender, descender, left, width, lastBaseline: lines.at(-1)?.baseline ?? 0 };
}
