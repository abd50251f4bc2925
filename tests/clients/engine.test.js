// The package's engine in a browser, against the program.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test, { after, before } from 'node:test';

import { installPackage, root, start } from './harness.js';
import { assertCellsAlike, pixelsOf } from './pixels.js';

const CELL = [300, 110];
const JAPANESE = '/node_modules/@fontsource/noto-sans-jp';
const PACKAGED = {
  'emoji.woff2': '@fontsource/noto-color-emoji/files/noto-color-emoji-emoji-400-normal.woff2',
  'inter.woff2': '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2',
  'noto.woff': '@fontsource/noto-sans/files/noto-sans-cyrillic-400-normal.woff',
};
const [ROBOTO, ARABIC, HINDI, THAI, CJK, GARAMOND, BITMAPS] = ['Roboto-Regular.ttf', 'NotoSansArabic-Regular.ttf', 'NotoSansDevanagari-Regular.ttf',
  'NotoSansThai-Regular.ttf', 'NotoSansCJK-Regular.ttc', 'EBGaramond12-Regular.otf', 'NotoColorEmoji.ttf'];

let site;
const inWork = (name) => path.join(site.work, name);
const convert = (...words) => execFileSync('convert', words, { cwd: site.work });

before(async () => {
  site = await start();
  await installPackage(site.work);
  for (const font of [ROBOTO, ARABIC, HINDI, THAI, CJK, GARAMOND, BITMAPS]) await site.share(font);
  for (const [name, file] of Object.entries(PACKAGED)) fs.copyFileSync(path.join(root, 'node_modules', file), inWork(name));
  fs.writeFileSync(inWork('heart.svg'), '<svg viewBox="0 0 8 8"><path d="M4 7C-3 2 3-1 4 3C5-1 11 2 4 7"/></svg>');
  convert('-size', '16x24', 'gradient:gold-#00f8', 'PNG32:tile.png');
  convert('-size', '32x32', 'gradient:red-blue', '-sampling-factor', '1x1', 'photo.jpg');
});
after(() => site.stop());

/** Puts each label in a cell of its own. `at` is its position there, and `points` gives keys whose points start from the cell. */
function inCells(labels, keys = {}) {
  const height = CELL[1] * Math.ceil(labels.length / 3);
  return { width: 3 * CELL[0], height, ...keys, labels: labels.map(({ at = [24, 66], points, ...label }, i) => {
    const place = ([x, y]) => [x + CELL[0] * (i % 3), y + CELL[1] * Math.floor(i / 3)];
    return { font: ROBOTO, size: 36, ...points ? points(place) : { position: place(at) }, ...label };
  }) };
}

function assertAsOnTheCpu(context, drawn, scene, scale = 1) {
  const render = (labels) => {
    fs.writeFileSync(inWork('expected.json'), JSON.stringify({ ...scene, labels: labels.map((label) => ({ ...label, systemFallback: false })) }));
    site.isoglyph('render', 'expected.json', '--scale', `${scale}`, '-o', 'expected.png');
    return pixelsOf(inWork('expected.png'), '-flip');
  };
  const bare = scene.background && render([]);
  const least = assertCellsAlike(Buffer.from(drawn.base64, 'base64'), render(scene.labels), bare, {
    width: scene.width * scale, height: scene.height * scale, cell: CELL.map((side) => side * scale), names: scene.labels.map(({ text }) => JSON.stringify(text)) });
  context.diagnostic(`in the worst label, ${(100 * least).toFixed(2)}% of the inked pixels are alike`);
}

const SCRIPTS = inCells([
  { text: 'Łódź Москва', style: 'sticker' },
  { text: 'سلطنة عُمان 1970', font: [ARABIC, ROBOTO], style: 'outline' },
  { text: 'हिमालय क्षेत्र', font: [ROBOTO, HINDI], style: 'gold' },
  { text: '奈良県 서울', font: `${CJK}?face=1`, style: 'neon' },
  { text: 'Office Quills', font: GARAMOND, features: ['smcp'], style: 'map' },
  { text: 'Heavy WOFF2', font: 'inter.woff2?wght=850', style: 'shadow' },
  { text: 'Москва', font: 'noto.woff', style: 'comic' },
  { text: 'Hi 👩🏽‍🚀🇵🇹🦊', font: [ROBOTO, 'emoji.woff2'], style: 'sticker' },
  { text: 'Bitmaps 🍉🎲', font: [ROBOTO, BITMAPS] },
  { text: '[u]Big [font_size=50]jog[/font_size][/u] [bgcolor=teal][b]old[/b][/bgcolor] [wave]~~', markup: true, style: 'outline', size: 28 },
  { text: ['I ', { icon: 'heart.svg', fill: 'red' }, { icon: 'tile.png' }, { icon: { file: 'photo.jpg' } }, { text: '東', font: CJK, ruby: 'ひがし' }], style: 'outline' },
  { text: 'A long line that does not fit into its box at all', size: 24, at: [20, 20], box: { width: 200, maxLines: 2, overflow: 'ellipsis' } },
  { text: 'An arching line', at: [150, 50], align: 'center', curvature: 0.12, style: 'outline', size: 30 },
  { text: 'Along a river', style: 'map', size: 28, points: (place) => ({ path: [[10, 90], [100, 50], [200, 70], [290, 40]].map(place) }) },
  { text: 'Warped', style: 'comic', warp: { trapezoid: { left: 1.6, right: 0.7 } } },
  { text: 'Tiles', size: 70, at: [24, 85], fill: { texture: 'tile.png', textureSize: 0.6 } },
  { text: '縦書き、ABC', font: CJK, writingMode: 'vertical', size: 26, at: [150, 8], wrapWidth: 90 },
], { time: 0.4 });

