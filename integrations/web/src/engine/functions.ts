// What the engine's module exports. The C headers and src/wasm/ describe each function.

import type { HeapFunctions, Pointer, Wasm } from './wasm.js';

/** 0, or -1 for a failure, or in some cases 1 while a font is loading. */
export type Status = number;

export interface EngineFunctions extends HeapFunctions {
  web_host_create(findsWords: boolean): Pointer;
  web_add_face(host: Pointer, family: Pointer, resource: Pointer, settings: Pointer, ranges: Pointer, rangeCount: number,
    leastWeight: number, mostWeight: number, isItalic: boolean, isFallback: boolean): void;
  web_forget_failures(host: Pointer): void;
  web_settle(host: Pointer, resource: Pointer, failure: Pointer): void;
  isoglyph_host_add(host: Pointer, name: Pointer, bytes: Pointer): Status;

  web_batch_create(host: Pointer, atlasPages: number): Pointer;
  web_set_label(batch: Pointer, id: Pointer, json: Pointer, text: Pointer, size: number, x: number, y: number): Status;
  web_check_label(batch: Pointer, json: Pointer): Status;
  web_warm(batch: Pointer, json: Pointer, text: Pointer, scale: number): Status;
  web_measure(batch: Pointer, id: bigint): Status;
  web_layout(batch: Pointer, id: bigint): Pointer;
  isoglyph_batch_destroy(batch: Pointer): void;
  isoglyph_batch_error(batch: Pointer): Pointer;
  isoglyph_batch_remove(batch: Pointer, id: bigint): Status;
  isoglyph_batch_change(batch: Pointer, changes: Pointer, count: number, itemSize: number): Status;
  isoglyph_batch_set_box_size(batch: Pointer, id: bigint, width: number, height: number): Status;
  isoglyph_batch_set_poses(batch: Pointer, id: bigint, poses: Pointer, count: number, itemSize: number): Status;
  isoglyph_batch_set_animations(batch: Pointer, id: bigint, animations: Pointer, count: number, itemSize: number): Status;
  isoglyph_batch_cluster_count(batch: Pointer, id: bigint, bytes: number, count: Pointer): Status;
  isoglyph_batch_update(batch: Pointer, frame: Pointer, list: Pointer): Status;
  isoglyph_batch_get_label_pass(batch: Pointer, id: bigint, pass: Pointer): Status;
  isoglyph_batch_get_shader(batch: Pointer, shader: number, version: number, vertex: Pointer, fragment: Pointer): Status;

  isoglyph_batch_get_text_geometry(batch: Pointer, id: bigint, geometry: Pointer): Status;
  isoglyph_text_geometry_destroy(geometry: Pointer): void;
  isoglyph_contents_of(geometry: Pointer): Pointer;
  isoglyph_caret_at(geometry: Pointer, x: number, y: number, caret: Pointer): Status;
  isoglyph_shape_of_caret(geometry: Pointer, caret: Pointer, shape: Pointer): Status;
  isoglyph_move_caret(geometry: Pointer, caret: Pointer, step: number, goal: Pointer): Status;
  isoglyph_quads_of(geometry: Pointer, begin: number, end: number, quads: Pointer, capacity: number, count: Pointer): Status;
  isoglyph_link_at(geometry: Pointer, x: number, y: number): Pointer;
}

export type EngineWasm = Wasm<EngineFunctions>;

/** Returns the C interface's number for `name`. `names` is in the order of those numbers. */
export function numberOf(what: string, name: string, names: readonly string[]): number {
  const number = names.indexOf(name);
  if (number < 0) throw new Error(`${what} must be ${names.map((one) => `"${one}"`).join(' or ')}, not ${JSON.stringify(name)}`);
  return number;
}
