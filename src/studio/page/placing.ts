// Automatic placement: running it, pins, and the names that it left out.

import type { Controls } from './controls.js';
import { byId, h, whenChanged } from './dom.js';
import { toast } from './messages.js';
import type { Placement } from './server.js';
import type { Session } from './session.js';

const MOST_LISTED = 200;

function showDropped({ dropped }: Placement): void {
  const filter = byId('dropped-filter', HTMLInputElement);
  const [outside, rest] = [true, false].map((is) => dropped.filter(({ reason }) => reason.includes('outside the map') === is));
  const fill = (): void => {
    const wanted = filter.value.toLowerCase();
    byId('dropped-list', HTMLElement).replaceChildren(...[...rest ?? [], ...outside ?? []]
      .filter(({ name }) => name.toLowerCase().includes(wanted)).slice(0, MOST_LISTED)
      .map(({ name, reason }) => h('li', {}, h('b', {}, name), ` ${reason}`)));
  };
  filter.oninput = fill;
  fill();
  byId('dropped', HTMLElement).hidden = dropped.length === 0;
  byId('dropped-count', HTMLElement).textContent = `${dropped.length} left out`;
}

/** `data` is a GeoJSON file of the scene's folder, to add to those that it has. */
export function placeLabels(session: Session, data?: string): void {
  session.run(async () => {
    if (data === undefined && !session.state.scene.place?.data?.length) {
      toast('Drop a GeoJSON file on the page, and its names are placed.');
      return;
    }
    toast('Placing…', 'busy');
    await session.act('place', data === undefined ? {} : { data });
    const { placement } = session.state;
    if (!placement) return;
    showDropped(placement);
    toast([`${placement.placed} placed, ${placement.kept} kept, ${placement.dropped.length} left out`, ...placement.warnings].join('\n'));
  }, data === undefined ? 'place' : '');
}

export function setPinned(session: Session, isPinned: boolean): void {
  const label = session.selected;
  if (label !== undefined && session.label?.feature !== undefined) session.run(() => session.act('pin', { label, isPinned }));
}

export const isPinned = ({ state, selected }: Session): boolean => state.pins.includes(selected ?? -1);

export function pinRows(controls: Controls, session: Session): Node[] {
  if (session.label?.feature === undefined) return [];
  return [controls.toggle('Pinned', { id: 'pinned', get: () => isPinned(session), set: (value) => { setPinned(session, value); } })];
}

export function startPlacing(session: Session): void {
  byId('restore', HTMLElement).onclick = () => {
    session.run(() => session.act('edit', { patch: [{ op: 'remove', path: '/place/omit' }] }));
    placeLabels(session);
  };
  session.onChange(whenChanged(() => [session.state], () => {
    const { data = [], omit = [] } = session.state.scene.place ?? {};
    byId('place-data', HTMLElement).textContent = data.length === 0 ? 'Drop a GeoJSON file on the page, and its names are placed.'
      : `From ${data.map((file) => file.split('/').at(-1)).join(', ')}. A label that you change is pinned, and the rest flow round it.`;
    Object.assign(byId('restore', HTMLElement), { hidden: omit.length === 0, textContent: `Bring back the ${omit.length} deleted` });
  }));
}
