// Shapes a part of a paragraph from an atlas. A string that was baked whole keeps its baked shaping. Other text uses
// the atlas's ligatures and kerning.

import type { Font, Glyph, Shaped } from './atlas-file.js';
import type { AtlasParts } from './atlas.js';
import { SCRIPTS } from './generated.js';

const SPACES_IN_A_TAB = 4;
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cc}]/u;
const SIMPLE_SCRIPTS = /^[\0-\u02ff\u0370-\u0482\u048a-\u058f]*$/;
const LETTER = /[\p{Lu}\p{Ll}\p{Lo}]/uy;
const LETTER_OR_MARK = /[\p{L}\p{M}]/uy;
/** The spaces other than ASCII's. If a font lacks such a space, the font's ordinary space is used. */
const OTHER_SPACE = /(?! )\p{Zs}/u;
/** Spaces and tabs that are left out at the end of a wrapped line. */
export const HANGING = /[\t \u2000-\u2006\u2008-\u200b\u3000]/;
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
  // With letter spacing, set the letters one by one if the text needs no other shaping.
  const isSpaced = spacing !== 0 && SIMPLE_SCRIPTS.test(text)
    && Array.from(text.replaceAll('\t', ' ')).every((one) => atlas.fonts[0].byCodePoint.has(one.charCodeAt(0)));
  const starts = SIMPLE_SCRIPTS.test(text) ? null : new Set(Array.from(graphemes.segment(text), (one) => one.index));
  return {
    text, atlas, spacing,
    baked: isSpaced ? undefined : atlas.strings.get(text),
    startsCluster: (at) => starts?.has(at) ?? true,
  };
}

export const lacksShaping = ({ text, baked }: Paragraph): boolean => !baked && NEEDS_SHAPING.test(text);

function scriptRangeAt(text: string, at: number): typeof SCRIPTS[number] | undefined {
  const code = text.codePointAt(at) ?? 0;
  const range = SCRIPTS.find(([, last]) => code <= last);
  return range && code >= range[0] ? range : undefined;
}

export function joinsAt({ text }: Paragraph, at: number): boolean {
  LETTER_OR_MARK.lastIndex = at;
  return !!scriptRangeAt(text, at)?.[3] && LETTER_OR_MARK.test(text);
}

/** Letters of scripts that the table lacks share the number -1. */
function scriptAt(text: string, at: number): number | undefined {
  LETTER.lastIndex = at;
  return scriptRangeAt(text, at)?.[2] ?? (LETTER.test(text) ? -1 : undefined);
}

/** Spaces, digits and punctuation go with the script before them. */
function changesScript(text: string, at: number): boolean {
  const own = scriptAt(text, at);
  for (let before = at - 1; own !== undefined && before >= 0; --before) {
    const other = scriptAt(text, before);
    if (other !== undefined) return other !== own;
  }
  return false;
}

/**
 * The first font that has the whole cluster, or else the first that has its base. A space other than ASCII's, and the
 * hyphen of a break, stay in the font before them if they can.
 */
function chooseFont({ text, atlas: { fonts }, startsCluster }: Paragraph, at: number, before: number, isBreakHyphen: boolean): number {
  if (fonts.length === 1) return 0;
  let end = at + 1;
  while (end < text.length && !startsCluster(end)) ++end;
  const cluster = Array.from(text.slice(at, end).replace('\t', ' ')).filter((one) => !INVISIBLE.test(one));
  const [base = ' '] = cluster;
  const has = (font: Font | undefined, character: string): boolean => !!font?.byCodePoint.has(character.codePointAt(0) ?? 0);
  const isSpace = OTHER_SPACE.test(base);
  const hasBase = (font: Font | undefined): boolean => has(font, base) || (isSpace && has(font, ' '));
  if ((isSpace || isBreakHyphen) && hasBase(fonts[before])) return before;
  const whole = fonts.findIndex((font) => cluster.every((one) => has(font, one)));
  return whole >= 0 ? whole : Math.max(fonts.findIndex(hasBase), 0);
}

/** Returns the glyph at the start of `text`, and how many UTF-16 units it covers. */
function lookUp(font: Font, text: string, character: string, ligatures: boolean): [Glyph | undefined, number] {
  const code = character.codePointAt(0) ?? 0;
  const ligature = ligatures ? font.ligatures.get(code)?.find((one) => text.startsWith(one.text)) : undefined;
  if (ligature) return [ligature.glyph, ligature.text.length];
  return [font.byCodePoint.get(code) ?? (/\s/.test(character) ? font.byCodePoint.get(32) : undefined), character.length];
}

function setOneByOne(paragraph: Paragraph, begin: number, end: number, isHyphenated: boolean, missing: Set<string>): Shaped[] {
  const { text, atlas, spacing } = paragraph;
  const glyphs: Shaped[] = [];
  let number = 0;
  for (let at = begin, length = 0; at < end; at += length) {
    const isTab = text[at] === '\t';
    const character = isTab ? ' ' : String.fromCodePoint(text.codePointAt(at) ?? 0);
    length = character.length;
    if (INVISIBLE.test(character)) continue;
    if (at === begin || paragraph.startsCluster(at)) number = chooseFont(paragraph, at, number, isHyphenated && at === end - 1);
    const font = atlas.fonts[number] ?? atlas.fonts[0];
    const [found, units] = lookUp(font, text.slice(at, end), character, spacing === 0);
    length = units;
    if (!found) missing.add(character);
    const glyph = found ?? font.byIndex.get(0) ?? atlas.missing;
    const last = glyphs.at(-1);
    if (last?.font === number && !isTab && text[last.at] !== '\t' && !changesScript(text, at)) last.advance += font.kerning(last.glyph, glyph);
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

function setTabs({ text }: Paragraph, glyphs: Shaped[]): void {
  let pen = 0;
  for (const glyph of glyphs) {
    const stop = SPACES_IN_A_TAB * glyph.glyph.advance;
    if (text[glyph.at] === '\t' && stop > 0) glyph.advance = (Math.floor(pen / stop + 0.125) + 1) * stop - pen;
    pen += glyph.advance;
  }
}

/** Returns the glyphs from left to right. A soft hyphen is visible where it ends a line. */
export function shape(whole: Paragraph, begin: number, end: number, missing: Set<string>): Shaped[] {
  const isHyphenated = end < whole.text.length && whole.text[end - 1] === '\u00ad' && !HANGING.test(whole.text.charAt(end));
  const paragraph = isHyphenated ? { ...whole, text: `${whole.text.slice(0, end - 1)}-` } : whole;
  const glyphs = paragraph.baked?.filter(({ at }) => at >= begin && at < end).map((one) => ({ ...one }))
    ?? setOneByOne(paragraph, begin, end, isHyphenated, missing);
  if (paragraph.baked && isHyphenated) glyphs.push(...setOneByOne(paragraph, end - 1, end, true, missing));
  if (paragraph.spacing !== 0) addSpacing(paragraph, glyphs);
  if (!paragraph.baked) setTabs(paragraph, glyphs);
  return glyphs;
}
