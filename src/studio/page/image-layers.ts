// The layers of the scene's background.

import type { Style } from '../../../integrations/web/src/label.js';
import { byId, h, rebuild, stemOf, whenChanged } from './dom.js';
import { layerRow, swapped } from './layer-row.js';
import { toast } from './messages.js';
import type { Patch, State } from './server.js';
import { patchFor, pointer, type Session } from './session.js';

interface LayerKeys {
  name?: string;
  image?: string;
  color?: string;
  hidden?: boolean | undefined;
}
type Layer = string | LayerKeys;

/** The layers that placement makes, with their titles. */
const DOT_LAYERS = new Map<string | undefined, string>([['dots', 'Dots'], ['dot-centres', 'Centres of dots'], ['nameless-dots', 'Dots with no name']]);

const keysOf = (layer: Layer): LayerKeys => (typeof layer !== 'string' ? layer : /\.[^)]*$/.test(layer) ? { image: layer } : { color: layer });

/** The background's layers, lowest first, whichever form the scene uses for them. */
function layersOf({ scene: { background } }: State): Layer[] {
  if (background == null || typeof background === 'string' || Array.isArray(background)) return [background ?? []].flat() as Layer[];
  const { color, image, layers = [] } = background as LayerKeys & { layers?: Layer[] };
  return [color ?? [], image ?? [], layers].flat();
}

export const hasOwnImage = (state: State): boolean => layersOf(state).some((layer) => ![undefined, state.scene.place?.drawing].includes(keysOf(layer).image));

export const hasTiff = (state: State): boolean => layersOf(state).some((layer) => /\.tiff?$/i.test(keysOf(layer).image ?? ''));

/** The background without what placement has drawn. */
export const ownLayers = (state: State): Layer[] =>
  layersOf(state).filter((layer) => !DOT_LAYERS.has(keysOf(layer).name) && (keysOf(layer).image ?? '') !== state.scene.place?.drawing);

function knockoutsToBlurs({ styles = {}, labels = [] }: State['scene']): Patch {
  const patch = (path: string, keys: Pick<Style, 'halo'> | string | undefined): Patch => (typeof keys === 'object' && keys.halo?.mode === 'knockout'
    ? patchFor(`${path}/halo`, keys.halo, { ...keys.halo, mode: 'blur', layers: undefined }) : []);
  return [...Object.entries(styles).flatMap(([name, style]) => patch(pointer('styles', name), style)),
    ...labels.flatMap((label, i) => [...patch(pointer('labels', i), label), ...patch(pointer('labels', i, 'style'), label.style)])];
}

/** A map's first image is shown as a viewer shows it. A map that has images goes on drawing them as it did. */
const metadataPatch = (state: State, background: unknown): Patch =>
  (state.scene.useImageMetadata === undefined && !hasOwnImage(state) && hasOwnImage({ ...state, scene: { ...state.scene, background } })
    ? [{ op: 'add', path: '/useImageMetadata', value: true }] : []);

/** Only from a task. A knockout needs a layer to erase, so with fewer than two layers the knockouts become blurs. */
async function replaceBackground(session: Session, value: unknown, layerCount: number, more: Patch = []): Promise<void> {
  const halos = layerCount < 2 ? knockoutsToBlurs(session.state.scene) : [];
  await session.act('edit', { patch: [{ op: 'add', path: '/background', value }, ...metadataPatch(session.state, value), ...more, ...halos] });
  if (halos.length > 0) toast('One image has no layers to erase, so the knockouts are now blurs.');
}

/** The map keeps its size, which may have come from its lowest image. */
export function changeLayers(session: Session, change: (layers: Layer[]) => Layer[]): void {
  session.run(async () => {
    const { state } = session;
    const [value, [, , width, height]] = [change(layersOf(state)), state.area];
    const lowest = (layers: Layer[]): unknown => layers.map((layer) => keysOf(layer).image).find(Boolean);
    const size = lowest(layersOf(state)) && lowest(value) !== lowest(layersOf(state)) ? patchFor('', state.scene, { width, height, ...state.scene }) : [];
    await replaceBackground(session, value, value.length, size);
  });
}

export function setBackground(session: Session, image: string): void {
  session.run(() => replaceBackground(session, { image }, 1));
}

function rowOf(session: Session, layer: Layer, i: number, count: number): Node {
  const keys = keysOf(layer);
  const isDrawing = keys.image !== undefined && keys.image === session.state.scene.place?.drawing;
  const name = isDrawing ? 'Plain map' : DOT_LAYERS.get(keys.name) ?? keys.name ?? (keys.image === undefined ? `Colour ${keys.color ?? ''}` : stemOf(keys.image));
  const does = (change: (layers: Layer[]) => Layer[]) => (): void => { changeLayers(session, change); };
  const { hidden, ...shown } = keys;
  const toggled = !hidden ? { ...keys, hidden: true } : Object.keys(shown).length === 1 ? shown.image ?? shown.color ?? shown : shown;
  return layerRow(`image-${name}`, name, h('span', { title: keys.image ?? '' }, name), {
    isHidden: !!hidden,
    toggle: does((layers) => Object.assign(layers, { [i]: toggled })),
    raise: i < count - 1 ? does((layers) => swapped(layers, i, i + 1)) : undefined,
    lower: i > 0 ? does((layers) => swapped(layers, i, i - 1)) : undefined,
    remove: isDrawing ? undefined : does((layers) => layers.filter((_, other) => other !== i)),
  });
}

export function startImageLayers(session: Session): void {
  session.onChange(whenChanged(() => [session.state.mapKey], () => {
    const layers = layersOf(session.state);
    rebuild(byId('image-layers', HTMLElement), ...layers.map((layer, i) => rowOf(session, layer, i, layers.length)).reverse());
  }));
}
