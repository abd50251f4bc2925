// Compares what a browser or an engine drew with what the CPU renderer did.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';

const LEVELS = 4;
const LEAST_SHARE = 0.995;

/** Premultiplied, as ImageMagick reads it. */
export function pixelsOf(file, ...changes) {
  const bytes = execFileSync('convert', [file, ...changes, '-depth', '8', 'rgba:-'], { maxBuffer: 2 ** 28 });
  return bytes.map((byte, i) => (i % 4 === 3 ? byte : Math.round(byte * bytes[i | 3] / 255)));
}

/** A pixel is inked where either picture differs from `bare`, or from nothing. */
export function assertAlike(ours, theirs, bare, name, leastShare = LEAST_SHARE, leastInked = 500) {
  assert.equal(ours.length, theirs.length, name);
  let [inked, alike] = [0, 0];
  const apart = (a, b, at) => Math.max(...[0, 1, 2, 3].map((c) => Math.abs(a[at + c] - (b?.[at + c] ?? 0))));
  for (let at = 0; at < ours.length; at += 4) {
    if (apart(ours, bare, at) + apart(theirs, bare, at) === 0) continue;
    ++inked;
    if (apart(ours, theirs, at) <= LEVELS) ++alike;
  }
  assert.ok(inked > leastInked, `${name}: only ${inked} pixels are inked`);
  assert.ok(alike >= leastShare * inked, `${name}: only ${alike} of ${inked} inked pixels are within ${LEVELS} levels`);
  return alike / inked;
}

/** Compares a grid's cells one by one, so that no small label can hide in a large picture. The rows of both come bottom first. */
export function assertCellsAlike(ours, theirs, bare, { width, height, cell: [cellWidth, cellHeight], names }) {
  const columns = Math.floor(width / cellWidth);
  return Math.min(...names.map((name, i) => {
    const cut = (pixels) => pixels && Buffer.concat(Array.from({ length: cellHeight }, (_, row) => {
      const start = (height - 1 - Math.floor(i / columns) * cellHeight - row) * width + (i % columns) * cellWidth;
      return pixels.subarray(4 * start, 4 * (start + cellWidth));
    }));
    return assertAlike(cut(ours), cut(theirs), cut(bare), name, 0.99);
  }));
}
