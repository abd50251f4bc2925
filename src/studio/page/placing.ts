// Automatic placement: running it, pins, and the names that it left out.

import { Controls, optionsOf, type Binding } from './controls.js';
import { baseName, button, byId, h, whenChanged } from './dom.js';
import { toast } from './messages.js';
import type { Placement, PlaceRecord } from './server.js';
import { patchFor, type Session } from './session.js';

type Layer = NonNullable<PlaceRecord['data']>[number];

const INVITATION = 'Drop a GeoJSON file on the page, and its names are placed.';
const PROJECTIONS = { auto: 'By the data', pixels: 'Pixels', mercator: 'Web Mercator', 'plate-carree': 'Plate carrée', flat: 'Flat' };
const MOST_LISTED = 200;

function showDropped({ dropped }: Placement): void {
  const filter = byId('dropped-filter', HTMLInputElement);
  const sorted = [...dropped].sort((a, b) => Number(b.isOnMap) - Number(a.isOnMap));
  const fill = (): void => {
    const wanted = filter.value.toLowerCase();
    byId('dropped-list', HTMLElement).replaceChildren(...sorted
      .filter(({ name }) => name.toLowerCase().includes(wanted)).slice(0, MOST_LISTED)
      .map(({ name, reason }) => h('li', {}, h('b', {}, name), ` ${reason}`)));
  };
  filter.oninput = fill;
  fill();
  byId('dropped', HTMLElement).hidden = dropped.length === 0;
  byId('dropped-count', HTMLElement).textContent = `${dropped.length} left out`;
}

export function placeLabels(session: Session): void {
  session.run(async () => {
    if (!session.state.scene.place?.data?.length) {
      toast(INVITATION);
      return;
    }
    toast('Placing…', 'busy');
    await session.act('place', {});
    const { placement } = session.state;
    if (!placement) return;
    showDropped(placement);
    toast([`${placement.placed} placed, ${placement.kept} kept, ${placement.dropped.length} left out`, ...placement.warnings].join('\n'));
  }, 'place');
}

function changeRecord(session: Session, change: (record: PlaceRecord) => PlaceRecord): void {
  session.run(async () => {
    const { place } = session.state.scene;
    const changed = { ...place, ...change(place ?? {}) };
    await session.act('edit', { patch: place ? patchFor('/place', place, changed) : [{ op: 'add', path: '/place', value: changed }] });
  });
}

const nameOf = (layer: Layer): string => (typeof layer === 'string' ? undefined : layer.name)
  ?? baseName(typeof layer === 'string' ? layer : layer.file).replace(/\.[^.]*$/, '');

/** `file` is in the scene's folder. It takes the place of a layer that has this name. */
export function addData(session: Session, name: string, file: string): void {
  const layer = nameOf(file) === name ? file : { file, name };
  changeRecord(session, ({ data = [] }) => ({
    data: data.some((one) => nameOf(one) === name) ? data.map((one) => (nameOf(one) === name ? layer : one)) : [...data, layer],
  }));
  placeLabels(session);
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

function recordRows(controls: Controls, session: Session): Node[] {
  const record = (): PlaceRecord => session.state.scene.place ?? {};
  const bind = (id: string, get: () => string, change: (text: string) => PlaceRecord): Binding<string> =>
    ({ id, get, set: (text) => { changeRecord(session, () => change(text)); } });
  const field = (title: string, placeholder: string, { id, get, set }: Binding<string>): Node => {
    const input = h('input', { id, placeholder, spellcheck: false, onchange: () => { set(input.value.trim()); } });
    return controls.row(title, id, controls.field(input, get));
  };
  return [
    ...(record().data ?? []).map((layer, i) => h('div', { className: 'row layer' }, h('span', {}, nameOf(layer)),
      button('Remove', 'Place without this layer', () => { changeRecord(session, ({ data = [] }) => ({ data: data.filter((_, j) => j !== i) })); }, 'quiet'))),
    field('Names in', 'name', bind('place-name', () => record().name ?? '', (text) => ({ name: text || undefined }))),
    controls.choice('Projection', bind('place-projection', () => record().projection ?? 'auto',
      (projection) => ({ projection, ...projection === 'pixels' && { bounds: undefined } })), ...optionsOf(PROJECTIONS)),
    field('Bounds', 'west, south, east, north', bind('place-bounds', () => record().bounds?.join(', ') ?? '',
      (text) => ({ bounds: text ? text.split(/[\s,]+/).map(Number) : undefined }))),
    controls.toggle('Draw dots', {
      id: 'place-dots', get: () => record().dots ?? !!record().drawing, set: (dots) => { changeRecord(session, () => ({ dots })); },
    }),
  ];
}

export function startPlacing(session: Session): void {
  let controls = new Controls();
  byId('restore', HTMLElement).onclick = () => {
    changeRecord(session, () => ({ omit: undefined }));
    placeLabels(session);
  };
  session.onChange(whenChanged(() => [JSON.stringify(session.state.scene.place?.data)], () => {
    const hasData = !!session.state.scene.place?.data?.length;
    controls = new Controls();
    byId('place-rows', HTMLElement).replaceChildren(...hasData ? recordRows(controls, session) : []);
    byId('place-hint', HTMLElement).textContent = hasData ? 'A label that you change is pinned, and Place flows the rest round it.' : INVITATION;
  }));
  session.onChange(whenChanged(() => [session.state], () => {
    const count = session.state.scene.place?.omit?.length ?? 0;
    Object.assign(byId('restore', HTMLElement), { hidden: count === 0, textContent: `Bring back the ${count} deleted` });
    controls.update();
  }));
}
