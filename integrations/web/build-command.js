// Makes dist/command, which is what `npx isoglyph` runs, from the program that scripts/build-wasm builds.

import fs from 'node:fs/promises';
import { fileURLToPath } from 'node:url';

import esbuild from 'esbuild';

const local = (name) => fileURLToPath(new URL(name, import.meta.url));
const program = local('../../build/node/program');

export async function buildCommand() {
  // One CommonJS file is the quickest for Node to load, and each thread loads it again.
  await esbuild.build({
    entryPoints: [local('command/main.js')], outfile: local('dist/command/isoglyph.cjs'),
    bundle: true, platform: 'node', format: 'cjs', target: 'node20', minifyWhitespace: true,
    alias: { 'isoglyph:program': `${program}/program.cjs`, 'isoglyph:imports': local('command/imports.js') },
  });
  await fs.copyFile(`${program}/program.wasm`, local('dist/command/program.wasm'));
  await fs.cp(`${program}/licences`, local('dist/licences'), { recursive: true });
}
