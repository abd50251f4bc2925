// Names the fonts and images of one engine, and loads them into the engine's memory.

import { isAddress } from '../files.js';
import { parseRanges, parseWeights, type FaceOptions } from './font-faces.js';
import type { EngineWasm } from './functions.js';
import { addFaceTo, settleFile, type Face } from './host-calls.js';
import { describe, loadFile, requireSource, splitSettings, wellFormed, type Fetch, type FileSource } from './sources.js';
import type { Pointer } from './wasm.js';

interface Resource {
  /** Released once the file is in the engine. */
  source: FileSource | undefined;
  loading?: Promise<void>;
  failure?: Error;
}

/** A label's keys as the engine takes them. */
export interface LabelJson {
  json: string;
  hasImages: boolean;
  /** Resolves when all the label's images have arrived or failed. Until then, `json` has none of the images. */
  arrival?: Promise<unknown> | undefined;
  /** The reason why one of the images failed. In that case too, `json` has none of the images. */
  failure?: Error | undefined;
  /** Whether `onError` has yet to be told of that failure. */
  isNews?: boolean;
}

/** Is told of everything that is added to the host. */
export interface ResourceMirror {
  addFace(face: Face): void;
  settleFile(name: string, bytes: Uint8Array | Error): void;
}

const looksLikeAddress = (font: string): boolean => /\/|^(data|blob):|\.(ttf|otf|ttc|otc|woff2?|json)([?#]|$)/i.test(font);

export class Resources {
  /** Counts the events that may change a label that is already laid out: new faces, new images and retries. */
  revision = 0;
  hasDefaultFont = false;
  readonly listeners = new Set<() => void>();
  readonly #files = new Map<string, Resource>();
  readonly #namesOfAddresses = new Map<string, string>();
  readonly #images = new Map<string, string>();
  /** Each family's faces, so that none is added twice. */
  readonly #families = new Map<string, Set<string>>();
  /** As in CSS, a family's name is not case-sensitive. */
  readonly #spellings = new Map<string, string>();
  #change: Promise<void> | undefined;
  #resolveChange: (() => void) | undefined;
  #isDisposed = false;

  constructor(
    private readonly wasm: EngineWasm,
    /** Gives the engine's host, once the module has started. */
    private readonly host: Promise<Pointer>,
    private readonly ownFetch: Fetch | undefined,
    private readonly onError: (error: Error) => void,
    private readonly mirror?: ResourceMirror,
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

  /** Never rejects. A failure is reported, and is kept for the callers that need the file. */
  load(name: string): Promise<void> {
    const file = this.#files.get(name);
    if (!file?.source) return Promise.resolve();
    return file.loading ??= this.#bringIn(name, file, file.source);
  }

  addFace(host: Pointer, name: string, face: FaceOptions, isFallback: boolean): void {
    const [ranges, weights] = [parseRanges(face.unicodeRange), parseWeights(face.weight)];
    const isItalic = (face.style ?? 'normal') !== 'normal';
    const family = (isFallback ? this.#spellings.get(name.toLowerCase()) : undefined) ?? name;
    const [source, settings] = isAddress(face.source) ? splitSettings(face.source.toString()) : [face.source, ''];
    const resource = this.name(source, family);
    const faces = this.#families.get(family) ?? new Set();
    const key = [resource, settings, weights, isItalic, ranges].join();
    if (faces.has(key)) return;
    this.#families.set(family, faces.add(key));
    const added: Face = { family, resource, settings, ranges, weights, isItalic, isFallback };
    addFaceTo(this.wasm, host, added);
    this.mirror?.addFace(added);
    if (!isFallback) return;
    this.#spellings.set(family.toLowerCase(), family);
    this.hasDefaultFont = true;
    ++this.revision;
  }

  addImage(name: string, source: FileSource): void {
    this.#images.set(name, this.name(source, name));
    ++this.revision;
  }

  forgetFailures(host: Pointer): void {
    for (const [name, { source, failure }] of this.#files) if (failure) this.#files.set(name, { source });
    this.wasm.call.web_forget_failures(host);
    ++this.revision;
  }

  /** Registers the addresses among a label's keys, and starts to fetch its images. */
  toJson(host: Pointer, keys: object): LabelJson {
    const fontName = (font: unknown): unknown => (isAddress(font) ? this.#fontName(host, font.toString()) : font);
    const write = (image: (given: string, key: string) => unknown): string => JSON.stringify(keys, (key, value: unknown) => {
      if (typeof value === 'number' && !Number.isFinite(value)) throw new Error(`${key} must be a finite number, not ${value}`);
      if (key === 'font') return Array.isArray(value) ? value.map(fontName) : fontName(value);
      if (typeof value !== 'string') return value;
      return key === 'icon' || key === 'file' || key === 'texture' ? image(value, key) : wellFormed(value);
    });
    const names: string[] = [];
    const json = write((given) => names[names.push(this.#images.get(given) ?? (/[./:]/.test(given) ? this.name(given, '') : given)) - 1]);
    const lacking = names.filter((name) => !this.#files.has(name) || this.#files.get(name)?.source);
    if (lacking.length === 0) return { json, hasImages: names.length > 0 };

    const bare = { json: write((_, key) => (key === 'icon' ? {} : undefined)), hasImages: true };
    const unknown = lacking.find((name) => !this.#files.has(name));
    if (unknown !== undefined) return { ...bare, failure: new Error(`there is no image "${unknown}"; add it, or give the address of its file`), isNews: true };
    const failure = lacking.map((name) => this.#files.get(name)?.failure).find(Boolean);
    return failure ? { ...bare, failure } : { ...bare, arrival: Promise.all(lacking.map((name) => this.load(name))) };
  }

  /** Resolves at the next `wake`. */
  nextChange(): Promise<void> {
    return this.#change ??= new Promise((resolve) => { this.#resolveChange = resolve; });
  }

  /**
   * Resolves the promises of `nextChange`, so that each waiter checks again. Its label may have changed, or been
   * disposed.
   */
  wake(): void {
    this.#resolveChange?.();
    this.#change = this.#resolveChange = undefined;
  }

  /** Like `wake`, but also tells the listeners that a file has arrived or failed, or that a face has been added. */
  announce(): void {
    this.wake();
    for (const listener of [...this.listeners]) listener();
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#files.clear();
    this.announce();
  }

  /** An address becomes a family with one face. */
  #fontName(host: Pointer, font: string): string {
    const [address, settings] = splitSettings(font);
    const spelling = this.#spellings.get(address.toLowerCase());
    if (spelling !== undefined) return spelling + settings;
    if (this.#families.has(font) || !looksLikeAddress(address)) return font;
    if (this.#families.has(address)) return address + settings;
    const family = this.name(address, '');
    this.addFace(host, family, { source: address }, false);
    return family + settings;
  }

  async #bringIn(name: string, file: Resource, source: FileSource): Promise<void> {
    const bytes = await loadFile(name, source, this.ownFetch).catch((error: unknown) => error as Error);
    const host = await this.host.catch(() => 0);
    if (this.#isDisposed || !host) return;
    const failure = settleFile(this.wasm, host, name, bytes);
    if (failure) file.failure = failure;
    else file.source = undefined;
    this.mirror?.settleFile(name, failure ?? bytes);
    this.announce();
    if (file.failure) this.onError(file.failure);
  }
}
