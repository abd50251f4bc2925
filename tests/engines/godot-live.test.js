// The addon's zip, unpacked in a new project that has fonts and no atlas. Godot exports that project
// as a game, which then runs with each renderer.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test, { after, before } from 'node:test';

import { assertDrawsFirstPage } from '../clients/first-page.js';
import { fontPath, root } from '../clients/harness.js';
import { examplesOf } from '../clients/manual.js';
import { onScreen, WIDTH } from './cases.js';
import { assertClean, COMPATIBILITY, exportGame, findGodot, FORWARD_PLUS, PROJECT_SETTINGS } from './godot-runner.js';
import { FONTS, fontShop, inCells, LIVE, packageNamed, packages, SCRIPTS } from './live-cases.js';

const WHITE = { size: 40, fill: 'white' };
const STICKER = { preset: 'sticker', size: 40 };
const ARABIC = { size: 40, fill: 'white', direction: 'rtl' };

/** `own` has what the node is given in place of the label's keys. */
const FONT_KINDS = inCells([
  { text: 'A FontFile', style: WHITE, font: 'Lato-Bold.ttf', own: { font: 'Lato-Bold.ttf' } },
  { text: 'Weight 830', style: WHITE, font: 'Inter-roman.var.ttf?wght=830', own: { font: 'Inter-roman.var.ttf', variation: { variation_opentype: { weight: 830 } } } },
  { text: 'Thick lean', style: { ...WHITE, thickness: 0.025, oblique: 11.31, spacing: 0.1, features: ['smcp'] },
    own: { font: FONTS[0], style: WHITE, slant: 0.2, variation: { variation_embolden: 0.8, spacing_glyph: 4, opentype_features: { smcp: 1 } } } },
  { text: '直骨今', style: WHITE, font: `${FONTS[3]}?face=2`, own: { font: FONTS[3], variation: { variation_face_index: 2 } } },
  { text: 'SystemFont', style: WHITE, font: fontPath('NotoSerif-Bold.ttf'), own: { font: ['No Such Family', 'Noto Serif'], weight: 700 } },
  { text: 'Lent 𐌰𐌱𐌲', style: WHITE, font: ['Lato-Bold.ttf', fontPath('NotoSansGothic-Regular.ttf')], own: { font: 'Lato-Bold.ttf' } }]);
const NODE_FEATURES = inCells([
  { text: 'Typewriter', style: STICKER, at: [20, 50], own: { effect: true, position: [20, 60], expected: ['Typ', { text: 'ewriter', fill: 'red' }] } },
  { text: 'Faded', style: { ...STICKER, opacity: 0.5 }, own: { style: STICKER, properties: { modulate: '#ffffff80' } } },
  { text: 'abc, عُمان!', style: ARABIC, own: { style: WHITE, properties: { text_direction: 2 } } },
  { text: 'a [hot]preset[/hot]', markup: true, box: { width: 260, height: 76 }, style: WHITE, tags: { hot: { preset: 'neon', spacing: 0.04 } } }]);
// With the ramp, which paints nothing, the CPU has fields of the same range as the shader has.
const GROWN = inCells([{ text: 'Type عُمان', at: [30, 60],
  style: { size: 50, fill: 'white', outlines: { width: 0.1, join: 'round' }, ramp: [[-0.2, 'transparent'], [0.2, 'transparent']] },
  own: { shader: 'grown.gdshader', style: { size: 50 }, position: [20, 60] } }]);
const IN_A_BATCH = [...SCRIPTS.slice(0, 5), ...inCells([...Array(5).fill({}), { text: '[b]Ana[/b] [heart] [color=red]-12[/color]', style: STICKER,
  markup: true, tags: { heart: { icon: 'tile.png' } } }, { text: 'Fading', style: STICKER, opacity: 0.6, rotation: -5 }]).slice(5)];

const inBoth = (jobs) => Object.fromEntries(Object.entries(jobs).flatMap(([name, job]) => [[name, job], [`${name} in 3D`, { ...job, is3d: true }]]));
const JOBS = {
  ...inBoth(Object.fromEntries(Object.entries(LIVE).map(([name, labels]) => [name, { labels }]))),
  ...inBoth({ 'effects, modulate and directions': { labels: NODE_FEATURES }, 'a batch': { labels: IN_A_BATCH, isBatch: true } }),
  'a batch that faces the camera': { labels: IN_A_BATCH, isBatch: true, is3d: true, facing: 1 },
  'a batch that faces the screen': { labels: IN_A_BATCH, isBatch: true, is3d: true, facing: 2 },
  'each kind of font': { labels: FONT_KINDS },
  'a shader of one’s own': { labels: GROWN, is3d: true },
  'under a zoom': { labels: [{ text: 'Zoom 奈', style: { preset: 'sticker', size: 10 }, position: [5, 15] }], scale: 4 },
};
const IN_FORWARD_PLUS = Object.keys(JOBS).filter((name) => /^(scripts|rich text|bends|a batch|a shader)/.test(name));

