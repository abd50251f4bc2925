// The package, as `dotnet pack` gives it, in a game that runs in MonoGame itself.

import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test, { after, before } from 'node:test';

import { root } from '../clients/harness.js';
import { assertAlike } from '../clients/pixels.js';
import { ARABIC, HEIGHT, inRows, keepPicture, onScreen, roboto, STYLED, WIDTH, workshop } from './cases.js';
import { MISTAKES, writeMistakes } from './mistakes.js';

const source = path.join(root, 'integrations/monogame');
const VERSION = '0.0.0-test';

const PLAIN = inRows([
  { text: 'office AVATAR, To', style: { size: 30, fill: '#fc0' } },
  { text: 'Large', style: { size: 110, fill: '#2040ff99' }, position: [290.4, 110.2] },
  { text: 'Turned and spaced', style: { size: 24, fill: 'white', spacing: 0.1 }, rotation: 17 },
  { text: 'On an arc', style: { size: 36 }, curvature: 0.2, align: 'center', position: [430, 200] },
  { text: 'A line that has to wrap, to the right', style: { size: 26 }, wrapWidth: 170, align: 'right', position: [250, 260] }]);
const TURNED = [{ text: 'Flip it,\nand again', style: { size: 40, fill: 'red' }, curvature: 0.1, position: [WIDTH / 2, HEIGHT / 2] }];

const AS_ON_THE_CPU = {
  ...STYLED,
  'noise, later, under a zoom': { ...STYLED['every preset'], labels: inRows(['fire', 'ghost'].map((preset) => ({ text: preset, style: { preset } })))
    .map((label, i) => ({ ...label, position: [20, 50 + 60 * i] })), scale: 3, time: 1.5 },
  'an asset that MGCB has built': { ...STYLED['the atlas "paged"'], isAsset: true },
  'plain text with AlphaBlend': { atlas: 'wide', labels: PLAIN, blend: 'AlphaBlend' },
  'plain text with NonPremultiplied': { atlas: 'paged', labels: PLAIN, blend: 'NonPremultiplied', background: 'teal' },
  'plain text under a zoom': { atlas: 'top', labels: PLAIN, blend: 'AlphaBlend', scale: 2.5 },
  'plain text with a lopsided range': { atlas: 'lopsided', labels: PLAIN, blend: 'AlphaBlend' },
  'small text': { atlas: 'paged', blend: 'AlphaBlend',
    labels: inRows([9, 10, 11, 12, 13, 14].map((size) => ({ text: 'Small hills, and 1,234 mills', style: { size, smallText: true } }))) },
};
const JOBS = {
  ...AS_ON_THE_CPU,
  sprite: { atlas: 'wide', labels: [], blend: 'AlphaBlend', hasSprite: true },
  spriteAndText: { atlas: 'wide', labels: PLAIN, blend: 'AlphaBlend', hasSprite: true },
  variant: { atlas: 'scripts', variant: 'latin', labels: [{ text: '12, 34!', style: { size: 90 }, position: [50, 200] }] },
  unshaped: { atlas: 'scripts', labels: [{ text: `${ARABIC}!`, style: { halo: { mode: 'blur' }, fil: 1 }, position: [0, 0] }] },
  ...Object.fromEntries([undefined, 'AlphaBlend'].flatMap((blend) => [1, 2, 3].map((flip) => [`flip ${blend} ${flip}`, { atlas: 'wide', labels: TURNED, blend, flip }]))),
};
const MEASURED = ['To office, AVA. Yes!', 'one two-three four\u00adteen five/six 7-8 extraordinarily', 'a\tb  ', 'x\u200by 𝒳',
  'unbroken'.repeat(40), 'W W'.repeat(9)];

let shop;
let facts;
const drawn = (name) => fs.readFileSync(shop.file(`${name}.rgba`));

