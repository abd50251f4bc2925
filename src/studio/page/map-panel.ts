// The panel for the map itself: its size, its projection and bounds, and the settings of placement.

import { Controls, optionsOf, type Binding } from './controls.js';
import { button, byId, counted, h, rebuild, whenChanged } from './dom.js';
import { hasOwnImage } from './image-layers.js';
import { PAPERS } from './papers.js';
import { askedView, hasData, INVITATION, placeLabels, placeNow, recordPatch, setPinned, viewPatch } from './placing.js';
import type { AskedView, PlaceRecord } from './server.js';
import { patchFor, type Session } from './session.js';

const PROJECTIONS = {
  'auto': 'By the data', 'mercator': 'Web Mercator', 'plate-carree': 'Plate carrée', 'albers': 'Albers', 'lambert-conic': 'Lambert conic',
  'lambert-azimuthal': 'Lambert azimuthal', 'utm': 'UTM', 'transverse-mercator': 'Transverse Mercator', 'equal-earth': 'Equal Earth', 'robinson': 'Robinson',
  'natural-earth': 'Natural Earth', 'mollweide': 'Mollweide', 'winkel-tripel': 'Winkel tripel', 'orthographic': 'Orthographic', 'stereographic': 'Stereographic',
  'azimuthal-equidistant': 'Azimuthal equidistant', 'flat': 'Flat, as the data is', 'pixels': 'Pixels',
};
const [FITTED, CUSTOM] = ['Fit the bounds', 'Custom'];
/** The engine's limit: `kMaxPictureSide` in src/image/decode.hpp. */
const MOST_SIDE_PIXELS = 32_768;

/**
 * Reads four numbers, separated by commas or spaces. Each may have a degree sign and one of N, S, E and W. With those
 * letters, any order works.
 */
function parseBounds(text: string): number[] | undefined {
  if (text === '') return undefined;
  const tidied = text.toUpperCase().replace(/[°º[\]()]/g, ' ').replace(/[−–]/g, '-');
  const pattern = /([+-]?(?:\d+\.?\d*|\.\d+))\s*([NSEW]?)/g;
  const parts = [...tidied.matchAll(pattern)].map(([, number, side = '']) => ({ side, value: Number(number) * (/[SW]/.test(side) ? -1 : 1) }));
  const [across, up] = [/[EW]/, /[NS]/].map((sides) => parts.filter(({ side }) => sides.test(side)).map(({ value }) => value)) as [number[], number[]];
  if (parts.length !== 4 || /[^\s,;]/.test(tidied.replace(pattern, '')) || across.length > 2 || up.length > 2) {
    throw new Error('Bounds needs four numbers: west, south, east and north, as in -10, 34, 42, 65 or 10W, 34N, 42E, 65N.');
  }
  const [west = 0, east = 0] = across;
  return across.length + up.length === 4 ? [west, Math.min(...up), east, Math.max(...up)] : parts.map(({ value }) => value);
}

/** A map that has data is placed again in the same step, or its names would no longer match it. */
function changeView(session: Session, change: () => Partial<AskedView>, size: () => object = () => ({})): void {
  session.run(() => {
    const { state } = session;
    return hasData(state) ? placeNow(session, viewPatch(state, change(), size())) : session.act('edit', { patch: patchFor('', state.scene, { ...state.scene, ...size() }) });
  });
}

function changeRecord(session: Session, change: PlaceRecord): void {
  session.run(() => (hasData(session.state) ? placeNow(session, recordPatch(session.state, change)) : session.act('edit', { patch: recordPatch(session.state, change) })));
}

