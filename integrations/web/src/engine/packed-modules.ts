// Decodes, unpacks and compiles a WebAssembly module that a script carries.

import { Wasm, type HeapFunctions, type Pointer } from './wasm.js';

interface UnpackerFunctions extends HeapFunctions {
  web_start_unpacking(packed: Pointer, size: number): number;
  web_unpack_more(plain: Pointer, room: number): number;
}

export type Load = () => Promise<{ default: string }>;

const compiled = new Map<Load, Promise<WebAssembly.Module>>();
const loadUnpacker: Load = () => import('unpacker.wasm');

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const quick = (Uint8Array as { fromBase64?: (text: string) => Uint8Array<ArrayBuffer> }).fromBase64;
  if (quick) return quick(text);
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; ++i) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

async function unpack(load: Load): Promise<Uint8Array<ArrayBuffer>> {
  const STEP_BYTES = 1 << 15;
  const [unpacker, script] = await Promise.all([new Wasm<UnpackerFunctions>().start(moduleOf(loadUnpacker)), load()]);
  const packed = fromBase64(script.default);
  const [input, output] = [unpacker.allocate(packed.length), unpacker.allocate(STEP_BYTES)];
  unpacker.u8.set(packed, input);
  // The packed bytes start with the unpacked size.
  const plain = new Uint8Array(unpacker.int(input));
  unpacker.call.web_start_unpacking(input + 4, packed.length - 4);
  for (let done = 0; done < plain.length; done += STEP_BYTES) {
    const count = unpacker.call.web_unpack_more(output, STEP_BYTES);
    plain.set(unpacker.u8.subarray(output, output + count), done);
  }
  return plain;
}

async function compile(load: Load): Promise<WebAssembly.Module> {
  const bytes = load === loadUnpacker ? fromBase64((await load()).default) : await unpack(load);
  try {
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    throw new Error('isoglyph needs WebAssembly with SIMD and exceptions, and a Content-Security-Policy that allows '
      + `'wasm-unsafe-eval': ${String(cause)}`, { cause });
  }
}

/** Compiles the module of each `load` only once. */
export function moduleOf(load: Load): Promise<WebAssembly.Module> {
  const module = compiled.get(load) ?? compile(load);
  compiled.set(load, module);
  module.catch(() => compiled.delete(load));
  return module;
}
