// Makes dist/, which is the package. With the argument "example", bakes the example's atlases and serves it.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs/promises';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

import esbuild from 'esbuild';

import { buildCommand } from './build-command.js';
import { options } from './bundling.js';

process.chdir(fileURLToPath(new URL('.', import.meta.url)));
const run = (file, ...words) => execFileSync(file, words, { stdio: ['ignore', 2, 2] });

if (process.argv[2] === 'example') {
  const folder = process.argv[3] ?? '../../build/web-example';
  await fs.mkdir(folder, { recursive: true });
  await fs.copyFile('example/index.html', `${folder}/index.html`);
  for (const type of ['sdf', 'mtsdf']) {
    run(process.env.ISOGLYPH ?? '../../scripts/run', 'atlas', '-font', 'DejaVu Serif', '-chars', '[0x20, 0x7e], [0xa1, 0xff]',
      '-type', type, '-size', '32', '-pxrange', '24', '-imageout', `${folder}/${type}.png`, '-json', `${folder}/${type}.json`);
  }
  const context = await esbuild.context({ ...options, entryPoints: ['example/main.ts'], outdir: folder, write: false });
  const { port } = await context.serve({ host: '127.0.0.1', port: 0, servedir: folder });
  console.log(`http://127.0.0.1:${port}/`);
} else {
  await fs.rm('dist', { recursive: true, force: true });
  await esbuild.build({ ...options, entryPoints: ['src/index.ts'], outdir: 'dist' });
  run(process.execPath, createRequire(import.meta.url).resolve('typescript/bin/tsc'));
  await fs.copyFile('../../LICENSE', 'dist/LICENSE');
  await buildCommand();
}
