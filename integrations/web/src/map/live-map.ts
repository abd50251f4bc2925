// The page's side of a live map: it starts the worker, moves the labels that the worker sends, and draws them.

import workerSource from 'map-worker';

import type { LabelBatch } from '../engine/batch.js';
import { startEngine, type Engine } from '../engine/engine.js';
import { moduleOf, type Load } from '../engine/packed-modules.js';
import { describe, fetchBytes } from '../engine/sources.js';
import type { Pointer } from '../engine/wasm.js';
import { blaming, isAddress } from '../files.js';
import { pixelMatrix } from '../geometry.js';
import type { MapSource } from '../gl-maps.js';
import type { Renderer } from '../renderer.js';
import { partsOf, writeSettings, type Change, type Coordinates, type FromWorker, type MapWasm, type Resource, type Task } from './messages.js';
import { loadRules } from './rules.js';
import { PIECE_MARK } from './tile-joiner.js';
import type { LayerData, MapLabelOptions, ScreenPoint, ShownName } from './types.js';

export interface MapView {
  /** From the map's coordinates to clip space. Without it, no label shows. */
  matrix: ArrayLike<number> | undefined;
  /** In CSS pixels. */
  width: number;
  height: number;
  repeatsWorld: boolean;
}

export interface MapKind {
  coordinates: Coordinates;
  /** Whether halos can be made from the map's pixels. */
  canBeRead: boolean;
}

interface Running {
  engine: Engine;
  wasm: MapWasm;
  batch: LabelBatch;
  display: Pointer;
}

/** The milliseconds that a frame may spend on new glyphs. */
const GLYPH_BUDGET = { moving: 3, still: 30 };
const OPTIONS = ['layers', 'rules', 'nameProperty', 'dots', 'fadeDuration', 'setUp', 'font', 'onError', 'onWarning', 'fetch', 'id', 'pane', 'attribution'];
const NO_MATRIX = new Float64Array(16);
const loadModule: Load = () => import('map.wasm');

function readName(wasm: MapWasm, name: Pointer): ShownName {
  const [x = 0, y = 0, left = 0, top = 0, right = 0, bottom = 0] = wasm.f64.subarray((name >> 3) + 2, (name >> 3) + 8);
  const text = (offset: number): string => wasm.readText(wasm.int(name + offset));
  return { layer: text(64), id: text(68).split(PIECE_MARK)[0] ?? '', name: text(72), x, y, left, top, right, bottom };
}

export class LiveMap {
  readonly #options: MapLabelOptions<unknown>;
  readonly #repaint: () => void;
  readonly #worker: Worker;
  readonly #started: Promise<void>;
  /**
   * Each layer's last change that has not been sent yet. A layer's changes wait for the layer's file, so that they keep
   * their order.
   */
  readonly #unsent = new Map<string, Promise<void>>();
  readonly #errors = new Set<string>();
  #running: Running | undefined;
  #hasAsked = false;
  #isStopped = false;
  #failure: Error | undefined;
  #view: MapView | undefined;
  #idleListeners: (() => void)[] = [];

  /** `repaint` asks for a call of `draw`. */
  constructor(options: MapLabelOptions<unknown>, kind: MapKind, repaint: () => void) {
    this.#options = options;
    this.#repaint = repaint;
    for (const key of Object.keys(options)) if (!OPTIONS.includes(key)) this.warn(`a LabelLayer has no option "${key}"`);
    const address = URL.createObjectURL(new Blob([workerSource], { type: 'text/javascript' }));
    this.#worker = new Worker(address, { name: 'isoglyph' });
    URL.revokeObjectURL(address);
    this.#worker.onmessage = ({ data }: MessageEvent<FromWorker>) => { this.#guard(() => { this.#receive(data); }); };
    this.#worker.onerror = () => { this.#stop(new Error('the worker that places labels did not start; a Content-Security-Policy must allow "worker-src blob:"')); };
    this.#started = this.#start(kind).catch((error: unknown) => { this.#stop(error as Error); });
  }