let shop;
let godot;
let facts;
let log;
const drawn = (renderer, name) => fs.readFileSync(path.join(shop.folder, renderer, `${name}.rgba`));
const runEditor = (...words) => assertClean(onScreen([godot, ...COMPATIBILITY, '--path', 'project', ...words], { cwd: shop.folder }));

function writeJobs(renderer, names) {
  const ascent = shop.ascentOf(FONTS[0]);
  const withAscent = (label) => (label.font ? { ...label, own: { ...label.own, ascent: shop.ascentOf([label.font].flat()[0]) } } : label);
  const file = path.join(shop.folder, renderer, 'jobs.json');
  fs.mkdirSync(path.dirname(file));
  fs.writeFileSync(file, JSON.stringify(Object.fromEntries(names.map((name) => [name, { ...JOBS[name], labels: JOBS[name].labels.map(withAscent), fonts: FONTS, ascent }]))));
  return file;
}

before(() => {
  godot = findGodot();
  shop = fontShop('project');
  execFileSync('unzip', ['-q', packageNamed('.zip')], { cwd: shop.file('') });
  fs.cpSync(path.join(root, 'tests/engines/godot-live'), shop.file(''), { recursive: true });
  // A user's uniforms may have the names that our shaders' locals would have.
  const uniforms = ['tint', 'color', 'offset', 'scale', 'box', 'place'].map((name) => `uniform float ${name} = 0.5;\n`).join('');
  fs.writeFileSync(shop.file('grown.gdshader'), fs.readFileSync(path.join(root, 'tests/engines/godot/grown.gdshader'), 'utf8').replace(/^(?=uniform)/m, uniforms));
  fs.writeFileSync(shop.file('project.godot'), `${PROJECT_SETTINGS}\n[application]\nrun/main_scene="res://main.tscn"\n[internationalization]\nlocale/include_text_server_data=true\n`);
  runEditor('--headless', '--import');
  const game = exportGame(godot, shop.file(''), path.join(shop.folder, 'game'));
  const jobs = writeJobs('compatibility', Object.keys(JOBS));
  shop.isoglyph('atlas', '-font', FONTS[0], '-style', 'sticker', '-imageout', '../compatibility/ui.atlas.png', '-json', '../compatibility/ui.atlas.json');
  // The game must find its fonts in its pack.
  fs.renameSync(shop.file(''), path.join(shop.folder, 'away'));
  try {
    log = assertClean(onScreen([...game, ...COMPATIBILITY, '--fixed-fps', '60', '--', jobs, 'facts'], { cwd: '/' }));
  } finally {
    fs.renameSync(path.join(shop.folder, 'away'), shop.file(''));
  }
  facts = JSON.parse(fs.readFileSync(path.join(shop.folder, 'compatibility/facts.json')));
  assert.match(assertClean(onScreen([...game, ...FORWARD_PLUS, '--', writeJobs('forward', IN_FORWARD_PLUS)], { cwd: '/' })), /Drawn by forward_plus/);
});
after(() => shop.remove());

const forCpu = (job) => ({ ...job, labels: job.labels.map((label) => ({ ...label, text: label.own?.expected ?? label.text })) });

for (const [name, job] of Object.entries(JOBS))
  test(`as on the CPU: ${name}`, (context) => shop.assertEachAsOnTheCpu(context, drawn('compatibility', name), forCpu(job)));

