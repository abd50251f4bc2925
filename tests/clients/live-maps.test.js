// The label layers for MapLibre and Leaflet, from the packed tarball, in Chromium and on local data.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test, { after, before } from 'node:test';

import { GeoJSONVT } from '@maplibre/geojson-vt';
import { fromGeojsonVt } from '@maplibre/vt-pbf';
import esbuild from 'esbuild';
import * as vite from 'vite';

import { countriesAt, townsOver } from '../../integrations/web/example-maps.js';
import { installPackage, keepPicture, root, start } from './harness.js';
import { examplesOf, textOf } from './manual.js';

const flight = JSON.parse(fs.readFileSync(new URL('flight.json', import.meta.url)));
const KINDS = ['maplibre', 'leaflet'];

let site;
const inWork = (name) => path.join(site.work, name);
const bundle = (entry, outdir) => esbuild.build({
  absWorkingDir: site.work, entryPoints: [`./${entry}`], outdir, bundle: true, splitting: true, format: 'esm',
  plugins: [{ name: 'maplibre', setup: (build) => build.onResolve({ filter: /^maplibre-gl$/ }, () => ({ path: '/node_modules/maplibre-gl/dist/maplibre-gl.mjs', external: true })) }],
});

before(async () => {
  site = await start('--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1');
  await installPackage(site.work);
  for (const name of ['leaflet', 'maplibre-gl', '@types']) fs.symlinkSync(path.join(root, 'node_modules', name), inWork(`node_modules/${name}`));
  await site.share('Lato-Regular.ttf');
  fs.writeFileSync(inWork('towns.geojson'), JSON.stringify(townsOver(100_000)));
  fs.writeFileSync(inWork('countries.geojson'), JSON.stringify(await countriesAt('110m')));
  fs.copyFileSync(new URL('pages/live-maps.js', import.meta.url), inWork('live-maps.js'));
  await bundle('live-maps.js', 'out');
});
after(() => site.stop());

async function withPage(work) {
  const page = await site.browser.newPage();
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => /WebGL: |GL_INVALID/.test(message.text()) && !message.text().includes('CONTEXT_LOST') && problems.push(message.text()));
  try {
    return await work(page);
  } finally {
    await page.close();
    assert.deepEqual(problems, []);
  }
}

const run = (name, options, functions = {}) => withPage(async (page) => {
  for (const entry of Object.entries(functions)) await page.exposeFunction(...entry);
  await page.goto(`${site.origin}/work/index.html`);
  const result = await page.evaluate(async ([call, given]) => (await import('/work/out/live-maps.js'))[call](given), [name, options]);
  await keepPicture(page, `live-${name}-${options?.kind ?? ''}`);
  return result;
});

for (const kind of KINDS) {
  test(`in ${kind}, names are apart and on their features after each leg of a flight, and a pan or a zoom changes none`, async () => {
    const legs = flight.legs.filter(([leg]) => kind === 'maplibre' || !/turn|tilt/.test(leg));
    const { results, twins, messages } = await run('fly', { kind, start: flight.start, legs, frames: 12 });
    assert.deepEqual(messages, []);
    assert.ok(twins > 20);
    for (const result of results) {
      const { leg, changes, names, overlapping, townsAway } = result;
      assert.ok(names > 25 && overlapping === 0 && townsAway === 0 && (changes === 0 || /turn|tilt/.test(leg)), JSON.stringify(result));
    }
    const [all, away] = ['areaPixels', 'areaPixelsAway'].map((key) => results.reduce((sum, result) => sum + result[key], 0));
    assert.ok(all > 100 && away < all / 20, `${away} of ${all} pixels of countries' names are outside them`);
  });

  test(`in ${kind}, features change while it runs, and come back with the layer`, async () => {
    const { steps, picked, messages } = await run('edit', { kind });
    assert.deepEqual(steps, ['towns a Alder', 'towns 7 Cedar <b>,towns a Ash', 'towns a Ash', '', 'more d Damson,towns a Ash']);
    assert.deepEqual(picked, ['7', undefined]);
    assert.deepEqual([...new Set(messages)], ['the layer "towns": features[1] is skipped: its coordinates are not a longitude and a latitude, in that order',
      'cannot load missing.geojson: the server answers 404']);
  });

  test(`in ${kind}, a layer that is removed leaves no worker and nothing on the GPU`, async () => {
    assert.deepEqual(await run('cleanUp', { kind }), { counts: [true, 0, true, 0, true, 0], canvases: 0, messages: [] });
  });
}

