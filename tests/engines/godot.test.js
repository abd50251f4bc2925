// The addon with baked atlases and no native library, copied into an empty project, which is imported, exported and run by Godot itself.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test, { after, before } from 'node:test';

import { fontPath, program, root } from '../clients/harness.js';
import { examplesOf } from '../clients/manual.js';
import { pixelsOf } from '../clients/pixels.js';
import { readVectors, testLayouts, testStyles } from '../vectors/vectors.js';
import { ARABIC, HEIGHT, inRows, keepPicture, onScreen, roboto, STYLED, TOO_LARGE, WIDTH, workshop } from './cases.js';
import { assertClean, COMPATIBILITY, findGodot, PROJECT_SETTINGS } from './godot-runner.js';
import { MISTAKES, writeMistakes } from './mistakes.js';

const source = path.join(root, 'integrations/godot');
const FONTS = ['NotoSansArabic-Regular.ttf', 'NotoSansDevanagari-Regular.ttf', 'Roboto-Regular.ttf', 'NotoSansGothic-Regular.ttf'];

const WORD = { text: 'Typewriter', style: { preset: 'sticker', size: 70 }, position: [60, 200] };
const WHITE = { size: 50, fill: 'white' };
const one = (keys, job) => ({ atlas: 'wide', labels: [{ ...WORD, ...keys }], ...job });

/** Each is a job, and the labels that the CPU is given where those differ. */
const AS_ON_THE_CPU = {
  ...STYLED,
  'under a zoom': one({ position: [10, 70] }, { scale: 3 }),
  'in 3D': { ...STYLED['arcs, wrapping and translucency'], is3d: true },
  'every preset in 3D': { ...STYLED['every preset'], is3d: true },
  'a billboard, from the side': one({ position: [WIDTH / 2, HEIGHT / 2], align: 'center', properties: { billboard: 1 } },
    { is3d: true, orbit: 2, expected: [{ ...WORD, position: [WIDTH / 2, HEIGHT / 2], align: 'center' }] }),
  'a shader of one’s own': one({ shader: 'grown.gdshader' }, { is3d: true, expected: [
    { ...WORD, position: [70, 200], style: { size: 70, spacing: 0.04, fill: 'white', outlines: { width: 0.125, join: 'round' } } }] }),
  'some of the characters': one({ properties: { visible_characters: 4 } }, { expected: [{ ...WORD, text: 'Type' }] }),
  'a typewriter': one({ text: 'Ty   pe', effect: 'typewriter', seconds: 0.2 }, { expected: [{ ...WORD, text: 'Ty' }] }),
  'an effect of one’s own': one({ effect: 'lift' }, { expected: [{ ...WORD, text: ['Typ', { text: 'ewriter', fill: 'red' }], position: [60, 165] }] }),
  'the engine’s shaping, with fallbacks': { ...STYLED['shaped strings, and several fonts'], fonts: FONTS },
  'the engine’s shaping, by index': { atlas: 'indices', fonts: ['Roboto-Regular.ttf'], font: 'shaped.atlas.json',
    labels: inRows([{ text: 'office AVATAR, Ярость', style: WHITE }, { text: 'office AVATAR, Ярость', style: WHITE, wrapWidth: 290, position: [20, 200] }]) },
  'a font that the atlas has no indices for': { ...STYLED['the atlas "top"'], fonts: ['Roboto-Regular.ttf'] },
  'a font by its name': { atlas: 'scripts', font: 'latin.atlas.json', labels: [{ ...WORD, text: '12, 34!', style: WHITE, properties: { font_name: 'latin' } }] },
};
const ALIGNED = [0, 1, 2].map((i) => ({ text: 'Hill and\ndale', style: { size: 64 }, position: [WIDTH / 2, 5 + 235 * i], align: ['left', 'center', 'right'][i],
  properties: { vertical_alignment: i, font_size: 64, outline_size: 0 } }));
