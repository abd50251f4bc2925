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
    // Unlike Emscripten's count, this one allows for the cores that the process is held to.
    emscripten_num_logical_cores: () => os.availableParallelism(),
    // This only names temporary files, so it is not worth loading node:crypto.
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
      // A copy of the environment would tell WINDIR from windir.
      env: SHARE_ENV,
      // One thread may close what another opened.
      trackUnmanagedFds: false,
    });
  }
}
