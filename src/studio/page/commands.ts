// What can be done to labels, from a button, a key or the pointer.

import type { Point } from '../../../integrations/web/src/geometry.js';
import { byId, h } from './dom.js';
import { formOf } from './label-keys.js';
import type { Form, Grip, Patch, SceneLabel } from './server.js';
import { pointer, type Session } from './session.js';

const tidy = (point: Point): number[] => point.map((one) => Math.round(one * 100) / 100);

export function focusText(): void {
  const field = document.getElementById('text');
  if (!(field instanceof HTMLTextAreaElement)) return;
  field.focus();
  field.select();
}

/** Only from a task. */
async function insert(session: Session, at: number, label: SceneLabel, group = ''): Promise<void> {
  const list: Patch = session.state.scene.labels ? [] : [{ op: 'add', path: '/labels', value: [] }];
  await session.act('edit', { patch: [...list, { op: 'add', path: pointer('labels', at), value: label }] }, group);
  session.select(at);
}

/** It has the style of the label that is selected, or else of the last. */
export function addLabel(session: Session, place: Point): void {
  // It takes the keys that are pressed before the label is there, which would otherwise be shortcuts.
  const ahead = document.body.appendChild(h('textarea', { id: 'typed-ahead', ariaLabel: 'Text' }));
  ahead.focus();
  session.run(async () => {
    const { scene, area: [, , width, height] } = session.state;
    const style = (session.label ?? session.labels.at(-1))?.style ?? Object.keys(scene.styles ?? {})[0];
    const look = style === undefined ? { style: 'map', size: Math.max(Math.round(Math.max(width, height) / 50), 12) } : { style };
    let isTyping: boolean;
    try {
      await insert(session, session.labels.length, { text: 'New label', ...look, position: tidy(place) as Point, align: 'center' });
    } finally {
      isTyping = document.activeElement === ahead;
      ahead.remove();
    }
    if (isTyping) focusText();
    if (ahead.value) Object.assign(byId('text', HTMLTextAreaElement), { value: ahead.value }).dispatchEvent(new Event('input'));
  });
}

export function duplicateLabel(session: Session, shift: Point): void {
  session.run(async () => {
    const { label, selected } = session;
    if (!label || selected === undefined) return;
    const group = String(Math.random());
    // The copy is the user's own, and stands for no feature.
    await insert(session, selected + 1, { ...label, feature: undefined, stamp: undefined, pinned: undefined }, group);
    await session.act('drag', { label: selected + 1, drag: { handle: 'middle', shift, snaps: false } }, group);
  });
}

/** What keeps the next placement from bringing the selected label back. */
function omission({ label, labels, state: { scene: { place } } }: Session): Patch {
  const feature = label?.feature;
  if (!place || feature === undefined || labels.some((other) => other !== label && other.feature === feature)) return [];
  return [{ op: 'add', path: '/place/omit', value: [...new Set([...place.omit ?? [], feature])] }];
}

export function deleteLabel(session: Session): void {
  session.run(async () => {
    if (session.selected === undefined) return;
    await session.act('edit', { patch: [{ op: 'remove', path: pointer('labels', session.selected) }, ...omission(session)] });
    session.select(undefined);
  });
}

export function nudge(session: Session, grip: Grip, shift: Point): void {
  const [label, group] = [session.selected, session.groupFor('nudge')];
  if (label !== undefined) session.run(() => session.act('drag', { label, drag: { ...grip, shift, snaps: false } }, group));
}

/** Going through the forms is one step, so each starts from the shape that the label had before. */
export function reformer(session: Session): (form: Form) => void {
  let last = '';
  return (form) => {
    const label = session.selected ?? 0;
    session.run(async () => {
      if (last === `${label} ${session.state.revision}`) await session.act('undo', {});
      if (formOf(session.labels[label] ?? {}) === form) return;
      await session.act('reform', { label, form });
      last = `${label} ${session.state.revision}`;
    });
  };
}

/** It selects the label that changes, so that the change is seen. */
export function travel(session: Session, action: 'undo' | 'redo'): void {
  session.run(async () => {
    const before = session.labels.map((label) => JSON.stringify(label));
    await session.act(action, {});
    const changed = session.labels.findIndex((label, i) => JSON.stringify(label) !== before[i]);
    if (session.labels.length < before.length) session.select(undefined);
    else if (changed >= 0) session.select(changed);
  });
}

/** One of the selected label's lines, if it is a list of points that may be any number. */
function pointList(session: Session, line: number): { path: string; points: Point[] } | undefined {
  const { path, warp } = session.label ?? {};
  const side = line === 0 ? 'top' : 'bottom';
  const [keys, points] = !path ? [['warp', side], warp?.[side]]
    : typeof path === 'object' && 'along' in path ? [['path', 'along'], path.along] : [['path'], path];
  return Array.isArray(points) ? { path: pointer('labels', session.selected ?? 0, ...keys), points } : undefined;
}

export function removePoint(session: Session, line: number, point: number): void {
  session.run(async () => {
    const list = pointList(session, line);
    if (!list || list.points.length < 3) throw new Error('This shape needs all of its points.');
    await session.act('edit', { patch: [{ op: 'remove', path: list.path + pointer(point) }] });
  });
}

/** Between the two points that it makes the least detour from. */
export function addPoint(session: Session, place: Point): void {
  session.run(async () => {
    const apart = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
    const [best] = [0, 1].flatMap((line) => {
      const { path = '', points = [] } = pointList(session, line) ?? {};
      return points.flatMap((to, i) => {
        const from = points[i - 1];
        return from ? [{ path: path + pointer(i), detour: apart(from, place) + apart(place, to) - apart(from, to) }] : [];
      });
    }).sort((a, b) => a.detour - b.detour);
    if (!best) throw new Error('Only a path or a curve that is a list of points takes more.');
    await session.act('edit', { patch: [{ op: 'add', path: best.path, value: tidy(place) }] });
  });
}
