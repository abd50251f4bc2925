import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import readline from 'node:readline';

import { root } from './harness.js';

/** Writes the package's example page to a folder, and serves it, as `npm run example` does. */
export async function serveExample(folder) {
  const server = spawn('node', ['build.js', 'example', folder], { cwd: path.join(root, 'integrations/web'), stdio: ['ignore', 'pipe', 'ignore'] });
  const [address] = await once(readline.createInterface(server.stdout), 'line');
  return { address, server };
}
