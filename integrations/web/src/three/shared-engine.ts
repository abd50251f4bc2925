// The one engine that all Texts use.

import { loadEngine, type Engine } from '../engine/engine.js';
import { Stage } from './stage.js';
import type { TextLabel } from './text-label.js';

let loading: Promise<Engine> | undefined;
let stage: Stage<TextLabel> | undefined;

/**
 * Makes all Texts use an engine of your own, for example to set its `font`, `fetch` or `onError`. Call this before any
 * Text gets a property, or else first dispose the engine that is in use.
 */
export function setEngine(engine: Engine | Promise<Engine>): void {
  if (loading) throw new Error('Texts already have an engine; call setEngine before using any, or dispose that engine first');
  loading = Promise.resolve(engine).then((own) => {
    stage = new Stage(own, () => { loading = stage = undefined; });
    return own;
  });
  loading.catch(() => { loading = undefined; });
}

/**
 * Returns the engine that Texts use, so that you can add fonts and images to it. The engine is loaded when it is first
 * needed.
 */
export function getEngine(): Promise<Engine> {
  if (!loading) setEngine(loadEngine());
  return loading as Promise<Engine>;
}

/** @internal Like `getEngine`, but a font that is named by its address downloads in parallel with the engine. */
export function getEngineFor(font: unknown): Promise<Engine> {
  const address = font instanceof URL ? font.href : font;
  if (loading || !('location' in globalThis) || typeof address !== 'string' || !/\.(ttf|otf|woff2?)$/i.test(address)) return getEngine();
  const early = new Map([[address, fetch(address)]]);
  early.get(address)?.catch(() => undefined);
  setEngine(loadEngine({
    fetch(wanted) {
      const reply = early.get(wanted) ?? fetch(wanted);
      early.delete(wanted);
      return reply;
    },
  }));
  return getEngine();
}

/** @internal Holds the Texts that are in no BatchedText, once the engine has loaded. */
export const sharedStage = (): Stage<TextLabel> | undefined => stage;
