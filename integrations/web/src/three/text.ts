import { Box3, Matrix4, Sphere, Vector3, type Camera, type Frustum, type Intersection, type Object3D, type Raycaster, type Scene, type WebGLRenderer } from 'three';

import type { BatchedText } from './batched-text.js';
import type { Block } from './block.js';
import type { TextRenderInfo } from './carets.js';
import { PLAIN, shaderOf, SIMPLE } from './glsl.js';
import { hitsOf } from './hits.js';
import { bent, orientationOf, place, planeOf } from './plane.js';
import { TextProperties, type Values } from './properties.js';
import type { Stage } from './stage.js';
import { TextLabel } from './text-label.js';
import { View } from './view.js';

/**
 * Glows, shadows and animated letters reach past the block. The engine culls exactly, so this margin only has to be
 * large enough.
 */
const MARGIN_EM = 4;
/** A strip of curved text turns by about this many radians, if its quad is an em wide. */
const STRIP_ANGLE = 0.02;
const MOST_STRIPS = 16;

const matrix = new Matrix4();
const point = new Vector3();
const rayView = new View();

/** The top of an object's tree, or undefined if the object is hidden. */
function shownRootOf(object: Object3D): Object3D | undefined {
  if (!object.visible) return undefined;
  return object.parent ? shownRootOf(object.parent) : object;
}

/** Text in a three.js scene, for WebGLRenderer and WebGPURenderer. A change to a property shows in the next render. */
export class Text extends TextProperties {
  override readonly type: string = 'Text';
  /** @internal */
  readonly state = new TextLabel(this);
  /** @internal The BatchedText that draws this Text. */
  batchedIn: BatchedText | undefined;
  #hasBounds = false;

  constructor() {
    super();
    this.geometry.boundingBox = new Box3();
    this.geometry.boundingSphere = new Sphere();
  }

  /** Null until the text has first been laid out, and while the text has a mistake. */
  get textRenderInfo(): TextRenderInfo | null {
    const block = this.state.settle();
    // The property is not enumerable, so that the result can be turned into JSON.
    return block ? Object.defineProperty({ blockBounds: [block.left, block.bottom, block.right, block.top] }, 'source', { value: this.state }) as unknown as TextRenderInfo : null;
  }

  /** The box around the text block, in local space. */
  get boundingBox(): Box3 {
    this.#bound();
    return this.geometry.boundingBox as Box3;
  }

  /** A sphere around everything that may be drawn, in local space. */
  get boundingSphere(): Sphere {
    this.#bound();
    return this.geometry.boundingSphere as Sphere;
  }

  /**
   * Resolves, and calls `callback`, once the fonts have loaded and the text is laid out. Rejects if the text cannot be
   * drawn.
   */
  sync(callback?: () => void): Promise<void> {
    const synced = this.state.sync();
    // The engine's onError reports a failure, so the caller need not handle the promise.
    void synced.then(callback, () => undefined);
    return synced;
  }

  override dispose(): void {
    this.state.dispose();
    super.dispose();
  }

  /** Each hit is a `TextIntersection`. For a billboard, the raycaster needs its `camera`, which `setFromCamera` sets. */
  override raycast(raycaster: Raycaster, intersects: Intersection[]): void {
    const { state } = this;
    const block = state.settle();
    if (!block || !state.stage) return;
    if (this.billboard) {
      const { camera } = raycaster;
      if (!camera) throw new Error('to raycast a billboard Text, set the raycaster\'s camera');
      rayView.height = state.stage.view.height;
      rayView.pixelRatio = state.stage.view.pixelRatio;
      rayView.toView.copy(camera.matrixWorldInverse);
      rayView.project(camera);
    }
    intersects.push(...hitsOf(this, block, planeOf(this, this.matrixWorld, rayView), raycaster, () => state.label?.geometry()));
  }

  override intersectsFrustum(frustum: Frustum): boolean {
    return this.state.settle() !== undefined && super.intersectsFrustum(frustum);
  }

  override onBeforeRender(renderer: WebGLRenderer, _scene: Scene, camera: Camera): void {
    const { state } = this;
    // A Text that is never culled may not have had a label until now.
    if (!state.label) state.settle();
    const { stage } = state;
    if (stage?.startsView(renderer, camera)) Text.#update(stage, renderer, shownRootOf(this), camera);
    const pass = state.block && state.label?.pass();
    const shader = pass && shaderOf(pass);
    if (!stage || !pass?.quadCount || shader === undefined) {
      this.drawNothing(renderer);
      return;
    }
    const radius = this.curveRadius;
    const strips = radius ? Math.min(Math.ceil(Math.abs(this.fontSize / radius) / STRIP_ANGLE), MOST_STRIPS) : 1;
    // A plain label that has once been seen at an angle keeps that shader, since each change may compile a pipeline.
    const kept = this.draw.shader ?? PLAIN;
    const own = shader !== PLAIN ? shader : radius ? SIMPLE : kept;
    this.drawQuads(renderer, camera, stage, pass, own, pass.quadCount, radius, strips);
  }

