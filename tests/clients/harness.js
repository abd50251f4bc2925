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
export const root = path.join(here, '../..');
export const program = process.env.ISOGLYPH ?? path.join(root, 'build/isoglyph');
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
    const file = path.join({ work: folder, pages: here }[name.split('/')[1]] ?? root, name);
    const body = await fs.readFile(file).catch(() => null);
    response.writeHead(body ? 200 : 404, { 'content-type': types[path.extname(name)] ?? '' });
    response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

export const launch = () => chromium.launch({
  executablePath: output('sh', '-c', 'command -v chromium || command -v chromium-browser'),
  args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
});

/** Saves a picture of the page, if $PICTURES is a folder. */
export async function keepPicture(page, name) {
  if (process.env.PICTURES) await page.screenshot({ path: path.join(process.env.PICTURES, `${name}.png`) });
}

export async function start() {
  const folder = await fs.mkdtemp(path.join(os.tmpdir(), 'isoglyph-clients-'));
  const work = path.join(folder, 'work');
  await fs.mkdir(work);
  await fs.writeFile(path.join(work, 'index.html'), '<!doctype html><link rel=icon href=data:,>');
  const server = await serve(folder);
  const browser = await launch();
  return {
    work,
    browser,
    isoglyph: (...words) => execFileSync(program, words, { cwd: work, stdio: 'pipe' }),
    files: () => fs.readdir(work),
    share: (fileName) => fs.copyFile(fontPath(fileName), path.join(work, fileName)),

    /** Calls a function of a module in pages/. */
    async draw(module, options, { name = 'draw', deviceScaleFactor = 1 } = {}) {
      const page = await browser.newPage({ deviceScaleFactor });
      const problems = [];
      page.on('pageerror', (error) => problems.push(error.message));
      page.on('response', (reply) => reply.ok() || problems.push(`${reply.url()} is missing`));
      await page.goto(`http://127.0.0.1:${server.address().port}/work/index.html`);
      const result = await page.evaluate(
        async ([url, call, given]) => (await import(url))[call](given), [`/pages/${module}.js`, name, options]);
      await keepPicture(page, `${module}-${Date.now()}`);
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
