// The labels that each engine draws from fonts, with no atlas. Each has a cell of the picture to
// itself, and is compared with the CPU renderer's label there.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

import { fontPath, program, root } from '../clients/harness.js';
import { assertAlike, pixelsOf } from '../clients/pixels.js';
import { ARABIC, HEIGHT, keepPicture, presets, WIDTH } from './cases.js';

export const FONTS = ['Roboto-Regular.ttf', 'NotoSansArabic-Regular.ttf', 'NotoSansDevanagari-Regular.ttf', 'NotoSansCJK-Regular.ttc', 'NotoColorEmoji.ttf'];
export const OTHER_FONTS = ['Lato-Bold.ttf', 'Inter-roman.var.ttf', 'NotoSansThai-Regular.ttf'];
/** Where scripts/build-games has put the addon's zip and the NuGet package. */
export const packages = process.env.ISOGLYPH_PACKAGES ?? path.join(root, 'build/packages');
export const packageNamed = (ending) => path.join(packages, fs.readdirSync(packages).find((name) => name.endsWith(ending)));

const CELL = [300, 96];
const LEAST_SHARE = 0.99;
const OUTLINED = { size: 30, fill: 'white', outlines: { width: 0.06, color: '#203060' } };
const BOX = { width: 260, height: 76 };
const LONG = 'The old road runs north through the hills, and then down to the sea by way of the marsh';

/** A label with a box has its corner near the cell's. The position of any other is on its baseline. */
export const inCells = (labels) => labels.map((label, i) => {
  const [left, top] = [CELL[0] * (i % 2), CELL[1] * (i >> 1)];
  const [x, y] = label.at ?? (label.box ? [20, 10] : [{ center: 150, right: 280 }[label.align] ?? 20.3, 58.6]);
  const moved = (points) => points.map((point) => [left + point[0], top + point[1]]);
  const keys = Object.fromEntries(Object.entries(label).filter(([key]) => key !== 'at'));
  if (label.path) return { ...keys, path: { ...label.path, along: `M${moved(label.path.along).join(' ').replace(' ', ' C')}` } };
  return label.warp?.quad ? { ...keys, warp: { quad: moved(label.warp.quad) } } : { ...keys, position: [left + x, top + y] };
});

const rich = (text, more) => ({ text, markup: true, style: OUTLINED, box: BOX, ...more });
const allPresets = Object.keys(presets).map((preset) => ({ text: `To ${preset}`, style: { preset, size: 44 } }));

export const SCRIPTS = inCells([
  { text: 'office AVATAR, Ярость', style: { size: 24, fill: '#fc0' } },
  { text: ARABIC, style: { preset: 'map', size: 40 } },
  { text: 'हिमालय क्षेत्र', style: { preset: 'sticker', size: 40 } },
  { text: '奈良県の鹿、서울', style: { ...OUTLINED, shadow: {} } },
  { text: 'gg 🎮👍🏽🇵🇹', style: { ...OUTLINED, size: 36 } },
  { text: `To ${ARABIC} 12`, style: { ...OUTLINED, glow: { width: 0.4, color: '#f408' }, opacity: 0.8 }, align: 'right' },
  { text: 'Small hills, and 1,234 mills, in a line', style: { size: 12, fill: 'white', smallText: true } },
  { text: 'Tiles', style: { size: 60, fill: { texture: 'tile.png', textureSize: 0.6 } }, align: 'center' },
  { text: 'fi 1/2 Bold', style: { size: 36, fill: 'white', features: ['smcp', 'frac'], spacing: 0.05, oblique: 10 } },
  { text: '直骨 turned', style: { ...OUTLINED, language: 'zh-Hans' }, rotation: 7, at: [30, 40] }]);

