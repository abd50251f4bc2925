// Loads a file from any source that a user can name, as bytes that the engine can open.

import { blaming, decodeImage, isAddress } from '../files.js';
import { moduleOf } from './packed-modules.js';
import { Wasm, type HeapFunctions, type Pointer } from './wasm.js';

/** A file's address, or its contents. Under Node.js an address may be a path. */
export type FileSource = string | URL | ArrayBuffer | ArrayBufferView | Blob;

export type Fetch = (address: string) => Promise<Response>;

type OnReply = (reply: Response) => void;

interface NodeProcess {
  getBuiltinModule?(name: 'node:fs/promises'): { readFile(file: string | URL): Promise<Uint8Array> };
}

interface Woff2Functions extends HeapFunctions {
  web_unpack_woff2(file: Pointer, size: Pointer): Pointer;
}

const loadWoff2 = (): Promise<{ default: string }> => import('woff2.wasm');

/** Returns the form of an address that messages show. */
export function describe(address: string | URL): string {
  const text = address.toString();
  return text.startsWith('data:') ? `${text.slice(0, 40)}…` : text;
}

/** `onReply` learns where any redirects have led. */
export async function fetchBytes(address: string, ownFetch: Fetch | undefined, onReply?: OnReply): Promise<Uint8Array> {
  // An import of node:fs would stop a bundler that builds for the browser.
  const { location, process } = globalThis as { location?: unknown; process?: NodeProcess };
  if (!ownFetch && !location && process?.getBuiltinModule && !/^(https?|data|blob):/i.test(address)) {
    return process.getBuiltinModule('node:fs/promises').readFile(address.startsWith('file:') ? new URL(address) : address);
  }
  const reply = await (ownFetch ?? fetch)(address);
  onReply?.(reply);
  if (!reply.ok) throw new Error(`the server answers ${reply.status}`);
  // Development servers answer any unknown address with the site's own page.
  if (reply.headers.get('content-type')?.startsWith('text/html')) throw new Error('the server answers with a web page; check the address');
  return new Uint8Array(await reply.arrayBuffer());
}

export function requireSource(source: unknown): asserts source is FileSource {
  if (!(isAddress(source) || source instanceof ArrayBuffer || ArrayBuffer.isView(source) || source instanceof Blob)) {
    throw new Error(`a file must be an address, a Blob, an ArrayBuffer or a typed array, not ${String(source)}`);
  }
}

function readBytes(source: FileSource, ownFetch: Fetch | undefined, onReply?: OnReply): Promise<Uint8Array> | Uint8Array {
  requireSource(source);
  if (isAddress(source)) return fetchBytes(source.toString(), ownFetch, onReply);
  if (source instanceof Blob) return source.arrayBuffer().then((buffer) => new Uint8Array(buffer));
  return source instanceof ArrayBuffer ? new Uint8Array(source) : new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
}

/** Each font gets a new instance of the decoder, so that the decoder's memory is freed afterwards. */
async function unpackWoff2(file: Uint8Array): Promise<Uint8Array> {
  const wasm = await new Wasm<Woff2Functions>().start(moduleOf(loadWoff2));
  const [packed, size] = [wasm.allocate(file.length), wasm.allocate(4)];
  wasm.u8.set(file, packed);
  wasm.i32[size >> 2] = file.length;
  const font = wasm.call.web_unpack_woff2(packed, size);
  if (!font) throw new Error('it is a WOFF2 file that is damaged, or that unpacks to over 256 MiB');
  return wasm.u8.subarray(font, font + wasm.int(size));
}

/** The engine reads PNG. The browser converts the other formats. */
async function toPng(image: Uint8Array): Promise<Uint8Array> {
  const bitmap = await decodeImage(new Blob([image as BufferSource]), 'it', {});
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext('2d')?.drawImage(bitmap, 0, 0);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

/** A WOFF2 font is unpacked, and a JPEG, WebP, GIF or AVIF image becomes a PNG. `name` is for messages. */
export async function loadFile(name: string, source: FileSource, ownFetch?: Fetch, onReply?: OnReply): Promise<Uint8Array> {
  try {
    // Download the decoder in parallel with the font. If that fails, `unpackWoff2` tries again and reports the error.
    if (isAddress(source) && /\.woff2([?#]|$)/i.test(source.toString())) loadWoff2().catch(() => undefined);
    const bytes = await readBytes(source, ownFetch, onReply);
    const start = String.fromCharCode(...bytes.subarray(0, 12));
    if (start.startsWith('wOF2')) return await unpackWoff2(bytes);
    return /^(\xFF\xD8\xFF|RIFF....WEBP|GIF8|....ftypavif)/s.test(start) ? await toPng(bytes) : bytes;
  } catch (cause) {
    throw blaming(`cannot load ${name}`, cause);
  }
}

/**
 * Splits "font.ttf?v=3&wght=700" into the address "font.ttf?v=3" and the settings "?wght=700". Custom axes have names
 * in capitals.
 */
export function splitSettings(font: string): [address: string, settings: string] {
  const [, address = font, settings] = /^(.*?)[?&]((?:(?:wght|wdth|slnt|ital|opsz|face|[A-Z][A-Z\d]{3})=-?\d{1,9}(?:\.\d+)?(?:&|$))+)$/s.exec(font) ?? [];
  return [address, settings ? `?${settings}` : ''];
}

/** Replaces lone surrogates, which JSON cannot carry to the engine. */
export const wellFormed = (text: string): string => text.replace(/\p{Surrogate}/gu, '\ufffd');
