// Writes vectors.json: what the engine makes of each input in cases.js.
//   node tests/vectors/write.js [FILE]

import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

import { fontPath, program } from '../clients/harness.js';
import { atlases, layouts, shapedLayouts, styles } from './cases.js';
import { bakeAtlases, vectorsPath } from './vectors.js';

const ABOUT = 'Made by tests/vectors/write.js. Do not edit. Lengths are in em with y up, but wrapWidth is in pixels at a size of 32. '
  + 'A glyph is [font, index, cluster in code points, line, x, y, advance], and a line is [baseline, width]. '
  + 'In shapedLayouts, spaces and tabs are not listed.';

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'isoglyph-vectors-'));
const inFolder = { cwd: folder, encoding: 'utf8', stdio: 'pipe' };
const rounded = (em) => Math.round(em * 1e6) / 1e6;

function layOut(input) {
  const { atlas, fonts, text, wrapWidth, align = 'left', ...style } = input;
  const font = fonts?.map(fontPath) ?? `vector-${atlas}.atlas.json`;
  const words = ['--style', JSON.stringify({ ...style, font, systemFallback: false }), '--align', align, ...wrapWidth ? ['--wrapwidth', `${wrapWidth}`] : []];
  const layout = JSON.parse(execFileSync(program, ['layout', ...words, '--text', text], inFolder));
  const characters = Array.from(text);
  const glyphs = layout.glyphs.map(({ font: number, index, cluster, line, x, y, advance }) =>
    [number, index, Array.from(Buffer.from(text).toString('utf8', 0, cluster)).length, line, ...[x, y, advance].map(rounded)]);
  return {
    ...input,
    glyphs: fonts ? glyphs.filter(([, , cluster]) => !' \t'.includes(characters[cluster])) : glyphs,
    lines: layout.lines.map(({ baseline, width }) => [baseline, width].map(rounded)),
    missing: layout.missing,
  };
}

function judge(style) {
  const { status, stderr } = spawnSync(program, ['layout', '--style', JSON.stringify(style), '--font', 'vector-pairs.atlas.json', 'a'], inFolder);
  assert.ok(status === 0 || stderr.includes('the style'), `${JSON.stringify(style)} fails for another reason: ${stderr}`);
  return { isAccepted: status === 0, style };
}

// One case to a line, so that a change is easy to read. Characters that cannot be seen are escaped.
const oneLine = (value) => JSON.stringify(value).replace(/(?! )[\p{Cc}\p{Z}\p{Default_Ignorable_Code_Point}]/gu,
  (character) => character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`));
const list = (items) => `[\n${items.map(oneLine).join(',\n')}\n]`;
const object = (members, format) => `{\n${Object.entries(members).map(([key, value]) => `${oneLine(key)}: ${format(value)}`).join(',\n')}\n}`;
const topics = (section) => object(section, (cases) => list(cases.map(layOut)));

try {
  bakeAtlases(atlases, folder);
  const hasClasses = (name) => 'kerningClasses' in JSON.parse(fs.readFileSync(path.join(folder, `vector-${name}.atlas.json`)));
  assert.ok(hasClasses('classes') && !hasClasses('pairs'), 'the atlases no longer cover both forms of kerning');
  const sections = {
    about: oneLine(ABOUT), atlases: object(atlases, oneLine), layouts: topics(layouts), shapedLayouts: topics(shapedLayouts), styles: list(styles.map(judge)),
  };
  fs.writeFileSync(process.argv[2] ?? vectorsPath, `${object(sections, String)}\n`);
} finally {
  fs.rmSync(folder, { recursive: true });
}