  get isRunning(): boolean {
    return !this.#isStopped;
  }

  setLayer(layer: string, data: LayerData): void {
    if (!isAddress(data)) {
      this.change({ kind: 'put', layer, replaces: true, data: [...partsOf(data)] });
      return;
    }
    this.#send(layer, fetchBytes(data.toString(), this.#options.fetch).then(
      (bytes): Change => ({ kind: 'put', layer, replaces: true, data: bytes }),
      (cause: unknown) => { this.report(blaming(`cannot load ${describe(data)}`, cause)); return undefined; }));
  }

  change(change: Change): void {
    this.#send(change.layer, change);
  }

  /** Draws into the current framebuffer. `map` is asked for its image only if a halo needs the image. */
  draw(renderer: Renderer, view: MapView, map: MapSource): void {
    const running = this.#running;
    if (!running) return;
    const isMoving = Array.from(this.#view?.matrix ?? []).some((value, i) => value !== view.matrix?.[i]);
    this.#view = view;
    let [isAtRest, waiting] = [true, 0];
    this.#guard(() => {
      isAtRest = this.#update(running, view);
      if (view.width > 0 && view.height > 0) {
        waiting = renderer.drawBatch(running.batch, pixelMatrix(view.width, view.height),
          { map, time: performance.now() / 1000, glyphBudget: GLYPH_BUDGET[isMoving ? 'moving' : 'still'] });
      }
    });
    if (waiting > 0 || running.wasm.call.web_display_is_animating(running.display)) this.#repaint();
    const isIdle = isAtRest && waiting === 0 && this.#unsent.size === 0;
    if (isIdle) this.endIdleWaits();
  }

  names(): ShownName[] {
    if (!this.#running) return [];
    const { wasm, display } = this.#running;
    return wasm.scoped(() => {
      const list = wasm.zeros(4);
      return Array.from({ length: wasm.call.web_display_names(display, list) }, (_, i) => readName(wasm, wasm.int(wasm.int(list) + 4 * i)));
    });
  }

  nameAt(point: ScreenPoint): ShownName | undefined {
    const [x, y] = 'x' in point ? [point.x, point.y] : point;
    const name = this.#running?.wasm.call.web_display_name_at(this.#running.display, x, y);
    return this.#running && name ? readName(this.#running.wasm, name) : undefined;
  }

  /** Resolves after the next frame in which nothing is left to do, or when the map is disposed. Rejects if an error has stopped it. */
  async idle(): Promise<void> {
    if (!this.#isStopped) {
      this.#repaint();
      await new Promise<void>((resolve) => this.#idleListeners.push(resolve));
    }
    if (this.#failure) throw this.#failure;
  }

  /** Resolves the promises of `idle`, in a frame in which the map does not draw the labels at all. */
  endIdleWaits(): void {
    for (const listener of this.#idleListeners.splice(0)) listener();
  }

  /**
   * Reports each error to the user once. A failed file also causes later errors, whose messages end with that file's
   * message.
   */
  report(error: Error): void {
    if (this.#isStopped || [...this.#errors].some((known) => error.message.endsWith(known))) return;
    this.#errors.add(error.message);
    (this.#options.onError ?? console.error)(error);
  }

  warn(message: string): void {
    (this.#options.onWarning ?? console.warn)(message);
  }

  dispose(): void {
    this.#isStopped = true;
    this.#worker.terminate();
    this.#running?.wasm.call.web_display_destroy(this.#running.display);
    this.#running?.engine.dispose();
    this.#running = undefined;
    this.endIdleWaits();
  }

  #stop(error: Error): void {
    if (!this.#isStopped) this.#failure = error;
    this.report(error);
    this.dispose();
  }

  #guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.report(error as Error);
    }
  }

  #tell(message: Resource | Task): void {
    this.#worker.postMessage(message, message.kind === 'put' && message.data instanceof Uint8Array ? [message.data.buffer] : []);
  }

  async #start({ coordinates, canBeRead }: MapKind): Promise<void> {
    const { rules = {}, nameProperty = '', dots = true, fadeDuration = 200, setUp } = this.#options;
    // This is posted before the engine has started, and so before any font.
    moduleOf(loadModule).then((module) => { this.#tell({ kind: 'module', module }); }, () => undefined);
    const engine = await startEngine(loadModule, { ...this.#options, onError: (error) => { this.report(error); } }, {
      addFace: (face) => { this.#tell({ kind: 'face', face }); },
      settleFile: (name, bytes) => { this.#tell({ kind: 'file', name, bytes }); },
    });
    try {
      await setUp?.(engine);
      const settings = { coordinates, nameProperty, dots, fadeDuration, rules: await loadRules(engine.parts, rules, this.#options.fetch, canBeRead) };
      if (this.#isStopped) return;
      const wasm = engine.parts.wasm as MapWasm;
      const batch = engine.createBatch();
      let display = 0;
      batch.use((pointer) => {
        const made = wasm.zeros(4);
        const status = wasm.call.web_display_create(pointer, writeSettings(wasm, settings), made);
        display = wasm.int(made);
        return status;
      });
      this.#tell({ kind: 'start', settings });
      engine.parts.resources.listeners.add(this.#repaint);
      this.#running = { engine, wasm, batch, display };
      this.#repaint();
    } finally {
      if (!this.#running) engine.dispose();
    }
  }

  #send(layer: string, change: Change | Promise<Change | undefined>): void {
    const sent = Promise.all([change, this.#started, this.#unsent.get(layer)]).then(([ready]) => {
      if (this.#unsent.get(layer) === sent) this.#unsent.delete(layer);
      if (!this.#running) return;
      if (ready) this.#tell(ready);
      const [running, view] = [this.#running, this.#view];
      running.wasm.call.web_display_ask_again(running.display);
      // The worker need not wait for a frame, and that frame would show nothing new.
      if (view && this.#hasAsked) this.#guard(() => { this.#update(running, view); });
      else this.#repaint();
    });
    this.#unsent.set(layer, sent);
  }

  #receive(message: FromWorker): void {
    const running = this.#running;
    if (message.kind === 'warning') this.warn(message.message);
    if (message.kind === 'error' && message.isFatal) this.#stop(new Error(message.message));
    else if (message.kind === 'error') this.report(new Error(message.message));
    if (message.kind === 'fetch') void running?.engine.parts.resources.load(message.name);
    if (message.kind !== 'reply' || !running) return;
    const { wasm, batch, display } = running;
    batch.use(() => {
      const bytes = wasm.zeros(message.bytes.length);
      wasm.u8.set(message.bytes, bytes);
      return wasm.call.web_display_receive(display, bytes);
    });
    this.#repaint();
  }

  #update({ wasm, batch, display }: Running, { matrix, width, height, repeatsWorld }: MapView): boolean {
    // Wait for all the initial layers before the first request, or the labels would be placed twice.
    this.#hasAsked ||= this.#unsent.size === 0;
    return batch.use(() => {
      // An isoglyph_map_frame of 96 bytes, then its matrix, and then the address of a request.
      const frame = wasm.zeros(228);
      wasm.i32.set([96, frame + 96], frame >> 2);
      wasm.f64.set([width, height, 0, performance.now() / 1000], (frame >> 3) + 6);
      wasm.i32[(frame >> 2) + 22] = repeatsWorld ? 0 : 1;
      wasm.f64.set(matrix ?? NO_MATRIX, (frame >> 3) + 12);
      const status = wasm.call.web_display_update(display, frame, this.#hasAsked ? frame + 224 : 0);
      const request = wasm.int(frame + 224);
      if (request) this.#tell({ kind: 'select', request: wasm.u8.slice(request, request + wasm.call.web_request_size()) });
      return status;
    }) > 0;
  }
}
