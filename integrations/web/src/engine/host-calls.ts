// The calls that add fonts and images to a host. A map's worker makes the same calls on its own host.

import type { EngineWasm } from './functions.js';
import type { Pointer } from './wasm.js';

export interface Face {
  family: string;
  resource: string;
  settings: string;
  ranges: number[];
  weights: [least: number, most: number];
  isItalic: boolean;
  isFallback: boolean;
}

export function addFaceTo(wasm: EngineWasm, host: Pointer, { family, resource, settings, ranges, weights, isItalic, isFallback }: Face): void {
  wasm.scoped(() => {
    const list = wasm.zeros(4 * ranges.length);
    wasm.i32.set(ranges, list >> 2);
    wasm.call.web_add_face(host, wasm.text(family), wasm.text(resource), wasm.text(settings), list, ranges.length / 2, ...weights, isItalic, isFallback);
  });
}

/** Adds a file, or tells the host that the file has failed. Returns the error, if there is one. */
export function settleFile(wasm: EngineWasm, host: Pointer, name: string, bytes: Uint8Array | Error): Error | undefined {
  let failure: Error | undefined;
  try {
    if (bytes instanceof Error) throw bytes;
    if (wasm.scoped(() => wasm.call.isoglyph_host_add(host, wasm.text(name), wasm.givenBytes(bytes))) < 0) throw new Error('isoglyph is out of memory');
  } catch (error) {
    failure = error as Error;
  }
  wasm.scoped(() => { wasm.call.web_settle(host, wasm.text(name), wasm.text(failure?.message ?? '')); });
  return failure;
}
