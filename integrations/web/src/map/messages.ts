// The messages between a page and its map's worker, and the functions that their module exports. src/wasm/map.cpp
// describes each function.

import type { EngineFunctions, Status } from '../engine/functions.js';
import type { Face } from '../engine/host-calls.js';
import type { Pointer, Wasm } from '../engine/wasm.js';
import type { Tile } from './tile-joiner.js';

export interface MapFunctions extends EngineFunctions {
  web_selector_error(): Pointer;
  web_selector_start(host: Pointer, options: Pointer): Status;
  web_selector_put(layer: Pointer, geojson: Pointer, size: number, replaces: boolean, firstIndex: number, minZoom: number, maxZoom: number,
    tileZ: number, tileX: number, tileY: number): Status;
  web_selector_finish_replacing(layer: Pointer): Status;
  web_selector_remove(layer: Pointer, id: Pointer): Status;
  web_selector_pin(layer: Pointer, id: Pointer, isPinned: boolean): Status;
  web_selector_select(request: Pointer, bytes: Pointer): Status;
  web_request_size(): number;
  web_display_create(batch: Pointer, options: Pointer, made: Pointer): Status;
  web_display_destroy(display: Pointer): void;
  web_display_update(display: Pointer, frame: Pointer, request: Pointer): Status;
  web_display_is_animating(display: Pointer): number;
  web_display_ask_again(display: Pointer): void;
  web_display_receive(display: Pointer, bytes: Pointer): Status;
  web_display_names(display: Pointer, names: Pointer): number;
  web_display_name_at(display: Pointer, x: number, y: number): Pointer;
}

export type MapWasm = Wasm<MapFunctions>;

/** In the order of the C interface's numbers. */
const COORDINATES = ['degrees', 'yDown', 'yUp'] as const;
export type Coordinates = typeof COORDINATES[number];

export interface Settings {
  coordinates: Coordinates;
  rules: string;
  nameProperty: string;
  dots: boolean;
  fadeDuration: number;
}

/** A temporary isoglyph_map_label_options. */
export function writeSettings(wasm: MapWasm, { coordinates, rules, nameProperty, dots, fadeDuration }: Settings): Pointer {
  const options = wasm.zeros(32);
  const words = [32, wasm.text(rules), wasm.text(nameProperty), COORDINATES.indexOf(coordinates), dots ? 0 : 1];
  wasm.i32.set(words, options >> 2);
  wasm.f64[(options >> 3) + 3] = fadeDuration / 1000 || -1;
  return options;
}

/** The engine parses this many features at once, which bounds the memory that parsing takes. */
export const FEATURES_IN_PART = 4000;

/** Splits GeoJSON into parts, and yields the text of each. */
export function* partsOf(geojson: unknown): Generator<string> {
  const features = Array.isArray(geojson) ? geojson as unknown[] : (geojson as { features?: unknown } | null)?.features;
  if (!Array.isArray(features) || features.length <= FEATURES_IN_PART) {
    yield JSON.stringify(geojson ?? null);
    return;
  }
  const { crs } = geojson as { crs?: unknown };
  for (let first = 0; first < features.length; first += FEATURES_IN_PART) yield JSON.stringify({ crs, features: features.slice(first, first + FEATURES_IN_PART) });
}

export type Change =
  | { kind: 'put'; layer: string; replaces: boolean; data: string[] | Uint8Array }
  | { kind: 'remove'; layer: string; id?: string }
  | { kind: 'pin'; layer: string; id: string; isPinned: boolean }
  | { kind: 'tiles'; layer: string; added: Tile[]; removed: string[] };

export type Resource =
  | { kind: 'module'; module: WebAssembly.Module }
  | { kind: 'face'; face: Face }
  | { kind: 'file'; name: string; bytes: Uint8Array | Error };

export type Task =
  | Change
  | { kind: 'start'; settings: Settings }
  | { kind: 'select'; request: Uint8Array };

export type FromWorker =
  | { kind: 'fetch'; name: string }
  | { kind: 'warning'; message: string }
  | { kind: 'error'; message: string; isFatal: boolean }
  | { kind: 'reply'; bytes: Uint8Array };
