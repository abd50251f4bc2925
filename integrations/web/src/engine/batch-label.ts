import type { Point } from '../geometry.js';
import { readPass, type BatchPass } from './batch-list.js';
import type { LabelBatch } from './batch.js';
import { FIELD, type Changed, type Field } from './changes.js';
import { numberOf, type EngineWasm, type Status } from './functions.js';
import { readBox, readLayout, type LayoutBox, type RichLayout } from './layout.js';
import { writeAnimations, writePoses, type ClusterAnimation, type ClusterPose } from './letter-animation.js';
import type { LabelJson } from './resources.js';
import type { RichLabel } from './rich-label.js';
import { TextGeometry, TextOffsets } from './text-geometry.js';
import type { Pointer } from './wasm.js';

export type Vector = readonly [x: number, y: number, z?: number];

/** Places a label in the world, after its own `position` and `rotation`. A key that is left out stays as it was. */
export interface LabelTransform {
  /** Where the label's point (0, 0) goes. */
  translation?: Vector;
  /** The length in the world of one of the label's pixels. */
  scale?: number;
  /** In degrees, clockwise in the label's own plane. */
  rotation?: number;
  /** The directions of the label's x and y. In a 3D world whose y is up, an upright sign has `[[1, 0, 0], [0, -1, 0]]`. */
  axes?: readonly [right: Vector, down: Vector];
}

export interface LabelClip {
  left: number;
  top: number;
  right: number;
  bottom: number;
  /** The world's x and y, which is the default; or the label's own pixels, so that the rectangle moves with it. */
  space?: 'world' | 'label';
}

export type LabelFacing = typeof FACINGS[number];

/** Any keys of a label. The value `undefined` removes a key. */
export type LabelChange = { [Key in keyof RichLabel]?: RichLabel[Key] | undefined };

const FACINGS = ['fixed', 'camera', 'screen'] as const;
/** A deep copy, because the caller may go on changing its own arrays and objects. */
const copyOf = (value: unknown): unknown => (typeof value === 'object' ? JSON.parse(JSON.stringify(value)) : value);
const isPoint = (value: unknown): value is Point => Array.isArray(value) && value.length === 2 && value.every(Number.isFinite);

/** A label in a batch. Get one from `batch.add`. Every setter but `set` is cheap enough for each label in each frame. */
export class BatchLabel {
  readonly #wasm: EngineWasm;
  readonly #changed: Changed = { idLow: 0, idHigh: 0, place: 0, round: 0 };
  #batch: LabelBatch | undefined;
  #id = 0n;
  #keys: LabelChange = {};
  /**
   * The state of the label's images. While they load, the engine keeps the label's earlier keys. If an image has
   * failed, the engine has no keys.
   */
  #images: Omit<LabelJson, 'json'> = { hasImages: false };
  #geometry: TextGeometry | undefined;
  /** The fonts' revision that the geometry was made with, or -1 once the label has changed. */
  #geometryRevision = -1;

  /** @internal */
  constructor(batch: LabelBatch, keys: RichLabel) {
    if ((keys as RichLabel | undefined)?.text === undefined) throw new Error('a label needs a text, as in {text: "Lisboa"}');
    this.#wasm = batch.engine.wasm;
    this.#batch = batch;
    this.set(keys);
    batch.labels.add(this);
  }

