// The selected label's handles: where each is shown, and which one a press takes.

import type { Point } from '../../../integrations/web/src/geometry.js';
import type { Camera } from './camera.js';
import { byId, h } from './dom.js';
import { apart } from './outlines.js';
import type { Grip, Selected } from './server.js';

/** With more points than this, none is shown: they would hide their line. */
const MOST_POINTS = 400;
const REACH_PIXELS = 12;
/** A handle that is nearer than this to another handle is moved aside, by the first free offset in `OFFSETS`. */
const CROWDED_PIXELS = 11;
const OFFSETS: Point[] = [[0, 0], [0, 16], [0, -16], [16, 0], [-16, 0], [0, 32], [0, -32]];
const TITLES = { left: 'Spacing and curvature', middle: 'Move', right: 'Size and rotation', corner: 'Size of the box', point: 'Point', leader: 'Point of the leader' };

interface Handle {
  grip: Grip;
  element: HTMLElement;
  /** On the stage. */
  at: Point;
  offset: Point;
}

/** The elements are reused between updates, because one of them may have the focus. */
const handles = new Map<string, Handle>();
export const gripOf = (target: EventTarget | null): Grip | undefined => [...handles.values()].find(({ element }) => element === target)?.grip;

export function handleNear(at: Point): Pick<Handle, 'grip' | 'element'> | undefined {
  return [...handles.values()].filter((one) => apart(one.at, at) <= REACH_PIXELS).sort((a, b) => apart(a.at, at) - apart(b.at, at))[0];
}

/** The label's handles, in the order in which Tab reaches them. */
function gripsOf({ handles: named, lines, keys }: Selected): [Grip, Point][] {
  const points = lines.flatMap(({ points: all }, line) => all.map((place, point): [Grip, Point] => [{ handle: 'point', line, point }, place]));
  return [
    ...(['left', 'right', 'middle', 'corner'] as const).flatMap((handle): [Grip, Point][] => (named[handle] ? [[{ handle }, named[handle]]] : [])),
    ...points.length > MOST_POINTS ? [] : points,
    ...(keys.leader ?? []).slice(0, MOST_POINTS).map((place, point): [Grip, Point] => [{ handle: 'leader', point }, place]),
  ];
}

function addHandle(grip: Grip): Handle {
  const title = 'point' in grip ? `${TITLES[grip.handle]} ${grip.point + 1}` : TITLES[grip.handle];
  const element = byId('handles', HTMLElement).appendChild(h('button', { type: 'button', className: `handle ${grip.handle}`, title, ariaLabel: title }));
  const handle: Handle = { grip, element, at: [0, 0], offset: [0, 0] };
  handles.set(JSON.stringify(grip), handle);
  return handle;
}

/** During a drag each handle keeps its offset, or it would jump from under the pointer. */
export function showHandles(selected: Selected | undefined, camera: Camera, isDragging: boolean): void {
  const shown = (selected ? gripsOf(selected) : []).map(([grip, place]) => [handles.get(JSON.stringify(grip)) ?? addHandle(grip), camera.toStage(place)] as const);
  const taken: Point[] = [];
  const turnOf = ({ grip }: Handle): number => ('point' in grip ? 0 : grip.handle === 'middle' ? 1 : 2);
  for (const [handle, [x, y]] of [...shown].sort(([a], [b]) => turnOf(a) - turnOf(b))) {
    const isFree = ([right, down]: Point): boolean => taken.every((other) => apart(other, [x + right, y + down]) >= CROWDED_PIXELS);
    if (!isDragging && turnOf(handle) > 0) handle.offset = OFFSETS.find(isFree) ?? [0, 48];
    handle.at = [x + handle.offset[0], y + handle.offset[1]];
    handle.element.style.translate = `${handle.at[0]}px ${handle.at[1]}px`;
    taken.push(handle.at);
  }
  const kept = new Set(shown.map(([handle]) => handle));
  for (const [key, handle] of handles) {
    if (kept.has(handle)) continue;
    // Keep the focus on a handle, or the next Delete would remove the whole label.
    if (handle.element === document.activeElement) (shown.at(-1)?.[0].element ?? byId('stage', HTMLElement)).focus({ preventScroll: true });
    handle.element.remove();
    handles.delete(key);
  }
}
