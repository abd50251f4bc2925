// Blocking reads and writes, like C's.

import fs from 'node:fs';

const sleeper = new Int32Array(new SharedArrayBuffer(4));

/** A pipe may be non-blocking because of another process that shares it, such as npx. Node has no poll(). */
function whenReady(call) {
  for (let pause = 0.05; ; pause = Math.min(2 * pause, 20)) {
    try {
      return call();
    } catch (error) {
      if (error.code !== 'EAGAIN') throw error;
      Atomics.wait(sleeper, 0, 0, pause);
    }
  }
}

/** Loading node:tty takes some milliseconds, so files and pipes are ruled out first. On Windows, that test can fail. */
export function isTerminal(descriptor) {
  return (process.platform === 'win32' || fs.fstatSync(descriptor).isCharacterDevice()) && require('node:tty').isatty(descriptor);
}

const consoles = new Map();

/**
 * The Windows console shows raw bytes in its own code page. Node's stream converts UTF-8 and escape sequences for the
 * console.
 */
function windowsConsole(descriptor) {
  if (process.platform !== 'win32' || descriptor > 2) return null;
  if (!consoles.has(descriptor)) {
    consoles.set(descriptor, isTerminal(descriptor) ? new (require('node:tty').WriteStream)(descriptor) : null);
  }
  return consoles.get(descriptor);
}

/** Returns how many bytes were written, which may be fewer than all. */
export function write(descriptor, buffers) {
  if (buffers.length === 0) return 0;
  const terminal = windowsConsole(descriptor);
  if (!terminal) return whenReady(() => fs.writevSync(descriptor, buffers));
  const bytes = Buffer.concat(buffers);
  terminal.write(bytes);
  return bytes.length;
}

/** Returns how many bytes were read, or 0 at the end. A null `position` means the current position. */
export function read(descriptor, buffers, position) {
  if (buffers.length === 0) return 0;
  try {
    return whenReady(() => fs.readvSync(descriptor, buffers, position));
  } catch (error) {
    // This is how a pipe ends on Windows.
    if (error.code === 'EOF') return 0;
    throw error;
  }
}