  /** Changes the keys that are given. If they have a mistake, the call throws and changes nothing. */
  set(change: LabelChange): void {
    const batch = this.#owner;
    const { resources, host, onError } = batch.engine;
    const keys = { ...this.#keys, ...change };
    const { text, position } = keys;
    // The engine parses identical JSON only once, so what differs from label to label is passed separately.
    const offset = isPoint(position) && !keys.path && !keys.warp ? position : undefined;
    const { json, ...images } = resources.toJson(host, { ...keys, text: typeof text === 'string' ? undefined : text, position: offset ? undefined : position });
    if (images.arrival ?? images.failure) {
      this.#use((pointer) => this.#wasm.call.web_check_label(pointer, this.#wasm.text(json)));
      if (images.failure ?? !this.#id) this.#send('{}');
    } else {
      this.#send(json, typeof text === 'string' ? text : undefined, offset);
    }
    for (const [key, value] of Object.entries(change)) Object.assign(this.#keys, { [key]: copyOf(value) });
    const isNews = images.isNews && images.failure?.message !== this.#images.failure?.message;
    this.#images = images;
    batch.awaitingImages[images.arrival ? 'add' : 'delete'](this);
    resources.wake();

    const isCurrent = (): boolean => this.#images === images && this.#batch !== undefined;
    // The caller may be about to add the image.
    if (isNews) queueMicrotask(() => { if (isCurrent() && images.failure) onError(images.failure); });
    images.arrival?.then(() => {
      if (!isCurrent()) return;
      this.refreshImages();
      resources.announce();
    }).catch(onError);
  }

  /** Replaces the text and any spans. Markup stays on. */
  setText(text: string): void {
    if (typeof text !== 'string') throw new Error(`setText takes a string, not ${typeof text}`);
    if (text === this.#keys.text) return;
    if (this.#images.arrival ?? this.#images.failure ?? typeof this.#keys.text !== 'string') {
      this.set({ text });
      return;
    }
    this.#owner.changes.setText(this.#changed, text);
    this.#keys.text = text;
    this.#owner.engine.resources.wake();
    this.#geometryRevision = -1;
  }

  /** Resizes the label's box, or gives the label a box. The text is wrapped again, but not shaped again. */
  setBoxSize(width: number, height = 0): void {
    this.#use((batch) => this.#wasm.call.isoglyph_batch_set_box_size(batch, this.#id, width, height));
    this.#keys.box = { ...this.#keys.box, width, height };
    this.#geometryRevision = -1;
  }

  /** Sets the transform's `translation`, without allocating an object. */
  setTranslation(x: number, y: number, z = 0): void {
    const at = this.#open(FIELD.position);
    const { f32 } = this.#wasm;
    f32[at] = x;
    f32[at + 1] = y;
    f32[at + 2] = z;
  }

  setTransform({ translation, scale, rotation, axes }: LabelTransform): void {
    if (translation) this.setTranslation(translation[0], translation[1], translation[2]);
    if (scale !== undefined) this.#setFloat(FIELD.scale, scale);
    if (rotation !== undefined) this.#setFloat(FIELD.rotation, rotation);
    if (axes) this.setAxes(axes[0][0], axes[0][1], axes[0][2] ?? 0, axes[1][0], axes[1][1], axes[1][2] ?? 0);
  }

  /** @internal Sets the transform's `axes`, without allocating arrays. */
  setAxes(rightX: number, rightY: number, rightZ: number, downX: number, downY: number, downZ: number): void {
    const at = this.#open(FIELD.axes);
    const { f32 } = this.#wasm;
    f32[at] = rightX;
    f32[at + 1] = rightY;
    f32[at + 2] = rightZ;
    f32[at + 3] = downX;
    f32[at + 4] = downY;
    f32[at + 5] = downZ;
  }

  /**
   * A label that faces the `camera` looks smaller when it is further away. A label that faces the `screen` keeps its
   * size, and its scale is in pixels of the viewport.
   */
  setFacing(facing: LabelFacing): void {
    this.#setInt(FIELD.facing, numberOf('facing', facing, FACINGS));
  }

  /** Fades the label as a whole, so that its shadow does not show through its letters. */
  setOpacity(opacity: number): void {
    this.#setFloat(FIELD.opacity, opacity);
  }

  /** Multiplies all the label's colours. Each component is from 0 to 1, in sRGB. */
  setTint(red: number, green: number, blue: number, alpha = 1): void {
    const at = this.#open(FIELD.tint);
    this.#wasm.f32.set([red, green, blue, alpha], at);
  }

  setVisible(isVisible: boolean): void {
    this.#setInt(FIELD.visible, isVisible ? 1 : 0);
  }

  /** A label is drawn over all labels of a lower index. */
  setZIndex(zIndex: number): void {
    this.#setInt(FIELD.zIndex, zIndex);
  }

  /** Nothing of the label is drawn outside the rectangle. */
  setClip(clip: LabelClip | null): void {
    const space = clip ? 1 + numberOf('space', clip.space ?? 'world', ['world', 'label']) : 0;
    const at = this.#open(FIELD.clip);
    if (clip) this.#wasm.f32.set([clip.left, clip.top, clip.right, clip.bottom], at);
    this.#wasm.i32[at + 4] = space;
  }

  /** Shows only this many clusters, in reading order. Infinity shows all. */
  setReveal(clusters: number): void {
    this.#setFloat(FIELD.reveal, clusters);
  }

  /** One pose for each cluster, in reading order. Clusters past the end stay at rest. */
  setPoses(poses: readonly ClusterPose[]): void {
    this.#use((batch) => this.#wasm.call.isoglyph_batch_set_poses(batch, this.#id, ...writePoses(this.#wasm, poses)));
  }

  /** Animations add to each other, and follow the frame's `time`. */
  setAnimations(animations: readonly ClusterAnimation[]): void {
    this.#use((batch) => this.#wasm.call.isoglyph_batch_set_animations(batch, this.#id, ...writeAnimations(this.#wasm, animations)));
  }

  /** Fetches the files that the label needs. Rejects if the label cannot be drawn. */
  async ready(): Promise<void> {
    while (this.#batch && !this.isLaidOut()) await this.#batch.engine.resources.nextChange();
  }

  /** Returns the positions of the label's glyphs, or `undefined` while the label waits for a file. */
  layOut(): RichLayout | undefined {
    if (!this.isLaidOut()) return undefined;
    const { text, markup } = this.#keys;
    const offsets = new TextOffsets(typeof text === 'string' && !markup ? text : this.geometry()?.text ?? '');
    return readLayout(this.#wasm, this.#layoutNumbers(), offsets);
  }

  /**
   * Returns the label's carets, selections, links and icons. While the label waits for a file, it returns the previous
   * result, if there is one. A result is valid until this method returns a new one.
   */
  geometry(): TextGeometry | undefined {
    const { revision } = this.#owner.engine.resources;
    if (this.#geometryRevision === revision || !this.isLaidOut()) return this.#geometry;
    const pointer = this.#result((batch, result) => this.#wasm.call.isoglyph_batch_get_text_geometry(batch, this.#id, result));
    this.#geometry?.release();
    this.#geometryRevision = revision;
    return this.#geometry = new TextGeometry(this.#wasm, pointer);
  }

  /**
   * Counts the clusters that start before an index of the text, or all the clusters if no index is given. Returns 0
   * while the label waits for a file.
   */
  clusterCount(before?: number): number {
    if (!this.isLaidOut()) return 0;
    const bytes = before === undefined ? -1 : new TextOffsets(this.geometry()?.text ?? '').toByte(before);
    return this.#result((batch, result) => this.#wasm.call.isoglyph_batch_cluster_count(batch, this.#id, bytes, result));
  }

  /** Removes the label from its batch. */
  dispose(): void {
    if (!this.#batch) return;
    const { resources } = this.#batch.engine;
    this.#use((batch) => this.#wasm.call.isoglyph_batch_remove(batch, this.#id));
    this.forget();
    resources.wake();
  }

  /** @internal Releases everything except the label in the engine. */
  forget(): void {
    this.#geometry?.release();
    this.#batch?.labels.delete(this);
    this.#batch?.awaitingImages.delete(this);
    this.#batch = this.#geometry = undefined;
  }

  /** @internal An image has arrived or failed, or has been added. */
  refreshImages(): void {
    if (this.#images.hasImages) this.set({});
  }

  /** @internal Lays the label out, unless it waits for a file. Throws if the label cannot be drawn. */
  isLaidOut(): boolean {
    if (this.#batch && this.#images.failure) throw this.#images.failure;
    return !this.#images.arrival && this.#use((batch) => this.#wasm.call.web_measure(batch, this.#id)) === 0;
  }

  /** @internal The part of `layOut` that is cheap to read. */
  box(): LayoutBox | undefined {
    return this.isLaidOut() ? readBox(this.#wasm, this.#layoutNumbers()) : undefined;
  }

  /**
   * @internal Returns a pass that draws only this label, from the textures of the batch's last list. No label may have
   * changed since that list.
   */
  pass(): BatchPass {
    const pass = this.#result((batch, result) => this.#wasm.call.isoglyph_batch_get_label_pass(batch, this.#id, result));
    return readPass(this.#wasm, pass, this.#owner.atlasHeight);
  }

  get #owner(): LabelBatch {
    if (!this.#batch) throw new Error('this label has been disposed');
    return this.#batch;
  }

  #use(work: (batch: Pointer) => Status): Status {
    return this.#owner.use(work);
  }

  /** Calls a function that writes a number or an address to `result`, and returns that value. */
  #result(work: (batch: Pointer, result: Pointer) => Status): number {
    let value = 0;
    this.#use((batch) => {
      const result = this.#wasm.zeros(4);
      const status = work(batch, result);
      value = this.#wasm.int(result);
      return status;
    });
    return value;
  }

  #layoutNumbers(): Pointer {
    return this.#use((batch) => this.#wasm.call.web_layout(batch, this.#id));
  }

  #open(field: Field): number {
    return this.#owner.changes.open(this.#changed, field);
  }

  // These two setters call `open` before they read a view, because `open` may replace the module's views.
  #setFloat(field: Field, value: number): void {
    const at = this.#open(field);
    this.#wasm.f32[at] = value;
  }

  #setInt(field: Field, value: number): void {
    const at = this.#open(field);
    this.#wasm.i32[at] = value;
  }

  #send(json: string, text?: string, [x, y]: Point = [0, 0]): void {
    const wasm = this.#wasm;
    const changed = this.#changed;
    this.#use((batch) => {
      const id = wasm.zeros(8);
      wasm.i32.set([changed.idLow, changed.idHigh], id >> 2);
      const [start, size] = text === undefined ? [0, 0] : wasm.textWithSize(text);
      const status = wasm.call.web_set_label(batch, id, wasm.text(json), start, size, x, y);
      [changed.idLow, changed.idHigh, this.#id] = [wasm.int(id), wasm.int(id + 4), BigInt(wasm.wide(id))];
      return status;
    });
    this.#geometryRevision = -1;
  }
}
