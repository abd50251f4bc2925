// The entry point isoglyph/maplibre.

import type { CustomLayerInterface, CustomRenderMethodInput, Map as MapLibre } from 'maplibre-gl';

import type { MapSource } from '../gl-maps.js';
import { ATLAS_UNIT, MAP_UNIT, TABLE_UNIT } from '../gl.js';
import { Renderer } from '../renderer.js';
import { MapFeatures } from './features.js';
import { LiveMap } from './live-map.js';
import { TileFeed, type TileLayer } from './tile-feed.js';
import type { LayerData, MapLabelOptions, MapRules, ScreenPoint, ShownName } from './types.js';

export type { MapFeatures } from './features.js';
export type { TileLayer } from './tile-feed.js';
export type { FeatureId, GeoJson, LayerData, MapRule, MapRules, MapStyle, ScreenPoint, ShownName } from './types.js';

export interface LabelLayerOptions extends MapLabelOptions<LayerData | TileLayer> {
  /** The layer's id in the map's style. The default is `isoglyph`. */
  id?: string;
}

interface Attached {
  map: MapLibre;
  gl: WebGL2RenderingContext;
  live: LiveMap;
  renderer: Renderer;
  feeds: Map<string, TileFeed>;
  /** A copy of what the layers below have drawn, for the halos that are made from it. */
  below: WebGLTexture | undefined;
  frames: number;
  hasWarnedOfGlobe: boolean;
}

const EQUATOR_METRES = 40_075_016.686;
const isTileLayer = (data: LayerData | TileLayer): data is TileLayer => typeof data === 'object' && 'source' in data && !('type' in data);

/** With terrain, the labels lie in the level plane that has the height of the map's centre. */
function groundMatrix(map: MapLibre, matrix: ArrayLike<number>): number[] {
  const height = map.getCenterElevation() / (EQUATOR_METRES * Math.cos(map.getCenter().lat * Math.PI / 180));
  return Array.from(matrix, (value, i) => (i < 12 ? value : value + height * (matrix[i - 4] ?? 0)));
}

function mapBelow(gl: WebGL2RenderingContext, attached: Attached): MapSource {
  const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
  let isCopied = false;
  return {
    width, height, area: [0, height, width, -height], revision: ++attached.frames,
    get image(): WebGLTexture {
      attached.below ??= gl.createTexture();
      if (!isCopied) {
        gl.bindTexture(gl.TEXTURE_2D, attached.below);
        gl.copyTexImage2D(gl.TEXTURE_2D, 0, gl.getContextAttributes()?.alpha ? gl.RGBA : gl.RGB, 0, 0, width, height, 0);
      }
      isCopied = true;
      return attached.below;
    },
  };
}

/** A layer of names for MapLibre GL JS. Give it to `map.addLayer`. */
export class LabelLayer implements CustomLayerInterface {
  readonly id: string;
  readonly type = 'custom';
  readonly renderingMode = '2d';
  readonly features: MapFeatures<LayerData | TileLayer>;
  #options: LabelLayerOptions;
  #attached: Attached | undefined;
  readonly #detach = (): void => { this.onRemove(); };
  /** MapLibre does not tell a layer that a new style has dropped it, or that it is hidden. */
  readonly #onFrame = (): void => {
    if (!this.#attached?.map.getLayer(this.id)) this.onRemove();
    if (!this.#shown) this.#attached?.live.endIdleWaits();
  };

  constructor(options: LabelLayerOptions = {}) {
    this.id = options.id ?? 'isoglyph';
    this.features = new MapFeatures(options.layers);
    this.#options = options;
  }

  get #shown(): LiveMap | undefined {
    const { map, live } = this.#attached ?? {};
    return map?.getLayer(this.id)?.isHidden(map.getZoom()) === false ? live : undefined;
  }

  /** The names that reach into the view, except those that are fading out. */
  names(): ShownName[] {
    return this.#shown?.names() ?? [];
  }

