// Sets a part of a paragraph from an atlas: as it was shaped, if it was baked whole, and otherwise
// with the atlas's ligatures and kerning.

import type { Font, Glyph, Shaped } from './atlas-file.js';
import type { AtlasParts } from './atlas.js';

const SPACES_IN_A_TAB = 4;
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cc}]/u;
const SIMPLE_SCRIPTS = /^[\0-\u02ff\u0370-\u0482\u048a-\u058f]*$/;
const JOINED_SCRIPTS = 'Arab Syrc Nkoo Mand Mong Phag Adlm Rohg Mani Phlp Sogd Ogam Deva Beng Guru Sylo Tirh Modi';
const JOINED = new RegExp(`(?=[\\p{L}\\p{M}])[${JOINED_SCRIPTS.replace(/(\w+) ?/g, '\\p{scx=$1}')}]`, 'uy');
/** Scripts that are wrong when they are set letter by letter, from left to right. */
const NEEDS_SHAPING = /[\u0590-\u0dff\u0f00-\u109f\u1780-\u18af\ufb1d-\ufdff\ufe70-\ufefc]/;

const graphemes = new Intl.Segmenter();

export interface Paragraph {
  text: string;
  atlas: AtlasParts;
  spacing: number;
  baked: Shaped[] | undefined;
  startsCluster: (at: number) => boolean;
}

export function paragraphOf(text: string, atlas: AtlasParts, spacing: number): Paragraph {
  // Spaced letters are better set one by one, where that is all that the text takes.
  const isSpaced = spacing !== 0 && SIMPLE_SCRIPTS.test(text)
    && Array.from(text).every((one) => atlas.fonts[0].byCodePoint.has(one.charCodeAt(0)));
  const starts = SIMPLE_SCRIPTS.test(text) ? null : new Set(Array.from(graphemes.segment(text), (one) => one.index));
  return {
    text, atlas, spacing,
    baked: isSpaced ? undefined : atlas.strings.get(text),
    startsCluster: (at) => starts?.has(at) ?? true,
  };
}

export const lacksShaping = ({ text, baked }: Paragraph): boolean => !baked && NEEDS_SHAPING.test(text);

export function joinsAt({ text }: Paragraph, at: number): boolean {
  JOINED.lastIndex = at;
  // Some marks and modifiers are shared with scripts that do not join.
  return text.charCodeAt(at) > 0x590 && JOINED.test(text);
}

/** The glyph at the start of `text`, and how many units it takes. */
function lookUp(font: Font, text: string, character: string, ligatures: boolean): [Glyph | undefined, number] {
  const code = character.codePointAt(0) ?? 0;
  const ligature = ligatures ? font.ligatures.get(code)?.find((one) => text.startsWith(one.text)) : undefined;
  if (ligature) return [ligature.glyph, ligature.text.length];
  return [font.byCodePoint.get(code) ?? (/\s/.test(character) ? font.byCodePoint.get(32) : undefined), character.length];
}

function setOneByOne({ text, atlas, spacing }: Paragraph, begin: number, end: number, missing: Set<string>): Shaped[] {
  const glyphs: Shaped[] = [];
  for (let at = begin, length = 0; at < end; at += length) {
    const code = text.codePointAt(at) ?? 0;
    const character = String.fromCodePoint(code);
    const number = Math.max(atlas.fonts.findIndex((one) => one.byCodePoint.has(code)), 0);
    const font = atlas.fonts[number] ?? atlas.fonts[0];
    const [found, units] = lookUp(font, text.slice(at, end), character, spacing === 0);
    length = units;
    if (character !== '\t' && INVISIBLE.test(character)) continue;
    if (!found) missing.add(character);
    const glyph = found ?? font.byIndex.get(0) ?? atlas.missing;
    const last = glyphs.at(-1);
    if (last?.font === number) last.advance += font.kerning(last.glyph, glyph);
    glyphs.push({ glyph, font: number, at, advance: glyph.advance, offsetX: 0, offsetY: 0 });
  }
  return glyphs;
}

function addSpacing(paragraph: Paragraph, glyphs: Shaped[]): void {
  for (const [i, next] of glyphs.entries()) {
    const last = glyphs[i - 1];
    if (!last || last.at === next.at || !paragraph.startsCluster(Math.max(last.at, next.at))) continue;
    if (!joinsAt(paragraph, last.at) || !joinsAt(paragraph, next.at)) last.advance += paragraph.spacing;
  }
}

function setTabs({ text, spacing }: Paragraph, glyphs: Shaped[]): void {
  let pen = 0;
  for (const glyph of glyphs) {
    const stop = SPACES_IN_A_TAB * (glyph.advance - spacing);
    if (text[glyph.at] === '\t' && stop > 0) glyph.advance = (Math.floor(pen / stop + 0.125) + 1) * stop - pen;
    pen += glyph.advance;
  }
}

/** From left to right. A soft hyphen shows where it ends a line. */
export function shape(whole: Paragraph, begin: number, end: number, missing: Set<string>): Shaped[] {
  const isHyphenated = end < whole.text.length && whole.text[end - 1] === '\u00ad';
  const paragraph = isHyphenated ? { ...whole, text: `${whole.text.slice(0, end - 1)}-` } : whole;
  const glyphs = paragraph.baked?.filter(({ at }) => at >= begin && at < end).map((one) => ({ ...one }))
    ?? setOneByOne(paragraph, begin, end, missing);
  if (paragraph.baked && isHyphenated) glyphs.push(...setOneByOne(paragraph, end - 1, end, missing));
  if (paragraph.spacing !== 0) addSpacing(paragraph, glyphs);
  if (!paragraph.baked) setTabs(paragraph, glyphs);
  return glyphs;
}
