// The manual's first example, from the packed tarball, in each way that a page is built.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test, { after, before } from 'node:test';

import esbuild from 'esbuild';
import * as vite from 'vite';

import { assertDrawsFirstPage } from './first-page.js';
import { fontPath, installPackage, root, start } from './harness.js';
import { examplesOf } from './manual.js';
import { assertAlike, pixelsOf } from './pixels.js';

const [example] = examplesOf('docs/web.md', 'js');
const [baked] = examplesOf('docs/web-atlases.md', 'js');
const IMPORT_MAP = '<script type=importmap>{"imports": {"isoglyph": "./node_modules/isoglyph/dist/index.js"}}</script>';

let site;
const inWork = (name) => path.join(site.work, name);

function writePage(name, script, head = '') {
  fs.writeFileSync(inWork(`${name}.js`), `${script}\nwindow.picture = document.querySelector('canvas').toDataURL();`);
  fs.writeFileSync(inWork(`${name}.html`), `<!doctype html><meta charset=utf-8><link rel=icon href=data:,>${head}
    <canvas style="width: 600px; height: 150px"></canvas><script type=module src="./${name}.js"></script>`);
}

before(async () => {
  site = await start();
  await installPackage(site.work);
  fs.copyFileSync(fontPath('Inter-roman.var.ttf'), inWork('Inter.ttf'));
  fs.copyFileSync(path.join(root, 'node_modules/@fontsource-variable/inter/files/inter-cyrillic-wght-normal.woff2'), inWork('Inter.woff2'));
  site.isoglyph('atlas', '-font', 'DejaVu Sans', '-style', 'sticker', '-imageout', 'font.png', '-json', 'font.json');
  fs.writeFileSync(inWork('expected.json'), JSON.stringify({ width: 600, height: 150,
    labels: [{ text: 'Łódź Москва', font: 'Inter.ttf', style: 'sticker', size: 72, position: [20, 100] }] }));
  site.isoglyph('render', 'expected.json', '-o', 'expected.png');
});
after(() => site.stop());

