// What can be done to labels, from a button, a key or the pointer.

import type { Point } from '../../../integrations/web/src/geometry.js';
import type { Style } from '../../../integrations/web/src/label.js';
import { counted } from './dom.js';
import { copyOf, formOf } from './label-keys.js';
import { toast } from './messages.js';
import { apart } from './outlines.js';
import type { Form, Grip, Patch, SceneLabel } from './server.js';
import { newGroup, pointer, type Session } from './session.js';

const MOST_SHOWN_CHANGES = 30;

export const tidy = (point: Point): Point => point.map((one) => Math.round(one * 100) / 100) as Point;

/** Only from a task. Inserts labels at the index `at`, by default after the others, and selects them. */
export async function insert(session: Session, labels: SceneLabel[], group: string, more: Patch = [], at = session.labels.length): Promise<void> {
  const list: Patch = session.state.scene.labels ? [] : [{ op: 'add', path: '/labels', value: [] }];
  await session.act('edit', { patch: [...list, ...more, ...labels.map((value, i) => ({ op: 'add', path: pointer('labels', at + i), value } as const))] }, group);
  session.selectResult(labels.map((_, i) => at + i));
}

/** Only from a task. */
export function moveLabels(session: Session, labels: readonly number[], shift: Point, group = ''): Promise<void> {
  return session.act('move', { moves: labels.map((label) => ({ label, shift })) }, group);
}

const inOrder = ({ labels }: Session, numbers: readonly number[]): SceneLabel[] => [...numbers].sort((a, b) => a - b).flatMap((number) => labels[number] ?? []);

export function duplicateLabels(session: Session, shift: Point): void {
  session.run(async () => {
    if (session.chosen.length === 0) return;
    const group = newGroup();
    await insert(session, inOrder(session, session.chosen).map(copyOf), group, [], session.chosen.reduce((a, b) => Math.max(a, b)) + 1);
    await moveLabels(session, session.chosen, shift, group);
  });
}

/** Labels with the styles that they name, so that another map can take them. */
export interface Clipping {
  labels: SceneLabel[];
  styles: Record<string, Style>;
}

export function clippingOf(session: Session): Clipping {
  const labels = inOrder(session, session.selection);
  return { labels, styles: Object.fromEntries(Object.entries(session.state.scene.styles ?? {}).filter(([name]) => labels.some(({ style }) => style === name))) };
}

/**
 * Only from a task. Leaves out the labels that name a file which this map lacks, and returns the names of those files.
 */
async function insertWhatCanBe(session: Session, labels: SceneLabel[], group: string, more: Patch): Promise<string[]> {
  try {
    await insert(session, labels, group, more);
    return [];
  } catch (error) {
    const file = /there is no file (?:.*[/\\])?([^;]*);/.exec(error instanceof Error ? error.message : '')?.[1];
    if (file === undefined) throw error;
    const rest = labels.filter((label) => !JSON.stringify(label).includes(JSON.stringify(file).slice(1, -1)));
    return [file, ...rest.length > 0 && rest.length < labels.length ? await insertWhatCanBe(session, rest, group, more) : []];
  }
}

/**
 * Pasted labels keep their positions, but move aside if an identical label is there. The scene's own styles are not
 * replaced.
 */
export function pasteLabels(session: Session, { labels, styles }: Clipping, step: Point): void {
  session.run(async () => {
    const [group, count, { styles: own, place }] = [newGroup(), session.labels.length, session.state.scene];
    const added = Object.entries(styles).filter(([name]) => !Object.hasOwn(own ?? {}, name));
    const patch: Patch = added.length > 0 ? [{ op: 'add', path: '/styles', value: { ...own, ...Object.fromEntries(added) } }] : [];
    // A label that was cut from this map gets its link to its feature back.
    const omitted = new Set(place?.omit);
    const pasted = labels.map((label) => (label.feature !== undefined && omitted.delete(label.feature) ? label : copyOf(label)));
    if (place?.omit) patch.push({ op: 'add', path: '/place/omit', value: [...omitted] });
    const taken = new Set(session.labels.map((label) => JSON.stringify(copyOf(label))));
    const lacking = await insertWhatCanBe(session, pasted, group, patch);
    const left = count + labels.length - session.labels.length;
    if (left > 0) toast(`${counted(left, 'label')} could not be pasted, since this map lacks ${lacking.join(', ')}. Drop the file on the page, and paste again.`, 'error');
    const isOnTwin = (): boolean => left < labels.length && taken.has(JSON.stringify(session.labels[session.chosen[0] ?? -1]));
    for (let tries = 0; tries < 50 && isOnTwin(); ++tries) await moveLabels(session, session.chosen, step, group);
    session.selectResult(session.chosen, true);
  });
}