const JOBS = {
  ...AS_ON_THE_CPU,
  ...Object.fromEntries([0.25, 0.75].map((seconds) => [`wave ${seconds}`, one({ text: 'I', effect: 'wave', seconds })])),
  ...Object.fromEntries([true, false].map((isStock) => [`aligned ${isStock}`, { atlas: 'indices', fonts: ['Roboto-Regular.ttf'], is3d: true, isStock, labels: ALIGNED }])),
  cut: one({ properties: { alpha_cut: 1, shaded: true, no_depth_test: true } }, { is3d: true }),
  behind: one({ properties: { double_sided: false, alpha_cut: 3 } }, { is3d: true, orbit: Math.PI }),
  vast: one({}, { atlas: 'vast' }),
  unshaped: { atlas: 'scripts', labels: [{ text: `${ARABIC}!`, style: {}, position: [0, 0] }] },
};

let shop;
let godot;
let facts;
let log;
const drawn = (name) => fs.readFileSync(shop.file(`${name}.rgba`));
const readJson = (name) => JSON.parse(fs.readFileSync(shop.file(name)));

const runGodot = (...words) => assertClean(onScreen([godot, ...COMPATIBILITY, ...words], { cwd: shop.folder }));

function bakeTextures() {
  shop.writeJson('baked.json', { labels: [{ text: 'Warped', font: roboto, size: 120, fill: 'white', position: [60, 250], warp: { arc: 40 } }] });
  shop.isoglyph('bake', 'baked.json', '--scale', '0.5', '--pxrange', '6', '-o', 'label.png', '--json', 'label.json', '--godotimport');
  shop.isoglyph('shape', 'mtsdf', '-defineshape', '{8, 8; 8, 56; 56, 8; #}', '-dimensions', '64', '64', '-pxrange', '6', '-o', 'shape.png', '-godotimport');
  shop.bake('stock', `-font ${roboto} -type mtsdf -size 32 -pxrange 4 -godotimport`);
  return {
    label: { quad: { texture: 'label.png', range: 6, ...readJson('label.json').bounds } },
    shape: { quad: { texture: 'shape.png', range: 6, left: 0, top: 0, right: 448, bottom: 448 } },
  };
}

before(() => {
  godot = findGodot();
  shop = workshop('project');
  fs.cpSync(path.join(source, 'addons'), shop.file('addons'), { recursive: true, filter: (file) => !file.endsWith('/native') });
  fs.cpSync(path.join(root, 'tests/engines/godot'), shop.file(''), { recursive: true });
  fs.writeFileSync(shop.file('project.godot'), PROJECT_SETTINGS);
  const vectorFonts = Object.values(readVectors().shapedLayouts).flat().flatMap(({ fonts }) => fonts);
  for (const name of new Set([...FONTS, ...vectorFonts])) fs.copyFileSync(fontPath(name), shop.file(name));
  fs.writeFileSync(shop.file('latin.txt'), 'office AVATAR, Ярость\n');
  shop.bake('indices', `-font ${roboto} -allglyphs -nokerning -type mtsdf -size 24 -pxrange 4`);
  shop.bake('shaped', `-font ${roboto} -text latin.txt -type mtsdf -size 24 -pxrange 4`);
  shop.bake('latin', `-font ${roboto} -type mtsdf -size 40 -pxrange 20`);
  shop.bake('ui', `-font ${roboto} -style sticker`);
  let count = 0;
  const withFiles = ({ labels, ...job }) => ({ ...job, labels: labels.map((label) => {
    shop.writeJson(`${++count}.style.json`, label.style);
    return { ...label, file: `${count}.style.json` };
  }) });
  shop.writeJson('jobs.json', {
    jobs: { ...Object.fromEntries(Object.entries(JOBS).map(([name, job]) => [name, withFiles(job)])), ...bakeTextures() },
    mistakes: Object.keys(MISTAKES), textures: ['label.png', 'shape.png', 'stock.atlas.png'],
  });
  runGodot('--path', 'project', '--headless', '--export-pack', 'pack', path.join(shop.folder, 'game.pck'));
  writeMistakes(shop);
  log = runGodot('--main-pack', 'game.pck', '--script', 'draw.gd', '--', shop.file(''));
  facts = readJson('facts.json');
  for (const name of Object.keys(MISTAKES)) fs.rmSync(shop.file(name), { force: true });
});
after(() => shop.remove());

for (const [name, job] of Object.entries(AS_ON_THE_CPU)) {
  test(`as on the CPU: ${name}`, (context) => {
    shop.assertAsOnTheCpu(context, drawn(name), { ...job, labels: job.expected ?? job.labels });
  });
}

const alphas = (pixels) => pixels.filter((_, i) => i % 4 === 3);

