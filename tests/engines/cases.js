// The atlases and the labels that each engine is given, and what the CPU renderer makes of them.

import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

import { fontPath, program, root } from '../clients/harness.js';
import { assertAlike, pixelsOf } from '../clients/pixels.js';
import { bakeAtlases, readVectors } from '../vectors/vectors.js';

export const [WIDTH, HEIGHT] = [600, 480];
export const ARABIC = 'سلطنة عُمان';
const HINDI = 'हिमालय क्षेत्र';
const ON_TWO_PAGES = 'Today, Ярость ÆØ';
const LEAST_SHARE = 0.99;
/** The message that the atlas "vast" must give. */
export const TOO_LARGE = /needs a texture of 16400 x \d+, which is over .*limit.*: its pages \(1 of 16400 x 32\) and the box for missing glyphs share one/;

export const roboto = fontPath('Roboto-Regular.ttf');
export const presets = JSON.parse(fs.readFileSync(path.join(root, 'styles/presets.json')));
export const inRows = (labels, step = 64) => labels.map((label, i) => ({ position: [24.3 + 300 * (i % 2), 54.6 + step * (i >> 1)], ...label }));

/** Each key of a label is in its `style`, or else is one that places it. */
export const STYLED = {
  'every preset': { atlas: 'wide', labels: inRows(Object.keys(presets).map((preset) => ({ text: `To ${preset}`, style: { preset, size: 44 } }))) },
  'arcs, wrapping and translucency': { atlas: 'wide', labels: inRows([
    { text: 'office AVATAR flask', style: { preset: 'map', size: 30, halo: { width: 0.3, color: 'hsl(40deg 100% 70% / 50%)' } } },
    { text: 'Red and clear', style: { fill: 'rgb(255, 0, 0, 0.5)', outlines: { width: 0.06, color: 'Green' }, shadow: {}, opacity: 0.8 } },
    { text: 'An arching café', style: { preset: 'gold', size: 34 }, curvature: 0.12, align: 'center', position: [150, 110] },
    { text: 'Two lines\nthat sag', style: { preset: 'water', size: 30, lineHeight: 1.1, halo: null }, curvature: -0.1, rotation: 8 },
    { text: 'A long well-known line that has to wrap—and extraordinarily-uninterruptedlyso', style: { preset: 'sticker', size: 22 },
      wrapWidth: 170, align: 'right', position: [250, 230] },
    { text: 'tiny\tlacks Ж 𐍈', style: { size: 13, smallText: true, gamma: 1.3, antialias: 1.5 }, position: [324, 270] },
    { text: 'Tiles', style: { size: 90, fill: { texture: 'tile.png', textureSize: 0.6 } }, position: [320, 400] },
    { text: 'illicit; ill, filli', style: { size: 30, spacing: -0.05, glow: { width: 0.55, color: '#08f8' } }, position: [40, 440] }]) },
  'shaped strings, and several fonts': { atlas: 'scripts', labels: [ARABIC, HINDI, 'To 𐌰𐌱𐌲'].flatMap((text, row) => [0, 0.1, -0.1].map((curvature, column) =>
    ({ text, style: { preset: 'map', size: 36, spacing: 0.05 }, curvature, align: 'center', position: [100 + 200 * column, 90 + 120 * row] }))) },
  ...Object.fromEntries(['top', 'lopsided', 'paged', 'classes'].map((atlas) => [`the atlas "${atlas}"`, { atlas, labels: inRows([
    { text: 'Today, VAT', style: { size: 50 } }, { text: 'Jiggy|quay', style: { preset: 'sticker', size: 50 } },
    { text: atlas === 'classes' ? 'Гора Тут' : 'Hill Top', style: { preset: 'map' }, rotation: 20 }]) }])),
  'pages that are too tall for one column': { atlas: 'tall', labels: [{ text: ON_TWO_PAGES, style: { size: 50 }, position: [24.3, 54.6] }] },
};

