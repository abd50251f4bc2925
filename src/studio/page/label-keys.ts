// Reading and rewriting a label's text and form.

import { listOf } from '../../../integrations/web/src/style.js';
import type { Form, SceneLabel } from './server.js';

type Text = SceneLabel['text'];

/** Stands for an icon, whose span needs no text. */
const ICON = '\uFFFC';

export const plainText = (text: Text | undefined): string =>
  listOf(text).map((span) => (typeof span === 'string' ? span : (span.text as string | undefined) ?? ICON)).join('');

/** Spans keep their fonts and colours: what was typed goes into the one where it starts. */
export function retyped(text: Text | undefined, after: string): Text {
  if (!Array.isArray(text) || text.length === 0) return after;
  const [was, now] = [Array.from(plainText(text)), Array.from(after)];
  const most = Math.min(was.length, now.length);
  let [start, sameEnd, at] = [0, 0, 0];
  while (start < most && was[start] === now[start]) ++start;
  while (start + sameEnd < most && was.at(-1 - sameEnd) === now.at(-1 - sameEnd)) ++sameEnd;
  const moved = (place: number): number => (place < start ? place : Math.max(place, was.length - sameEnd) + now.length - was.length);
  let from = 0;
  return text.flatMap((span) => {
    at += Array.from(plainText([span])).length;
    const part = now.slice(from, from = moved(at)).join('');
    if (typeof span === 'string') return part;
    // An icon would hide what is typed beside it, and goes when its character does.
    if (plainText([span]) === ICON) return part.split(/(\uFFFC)/).filter(Boolean).map((piece) => (piece === ICON ? span : piece));
    return { ...span, text: part };
  });
}

export function formOf({ path, warp }: Partial<SceneLabel>): Form {
  if (!warp) return path ? 'path' : 'line';
  return (['arc', 'trapezoid', 'quad'] as const).find((key) => key in warp) ?? 'curves';
}
