import { Bundle, noTexels, type ListHeader, type Span } from './bundle.js';
import type { DrawList } from './draw-list.js';
import { blaming, decodeImage, fetchFile, isAddress } from './files.js';
import type { MapSource } from './gl-maps.js';

const SIGNATURE = 'isoglyph';
const NEWEST_VERSION = 1;

export interface Scene {
  /** In the labels' pixels. */
  width: number;
  height: number;
  labels: DrawList;
  /** The background, unless it was left out or the scene has none. */
  map: MapSource | undefined;
}

interface SceneHeader {
  version: number;
  width: number;
  height: number;
  list: ListHeader;
  map?: { width: number; height: number; hasAlpha: boolean; image: Span; knockouts: { without: string[]; image: Span }[] };
}

async function readMap(bundle: Bundle, { map, width, height }: SceneHeader): Promise<MapSource | undefined> {
  if (!map) return undefined;
  const decode = (span: Span): Promise<ImageBitmap> =>
    decodeImage(new Blob([bundle.bytes(span)]), 'its map', { premultiplyAlpha: 'premultiply' });
  const image = await decode(map.image);
  const knockouts = new Map(await Promise.all(
    map.knockouts.map(async (one) => [JSON.stringify(one.without), await decode(one.image)] as const)));
  return {
    image, width: map.width, height: map.height, hasAlpha: map.hasAlpha, area: [0, 0, width, height],
    without(layers) {
      const found = knockouts.get(JSON.stringify(layers));
      if (!found) throw new Error('an exported map has only the knockouts of its own labels');
      return found;
    },
  };
}

async function readScene(file: Blob): Promise<Scene> {
  if (await file.slice(0, SIGNATURE.length).text() !== SIGNATURE) {
    throw new Error('this is no exported scene; make one with isoglyph render SCENE.json -o FILE.isoglyph');
  }
  const stream = file.slice(SIGNATURE.length).stream().pipeThrough(new DecompressionStream('deflate'));
  const bundle = new Bundle(await new Response(stream).arrayBuffer().catch(() => {
    throw new Error('this file is damaged; export it again');
  }));
  const header = bundle.header as SceneHeader;
  if (header.version > NEWEST_VERSION) {
    throw new Error(`version ${header.version} is newer than this runtime reads (${NEWEST_VERSION}); update it`);
  }
  const { width, height } = header;
  return { width, height, labels: bundle.list(header.list, noTexels()), map: await readMap(bundle, header) };
}

/** `source` is a file from `isoglyph render -o FILE.isoglyph`, or its address. */
export async function loadScene(source: string | URL | Blob | BufferSource): Promise<Scene> {
  const file = isAddress(source) ? await fetchFile(source) : new Blob([source]);
  return readScene(file).catch((error: unknown) => {
    throw blaming(isAddress(source) ? source.toString() : 'the scene', error);
  });
}