test('a mistake in the options is told once, and the page goes on', async () => {
  fs.writeFileSync(inWork('rules.json'), '\uFEFF// Saved by hand.\r\n{"rules": [{"size": "x//y", /* none */ "minZoom": 5}]}\r\n');
  assert.deepEqual(await run('refuse', { options: { rules: 'rules.json' } }), { names: 0, messages: [] });
  for (const [options, message] of [
    [{ rules: { rules: [{ size: [[2, 9], [1, 9]] }] } }, /rules\[0\]\.size\[1\]\[0\]/], [{ rules: 'none.json' }, /cannot load the rules none\.json/],
    [{ font: 'none.ttf' }, /cannot load none\.ttf/], [{ font: undefined }, /font/], [{ layers: { towns: 'Lato-Regular.ttf' } }, /the layer "towns"/],
    [{ rules: { rules: [{ size: [[4, 8], [5, 30]] }] } }, /grows no faster than the map/], [{ layers: { towns: [{ type: 'Point', coordinates: [null, 0] }] } }, /no coordinates/],
    [{ nameProperty: 'title' }, /the properties there are name/],
  ]) {
    const { names, messages } = await run('refuse', { options });
    assert.equal(names, 0);
    assert.equal(messages.length, 1, messages.join('\n'));
    assert.match(messages[0], message);
  }
  assert.deepEqual(await run('refuse', { options: { rules: { rules: [{ icon: 'none.svg' }] }, fade: 1 } }),
    { names: 1, messages: ['a LabelLayer has no option "fade"', 'cannot load none.svg: the server answers 404'] });
  assert.match((await run('refuse', { options: { rules: 'none.json' } })).rejection, /cannot load the rules/);
});

test('in MapLibre the layer follows its visibility, new rules, a new style and a lost context', async () => {
  assert.deepEqual(await run('restyle'), { steps: ['Alder', '', 'Alder', 'ALDER', '', 'ALDER', 'ALDER'], picked: true, messages: [] });
});

test('blur and contrast halos read the live map', async () => {
  const { before: [blurred, contrasted, bare], after: [reddened], messages } = await run('halos');
  assert.deepEqual(messages, []);
  assert.ok(bare.least < 60 && bare.most > 200, 'the stripes show');
  assert.ok(blurred.most - blurred.least < 30 && blurred.least > 80 && blurred.most < 190 && blurred.red === 0, JSON.stringify(blurred));
  assert.ok(contrasted.least > 150, JSON.stringify(contrasted));
  assert.ok(reddened.red > 70, JSON.stringify(reddened));
});

test('pieces of vector tiles are joined, and a town keeps its side from tile to tile', async () => {
  const feature = (id, name, type, coordinates) => ({ type: 'Feature', id, properties: { name }, geometry: { type, coordinates } });
  // Each crosses the meridian, which is an edge of tiles at every zoom. No half of the river or of the land holds its name.
  const layers = {
    towns: [feature(1, 'Edge', 'Point', [0.001, 2]), feature(2, 'Near', 'Point', [0.3, 2.1])],
    rivers: [feature(3, 'Long Winding River', 'LineString', [[-1.6, 4], [0, 4.1], [1.6, 4]])],
    lands: [feature(4, 'Middleland', 'Polygon', [[[-3, -0.8], [3, -0.8], [3, 0.8], [-3, 0.8], [-3, -0.8]]])],
  };
  const indices = Object.entries(layers).map(([name, features]) => [name, new GeoJSONVT({ type: 'FeatureCollection', features })]);
  const tileBytes = (...tile) => [...fromGeojsonVt(Object.fromEntries(indices.map(([name, index]) => [name, index.getTile(...tile) ?? { features: [] }])), { version: 2 })];
  const views = [{ center: [0, 2], zoom: 5 }, { center: [0, 2], zoom: 5.6 }, { center: [0, 2], zoom: 6.1 }, { center: [0, 2], zoom: 10 }];
  const { results, layers: left, messages } = await run('tiles', { views }, { tileBytes });
  assert.deepEqual([messages, left], [[], []]);
  for (const names of results.slice(0, 3)) {
    assert.deepEqual(names.map(({ id, name }) => `${id} ${name}`), ['4 Middleland', '3 Long Winding River', '1 Edge', '2 Near']);
    assert.ok(Math.hypot(...names[0].at) < 0.4 && Math.abs(names[1].at[1] - 4.05) < 0.1);
  }
  const edges = results.map((names) => names.find(({ name }) => name === 'Edge'));
  assert.equal(new Set(edges.map(({ side }) => side.join())).size, 1);
  assert.ok(Math.hypot(edges[3].at[0] - 0.001, edges[3].at[1] - 2) < 0.0004, 'the finest tile gives its place');
});

test('on the globe there are no names until the map is flat', async () => {
  const { far, error, messages } = await run('globe');
  assert.deepEqual([far, messages], [0, ['isoglyph shows no labels while the map is drawn as a globe']]);
  assert.ok(error < 0.01);
});

