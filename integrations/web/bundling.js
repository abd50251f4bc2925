// How esbuild reads the package's source, for the package and for its example page.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs/promises';
import { fileURLToPath } from 'node:url';

const modules = new URL('../../build/web/modules/', import.meta.url);

/** Returns the unpacked size in four bytes, followed by the LZMA stream. */
function pack(plain) {
  const size = Buffer.alloc(4);
  size.writeUInt32LE(plain.length);
  return Buffer.concat([size, execFileSync('xz', ['--format=lzma', '--lzma1=preset=9e,dict=2MiB,pb=0'], { input: plain, maxBuffer: 2 ** 26 })]);
}

/** See src/engine/modules.d.ts. */
const packedModules = {
  name: 'packed-modules',
  setup(build) {
    build.onResolve({ filter: /^\w+\.wasm$/ }, ({ path }) => ({ path, namespace: 'wasm' }));
    build.onLoad({ filter: /./, namespace: 'wasm' }, async ({ path }) => {
      const file = fileURLToPath(new URL(path, modules));
      const plain = await fs.readFile(file);
      return { contents: path === 'unpacker.wasm' ? plain : pack(plain), loader: 'base64' };
    });
  },
};

/** See src/map/worker-source.d.ts. */
const workerAsText = {
  name: 'worker',
  setup(build) {
    build.onResolve({ filter: /^map-worker$/ }, ({ path }) => ({ path, namespace: 'worker' }));
    build.onLoad({ filter: /./, namespace: 'worker' }, async () => {
      const entryPoints = [fileURLToPath(new URL('src/map/worker.ts', import.meta.url))];
      const { outputFiles } = await build.esbuild.build({ entryPoints, bundle: true, minify: true, target: 'es2022', write: false });
      return { contents: outputFiles[0].text, loader: 'text' };
    });
  },
};

export const shadersWithoutComments = {
  name: 'shaders',
  setup(build) {
    build.onLoad({ filter: /\.(glsl|vert|frag)$/ }, async ({ path }) =>
      ({ contents: (await fs.readFile(path, 'utf8')).replace(/ *\/\/.*/g, '').replace(/\n\s+/g, '\n'), loader: 'text' }));
  },
};

export const options = {
  bundle: true, splitting: true, format: 'esm', target: 'es2022', chunkNames: 'parts/[name]-[hash]',
  minifyWhitespace: true, minifySyntax: true, plugins: [packedModules, workerAsText, shadersWithoutComments],
};