/** Forward+ multiplies a 3D colour by its alpha in linear light, and then encodes it. This does those two in the other order. */
function premultipliedInSrgb(pixels) {
  const decoded = (c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
  const encoded = (c) => (c <= 0.0031308 ? 12.92 * c : 1.055 * c ** (1 / 2.4) - 0.055);
  return pixels.map((byte, i) => (i % 4 === 3 ? byte : Math.round(pixels[i | 3] * encoded(Math.min(decoded(byte / 255) * 255 / (pixels[i | 3] || 1), 1)))));
}

for (const name of IN_FORWARD_PLUS) {
  test(`as on the CPU, in Forward+: ${name}`, (context) =>
    shop.assertEachAsOnTheCpu(context, JOBS[name].is3d ? premultipliedInSrgb(drawn('forward', name)) : drawn('forward', name), forCpu(JOBS[name])));
}

test('a label sizes itself in a container as a Label does', () => {
  const { thai, ...pairs } = facts.sizes;
  // A Label rounds each line's height up.
  for (const [name, [ours, theirs]] of Object.entries(pairs)) assert.ok(ours.every((side, i) => Math.abs(side - theirs[i]) <= 1), `${name}: ${ours}, and not ${theirs}`);
  assert.equal(Object.keys(pairs).length, 5);
  assert.equal(thai, 'ภาษาไทย');
});

test('a label follows the locale, and a layout that runs from right to left', () => {
  const { en, ar, upper } = facts.translation;
  assert.deepEqual([en.texts, ar.texts], [['Welcome', 'Welcome'], ['أهلا وسهلا', 'أهلا وسهلا']]);
  assert.ok(en.ink[0] < 3 && en.ink[2] < WIDTH / 2 && ar.ink[0] > WIDTH / 2 && ar.ink[2] > WIDTH - 3, JSON.stringify([en, ar]));
  assert.equal(upper, 'É\ufffc[B]A]');
});

test('a link sends its signals, but no click if the button is let go elsewhere', () => {
  const heard = ['meta_hover_started', 'meta_clicked', 'meta_hover_ended'].map((name) => `${name} north gate`);
  assert.deepEqual(facts.links, { '2D': heard, '3D': heard, billboard: heard });
});

test('carets count characters, keep their column, and stand in the node', () => {
  const { glyphs, lines, top } = JSON.parse(shop.isoglyph('layout', '--font', FONTS[0], 'a\nx\nanother'));
  const [x, y] = [32 * glyphs[3].x, -32 * lines[2].baseline];
  for (const [name, [across, down]] of [['2D', [1, 1]], ['3D', [0.5, -0.5]]]) {
    const { line, ...rest } = facts.carets[name];
    assert.deepEqual(rest, { walk: [1, 3, 4, 9, 16, 27, 16, 9, 14], hit: 18, quads: 3 });
    assert.ok(Math.hypot(line[0] - across * x, line[1] - down * y) < 0.01 && Math.abs(line[3] - line[1]) > 16 * top, `${name}: ${line}`);
  }
});

test('animated letters leave the mesh alone, and end at rest', () => {
  const { whole, rights, rebuilds, after: end, ended, wave } = facts.effects;
  assert.ok(rights[0] < rights[1] && rights[1] < rights[2] && rights[2] === whole[2], `${rights}`);
  assert.deepEqual([rebuilds, end, ended], [0, whole, 1]);
  assert.ok(wave >= 6, `the wave had ${wave} heights`);
});

test('after each change, a label looks as a new one does', () => {
  assert.equal(Object.keys(facts.changes).length, 32);
  for (const [name, [fromBefore, fromNew]] of Object.entries(facts.changes)) assert.ok(fromBefore > 100 && fromNew <= 2, `${name}: ${fromBefore} and ${fromNew}`);
});

test('a batch draws 3,000 labels in one call, and follows removals and its style', () => {
  for (const { count, calls, ink, one, restyled } of Object.values(facts.crowd)) {
    assert.deepEqual([count, calls, restyled], [3000, 1, one]);
    assert.ok(ink[2] > 570 && ink[3] > 410 && one[2] > 20 && one[2] < 30, `${ink} and ${one}`);
  }
});

test('a mistake gets its cause, draws nothing, and can be mended', () => {
  const [noFile, badKey, ink, mended, isDrawn] = facts.mistakes;
  assert.match(noFile[0], /has no file/);
  assert.match(badKey[0], /writingMode.*sideways/);
  assert.deepEqual([ink, mended, isDrawn], [[0, 0, 0, 0], [], true]);
  for (const said of [/is not drawn: .*sideways/, /shows the tag \[bold\] as text/, /shows the tag \[img\] as text/, /installed font Noto Sans Gothic/]) assert.match(log, said);
  assert.doesNotMatch(log, /leaked|still in use/);
});

test('sizes of 0, control characters, links and boxes', () => {
  assert.equal(Object.keys(facts.corners).length, 7);
  assert.deepEqual(Object.keys(facts.corners).filter((name) => !facts.corners[name]), []);
  assert.match(log, /the icon none is left out/);
});

test('a batch fills a window that has black bars', () => {
  const [hasBars, right, bottom] = facts.black_bars;
  assert.ok(hasBars && right > 0.97 && bottom > 0.97, `${facts.black_bars}`);
});

test('a scene holds the labels’ settings, and nothing that they make', () => {
  const saved = fs.readFileSync(path.join(shop.folder, 'compatibility/saved.tscn'), 'utf8');
  assert.ok(saved.includes('bbcode_enabled') && saved.match(/^\[node /gm).length === 3 && !/Mesh"|Material|Image|Texture2DArray|metadata\/_iso/.test(saved), saved);
});

test('the editor previews both labels', () => {
  assert.match(runEditor('--editor', 'preview.tscn'), /In the editor: true. The preview is wide: true\s+The 3D label can be picked: true\s+Warnings: 0/);
  // Otherwise each later import would open that scene again.
  fs.rmSync(shop.file('.godot/editor'), { recursive: true });
});

test('the manual’s examples run', () => {
  const examples = examplesOf('docs/godot.md', 'gdscript');
  const effect = examples.find((code) => code.startsWith('@tool'));
  fs.writeFileSync(shop.file('own_effect.gd'), effect);
  fs.writeFileSync(shop.file('own.gdshader'), examplesOf('docs/godot.md', 'glsl')[0]);
  fs.copyFileSync(shop.file('tile.png'), shop.file('heart.png'));
  fs.writeFileSync(shop.file('manual.gd'), `extends Node\nfunc _ready() -> void:\n${`${examples.filter((code) => code !== effect).join('\n')}
label.effects = [preload("res://own_effect.gd").new()]
var solid := IsoglyphLabel3D.new()
solid.custom_material = ShaderMaterial.new()
solid.custom_material.shader = preload("res://own.gdshader")
solid.font = label.font
solid.text = label.text
add_child(solid)
add_child(Camera3D.new())
print("Shown: ", label.get_text_geometry().text)`.replaceAll(/^/gm, '\t')}`);
  fs.writeFileSync(shop.file('manual.tscn'), '[gd_scene format=3]\n[ext_resource type="Script" path="res://manual.gd" id="1"]\n[node name="Manual" type="Node"]\nscript = ExtResource("1")\n');
  runEditor('--headless', '--import');
  const said = runEditor('--quit-after', '3', 'manual.tscn');
  assert.match(said, /Shown: [^[]*\ufffc/);
  assert.doesNotMatch(said, /isoglyph: /);
});

test('the first page’s project draws', () => {
  const blocks = (language) => examplesOf('docs/start/godot.md', language);
  execFileSync('sh', ['-ec', blocks('sh')[1].replace('PACKAGE_FOLDER', `'${packages}'`)], { cwd: shop.folder });
  const cwd = path.join(shop.folder, 'hello-text');
  const [[settings, scene], [script]] = [blocks('ini'), blocks('gdscript')];
  for (const [name, text] of Object.entries({ 'project.godot': settings, 'main.tscn': scene, 'main.gd': script })) fs.writeFileSync(path.join(cwd, name), text);
  assertClean(onScreen([godot, '--headless', '--import'], { cwd }));
  const said = onScreen([godot, '--audio-driver', 'Dummy', '--write-movie', path.join(shop.folder, 'first.png'), '--quit-after', '2'], { cwd });
  assert.doesNotMatch(assertClean(said), /isoglyph: /);
  const font = path.join(cwd, 'DejaVuSans-Bold.ttf');
  assertDrawsFirstPage('godot', path.join(shop.folder, 'first00000001.png'),
    { text: 'Hello, Godot', font, style: 'sticker', size: 64, position: [40, 40 + 64 * shop.ascentOf(font)] });
});

test('on a platform that the zip has no library for, an atlas still draws, and a font says what to do', () => {
  const list = shop.file('addons/isoglyph/native/isoglyph.gdextension');
  fs.writeFileSync(list, fs.readFileSync(list, 'utf8').replaceAll(/^linux/gm, 'haiku'));
  assert.doesNotMatch(onScreen([godot, ...COMPATIBILITY, '--path', 'project', '--headless', '--import'], { cwd: shop.folder }), /SCRIPT ERROR/);
  const said = onScreen([godot, ...COMPATIBILITY, '--path', 'project', '--script', 'without_library.gd', '--', path.join(shop.folder, 'compatibility/ui.atlas.json')], { cwd: shop.folder });
  assert.match(said, /Drawn from the atlas: true\s+Drawn from the font: false/);
  assert.equal(said.match(/ERROR: isoglyph: .*needs isoglyph's native library.*bake the font/g).length, 1);
  assert.doesNotMatch(said, /SCRIPT ERROR/);
});
