import { LabelBatch, type BatchOptions } from './batch.js';
import type { FaceOptions } from './font-faces.js';
import type { EngineFunctions, EngineWasm } from './functions.js';
import { moduleOf, type Load } from './packed-modules.js';
import { Resources, type ResourceMirror } from './resources.js';
import { splitSettings, type Fetch, type FileSource } from './sources.js';
import { loadFaces, type StylesheetOptions, type StylesheetSource } from './stylesheets.js';
import { Wasm, type Pointer } from './wasm.js';
import { wordFinder } from './words.js';

export interface EngineOptions {
  /** The default font, for labels that name none. It downloads in parallel with the engine. */
  font?: FileSource;
  /**
   * Called once for each file that fails to load, and for each mistake that is found after a call has returned. By
   * default, `console.error`.
   */
  onError?: (error: Error) => void;
  /**
   * Called once for each problem that does not stop the work, such as a character that no font has. By default,
   * `console.warn`.
   */
  onWarning?: (message: string) => void;
  /** Replaces the global `fetch`, for example to add credentials or to read from a pack file. */
  fetch?: Fetch;
}

const DEFAULT_FAMILY = 'sans-serif';
const loadModule = (): Promise<{ default: string }> => import('engine.wasm');

/** What an engine's batches share. */
export interface EngineParts {
  wasm: EngineWasm;
  host: Pointer;
  resources: Resources;
  batches: Set<LabelBatch>;
  onError: (error: Error) => void;
}

/** The engine, and the fonts and images that its batches share. Get one from `loadEngine`. */
export class Engine {
  #parts: EngineParts | undefined;
  readonly #fetch: Fetch | undefined;

  /** @internal */
  constructor(parts: EngineParts, ownFetch: Fetch | undefined) {
    this.#parts = parts;
    this.#fetch = ownFetch;
  }

  /** @internal */
  get parts(): EngineParts {
    if (!this.#parts) throw new Error('this engine has been disposed');
    return this.#parts;
  }

  /** The bytes of WebAssembly memory that the engine's fonts, images, batches and labels take. */
  get bytesInUse(): number {
    return this.parts.wasm.call.web_bytes_in_use();
  }

  /**
   * Adds a file to a family, or several files in the order in which to try them. A file is fetched when some text first
   * needs it.
   *
   * Every family is also a fallback for all labels, in the order in which the families were added. The first family is
   * the font of labels that name none.
   */
  addFont(family: string, faces: FileSource | FaceOptions | readonly (FileSource | FaceOptions)[]): void {
    const { resources, host } = this.parts;
    if (typeof family !== 'string' || !family || (faces as unknown) === undefined) throw new Error('addFont takes a family\'s name, and then its file or its faces');
    // As in a stylesheet, the engine tries the last face first.
    for (const face of [faces].flat().reverse()) {
      resources.addFace(host, family, (face as Partial<FaceOptions> | null)?.source === undefined ? { source: face as FileSource } : face as FaceOptions, true);
    }
    resources.announce();
  }

  /**
   * Adds the `@font-face` rules of a stylesheet, or of all the stylesheets of a document. Returns the names of their
   * families.
   */
  async addStylesheet(source: StylesheetSource, options: StylesheetOptions = {}): Promise<string[]> {
    const faces = await loadFaces(source, options, this.#fetch);
    const { resources, host } = this.parts;
    for (const [family, face] of faces) resources.addFace(host, family, face, true);
    resources.announce();
    return [...new Set(faces.map(([family]) => family))];
  }

  /**
   * Gives a name to an SVG or a picture, for use as a label's `icon` or `texture`. A label can also use an address
   * directly.
   */
  addImage(name: string, source: FileSource): void {
    this.parts.resources.addImage(name, source);
    this.#refreshLabels();
  }

  /** Fetches again the files that have failed, as when the network has come back. */
  retryFailedFiles(): void {
    this.parts.resources.forgetFailures(this.parts.host);
    this.#refreshLabels();
  }

  createBatch(options: BatchOptions = {}): LabelBatch {
    return new LabelBatch(this.parts, options);
  }

  /** Disposes the engine's batches, and frees all its memory. */
  dispose(): void {
    this.#parts?.batches.forEach((batch) => { batch.dispose(); });
    this.#parts?.resources.dispose();
    this.#parts = undefined;
  }

  #refreshLabels(): void {
    for (const { labels } of this.parts.batches) for (const label of labels) label.refreshImages();
    this.parts.resources.announce();
  }
}

/** Downloads and starts an engine. Each call makes a new engine, so keep the result. */
export function loadEngine(options: EngineOptions = {}): Promise<Engine> {
  return startEngine(loadModule, options);
}

/** @internal */
export async function startEngine(load: Load, options: EngineOptions, mirror?: ResourceMirror): Promise<Engine> {
  const { font, onError = console.error, onWarning = console.warn } = options;
  const wasm = new Wasm<EngineFunctions>();
  const started = wasm.start(moduleOf(load), {
    fetch: (name: Pointer) => { void resources.load(wasm.readText(name)); },
    // The user's function may throw, or use the engine, so it is not called from inside the engine.
    warn: (message: Pointer) => { queueMicrotask(onWarning.bind(null, wasm.readText(message))); },
    findWords: wordFinder(wasm),
  }).then(() => wasm.call.web_host_create('Segmenter' in Intl));
  const resources = new Resources(wasm, started, options.fetch, onError, mirror);
  if (typeof font === 'string' || font instanceof URL) void resources.load(resources.name(splitSettings(font.toString())[0], DEFAULT_FAMILY));
  const engine = new Engine({ wasm, host: await started, resources, batches: new Set(), onError }, options.fetch);
  if (font !== undefined) engine.addFont(DEFAULT_FAMILY, font);
  return engine;
}
