import { readFonts, readStrings, type AtlasFile, type Font, type Glyph, type Shaped } from './atlas-file.js';
import { putMedianInAlpha, readBack, stack } from './atlas-texels.js';
import type { Cell } from './color.js';
import type { Texels } from './draw-list.js';
import { blaming, decodeImage, fetchFile, isAddress } from './files.js';
import type { LayoutOptions } from './label.js';
import type { Range } from './style-uniforms.js';
import type { Warn } from './style.js';

const TYPES = ['sdf', 'psdf', 'msdf', 'mtsdf'];
const TALLEST_TEXTURE = 510;

declare const isOpaque: unique symbol;

/** A baked font. An atlas belongs to no WebGL context, so any renderer can draw from it. */
export interface Atlas {
  readonly [isOpaque]: true;
}

export interface AtlasOptions {
  /**
   * The address of the image, or of each page. By default the images are beside the JSON file, and have its name or the
   * names that it lists.
   */
  image?: string | URL | (string | URL)[];
  /** The images for fills. Each key is a name that a fill's `texture` can give. */
  textures?: Record<string, string | URL>;
}

export interface AtlasParts {
  fonts: [Font, ...Font[]];
  strings: Map<string, Shaped[]>;
  texelsPerEm: number;
  range: Range;
  texels: Texels;
  missing: Glyph;
  textures: Map<string, Cell | undefined>;
  warned: Set<string>;
}

export function atlasParts(atlas: Atlas): AtlasParts {
  if (!('texels' in Object(atlas))) throw new Error('this is no atlas; pass what `await loadAtlas(...)` gives');
  return atlas as unknown as AtlasParts;
}

export function warnerFor({ warned }: AtlasParts, { onWarning = console.warn }: LayoutOptions): Warn {
  return (message) => {
    if (!warned.has(message)) onWarning(message);
    warned.add(message);
  };
}

async function readJson(url: URL): Promise<AtlasFile> {
  const text = await (await fetchFile(url)).text();
  if (!text.trimStart().startsWith('{')) throw new Error('this is not the JSON of an atlas');
  const file = JSON.parse(text) as Partial<AtlasFile>;
  if (!file.atlas) throw new Error('this has no "atlas" key; bake it with isoglyph atlas -json');
  if (!TYPES.includes(file.atlas.type) || !(file.atlas.distanceRange > 0 && file.atlas.size >= 1)) {
    throw new Error(`this is no distance field; bake it with the -type ${TYPES.join(' or ')}`);
  }
  return file as AtlasFile;
}

async function loadPage(url: string | URL, { width, height }: AtlasFile['atlas']): Promise<ImageBitmap> {
  const name = url.toString();
  const page = await decodeImage(await fetchFile(url), name, { premultiplyAlpha: 'none', imageOrientation: 'flipY' });
  if (page.width !== width || page.height !== height) {
    throw new Error(`${name} is ${page.width} x ${page.height}, so it is not this atlas's image; bake both again`);
  }
  return page;
}

async function loadTexture(url: string | URL): Promise<ImageBitmap> {
  const options = { premultiplyAlpha: 'premultiply', resizeQuality: 'high' } as const;
  const image = await decodeImage(await fetchFile(url), url.toString(), { ...options, imageOrientation: 'flipY' });
  return image.height > TALLEST_TEXTURE ? createImageBitmap(image, { ...options, resizeHeight: TALLEST_TEXTURE }) : image;
}

async function readAtlas(url: URL, { image, textures = {} }: AtlasOptions): Promise<AtlasParts> {
  const file = await readJson(url);
  const header = file.atlas;
  const names = header.pages?.map(encodeURIComponent) ?? [url.pathname.replace(/(\.[^./]*)?$/, '.png')];
  const pageUrls = image === undefined ? names.map((name) => new URL(name, url)) : [image].flat();
  const images = readBack(await Promise.all([
    ...pageUrls.map((one) => loadPage(one, header)), ...Object.values(textures).map(loadTexture)]));
  const pages = images.splice(0, pageUrls.length);
  if (header.type !== 'mtsdf') pages.forEach(putMedianInAlpha);

  const [half, middle] = [header.distanceRange / 2, header.distanceRangeMiddle ?? 0];
  const range = { outer: (middle - half) / header.size, inner: (middle + half) / header.size };
  const { columns, ...stacked } = stack(pages, header, images, header.size, range);
  const [first, ...others] = readFonts(file, columns);
  if (!first || (!file.strings?.length && [first, ...others].every((font) => font.byCodePoint.size === 0))) {
    throw new Error('this atlas knows no characters; bake it with -chars or -text');
  }
  return {
    ...stacked, range,
    fonts: [first, ...others],
    strings: readStrings(file, [first, ...others]),
    texelsPerEm: header.size,
    textures: new Map(Object.keys(textures).map((name, i) => [name, stacked.textures[i]])),
    warned: new Set(),
  };
}

/** `json` is the address of an atlas's JSON file: isoglyph's or msdf-atlas-gen's. */
export async function loadAtlas(json: string | URL, options: AtlasOptions = {}): Promise<Atlas> {
  if (!isAddress(json)) throw new Error('loadAtlas takes an address; URL.createObjectURL makes one for a file');
  try {
    return await readAtlas(new URL(new Request(json).url), options) as unknown as Atlas;
  } catch (error) {
    throw blaming(json.toString().slice(0, 200), error);
  }
}