/** Only from a task. The labels' features are recorded as omitted, so the next placement does not name them again. */
export async function removeLabels(session: Session, numbers: readonly number[], group = ''): Promise<void> {
  const { labels, state: { scene: { place } } } = session;
  const removed = new Set(numbers);
  const staying = new Set(labels.filter((_, i) => !removed.has(i)).map(({ feature }) => feature));
  const features = numbers.flatMap((number) => labels[number]?.feature ?? []).filter((feature) => !staying.has(feature));
  const patch: Patch = [...numbers].sort((a, b) => b - a).map((number) => ({ op: 'remove', path: pointer('labels', number) }));
  if (place && features.length > 0) patch.push({ op: 'add', path: '/place/omit', value: [...new Set([...place.omit ?? [], ...features])] });
  await session.act('edit', { patch }, group);
}

export function deleteLabels(session: Session): void {
  session.run(async () => {
    if (session.chosen.length === 0) return;
    await removeLabels(session, session.chosen);
    session.selectResult([]);
  });
}

export function nudge(session: Session, grip: Grip, shift: Point): void {
  const group = session.groupFor('nudge');
  session.run(() => {
    const [label, second] = session.chosen;
    return label === undefined || second !== undefined ? moveLabels(session, session.chosen, shift, group) : session.act('drag', { label, drag: { ...grip, shift, snaps: false } }, group);
  });
}

/** Trying several forms in a row is one undo step, so each form starts from the label's original shape. */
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

/**
 * Undoes or redoes, and selects the labels that change, so that the user sees them. A placement changes too many to
 * select.
 */
export function travel(session: Session, action: 'undo' | 'redo'): void {
  session.run(async () => {
    const before = new Set(session.labels.map((label) => JSON.stringify(label)));
    const count = session.labels.length;
    await session.act(action, {});
    const pins = new Set(session.state.pins);
    const changed = session.labels.flatMap((label, i) => (before.has(JSON.stringify(label)) ? [] : [i]));
    const isPlacement = changed.length > MOST_SHOWN_CHANGES && changed.some((i) => session.labels[i]?.feature !== undefined && !pins.has(i));
    if (changed.length > 0 || session.labels.length < count) session.selectResult(isPlacement ? [] : changed);
  });
}

/** One of the selected label's control lines, if points can be added to it and removed from it. */
function pointList(session: Session, line: number): { path: string; points: Point[] } | undefined {
  const [label = -1] = session.chosen;
  const { path, warp } = session.labels[label] ?? {};
  const side = line === 0 ? 'top' : 'bottom';
  const [keys, points] = !path ? [['warp', side], warp?.[side]]
    : typeof path === 'object' && 'along' in path ? [['path', 'along'], path.along] : [['path'], path];
  return Array.isArray(points) ? { path: pointer('labels', label, ...keys), points } : undefined;
}

export function removePoint(session: Session, line: number, point: number): void {
  session.run(async () => {
    const list = pointList(session, line);
    if (!list || list.points.length < 3) throw new Error('This shape needs all of its points.');
    await session.act('edit', { patch: [{ op: 'remove', path: list.path + pointer(point) }] });
  });
}

/** Inserts the point where it lengthens the line least. */
export function addPoint(session: Session, place: Point): void {
  session.run(async () => {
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
