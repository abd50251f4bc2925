// The entry point isoglyph/leaflet.

import L from 'leaflet';

import type { MapSource } from '../gl-maps.js';
import { Renderer } from '../renderer.js';
import { MapFeatures } from './features.js';
import { LiveMap } from './live-map.js';
import type { Coordinates } from './messages.js';
import type { MapLabelOptions, MapRules, ScreenPoint, ShownName } from './types.js';

export type { MapFeatures } from './features.js';
export type { FeatureId, GeoJson, LayerData, MapRule, MapRules, MapStyle, ScreenPoint, ShownName } from './types.js';

export interface LabelLayerOptions extends MapLabelOptions, L.LayerOptions {}

interface Attached {
  map: L.Map;
  live: LiveMap;
  gl: WebGL2RenderingContext;
  canvas: HTMLCanvasElement;
  renderer: Renderer;
  /**
   * Leaflet zooms with a CSS transition. This empty element takes part in the transition, and so shows its progress.
   */
  probe: HTMLElement;
  /** During that transition, the result of `toLayer` at its start. */
  zoomedFrom: DOMMatrix | undefined;
  frame: number;
}

/** Leaflet's tiles are elements of the page, whose pixels cannot be read. */
const NO_MAP: MapSource = {
  width: 1, height: 1,
  get image(): never { throw new Error('in Leaflet a halo cannot be made from the map; give it a colour and no mode'); },
};

function coordinatesOf(map: L.Map): Coordinates {
  const { crs } = map.options;
  if (crs?.code === 'EPSG:3857' || crs?.code === 'EPSG:900913') return 'degrees';
  if (!crs?.infinite) throw new Error(`a LabelLayer needs a map in Web Mercator or in CRS.Simple, not in ${crs?.code ?? 'this CRS'}`);
  return crs.latLngToPoint([1, 0], 0).y < crs.latLngToPoint([0, 0], 0).y ? 'yUp' : 'yDown';
}

/** From the engine's coordinates to Leaflet's layer points. */
function toLayer(map: L.Map): DOMMatrix {
  const { x, y } = map.getPixelOrigin();
  if (!map.options.crs?.infinite) {
    const size = map.options.crs?.scale(map.getZoom()) ?? 1;
    return new DOMMatrix([size, 0, 0, size, -x, -y]);
  }
  const [origin, unit] = [map.project([0, 0]), map.project([1, 1])];
  return new DOMMatrix([unit.x - origin.x, 0, 0, unit.y - origin.y, origin.x - x, origin.y - y]);
}

/** A layer of names for Leaflet. It draws into a canvas of its own, over the other overlays. */
export class LabelLayer extends L.Layer {
  readonly features: MapFeatures;
  #options: LabelLayerOptions;
  #attached: Attached | undefined;

  constructor(options: LabelLayerOptions = {}) {
    super();
    L.setOptions(this, { pane: options.pane ?? 'shadowPane', attribution: options.attribution });
    this.features = new MapFeatures(options.layers);
    this.#options = options;
  }

  /** The names that reach into the view, except those that are fading out. */
  names(): ShownName[] {
    return this.#attached?.live.names() ?? [];
  }

  /** The name whose letters, dot or icon are at a point, such as an event's `containerPoint`. */
  nameAt(point: ScreenPoint): ShownName | undefined {
    return this.#attached?.live.nameAt(point);
  }

  /** Places all the names again, as for another language or theme. No names show until that is done. */
  setRules(rules: MapRules | string | URL): void {
    this.#options = { ...this.#options, rules };
    const map = this.#attached?.map;
    if (map) this.onRemove().onAdd(map);
  }

