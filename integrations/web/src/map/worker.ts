// Holds a map's features and places their names, off the page's thread.

import type { Status } from '../engine/functions.js';
import { addFaceTo, settleFile } from '../engine/host-calls.js';
import { Wasm, type Pointer } from '../engine/wasm.js';
import { wordFinder } from '../engine/words.js';
import { FEATURES_IN_PART, partsOf, writeSettings, type FromWorker, type MapFunctions, type Resource, type Task } from './messages.js';
import { TileJoiner, type Placing, type Tile } from './tile-joiner.js';

/** A larger file is cut into parts first. */
const MOST_BYTES_AT_ONCE = 4 << 20;

const wasm = new Wasm<MapFunctions>();
const joiners = new Map<string, TileJoiner>();
let host: Pointer = 0;
let onFile: (() => void) | undefined;

function tell(message: FromWorker): void {
  postMessage(message, { transfer: message.kind === 'reply' ? [message.bytes.buffer] : [] });
}

/** Calls the selector, and repeats the call each time that a font which the selector waits for has arrived. */
async function call(work: () => Status): Promise<void> {
  let status: Status;
  while ((status = wasm.scoped(work)) > 0) await new Promise<void>((resolve) => { onFile = resolve; });
  if (status < 0) throw new Error(wasm.readText(wasm.call.web_selector_error()));
}

function copyIn(bytes: Uint8Array): Pointer {
  const block = wasm.zeros(bytes.length);
  wasm.u8.set(bytes, block);
  return block;
}

async function put(layer: string, parts: Iterable<string | Uint8Array>, replaces: boolean, { minZoom = -Infinity, maxZoom = Infinity, tile = [-1, 0, 0] }: Placing = {}): Promise<void> {
  let count = 0;
  for (const part of parts) {
    await call(() => {
      const [text, size] = typeof part === 'string' ? wasm.textWithSize(part) : [copyIn(part), part.length];
      return wasm.call.web_selector_put(wasm.text(layer), text, size, replaces && count === 0, count, minZoom, maxZoom, ...tile);
    });
    count += FEATURES_IN_PART;
  }
  if (replaces) await call(() => wasm.call.web_selector_finish_replacing(wasm.text(layer)));
}

function partsOfFile(bytes: Uint8Array): Iterable<string | Uint8Array> {
  try {
    return bytes.length > MOST_BYTES_AT_ONCE ? partsOf(JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes))) : [bytes];
  } catch {
    // The engine accepts more forms than JSON.parse does, and reports where a mistake is.
    return [bytes];
  }
}

function remove(layer: string, id?: string): Promise<void> {
  return call(() => wasm.call.web_selector_remove(wasm.text(layer), id === undefined ? 0 : wasm.text(id)));
}

function select(request: Uint8Array): Promise<void> {
  return call(() => {
    const reply = wasm.zeros(8);
    const status = wasm.call.web_selector_select(copyIn(request), reply);
    if (status <= 0) tell({ kind: 'reply', bytes: wasm.u8.slice(wasm.int(reply), wasm.int(reply) + wasm.int(reply + 4)) });
    return status;
  });
}

async function putTiles(layer: string, added: Tile[], removed: string[]): Promise<void> {
  const joiner = joiners.get(layer) ?? new TileJoiner();
  joiners.set(layer, joiner);
  const { groups, gone } = joiner.update(added, removed);
  for (const id of gone) await remove(layer, id);
  for (const { features, placing } of groups) await put(layer, partsOf(features), false, placing);
}

async function takeResource(message: Resource): Promise<void> {
  if (message.kind === 'face') {
    addFaceTo(wasm, host, message.face);
  } else if (message.kind === 'file') {
    settleFile(wasm, host, message.name, message.bytes);
    onFile?.();
  } else {
    await wasm.start(message.module, {
      fetch: (name: Pointer) => { tell({ kind: 'fetch', name: wasm.readText(name) }); },
      warn: (text: Pointer) => { tell({ kind: 'warning', message: wasm.readText(text) }); },
      findWords: wordFinder(wasm),
    });
    host = wasm.call.web_host_create('Segmenter' in Intl);
  }
}

function work(message: Task): Promise<void> {
  switch (message.kind) {
    case 'start':
      return call(() => wasm.call.web_selector_start(host, writeSettings(wasm, message.settings)));
    case 'put':
      if (message.replaces) joiners.delete(message.layer);
      return put(message.layer, Array.isArray(message.data) ? message.data : partsOfFile(message.data), message.replaces);
    case 'remove':
      if (message.id === undefined) joiners.delete(message.layer);
      return remove(message.layer, message.id);
    case 'pin':
      return call(() => wasm.call.web_selector_pin(wasm.text(message.layer), wasm.text(message.id), message.isPinned));
    case 'tiles':
      return putTiles(message.layer, message.added, message.removed);
    case 'select':
      return select(message.request);
  }
}

// A task may wait for a file, so files have a queue of their own.
let resources = Promise.resolve();
let tasks = Promise.resolve();
addEventListener('message', ({ data }: MessageEvent<Resource | Task>) => {
  const report = (error: unknown): void => {
    tell({ kind: 'error', message: (error as Error).message, isFatal: data.kind === 'module' || data.kind === 'start' || error instanceof WebAssembly.RuntimeError });
  };
  if (data.kind === 'module' || data.kind === 'face' || data.kind === 'file') resources = resources.then(() => takeResource(data)).catch(report);
  else tasks = Promise.all([tasks, resources]).then(() => work(data)).catch(report);
});