/** Left, top, right and bottom, within some rows. */
function inkBox(pixels, top = 0, bottom = HEIGHT) {
  const inked = [...alphas(pixels).entries()].filter(([i, alpha]) => alpha > 127 && i >= top * WIDTH && i < bottom * WIDTH);
  const columns = inked.map(([i]) => i % WIDTH).sort((a, b) => a - b);
  return [columns[0], Math.floor(inked[0][0] / WIDTH), columns.at(-1), Math.floor(inked.at(-1)[0] / WIDTH)];
}

test('a wave moves a letter by its height', () => {
  const rest = inkBox(shop.onCpu({ labels: [{ ...WORD, text: 'I', font: 'wide.atlas.json' }] }));
  const shift = 70 * 0.12 * Math.cos(2 * Math.PI * 0.136 / 4);
  for (const [seconds, way] of [[0.25, -1], [0.75, 1]]) {
    const moved = inkBox(drawn(`wave ${seconds}`));
    assert.ok(rest.every((side, i) => Math.abs(moved[i] - side - (i % 2) * way * shift) <= 1), `${rest} became ${moved}`);
  }
});

test('the 3D label is aligned as a Label3D is', () => {
  for (const rows of [[0, 160], [160, 320], [320, HEIGHT]]) {
    const [ours, theirs] = [false, true].map((isStock) => inkBox(drawn(`aligned ${isStock}`), ...rows));
    assert.ok(ours.every((side, i) => Math.abs(side - theirs[i]) <= 2), `${ours}, and not ${theirs}`);
  }
});

test('a 3D label may be cut out, and one-sided', () => {
  assert.deepEqual([...new Set(alphas(drawn('cut')))], [0, 255]);
  assert.ok(!drawn('behind').some(Boolean));
});

test('a baked label and a shape are drawn by a StandardMaterial3D', (context) => {
  execFileSync('convert', ['-size', `${WIDTH}x${HEIGHT}`, 'xc:none', '-fill', 'white', '-draw', 'polygon 55.5,55.5 55.5,391.5 391.5,391.5', shop.file('triangle.png')]);
  for (const [name, expected] of [['label', shop.onCpu(readJson('baked.json'))], ['shape', pixelsOf(shop.file('triangle.png'))]]) {
    keepPicture(`godot stock ${name}`, Buffer.concat([drawn(name), expected]), 2 * HEIGHT);
    const [ours, theirs] = [drawn(name), expected].map(alphas);
    // Godot's shader has an antialiasing of its own. A whole pixel is wrong where an edge is further off than that.
    const wrong = ours.filter((alpha, i) => Math.abs(alpha - theirs[i]) > 200).length;
    const ink = (all) => all.reduce((sum, alpha) => sum + alpha, 0);
    context.diagnostic(`${name}: ${wrong} wrong pixels, and ${(ink(ours) / ink(theirs)).toFixed(3)} of the ink`);
    assert.ok(wrong === 0 && Math.abs(ink(ours) / ink(theirs) - 1) < 0.03, name);
  }
});

test('with our import settings no texel changes, and baking again keeps the id', () => {
  for (const name of ['label.png', 'shape.png', 'stock.atlas.png'])
    assert.ok(drawn(name).equals(execFileSync('convert', [shop.file(name), '-depth', '8', 'rgba:-'], { maxBuffer: 2 ** 24 })), name);
  const settings = () => fs.readFileSync(shop.file('label.png.import'), 'utf8').split('\n').filter(Boolean).sort();
  const imported = settings();
  assert.ok(imported.some((line) => line.startsWith('uid=')) && imported.includes('detect_3d/compress_to=0'));
  fs.writeFileSync(shop.file('label.png.import'), fs.readFileSync(shop.file('label.png.import'), 'utf8').replace('compress/mode=0', 'compress/mode=2'));
  bakeTextures();
  assert.deepEqual(settings(), imported);
});

test('a label wraps in a container, follows its style and its effects, and is otherwise left alone', () => {
  const { lineHeight } = readJson('wide.atlas.json').metrics;
  const [four, two] = [Math.ceil(4 * 32 * lineHeight), Math.ceil(2 * 16 * lineHeight)];
  assert.deepEqual(facts.steps, [[four, true, 0], ...[true, true, true, false, true].map((isDrawn) => [two, isDrawn, 0]),
    ...[true, false, true].map((isDrawn) => [two, isDrawn, 1])]);
  assert.equal(facts.outlines, 4);
  assert.equal(facts.half, 3);
  assert.ok(facts.ligatures.includes('fl'));
});

