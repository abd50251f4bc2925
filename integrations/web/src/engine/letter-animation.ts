// Poses and animations, as the C interface has them. docs/game-loop.md describes them.

import { numberOf, type EngineWasm } from './functions.js';
import type { AnimationKind, LetterAnimation } from './rich-label.js';
import type { Pointer } from './wasm.js';

/** Moves and paints one grapheme cluster: a letter with its marks, a space, or a line end. */
export interface ClusterPose {
  /** In em. */
  x?: number;
  y?: number;
  scale?: number;
  /** In degrees, clockwise. */
  rotation?: number;
  opacity?: number;
  /** Replaces the style's fill. Each component is from 0 to 1, in sRGB. */
  fill?: readonly [red: number, green: number, blue: number, alpha?: number];
}

export interface ClusterAnimation extends LetterAnimation {
  /** By default an animation applies to all the clusters. */
  firstCluster?: number;
  clusterCount?: number;
}

type CArray = [items: Pointer, count: number, itemSize: number];

/** The default amount, speed and length of each kind of animation, in the engine's order. */
const USUAL: Record<AnimationKind, [number, number, number]> = {
  wave: [0.1, 1, 8], shake: [0.04, 20, 1], fadeIn: [0, 0, 4], tornado: [0.1, 1, 8], pulse: [0.75, 1, 1], rainbow: [0.8, 1, 8], fadeOut: [0, 0, 10],
};

export function writePoses(wasm: EngineWasm, poses: readonly ClusterPose[]): CArray {
  const items = wasm.zeros(40 * poses.length);
  poses.forEach(({ x = 0, y = 0, scale = 1, rotation = 0, opacity = 1, fill }, i) => {
    const at = (items >> 2) + 10 * i;
    wasm.f32.set([x, y, scale, rotation, opacity], at);
    if (!fill) return;
    wasm.i32[at + 5] = 1;
    wasm.f32.set([fill[0], fill[1], fill[2], fill[3] ?? 1], at + 6);
  });
  return [items, poses.length, 40];
}

export function writeAnimations(wasm: EngineWasm, animations: readonly ClusterAnimation[]): CArray {
  const items = wasm.zeros(24 * animations.length);
  animations.forEach(({ kind, firstCluster = 0, clusterCount = Infinity, ...given }, i) => {
    const at = (items >> 2) + 6 * i;
    wasm.i32.set([numberOf('kind', kind, Object.keys(USUAL)), 0, 0, 0, firstCluster, Math.min(clusterCount, 2 ** 32 - 1)], at);
    const [amount, speed, length] = USUAL[kind];
    wasm.f32.set([given.amount ?? amount, given.speed ?? speed, given.length ?? length], at + 1);
  });
  return [items, animations.length, 24];
}
