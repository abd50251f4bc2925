// The web runtime, as `npm pack` gives it, against the program.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import test, { after, before } from 'node:test';
import zlib from 'node:zlib';

import { bakeAtlases, inCodePoints, readVectors, testLayouts, testStyles, vectorsPath } from '../vectors/vectors.js';
import { fontPath, installPackage, root, start } from './harness.js';
import { examplesOf } from './manual.js';
import { assertAlike, pixelsOf } from './pixels.js';

const roboto = fontPath('Roboto-Regular.ttf');
const ARABIC = 'سلطنة عُمان';
const HINDI = 'हिमालय क्षेत्र';

let site;
const inWork = (name) => path.join(site.work, name);
const run = (file, ...words) => execFileSync(file, words, { cwd: site.work, encoding: 'utf8', stdio: 'pipe' });
const bake = (name, ...flags) => site.isoglyph('atlas', ...flags, '-imageout', `${name}.png`, '-json', `${name}.json`);
const writeJson = (name, value) => fs.writeFileSync(inWork(name), JSON.stringify(value));
const inRows = (labels, step = 60) => labels.map((label, i) => ({ position: [24 + 300 * (i % 2), 54 + step * (i >> 1)], ...label }));

before(async () => {
  site = await start();
  await installPackage(site.work);

  fs.writeFileSync(inWork('lines.txt'), `${ARABIC}\n${HINDI}\n`);
  fs.writeFileSync(inWork('latin.txt'), 'office flask\n');
  bake('wide', '-font', roboto, '-chars', '[0x20, 0x7e], 0xe9, 0x2014', '-text', 'latin.txt', '-type', 'mtsdf', '-size', '40', '-pxrange', '54');
  bake('scripts', '-type', 'mtsdf', '-size', '40', '-pxrange', '20', '-font', fontPath('NotoSansArabic-Regular.ttf'), '-text', 'lines.txt',
    '-and', '-font', fontPath('NotoSansDevanagari-Regular.ttf'), '-and', '-font', roboto, '-chars', '[0x20, 0x7e]');
  run('convert', '-size', '600x301', 'gradient:#e8dcb0-#7fa070', 'PNG24:ground.png');
  run('convert', '-size', '600x301', 'pattern:crosshatch45', '-transparent', 'white', '-fill', '#402818', '-colorize', '100', 'PNG32:roads.png');
  writeJson('bare.json', { background: ['ground.png', 'roads.png'] });
  site.isoglyph('render', 'bare.json', '-o', 'whole.png');
});
after(() => site.stop());

function assertAsOnTheCpu(context, drawn, scene, scale = 1) {
  const render = (labels) => {
    writeJson('expected.json', { ...scene, labels });
    site.isoglyph('render', 'expected.json', '--scale', `${scale}`, '-o', 'expected.png');
    return pixelsOf(inWork('expected.png'), '-flip');
  };
  const bare = scene.background && render([]);
  const share = assertAlike(Buffer.from(drawn.base64, 'base64'), render(scene.labels), bare, context.name);
  context.diagnostic(`${(100 * share).toFixed(2)}% of the inked pixels are alike`);
}

async function assertDrawsAsTheCpuDoes(context, atlas, scene, { scale = 1, textures } = {}) {
  const sized = { width: 600, height: 300, ...scene };
  const drawn = await site.draw('runtime', { atlas, scene: sized, textures }, { deviceScaleFactor: scale });
  assertAsOnTheCpu(context, drawn, { ...sized, labels: sized.labels.map((label) => ({ ...label, font: atlas })) }, scale);
  return drawn.warnings;
}