function dotnet(cwd, ...words) {
  const { status, stdout, stderr } = spawnSync('dotnet', words, { cwd, encoding: 'utf8', env: { ...process.env, DOTNET_ROLL_FORWARD: 'Major' } });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

before(() => {
  shop = workshop('Content');
  const inGame = (name) => path.join(shop.folder, name);
  dotnet(source, 'pack', 'Isoglyph', '--disable-build-servers', `-p:PackageVersion=${VERSION}`, '-o', inGame('feed'));
  for (const name of ['Game.csproj', 'Program.cs']) fs.copyFileSync(path.join(root, 'tests/engines/monogame', name), inGame(name));
  fs.copyFileSync(path.join(source, 'Directory.Build.props'), inGame('Directory.Build.props'));
  const [, version] = /<MonoGameVersion>(.*?)</.exec(fs.readFileSync(inGame('Directory.Build.props'), 'utf8'));
  fs.writeFileSync(inGame('dotnet-tools.json'), JSON.stringify({ version: 1, isRoot: true, tools: { 'dotnet-mgcb': { version, commands: ['mgcb'] } } }));
  fs.writeFileSync(shop.file('Content.mgcb'), '/importer:IsoglyphFontImporter\n/processor:IsoglyphFontProcessor\n/build:paged.atlas.json\n');
  dotnet(shop.folder, 'tool', 'restore');
  // The package is restored to a folder of its own, so that none from an earlier run is taken.
  const cache = dotnet(shop.folder, 'nuget', 'locals', 'global-packages', '--list').replace(/^[^/]*/, '').trim();
  dotnet(shop.folder, 'build', '--disable-build-servers', '-o', 'out', `-p:IsoglyphVersion=${VERSION}`, `-p:RestoreAdditionalProjectSources=${inGame('feed')}`,
    `-p:RestorePackagesPath=${inGame('obj/packages')}`, `-p:RestoreAdditionalProjectFallbackFolders=${cache}`);

  writeMistakes(shop);
  fs.writeFileSync(shop.file('mistakes.txt'), Object.keys(MISTAKES).join('\n'));
  shop.writeJson('jobs.json', JOBS);
  fs.writeFileSync(shop.file('measured.txt'), MEASURED.join('\n'));
  onScreen(['dotnet', inGame('out/Game.dll')], { cwd: shop.file('') });
  facts = JSON.parse(fs.readFileSync(shop.file('facts.json')));
});
after(() => shop.remove());

for (const [name, job] of Object.entries(AS_ON_THE_CPU)) {
  test(`as on the CPU: ${name}`, (context) => {
    shop.assertAsOnTheCpu(context, drawn(name).map((byte, i) => (job.background && i % 4 === 3 ? 255 : byte)), job);
  });
}

test('all of that is in the profile Reach, and a frame makes no garbage', () => {
  assert.deepEqual([facts.profile, facts.garbage], ['Reach', 0]);
});

test('sprites in the same batch are as they are without the effect', () => {
  const foot = (name) => drawn(name).subarray(4 * WIDTH * (HEIGHT - 100));
  assert.ok(foot('sprite').some(Boolean) && foot('sprite').equals(foot('spriteAndText')));
});

test('a variant is set in its own font', (context) => {
  shop.bake('latin', `-font ${roboto} -type mtsdf -size 40 -pxrange 20`);
  shop.assertAsOnTheCpu(context, drawn('variant'), { ...JOBS.variant, atlas: 'latin' });
});

test('flipped text is the mirror image', () => {
  const mirrored = (pixels, way) => execFileSync('convert', ['-size', `${WIDTH}x${HEIGHT}`, '-depth', '8', 'rgba:-', way, 'rgba:-'], { input: pixels, maxBuffer: 2 ** 24 });
  for (const blend of [undefined, 'AlphaBlend']) {
    assertAlike(mirrored(drawn(`flip ${blend} 1`), '-flip'), drawn('flip undefined 3'), undefined, 'across', 0.99);
    assertAlike(mirrored(drawn(`flip ${blend} 2`), '-flop'), drawn(`flip ${blend} 3`), undefined, 'down', 0.99);
  }
});

test('text is measured as the program lays it out', () => {
  const { lineHeight } = JSON.parse(fs.readFileSync(shop.file('wide.atlas.json'))).metrics;
  for (const [i, text] of MEASURED.entries()) {
    const { width, glyphs } = JSON.parse(shop.isoglyph('layout', '--font', 'wide.atlas.json', '--size', '20', '--wrapwidth', '90', text));
    const { x, y } = facts.sizes[i];
    assert.ok(Math.hypot(x - 20 * width, y - 20 * lineHeight * (glyphs.at(-1).line + 1)) < 0.01, `${text}: ${x} x ${y}, and not ${20 * width}`);
  }
});

test('mistakes get their cause, and files as editors save them load', () => {
  for (const [i, expected] of Object.values(MISTAKES).entries()) assert.match(facts.mistakes[i], expected ?? /^(IsoglyphFont|TextStyle)$/);
  for (const warning of [/lacks U\+10348/, /narrowed; bake the atlas with -pxrange/, /needs shaping/, /made from the map/, /unknown key "fil"/])
    assert.match(facts.warnings, warning);
});

test('the effect compiles for both profiles', () => {
  const compiler = execFileSync(path.join(root, 'scripts/find-tool'), ['vkd3d-compiler'], { encoding: 'utf8' }).trim();
  const effect = fs.readFileSync(path.join(source, 'Isoglyph.fx'), 'utf8');
  // Level 9_3 has the limits of ps_2_x.
  for (const [isOpenGl, models] of [[1, ['ps_3_0', 'vs_3_0', 'ps_3_0']], [1, ['ps_2_a']], [0, ['ps_4_0_level_9_3', 'vs_4_0', 'ps_4_0']]]) {
    for (const [entry, model] of Object.entries({ StandardPixel: models[0], SmallTextPixel: models[0], StyledVertex: models[1], StyledPixel: models[2] })) {
      if (!model) continue;
      const { status, stderr } = spawnSync(compiler, ['-x', 'hlsl', '-b', isOpenGl ? 'd3dbc' : 'dxbc-tpf', '-p', model, '-e', entry, '-o', '/dev/null'],
        { input: `#define OPENGL ${isOpenGl}\n#define HIDEF\n${effect}`, encoding: 'utf8' });
      assert.deepEqual([status, stderr], [0, ''], `${entry} for ${model}`);
    }
  }
});

test('the sample draws, and its camera zooms', () => {
  dotnet(source, 'build', 'Sample', '--disable-build-servers', '-c', 'Release', '-o', shop.file('sample'));
  const shots = [0, 5].map((seconds) => {
    onScreen(['dotnet', shop.file('sample/Sample.dll'), `${seconds}`, shop.file('shot.png')]);
    return execFileSync('convert', [shop.file('shot.png'), '-resize', `${WIDTH}x${HEIGHT}!`, '-depth', '8', 'rgba:-'], { maxBuffer: 2 ** 24 });
  });
  keepPicture('monogame sample', Buffer.concat(shots), 2 * HEIGHT);
  for (const shot of shots) assert.ok(new Set(new Uint32Array(Uint8Array.from(shot).buffer)).size > 1000);
  assert.ok(!shots[0].equals(shots[1]));
});
