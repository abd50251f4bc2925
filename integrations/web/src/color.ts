import { NAMED_COLORS } from './generated.js';
import { clamp } from './geometry.js';

export type Cell = [number, number, number, number];

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/;

const known = new Map<string, Cell>();

function fromHexadecimal(digits: string): Cell {
  const pairs = (digits.length > 4 ? digits : digits.replace(/./g, '$&$&')).padEnd(8, 'f');
  return [0, 2, 4, 6].map((at) => parseInt(pairs.slice(at, at + 2), 16) / 255) as Cell;
}

function fromFunction(isHsl: boolean, words: string[]): Cell | undefined {
  const numbers = words.map((word, i) => word.replace(isHsl && i === 0 ? /deg$/ : /%$/, ''));
  if (words.length < 3 || words.length > 4 || !numbers.every((number) => NUMBER.test(number))) return undefined;
  const [first = 0, second = 0, third = 0, alpha = 1] = words.map((word, i) =>
    clamp(Number(numbers[i]) / (word.endsWith('%') ? 100 : i === 3 ? 1 : isHsl ? 100 : 255), 0, 1));
  if (!isHsl) return [first, second, third, alpha];
  const channel = (ownHue: number): number => {
    const turns = (Number(numbers[0]) - ownHue) / 360;
    const degreesAway = 360 * Math.abs(turns - Math.round(turns));
    return third + second * Math.min(third, 1 - third) * clamp(3 - degreesAway / 30, -1, 1);
  };
  return [channel(0), channel(120), channel(240), alpha];
}

/** Browsers read more forms than the engine does, so their parser is not used. */
function readColor(css: string): Cell | undefined {
  const given = css.trim().toLowerCase();
  const text = (Object.hasOwn(NAMED_COLORS, given) ? NAMED_COLORS[given] : undefined) ?? given;
  if (/^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/.test(text)) return fromHexadecimal(text.slice(1));
  const [, name, inside = ''] = /^(rgb|hsl)a?\((.*)\)$/.exec(text) ?? [];
  return name ? fromFunction(name === 'hsl', inside.match(/[^ ,/]+/g) ?? []) : undefined;
}

/** A CSS colour as sRGB with straight alpha, each from 0 to 1. */
export function parseColor(css: string): Cell {
  const cached = known.get(css);
  if (cached) return cached;
  const color = readColor(css);
  if (!color) throw new Error(`"${css}" is not a colour; write it as in "#2b2118", "teal" or "rgb(0 0 0 / 50%)"`);
  // Limit the cache, because an animated colour is new in each frame.
  if (known.size > 4096) known.clear();
  known.set(css, color);
  return color;
}

export const alphaOf = (css: string): number => parseColor(css)[3];

export function premultiplied(css: string, alpha = alphaOf(css)): Cell {
  const [red, green, blue] = parseColor(css);
  return [red * alpha, green * alpha, blue * alpha, alpha];
}

/** The relative luminance, as WCAG 2 defines it. */
export function luminanceOf(css: string): number {
  const linear = (v: number): number => (v < 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
  const [red, green, blue] = parseColor(css);
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}
