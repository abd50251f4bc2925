// Reads an atlas's JSON, ours or msdf-atlas-gen's; see docs/atlas-format.md. The results are in em, with y up.

import type { Box } from './geometry.js';

interface Bounds {
  left: number;
  bottom: number;
  right: number;
  top: number;
}

interface GlyphFile {
  unicode?: number;
  index?: number;
  advance: number;
  planeBounds?: Bounds;
  atlasBounds?: Bounds;
  page?: number;
}

interface FontFile {
  metrics: { ascender: number; descender: number; lineHeight: number };
  glyphs: GlyphFile[];
  shapedGlyphs?: GlyphFile[];
  ligatures?: { text: string; index: number }[];
  kerning?: { unicode1?: number; unicode2?: number; advance: number }[];
  kerningClasses?: { unit: number; first: number[][]; second: number[][]; rows: number[][] };
}

export interface AtlasFile extends FontFile {
  atlas: {
    type: string;
    size: number;
    width: number;
    height: number;
    distanceRange: number;
    distanceRangeMiddle?: number;
    yOrigin?: string;
    pages?: string[];
  };
  variants?: FontFile[];
  strings?: {
    text: string;
    glyphs: { font: number; index: number; x: number; y: number; advance: number; cluster: number }[];
  }[];
}

export interface Glyph {
  index: number;
  codePoint: number;
  advance: number;
  /** Missing for a blank glyph. `texels` is in the grid of pages, and counts from the first page's bottom row. */
  boxes?: { plane: Box; texels: Box };
}

export interface Font {
  ascender: number;
  descender: number;
  lineHeight: number;
  byCodePoint: Map<number, Glyph>;
  byIndex: Map<number, Glyph>;
  /** Keyed by first code point. Each list has the longest ligature first. */
  ligatures: Map<number, { text: string; glyph: Glyph }[]>;
  kerning(first: Glyph, second: Glyph): number;
}

/** A glyph in a line. */
export interface Shaped {
  glyph: Glyph;
  font: number;
  /** The index of the glyph's first character in the paragraph, in UTF-16 units. */
  at: number;
  advance: number;
  offsetX: number;
  offsetY: number;
}

const upOf = (file: AtlasFile): number => (file.atlas.yOrigin === 'top' ? -1 : 1);

function readGlyph(given: GlyphFile, file: AtlasFile, columns: number): Glyph {
  const { planeBounds: plane, atlasBounds: texels } = given;
  const glyph = { index: given.index ?? 0, codePoint: given.unicode ?? -1, advance: given.advance };
  if (!plane || !texels || texels.right <= texels.left) return glyph;
  const up = upOf(file);
  const toBox = (b: Bounds, x: number, y: number): Box =>
    ({ minX: x + b.left, maxX: x + b.right, minY: y + up * b.bottom, maxY: y + up * b.top });
  const { page = 0 } = given;
  const [left, base] = [page % columns * file.atlas.width, (Math.floor(page / columns) + (up < 0 ? 1 : 0)) * file.atlas.height];
  return { ...glyph, boxes: { plane: toBox(plane, 0, 0), texels: toBox(texels, left, base) } };
}

function readKerning({ kerning = [], kerningClasses: classes }: FontFile): Font['kerning'] {
  const keyOf = (first = -1, second = -1): number => first * 2 ** 21 + second;
  if (!classes) {
    const pairs = new Map(kerning.filter((pair) => pair.unicode1 !== undefined)
      .map((pair) => [keyOf(pair.unicode1, pair.unicode2), pair.advance]));
    return (a, b) => pairs.get(keyOf(a.codePoint, b.codePoint)) ?? 0;
  }
  const numbered = (all: number[][]): Map<number, number> =>
    new Map(all.flatMap((members, number) => members.map((id): [number, number] => [id, number])));
  const [first, second] = [numbered(classes.first), numbered(classes.second)];
  const amounts = new Map<number, number>();
  for (const [number, row] of classes.rows.entries()) {
    for (let i = 0; i < row.length; i += 2) amounts.set(keyOf(number, row[i]), (row[i + 1] ?? 0) * classes.unit);
  }
  return (a, b) => amounts.get(keyOf(first.get(a.codePoint), second.get(b.codePoint))) ?? 0;
}

function glyphAt(font: Pick<Font, 'byIndex'> | undefined, index: number): Glyph {
  const glyph = font?.byIndex.get(index);
  if (!glyph) throw new Error(`it names glyph ${index}, which it lacks; bake it again`);
  return glyph;
}

/** `columns` is the number of pages that stand side by side in the texture. */
export function readFonts(file: AtlasFile, columns: number): Font[] {
  return (file.variants ?? [file]).map((given) => {
    const font: Font = {
      ascender: upOf(file) * given.metrics.ascender,
      descender: upOf(file) * given.metrics.descender,
      lineHeight: given.metrics.lineHeight,
      byCodePoint: new Map(), byIndex: new Map(), ligatures: new Map(), kerning: readKerning(given),
    };
    for (const one of [...given.glyphs, ...given.shapedGlyphs ?? []]) {
      const glyph = readGlyph(one, file, columns);
      if (one.unicode !== undefined) font.byCodePoint.set(one.unicode, glyph);
      if (one.index !== undefined) font.byIndex.set(one.index, glyph);
    }
    for (const { text, index } of [...given.ligatures ?? []].sort((a, b) => b.text.length - a.text.length)) {
      const first = text.codePointAt(0) ?? 0;
      font.ligatures.set(first, [...font.ligatures.get(first) ?? [], { text, glyph: glyphAt(font, index) }]);
    }
    return font;
  });
}

export function readStrings(file: AtlasFile, fonts: Font[]): Map<string, Shaped[]> {
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder('utf-8', { ignoreBOM: true })];
  return new Map((file.strings ?? []).map(({ text, glyphs }) => {
    const bytes = encoder.encode(text);
    let pen = 0;
    return [text, glyphs.map(({ font, index, x, y, advance, cluster }) => {
      const offsetX = x - pen;
      pen += advance;
      const at = decoder.decode(bytes.subarray(0, cluster)).length;
      return { glyph: glyphAt(fonts[font], index), font, at, advance, offsetX, offsetY: upOf(file) * y };
    })];
  }));
}
