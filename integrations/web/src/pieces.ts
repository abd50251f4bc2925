// Covers boxes with disjoint pieces, each of which lists every box that reaches it. Where two pieces
// meet they share a whole side, so no pixel falls between them under any matrix.

import { union, type Box } from './geometry.js';
import { SHORT_LIST } from './shaders.js';

/** Once a list is long anyway, narrower pieces only cost vertices. */
const LEAST_WIDTH_EM = 0.5;

export interface Piece<Member> extends Box {
  members: Member[];
}

/** Cuts a block into vertical strips, each as wide as possible while its list stays short. */
function cutStrips<Member extends Box>(block: Member[], { minY, maxY, minX }: Box): Piece<Member>[] {
  const pieces: Piece<Member>[] = [];
  let members: Member[] = [];
  let [left, right] = [minX, minX];
  const finishAt = (x: number): void => {
    if (Math.min(x, right) > left) pieces.push({ minX: left, maxX: Math.min(x, right), minY, maxY, members });
    members = members.filter((box) => box.maxX > x);
    left = x;
  };
  for (const box of block.sort((a, b) => a.minX - b.minX)) {
    const isFull = members.length === SHORT_LIST || (members.length > SHORT_LIST && box.minX - left >= LEAST_WIDTH_EM);
    if (isFull || box.minX - right > LEAST_WIDTH_EM / 4) finishAt(box.minX);
    members.push(box);
    right = Math.max(right, box.maxX);
  }
  finishAt(right);
  return pieces;
}

function cutGrid<Member extends Box>(block: Member[], all: Box, side: number): Piece<Member>[] {
  const cells = new Map<string, Piece<Member>>();
  const step = (length: number): number => Math.floor(length / side);
  const yOf = (row: number): number => Math.min(all.minY + row * side, all.maxY);
  for (const box of block) {
    for (let row = step(box.minY - all.minY); row <= step(box.maxY - all.minY); ++row) {
      for (let column = step(box.minX); column <= step(box.maxX); ++column) {
        const key = `${row} ${column}`;
        const cell = cells.get(key)
          ?? { minX: column * side, maxX: (column + 1) * side, minY: yOf(row), maxY: yOf(row + 1), members: [] };
        cell.members.push(box);
        cells.set(key, cell);
      }
    }
  }
  return [...cells.values()];
}

/**
 * Boxes that overlap in y form a block. A block of one line is cut into strips, and a block of more lines is cut by a
 * grid.
 */
export function cutPieces<Member extends Box>(boxes: Member[]): Piece<Member>[] {
  const blocks: { all: Box; tallest: number; members: Member[] }[] = [];
  for (const box of [...boxes].sort((a, b) => a.minY - b.minY)) {
    let block = blocks.at(-1);
    if (!block || box.minY > block.all.maxY) blocks.push(block = { all: box, tallest: 0, members: [] });
    block.all = union(block.all, box);
    block.tallest = Math.max(block.tallest, box.maxY - box.minY);
    block.members.push(box);
  }
  return blocks.flatMap(({ all, tallest, members }) => (all.maxY - all.minY <= Math.max(1.75 * tallest, 2)
    ? cutStrips(members, all) : cutGrid(members, all, Math.max(tallest / 2, LEAST_WIDTH_EM))));
}
