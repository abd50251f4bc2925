// Aligns and distributes several labels, by their bounding boxes.

import type { Box, Point } from '../../../integrations/web/src/geometry.js';
import { h, iconButton } from './dom.js';
import { boxOf } from './outlines.js';
import type { Picture } from './picture.js';
import type { Session } from './session.js';

type Axis = 0 | 1;
type Stretch = [from: number, to: number];
/** Gives each label's shift along the axis. */
type Arrangement = (stretches: Stretch[], whole: Stretch) => number[];

const stretchOf = (box: Box, axis: Axis): Stretch => (axis === 0 ? [box.minX, box.maxX] : [box.minY, box.maxY]);

const aligned = (share: number): Arrangement => (stretches, whole) => {
  const at = ([from, to]: Stretch): number => from + share * (to - from);
  return stretches.map((one) => at(whole) - at(one));
};

/** Leaves equal gaps between the labels. */
const spread: Arrangement = (stretches, [first, last]) => {
  const gap = (last - first - stretches.reduce((sum, [from, to]) => sum + to - from, 0)) / (stretches.length - 1);
  const starts = new Map<Stretch, number>();
  let at = first;
  for (const one of [...stretches].sort((a, b) => a[0] + a[1] - b[0] - b[1])) {
    starts.set(one, at);
    at += one[1] - one[0] + gap;
  }
  return stretches.map((one) => (starts.get(one) ?? 0) - one[0]);
};

const ARRANGEMENTS: [title: string, Axis, Arrangement, icon: string][] = [
  ['Align left', 0, aligned(0), 'M4 3v14M7 7h9M7 13h5'],
  ['Align centres', 0, aligned(0.5), 'M10 3v14M4 7h12M7 13h6'],
  ['Align right', 0, aligned(1), 'M16 3v14M4 7h9M8 13h5'],
  ['Align top', 1, aligned(0), 'M3 4h14M7 7v9M13 7v5'],
  ['Align middles', 1, aligned(0.5), 'M3 10h14M7 4v12M13 7v6'],
  ['Align bottom', 1, aligned(1), 'M3 16h14M7 4v9M13 8v5'],
  ['Space evenly across', 0, spread, 'M4 3v14M16 3v14M10 7v6'],
  ['Space evenly down', 1, spread, 'M3 4h14M3 16h14M7 10h6'],
];

function arrange(session: Session, picture: Picture, axis: Axis, arrangement: Arrangement): void {
  session.run(async () => {
    const labels = picture.group;
    if (labels.length < 2) return;
    const shifts = arrangement(labels.map((one) => stretchOf(boxOf([one]), axis)), stretchOf(boxOf(labels), axis));
    await session.act('move', { moves: labels.map(({ label }, i) => ({ label, shift: Object.assign([0, 0], { [axis]: shifts[i] }) as Point })) });
  });
}

export const arrangeRow = (session: Session, picture: Picture): Node => h('div', { className: 'row spread' },
  ...ARRANGEMENTS.map(([title, axis, arrangement, icon], i) => iconButton(icon, title, () => { arrange(session, picture, axis, arrangement); }, `arrange-${i}`)));
