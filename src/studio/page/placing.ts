// Automatic placement: running it, its settings, and pins.

import type { Controls } from './controls.js';
import { stemOf } from './dom.js';
import { ownLayers } from './image-layers.js';
import { inPageWords, toast } from './messages.js';
import type { AskedView, Patch, PlaceRecord, State } from './server.js';
import { patchFor, type Session } from './session.js';

export type DataFile = NonNullable<PlaceRecord['data']>[number];

export const INVITATION = 'Drop GeoJSON, a shapefile, a GeoPackage, KML or a CSV file on the page, and its names are placed.';

export const hasData = ({ scene }: State): boolean => !!scene.place?.data?.length;

export function recordPatch({ scene: { place } }: State, change: PlaceRecord): Patch {
  return place ? patchFor('/place', place, { ...place, ...change }) : [{ op: 'add', path: '/place', value: change }];
}

/** Only from a task. The patch and the placement are one step, so a setting that fails changes nothing. */
export async function placeNow(session: Session, patch: Patch): Promise<void> {
  const afresh = patch.some(({ path }) => path !== '/place/omit');
  toast('Placing…', 'busy');
  await session.act('place', { patch, afresh });
  const { placed = 0, kept = 0, dropped = [], warnings = [] } = session.state.placement ?? {};
  const away = dropped.filter(({ isOnMap }) => !isOnMap).length;
  toast([`${placed} placed, ${kept} kept, ${dropped.length} left out${away > 0 ? ` (${away} not on the map)` : ''}`, ...warnings.map(inPageWords)].join('\n'));
}

export function placeLabels(session: Session, change: (record: PlaceRecord) => PlaceRecord = () => ({})): void {
  session.run(async () => {
    if (hasData(session.state)) await placeNow(session, recordPatch(session.state, change(session.state.scene.place ?? {})));
    else toast(INVITATION);
  });
}

export const askedView = ({ scene: { place } }: State): AskedView => place?.asked ?? { projection: place?.projection ?? 'auto', bounds: place?.bounds };

/** `size` gives the scene's `width` and `height`. */
export function viewPatch(state: State, change: Partial<AskedView>, size: object = {}): Patch {
  const { scene } = state;
  const asked = { ...askedView(state), ...change };
  const { width = state.area[2], height } = { ...scene, ...size };
  const sized = patchFor('', { width: scene.width, height: scene.height }, 'width' in size || asked.fitsHeight ? { width, height: asked.fitsHeight ? undefined : height } : { width: scene.width, height });
  // A map in a CRS may know its edges only in that CRS.
  const keepsExtent = !!scene.place?.extent && !asked.bounds && !('projection' in change || 'bounds' in change);
  return [...sized, ...recordPatch(state, keepsExtent ? { asked } : { asked, projection: asked.projection, bounds: asked.bounds, extent: undefined })];
}

const nameOfFile = (file: DataFile): string => (typeof file === 'string' ? undefined : file.name) ?? stemOf(typeof file === 'string' ? file : file.file);

/** Only from a task. The files must be in the scene's folder. Each file replaces any layer of the same name. */
export async function addData(session: Session, files: { name: string; file: string }[], isNewMap: boolean): Promise<void> {
  const { state } = session;
  const data = [...state.scene.place?.data ?? []];
  for (const one of files) {
    const at = data.findIndex((other) => nameOfFile(other) === one.name);
    data[at < 0 ? data.length : at] = nameOfFile(one.file) === one.name ? one.file : one;
  }
  const asked = hasData(state) ? {} : { asked: { ...askedView(state), fitsHeight: isNewMap || undefined } };
  const freedSize: Patch = isNewMap ? [{ op: 'remove', path: '/width' }, { op: 'remove', path: '/height' }] : [];
  const patch = recordPatch(state, { data, ...asked });
  await placeNow(session, [...freedSize, ...patch]).catch(async (error: unknown) => {
    // The layers are added even if placement fails, because their settings may be what fixes it.
    await session.act('edit', { patch });
    throw error;
  });
}

/** Removes the last layer of data, and everything that was placed and drawn from the data. Pinned labels stay. */
export function removeAllData(session: Session): void {
  session.run(() => {
    const { state, labels } = session;
    const pins = new Set(state.pins);
    return session.act('edit', { patch: [...recordPatch(state, { data: [], drawing: undefined }), { op: 'add', path: '/background', value: ownLayers(state) },
      { op: 'add', path: '/labels', value: labels.filter(({ feature }, i) => feature === undefined || pins.has(i)) }] });
  });
}

const placedOnes = ({ selection, labels }: Session): number[] => selection.filter((number) => labels[number]?.feature !== undefined);

export function setPinned(session: Session, isPinned: boolean, labels = placedOnes(session)): void {
  if (labels.length > 0) session.run(() => session.act('pin', { labels, isPinned }));
}

function countPinned(session: Session): number {
  const pins = new Set(session.state.pins);
  return session.selection.filter((number) => pins.has(number)).length;
}

export const isPinned = (session: Session): boolean => countPinned(session) === placedOnes(session).length;

export function pinRows(controls: Controls, session: Session): Node[] {
  if (placedOnes(session).length === 0) return [];
  return [controls.toggle('Pinned', {
    id: 'pinned', get: () => isPinned(session), set: (value) => { setPinned(session, value); }, isMixed: () => !isPinned(session) && countPinned(session) > 0,
  })];
}