  /** Resolves when the map is still and all the names are drawn, or when the layer is on no map. Rejects if an error has stopped the layer. */
  async idle(): Promise<void> {
    do await this.#attached?.live.idle();
    while (this.#attached?.live.isRunning && this.#attached.zoomedFrom);
  }

  /** Leaflet calls this method and the next two. */
  override onAdd(map: L.Map): this {
    const coordinates = coordinatesOf(map);
    const pane = this.getPane();
    if (!pane) throw new Error(`the map has no pane "${this.options.pane ?? ''}"; make it with map.createPane`);
    const canvas = L.DomUtil.create('canvas', 'leaflet-layer');
    const gl = canvas.getContext('webgl2', { antialias: false, depth: false });
    if (!gl) throw new Error('isoglyph needs WebGL2');
    canvas.style.pointerEvents = 'none';
    canvas.addEventListener('webglcontextrestored', this.#repaint);
    const probe = L.DomUtil.create('div', 'leaflet-layer leaflet-zoom-animated');
    pane.append(canvas, probe);
    const live = new LiveMap(this.#options, { coordinates, canBeRead: false }, this.#repaint);
    this.#attached = { map, live, gl, canvas, probe, renderer: new Renderer(gl, { keepsState: false }), zoomedFrom: undefined, frame: 0 };
    this.features.connect(live);
    return this;
  }

  override getEvents(): Record<string, L.LeafletEventHandlerFn> {
    const endZoom = (): void => {
      if (this.#attached) [this.#attached.zoomedFrom, this.#attached.probe.style.transform] = [undefined, ''];
      this.#draw();
    };
    return {
      move: this.#repaint, resize: this.#repaint, viewreset: endZoom, zoomend: endZoom,
      // A pinch or a `flyTo` moves the tiles in the current frame, so draw at once.
      zoom: () => { if (!this.#attached?.zoomedFrom) this.#draw(); },
      zoomanim: (event) => { this.#startZoom(event as L.ZoomAnimEvent); },
    };
  }

  override onRemove(): this {
    if (!this.#attached) return this;
    const { live, gl, canvas, probe, renderer, frame } = this.#attached;
    this.#attached = undefined;
    this.features.connect(undefined);
    cancelAnimationFrame(frame);
    live.dispose();
    renderer.dispose();
    // A page may have only a few WebGL contexts, and the browser would free this one late.
    gl.getExtension('WEBGL_lose_context')?.loseContext();
    canvas.remove();
    probe.remove();
    return this;
  }

  readonly #repaint = (): void => {
    if (this.#attached) this.#attached.frame ||= requestAnimationFrame(() => { this.#draw(); });
  };

  #startZoom({ center, zoom }: L.ZoomAnimEvent): void {
    if (!this.#attached) return;
    const { map, probe } = this.#attached;
    const scale = map.getZoomScale(zoom, map.getZoom());
    const origin = map.project(center, zoom).subtract(map.getSize().divideBy(2)).add(map.layerPointToContainerPoint([0, 0])).round();
    this.#attached.zoomedFrom = toLayer(map);
    L.DomUtil.setTransform(probe, map.getPixelOrigin().multiplyBy(scale).subtract(origin), scale);
    this.#repaint();
  }

  #draw(): void {
    const attached = this.#attached;
    if (!attached) return;
    const { map, live, gl, canvas, probe, renderer, zoomedFrom } = attached;
    cancelAnimationFrame(attached.frame);
    attached.frame = 0;
    const { x: width, y: height } = map.getSize();
    const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
    if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    const corner = map.containerPointToLayerPoint([0, 0]);
    L.DomUtil.setPosition(canvas, corner);
    const layer = zoomedFrom ? new DOMMatrix(getComputedStyle(probe).transform).multiply(zoomedFrom) : toLayer(map);
    const matrix = new DOMMatrix([2 / width, 0, 0, -2 / height, -1, 1]).translate(-corner.x, -corner.y).multiply(layer).toFloat64Array();
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT);
    live.draw(renderer, { matrix, width, height, repeatsWorld: true }, NO_MAP);
    if (zoomedFrom) this.#repaint();
  }
}
