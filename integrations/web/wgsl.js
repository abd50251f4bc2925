// An esbuild plugin that makes the WGSL of isoglyph/three from the engine's own GLSL, with glslang and Dawn's tint.
// The result is kept in build/wgsl until that GLSL or this file changes.

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const here = fileURLToPath(new URL('.', import.meta.url));
const root = path.join(here, '../..');
const run = (file, ...words) => execFileSync(file, words, { encoding: 'utf8', stdio: ['ignore', 'pipe', 2] }).trim();

/** Both stages are compiled as fragment shaders with no inputs or outputs, since three.js writes the entry points. */
const wholeShader = (functions) => `#version 450
#extension GL_EXT_samplerless_texture_functions : require
layout(binding = 0) uniform texture2D iso_atlas;
layout(binding = 1) uniform sampler iso_sampler;
layout(binding = 2) uniform texture2D u_table;
#define u_atlas sampler2D(iso_atlas, iso_sampler)
${functions.replace('void iso_main()', 'void main()')}`;

async function glslOfEngine({ esbuild, initialOptions }, folder) {
  const outfile = path.join(folder, 'engine.mjs');
  const contents = 'export { loadEngine } from "./src/engine/engine.ts"; export * from "./src/three/glsl.ts";';
  await esbuild.build({ stdin: { contents, resolveDir: here }, bundle: true, format: 'esm', plugins: initialOptions.plugins, outfile });
  const { loadEngine, shaderFunctions, SHADERS } = await import(pathToFileURL(outfile));
  const batch = (await loadEngine()).createBatch({ atlasPages: 1 });
  return SHADERS.map((shader) => [shader, shaderFunctions(batch.shaders(shader), false)]);
}

async function translate(glsl, folder) {
  run(path.join(root, 'scripts/setup'), 'shaders');
  const tint = run(path.join(root, 'scripts/find-tool'), 'tint');
  const [source, spirv] = [path.join(folder, 'stage.frag'), path.join(folder, 'stage.spv')];
  const toWgsl = async (functions) => {
    await fs.writeFile(source, wholeShader(functions));
    execFileSync('glslangValidator', ['--quiet', '--target-env', 'vulkan1.1', source, '-o', spirv], { stdio: ['ignore', 2, 2] });
    // This leaves out the features that a shader lacks. Nothing that removes unused variables may run, as all outputs look unused.
    run('spirv-opt', '--eliminate-local-single-block', '--eliminate-local-single-store', '--eliminate-dead-branches', '--eliminate-dead-functions', spirv, '-o', spirv);
    return run(tint, '--format', 'wgsl', '--allow-non-uniform-derivatives', 'true', spirv)
      .replace(/^(diagnostic\(|@group\().*\n/gm, '').replace(/@fragment\s+fn main\(/, 'fn iso_main(').replace(/^\s+/gm, '');
  };
  const all = {};
  for (const [shader, { vertex, fragment }] of glsl) all[shader] = { vertex: await toWgsl(vertex), fragment: await toWgsl(fragment) };
  return JSON.stringify(all);
}

export const generatedWgsl = {
  name: 'generated-wgsl',
  setup(build) {
    build.onResolve({ filter: /^shaders\.wgsl$/ }, ({ path: name }) => ({ path: name, namespace: 'wgsl' }));
    build.onLoad({ filter: /./, namespace: 'wgsl' }, async () => {
      const cache = path.join(root, 'build/wgsl');
      await fs.mkdir(cache, { recursive: true });
      // Several tests may pack the package at once.
      const folder = await fs.mkdtemp(path.join(cache, 'work-'));
      try {
        const glsl = await glslOfEngine(build, folder);
        const hash = createHash('sha256').update(JSON.stringify(glsl)).update(await fs.readFile(new URL(import.meta.url))).digest('hex');
        const [made, kept] = [path.join(folder, 'made.json'), path.join(cache, `${hash.slice(0, 16)}.json`)];
        await fs.access(kept).catch(async () => {
          await fs.writeFile(made, await translate(glsl, folder));
          await fs.rename(made, kept);
        });
        return { contents: await fs.readFile(kept), loader: 'json' };
      } finally {
        await fs.rm(folder, { recursive: true });
      }
    });
  },
};
