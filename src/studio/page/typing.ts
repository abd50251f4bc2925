// Typing on the map. An invisible text field takes the keys, so that input methods and the system's shortcuts work. The
// engine tells where the caret is drawn, and where a click or an arrow up or down puts it.

import type { Point } from '../../../integrations/web/src/geometry.js';
import type { Camera } from './camera.js';
import { byId, setAttributes } from './dom.js';
import { polygonData } from './outlines.js';
import type { Picture } from './picture.js';
import { ask } from './server.js';
import type { Session, Typing } from './session.js';
import { bytesBefore, placeOfByte, plainText } from './spans.js';
import { beginTyping, endTyping, escapeTyping, toggleLetters, type } from './text-commands.js';

const field = byId('typing', HTMLTextAreaElement);
const FORMATS: Partial<Record<string, [key: string, value: unknown]>> = { b: ['weight', 'bold'], i: ['italic', true], u: ['underline', true] };

function showSelection({ anchor, focus }: Typing): void {
  field.setSelectionRange(Math.min(anchor, focus), Math.max(anchor, focus), focus < anchor ? 'backward' : 'forward');
}

/** Markup has tags that the map does not show, so it is typed in the panel. */
export function retype(session: Session): void {
  const inPanel = document.getElementById('text');
  if (session.label?.markup && inPanel instanceof HTMLTextAreaElement) inPanel.select();
  if (session.label?.markup) inPanel?.focus();
  else beginTyping(session);
}

export function moveCaret(session: Session, to: { at: Point } | { line: 'up' | 'down' }, extendsSelection: boolean): void {
  const { typing } = session;
  session.run(async () => {
    if (typing?.label === undefined || typing !== session.typing) return;
    const [{ byte }] = await ask('caret', { ...to, label: typing.label, focus: bytesBefore(typing.text, typing.focus), revision: session.state.revision });
    typing.focus = placeOfByte(typing.text, byte);
    if (!extendsSelection) typing.anchor = typing.focus;
    showSelection(typing);
  }, extendsSelection && 'at' in to ? 'caret' : '');
}

export function selectWord(session: Session): void {
  const { typing } = session;
  session.run(() => {
    const word = typing && new Intl.Segmenter(undefined, { granularity: 'word' }).segment(typing.text).containing(Math.min(typing.focus, typing.text.length - 1));
    if (word) showSelection(Object.assign(typing, { anchor: word.index, focus: word.index + word.segment.length }));
    return Promise.resolve();
  });
}

export function focusTyping(): void {
  field.focus({ preventScroll: true });
}

function listen(session: Session): void {
  const readSelection = (): void => {
    const { typing } = session;
    if (!typing || document.activeElement !== field) return;
    const ends = [field.selectionStart, field.selectionEnd];
    const [anchor = 0, focus = 0] = field.selectionDirection === 'backward' ? ends.reverse() : ends;
    if (anchor === typing.anchor && focus === typing.focus) return;
    Object.assign(typing, { anchor, focus });
    session.refreshView();
  };
  document.addEventListener('selectionchange', readSelection, true);
  field.onkeyup = readSelection;
  field.oninput = () => {
    if (session.typing) type(session, session.typing, field.value);
    readSelection();
  };
  field.onkeydown = (event) => {
    if (event.isComposing) return;
    readSelection();
    const format = event.ctrlKey || event.metaKey ? FORMATS[event.key.toLowerCase()] : undefined;
    if (event.key === 'Escape') escapeTyping(session);
    else if (event.key === 'Enter' && !event.shiftKey && !event.ctrlKey && !event.metaKey) endTyping(session);
    else if (event.key === 'ArrowUp' || event.key === 'ArrowDown') moveCaret(session, { line: event.key === 'ArrowUp' ? 'up' : 'down' }, event.shiftKey);
    else if (format) toggleLetters(session, ...format);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
}

export function startTyping(session: Session, camera: Camera, picture: Picture): void {
  listen(session);
  const stage = byId('stage', HTMLElement);
  let shown: Typing | undefined;
  const follow = (): void => {
    const { typing } = session;
    const isNew = typing !== shown;
    shown = typing;
    stage.classList.toggle('typing', !!typing);
    if (!typing) {
      if (document.activeElement === field) stage.focus();
      return;
    }
    if (typing.label !== undefined && typing.label !== session.selected) {
      endTyping(session);
      return;
    }
    // The panel may have changed the text, or the program may have refused it.
    if (typing.label !== undefined && !session.hasPendingEdits) typing.text = plainText(session.label?.text).replace(/\r\n?/g, '\n');
    if (!isNew && field.value === typing.text) return;
    field.value = typing.text;
    showSelection(typing);
    if (isNew) focusTyping();
  };
  let drawn: unknown;
  const draw = (): void => {
    const caret = session.typing && picture.selected?.caret;
    if (!caret && !drawn) return;
    drawn = caret;
    const stroke = byId('caret', SVGPathElement);
    setAttributes(stroke, { d: caret ? `M${caret.stroke.join('L')}` : '' });
    setAttributes(byId('selected-text', SVGPathElement), { d: caret?.quads.map(polygonData).join('') ?? '' });
    for (const blink of stroke.getAnimations()) blink.currentTime = 0;
    // An input method shows its choices beside the field.
    if (caret?.stroke[0]) field.style.translate = camera.toStage(caret.stroke[0]).map((one) => `${one}px`).join(' ');
  };
  session.onChange(follow);
  session.onChange(draw);
  camera.listeners.push(draw);
}