  /**
   * @internal Chooses whether the Text draws itself or is drawn by its parent. A curved Text draws itself, because a
   * batch cannot curve one of its labels.
   */
  joinBatch(parent: BatchedText | undefined): void {
    const batch = this.curveRadius ? undefined : parent;
    if (batch === this.batchedIn) return;
    this.state.leaveStage();
    this.batchedIn = batch;
    // Renderers skip an object that is not a mesh.
    (this as { isMesh: boolean }).isMesh = !batch;
    if (batch) this.state.change();
  }

  /** @internal */
  onBlock(): void {
    this.#hasBounds = false;
    // troika's users read the bounds from the geometry. In a batch they are made only on demand.
    if (!this.batchedIn) this.#bound();
  }

  /** @internal */
  protected override onProperty(key: keyof Values): void {
    if (key === 'curveRadius') this.joinBatch(this.parent && 'isBatchedText' in this.parent ? this.parent as BatchedText : undefined);
    this.state.change(key);
  }

  /** The labels are placed in view space, where 32 bits are enough however far from the world's origin the camera is. */
  static #update(stage: Stage<TextLabel>, renderer: WebGLRenderer, root: Object3D | undefined, camera: Camera): void {
    TextLabel.settleAll();
    stage.view.project(camera);
    for (const state of stage.tenants) {
      const { text } = state;
      const block = text.layers.test(camera.layers) && shownRootOf(text) === root ? state.settle() : undefined;
      state.show(block !== undefined, text.materialOpacity, 0);
      if (!block || !state.label) continue;
      const plane = planeOf(text, matrix.multiplyMatrices(camera.matrixWorldInverse, text.matrixWorld), stage.view);
      const { iso_place: { value: fromBatch }, iso_bent: { value: toView } } = text.draw.uniforms;
      if (text.curveRadius) {
        toView.copy(plane);
        place(state.label, block, standIn(plane, block, text.curveRadius, camera, fromBatch));
        fromBatch.invert();
      } else {
        place(state.label, block, plane);
        fromBatch.identity();
      }
    }
    stage.update(renderer, camera, 'painter');
  }

  #bound(): void {
    const block = this.state.settle();
    if (this.#hasBounds) return;
    this.#hasBounds = true;
    const { curveRadius, orientation, billboard, fontSize } = this.values;
    const box = (this.geometry.boundingBox ??= new Box3()).makeEmpty();
    const sphere = (this.geometry.boundingSphere ??= new Sphere()).makeEmpty();
    if (!block) return;
    const steps = curveRadius ? 32 : 1;
    for (let i = 0; i <= steps; ++i) {
      for (const y of [block.bottom, block.top]) box.expandByPoint(bent(block.left + (block.right - block.left) * i / steps, y, curveRadius, point));
    }
    if (orientation !== '+x+y') box.applyMatrix4(orientationOf(orientation));
    box.getBoundingSphere(sphere).radius += MARGIN_EM * fontSize;
    if (billboard) sphere.set(point.set(0, 0, 0), billboard === 'screen' ? Infinity : sphere.radius + sphere.center.length());
  }
}

/**
 * The engine knows only flat labels. For a curved label it is given a flat stand-in, in the middle of the view and as
 * near as the cylinder comes. The engine then neither culls the label nor picks too coarse a field.
 */
function standIn(plane: Matrix4, block: Block, radius: number, camera: Camera, target: Matrix4): Matrix4 {
  const scale = plane.getMaxScaleOnAxis();
  const reach = Math.abs(radius) * scale;
  const distance = Math.abs(point.set(0, (block.top + block.bottom) / 2, radius).applyMatrix4(plane).length() - reach);
  const { near = 0, far = Infinity } = camera as { near?: number; far?: number };
  const depth = Math.min(Math.max(distance, near + 0.01 * Math.min(far - near, reach)), near + 0.99 * (far - near));
  // The frustum may be off centre.
  const { z } = point.set(0, 0, -depth).applyMatrix4(camera.projectionMatrix);
  point.set(0, 0, z).applyMatrix4(camera.projectionMatrixInverse);
  return target.makeScale(scale, scale, scale).setPosition(point.x - scale * (block.left + block.right) / 2, point.y - scale * (block.top + block.bottom) / 2, -depth);
}
