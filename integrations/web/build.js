// Makes dist/, which is the package. With the argument "example", writes the example page and serves it.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs/promises';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

import esbuild from 'esbuild';

import { buildCommand } from './build-command.js';
import { options } from './bundling.js';
import { generatedWgsl } from './wgsl.js';
import { writeExample } from './example-site.js';

process.chdir(fileURLToPath(new URL('.', import.meta.url)));
const run = (file, ...words) => execFileSync(file, words, { stdio: ['ignore', 2, 2] });

// ISOGLYPH_BUILT is for those who have just run that script.
if (!process.env.ISOGLYPH_BUILT) run('../../scripts/build-wasm');
if (process.argv[2] === 'example') {
  const folder = process.argv[3] ?? '../../build/web-example';
  await writeExample(folder);
  const context = await esbuild.context({});
  const { port } = await context.serve({ host: '127.0.0.1', port: 0, servedir: folder });
  console.log(`http://127.0.0.1:${port}/`);
} else {
  await fs.rm('dist', { recursive: true, force: true });
  await esbuild.build({ ...options, entryPoints: { index: 'src/index.ts', three: 'src/three/index.ts' }, outdir: 'dist',
    external: ['three'], plugins: [...options.plugins, generatedWgsl] });
  run(process.execPath, createRequire(import.meta.url).resolve('typescript/bin/tsc'));
  await fs.copyFile('../../LICENSE', 'dist/LICENSE');
  await buildCommand();
}
