// A folder to bake into, served on loopback to a headless Chromium.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs/promises';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

import { chromium } from 'playwright-core';

const here = path.dirname(fileURLToPath(import.meta.url));
const program = process.env.ISOGLYPH ?? path.join(here, '../../build/isoglyph');
const types = { '.js': 'text/javascript', '.mjs': 'text/javascript', '.html': 'text/html' };

const output = (file, ...words) => execFileSync(file, words, { encoding: 'utf8' }).trim();

export function fontPath(fileName) {
  const [found] = output('find', '/usr/share/fonts', '-name', fileName).split('\n');
  assert.ok(found, `the font ${fileName} is not installed; scripts/test installs it`);
  return found;
}

async function serve(folder) {
  const server = http.createServer(async (request, response) => {
    // MapLibre's worker adds a query string.
    const name = path.normalize(decodeURIComponent(new URL(request.url, 'http://x').pathname));
    const file = path.join(name.startsWith('/work/') ? folder : here, name);
    const body = await fs.readFile(file).catch(() => null);
    response.writeHead(body ? 200 : 404, { 'content-type': types[path.extname(name)] ?? '' });
    response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

export async function start() {
  const folder = await fs.mkdtemp(path.join(os.tmpdir(), 'isoglyph-clients-'));
  const work = path.join(folder, 'work');
  await fs.mkdir(work);
  await fs.writeFile(path.join(work, 'index.html'), '<!doctype html><link rel=icon href=data:,>');
  const server = await serve(folder);
  const browser = await chromium.launch({
    executablePath: output('sh', '-c', 'command -v chromium || command -v chromium-browser'),
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  });
  return {
    isoglyph: (...words) => execFileSync(program, words, { cwd: work, stdio: 'pipe' }),
    files: () => fs.readdir(work),
    share: (fileName) => fs.copyFile(fontPath(fileName), path.join(work, fileName)),

    /** Calls the `draw` of a module in pages/, and saves its picture if $PICTURES is a folder. */
    async draw(module, options) {
      const page = await browser.newPage();
      const problems = [];
      page.on('pageerror', (error) => problems.push(error.message));
      page.on('response', (reply) => reply.ok() || problems.push(`${reply.url()} is missing`));
      await page.goto(`http://127.0.0.1:${server.address().port}/work/index.html`);
      const result = await page.evaluate(
        async ([url, given]) => (await import(url)).draw(given), [`/pages/${module}.js`, options]);
      if (process.env.PICTURES) {
        await page.screenshot({ path: path.join(process.env.PICTURES, `${module}-${Date.now()}.png`) });
      }
      await page.close();
      assert.deepEqual(problems, []);
      return result;
    },

    async stop() {
      await browser.close();
      server.close();
      await fs.rm(folder, { recursive: true });
    },
  };
}
