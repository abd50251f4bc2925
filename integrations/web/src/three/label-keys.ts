// From the properties of a Text to a label of the engine.

import { Color, type ColorRepresentation } from 'three';

import type { RichLabel, Span } from '../engine/rich-label.js';
import type { Outline } from '../label.js';
import type { Length, StyleRange, Values } from './properties.js';

/**
 * Every label has this size in pixels, and is scaled to its `fontSize`. So a Text can change size with no new layout.
 */
export const LABEL_SIZE = 32;

export const labelSize = ({ label }: Values): number => label?.size ?? LABEL_SIZE;

export const wraps = ({ whiteSpace, maxWidth, fontSize }: Values): boolean => whiteSpace !== 'nowrap' && maxWidth !== Infinity && fontSize > 0;

const color = new Color();

function css(value: ColorRepresentation, opacity: number): string {
  const alpha = Math.round(255 * Math.min(Math.max(opacity, 0), 1));
  return `#${color.set(value).getHexString()}${alpha.toString(16).padStart(2, '0')}`;
}

function spansOf(text: string, values: Values): Span[] {
  const { colorRanges, styleRanges, fontSize, fillOpacity } = values;
  const starts = [...new Set([0, ...Object.keys({ ...colorRanges, ...styleRanges }).map(Number)])].sort((a, b) => a - b);
  let range: StyleRange = {};
  return starts.map((start, i) => {
    const [own, fill] = [styleRanges?.[start], colorRanges?.[start]];
    range = { ...own === null ? {} : range, ...fill === undefined ? {} : { color: fill }, ...own };
    const span: Span = { text: text.slice(start, starts[i + 1]) };
    if (range.color !== undefined && range.color !== null) span.fill = css(range.color, fillOpacity);
    if (range.font) span.font = range.font;
    if (range.size) span.scale = range.size / fontSize;
    return span;
  }).filter((span) => span.text);
}

/** A plain string stays a string, because that is the fastest to change. */
export function textOf(values: Values): RichLabel['text'] {
  const { fontWeight, fontStyle, colorRanges, styleRanges, label } = values;
  const given: unknown = values.text;
  const text = Array.isArray(given) ? given as (string | Span)[] : String(given);
  const weight = fontWeight === 'bold' ? 700 : fontWeight === 'normal' ? 400 : Number(fontWeight);
  const isItalic = fontStyle === 'italic';
  if (typeof text === 'string' && label?.markup) return `${weight === 400 ? '' : `[weight=${weight}]`}${isItalic ? '[i]' : ''}${text}`;
  const spans = typeof text === 'string' && text && (colorRanges ?? styleRanges) ? spansOf(text, values) : text;
  if (weight === 400 && !isItalic) return spans;
  const face = { ...weight === 400 ? {} : { weight }, ...isItalic ? { italic: true } : {} };
  return [spans].flat().map((span) => ({ ...face, ...typeof span === 'string' ? { text: span } : span }));
}

/**
 * An outline with an offset becomes a shadow, and a blurred outline becomes a halo. A stroke becomes an outline around
 * thinner letters.
 */
function effectsOf(values: Values): Partial<RichLabel> {
  const inEm = (length: Length): number => (typeof length === 'string' && length.endsWith('%') ? parseFloat(length) / 100 : length as number / values.fontSize);
  const [stroke, width, blur, x, y] = [inEm(values.strokeWidth), inEm(values.outlineWidth), inEm(values.outlineBlur), inEm(values.outlineOffsetX), inEm(values.outlineOffsetY)];
  const effects: Partial<RichLabel> = {};
  const outlines: Outline[] = [];
  const paint = (): string => css(values.outlineColor, values.outlineOpacity);
  if (stroke > 0) {
    effects.thickness = -stroke;
    outlines.push({ width: stroke, color: css(values.strokeColor, values.strokeOpacity) });
  }
  if (x || y) effects.shadow = { offset: [x, y], softness: 2 * blur, color: paint() };
  if (blur > 0 && !effects.shadow) effects.halo = { width: stroke + width, softness: 2 * blur, color: paint() };
  else if (width > 0) outlines.push({ width, color: paint(), join: 'round' });
  if (outlines.length > 0) effects.outlines = outlines;
  return effects;
}

/**
 * Returns all the label's keys except the text. A property at its default gives no key, so that a preset's own value
 * applies.
 */
export function keysOf(values: Values): Partial<RichLabel> {
  const { font, fontSize, lang, direction, letterSpacing, lineHeight, maxWidth, textAlign, fillOpacity, label } = values;
  const size = labelSize(values);
  const keys: Partial<RichLabel> = { size, align: textAlign, ...effectsOf(values) };
  if (values.color !== null || fillOpacity !== 1 || !(label?.preset ?? label?.style)) keys.fill = css(values.color ?? 0xFFFFFF, fillOpacity);
  if (font) keys.font = font;
  if (lang) keys.language = lang;
  if (direction !== 'auto') keys.direction = direction;
  if (letterSpacing) keys.spacing = letterSpacing;
  if (lineHeight !== 'normal') keys.lineHeight = lineHeight;
  if (wraps(values)) keys.wrapWidth = Math.max(maxWidth * size / fontSize, 1);
  return { ...keys, ...label };
}
