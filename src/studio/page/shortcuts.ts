// The commands that have a button or a key.

import type { Point } from '../../../integrations/web/src/geometry.js';
import type { Camera } from './camera.js';
import { stepAside } from './clipboard.js';
import { deleteLabels, duplicateLabels, nudge, removePoint, travel } from './commands.js';
import { byId, h } from './dom.js';
import { exportPicture } from './exports.js';
import { save, saveAs } from './files.js';
import { gripOf } from './handles.js';
import { openFiles } from './imports.js';
import { complain } from './messages.js';
import { isPinned, placeLabels, setPinned } from './placing.js';
import type { Session } from './session.js';
import { showStartScreen } from './start-screen.js';
import { addLabel, endTyping } from './text-commands.js';
import { retype } from './typing.js';

interface Command {
  /** The id of its button, if it has one. */
  id?: string;
  name: string;
  /** The first key is shown in the help. */
  keys: string[];
  /** Absent if the browser handles the command through an event of its own. */
  run?: () => void;
}

const ARROWS: Partial<Record<string, Point>> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAN_PIXELS = 60;
const UNDO_KEYS = ['Ctrl+Z', 'Ctrl+Shift+Z', 'Ctrl+Y'];

function commandsFor(session: Session, camera: Camera): Command[] {
  const step = (by: number): void => {
    const count = session.labels.length;
    if (count > 0) session.select([((session.selection[0] ?? (by > 0 ? -1 : 0)) + by + count) % count], true);
  };
  const remove = (): void => {
    const grip = gripOf(document.activeElement);
    if (grip?.handle === 'point') removePoint(session, grip.line, grip.point);
    else deleteLabels(session);
  };
  const hand = byId('hand', HTMLElement);
  return [
    { id: 'add', name: 'Add a label', keys: ['T'], run: () => { addLabel(session, camera.toScene(camera.centre)); } },
    { name: 'Retype it', keys: ['Enter', 'F2'], run: () => { retype(session); } },
    { name: 'Select all', keys: ['Ctrl+A'], run: () => { session.select(session.labels.keys()); } },
    { name: 'Copy', keys: ['Ctrl+C'] },
    { name: 'Paste', keys: ['Ctrl+V'] },
    { id: 'duplicate', name: 'Duplicate', keys: ['Ctrl+D'], run: () => { duplicateLabels(session, stepAside(camera)); } },
    { id: 'delete', name: 'Delete', keys: ['Delete', 'Backspace'], run: remove },
    { name: 'Pin or unpin', keys: ['P'], run: () => { setPinned(session, !isPinned(session)); } },
    { id: 'place', name: 'Place the labels', keys: ['Ctrl+Enter'], run: () => { placeLabels(session); } },
    { name: 'Next label', keys: [']'], run: () => { step(1); } },
    { name: 'Previous label', keys: ['['], run: () => { step(-1); } },
    { id: 'undo', name: 'Undo', keys: ['Ctrl+Z'], run: () => { travel(session, 'undo'); } },
    { id: 'redo', name: 'Redo', keys: ['Ctrl+Shift+Z', 'Ctrl+Y'], run: () => { travel(session, 'redo'); } },
    { id: 'hand', name: 'Drag to pan', keys: ['H'], run: () => { hand.ariaPressed = String(hand.ariaPressed !== 'true'); } },
    { id: 'zoom-in', name: 'Zoom in', keys: ['+', '='], run: () => { camera.zoomTo(camera.zoom * Math.SQRT2); } },
    { id: 'zoom-out', name: 'Zoom out', keys: ['-'], run: () => { camera.zoomTo(camera.zoom / Math.SQRT2); } },
    { id: 'fit', name: 'Fit the map', keys: ['0'], run: () => { camera.fit(session.state.area); } },
    { id: 'zoom', name: 'Actual size', keys: ['1'], run: () => { camera.zoomTo(1); } },
    { id: 'home', name: 'Your maps', keys: ['M'], run: () => { showStartScreen(session); } },
    { id: 'open', name: 'Open a file', keys: ['Ctrl+O'], run: () => { openFiles(session); } },
    { id: 'save', name: 'Save', keys: ['Ctrl+S'], run: () => { save(session); } },
    { id: 'save-as', name: 'Save as', keys: ['Ctrl+Shift+S'], run: () => { saveAs(session).catch(complain); } },
    { id: 'export', name: 'Export', keys: ['Ctrl+E'], run: () => { exportPicture(session).catch(complain); } },
  ];
}

