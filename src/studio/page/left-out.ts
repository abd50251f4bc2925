// The names of the data that have no label. While their list is open they are also shown on the map as ghosts, which
// can be dragged in.

import type { Box } from '../../../integrations/web/src/geometry.js';
import type { Camera } from './camera.js';
import { insert } from './commands.js';
import { button, byId, folded, h, whenChanged } from './dom.js';
import { titleOf } from './label-keys.js';
import { complain } from './messages.js';
import { overlap } from './outlines.js';
import { hasData, recordPatch } from './placing.js';
import { ask, type Placement, type SceneLabel } from './server.js';
import { newGroup, type Session } from './session.js';

const MOST_LISTED = 200;
const MOST_SHOWN = 150;
/** The size of a ghost, in CSS pixels. */
const GHOST = { letterWidth: 6.5, margin: 16, height: 20 };

interface Entry {
  name: string;
  reason: string;
  isOnMap: boolean;
  /** The label to add for this name. */
  keys: SceneLabel | undefined;
}

const ghosts = new WeakMap<EventTarget, SceneLabel>();
export const nameOfGhost = (target: EventTarget | null): SceneLabel | undefined => (target ? ghosts.get(target) : undefined);

/** Adds the label pinned, so that the next placement makes room for it. */
export function bringIn(session: Session, keys: SceneLabel, group = newGroup()): void {
  session.run(() => {
    const omit = session.state.scene.place?.omit?.filter((feature) => feature !== keys.feature);
    return insert(session, [{ ...keys, pinned: true }], group, recordPatch(session.state, { omit }));
  });
}

/** What has no label: the `names` of the survey, and the `others`, which only the last placement lists. */
function leftOutOf({ labels, placement }: Session, all: SceneLabel[]): { names: SceneLabel[]; others: Placement['dropped'] } {
  const labelled = new Set(labels.map(({ feature }) => feature));
  const known = new Set(all.map(({ feature }) => feature));
  return {
    names: all.filter(({ feature }) => !labelled.has(feature)),
    others: (placement?.dropped ?? []).filter(({ feature }) => !known.has(feature) && !labelled.has(feature)),
  };
}

function entriesOf({ placement }: Session, { names, others }: ReturnType<typeof leftOutOf>): Entry[] {
  const reasons = new Map(placement?.dropped.map(({ feature, reason }) => [feature, reason]));
  return [
    ...names.map((keys) => ({ name: titleOf(keys), reason: reasons.get(keys.feature ?? '') ?? '', isOnMap: true, keys })),
    ...others.map((one) => ({ ...one, keys: undefined })).sort((a, b) => Number(b.isOnMap) - Number(a.isOnMap)),
  ];
}

/** Shows the names by descending priority, and skips any that would overlap. Zooming in shows more. */
function showGhosts(entries: Entry[], camera: Camera): void {
  const [width, height] = camera.centre.map((half) => 2 * half) as [number, number];
  const taken: Box[] = [];
  byId('ghosts', HTMLElement).replaceChildren(...entries.flatMap(({ name, keys }) => {
    if (!keys?.position || taken.length === MOST_SHOWN) return [];
    const [x, y] = camera.toStage(keys.position);
    const length = GHOST.margin + GHOST.letterWidth * name.length;
    const minX = keys.align === 'center' ? x - length / 2 : x;
    const box = { minX, minY: y - 0.75 * GHOST.height, maxX: minX + length, maxY: y + 0.25 * GHOST.height };
    if (!overlap(box, { minX: 0, minY: 0, maxX: width, maxY: height }) || taken.some((other) => overlap(box, other))) return [];
    taken.push(box);
    const ghost = h('span', { className: 'ghost' }, name);
    ghost.style.translate = `${box.minX}px ${box.minY}px`;
    ghosts.set(ghost, keys);
    return ghost;
  }));
}

export function startLeftOut(session: Session, camera: Camera): void {
  const details = byId('dropped', HTMLDetailsElement);
  const filter = byId('dropped-filter', HTMLInputElement);
  let names: SceneLabel[] = [];
  let found: Entry[] = [];
  let surveyed = '';

  const rowOf = ({ name, reason, keys }: Entry): Node => {
    const show = (): void => { if (keys?.position) camera.show(keys.position); };
    const add = keys && button('+', `Add ${name} to the map`, () => {
      show();
      bringIn(session, keys);
    }, 'icon');
    return h('li', {}, h('span', { onclick: show }, h('b', { className: reason && 'with-reason' }, name), reason && ` ${reason}`), add);
  };
  const fill = (): void => {
    const leftOut = leftOutOf(session, names);
    const count = leftOut.names.length + leftOut.others.filter(({ isOnMap }) => isOnMap).length;
    const wanted = folded(filter.value);
    found = details.open ? entriesOf(session, leftOut).filter(({ name }) => wanted === '' || folded(name).includes(wanted)) : [];
    byId('dropped-number', HTMLElement).textContent = names.length > 0 || session.placement ? `${count}` : '';
    byId('dropped-list', HTMLElement).replaceChildren(...found.slice(0, MOST_LISTED).map(rowOf));
    showGhosts(found, camera);
  };
  const update = (): void => {
    const { state } = session;
    details.hidden = !hasData(state);
    if (details.hidden && details.open) details.open = false;
    // The names are fetched again only when the data or the view of it has changed.
    const key = JSON.stringify([state.path, state.scene.georeference, state.scene.place?.data, state.scene.place?.layers, state.mapKey]);
    if (key !== surveyed) [names, surveyed] = [[], ''];
    if (details.open && surveyed === '') {
      surveyed = key;
      ask('names').then(([reply]) => {
        if (surveyed === key) names = reply.names;
        fill();
      }, complain);
    }
    fill();
  };
  filter.oninput = fill;
  // An observer, because the `toggle` event would come a moment later.
  new MutationObserver(update).observe(details, { attributeFilter: ['open'] });
  session.onChange(whenChanged(() => [session.state], update));
  camera.listeners.push(() => { if (details.open) showGhosts(found, camera); });
}
