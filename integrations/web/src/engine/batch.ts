import type { Matrix } from '../geometry.js';
import type { Shaders } from '../shaders.js';
import { BatchLabel } from './batch-label.js';
import { readList, type BatchList } from './batch-list.js';
import { ChangeQueue } from './changes.js';
import type { EngineParts } from './engine.js';
import { numberOf, type Status } from './functions.js';
import type { RichLabel } from './rich-label.js';
import type { Pointer } from './wasm.js';

export interface BatchOptions {
  /** The most atlas pages of 2032 x 512 texels that the batch may fill, from 1 to 32. The default is 8. */
  atlasPages?: number;
}

export type DrawOrder = typeof ORDERS[number];

export interface FrameOptions {
  /** In seconds, for animations and for noise. */
  time?: number;
  /** The default is `effectsFirst`, in which no label's halo covers another's letters. */
  order?: DrawOrder;
  /** The milliseconds that the frame may spend on making new glyphs. By default there is no limit. */
  glyphBudget?: number;
}

/** @internal */
export interface Frame extends FrameOptions {
  matrix: Matrix;
  /** The viewport's size, in pixels. */
  width: number;
  height: number;
}

const ORDERS = ['effectsFirst', 'painter', 'farToNear'] as const;
/** The C interface's number for GLSL ES 3.00, which WebGL 2 takes. */
const GLSL_300_ES = 1;

/** Labels that stay from frame to frame, so that a frame costs only what changed. Get one from `engine.createBatch`. */
export class LabelBatch {
  /** @internal */
  readonly labels = new Set<BatchLabel>();
  /** @internal The labels that wait for an image. The engine does not know that they wait. */
  readonly awaitingImages = new Set<BatchLabel>();
  /** @internal Callbacks in which renderers free their textures. */
  readonly disposers = new Set<() => void>();
  /** @internal */
  readonly changes: ChangeQueue;
  /** @internal The atlas's height in the last list. */
  atlasHeight = 1;
  #pointer: Pointer;

  /** @internal */
  constructor(/** @internal */ readonly engine: EngineParts, { atlasPages = 8 }: BatchOptions) {
    if (!Number.isInteger(atlasPages) || atlasPages < 1 || atlasPages > 32) throw new Error(`atlasPages must be a whole number from 1 to 32, not ${atlasPages}`);
    this.#pointer = engine.wasm.call.web_batch_create(engine.host, atlasPages);
    if (!this.#pointer) throw new Error('isoglyph is out of memory; use fewer batches, or fewer atlasPages in each');
    this.changes = new ChangeQueue(engine.wasm);
    engine.batches.add(this);
  }

  /** The number of labels in the batch. */
  get size(): number {
    return this.labels.size;
  }

  /** Throws for a mistake in the label. The label shows once its fonts and images have arrived. */
  add(label: RichLabel): BatchLabel {
    return new BatchLabel(this, label);
  }

  /** Resolves when no label is waiting for a file. The promise does not reject if a label cannot be drawn. */
  async ready(): Promise<void> {
    await Promise.allSettled([...this.labels].map((label) => label.ready()));
  }

  /**
   * Fetches a label's fonts and makes its glyphs ahead of time, as for a loading screen. `scale` is the number of
   * screen pixels per label pixel.
   */
  async warm({ text, ...keys }: RichLabel & { text: string }, scale = 1): Promise<void> {
    const { wasm, resources, host } = this.engine;
    // The fields do not depend on textures, so do not wait for any.
    const { json } = resources.toJson(host, keys);
    while (this.#pointer && this.use((batch) => wasm.call.web_warm(batch, wasm.text(json), wasm.text(text), scale)) > 0) await resources.nextChange();
  }

  /** Frees the batch's labels and its atlas, on the GPU too. */
  dispose(): void {
    if (!this.#pointer) return;
    for (const label of this.labels) label.forget();
    for (const dispose of this.disposers) dispose();
    this.disposers.clear();
    this.changes.dispose();
    this.engine.wasm.call.isoglyph_batch_destroy(this.#pointer);
    this.engine.batches.delete(this);
    this.#pointer = 0;
    this.engine.resources.wake();
  }

  /** @internal Applies the queued changes, and then runs `work`, which may make temporaries. Throws on failure. */
  use(work: (batch: Pointer) => Status): Status {
    const { wasm } = this.engine;
    const batch = this.#pointer;
    if (!batch) throw new Error('this batch has been disposed');
    const status = this.changes.flush(batch) || wasm.scoped(() => work(batch));
    if (status < 0) throw new Error(wasm.readText(wasm.call.isoglyph_batch_error(batch)));
    return status;
  }

  /** @internal */
  update({ matrix, width, height, time = 0, order = 'effectsFirst', glyphBudget = Infinity }: Frame): BatchList {
    const { wasm } = this.engine;
    let list = 0;
    this.use((batch) => {
      // An isoglyph_batch_frame of 40 bytes, then its matrix, and then the list's address.
      const frame = wasm.zeros(108);
      wasm.i32.set([40, frame + 40, 0, 0, 0, numberOf('order', order, ORDERS)], frame >> 2);
      wasm.f32.set([width, height], (frame >> 2) + 2);
      wasm.f64.set([time, glyphBudget / 1000 || -1], (frame >> 3) + 3);
      wasm.f32.set(matrix, (frame >> 2) + 10);
      const status = wasm.call.isoglyph_batch_update(batch, frame, frame + 104);
      list = wasm.int(frame + 104);
      return status;
    });
    const read = readList(wasm, list);
    this.atlasHeight = read.atlasHeight;
    read.waiting += this.awaitingImages.size;
    return read;
  }

  /**
   * @internal Invalidates the last list's arrays. `hasCoarseGrid` means that the rasteriser has fewer than eight bits
   * of subpixel precision.
   */
  shaders(shader: number, hasCoarseGrid = false): Shaders {
    const { wasm } = this.engine;
    let sources: [Pointer, Pointer] = [0, 0];
    this.use((batch) => {
      const both = wasm.zeros(8);
      const status = wasm.call.isoglyph_batch_get_shader(batch, shader, GLSL_300_ES, both, both + 4);
      sources = [wasm.int(both), wasm.int(both + 4)];
      return status;
    });
    const read = (source: Pointer): string => wasm.readText(source).replace('\n', hasCoarseGrid ? '\n#define COARSE_GRID\n' : '\n');
    return { vertex: read(sources[0]), fragment: read(sources[1]) };
  }
}
