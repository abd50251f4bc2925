import type { FontNames } from '../engine/rich-label.js';
import { LABEL_SIZE } from './label-keys.js';
import { getEngineFor, sharedStage } from './shared-engine.js';

export interface PreloadOptions {
  /** By default, the engine's first family. */
  font?: FontNames | null;
  characters?: string | readonly string[];
}

/** Loads the engine and a font, and makes the plain glyphs of some characters, as for a loading screen. */
export function preloadFont(options: PreloadOptions, callback?: () => void): Promise<void> {
  const loaded = preload(options);
  // The engine's onError reports a failed file, so a caller with a callback need not handle the promise.
  if (callback) void loaded.then(callback, () => undefined);
  return loaded;
}

async function preload({ font, characters = 'a' }: PreloadOptions): Promise<void> {
  await getEngineFor(font);
  await sharedStage()?.batch.warm({ text: [characters].flat().join('\n'), size: LABEL_SIZE, ...font ? { font } : {} });
}
