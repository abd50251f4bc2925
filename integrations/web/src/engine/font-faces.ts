// The faces of a family, as a user or a stylesheet describes them.

import type { FileSource } from './sources.js';

/** One file of a family. The other keys are as in CSS's `@font-face`. */
export interface FaceOptions {
  source: FileSource;
  /** As in "U+0-7F, U+4E00-9FFF, U+30??". The file is fetched only for a text that has one of these characters. */
  unicodeRange?: string;
  /** As in 700 or "bold", or "100 900" for a variable font. */
  weight?: number | string;
  style?: 'normal' | 'italic' | 'oblique';
}

/** Returns the first and the last code point of each range. */
export function parseRanges(text = ''): number[] {
  return text.split(',').filter((part) => part.trim()).flatMap((part) => {
    const [, first, last = first] = /^\s*U\+([\dA-F?]{1,6})(?:-([\dA-F]{1,6}))?\s*$/i.exec(part) ?? [];
    const range = [first?.replaceAll('?', '0'), last?.replaceAll('?', 'F')].map((digits = '') => parseInt(digits, 16)) as [number, number];
    if (!(range[0] <= range[1])) throw new Error(`"${part.trim()}" is no Unicode range; write it as in U+0400-04FF`);
    return range;
  });
}

/** Returns zeros if no weight is given. */
export function parseWeights(weight: number | string = 'auto'): [least: number, most: number] {
  if (weight === 'auto') return [0, 0];
  const named: Record<string, number | undefined> = { normal: 400, bold: 700 };
  const all = `${weight}`.trim().toLowerCase().split(/\s+/).map((word) => named[word] ?? Number(word));
  if (all.length > 2 || !all.every((one) => one >= 1 && one <= 1000)) {
    throw new Error(`a face's weight must be from 1 to 1000, or a range such as "100 900", not "${weight}"`);
  }
  return [Math.min(...all), Math.max(...all)];
}

const QUOTED = String.raw`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`;
const ADDRESS = String.raw`url\(\s*(${QUOTED}|[^)]*?)\s*\)`;

function unquoted(text: string): string {
  return text.trim().replace(/^(["'])(.*)\1$/s, '$2')
    .replace(/\\([\da-f]{1,6})\s?|\\(.)/gi, (_, code?: string, letter?: string) => letter ?? String.fromCodePoint(parseInt(code ?? '', 16)));
}

/** Returns the first address in a `src` list whose format the engine reads. */
function firstAddress(list: string): string | undefined {
  const entries = [...list.matchAll(new RegExp(`${ADDRESS}((?:${QUOTED}|\\([^)]*\\)|[^,])*)`, 'gi'))];
  const [, address] = entries.find((entry) => !/format\(\s*["']?(embedded-opentype|svg)|tech\(\s*color-svg|\.eot\b/i.test(entry[0])) ?? [];
  return address && unquoted(address);
}

/** Returns the `@font-face` rules of a stylesheet that name a file. Addresses are not resolved. */
export function readFontFaces(css: string): [family: string, face: FaceOptions & { source: string }][] {
  const code = css.replace(new RegExp(`(${QUOTED}|${ADDRESS})|/\\*[^]*?\\*/`, 'gi'), '$1');
  return [...code.matchAll(new RegExp(`@font-face\\s*\\{((?:${QUOTED}|[^}"'])*)\\}`, 'gi'))].flatMap(([, body = '']) => {
    const values = new Map([...body.matchAll(new RegExp(`([\\w-]+)\\s*:((?:${ADDRESS}|${QUOTED}|[^;])*)`, 'gi'))]
      .map(([, key = '', value = '']) => [key.toLowerCase(), value.trim()]));
    const [family, source] = [values.get('font-family'), firstAddress(values.get('src') ?? '')];
    if (!family || !source) return [];
    const style = /^(italic|oblique(?!\s+0))/i.test(values.get('font-style') ?? '') ? 'italic' : 'normal';
    return [[unquoted(family), { source, style, weight: values.get('font-weight') ?? 'auto', unicodeRange: values.get('unicode-range') ?? '' }]];
  });
}