  /** The name whose letters, dot or icon are at a point, such as an event's `point`. */
  nameAt(point: ScreenPoint): ShownName | undefined {
    return this.#shown?.nameAt(point);
  }

  /** Places all the names again, as for another language or theme. No names show until that is done. */
  setRules(rules: MapRules | string | URL): void {
    this.#options = { ...this.#options, rules };
    if (this.#attached) this.onAdd(this.#attached.map, this.#attached.gl);
  }

  /** Resolves when the camera is still and all the names are drawn, or when the layer is hidden or on no map. Rejects if an error has stopped the layer. */
  async idle(): Promise<void> {
    do await this.#attached?.live.idle();
    while (this.#shown?.isRunning && this.#attached && [...this.#attached.feeds.values()].some((feed) => feed.isBusy));
  }

  /** MapLibre calls this method and the next two. */
  onAdd(map: MapLibre, gl: WebGLRenderingContext | WebGL2RenderingContext): void {
    if (this.#attached && this.#attached.map !== map) throw new Error('this LabelLayer is on another map; make one for each map');
    this.onRemove();
    const renderer = new Renderer(gl as WebGL2RenderingContext, { keepsState: false });
    const live = new LiveMap(this.#options, { coordinates: 'degrees', canBeRead: true }, () => {
      // MapLibre has no style while its context is lost, and would throw in that frame.
      if (!gl.isContextLost()) map.triggerRepaint();
    });
    const feeds = new Map<string, TileFeed>();
    this.#attached = { map, gl: gl as WebGL2RenderingContext, live, renderer, feeds, below: undefined, frames: 0, hasWarnedOfGlobe: false };
    map.on('remove', this.#detach);
    map.on('webglcontextlost', this.#detach);
    map.on('render', this.#onFrame);
    const stopFeed = (layer: string): void => {
      feeds.get(layer)?.dispose();
      feeds.delete(layer);
    };
    this.features.connect({
      setLayer: (layer, data) => {
        stopFeed(layer);
        live.setLayer(layer, isTileLayer(data) ? [] : data);
        if (isTileLayer(data)) feeds.set(layer, new TileFeed(map, layer, data, `${this.id}-${layer}`, live));
      },
      change: (change) => {
        if (change.kind === 'remove' && change.id === undefined) stopFeed(change.layer);
        live.change(change);
      },
    });
  }

  render(context: WebGLRenderingContext | WebGL2RenderingContext, { defaultProjectionData }: CustomRenderMethodInput): void {
    const attached = this.#attached;
    if (!attached) return;
    const gl = context as WebGL2RenderingContext;
    const { map, live, renderer } = attached;
    const isGlobe = defaultProjectionData.projectionTransition > 0;
    if (isGlobe && !attached.hasWarnedOfGlobe) live.warn('isoglyph shows no labels while the map is drawn as a globe');
    attached.hasWarnedOfGlobe ||= isGlobe;
    const { width, height } = map.getCanvas().style;
    gl.disable(gl.DEPTH_TEST);
    live.draw(renderer, {
      matrix: isGlobe ? undefined : groundMatrix(map, defaultProjectionData.mainMatrix),
      width: parseFloat(width), height: parseFloat(height), repeatsWorld: map.getRenderWorldCopies(),
    }, mapBelow(gl, attached));
    // MapLibre restores all its own state, but does not know about samplers.
    for (const unit of [ATLAS_UNIT, TABLE_UNIT, MAP_UNIT]) gl.bindSampler(unit, null);
  }

  onRemove(): void {
    if (!this.#attached) return;
    const { map, gl, live, renderer, feeds, below } = this.#attached;
    this.#attached = undefined;
    this.features.connect(undefined);
    map.off('remove', this.#detach);
    map.off('webglcontextlost', this.#detach);
    map.off('render', this.#onFrame);
    feeds.forEach((feed) => { feed.dispose(!gl.isContextLost()); });
    live.dispose();
    renderer.dispose();
    gl.deleteTexture(below ?? null);
  }
}
