// What the program imports, on each of its threads. src/node/imports.js has the list for the linker.

import os from 'node:os';
import { SHARE_ENV, Worker } from 'node:worker_threads';

import { fileCalls } from './file-calls.js';
import { Heap } from './heap.js';
import { fromWindows, toWindows } from './windows-paths.js';

const same = (path) => path;
const paths = process.platform === 'win32' ? { toSystem: toWindows, toProgram: fromWindows } : { toSystem: same, toProgram: same };

export function createImports(memory) {
  const heap = new Heap(memory);
  const answering = (answer) => (question, out, room) => heap.putString(answer(heap.string(question)), out, room);
  return {
    ...fileCalls(heap, paths),
    node_platform: answering(() => process.platform),
    node_variable: answering((name) => process.env[name] ?? ''),
    node_from_windows: answering(fromWindows),
    node_to_windows: answering(toWindows),
    // Unlike Emscripten's count, this count respects the process's CPU affinity.
    emscripten_num_logical_cores: () => os.availableParallelism(),
    // The random bytes only name temporary files, so node:crypto is not worth loading.
    random_get(out, size) {
      heap.bytes(out, size).forEach((_, i, bytes) => (bytes[i] = 256 * Math.random()));
      return 0;
    },
  };
}

export class Thread extends Worker {
  constructor(file, options) {
    super(file, {
      ...options,
      // Otherwise Node opens process.stdout, which takes time and makes a pipe non-blocking.
      stdout: true,
      stderr: true,
      // A copy of the environment would be case-sensitive, and so tell WINDIR from windir.
      env: SHARE_ENV,
      // One thread may close what another opened.
      trackUnmanagedFds: false,
    });
  }
}