test('an empty project imports the package, with its types, and gets nothing else', () => {
  assert.deepEqual(fs.readdirSync(inWork('node_modules')).filter((name) => !name.startsWith('.')), ['isoglyph']);
  assert.equal(run('node', '--input-type=module', '-e', 'console.log(Object.keys(await import("isoglyph")).join())').trim(),
    'Renderer,bakeAtlas,escapeMarkup,fitCanvas,layOut,loadAtlas,loadEngine,loadScene,pixelMatrix,prepare');
  const [live, baked] = examplesOf('integrations/web/README.md', 'js').map((code) => code.replace("querySelector('canvas').getContext('webgl2')", "querySelector('canvas')!.getContext('webgl2')!"));
  fs.writeFileSync(inWork('user.ts'), `${baked}
    // @ts-expect-error
    prepare(atlas, [{ text: 'a', align: 'middle' }]);`);
  fs.writeFileSync(inWork('live.ts'), `${live}
    // @ts-expect-error
    batch.add({ text: 'a', box: { overflow: 'scroll' } });`);
  run(path.join(root, 'node_modules/.bin/tsc'), '--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022', 'user.ts', 'live.ts');
});

test('the manual’s examples draw, and its shader compiles', async () => {
  bake('font', '-font', 'DejaVu Sans', '-style', 'sticker');
  writeJson('map.json', { width: 200, height: 100, background: 'white', labels: [{ text: 'Map', position: [20, 60] }] });
  site.isoglyph('render', 'map.json', '--scale', '2', '-o', 'map.isoglyph');
  const [text, scene] = examplesOf('docs/web-atlases.md', 'js');
  const [shader] = examplesOf('docs/atlas-format.md', 'glsl');
  for (const script of [text, scene]) {
    const { colors, complaints } = await site.draw('manual', { script, shader });
    assert.ok(colors > 50 && !complaints, `${colors} colours. ${complaints}`);
  }
});

test('every preset is drawn as on the CPU', async (context) => {
  const names = Object.keys(JSON.parse(fs.readFileSync(path.join(root, 'styles/presets.json'))));
  const labels = inRows(names.map((style) => ({ text: `To ${style}`, style, size: 44 })), 64);
  assert.deepEqual(await assertDrawsAsTheCpuDoes(context, 'wide.json', { height: 480, time: 1.5, labels }), []);
});

const MIXED = {
  styles: { soft: { preset: 'map', size: 30, halo: { width: 0.3, color: '#fff8' } } },
  labels: inRows([
    { text: 'office AVATAR flask', style: 'soft' },
    { text: ['Red ', { text: 'and clear', fill: '#f008' }], style: 'soft', halo: null, outlines: { width: 0.06 }, opacity: 0.8 },
    { text: 'An arching café', style: 'gold', size: 34, curvature: 0.12, align: 'center', position: [150, 110] },
    { text: 'Two lines\nthat sag', style: 'soft', curvature: -0.1, rotation: 8, oblique: 12, spacing: 0.1 },
    { text: 'A long well-known line that has to wrap—and then some', style: 'soft', size: 20, wrapWidth: 170, position: [24, 200] },
    { text: 'tiny\tlacks Ж', size: 13, smallText: true, gamma: 1.3, antialias: 1.5, position: [324, 270] }]),
};

for (const scale of [1, 1.25, 2]) {
  test(`arcs, spans and wrapping are drawn as on the CPU at a devicePixelRatio of ${scale}`, async (context) => {
    const warnings = await assertDrawsAsTheCpuDoes(context, 'wide.json', MIXED, { scale });
    assert.match(warnings.join(), /^the atlas lacks U\+0416/);
  });
}

for (const flags of ['-type msdf -yorigin top -dimensions 700 260', '-type sdf -apxrange -7 2', '-type psdf -pxrange 8 -pagesize 200 128',
  '-type mtsdf -yorigin top -apxrange -6 3 -uniformgrid', '-type msdf -pxrange 3']) {
  test(`an atlas baked with ${flags} is drawn as on the CPU`, async (context) => {
    bake('other', '-font', roboto, '-size', '32', ...flags.split(' '));
    const labels = inRows([{ text: 'Today, VAT', size: 50 }, { text: 'Jiggy|quay', style: 'sticker', size: 50 }, { text: 'Map', style: 'map', rotation: 20 }]);
    assert.match((await assertDrawsAsTheCpuDoes(context, 'other.json', { labels })).join(), /narrowed; bake the atlas with -pxrange/);
  });
}

test('shaped strings stay joined, straight and on arcs', async (context) => {
  const labels = [ARABIC, HINDI].flatMap((text, row) => [0, 0.1, -0.1].map((curvature, column) =>
    ({ text, style: 'map', size: 36, spacing: 0.05, curvature, align: 'center', position: [100 + 200 * column, 90 + 120 * row] })));
  assert.deepEqual(await assertDrawsAsTheCpuDoes(context, 'scripts.json', { labels }), []);
});

