// The background. The program composes it, so that halos read the same pixels here as in an export.

import { decodeImage } from '../../../integrations/web/src/files.js';
import type { MapSource } from '../../../integrations/web/src/gl-maps.js';
import { messageOf } from './messages.js';
import { ask, type State } from './server.js';

const MOST_AT_ONCE = 6;

interface Loaded {
  image: ImageBitmap;
  hasAlpha: boolean;
}

export class Background {
  /** Why the background cannot be drawn, here or in an export. */
  problem = '';
  private mapKey = '';
  /** The key is the JSON of the layers that an image lacks. "null" is the whole background. */
  private loaded = new Map<string, Loaded>();
  private request = '';
  private isLoading = false;

  constructor(private readonly largestSide: number, private readonly onLoad: () => void) {}

  get isBusy(): boolean { return this.isLoading; }

  /** Returns the images that have loaded so far, and starts to load the missing ones. */
  source(state: State, knockouts: string[][]): MapSource | undefined {
    const wanted = [...new Set([null, ...knockouts].map((one) => JSON.stringify(one)))];
    const missing = wanted.filter((key) => state.mapKey !== this.mapKey || !this.loaded.has(key)).slice(0, MOST_AT_ONCE);
    const request = state.mapKey + missing.join();
    // A request that has failed is not tried again.
    if (missing.length > 0 && !this.isLoading && request !== this.request) {
      this.request = request;
      this.isLoading = true;
      this.load(state.mapKey, missing, wanted).catch((error: unknown) => {
        this.loaded.clear();
        this.problem = `The map cannot be drawn: ${messageOf(error)}`;
        this.request = state.mapKey + wanted.slice(0, MOST_AT_ONCE).join();
      }).finally(() => {
        this.isLoading = false;
        this.onLoad();
      });
    }
    const whole = this.loaded.get('null')?.image;
    return whole && {
      image: whole, width: whole.width, height: whole.height, area: state.area,
      hasAlpha: wanted.some((key) => this.loaded.get(key)?.hasAlpha),
      without: (layers) => this.loaded.get(JSON.stringify(layers))?.image ?? whole,
    };
  }

  private async load(mapKey: string, keys: string[], wanted: string[]): Promise<void> {
    const [{ maps }, bundle] = await ask('maps', { without: keys.map((key): unknown => JSON.parse(key)), largestSide: this.largestSide });
    const fresh = await Promise.all(maps.map(async ({ image, hasAlpha }, i): Promise<[string, Loaded]> =>
      [keys[i] ?? '', { hasAlpha, image: await decodeImage(new Blob([bundle.bytes(image)]), 'the map', { premultiplyAlpha: 'premultiply' }) }]));
    const kept = [...this.loaded].filter(([key]) => mapKey === this.mapKey && (this.loaded.size < MOST_AT_ONCE || wanted.includes(key)));
    this.loaded = new Map([...kept, ...fresh]);
    this.mapKey = mapKey;
    this.request = this.problem = '';
  }
}