function chordOf({ key, code, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  // On a keyboard for another script, a key is identified by its physical position.
  const name = key.length > 1 ? key : key > '\u024f' ? code.replace('Key', '') : key.toUpperCase();
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? 'Shift+' : ''}${name}` : name;
}

/** Whether the focused control handles the key itself. `hasTyping` means that the control has typed text to undo. */
function belongsTo(target: HTMLElement, chord: string, hasTyping: boolean): boolean {
  const isText = target.matches('textarea, input:not([type=checkbox], [type=radio], [type=range], [type=color])');
  if (UNDO_KEYS.includes(chord)) return isText && (hasTyping || target.matches('[type=search]'));
  if (chord.startsWith('Ctrl+')) return chord === 'Ctrl+A' && (isText || target.id === 'labels');
  // In the list of labels, a letter jumps to a row.
  if (target.id === 'labels') return chord.length === 1;
  if (chord === 'Delete' || chord === 'Backspace') return !!target.closest('aside, input, textarea');
  return target.matches('input, textarea, select') || (chord === 'Enter' && target.matches('button:not(.handle), summary'));
}

export function startShortcuts(session: Session, camera: Camera): void {
  const commands = commandsFor(session, camera);
  const stage = byId('stage', HTMLElement);
  const shown = (keys: string[]): string => keys[0]?.replace('Ctrl+', navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl+') ?? '';
  const carryOut = (run: () => void): void => {
    endTyping(session);
    run();
  };
  for (const { id, name, keys, run } of commands) {
    if (id && run) Object.assign(byId(id, HTMLButtonElement), { onclick: () => { carryOut(run); }, title: `${name} (${shown(keys)})` });
    byId('keys', HTMLElement).append(h('dt', {}, name), h('dd', {}, h('kbd', {}, shown(keys))));
  }

  let typedIn: EventTarget | null = null;
  addEventListener('input', ({ target }) => { typedIn = target; });
  for (const type of ['change', 'focusout']) addEventListener(type, () => { typedIn = null; });

  addEventListener('keydown', (event) => {
    const target = event.target as HTMLElement;
    if (event.isComposing || document.querySelector('dialog[open], #start:not([hidden])') || target.closest('#start')) return;
    const chord = chordOf(event);
    const isField = target.matches('input, textarea, select');
    const arrow = ARROWS[event.key];
    const run = commands.find(({ keys }) => keys.includes(chord))?.run;
    if (chord === 'Escape' || (target.id === 'text' && chord === 'Enter' && !event.shiftKey)) {
      stage.focus();
      endTyping(session);
      if (!isField) session.select([]);
    } else if (arrow && !isField) {
      const by = (length: number): Point => [arrow[0] * length, arrow[1] * length];
      const pixel = Math.max(Math.round(1 / camera.zoom), 1);
      if (session.label) nudge(session, gripOf(target) ?? { handle: 'middle' }, by(event.shiftKey ? 10 * pixel : pixel));
      else camera.moveBy(...by(-PAN_PIXELS));
    } else if (run && !belongsTo(target, chord, typedIn === target)) {
      // A field's typed value is applied when the field loses the focus, so move the focus first.
      if (target.matches('input, #text')) stage.focus();
      carryOut(run);
    } else {
      return;
    }
    event.preventDefault();
  });
}