test('a fill takes its texture', async (context) => {
  run('convert', '-size', '16x24', 'gradient:gold-#00f8', 'PNG32:tile.png');
  const labels = inRows([{ text: 'Tiles', size: 90, position: [20, 120], fill: { texture: 'tile.png', textureSize: 0.6 } }]);
  await assertDrawsAsTheCpuDoes(context, 'wide.json', { labels }, { textures: { 'tile.png': 'tile.png' } });
});

const HALOS = ['paint', 'lighten', 'darken', 'screen', 'multiply', 'blur', 'contrast', 'knockout']
  .map((mode) => ({ text: mode, size: 40, halo: { mode, width: 0.2, softness: 0.1, color: mode === 'multiply' ? '#c84' : 'auto' } }));

test('each halo is made from the map as on the CPU', async (context) => {
  await assertDrawsAsTheCpuDoes(context, 'wide.json', { height: 301, background: ['ground.png', 'roads.png'], labels: inRows(HALOS) });
});

test('text is laid out as the program does it', async () => {
  const texts = ['To office, AVA. Yes!', 'one two-three four\u00adteen five/six 7-8 extraordinarily', 'a\r\n\nb\tc  ', '', 'x\u200by 𝒳'];
  const labels = texts.flatMap((text) => [{}, { wrapWidth: 130 }, { align: 'right', spacing: 0.1, curvature: -0.07 }].map((keys) => ({ text, ...keys })));
  const layouts = await site.draw('runtime', { atlas: 'wide.json', labels }, { name: 'layOut' });
  const numbersOf = ({ glyphs, left, top, width, height }) =>
    [left, top, width, height, ...glyphs.flatMap(({ index, line, x, y, advance, angle = 0 }) => [index, line, x, y, advance, angle / 100])];
  for (const [i, { text, wrapWidth, align, spacing, curvature }] of labels.entries()) {
    const flags = Object.entries({ wrapwidth: wrapWidth, align, spacing, curvature }).flatMap(([key, value]) => (value ? [`--${key}`, `${value}`] : []));
    const [ours, theirs] = [layouts[i], JSON.parse(site.isoglyph('layout', '--font', 'wide.json', ...flags, text))].map(numbersOf);
    assert.equal(ours.length, theirs.length, JSON.stringify(labels[i]));
    assert.ok(ours.every((value, at) => Math.abs(value - theirs[at]) < 1e-3), JSON.stringify([labels[i], ours, theirs]));
  }
  assert.ok(layouts[0].glyphs.length < texts[0].length, 'ffi is a ligature');
  assert.ok(layouts[0].glyphs[0].advance < 0.58, 'T is kerned before o');
});

test('the test vectors are what the engine now writes', () => {
  run('node', path.join(root, 'tests/vectors/write.js'), 'vectors.json');
  const [now, committed] = [inWork('vectors.json'), vectorsPath].map((file) => fs.readFileSync(file, 'utf8').split('\n'));
  const changed = now.find((line, i) => line !== committed[i]);
  assert.deepEqual(now, committed, `if the engine is meant to change, run node tests/vectors/write.js. It now writes ${changed}`);
});

async function layOutVectors() {
  const { atlases, layouts } = readVectors();
  bakeAtlases(atlases, site.work);
  const topics = await site.draw('runtime', { layouts }, { name: 'layOutVectors' });
  return Object.fromEntries(Object.entries(topics).map(([topic, all]) => [topic, all.map(({ glyphs, lines, missing }, i) => ({
    glyphs: glyphs.map(({ font, index, cluster, line, x, y, advance }) => [font, index, inCodePoints(layouts[topic][i].text, cluster), line, x, y, advance]),
    lines: lines.map(({ baseline, width }) => [baseline, width]),
    missing: missing.map((character) => character.codePointAt(0)),
  }))]));
}

let vectorLayouts;
testLayouts('layouts', () => vectorLayouts ??= layOutVectors());
testStyles(() => site.draw('runtime', { atlas: 'wide.json', styles: readVectors().styles.map(({ style }) => style) }, { name: 'acceptsStyles' }));