test('a scene holds the label’s settings, and not its mesh', () => {
  const saved = fs.readFileSync(shop.file('saved.tscn'), 'utf8');
  assert.ok(saved.includes('ramp_gradient') && !/Mesh"|Material|Image/.test(saved), saved);
});

for (const section of ['layouts', 'shapedLayouts']) testLayouts(section, () => facts.vectors[section]);
testStyles(() => facts.vectors.styles);

test('an atlas that the GPU has no room for is explained, and draws nothing', () => {
  assert.match(log, TOO_LARGE);
  assert.ok(!drawn('vast').some(Boolean));
});

test('mistakes get their cause, and files as editors save them load', () => {
  for (const [name, cause] of Object.entries(MISTAKES)) {
    assert.equal(facts[name], !cause, name);
    if (cause) assert.match(log.replaceAll('.0', ''), cause);
  }
  for (const warning of [/lacks U\+10348/, /narrowed. Bake the atlas with -pxrange/, /needs shaping/, /no glyph indices/]) assert.match(log, warning);
});

test('the editor previews a label, and offers the presets', () => {
  assert.match(runGodot('--path', 'project', '--headless', '--editor', 'preview.tscn'), /In the editor: true, with 1 surface\s+A preset gives 1 outline\s+Undo leaves 0/);
});

test('the manual’s examples run', () => {
  const [label] = examplesOf('docs/godot-atlases.md', 'gdscript');
  const effect = examplesOf('docs/godot.md', 'gdscript').find((code) => code.startsWith('@tool'));
  fs.writeFileSync(shop.file('own_effect.gd'), effect);
  fs.writeFileSync(shop.file('own.gdshader'), examplesOf('docs/godot.md', 'glsl')[0]);
  fs.writeFileSync(shop.file('manual.gd'), `extends Node\nfunc _ready() -> void:\n${`${label}
label.effects = [preload("res://own_effect.gd").new()]
var solid := IsoglyphLabel3D.new()
var material := ShaderMaterial.new()
material.shader = preload("res://own.gdshader")
solid.custom_material = material
solid.atlas = label.atlas
solid.text = label.text
add_child(solid)
add_child(Camera3D.new())
print("Wide: ", label.get_combined_minimum_size().x > 50)`.replaceAll(/^/gm, '\t')}`);
  fs.writeFileSync(shop.file('manual.tscn'), '[gd_scene format=3]\n[ext_resource type="Script" path="res://manual.gd" id="1"]\n[node name="Manual" type="Node"]\nscript = ExtResource("1")\n');
  assert.match(runGodot('--path', 'project', '--quit-after', '3', 'manual.tscn'), /Wide: true/);
});

test('the demo bakes its font, and its runes shimmer', () => {
  const demo = path.join(shop.folder, 'demo');
  fs.cpSync(source, demo, { recursive: true, filter: (file) => !/\/(\.godot|baked|native)$/.test(file) });
  assertClean(onScreen([path.join(demo, 'demo/run.sh'), ...COMPATIBILITY, '--write-movie', path.join(shop.folder, 'frame.png'), '--fixed-fps', '1', '--quit-after', '3'],
    { env: { ISOGLYPH: program, ISOGLYPH_SOURCE: root } }));
  const [first, second] = [1, 2].map((frame) => pixelsOf(path.join(shop.folder, `frame0000000${frame}.png`), '-resize', `${WIDTH}x${HEIGHT}!`));
  keepPicture('godot demo', Buffer.concat([first, second]), 2 * HEIGHT);
  // Each stone's runes have a colour of their own.
  for (const channel of [0, 1, 2]) {
    const isRune = (byte, i) => i % 4 === channel && i > WIDTH * HEIGHT && [1, 2].every((by) => byte > first[i - channel + (channel + by) % 3] + 45);
    const count = first.filter(isRune).length;
    assert.ok(count > 1000 && count < 12_000, `${count} pixels are of the colour ${channel}`);
    assert.ok(first.filter((byte, i) => isRune(byte, i) && Math.abs(first[i - channel + 1] - second[i - channel + 1]) > 8).length > count / 4);
  }
});
