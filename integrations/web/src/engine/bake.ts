// Baking an atlas, in a build script or in a page.

import { isAddress } from '../files.js';
import { describe, loadFile, splitSettings, wellFormed, type Fetch, type FileSource } from './sources.js';
import { moduleOf } from './packed-modules.js';
import { Wasm, type HeapFunctions, type Pointer } from './wasm.js';

export interface FontToBake {
  /** An address or a path may set axes, as in "Inter.ttf?wght=700". */
  font: FileSource;
  /** The axes of a variable font, as in `{wght: 700}`. */
  axes?: Record<string, number>;
  /** Give at most one of these three. The default is printable ASCII. */
  characters?: string;
  glyphIndices?: readonly number[];
  allGlyphs?: boolean;
}

/** docs/baking.md describes the keys. */
export interface BakeOptions {
  /** A bare address or path stands for `{font}`. */
  fonts: readonly (FontToBake | string | URL)[];
  /** Lines to shape and bake whole. */
  strings?: readonly string[];
  type?: 'hardmask' | 'softmask' | 'sdf' | 'psdf' | 'msdf' | 'mtsdf';
  /** Texels per em. */
  size?: number;
  /** The full width of the range, in texels. */
  range?: number;
  width?: number;
  height?: number;
  multiplePages?: boolean;
  pageName?: string;
  kerning?: boolean;
  fit?: boolean;
  fetch?: Fetch;
}

export interface BakedAtlas {
  /** The text of the atlas's JSON file. */
  json: string;
  width: number;
  height: number;
  channels: number;
  /** `texels` has the top row first, and no padding between rows. */
  pages: { png: Uint8Array<ArrayBuffer>; texels: Uint8Array<ArrayBuffer> }[];
  /** Problems that did not stop the baking, such as characters that a font lacks. */
  warnings: string[];
}

interface BakerFunctions extends HeapFunctions {
  isoglyph_host_create(options: Pointer): Pointer;
  isoglyph_host_add(host: Pointer, name: Pointer, bytes: Pointer): number;
  isoglyph_create_with_host(host: Pointer, pages: number, threads: number, onWarning: Pointer, user: Pointer): Pointer;
  web_warning_function(): Pointer;
  isoglyph_error(context: Pointer): Pointer;
  isoglyph_bake_atlas(context: Pointer, json: Pointer, atlas: Pointer): number;
  isoglyph_page_to_png(context: Pointer, page: number, png: Pointer, size: Pointer): number;
}

const loadModule = (): Promise<{ default: string }> => import('baker.wasm');

/** Bakes an atlas, as `isoglyph atlas` does. The baker is a separate download, and runs on the calling thread. */
export async function bakeAtlas({ fonts, fetch: ownFetch, ...keys }: BakeOptions): Promise<BakedAtlas> {
  if (!(fonts as unknown[] | undefined)?.[0]) throw new Error('bakeAtlas needs fonts, as in {fonts: [{font: "Inter.ttf"}]}');
  const warnings: string[] = [];
  // Each bake gets a new instance of the module, so that its memory is freed afterwards.
  const wasm = new Wasm<BakerFunctions>();
  const [files] = await Promise.all([
    Promise.all(fonts.map((one): FontToBake => (isAddress(one) ? { font: one } : one)).map(async ({ font, axes = {}, ...glyphs }, i) => {
      const [source, settings] = isAddress(font) ? splitSettings(font.toString()) : [font, ''];
      const name = typeof source === 'string' && !source.startsWith('data:') ? describe(source) : `fonts[${i}]`;
      const all = [settings.slice(1), ...Object.entries(axes).map((axis) => axis.join('='))].filter(Boolean).join('&');
      return { name, bytes: await loadFile(name, source, ownFetch), keys: { ...glyphs, font: all ? `${name}?${all}` : name } };
    })),
    wasm.start(moduleOf(loadModule), { warn: (message: Pointer) => warnings.push(wasm.readText(message)) }),
  ]);

  const { call } = wasm;
  const host = call.isoglyph_host_create(0);
  for (const { name, bytes } of files) call.isoglyph_host_add(host, wasm.text(name), wasm.givenBytes(bytes));
  const context = call.isoglyph_create_with_host(host, 1, 1, call.web_warning_function(), 0);
  const check = (status: number): void => {
    if (status < 0) throw new Error(wasm.readText(call.isoglyph_error(context)));
  };
  const [atlas, png] = [wasm.zeros(64), wasm.zeros(8)];
  const json = JSON.stringify({ ...keys, fonts: files.map((file) => file.keys) }, (_, value: unknown) => (typeof value === 'string' ? wellFormed(value) : value));
  check(call.isoglyph_bake_atlas(context, wasm.text(json), atlas));

  const int = (offset: number): number => wasm.int(atlas + offset);
  const copy = (start: Pointer, size: number): Uint8Array<ArrayBuffer> => wasm.u8.slice(start, start + size);
  const [width, height, channels] = [int(24), int(28), int(32)];
  const pages = Array.from({ length: int(40) }, (_, page) => {
    check(call.isoglyph_page_to_png(context, page, png, png + 4));
    return { png: copy(wasm.int(png), wasm.int(png + 4)), texels: copy(wasm.int(int(36) + 4 * page), width * height * channels) };
  });
  for (let i = 0; i < int(56); ++i) warnings.push(wasm.readText(wasm.int(int(52) + 8 * i + 4)));
  return { json: wasm.readText(int(60)), width, height, channels, pages, warnings: [...new Set(warnings)] };
}
