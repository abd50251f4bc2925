// One batch of the engine, and the Texts whose labels it holds.

import type { Camera } from 'three';

import type { BatchList } from '../engine/batch-list.js';
import type { BatchOptions, DrawOrder, LabelBatch } from '../engine/batch.js';
import type { Engine } from '../engine/engine.js';
import { BatchTextures } from './textures.js';
import { renderCount, View, type AnyRenderer } from './view.js';

export interface Tenant {
  /** A file has arrived or failed. With `hasNewFaces`, even a label that has been laid out may change. */
  onResources(hasNewFaces: boolean): void;
  /** Removes the Text's label from the stage. */
  leaveStage(): void;
}

export class Stage<T extends Tenant = Tenant> {
  readonly batch: LabelBatch;
  readonly textures: BatchTextures;
  readonly tenants = new Set<T>();
  readonly view = new View();
  readonly #reported = new Set<string>();
  #last: { renderer: AnyRenderer; camera: Camera; count: number } | undefined;

  constructor(readonly engine: Engine, onDisposed: () => void, options?: BatchOptions) {
    const { wasm, resources } = engine.parts;
    this.batch = engine.createBatch(options);
    this.textures = new BatchTextures(wasm);
    let { revision } = resources;
    const listener = (): void => {
      for (const tenant of this.tenants) tenant.onResources(revision !== resources.revision);
      ({ revision } = resources);
    };
    resources.listeners.add(listener);
    this.batch.disposers.add(() => {
      resources.listeners.delete(listener);
      for (const tenant of this.tenants) tenant.leaveStage();
      this.textures.dispose();
      onDisposed();
    });
  }

  remove(tenant: T): void {
    this.tenants.delete(tenant);
    if (this.tenants.size > 0) return;
    this.textures.dispose();
    this.#last = undefined;
  }

  /** Returns true only for the first draw of each camera in each render, which must then update the batch. */
  startsView(renderer: AnyRenderer, camera: Camera): boolean {
    const count = renderCount(renderer);
    if (this.#last?.renderer === renderer && this.#last.camera === camera && this.#last.count === count) return false;
    this.#last = { renderer, camera, count };
    this.view.measure(renderer);
    return true;
  }

  update(renderer: AnyRenderer, camera: Camera, order: DrawOrder): BatchList {
    const { toClip, width, height } = this.view;
    // The engine treats a greater depth as further away.
    const matrix = toClip.elements.map((value, i) => (camera.reversedDepth && i % 4 === 2 ? -value : value));
    const list = this.batch.update({ matrix, width, height, order, time: performance.now() / 1000 });
    this.textures.update(renderer, list);
    return list;
  }

  /**
   * Reports each mistake once, since thousands of Texts may have the same one. The engine itself reports a failed file.
   */
  report(error: Error): void {
    if (this.#reported.has(error.message) || /^(font: )?cannot load |^there is no image /.test(error.message)) return;
    this.#reported.add(error.message);
    queueMicrotask(this.batch.engine.onError.bind(null, error));
  }
}