test('an atlas loads with its raw bytes where there is no OffscreenCanvas, and in a worker', async (context) => {
  const png = execFileSync('convert', [inWork('wide.png'), '-flip', '-depth', '8', 'rgba:-'], { maxBuffer: 2 ** 28 });
  assert.ok(png.some((byte, i) => i % 4 === 0 && byte > png[i + 3]), 'premultiplying would change this atlas');
  for (const inWorker of [false, true]) {
    const digest = await site.draw('runtime', { atlas: 'wide.json', length: png.length, inWorker }, { name: 'digestOfTexels' });
    assert.equal(digest, createHash('sha256').update(png).digest('hex'));
  }
  const scene = { width: 600, height: 300, labels: inRows([{ text: 'Safari', style: 'sticker', size: 60, font: 'wide.json' }]) };
  assertAsOnTheCpu(context, await site.draw('runtime', { atlas: 'wide.json', scene }, { name: 'drawWithoutOffscreenCanvas' }), scene);
});

test('two pages of 2048 fit a GPU whose limit is 4096, and a lower limit is explained', async (context) => {
  bake('large', '-font', roboto, '-size', '380', '-pxrange', '24', '-type', 'sdf', '-pagesize', '2048', '2048');
  const { atlas: { pages }, glyphs } = JSON.parse(fs.readFileSync(inWork('large.json')));
  assert.equal(pages.length, 2);
  const text = [0, 1].flatMap((page) => glyphs.filter((one) => one.atlasBounds && one.page === page).slice(0, 4).map((one) => String.fromCodePoint(one.unicode))).join('');
  const scene = { width: 600, height: 300, labels: [{ text: `${text}Ж`, size: 100, position: [20, 150], font: 'large.json' }] };
  const drawWithin = (limit) => site.draw('runtime', { atlas: 'large.json', scene, limit }, { name: 'drawWithinLimit' });
  assertAsOnTheCpu(context, await drawWithin(4096), scene);
  await assert.rejects(drawWithin(2048), /limit is 2048 a side: its pages \(2 of 2048 x 2048\) and the box for missing glyphs share one texture/);
});

const EXPORTED = {
  width: 600, height: 301, background: ['ground.png', 'roads.png'],
  labels: inRows([...HALOS,
    { text: ARABIC, font: 'Noto Sans Arabic', style: 'outline', size: 30, position: undefined, path: 'M 20 290 Q 150 240 290 290' },
    { text: 'Warped', style: 'comic', size: 36, warp: { trapezoid: { left: 1.6, right: 0.6 } }, position: [330, 280] }], 56)
    .map((label) => ({ font: roboto, ...label })),
};

function exportScene(scene, ...flags) {
  writeJson('exported.json', scene);
  site.isoglyph('render', 'exported.json', '-o', 'map.isoglyph', ...flags);
  return { file: 'map.isoglyph' };
}

test('an exported scene is drawn as on the CPU, and again after a lost context', async (context) => {
  const options = { ...exportScene(EXPORTED, '--scale', '2'), losesContext: true };
  assertAsOnTheCpu(context, await site.draw('runtime', options, { name: 'drawScene', deviceScaleFactor: 2 }), EXPORTED, 2);
});

test('an exported scene has its spans, emoji, boxes and columns', async (context) => {
  const text = '[u]Big [font_size=50]jog[/font_size][/u] 😀 [bgcolor=teal][outline_color=red]old[/outline_color][/bgcolor] [opacity=0.5]dim';
  const look = { text, markup: true, font: [roboto, fontPath('NotoColorEmoji.ttf')], style: 'sticker', size: 30 };
  const scene = { width: 600, height: 300, labels: [{ position: [20, 60] }, { position: [250, 140], curvature: 0.04, align: 'center' },
    { position: [20, 200], box: { width: 200, height: 80, overflow: 'clip' } }, { position: [560, 10], writingMode: 'vertical', wrapWidth: 270 }]
    .map((label) => ({ ...look, ...label })) };
  assertAsOnTheCpu(context, await site.draw('runtime', exportScene(scene), { name: 'drawScene' }), scene);
});

