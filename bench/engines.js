// The CPU's time in a frame in Godot, beside its Label and Label3D, and in MonoGame, beside FontStashSharp.
//   scripts/build-games linux-x64 && node bench/engines.js [godot | monogame]
// Mesa's driver "noop" takes every call and draws nothing, so that a software renderer's pixels are not counted as the CPU's time.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

import { root } from '../tests/clients/harness.js';
import { onScreen } from '../tests/engines/cases.js';
import { buildWithPackage } from '../tests/engines/dotnet-runner.js';
import { assertClean, COMPATIBILITY, findGodot, PROJECT_SETTINGS } from '../tests/engines/godot-runner.js';
import { fontShop, packageNamed } from '../tests/engines/live-cases.js';

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const run = (words, cwd) => JSON.parse(/^RESULT (.*)/m.exec(assertClean(onScreen(words, { cwd, env: { GALLIUM_NOOP: '1', vblank_mode: '0' } })))[1]);

/** `peerOf` names what a contender is compared with. */
function report(title, measure, peerOf) {
  const { frames, first } = measure([]);
  const shown = (times, name) => (times[name] ? `${median(times[name]).toFixed(2)} ms${
    times[peerOf(name)] ? ` (${(median(times[name]) / median(times[peerOf(name)])).toFixed(3)}x)` : ''}` : '');
  console.log(title);
  console.table(Object.fromEntries(Object.keys(frames).map((name) => [name, { 'A frame': shown(frames, name),
    '200 new kanji': shown(first, name), Memory: name === 'Nothing' ? '' : `${measure([name]).toFixed(1)} MB` }])));
}

const engines = {
  godot(shop) {
    const godot = [findGodot(), ...COMPATIBILITY, '--path', shop.file('')];
    execFileSync('unzip', ['-q', packageNamed('.zip')], { cwd: shop.file('') });
    fs.copyFileSync(path.join(root, 'bench/godot/frames.gd'), shop.file('frames.gd'));
    fs.writeFileSync(shop.file('project.godot'), PROJECT_SETTINGS);
    assertClean(onScreen([...godot, '--headless', '--import']));
    report('Godot', (words) => run([...godot, '--resolution', '1280x720', '--disable-vsync', '--script', 'frames.gd', '--', ...words]),
      (name) => name.startsWith('Isoglyph') && (name.endsWith('3D') ? 'Label3D' : 'Label'));
  },
  monogame(shop) {
    // FontStashSharp reads no collections. A collection becomes its first font once that font's directory of tables is at the start.
    const font = fs.readFileSync(shop.file('NotoSansCJK-Regular.ttc'));
    const directory = font.readUInt32BE(12);
    font.copy(font, 0, directory, directory + 12 + 16 * font.readUInt16BE(directory + 4));
    fs.writeFileSync(shop.file('NotoSansCJK.otf'), font);
    const game = path.join(shop.folder, 'game');
    buildWithPackage('bench/monogame', game, 'build', '-c', 'Release', '-o', 'out');
    report('MonoGame', (words) => run(['dotnet', path.join(game, 'out/Frames.dll'), ...words], shop.file('')),
      (name) => !/^(Nothing|FontStashSharp)/.test(name) && name.replace(/^\w+/, 'FontStashSharp'));
  },
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(engines)) {
  const shop = fontShop('project');
  try {
    engines[name](shop);
  } finally {
    shop.remove();
  }
}
