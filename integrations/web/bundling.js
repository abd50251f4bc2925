// How esbuild reads the package's source, for the package and for its example page.

import fs from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import zlib from 'node:zlib';

const modules = new URL('../../build/web/modules/', import.meta.url);

/** See src/engine/modules.d.ts. */
const packedModules = {
  name: 'packed-modules',
  setup(build) {
    build.onResolve({ filter: /^\w+\.wasm$/ }, ({ path }) => ({ path, namespace: 'wasm' }));
    build.onLoad({ filter: /./, namespace: 'wasm' }, async ({ path }) => {
      const file = fileURLToPath(new URL(path, modules));
      return { contents: zlib.gzipSync(await fs.readFile(file), { level: 9 }), loader: 'base64', watchFiles: [file] };
    });
  },
};

export const options = {
  bundle: true, splitting: true, format: 'esm', target: 'es2022', chunkNames: 'parts/[name]-[hash]',
  loader: { '.glsl': 'text', '.vert': 'text', '.frag': 'text' }, plugins: [packedModules],
};
