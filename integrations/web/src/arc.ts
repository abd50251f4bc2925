// Puts a label's letters on an arc, by the rules of docs/maps.md.

import { chain, clamp, FLIP_Y, translation, union, type Affine, type Box } from './geometry.js';
import type { SetGlyph, SetLine, SetText } from './layout.js';
import type { Warn } from './style.js';

/** The gap between the ends of a text that closes a circle. */
const RING_GAP_EM = 0.5;

/** Each member maps the straight layout, with y up, to the label's em, with y down. */
export interface BentLine {
  line: SetLine;
  /** The transform of a rigid shape that stands at this x. */
  rigidAt: (x: number) => Affine;
  glyphs: [glyph: SetGlyph, place: Affine][];
}

/** The depth inside the first baseline at which a line keeps its length. */
const depthOf = (line: SetLine, text: SetText, curvature: number): number =>
  (curvature > 0 ? -line.baseline : line.baseline + text.ascender);

function inkOf(glyphs: SetGlyph[]): Box | undefined {
  return glyphs.reduce<Box | undefined>((all, { ink }) => (all && ink ? union(all, ink) : all ?? ink), undefined);
}

/** Groups each base glyph with its marks. */
function lettersOf(glyphs: SetGlyph[]): SetGlyph[][] {
  const letters: SetGlyph[][] = [];
  for (const [i, glyph] of glyphs.entries()) {
    const last = glyphs[i - 1];
    const isMark = last && (last.cluster === glyph.cluster || (last.cluster > glyph.cluster ? last : glyph).advance === 0);
    if (isMark) letters.at(-1)?.push(glyph);
    else letters.push([glyph]);
  }
  return letters;
}

function bendLine(line: SetLine, text: SetText, curvature: number): BentLine {
  const letters = lettersOf(line.glyphs);
  const joins = (i: number): boolean => letters[i]?.some((glyph) => glyph.joins) ?? false;
  const isJoined = (i: number): boolean => joins(i) && (joins(i - 1) || joins(i + 1));
  // Joined letters keep their length along the baseline, where they meet.
  const stretches: Box[] = [];
  for (const [i, letter] of letters.entries()) {
    const [ink, last] = [isJoined(i) ? inkOf(letter) : undefined, stretches.at(-1)];
    if (ink && last && (joins(i - 1) || ink.minX <= last.maxX)) stretches[stretches.length - 1] = union(last, ink);
    else if (ink) stretches.push(ink);
  }
  const loose = 1 / (1 - Math.abs(curvature) * depthOf(line, text, curvature));
  const tight = 1 / (1 + curvature * line.baseline);
  const rigidAt = (x: number): Affine => {
    const joined = stretches.reduce((sum, { minX, maxX }) => sum + clamp(x, minX, maxX) - clamp(0, minX, maxX), 0);
    const angle = curvature * (loose * (x - joined) + tight * joined);
    const [sine, cosine] = [Math.sin(angle), Math.cos(angle)];
    return chain([cosine, sine, sine, -cosine, sine / curvature, 2 * Math.sin(angle / 2) ** 2 / curvature], translation(-x, 0));
  };
  const glyphs = letters.flatMap((letter, i) => {
    const [ink, first, last] = [inkOf(letter), letter.at(0), letter.at(-1)];
    const place = rigidAt(ink && !isJoined(i) ? (ink.minX + ink.maxX) / 2
      : ((first?.x ?? 0) + (last?.x ?? 0) + (last?.advance ?? 0)) / 2);
    return letter.map((glyph): [SetGlyph, Affine] => [glyph, place]);
  });
  return { line, rigidAt, glyphs };
}

export function bend(text: SetText, curvature: number, warn: Warn): BentLine[] {
  if (curvature === 0) {
    return text.lines.map((line) => ({ line, rigidAt: () => FLIP_Y, glyphs: line.glyphs.map((glyph) => [glyph, FLIP_Y]) }));
  }
  const leastRadius = text.lines.reduce((least, line) =>
    Math.max(least, depthOf(line, text, curvature) + (Math.abs(line.width) + RING_GAP_EM) / (2 * Math.PI)), 0);
  const held = clamp(curvature, -1 / leastRadius, 1 / leastRadius);
  if (held !== curvature) warn('a label would pass a full circle, so its curvature is lessened');
  return text.lines.map((line) => bendLine(line, text, held));
}