export const LIVE = {
  scripts: SCRIPTS,
  'the first presets': inCells(allPresets.slice(0, 10)),
  'the other presets': inCells(allPresets.slice(10)),
  'rich text': inCells([
    rich('Run, [b][color=red]now[/color][/b] [i]or[/i] [u]never[/u]'),
    rich('a [font_size=48]big[/font_size] [s]word[/s] x[sup]2[/sup]'),
    rich('[bgcolor=#008080]Lit[/bgcolor] [glow=gold]glow[/glow] [opacity=0.4]faint[/opacity]'),
    rich('[color=gold]سلطنة[/color] عُم[color=red]ان[/color] [b]हिमालय[/b]'),
    rich('One [heart] and [img=40x20]heart[/img] 🎮', { tags: { heart: { icon: 'tile.png' } } }),
    rich('[title]Lato[/title] and [danger]peril[/danger]', { tags: { title: { font: 'Lato-Bold.ttf' }, danger: { fill: 'crimson', underline: true } } }),
    rich('[ruby=なら]奈良[/ruby]県 [url=gate]gate[/url]'),
    rich('[center]Middle[/center][right]End[/right]'),
    rich('[wave amp=60]Waving[/wave] [rainbow]hues[/rainbow]'),
    rich('[b]Half[/b] of हिमालय shows', { reveal: 10, characters: 12 })]),
  boxes: inCells([
    { text: LONG, style: { ...OUTLINED, size: 24 }, box: { ...BOX, overflow: 'ellipsis' } },
    { text: LONG, style: OUTLINED, box: { ...BOX, overflow: 'shrink', verticalAlign: 'middle' }, align: 'center' },
    { text: LONG, style: { ...OUTLINED, size: 24 }, box: { ...BOX, maxLines: 1, overflow: 'ellipsis', verticalAlign: 'bottom' } },
    { text: LONG, style: { size: 16, fill: 'white' }, box: BOX, align: 'justify' },
    { text: LONG, style: { ...OUTLINED, size: 26 }, box: { ...BOX, overflow: 'clip' } },
    { text: `${ARABIC} `.repeat(5), style: OUTLINED, box: { ...BOX, overflow: 'ellipsis' }, align: 'right' },
    { text: 'A line that has to wrap, to the right', style: { ...OUTLINED, size: 22 }, wrapWidth: 220, align: 'right', at: [280, 35] },
    { text: '奈良県の鹿と大仏、春', style: { ...OUTLINED, size: 22 }, box: BOX, writingMode: 'vertical' }]),
  'boxes that do not wrap': inCells([
    { text: `${LONG}\nShort`, style: { ...OUTLINED, size: 24 }, box: { ...BOX, wrap: false, overflow: 'ellipsis' } },
    { text: `Short\n${LONG}`, style: { size: 24, fill: 'white' }, box: { ...BOX, wrap: false, overflow: 'shrink' }, align: 'right' },
    { text: '[center]Middle[/center][right]End[/right]', markup: true, style: { ...OUTLINED, size: 24 }, box: { ...BOX, wrap: false, overflow: 'clip' } }]),
  bends: inCells([
    { text: 'An arching café', style: { preset: 'gold', size: 30 }, curvature: 0.1, align: 'center', at: [150, 45] },
    { text: ARABIC, style: { preset: 'map', size: 34 }, curvature: -0.15, align: 'center', at: [150, 65] },
    { text: 'Silver River 🎮', style: OUTLINED, path: { along: [[20, 70], [100, 20], [180, 100], [280, 50]], offset: 0.1 }, align: 'center' },
    { text: 'Gulf', style: { preset: 'sticker', size: 40 }, warp: { quad: [[30, 10], [260, 30], [260, 70], [30, 90]] } },
    { text: 'Warped', style: { ...OUTLINED, size: 40 }, warp: { arc: 50 }, align: 'center' },
    { text: 'Narrowing', style: { ...OUTLINED, size: 40 }, warp: { trapezoid: { left: 1.4, right: 0.6 } }, align: 'center' }]),
};

/** A new folder outside the checkout, with the fonts in its `within`. */
export function fontShop(within) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'isoglyph-live-'));
  const file = (name) => path.join(folder, within, name);
  fs.mkdirSync(file(''), { recursive: true });
  const isoglyph = (...words) => execFileSync(program, words, { cwd: file(''), stdio: 'pipe' });
  const writeJson = (name, value) => fs.writeFileSync(file(name), JSON.stringify(value));
  for (const name of [...FONTS, ...OTHER_FONTS]) fs.copyFileSync(fontPath(name), file(name));
  execFileSync('convert', ['-size', '16x24', 'gradient:gold-blue', `PNG32:${file('tile.png')}`]);

  /** The keys that are for a test's program alone are left out. */
  const forCpu = (label) => ({ font: FONTS, ...Object.fromEntries(Object.entries(label).filter(([key]) => !['characters', 'own'].includes(key))) });
  const onCpu = ({ labels, scale = 1, time = 0 }) => {
    writeJson('expected.json', { width: WIDTH / scale, height: HEIGHT / scale, time, labels: labels.map(forCpu) });
    isoglyph('render', 'expected.json', '-o', 'expected.png', '--scale', `${scale}`);
    return pixelsOf(file('expected.png'));
  };
  const cellOf = (pixels, i) => Buffer.concat(Array.from({ length: CELL[1] }, (_, row) => {
    const start = ((i >> 1) * CELL[1] + row) * WIDTH + (i % 2) * CELL[0];
    return pixels.subarray(4 * start, 4 * (start + CELL[0]));
  }));
  return {
    folder, file, isoglyph, writeJson, onCpu,
    remove: () => fs.rmSync(folder, { recursive: true }),
    /** From the top of a text to its first baseline, in em. */
    ascentOf: (font) => JSON.parse(isoglyph('layout', '--font', font, 'x')).top,

    /** `drawn` is premultiplied RGBA. */
    assertEachAsOnTheCpu(context, drawn, job) {
      const expected = onCpu(job);
      keepPicture(`${path.basename(process.argv[1], '.test.js')} ${context.name}`, Buffer.concat([drawn, expected]), 2 * HEIGHT);
      const shares = job.labels.map(({ text }, i) => assertAlike(cellOf(drawn, i), cellOf(expected, i), undefined, `"${text}"`, LEAST_SHARE));
      context.diagnostic(`In the worst label, ${(100 * Math.min(...shares)).toFixed(2)}% of the inked pixels are alike`);
    },
  };
}
