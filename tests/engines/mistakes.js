// Files with mistakes, and valid files that are only saved in the way that some editors save them.

import fs from 'node:fs';

import { roboto } from './cases.js';

/** The message that each file must give. A file with no message must load. */
export const MISTAKES = {
  'absent.atlas.json': /absent.atlas.json/,
  'stale.atlas.json': /not this atlas's image/,
  'mask.atlas.json': /no distance field/,
  'other.atlas.json': /not the JSON of an atlas/,
  'saved.atlas.json': null,
  'saved.style.json': null,
  'colour.style.json': /colour.style.json: .*(bleu.* colour|colour.*bleu)/,
  'wide.style.json': /halo.width must be from 0 to 2, not 4/,
  'size.style.json': /size must be a number/,
  'stops.style.json': /ramp must be .* ascending/,
  'preset.style.json': /no preset "glod"/,
  'newer.style.json': /is newer/,
  'cut.style.json': /cut.style.json: .*line/i,
};

export function writeMistakes(shop) {
  const asSaved = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  for (const [name, image] of [['stale', 'tile.png'], ['saved', 'top.atlas.png']]) {
    fs.writeFileSync(shop.file(`${name}.atlas.json`), asSaved(fs.readFileSync(shop.file('top.atlas.json'), 'utf8')));
    fs.copyFileSync(shop.file(image), shop.file(`${name}.atlas.png`));
  }
  shop.bake('mask', `-font ${roboto} -type hardmask -size 16`);
  shop.writeJson('other.atlas.json', { labels: [] });
  const styles = { saved: '{\n"size": 9 // Small.\n}', colour: '{"fill": "bleu"}', wide: '{"halo": {"width": 4}}', size: '{"size": "9"}',
    preset: '{"preset": "glod"}', newer: '{"version": 2}', stops: '{"ramp": [[0.2, "red"], [0.1, "red"]]}', cut: '{"size"' };
  for (const [name, text] of Object.entries(styles)) fs.writeFileSync(shop.file(`${name}.style.json`), asSaved(text));
}