test('any font, script and feature is drawn as on the CPU', async (context) => {
  const drawn = await site.draw('engine', { scene: SCRIPTS });
  assert.deepEqual([drawn.reports, drawn.waiting], [[], 0]);
  assertAsOnTheCpu(context, drawn, SCRIPTS);
});

test('and so it is in Firefox', async (context) => {
  assertAsOnTheCpu(context, await site.drawInFirefox('engine', { scene: SCRIPTS }), SCRIPTS);
});

test('every preset is drawn as on the CPU, on a screen of twice the density', async (context) => {
  const presets = Object.keys(JSON.parse(fs.readFileSync(path.join(root, 'styles/presets.json'))));
  // A batch has fields for a few sizes, and the program makes them for the very size. At 120 pixels the two agree.
  const scene = inCells(presets.map((style) => ({ text: `To ${style.slice(0, 4)}`, style, size: 60, at: [24, 74] })), { time: 1.5 });
  assertAsOnTheCpu(context, await site.draw('engine', { scene }, { deviceScaleFactor: 2 }), scene, 2);
});

for (const opacity of [1, 0.5]) {
  test(`each halo is made as on the CPU from a map whose opacity is ${opacity}`, async (context) => {
    const labels = ['paint', 'lighten', 'darken', 'screen', 'multiply', 'blur', 'contrast', 'knockout']
      .map((mode) => ({ text: mode, halo: { mode, width: 0.2, softness: 0.1, color: mode === 'multiply' ? '#c84' : 'auto' } }));
    const scene = inCells(labels, { background: ['ground.png', 'roads.png'] });
    const size = `${scene.width}x${scene.height}`;
    convert('-size', size, 'gradient:#e8dcb0-#7fa070', '-alpha', 'set', '-channel', 'A', '-evaluate', 'multiply', `${opacity}`, 'PNG32:ground.png');
    convert('-size', size, 'pattern:crosshatch45', '-transparent', 'white', '-fill', '#402818', '-colorize', '100', 'PNG32:roads.png');
    fs.writeFileSync(inWork('bare.json'), JSON.stringify({ background: scene.background }));
    site.isoglyph('render', 'bare.json', '-o', 'whole.png');
    assertAsOnTheCpu(context, await site.draw('engine', { scene, ground: 'ground.png', mapHasAlpha: opacity < 1 }), scene);
  });
}

test('labels that are changed end as new ones would, and outlive a lost context', async (context) => {
  const scene = inCells([{ text: 'Turned', style: 'sticker', rotation: -9 }, { text: 'Faded', style: 'shadow', opacity: 0.6 },
    { text: 'Half revealed', style: 'outline', reveal: 7 }, { text: 'Wrapped in a box', at: [20, 10], box: { width: 160, height: 90 } }]);
  for (const drawn of await site.draw('engine', { scene }, { name: 'drawAfterChanges' })) assertAsOnTheCpu(context, drawn, scene);
});

test('it draws in a worker, with no special headers', async (context) => {
  const scene = inCells([{ text: 'Worker', style: 'gold', font: 'inter.woff2' }, { text: 'نص', font: ARABIC, size: 70 }]);
  const drawn = await site.draw('engine', { scene }, { name: 'drawInWorker' });
  assert.equal(drawn.isIsolated, false);
  assertAsOnTheCpu(context, drawn, scene);
});

/** The files of a stylesheet that a browser would fetch for a text: for each character, the last that covers it. */
function slicesFor(stylesheet, text) {
  const faces = [...fs.readFileSync(path.join(root, stylesheet), 'utf8').matchAll(/files\/(\S+?\.woff2)[^]*?unicode-range: (.*);/g)].reverse();
  const covers = (ranges, code) => ranges.split(',').some((range) => {
    const [first, last = first] = range.slice(2).split('-').map((digits) => parseInt(digits, 16));
    return code >= first && code <= last;
  });
  return [...new Set([...text].map((character) => faces.find(([, , ranges]) => covers(ranges, character.codePointAt(0)))[1]))].sort();
}

const fontsFetched = () => site.requests.splice(0).filter((address) => /\.woff2?$/.test(address)).map((address) => path.basename(address)).sort();

