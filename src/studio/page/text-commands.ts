// What can be done to a label's text.

import type { Point } from '../../../integrations/web/src/geometry.js';
import { insert, removeLabels, tidy } from './commands.js';
import type { Span, Text } from './server.js';
import { newGroup, pointer, type Session, type Typing } from './session.js';
import { plainText, retyped, spansIn, spliced } from './spans.js';

const NEW_TEXT = 'New label';

/** Starts with all of the text selected. */
const typingOf = (label: number | undefined, text: string): Typing => ({ label, text, anchor: 0, focus: text.length, group: newGroup() });

/**
 * The new label has the style of the selected label, or else of the user's last label. Typing starts at once, before
 * the label is in the scene.
 */
export function addLabel(session: Session, place: Point, text?: string): void {
  const typing = { ...typingOf(undefined, text ?? NEW_TEXT), isNew: true };
  session.run(async () => {
    const { scene, area: [, , width, height] } = session.state;
    const style = (session.labels[session.chosen[0] ?? -1] ?? session.labels.filter(({ feature }) => feature === undefined).at(-1))?.style
      ?? ['name', 'town', ...Object.keys(scene.styles ?? {})].find((name) => Object.hasOwn(scene.styles ?? {}, name));
    const look = style === undefined ? { style: 'map', size: Math.max(Math.round(Math.max(width, height) / 50), 12) } : { style };
    try {
      await insert(session, [{ text: text ?? NEW_TEXT, ...look, position: tidy(place), align: 'center' }], typing.group);
      [typing.label] = session.chosen;
    } finally {
      if (typing.label === undefined && session.typing === typing) session.setTyping(undefined);
    }
  });
  if (text === undefined) session.setTyping(typing);
}

export function beginTyping(session: Session): void {
  if (session.selected !== undefined) session.setTyping(typingOf(session.selected, plainText(session.label?.text)));
}

function setText(session: Session, label: number, value: Text, group: string): Promise<void> {
  return session.act('edit', { patch: [{ op: 'add', path: pointer('labels', label, 'text'), value }] }, group);
}

export function type(session: Session, typing: Typing, text: string): void {
  typing.text = text;
  session.run(async () => {
    if (typing.label !== undefined) await setText(session, typing.label, retyped(session.labels[typing.label]?.text, text), typing.group);
  }, typing.group);
}

/** A label with no text could be neither seen nor clicked. */
export function removeIfEmpty(session: Session, { label }: Pick<Typing, 'label'>, group: string): Promise<void> {
  const keys = session.labels[label ?? -1];
  return label !== undefined && keys && plainText(keys.text).trim() === '' ? removeLabels(session, [label], group) : Promise.resolve();
}

export function endTyping(session: Session): void {
  const { typing } = session;
  if (!typing) return;
  session.run(() => removeIfEmpty(session, typing, typing.group));
  session.setTyping(undefined);
}

/** Escape discards a new label that has not been typed in. */
export function escapeTyping(session: Session): void {
  if (session.typing?.isNew && session.typing.text === NEW_TEXT) type(session, session.typing, '');
  endTyping(session);
}

/** The letters that are selected on the map, or else all of them. */
function rangeOf({ typing }: Session): [from: number, to: number] {
  return typing && typing.anchor !== typing.focus ? [Math.min(typing.anchor, typing.focus), Math.max(typing.anchor, typing.focus)] : [0, Infinity];
}

export const selectedSpans = (session: Session): Span[] => spansIn(session.label?.text, ...rangeOf(session));

function changeSpans(session: Session, range: [number, number], change: (spans: Span[]) => Span[], group: string): void {
  const label = session.selected;
  if (label !== undefined) session.run(() => setText(session, label, spliced(session.labels[label]?.text, ...range, change), group));
}

/** A key that is undefined is removed. */
export function styleLetters(session: Session, keys: Span): void {
  changeSpans(session, rangeOf(session), (spans) => spans.map((span) => ({ ...span, ...keys })), session.groupFor(`letters ${Object.keys(keys).join()}`));
}

export function toggleLetters(session: Session, key: string, value: unknown): void {
  changeSpans(session, rangeOf(session), (spans) => spans.map((span) => ({ ...span, [key]: spans.every((one) => one[key]) ? undefined : value })), '');
}

export function clearLetters(session: Session): void {
  changeSpans(session, rangeOf(session), (spans) => spans.map(({ text, icon }) => ({ text, icon })), '');
}

/** Inserts an icon at the caret, or else at the end. `file` is in the scene's folder. */
export function insertIcon(session: Session, file: string): void {
  const { typing } = session;
  const [from, to] = typing ? [Math.min(typing.anchor, typing.focus), Math.max(typing.anchor, typing.focus)] : [Infinity, Infinity];
  changeSpans(session, [from, to], () => [{ icon: file }], '');
  if (typing) typing.anchor = typing.focus = from + 1;
}