test('halos erase from a translucent map, and the caller’s state is left alone', async (context) => {
  const scene = { ...EXPORTED, background: [{ image: 'ground.png', opacity: 0.5 }, 'roads.png'] };
  const drawn = await site.draw('runtime', exportScene(scene), { name: 'drawAmongOthers' });
  assert.deepEqual(drawn.changed, []);
  assertAsOnTheCpu(context, drawn, scene);
});

test('a scene with no size is exported just as large as its labels', async (context) => {
  const scene = { labels: [{ text: 'Far away', font: roboto, style: 'sticker', size: 60, position: [-900, 700] }] };
  assertAsOnTheCpu(context, await site.draw('runtime', exportScene(scene), { name: 'drawScene' }), scene);
});

test('a scene that was exported in version 1 is still drawn', async () => {
  const fixture = path.join(root, 'tests/clients/fixtures/version-1');
  const { base64 } = await site.draw('runtime', { file: '/tests/clients/fixtures/version-1.isoglyph' }, { name: 'drawScene' });
  assertAlike(Buffer.from(base64, 'base64'), pixelsOf(`${fixture}.png`, '-flip'), undefined, 'version 1');
});

test('mistakes get their cause', async () => {
  const atlas = JSON.parse(fs.readFileSync(inWork('wide.json')));
  fs.writeFileSync(inWork('stale.json'), `\ufeff${JSON.stringify(atlas, null, 1).replaceAll('\n', '\r\n')}`);
  fs.copyFileSync(inWork('ground.png'), inWork('stale.png'));
  bake('mask', '-font', roboto, '-type', 'hardmask', '-size', '16');
  const newer = '{"version": 2}  ';
  fs.writeFileSync(inWork('newer.isoglyph'), Buffer.concat([Buffer.from('isoglyph'), zlib.deflateSync(`\x10\0\0\0${newer}`)]));
  fs.writeFileSync(inWork('cut.isoglyph'), fs.readFileSync(path.join(root, 'tests/clients/fixtures/version-1.isoglyph')).subarray(0, 900));
  const cases = {
    atlases: [['wide.png', /not the JSON of an atlas/], ['stale.json', /not this atlas's image/], ['mask.json', /no distance field/]],
    scenes: [['wide.json', /no exported scene/], ['newer.isoglyph', /version 2 is newer/], ['cut.isoglyph', /damaged/]],
    labels: [[{ fill: 'bleu' }, /"bleu" is not a colour/], [{ size: '12' }, /labels\[0\]: size must be a number/], [{ style: 'glod' }, /no style "glod"/],
      [{ halo: { width: 4 } }, /halo.width must be a number from 0 to 2/], [{ path: 'M0 0H9' }, /export the scene/],
      [{ text: undefined }, /needs a text/], [{ position: { x: 1, y: 2 } }, /position must be \[x, y\]/],
      [{ halo: { mode: 'blur' } }, /pass the map/]].map(([keys, message]) => [{ text: 'a', ...keys }, message]),
    calls: [/await loadAtlas/, /must be a list/, /what prepare returns/, /16 numbers/, /takes an address/, /no exported scene/].map((message) => [null, message]),
  };
  const inputs = Object.fromEntries(Object.entries(cases).map(([key, list]) => [key, list.map(([input]) => input)]));
  const messages = await site.draw('runtime', { atlas: 'wide.json', ...inputs }, { name: 'mistakes' });
  for (const [i, [, expected]] of Object.values(cases).flat().entries()) assert.match(messages[i], expected);
});

test('a canvas is fitted by its content, whatever is round it', async () => {
  const sized = 'width: 100px; height: 50px';
  const cases = {
    '': '600 x 300', 'border: 3px solid; padding: 4px': '600 x 300', 'display: none': '300 x 150',
    [`${sized}; box-sizing: border-box; padding: 5px`]: '180 x 80', [`${sized}; transform: scale(0.5) rotate(20deg)`]: '200 x 100',
  };
  assert.deepEqual(await site.draw('runtime', { styles: Object.keys(cases) }, { name: 'fit', deviceScaleFactor: 2 }), Object.values(cases));
});
