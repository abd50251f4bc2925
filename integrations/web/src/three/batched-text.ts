import { Box3, Sphere, type Camera, type Object3D, type Scene, type WebGLRenderer } from 'three';

import type { BatchPass } from '../engine/batch-list.js';
import type { BatchOptions, DrawOrder } from '../engine/batch.js';
import type { Engine } from '../engine/engine.js';
import { covering, shaderOf } from './glsl.js';
import { place, planeOf } from './plane.js';
import { Stage } from './stage.js';
import type { TextLabel } from './text-label.js';
import { TextMesh } from './text-mesh.js';
import { Text } from './text.js';

/** Draws all the Texts that are its own children in one draw call, with its own material. */
export class BatchedText extends TextMesh {
  override readonly type: string = 'BatchedText';
  readonly isBatchedText = true;
  /** Whatever the `drawOrder`, a Text is drawn over the Texts of a lower `renderOrder`. */
  drawOrder: DrawOrder = 'farToNear';
  readonly #options: BatchOptions;
  #stage: Stage<TextLabel> | undefined;

  constructor(options: BatchOptions = {}) {
    super();
    this.#options = options;
    // The engine culls each label.
    this.frustumCulled = false;
    this.geometry.boundingBox = new Box3();
    this.geometry.boundingSphere = new Sphere();
    this.addEventListener('childadded', ({ child }) => { if (child instanceof Text) child.joinBatch(this); });
    this.addEventListener('childremoved', ({ child }) => { if (child instanceof Text) child.joinBatch(undefined); });
  }

  /** The same as `add`. */
  addText(text: Text): void {
    this.add(text);
  }

  /** The same as `remove`. */
  removeText(text: Text): void {
    this.remove(text);
  }

  /**
   * Resolves, and calls `callback`, when none of the Texts is waiting for a font. The promise does not reject if a Text
   * has a mistake.
   */
  async sync(callback?: () => void): Promise<void> {
    await Promise.allSettled(this.children.filter((child) => child instanceof Text).map((text) => text.sync()));
    callback?.();
  }

  override copy(source: this, recursive?: boolean): this {
    this.drawOrder = source.drawOrder;
    return super.copy(source, recursive);
  }

  /** Frees the atlas and the labels of the Texts. They are made again if the BatchedText is used again. */
  override dispose(): void {
    for (const child of this.children) if (child instanceof Text) child.dispose();
    this.#stage?.batch.dispose();
    super.dispose();
  }

  /** Rays hit the child Texts instead. */
  override raycast(): void {
    // A BatchedText has no surface of its own.
  }

  override onBeforeRender(renderer: WebGLRenderer, _scene: Scene, camera: Camera): void {
    for (const child of this.children) if (isMember(child, this)) child.state.settle();
    const stage = this.#stage;
    if (!stage) {
      this.drawNothing(renderer);
      return;
    }
    const { view } = stage;
    view.measure(renderer);
    view.toView.multiplyMatrices(camera.matrixWorldInverse, this.matrixWorld);
    view.project(camera);
    const opacity = this.materialOpacity;
    for (const state of stage.tenants) {
      const { text, label, block } = state;
      const isShown = block !== undefined && text.visible && text.layers.test(camera.layers);
      state.show(isShown, opacity * text.materialOpacity, text.renderOrder);
      if (isShown && label) place(label, block, planeOf(text, text.matrix, view));
    }
    // The passes are consecutive in the table, so one shader that suits them all draws them at once. The shader never
    // goes back to a cheaper one as labels leave the view, because each change may compile a pipeline.
    let { shader } = this.draw;
    let [first, quads] = [undefined as BatchPass | undefined, 0];
    for (const pass of stage.update(renderer, camera, this.drawOrder).passes) {
      const own = shaderOf(pass);
      if (own === undefined) continue;
      shader = covering(shader, own);
      first ??= pass;
      quads += pass.quadCount;
    }
    this.draw.uniforms.iso_place.value.copy(view.toView);
    if (first && shader !== undefined) this.drawQuads(renderer, camera, stage, first, shader, quads);
    else this.drawNothing(renderer);
  }

  /** @internal */
  stageOn(engine: Engine): Stage<TextLabel> {
    return this.#stage ??= new Stage<TextLabel>(engine, () => { this.#stage = undefined; }, this.#options);
  }
}

const isMember = (child: Object3D, batch: BatchedText): child is Text => (child as Partial<Text>).batchedIn === batch;