/** A folder with the atlases in its `within`. */
export function workshop(within = '') {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'isoglyph-engines-'));
  const file = (name) => path.join(folder, within, name);
  fs.mkdirSync(file(''), { recursive: true });
  const isoglyph = (...words) => execFileSync(program, words, { cwd: file(''), stdio: 'pipe' });
  const bake = (name, flags) => isoglyph('atlas', ...flags.split(' '), '-imageout', `${name}.atlas.png`, '-json', `${name}.atlas.json`);
  const writeJson = (name, value) => fs.writeFileSync(file(name), JSON.stringify(value));

  fs.writeFileSync(file('lines.txt'), `${ARABIC}\n${HINDI}\n`);
  fs.writeFileSync(file('latin.txt'), 'office flask\n');
  bake('wide', `-font ${roboto} -chars [0x20,0x7e],0xe9,0x2014 -text latin.txt -type mtsdf -size 40 -pxrange 54`);
  bake('scripts', `-type mtsdf -size 40 -pxrange 20 -font ${fontPath('NotoSansArabic-Regular.ttf')} -text lines.txt -and -font ${
    fontPath('NotoSansDevanagari-Regular.ttf')} -and -font ${roboto} -chars [0x20,0x7e] -fontname latin -and -font ${
    fontPath('NotoSansGothic-Regular.ttf')} -chars [0x10330,0x10334]`);
  bake('top', `-font ${roboto} -size 32 -pxrange 4 -type msdf -yorigin top -dimensions 700 260`);
  bake('lopsided', `-font ${roboto} -size 32 -type sdf -apxrange -7 2`);
  bake('paged', `-font ${roboto} -size 32 -type mtsdf -pxrange 8 -pagesize 200 128`);
  bake('classes', `-font ${fontPath('Lato-Regular.ttf')} -size 24 -type mtsdf -pxrange 6 -chars [0x20,0x17f],[0x400,0x4ff]`);
  assert.ok(JSON.parse(fs.readFileSync(file('classes.atlas.json'))).kerningClasses);
  // llvmpipe's textures are at most 16384 a side.
  bake('tall', `-font ${fontPath('Lato-Regular.ttf')} -size 36 -type mtsdf -pxrange 6 -chars [0x20,0x17f],[0x400,0x4ff] -pagesize 64 8200`);
  assert.ok(JSON.parse(fs.readFileSync(file('tall.atlas.json'))).glyphs.some(({ page, unicode }) => page > 0 && ON_TWO_PAGES.includes(String.fromCodePoint(unicode))));
  bake('vast', `-font ${roboto} -size 16 -type mtsdf -dimensions 16400 32`);
  const vectors = readVectors();
  bakeAtlases(vectors.atlases, file(''));
  writeJson('vectors.json', vectors);
  execFileSync('convert', ['-size', '16x24', 'gradient:gold-blue', `PNG32:${file('tile.png')}`]);

  const onCpu = (scene, ...flags) => {
    writeJson('expected.json', { width: WIDTH, height: HEIGHT, ...scene });
    isoglyph('render', 'expected.json', '-o', 'expected.png', ...flags);
    return pixelsOf(file('expected.png'));
  };
  return {
    folder, file, isoglyph, bake, writeJson, onCpu,
    remove: () => fs.rmSync(folder, { recursive: true }),

    /** `drawn` is premultiplied RGBA. */
    assertAsOnTheCpu(context, drawn, { atlas, font = `${atlas}.atlas.json`, labels, scale = 1, background, time }) {
      const scene = { width: WIDTH / scale, height: HEIGHT / scale, background, time };
      const bare = background && onCpu(scene, '--scale', `${scale}`);
      const expected = onCpu({ ...scene, labels: labels.map((label) => ({ font, ...label })) }, '--scale', `${scale}`);
      keepPicture(`${path.basename(process.argv[1], '.test.js')} ${context.name}`, Buffer.concat([drawn, expected]), 2 * HEIGHT);
      const share = assertAlike(drawn, expected, bare, context.name, LEAST_SHARE);
      // A small label could be wrong within that share, so each label is also checked on the pixels that it inks alone.
      const shares = labels.length < 2 ? [] : labels.filter(({ position: [x, y] }) => x < scene.width && y < scene.height).map((label) => {
        // The box for a missing glyph is left out: it is in no atlas, and each runtime rounds its texels in its own way.
        const text = label.text.replace(/ Ж 𐍈$/, '');
        const alone = onCpu({ ...scene, background: undefined, labels: [{ font, ...label, text }] }, '--scale', `${scale}`);
        const within = (pixels) => pixels && pixels.filter((_, i) => alone[i | 3] > 0);
        return assertAlike(within(drawn), within(expected), within(bare), JSON.stringify(label.text), LEAST_SHARE, 100);
      });
      context.diagnostic(`In the worst label, ${(100 * Math.min(share, ...shares)).toFixed(2)}% of the inked pixels are alike`);
    },
  };
}

/** Saves a picture, if $PICTURES is a folder. */
export function keepPicture(name, pixels, height = HEIGHT) {
  if (!process.env.PICTURES) return;
  const overGrey = pixels.map((byte, i) => (i % 4 === 3 ? 255 : Math.min(byte + (255 - pixels[i | 3]) / 2, 255)));
  execFileSync('convert', ['-size', `${WIDTH}x${height}`, '-depth', '8', 'rgba:-', path.join(process.env.PICTURES, `${name.replace(/\W+/g, '-')}.png`)],
    { input: overGrey });
}

/** Runs a program that needs a screen, and returns all its output. */
export function onScreen(words, options = {}) {
  // Otherwise llvmpipe rounds filtered texels to eight bits, which no GPU does.
  const env = { ...process.env, GALLIVM_PERF: 'no_aos_sampling', ...options.env };
  const { status, stdout, stderr } = spawnSync('xvfb-run', ['-a', '-s', '-screen 0 1280x800x24', 'timeout', '300', ...words], { encoding: 'utf8', ...options, env });
  assert.equal(status, 0, stdout + stderr);
  return stdout + stderr;
}
