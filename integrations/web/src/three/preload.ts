import type { FontNames } from '../engine/rich-label.js';
import { LABEL_SIZE } from './label-keys.js';
import { getEngineFor, sharedStage } from './shared-engine.js';

export interface PreloadOptions {
  /** By default, the engine's first family. */
  font?: FontNames | null;
  characters?: string | readonly string[];
}

/** Loads the engine and a font, and makes the plain glyphs of some characters, as for a loading screen. */
export async function preloadFont({ font, characters = 'a' }: PreloadOptions, callback?: () => void): Promise<void> {
  await getEngineFor(font);
  await sharedStage()?.batch.warm({ text: [characters].flat().join('\n'), size: LABEL_SIZE, ...font ? { font } : {} });
  callback?.();
}
