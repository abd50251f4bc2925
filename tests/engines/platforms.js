// What scripts/build-games puts into the two packages for each platform. `scripts/test games` runs it.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test, { after, before } from 'node:test';

import { root } from '../clients/harness.js';
import { buildWithPackage, checkBinding } from './dotnet-runner.js';
import { fontShop, packageNamed } from './live-cases.js';

const RUNNERS = {
  'win-x64': ['wine', 'Binding.exe'],
  'linux-arm64': ['qemu-aarch64', '-L', '/usr/aarch64-linux-gnu', 'Binding'],
};

let shop;
const unpacked = (name) => path.join(shop.folder, 'unpacked', name);
const output = (program, ...words) => execFileSync(program, words, { encoding: 'utf8', maxBuffer: 2 ** 26 });

before(() => {
  shop = fontShop('content');
  for (const ending of ['.zip', '.nupkg']) execFileSync('unzip', ['-q', packageNamed(ending), '-d', unpacked('')]);
});
after(() => shop.remove());

test('the Linux libraries need only glibc 2.35, and export only our functions', () => {
  for (const platform of ['linux-x64', 'linux-arm64']) {
    for (const file of [`runtimes/${platform}/native/libisoglyph.so`, `addons/isoglyph/native/${platform}/libisoglyph_godot.so`]) {
      const facts = output('readelf', '--wide', '--file-header', '--dynamic', '--dyn-syms', unpacked(file));
      assert.match(facts, platform === 'linux-x64' ? /Machine:.*X86-64/ : /Machine:.*AArch64/, file);
      assert.doesNotMatch(facts, /NEEDED.*\[(?!libm\.|libc\.|ld-linux)|GLIBC_2\.(3[6-9]|[4-9]\d)/, file);
      const exported = [...facts.matchAll(/(?:GLOBAL|WEAK) +DEFAULT +\d+ (\S+)/g)].map(([, name]) => name);
      assert.ok(exported.length > 0 && exported.every((name) => name.startsWith('isoglyph_')), file);
    }
  }
});

test('the Windows libraries need only Windows’ own', () => {
  for (const [file, name] of [['runtimes/win-x64/native/isoglyph.dll', 'isoglyph_batch_update'], ['addons/isoglyph/native/win-x64/isoglyph_godot.dll', 'isoglyph_godot_init']]) {
    const facts = output('x86_64-w64-mingw32-objdump', '-p', unpacked(file));
    assert.ok(facts.includes(name), file);
    assert.doesNotMatch(facts, /DLL Name: (?!(kernel32|msvcrt|shell32|advapi32|user32)\.dll)/i, file);
  }
});

test('the addon lists each of its libraries, and both packages have the licences', () => {
  const listed = [...fs.readFileSync(unpacked('addons/isoglyph/native/isoglyph.gdextension'), 'utf8').matchAll(/single = "(.*)"/g)].map(([, file]) => file);
  assert.equal(listed.filter((file) => fs.existsSync(unpacked(`addons/isoglyph/native/${file}`))).length, 3);
  for (const folder of ['licences', 'addons/isoglyph/native/licences']) assert.match(fs.readdirSync(unpacked(folder)).join(), /freetype.*harfbuzz/);
});

for (const [platform, runner] of Object.entries(RUNNERS)) {
  test(`the binding draws on ${platform}`, (context) => {
    const folder = path.join(shop.folder, platform);
    buildWithPackage('tests/engines/dotnet', folder, 'publish', '-r', platform, '--self-contained', '-p:UseAppHost=true', '-o', 'out');
    // Neither Wine nor QEMU can follow the runtime's double mapping of the code that it compiles.
    const env = { ...process.env, WINEPREFIX: path.join(root, 'build/wine'), WINEDEBUG: '-all', DOTNET_EnableWriteXorExecute: '0' };
    checkBinding(context, shop, platform, () => execFileSync(runner[0], [...runner.slice(1, -1), path.join(folder, 'out', runner.at(-1))], { cwd: shop.file(''), env, timeout: 600_000 }));
  });
}