function sizeRows(controls: Controls, session: Session): Node[] {
  const sides = (): { width: number; height: number } => ({ width: session.state.area[2], height: session.state.area[3] });
  if (hasOwnImage(session.state)) {
    const note = h('p', { id: 'map-size' });
    controls.watch(() => { note.textContent = `${sides().width} × ${sides().height} pixels, which its image fills. Export fits it to any paper.`; });
    return [note];
  }
  const canFit = !!session.state.scene.place?.drawing;
  const fits = (): boolean => canFit && !!askedView(session.state).fitsHeight;
  const paper: Binding<string> = {
    id: 'map-paper',
    get: () => (fits() ? FITTED : [...PAPERS].find(([, size]) => JSON.stringify(size) === JSON.stringify(sides()))?.[0] ?? CUSTOM),
    set: (name) => { changeView(session, () => ({ fitsHeight: name === FITTED || undefined }), () => PAPERS.get(name) ?? sides()); },
  };
  const side = (name: 'width' | 'height'): Node => h('span', { className: 'measure wide' }, Object.assign(controls.numberField({
    id: `map-${name}`,
    get: () => sides()[name],
    set: (pixels) => {
      changeView(session, () => (name === 'height' ? { fitsHeight: undefined } : {}), () => {
        if (pixels < 1 || pixels > MOST_SIDE_PIXELS) throw new Error(`The map’s ${name} must be from 1 to ${counted(MOST_SIDE_PIXELS, 'pixel')}.`);
        return { ...sides(), [name]: Math.round(pixels) };
      });
    },
  }, 10), { ariaLabel: `The map’s ${name}` }), h('span', {}, name.charAt(0).toUpperCase()));
  return [controls.choice('Paper', paper, ...optionsOf([...canFit ? [FITTED] : [], CUSTOM, ...PAPERS.keys()])), controls.row('Pixels', 'map-width', side('width'), side('height'))];
}

function viewRows(controls: Controls, session: Session): Node[] {
  const record = (): PlaceRecord => session.state.scene.place ?? {};
  const projection = (): string => askedView(session.state).projection;
  const setProjection = (name: string): void => { changeView(session, () => ({ projection: name || 'auto', ...name === 'pixels' && { bounds: undefined } })); };
  return [
    controls.choice('Projection', { id: 'place-projection', get: () => (projection() in PROJECTIONS ? projection() : 'The CRS below'), set: setProjection }, ...optionsOf(PROJECTIONS)),
    controls.text('Or a CRS', { id: 'place-crs', get: () => (projection() in PROJECTIONS ? '' : projection()), set: setProjection }, 'EPSG:3035'),
    controls.text('Bounds', {
      id: 'place-bounds', get: () => askedView(session.state).bounds?.join(', ') ?? '', set: (text) => { changeView(session, () => ({ bounds: parseBounds(text) })); },
    }, 'west, south, east, north'),
    controls.toggle('Draw dots', { id: 'place-dots', get: () => record().dots ?? !!record().drawing, set: (dots) => { changeRecord(session, { dots }); } }),
  ];
}

/** This row is shown even before there is data, because some data cannot be placed without it. */
const dataCrsRow = (controls: Controls, session: Session): Node => controls.text('Data CRS',
  { id: 'place-data-crs', get: () => session.state.scene.place?.dataCrs ?? '', set: (text) => { changeRecord(session, { dataCrs: text || undefined }); } }, 'For files that state none');

export function startMapPanel(session: Session): void {
  let controls = new Controls();
  const restore = button('', '', () => { placeLabels(session, () => ({ omit: undefined })); }, '', 'restore');
  const unpin = button('', 'The next placement may move them', () => { setPinned(session, false, session.state.pins); }, '', 'unpin');
  byId('place-buttons', HTMLElement).append(restore, unpin);

  session.onChange(whenChanged(() => [hasData(session.state), hasOwnImage(session.state), session.state.scene.place?.drawing], () => {
    controls = new Controls();
    rebuild(byId('map-rows', HTMLElement), ...sizeRows(controls, session), ...hasData(session.state) ? viewRows(controls, session) : [], dataCrsRow(controls, session));
  }));
  session.onChange(whenChanged(() => [session.state, session.hasPendingEdits], () => {
    const { state } = session;
    const omitted = state.scene.place?.omit?.length ?? 0;
    byId('place-hint', HTMLElement).textContent = hasData(state) ? 'A label that you change is pinned, and Place flows the rest round it.' : INVITATION;
    Object.assign(restore, { hidden: omitted === 0, textContent: `Bring back the ${omitted} deleted` });
    Object.assign(unpin, { hidden: state.pins.length === 0, textContent: `Unpin all ${state.pins.length}` });
    if (!session.hasPendingEdits) controls.update();
  }));
}