/** Gives the page's picture, and how many WebAssembly modules its scripts had, in Base64. It may ask only its own host. */
async function visit(address) {
  const page = await site.browser.newPage();
  const [problems, scripts] = [[], []];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => ['assert', 'warning', 'error'].includes(message.type()) && !message.text().includes('GPU stall') && problems.push(message.text()));
  page.on('request', (request) => request.url().includes(new URL(address).origin) || problems.push(`it has asked for ${request.url()}`));
  page.on('response', (reply) => reply.request().resourceType() === 'script' && scripts.push(reply.text()));
  await page.goto(address);
  const picture = await page.waitForFunction(() => window.picture).then((handle) => handle.jsonValue(), (error) => assert.fail(`${error.message} ${problems}`));
  const modules = (await Promise.all(scripts)).join('').match(/["'`][A-Za-z\d+/]{4000}/g)?.length ?? 0;
  await page.close();
  assert.deepEqual(problems, []);
  fs.writeFileSync(inWork('drawn.png'), Buffer.from(picture.split(',')[1], 'base64'));
  return { pixels: pixelsOf(inWork('drawn.png')), modules };
}

const WAYS = {
  async 'a bare module script'(name) {
    return `${site.origin}/work/${name}.html`;
  },
  async esbuild(name) {
    await esbuild.build({ absWorkingDir: site.work, entryPoints: [`${name}.js`], bundle: true, splitting: true, minify: true, format: 'esm', outdir: '.', allowOverwrite: true });
    return `${site.origin}/work/${name}.html`;
  },
  async 'Vite’s build'(name) {
    await vite.build({ root: site.work, base: './', logLevel: 'error', build: { outDir: 'built', rollupOptions: { input: inWork(`${name}.html`) } } });
    for (const file of ['Inter.ttf', 'Inter.woff2', 'font.json', 'font.png']) fs.copyFileSync(inWork(file), inWork(`built/${file}`));
    return `${site.origin}/work/built/${name}.html`;
  },
  async 'Vite’s server'(name, context) {
    const server = await vite.createServer({ root: site.work, logLevel: 'error', server: { host: '127.0.0.1', port: 0, hmr: false }, optimizeDeps: { entries: `${name}.html` } });
    context.after(() => server.close());
    return `${(await server.listen()).resolvedUrls.local[0]}${name}.html`;
  },
};

for (const [way, build] of Object.entries(WAYS)) {
  test(`a page from ${way} draws, and downloads only the modules that it uses`, async (context) => {
    const open = async (name, script) => {
      writePage(name, script, way.includes('bare') ? IMPORT_MAP : '');
      return visit(await build(name, context));
    };
    const live = await open('live', example);
    assertAlike(live.pixels, pixelsOf(inWork('expected.png')), undefined, way, 0.99);
    const [packed, old] = [await open('packed', example.replace('Inter.ttf', 'Inter.woff2').replace('Łódź ', '')), await open('baked', baked)];
    assert.deepEqual([live, packed, old].map(({ modules }) => modules), [2, 3, 0], 'the unpacker, the engine, and the decoder of WOFF2');
    for (const { pixels } of [packed, old]) assert.ok(new Set(pixels).size > 100);
  });
}

test('one file from esbuild has the engine only if the page uses it', async () => {
  for (const [name, script, modules] of [['one-live', example, 3], ['one-baked', baked, 0]]) {
    writePage(name, script);
    await esbuild.build({ absWorkingDir: site.work, entryPoints: [`${name}.js`], bundle: true, format: 'esm', outfile: `${name}.js`, allowOverwrite: true });
    assert.equal((await visit(`${site.origin}/work/${name}.html`)).modules, modules);
  }
});

test('the manual’s other examples run, in a page and in a build script', async () => {
  const [, fonts, loop, carets, bake] = examplesOf('docs/web.md', 'js');
  for (const [name, weight] of [['latin', 400], ['latin-bold', 700]]) {
    fs.copyFileSync(path.join(root, `node_modules/@fontsource/noto-sans/files/noto-sans-latin-${weight}-normal.woff2`), inWork(`${name}.woff2`));
  }
  fs.symlinkSync(path.join(root, 'node_modules/@fontsource/noto-sans-jp'), inWork('noto-sans-jp'));
  fs.symlinkSync(path.join(root, 'node_modules/twemoji-colr-font/twemoji.woff2'), inWork('twemoji.woff2'));
  site.requests.length = 0;
  writePage('more', `${example}${fonts}await batch.ready();\n${loop}${carets}console.assert(top[1] < bottom[1] && selection.length === 1);
await new Promise(requestAnimationFrame);`, IMPORT_MAP);
  assert.ok(new Set((await visit(`${site.origin}/work/more.html`)).pixels).size > 100);
  for (const file of [/latin-bold.woff2/, /noto-sans-jp-\d+-400/, /twemoji/]) assert.match(site.requests.join(), file);

  fs.writeFileSync(inWork('bake.js'), bake);
  execFileSync('node', ['bake.js'], { cwd: site.work });
  assert.equal(JSON.parse(site.isoglyph('layout', '--font', 'title.json', 'Title')).glyphs.length, 5);
});

test('the first page’s project draws', async (context) => {
  const [[html], [script]] = ['html', 'js'].map((language) => examplesOf('docs/start/web.md', language));
  const project = inWork('hello-text');
  const font = 'node_modules/@fontsource/noto-sans/files/noto-sans-latin-700-normal.woff2';
  for (const name of [font, 'node_modules/@fontsource/noto-sans/package.json']) fs.cpSync(path.join(root, name), path.join(project, name));
  fs.writeFileSync(path.join(project, 'index.html'), html);
  fs.writeFileSync(path.join(project, 'main.js'), script);
  const server = await vite.createServer({ root: project, logLevel: 'error', server: { host: '127.0.0.1', port: 0, hmr: false } });
  context.after(() => server.close());

  const page = await site.browser.newPage();
  context.after(() => page.close());
  await page.goto((await server.listen()).resolvedUrls.local[0]);
  // The first frame gives the canvas its size.
  await page.waitForFunction(() => document.querySelector('canvas').width === 600);
  await page.locator('canvas').screenshot({ path: inWork('first.png') });
  assertDrawsFirstPage('web', inWork('first.png'), { text: 'Hello, web', font: path.join(project, font), style: 'sticker', size: 80, position: [300, 115], align: 'center' });
});