test('a family in slices fetches only what the text needs, and draws as those files do', async (context) => {
  const [regular, bold] = ['Nara 奈良県の鹿', '太字'];
  const scene = inCells([{ text: regular }, { text: [{ text: bold, weight: 700 }], size: 60 }]);
  const stylesheets = [400, 700].map((weight) => `${JAPANESE}/${weight}.css`);
  const slices = [slicesFor(stylesheets[0], regular), slicesFor(stylesheets[1], ` ${bold}`)];
  fontsFetched();
  const drawn = await site.draw('engine', { stylesheets, scene: { ...scene, labels: scene.labels.map((label) => ({ ...label, font: 'Noto Sans JP' })) } });
  assert.deepEqual(fontsFetched(), slices.flat().sort());
  assert.ok(slices.flat().length < 10);
  const labels = scene.labels.map((label, i) => ({ ...label, font: slices[i].toReversed().map((file) => path.join(root, JAPANESE, 'files', file)) }));
  assertAsOnTheCpu(context, drawn, { ...scene, labels });
});

test('typed text keeps showing until the slice of its next character has come, from the page’s own stylesheet', async () => {
  const [first, second, third] = await site.draw('engine', { stylesheet: `${JAPANESE}/400.css`, texts: ['Go', 'Go 鬱', ['Go', { icon: 'heart.svg' }]] }, { name: 'typeOn' });
  assert.deepEqual([first.waited, second.waited, second.missing], [1, 1, []]);
  assert.ok(third.waited === 1 && third.meanwhile === second.then && third.then !== second.then);
  assert.ok(second.meanwhile === first.then && second.then !== first.then && first.then !== first.meanwhile);
});

test('Thai wraps between the words that the browser finds, as the program’s dictionary has it', async () => {
  const text = 'กรุงเทพมหานครเป็นเมืองหลวงและนครที่มีประชากรมากที่สุดของประเทศไทย';
  const { layouts: [{ lines }], reports } = await site.draw('engine', { scene: inCells([{ text, font: THAI, size: 32, wrapWidth: 200 }]) });
  const expected = JSON.parse(site.isoglyph('layout', '--font', THAI, '--wrapwidth', '200', text)).lines;
  assert.deepEqual([lines.map(({ begin }) => 3 * begin), reports], [expected.map(({ begin }) => begin), []]);
  assert.ok(lines.length > 3);
});

test('a file that fails gives its cause once, and the other labels draw', async (context) => {
  fs.writeFileSync(inWork('cut.woff2'), fs.readFileSync(inWork('inter.woff2')).subarray(0, 9000));
  fs.writeFileSync(inWork('cut.ttf'), fs.readFileSync(inWork(ROBOTO)).subarray(0, 9000));
  const cases = [[{ font: 'absent.ttf' }, /cannot load absent.ttf: the server answers 404/], [{ font: 'cut.woff2' }, /WOFF2 file that is damaged/],
    [{ font: 'cut.ttf' }, /cut.ttf is cut short/], [{ font: './index.html' }, /answers with a web page/], [{ font: 'Comic' }, /no family "Comic"/],
    [{}, /no family has been added/], [{ font: ROBOTO, text: [{ icon: 'absent.svg' }] }, /cannot load absent.svg/], [{ font: `${ROBOTO}?wdth=80` }, /no axis "wdth"/]];
  const scene = inCells([{ text: 'Still here' }, { text: 'Second choice' }]);
  const helped = { ...scene, labels: [scene.labels[0], { ...scene.labels[1], font: ['absent.ttf', 'cut.ttf', ROBOTO] }] };
  const drawn = await site.draw('engine', { scene: helped, broken: cases.map(([keys]) => keys) }, { name: 'drawWithFailures', mayMiss: true });
  for (const [i, [, message]] of cases.entries()) assert.match(drawn.messages[i], message);
  assert.deepEqual(drawn.reports.filter((one) => one.startsWith('error')).map((one) => /load (\S+):/.exec(one)[1]).sort(),
    ['./index.html', 'absent.svg', 'absent.ttf', 'cut.woff2']);
  assert.equal(drawn.waiting, 0);
  assertAsOnTheCpu(context, drawn, scene);
});

test('what is disposed leaves nothing in the engine or on the GPU', async () => {
  const { rounds: [, second, ...later], objects } = await site.draw('engine', { font: ROBOTO }, { name: 'leak' });
  assert.ok(second.during > second.bytes + 4e6);
  // A block may come out a few bytes larger, where the rest of a gap is too small to keep.
  for (const round of later) assert.ok(Math.abs(round.bytes - second.bytes) < 256 && round.objects === second.objects, JSON.stringify([second, round]));
  assert.equal(objects, 0);
});

test('an atlas that is baked in the page draws as the program’s does', async (context) => {
  site.isoglyph('atlas', '-font', ROBOTO, '-type', 'mtsdf', '-size', '40', '-pxrange', '20', '-imageout', 'own.png', '-json', 'own.json');
  const scene = inCells([{ text: 'Baked AVA', style: 'sticker', font: 'own.json' }]);
  assertAsOnTheCpu(context, await site.draw('engine', { font: ROBOTO, scene }, { name: 'bakeAndDraw' }), scene);
});
