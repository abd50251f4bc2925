// Times the npm package beside troika-three-text in Chromium, in turn and with the same fonts. No host but loopback is reached.
//   node bench/three.js [frame] [first] [glyphs]

import fs from 'node:fs';
import path from 'node:path';

import esbuild from 'esbuild';

import { fontPath, installPackage, root, start } from '../tests/clients/harness.js';

const wants = (name) => process.argv.length < 3 || process.argv.includes(name);
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

const site = await start('--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1');
const inWork = (name) => path.join(site.work, name);
await installPackage(site.work);
for (const name of ['three', 'troika-three-text']) fs.symlinkSync(path.join(root, 'node_modules', name), inWork(`node_modules/${name}`));
fs.copyFileSync(fontPath('Roboto-Regular.ttf'), inWork('latin.ttf'));
// troika reads neither WOFF2 nor collections.
fs.copyFileSync(path.join(root, 'node_modules/@fontsource/noto-sans-jp/files/noto-sans-jp-japanese-400-normal.woff'), inWork('cjk.woff'));
// Every 14th kanji of the first level of JIS X 0208, which that font has: 200 to time, and 10 to warm up with.
const jis = Array.from({ length: 210 }, (_, i) => [0xB0 + Math.floor(14 * i / 94), 0xA1 + 14 * i % 94]).flat();
fs.writeFileSync(inWork('kanji.txt'), new TextDecoder('euc-jp').decode(Uint8Array.from(jis)));
fs.copyFileSync(path.join(root, 'bench/three-page.js'), inWork('page.js'));
await esbuild.build({ absWorkingDir: site.work, entryPoints: ['./page.js'], outdir: 'out', bundle: true, splitting: true, minify: true, format: 'esm', logLevel: 'error' });

/** Each call has a browser context of its own, with nothing cached. */
async function inFreshPage(name, library) {
  const page = await site.browser.newPage();
  await page.goto(`${site.origin}/work/index.html`);
  const result = await page.evaluate(async ([call, own]) => (await import('/work/out/page.js'))[call](own), [name, library]);
  await page.close();
  return result;
}

/** The first library is the one that the others are compared with. */
async function compare(title, name, libraries, rounds) {
  const results = libraries.map(() => []);
  for (let round = 0; round < rounds; ++round) {
    for (const [i, library] of libraries.entries()) results[i].push(await inFreshPage(name, library));
  }
  console.log(`\n${title}: the median of ${rounds} pages, in ms`);
  const medians = results.map((all) => Object.fromEntries(Object.keys(all[0]).map((key) => [key, +median(all.map((one) => one[key])).toFixed(2)])));
  console.table(Object.fromEntries(libraries.map((library, i) => [library, { ...medians[i], 'times as fast': +(medians[0].time / medians[i].time).toFixed(1) }])));
}

try {
  if (wants('frame')) await compare('2,000 moving labels with 5% new text: the main thread\'s script in a frame', 'frame', ['troika', 'isoglyph/three'], 3);
  if (wants('first')) await compare('From import to the first drawn paragraph', 'first', ['troika', 'troika on the CPU', 'isoglyph/three', 'isoglyph'], 5);
  if (wants('glyphs')) await compare('200 new CJK glyphs, from string to texels', 'glyphs', ['troika on the CPU', 'isoglyph'], 3);
} finally {
  await site.stop();
}
