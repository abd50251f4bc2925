// The plane that a Text lies in.

import { Matrix4, Vector3 } from 'three';

import type { BatchLabel } from '../engine/batch-label.js';
import type { Block } from './block.js';
import type { Text } from './text.js';
import type { View } from './view.js';

const [right, up, front, origin] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
const turned = new Matrix4();

/** From the text's plane to its local space. */
export function orientationOf(name: string): Matrix4 {
  const [, first, second] = /^([+-][xyz])([+-][xyz])$/.exec(name) ?? [];
  if (!first || !second || first[1] === second[1]) throw new Error(`orientation must name two different axes, as in "+x-z", not "${name}"`);
  const aim = (axis: Vector3, to: string): Vector3 => axis.set(0, 0, 0).setComponent('xyz'.indexOf(to.slice(1)), to.startsWith('-') ? -1 : 1);
  return turned.makeBasis(aim(right, first), aim(up, second), front.crossVectors(right, up));
}

const plane = new Matrix4();

/**
 * Returns the matrix from the text's plane to view space. `matrix` maps the Text's local space to view space. The
 * result is valid until the next call.
 */
export function planeOf(text: Text, matrix: Matrix4, view: View): Matrix4 {
  const { billboard, orientation } = text.values;
  if (!billboard) return orientation === '+x+y' ? matrix : plane.multiplyMatrices(matrix, orientationOf(orientation));
  origin.setFromMatrixPosition(matrix);
  view.fromView.extractBasis(right, up, front);
  if (billboard === 'screen') {
    const clip = view.toClip.elements;
    const pixel = view.cssPixel * Math.abs(clip[3] * origin.x + clip[7] * origin.y + clip[11] * origin.z + clip[15]);
    right.multiplyScalar(pixel * text.scale.x);
    up.multiplyScalar(pixel * text.scale.y);
  } else {
    const own = matrix.elements;
    right.setLength(Math.sqrt(own[0] * own[0] + own[1] * own[1] + own[2] * own[2]));
    up.setLength(Math.sqrt(own[4] * own[4] + own[5] * own[5] + own[6] * own[6]));
  }
  return plane.makeBasis(right, up, front.setLength(right.length())).setPosition(origin);
}

/** Puts a label into a plane. The label's own y is down. */
export function place(label: BatchLabel, { x, y, scale }: Block, { elements: m }: Matrix4): void {
  label.setTranslation(m[12] + m[0] * x + m[4] * y, m[13] + m[1] * x + m[5] * y, m[14] + m[2] * x + m[6] * y);
  label.setAxes(m[0] * scale, m[1] * scale, m[2] * scale, -m[4] * scale, -m[5] * scale, -m[6] * scale);
}

/** The position of the plane's point (`x`, `y`) after the plane is bent around a cylinder. */
export const bent = (x: number, y: number, radius: number, target: Vector3): Vector3 => (
  radius ? target.set(radius * Math.sin(x / radius), y, radius * (1 - Math.cos(x / radius))) : target.set(x, y, 0));
