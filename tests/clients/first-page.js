// Checks the picture that the example of a first page, in docs/start, has drawn.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

import { program } from './harness.js';
import { assertAlike, pixelsOf } from './pixels.js';

const [WIDTH, HEIGHT] = [600, 240];
/** The title is above this row. The second label is below it, and may be animated. */
const TITLE_ROWS = 150;

/** `title` is the example's first label, as a scene has it. If $PICTURES is a folder, the picture is kept there as start-NAME.png. */
export function assertDrawsFirstPage(name, picture, title) {
  const drawn = pixelsOf(picture);
  assert.equal(drawn.length, 4 * WIDTH * HEIGHT);
  const background = drawn.subarray(0, 4);
  const [scene, expected] = [`${picture}.json`, `${picture}.expected.png`];
  fs.writeFileSync(scene, JSON.stringify({ width: WIDTH, height: TITLE_ROWS, background: `#${background.toString('hex')}`, labels: [title] }));
  execFileSync(program, ['render', scene, '-o', expected], { stdio: 'pipe' });

  const titleBytes = 4 * WIDTH * TITLE_ROWS;
  assertAlike(drawn.subarray(0, titleBytes), pixelsOf(expected), Buffer.alloc(titleBytes, background), name, 0.99);
  const brightPixels = drawn.subarray(titleBytes).filter((red, i) => i % 4 === 0 && red > 240).length;
  assert.ok(brightPixels > 1000, `the second label has only ${brightPixels} bright pixels`);
  if (process.env.PICTURES) fs.copyFileSync(picture, path.join(process.env.PICTURES, `start-${name}.png`));
}
