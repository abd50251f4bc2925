import assert from 'node:assert/strict';
import test from 'node:test';

import { fontPath, start } from './harness.js';

async function startFor(context, ...fontFiles) {
  const site = await start();
  context.after(site.stop);
  for (const file of fontFiles) await site.share(file);
  return site;
}

test('PixiJS draws kerned text from a BMFont of several pages', async (context) => {
  const fontFile = 'Roboto-Regular.ttf';
  const site = await startFor(context, fontFile);
  // Large, because the format rounds every advance to a whole pixel of the atlas.
  site.isoglyph('atlas', '-font', fontFile, '-fontname', 'Roboto', '-size', '256', '-pxrange', '4',
    '-pagesize', '512', '512', '-bmfont', 'roboto.fnt');
  assert.ok((await site.files()).includes('roboto.1.png'));

  const result = await site.draw('pixi',
    { descriptor: 'roboto.fnt', face: 'Roboto', fontFile, text: 'AVATAR <Tomjog&>', size: 112 });
  context.diagnostic(JSON.stringify(result));
  assert.deepEqual(result.field, { type: 'msdf', range: 4 });
  assert.ok(result.kerned > 0.85);
  assert.ok(result.unkerned < 0.5);
});

test('PixiJS draws characters above U+FFFF', async (context) => {
  const fontFile = 'DejaVuSans.ttf';
  const site = await startFor(context, fontFile);
  const text = 'a𝔸𝟙😀';
  site.isoglyph('atlas', '-font', fontFile, '-chars', `"${text}"`, '-size', '96', '-pxrange', '6',
    '-bmfont', 'wide.xml');
  const result = await site.draw('pixi',
    { descriptor: 'wide.xml', face: 'DejaVuSans', fontFile, text, size: 144 });
  context.diagnostic(JSON.stringify(result));
  assert.ok(result.kerned > 0.85);
});

test('MapLibre draws a haloed label from a stack, above U+FFFF too', async (context) => {
  const fontFiles = ['Roboto-Regular.ttf', 'NotoSansCJK-Regular.ttc', 'DejaVuSans.ttf'];
  const site = await startFor(context, ...fontFiles);
  site.isoglyph('glyphs', ...fontFiles.map(fontPath), '-samebaseline', '-o', 'glyphs');

  const result = await site.draw('maplibre', {
    stack: ['Roboto Regular', 'Noto Sans CJK JP Regular', 'DejaVu Sans Book'],
    fontFiles,
    ascender: 1900 / 2048,
    text: 'Łódź Київ 東京 𝟙',
    decoy: 'Lodz Кыив 北京 1',
    size: 96,
    halo: 8,
  });
  context.diagnostic(JSON.stringify(result));
  assert.ok(result.letters > 0.9);
  assert.ok(result.halo > 0.9);
  assert.ok(result.decoy < 0.6);
});
