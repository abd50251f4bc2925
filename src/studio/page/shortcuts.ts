// The commands that have a button or a key.

import type { Point } from '../../../integrations/web/src/geometry.js';
import type { Camera } from './camera.js';
import { addLabel, deleteLabel, duplicateLabel, focusText, nudge, removePoint, travel } from './commands.js';
import { byId, h } from './dom.js';
import { exportPicture, openFiles, save } from './files.js';
import { complain } from './messages.js';
import { gripOf } from './overlay.js';
import { isPinned, placeLabels, setPinned } from './placing.js';
import type { Session } from './session.js';

interface Command {
  /** The id of its button, if it has one. */
  id?: string;
  name: string;
  /** The first is the one that is shown. */
  keys: string[];
  run: () => void;
}

const ARROWS: Partial<Record<string, Point>> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAN_PIXELS = 60;

function commandsFor(session: Session, camera: Camera): Command[] {
  const step = (by: number): void => {
    const count = session.labels.length;
    if (count > 0) session.select(((session.selected ?? (by > 0 ? -1 : 0)) + by + count) % count);
  };
  const remove = (): void => {
    const grip = gripOf(document.activeElement);
    if (grip?.handle === 'point') removePoint(session, grip.line, grip.point);
    else deleteLabel(session);
  };
  return [
    { id: 'add', name: 'Add a label', keys: ['T'], run: () => { addLabel(session, camera.toScene(camera.centre)); } },
    { name: 'Retype it', keys: ['Enter', 'F2'], run: focusText },
    { id: 'duplicate', name: 'Duplicate it', keys: ['Ctrl+D'], run: () => { duplicateLabel(session, [16 / camera.zoom, 24 / camera.zoom]); } },
    { id: 'delete', name: 'Delete it', keys: ['Delete', 'Backspace'], run: remove },
    { name: 'Pin it, or let it go', keys: ['P'], run: () => { setPinned(session, !isPinned(session)); } },
    { id: 'place', name: 'Place the labels', keys: ['Ctrl+Enter'], run: () => { placeLabels(session); } },
    { name: 'Next label', keys: [']'], run: () => { step(1); } },
    { name: 'Previous label', keys: ['['], run: () => { step(-1); } },
    { id: 'undo', name: 'Undo', keys: ['Ctrl+Z'], run: () => { travel(session, 'undo'); } },
    { id: 'redo', name: 'Redo', keys: ['Ctrl+Shift+Z', 'Ctrl+Y'], run: () => { travel(session, 'redo'); } },
    { id: 'zoom-in', name: 'Zoom in', keys: ['+', '='], run: () => { camera.zoomTo(camera.zoom * Math.SQRT2); } },
    { id: 'zoom-out', name: 'Zoom out', keys: ['-'], run: () => { camera.zoomTo(camera.zoom / Math.SQRT2); } },
    { id: 'fit', name: 'Fit the map', keys: ['0'], run: () => { camera.fit(session.state.area); } },
    { id: 'zoom', name: 'Actual size', keys: ['1'], run: () => { camera.zoomTo(1); } },
    { id: 'open', name: 'Open a file', keys: ['Ctrl+O'], run: () => { openFiles(session); } },
    { id: 'save', name: 'Save', keys: ['Ctrl+S'], run: () => { save(session); } },
    { id: 'export', name: 'Export', keys: ['Ctrl+E'], run: () => { exportPicture(session).catch(complain); } },
  ];
}

function chordOf({ key, code, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  // On a keyboard for another script, a letter goes by its place.
  const name = key.length > 1 ? key : key > '\u024f' ? code.replace('Key', '') : key.toUpperCase();
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? 'Shift+' : ''}${name}` : name;
}

export function startShortcuts(session: Session, camera: Camera): void {
  const commands = commandsFor(session, camera);
  const stage = byId('stage', HTMLElement);
  const shown = (keys: string[]): string => keys[0]?.replace('Ctrl+', navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl+') ?? '';
  for (const { id, name, keys, run } of commands) {
    if (id) Object.assign(byId(id, HTMLButtonElement), { onclick: run, title: `${name} (${shown(keys)})` });
    byId('keys', HTMLElement).append(h('dt', {}, name), h('dd', {}, h('kbd', {}, shown(keys))));
  }

  addEventListener('keydown', (event) => {
    const target = event.target as HTMLElement;
    if (event.isComposing || document.querySelector('dialog[open]')) return;
    const chord = chordOf(event);
    const isField = target.matches('input, textarea, select');
    const arrow = ARROWS[event.key];
    const command = commands.find(({ keys }) => keys.includes(chord));
    if (chord === 'Escape' || (target.matches('textarea') && chord === 'Enter' && !event.shiftKey)) {
      if (!isField) session.select(undefined);
      stage.focus();
    } else if (arrow && !isField) {
      const by = (length: number): Point => [arrow[0] * length, arrow[1] * length];
      const pixel = Math.max(Math.round(1 / camera.zoom), 1);
      if (session.label) nudge(session, gripOf(target) ?? { handle: 'middle' }, by(event.shiftKey ? 10 * pixel : pixel));
      else camera.moveBy(...by(-PAN_PIXELS));
    } else if (command && (chord.startsWith('Ctrl+') || !isField || target.id === 'labels')) {
      if (chord === 'Enter' && target.matches('button:not(.handle)')) return;
      // What has been typed in a field counts once that loses the focus.
      if (target.matches('input')) stage.focus();
      command.run();
    } else {
      return;
    }
    event.preventDefault();
  });
}
