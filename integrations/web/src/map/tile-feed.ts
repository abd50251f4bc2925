// Hands the tiles that MapLibre has loaded for a source to the worker.

import type { Map as MapLibre, MapSourceDataEvent } from 'maplibre-gl';

import type { Change } from './messages.js';
import { tileKey, type Tile, type TileFeature, type TileId } from './tile-joiner.js';

/** The features of a source of the map's style. */
export interface TileLayer {
  source: string;
  /** Required for a vector source. A GeoJSON source has none. */
  sourceLayer?: string;
}

/** Tiles that have left the view are kept up to this number, so that their names stay where they are. */
const KEPT_TILES = 150;
/** Tiles arrive in bursts, and each change makes the engine place names again. So wait this long for more tiles. */
const WAIT_MILLISECONDS = 60;

export class TileFeed {
  /** The tiles that the worker has. The tile that was most recently in view is last. */
  readonly #sent = new Set<string>();
  readonly #reloaded = new Set<string>();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #hasUser = false;

  readonly #schedule = (): void => {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.#read();
    }, WAIT_MILLISECONDS);
  };

  readonly #onData = ({ sourceId, coord }: Partial<Pick<MapSourceDataEvent, 'sourceId' | 'coord'>>): void => {
    if (sourceId !== this.tiles.source) return;
    if (coord) this.#reloaded.add(tileKey([coord.canonical.z, coord.canonical.x, coord.canonical.y]));
    this.#schedule();
  };

  constructor(
    private readonly map: MapLibre, private readonly layer: string, private readonly tiles: TileLayer,
    /**
     * The id of a style layer that draws nothing. It exists because MapLibre loads only the sources that some layer
     * uses.
     */
    private readonly userId: string,
    private readonly to: { change(change: Change): void; report(error: Error): void },
  ) {
    map.on('sourcedata', this.#onData);
    map.on('moveend', this.#schedule);
    this.#schedule();
  }

  get isBusy(): boolean {
    return this.#timer !== undefined || (this.#hasUser && !this.map.isSourceLoaded(this.tiles.source));
  }

  dispose(mayChangeStyle = true): void {
    const { map, userId } = this;
    clearTimeout(this.#timer);
    map.off('sourcedata', this.#onData);
    map.off('moveend', this.#schedule);
    if (mayChangeStyle && this.#hasUser && map.getLayer(userId)) map.removeLayer(userId);
  }

  #read(): void {
    const { map, layer, tiles: { source, sourceLayer } } = this;
    map.triggerRepaint();
    if (!map.getSource(source)) {
      this.to.report(new Error(`the layer "${layer}" needs the source "${source}", which the map's style does not have`));
      return;
    }
    if (!map.getLayer(this.userId)) map.addLayer({ id: this.userId, type: 'circle', source, ...sourceLayer !== undefined && { 'source-layer': sourceLayer }, filter: false });
    this.#hasUser = true;
    const added = new Map<string, Tile>();
    for (const feature of map.querySourceFeatures(source, sourceLayer === undefined ? {} : { sourceLayer })) {
      const id: TileId = [feature._z, feature._x, feature._y];
      const key = tileKey(id);
      if (!this.#sent.delete(key) || this.#reloaded.delete(key)) added.set(key, { id, features: [] });
      this.#reloaded.delete(key);
      this.#sent.add(key);
      added.get(key)?.features.push({ id: feature.id, properties: feature.properties, geometry: feature.geometry as TileFeature['geometry'] });
    }
    const removed = [...this.#sent].slice(0, Math.max(this.#sent.size - KEPT_TILES, 0));
    for (const key of removed) this.#sent.delete(key);
    if (added.size > 0) this.to.change({ kind: 'tiles', layer, added: [...added.values()], removed });
  }
}
