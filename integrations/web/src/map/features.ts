import { isAddress } from '../files.js';
import { partsOf, type Change } from './messages.js';
import type { FeatureId, GeoJson, LayerData } from './types.js';

/** @internal Where the changes go while the layer is on a map. */
export interface FeatureSink<Data> {
  setLayer(layer: string, data: Data | LayerData): void;
  change(change: Change): void;
}

interface LayerState<Data> {
  data: Data | LayerData;
  /** The features that have been put or removed since the layer was set, by id. `null` is a removal. */
  edits: Map<string | symbol, object | null>;
  pins: Set<string>;
}

function requireData(data: unknown): void {
  if (!isAddress(data) && (typeof data !== 'object' || data === null)) throw new Error(`a layer's data is GeoJSON or its address, not ${String(data)}`);
}

/**
 * The features of a label layer. You may change them at any time, even while the layer is on no map. This object keeps
 * references to your objects, so that it can send them again if the layer is added again.
 */
export class MapFeatures<Data = LayerData> {
  readonly #layers = new Map<string, LayerState<Data>>();
  #sink: FeatureSink<Data> | undefined;

  /** @internal */
  constructor(layers: Record<string, Data> = {}) {
    if (typeof (layers as { type?: unknown }).type === 'string' && 'features' in layers) throw new Error('layers gives each layer a name, as in {towns: geojson}');
    for (const [layer, data] of Object.entries(layers)) this.setLayer(layer, data);
  }

  /** Replaces all of a layer's features. The names of unchanged features stay where they are. */
  setLayer(layer: string, data: Data | LayerData): void {
    requireData(data);
    this.#layers.set(layer, { data, edits: new Map(), pins: this.#layers.get(layer)?.pins ?? new Set() });
    this.#sink?.setLayer(layer, data);
  }

  /** Adds features. Each replaces the feature of the layer that has its `id`, if there is one. */
  putFeatures(layer: string, geojson: GeoJson): void {
    if (typeof geojson !== 'object' || (geojson as unknown) === null || geojson instanceof URL) throw new Error('putFeatures takes a layer\'s name, and then GeoJSON objects');
    const { edits } = this.#stateOf(layer);
    for (const feature of [(geojson as { features?: object[] }).features ?? geojson].flat() as ({ id?: FeatureId | null } | null)[]) {
      edits.set(feature?.id?.toString() ?? Symbol(), feature);
    }
    this.#sink?.change({ kind: 'put', layer, replaces: false, data: [...partsOf(geojson)] });
  }

  removeFeature(layer: string, id: FeatureId): void {
    this.#layers.get(layer)?.edits.set(String(id), null);
    this.#layers.get(layer)?.pins.delete(String(id));
    this.#sink?.change({ kind: 'remove', layer, id: String(id) });
  }

  removeLayer(layer: string): void {
    this.#layers.delete(layer);
    this.#sink?.change({ kind: 'remove', layer });
  }

  /**
   * Pins a feature. A pinned point is named at every zoom, and a pinned line or area keeps its names. Pinned names hide
   * the names that are in their way, except other pinned names.
   */
  setPinned(layer: string, id: FeatureId, isPinned = true): void {
    this.#layers.get(layer)?.pins[isPinned ? 'add' : 'delete'](String(id));
    this.#sink?.change({ kind: 'pin', layer, id: String(id), isPinned });
  }

  /** @internal Sends all the features to `sink`, and then each change. */
  connect(sink: FeatureSink<Data> | undefined): void {
    this.#sink = sink;
    if (!sink) return;
    for (const [layer, { data, edits, pins }] of this.#layers) {
      sink.setLayer(layer, data);
      const put = [...edits.values()].filter((feature) => feature !== null);
      if (put.length > 0) sink.change({ kind: 'put', layer, replaces: false, data: [...partsOf(put)] });
      for (const [id, feature] of edits) if (feature === null && typeof id === 'string') sink.change({ kind: 'remove', layer, id });
      for (const id of pins) sink.change({ kind: 'pin', layer, id, isPinned: true });
    }
  }

  #stateOf(layer: string): LayerState<Data> {
    const state = this.#layers.get(layer) ?? { data: [], edits: new Map(), pins: new Set() };
    this.#layers.set(layer, state);
    return state;
  }
}
