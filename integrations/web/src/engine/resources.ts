// The fonts and images of one engine: their names, and their way into its memory.

import { isAddress } from '../files.js';
import { parseRanges, parseWeights, type FaceOptions } from './font-faces.js';
import type { EngineWasm } from './functions.js';
import { describe, loadFile, requireSource, splitSettings, type Fetch, type FileSource } from './sources.js';
import type { Pointer } from './wasm.js';

interface Resource {
  /** It is let go once the file is in the engine. */
  source: FileSource | undefined;
  loading?: Promise<void>;
  isSettled?: boolean;
  failure?: Error;
}

/** A label's keys as the engine takes them. */
export interface LabelJson {
  json: string;
  /** Settles when the images that it names are in the engine, unless they already are. */
  images: Promise<unknown> | undefined;
}

const looksLikeAddress = (font: string): boolean => /\/|^(data|blob):|\.(ttf|otf|ttc|otc|woff2?|json)([?#]|$)/i.test(font);

export class Resources {
  /** Counts the faces that may change a label that was laid out before. */
  revision = 0;
  readonly listeners = new Set<() => void>();
  readonly #files = new Map<string, Resource>();
  readonly #namesOfAddresses = new Map<string, string>();
  readonly #images = new Map<string, string>();
  /** Each family's faces, so that none is added twice. */
  readonly #families = new Map<string, Set<string>>();
  #change: Promise<void> | undefined;
  #resolveChange: (() => void) | undefined;
  #isDisposed = false;

  constructor(
    private readonly wasm: EngineWasm,
    /** Gives the engine's host, once the module has started. */
    private readonly host: Promise<Pointer>,
    private readonly ownFetch: Fetch | undefined,
    private readonly onError: (error: Error) => void,
  ) {}

  /** Gives a file a name in the engine. Nothing is fetched yet. */
  name(source: FileSource, forBytes: string): string {
    requireSource(source);
    const address = isAddress(source) ? source.toString() : undefined;
    const known = address !== undefined && this.#namesOfAddresses.get(address);
    if (known) return known;
    const wanted = address === undefined ? forBytes : describe(address);
    let name = wanted;
    for (let copy = 2; this.#files.has(name); ++copy) name = `${wanted} (${copy})`;
    if (address !== undefined) this.#namesOfAddresses.set(address, name);
    // The caller may reuse its buffer before any text needs the file.
    this.#files.set(name, { source: isAddress(source) || source instanceof Blob ? source : new Blob([source as BufferSource]) });
    return name;
  }

  /** Never rejects: a failure is reported, and kept for those who need the file. */
  load(name: string): Promise<void> {
    const file = this.#files.get(name);
    if (!file?.source) return Promise.resolve();
    return file.loading ??= this.#bringIn(name, file, file.source);
  }

  addFace(host: Pointer, family: string, face: FaceOptions, isFallback: boolean): void {
    const { wasm } = this;
    const [ranges, weights] = [parseRanges(face.unicodeRange), parseWeights(face.weight)];
    const isItalic = (face.style ?? 'normal') !== 'normal';
    const resource = this.name(face.source, family);
    const faces = this.#families.get(family) ?? new Set();
    const key = [resource, weights, isItalic, ranges].join();
    if (faces.has(key)) return;
    this.#families.set(family, faces.add(key));
    wasm.scoped(() => {
      const list = wasm.zeros(4 * ranges.length);
      wasm.i32.set(ranges, list >> 2);
      wasm.call.web_add_face(host, wasm.text(family), wasm.text(resource), list, ranges.length / 2, ...weights, isItalic, isFallback);
    });
    if (isFallback) ++this.revision;
  }

  addImage(name: string, source: FileSource): void {
    this.#images.set(name, this.name(source, name));
  }

  /** Registers the addresses among a label's keys, and starts to fetch its images. */
  toJson(host: Pointer, keys: object): LabelJson {
    const waiting: Promise<void>[] = [];
    const fontName = (font: unknown): unknown => (isAddress(font) ? this.#fontName(host, font.toString()) : font);
    const json = JSON.stringify(keys, (key, value: unknown) => {
      if (typeof value === 'number' && !Number.isFinite(value)) throw new Error(`${key} must be a finite number, not ${value}`);
      if (key === 'font') return Array.isArray(value) ? value.map(fontName) : fontName(value);
      if (typeof value !== 'string') return value;
      if (key !== 'icon' && key !== 'file' && key !== 'texture') return value.replace(/\p{Surrogate}/gu, '\ufffd');
      const name = this.#images.get(value) ?? this.name(value, '');
      const file = this.#files.get(name);
      if (!file?.isSettled || file.failure) waiting.push(this.load(name).then(() => { if (file?.failure) throw file.failure; }));
      return name;
    });
    return { json, images: waiting.length > 0 ? Promise.all(waiting) : undefined };
  }

  /** Resolves at the next `wake`. */
  nextChange(): Promise<void> {
    return this.#change ??= new Promise((resolve) => { this.#resolveChange = resolve; });
  }

  /** Has whatever waits for a file look again, since it may have changed, or been disposed. */
  wake(): void {
    this.#resolveChange?.();
    this.#change = this.#resolveChange = undefined;
  }

  /** Tells the listeners too: a file has arrived or failed, or a face has been added. */
  announce(): void {
    this.wake();
    for (const listener of [...this.listeners]) listener();
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#files.clear();
    this.announce();
  }

  /** An address is a family of one face. */
  #fontName(host: Pointer, font: string): string {
    const [address, settings] = splitSettings(font);
    if (this.#families.has(font) || !looksLikeAddress(address)) return font;
    if (this.#families.has(address)) return address + settings;
    const family = this.name(address, '');
    this.addFace(host, family, { source: address }, false);
    return family + settings;
  }

  async #bringIn(name: string, file: Resource, source: FileSource): Promise<void> {
    const { wasm } = this;
    const bytes = await loadFile(name, source, this.ownFetch).catch((error: unknown) => error as Error);
    const host = await this.host.catch(() => 0);
    if (this.#isDisposed || !host) return;
    try {
      if (bytes instanceof Error) throw bytes;
      if (wasm.scoped(() => wasm.call.isoglyph_host_add(host, wasm.text(name), wasm.givenBytes(bytes))) < 0) throw new Error('isoglyph is out of memory');
    } catch (error) {
      file.failure = error as Error;
    }
    Object.assign(file, { source: undefined, isSettled: true });
    wasm.scoped(() => { wasm.call.web_settle(host, wasm.text(name), wasm.text(file.failure?.message ?? '')); });
    this.announce();
    if (file.failure) this.onError(file.failure);
  }
}
