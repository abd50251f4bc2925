// Reading and rewriting a label's text, which may be a list of spans. Positions count UTF-16 units.

import { listOf } from '../../../integrations/web/src/style.js';
import type { Span, Text } from './server.js';

/** Stands for an icon, whose span needs no text. */
const ICON = '\uFFFC';

const textOf = (span: string | Span): string => (typeof span === 'string' ? span : span.text ?? ICON);
export const plainText = (text: Text | undefined): string => listOf(text).map(textOf).join('');

/** The engine counts bytes of UTF-8. */
export const bytesBefore = (text: string, place: number): number => new TextEncoder().encode(text.slice(0, place)).length;
export const placeOfByte = (text: string, byte: number): number =>
  new TextDecoder('utf-8', { ignoreBOM: true }).decode(new TextEncoder().encode(text).subarray(0, byte)).length;

/**
 * Changes the text to `after`, and keeps the spans' fonts and colours. Typed text goes into the span in which it
 * starts.
 */
export function retyped(text: Text | undefined, after: string): Text {
  if (!Array.isArray(text) || text.length === 0) return after;
  const [was, now] = [Array.from(plainText(text)), Array.from(after)];
  const most = Math.min(was.length, now.length);
  let [start, sameEnd, at] = [0, 0, 0];
  while (start < most && was[start] === now[start]) ++start;
  while (start + sameEnd < most && was.at(-1 - sameEnd) === now.at(-1 - sameEnd)) ++sameEnd;
  const moved = (place: number): number => (place < start ? place : Math.max(place, was.length - sameEnd) + now.length - was.length);
  let from = 0;
  return tidied(text.flatMap((span) => {
    at += Array.from(textOf(span)).length;
    const part = now.slice(from, from = moved(at)).join('');
    if (typeof span === 'string') return part;
    // Text that is typed beside an icon gets its own span, or the icon would hide it. Deleting the icon's character
    // removes the icon.
    if (textOf(span) === ICON) return part.split(/(\uFFFC)/).map((piece) => (piece === ICON ? span : piece));
    return { ...span, text: part };
  }));
}

/** Drops empty spans, and joins neighbours that have the same keys. */
function tidied(spans: (string | Span)[]): Text {
  const keysOf = (span: Span): string => JSON.stringify({ ...span, text: undefined });
  const joined: Span[] = [];
  for (const given of spans.filter((span) => textOf(span) !== '')) {
    const [last, span] = [joined.at(-1), typeof given === 'string' ? { text: given } : { ...given }];
    if (last && span.icon === undefined && keysOf(last) === keysOf(span)) last.text = textOf(last) + textOf(span);
    else joined.push(span);
  }
  const list = joined.map((span) => (keysOf(span) === '{}' ? textOf(span) : span));
  return list.every((span) => typeof span === 'string') ? list.join('') : list;
}

export function spansIn(text: Text | undefined, from: number, to: number): Span[] {
  let end = 0;
  return listOf(text).flatMap((given): Span[] => {
    const [span, start] = [typeof given === 'string' ? { text: given } : given, end];
    end += textOf(span).length;
    if (Math.max(from, start) >= Math.min(to, end)) return [];
    return [span.text === undefined ? span : { ...span, text: span.text.slice(Math.max(from - start, 0), to - start) }];
  });
}

/** Replaces the spans between `from` and `to` by what `change` makes of them. */
export function spliced(text: Text | undefined, from: number, to: number, change: (spans: Span[]) => Span[]): Text {
  return tidied([...spansIn(text, 0, from), ...change(spansIn(text, from, to)), ...spansIn(text, to, Infinity)]);
}
