// Reads vectors.json, bakes its atlases, and compares a runtime's results with the engine's.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { fileURLToPath } from 'node:url';

import { fontPath, program } from '../clients/harness.js';

export const vectorsPath = fileURLToPath(new URL('vectors.json', import.meta.url));
export const readVectors = () => JSON.parse(fs.readFileSync(vectorsPath, 'utf8'));

/** C# and Godot keep positions in single precision, and Godot's TextServer rounds each advance to 1/16384 em. */
const TOLERANCE_EM = { layouts: 2e-5, shapedLayouts: 5e-4 };

/** Writes vector-NAME.atlas.json and its PNG for each. Layout does not read the texels, so they are few. */
export function bakeAtlases(atlases, folder) {
  for (const [name, { words, lines }] of Object.entries(atlases)) {
    const stem = `vector-${name}`;
    if (lines) fs.writeFileSync(path.join(folder, `${stem}.txt`), lines.join('\n'));
    execFileSync(program, ['atlas', ...words.map((word, i) => (words[i - 1] === '-font' ? fontPath(word) : word)), ...lines ? ['-text', `${stem}.txt`] : [],
      '-type', 'mtsdf', '-size', '8', '-pxrange', '2', '-imageout', `${stem}.atlas.png`, '-json', `${stem}.atlas.json`], { cwd: folder, stdio: 'pipe' });
  }
}

/** The vectors count clusters in code points. This converts from a count of UTF-16 units. */
export const inCodePoints = (text, units) => Array.from(text.slice(0, units)).length;

/** A list that is empty, or that describes the first difference. */
function differences(got, { glyphs, lines, missing, ...input }, tolerance) {
  const isClose = (value, expected) => typeof value === 'number' && Math.abs(value - expected) <= tolerance;
  const isSame = (row, expected) => row?.length === expected?.length && row.every((value, i) => isClose(value, expected[i]));
  // Godot does not keep a font for the box that stands for a missing glyph.
  const withFonts = got.glyphs.map(([font, ...rest], i) => [font ?? glyphs[i]?.[0], ...rest]);
  const tables = { glyph: [withFonts, glyphs], line: [got.lines, lines], missing: [[got.missing.toSorted((a, b) => a - b)], [missing]] };
  for (const [name, [ours, theirs]] of Object.entries(tables)) {
    for (let i = 0; i < Math.max(ours.length, theirs.length); ++i) {
      if (!isSame(ours[i], theirs[i])) return [`${JSON.stringify(input)}: ${name} ${i} is [${ours[i]}], and the engine's is [${theirs[i]}]`];
    }
  }
  return [];
}

/**
 * Declares a test for each topic of a section. `results()` gives, by topic, a list of {glyphs, lines, missing} in the form
 * of the vectors.
 */
export function testLayouts(section, results) {
  for (const [topic, cases] of Object.entries(readVectors()[section])) {
    test(`the engine’s ${section}: ${topic}`, async () => {
      const got = (await results())[topic];
      assert.equal(got.length, cases.length);
      assert.equal(cases.flatMap((expected, i) => differences(got[i], expected, TOLERANCE_EM[section])).join('\n'), '');
    });
  }
}

/** `results()` gives, for each style, whether the runtime accepts it. */
export function testStyles(results) {
  test('the styles that the engine refuses are refused, and no others', async () => {
    const [{ styles }, got] = [readVectors(), await results()];
    assert.equal(got.length, styles.length);
    assert.deepEqual(styles.filter(({ isAccepted }, i) => got[i] !== isAccepted).map((one) => JSON.stringify(one)).join('\n'), '');
  });
}
