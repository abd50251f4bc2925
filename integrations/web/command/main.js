#!/usr/bin/env node
// The package's command. It starts the C++ program, which is compiled to WebAssembly and does all the rest.

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isMainThread } from 'node:worker_threads';

// On a worker, loading this module is what starts one of the program's threads.
import createProgram from 'isoglyph:program';

/** A shorter run would end before a helper thread had paid for its start. V8's compiler needs one core at first. */
const FIRST_HELPER_MS = os.availableParallelism() > 2 ? 60 : 160;
const NEXT_HELPER_MS = 10;

function instantiateWasm(imports, receive) {
  const module = new WebAssembly.Module(fs.readFileSync(path.join(__dirname, 'program.wasm')));
  receive(new WebAssembly.Instance(module, imports), module);
}

async function run() {
  const program = await createProgram({
    thisProgram: 'isoglyph', arguments: process.argv.slice(2), instantiateWasm, onExit: (status) => process.exit(status),
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.once(signal, () => {
      program._node_before_ending();
      process.kill(process.pid, signal);
    });
  }
  setTimeout(() => setInterval(program._node_add_helper, NEXT_HELPER_MS), FIRST_HELPER_MS);
}

/** The program reports its own errors. This function reports errors of the JavaScript engine that runs the program. */
function report(error) {
  const message = /WebAssembly\.Memory/.test(error.message)
    ? 'Node.js cannot reserve memory for WebAssembly, which takes 10 GB of address space; raise `ulimit -v`' : error.stack;
  fs.writeSync(2, `error: ${message}\n`);
  process.exit(1);
}

if (isMainThread) {
  process.on('uncaughtException', report);
  run().catch(report);
}