test('in CRS.Simple a name follows Leaflet’s animated zoom, at its own size', async () => {
  const { first, last, frames, error, messages } = await run('zoomSimple');
  assert.deepEqual([Math.round(first.x), Math.round(first.y), messages], [420, 200, []]);
  assert.ok(error < 1 && last.x > 600, `${error} ${last.x}`);
  assert.ok(frames.some(({ x }) => x > first.x + 5 && x < last.x - 5), JSON.stringify(frames));
  frames.forEach(({ x, width }, i) => assert.ok(x >= (frames[i - 1]?.x ?? 0) - 1 && Math.abs(width - (first.right - first.left)) < 0.01));
});

test('the manual’s examples have types, and run from Vite’s build', async () => {
  const [maplibre, leaflet, ...more] = examplesOf('docs/live-maps.md', 'js');
  const scripts = {
    maplibre: `import { Map } from 'maplibre-gl';
      const map = new Map({ container: 'map', center: [10, 48], zoom: 3, style: { version: 8, layers: [], sources: { osm: { type: 'geojson', data: 'towns.geojson' } } } });
      ${maplibre}${more.join('')}await map.once('load');`,
    leaflet,
  };
  fs.copyFileSync(inWork('Lato-Regular.ttf'), inWork('NotoSans.ttf'));
  fs.writeFileSync(inWork('tsconfig.json'), JSON.stringify({ compilerOptions: { strict: true, noEmit: true, module: 'preserve', target: 'es2022', types: [] }, files: KINDS.map((kind) => `${kind}.ts`) }));
  for (const kind of KINDS) {
    fs.writeFileSync(inWork(`${kind}.ts`), `${scripts[kind]}\nawait labels.idle();\ndocument.title = String(labels.names().length);`);
    fs.writeFileSync(inWork(`${kind}.html`), `<!doctype html><meta charset=utf-8><div id=map style="height: 400px"></div><script type=module src="./${kind}.ts"></script>`);
  }
  execFileSync(path.join(root, 'node_modules/.bin/tsc'), { cwd: site.work, stdio: 'inherit' });
  await vite.build({
    root: site.work, base: './', logLevel: 'error',
    build: { outDir: 'built', rollupOptions: { input: KINDS.map((kind) => inWork(`${kind}.html`)), external: ['maplibre-gl'], output: { paths: { 'maplibre-gl': '/node_modules/maplibre-gl/dist/maplibre-gl.mjs' } } } },
  });
  for (const file of ['NotoSans.ttf', 'towns.geojson', 'countries.geojson']) fs.copyFileSync(inWork(file), inWork(`built/${file}`));
  for (const kind of KINDS) {
    const count = await withPage(async (page) => {
      await page.goto(`${site.origin}/work/built/${kind}.html`);
      return (await page.waitForFunction(() => document.title)).jsonValue();
    });
    assert.ok(Number(count) > 40, `${kind}: ${count}`);
  }
});

test('the first live map runs as its page gives it', async () => {
  const manual = 'docs/start/live-map.md';
  const project = inWork('first');
  const inProject = (name) => path.join(project, name);
  fs.mkdirSync(inProject('node_modules/@fontsource'), { recursive: true });
  // The packages that the page installs. isoglyph is in the folder above.
  for (const name of textOf(manual).match(/(?<=^npm install ).*/gm).join(' ').split(' ').filter((word) => !word.endsWith('.tgz'))) {
    const folder = `node_modules/${name.replace(/@\d+$/, '')}`;
    fs.symlinkSync(path.join(root, folder), inProject(folder));
  }
  const [makeData, main] = examplesOf(manual, 'js');
  fs.writeFileSync(inProject('make-data.mjs'), makeData);
  fs.writeFileSync(inProject('index.html'), examplesOf(manual, 'html')[0]);
  fs.writeFileSync(inProject('main.js'), `${main}Object.assign(window, { example: { map, labels } });`);
  execFileSync(process.execPath, ['make-data.mjs'], { cwd: project });
  await vite.build({ root: project, base: './', logLevel: 'error' });

  await withPage(async (page) => {
    const warnings = [];
    page.on('console', (message) => message.text().includes('isoglyph') && warnings.push(message.text()));
    const namesAt = (zoom) => page.evaluate(async (to) => {
      const { map, labels } = globalThis.example;
      await map.jumpTo({ zoom: to }).once('idle');
      await labels.idle();
      return labels.names().map(({ name }) => name);
    }, zoom);
    await page.setViewportSize({ width: 800, height: 500 });
    await page.goto(`${site.origin}/work/first/dist/index.html`);
    const far = await namesAt(4);
    assert.ok(await page.evaluate(() => globalThis.example.map.queryRenderedFeatures().length) > 10, 'MapLibre draws the countries');
    await keepPicture(page, 'start-live-map');
    const near = await namesAt(6);
    assert.ok(far.includes('Rome') && far.some((name) => /^France$/i.test(name)) && !far.includes('Florence'), far.join());
    assert.ok(near.includes('Florence'), near.join());
    assert.deepEqual(warnings, []);
  });
});
