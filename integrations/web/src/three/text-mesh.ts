// What Text and BatchedText share: a mesh with no vertex buffers, whose material reads a batch's textures.

import { BufferAttribute, BufferGeometry, DoubleSide, Mesh, MeshBasicMaterial, type Camera, type Material, type Object3DEventMap } from 'three';

import type { BatchPass } from '../engine/batch-list.js';
import type { Shaders } from '../shaders.js';
import type { ShaderNumber } from './glsl.js';
import { adapt, Draw, follower, type TextMaterial } from './material.js';
import type { Stage } from './stage.js';
import { isWebGLRenderer, type AnyRenderer } from './view.js';

export interface TextEventMap extends Object3DEventMap {
  /** What is drawn has changed, or can now be drawn. A page that renders on demand should render. */
  synccomplete: object;
}

let nodes: typeof import('./nodes.js') | undefined;

/**
 * Downloads the shaders for WebGPURenderer. Without this call, the download starts at the first render, and text shows
 * a few frames later.
 */
export async function preloadWebGPU(): Promise<void> {
  nodes ??= await import('./nodes.js');
}

const sources = new Map<ShaderNumber, Shaders>();
/** Maps each mesh's own material to the material that it was made from. */
const bases = new WeakMap<Material, Material>();

export abstract class TextMesh extends Mesh<BufferGeometry, Material, TextEventMap> {
  /**
   * Moves the text away from the camera in the depth test, or towards the camera if negative, as `polygonOffset` does.
   */
  depthOffset = 0;
  /** @internal */
  protected readonly draw = new Draw();
  #own: Material;
  #base: Material;
  #drawn: TextMaterial | undefined;
  #appliedOffset = 0;
  #awaitsNodes = false;

  constructor() {
    const own = new MeshBasicMaterial({ side: DoubleSide });
    super(new BufferGeometry(), own);
    this.#own = this.#base = own;
    this.geometry.setDrawRange(0, 0);
  }

  static {
    Object.defineProperty(this.prototype, 'material', {
      get(this: TextMesh): Material {
        if (!this.#drawn) {
          this.#drawn = this.#base === this.#own ? adapt(this.#own, this.draw) : adapt(follower(this.#base), this.draw, this.#base);
          bases.set(this.#drawn, this.#base);
        }
        return this.#drawn;
      },
      set(this: TextMesh, material: Material) {
        if (Array.isArray(material)) throw new Error('a Text takes one material, not a list');
        const base = bases.get(material) ?? material;
        // Mesh's constructor sets the material before this class has its fields.
        if (!(#base in (this as object)) || base === this.#base) return;
        this.#drawn?.dispose();
        this.#base = base;
        this.#drawn = undefined;
        this.#appliedOffset = 0;
      },
    });
  }

  /** @internal */
  get materialOpacity(): number {
    return this.#base.opacity;
  }

  override copy(source: this, recursive?: boolean): this {
    const { geometry } = this;
    super.copy(source, recursive);
    this.geometry = geometry;
    this.depthOffset = source.depthOffset;
    if (source.#base === source.#own) this.material = this.#own.copy(source.#own);
    return this;
  }

  /**
   * Frees what the mesh holds in the engine and on the GPU. Those resources are made again if the mesh is used again.
   */
  override dispose(): void {
    this.#drawn?.dispose();
    this.geometry.dispose();
    // Older releases of three.js have no such method.
    (Mesh.prototype as Partial<Mesh>).dispose?.call(this);
  }

  /** @internal Makes the coming draw call draw nothing. */
  protected drawNothing(renderer: AnyRenderer): void {
    this.geometry.drawRange.count = this.count = 0;
    if (isWebGLRenderer(renderer)) return;
    // WebGPURenderer builds the material anyway, and needs positions until the material has our nodes.
    if (!('isoglyphNode' in this.material) && !this.geometry.hasAttribute('position')) this.geometry.setAttribute('position', new BufferAttribute(new Float32Array(3), 3));
  }

  /** @internal Makes the coming draw call draw some quads, from the first one of `pass`. The caller sets `iso_place`. */
  protected drawQuads(renderer: AnyRenderer, camera: Camera, stage: Stage, pass: BatchPass, shader: ShaderNumber, quads: number, radius = 0, strips = 1): void {
    const { draw, geometry } = this;
    const material = this.material as TextMaterial;
    const { iso_pass: { value: { elements } }, iso_local: { value: toLocal }, u_atlas: atlas, u_table: table } = draw.uniforms;
    for (let i = 0; i < 4; ++i) {
      elements[i] = pass.uniforms[20 + i] ?? 0;
      elements[4 + i] = pass.uniforms[28 + i] ?? 0;
      elements[12 + i] = pass.uniforms[16 + i] ?? 0;
    }
    elements[8] = radius;
    elements[9] = strips;
    toLocal.multiplyMatrices(camera.matrixWorldInverse, this.matrixWorld).invert();
    atlas.value = stage.textures.atlas.texture ?? null;
    table.value = stage.textures.tableOf(renderer).texture ?? null;
    const source = draw.source = sources.get(shader) ?? stage.batch.shaders(shader);
    sources.set(shader, source);
    if (draw.shader !== shader) material.needsUpdate = true;
    draw.shader = shader;
    if (this.#appliedOffset !== this.depthOffset) {
      const offset = this.#appliedOffset = this.depthOffset;
      Object.assign(material, { polygonOffset: offset !== 0, polygonOffsetFactor: offset, polygonOffsetUnits: offset });
    }
    if (!isWebGLRenderer(renderer)) {
      if (!nodes) {
        this.#awaitNodes(stage);
        this.drawNothing(renderer);
        return;
      }
      nodes.useNodes(material, shader, source);
    }
    if (geometry.hasAttribute('position')) {
      geometry.dispose();
      geometry.deleteAttribute('position');
    }
    geometry.drawRange.count = 6 * strips * quads;
    this.count = 1;
  }

  #awaitNodes(stage: Stage): void {
    if (this.#awaitsNodes) return;
    this.#awaitsNodes = true;
    preloadWebGPU().then(() => { this.dispatchEvent({ type: 'synccomplete' }); }, (error: unknown) => { stage.report(error as Error); });
  }
}
