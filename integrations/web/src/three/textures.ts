// A batch's atlas and table, as textures of three.js.

import { Box2, DataTexture, FloatType, LinearFilter, MirroredRepeatWrapping, Vector2 } from 'three';

import type { BatchList } from '../engine/batch-list.js';
import type { EngineWasm } from '../engine/functions.js';
import { isWebGLRenderer, renderDepth, type AnyRenderer } from './view.js';

type Texels = Uint8Array | Float32Array;

/** One of the two textures. Its image is the engine's own memory, so three.js can upload all of it again after a lost context. */
class SharedTexture {
  texture: DataTexture | undefined;
  /**
   * A second texture with the same image. WebGLRenderer copies from the memory of a texture that it has never uploaded.
   */
  readonly #source = new DataTexture();
  /** The revision of the list that each renderer has uploaded. */
  readonly #revisions = new WeakMap<AnyRenderer, number>();
  #start = 0;

  constructor(private readonly wasm: EngineWasm, private readonly isTable: boolean) {}

  update(renderer: AnyRenderer, { revision, dirtySince }: BatchList, texels: Texels, width: number, height: number, dirty: Int32Array): void {
    const held = this.#revisions.get(renderer);
    this.#revisions.set(renderer, revision);
    this.#start = texels.byteOffset;
    if (this.texture?.image.height !== height) this.#make(width, height);
    else if (held !== revision && !(held === dirtySince && this.#patch(renderer, this.texture, texels, dirty))) this.texture.needsUpdate = true;
  }

  dispose(): void {
    this.texture?.dispose();
    this.texture = undefined;
  }

  #make(width: number, height: number): void {
    this.dispose();
    const texture = this.texture = new DataTexture(null, width, height);
    // A view is lost whenever the engine's memory grows.
    Object.defineProperty(texture.image, 'data', {
      get: () => new (this.isTable ? Float32Array : Uint8Array)(this.wasm.call.memory.buffer, this.#start, 4 * width * height),
    });
    if (this.isTable) {
      texture.type = FloatType;
    } else {
      texture.minFilter = texture.magFilter = LinearFilter;
      // With the other wrap modes, Mesa's software renderer rounds what it has filtered to eight bits.
      texture.wrapS = texture.wrapT = MirroredRepeatWrapping;
    }
    texture.needsUpdate = true;
    this.#source.image = texture.image;
  }

  /** Returns false if the renderer can take only whole textures, as WebGPURenderer's WebGL backend does. */
  #patch(renderer: AnyRenderer, texture: DataTexture, texels: Texels, dirty: Int32Array): boolean {
    const texelBytes = 4 * texels.BYTES_PER_ELEMENT;
    const bytesPerRow = texelBytes * texture.image.width;
    for (let i = 0; i < dirty.length; i += 4) {
      const [x = 0, y = 0, columns = 0, rows = 0] = dirty.subarray(i, i + 4);
      if (isWebGLRenderer(renderer)) {
        const corner = new Vector2(x, y);
        // Older releases of three.js bind the texture to this unit, and may then write to another.
        renderer.state.activeTexture(renderer.getContext().TEXTURE0);
        renderer.copyTextureToTexture(this.#source, texture, new Box2(corner, new Vector2(x + columns, y + rows)), corner);
        continue;
      }
      const { backend } = renderer;
      if (!backend.device) return false;
      renderer.initTexture(texture);
      backend.device.queue.writeTexture({ texture: backend.get(texture).texture, origin: [x, y] }, texels,
        { offset: y * bytesPerRow + x * texelBytes, bytesPerRow }, [columns, rows]);
    }
    return true;
  }
}

export class BatchTextures {
  readonly atlas: SharedTexture;
  readonly #tables: (SharedTexture | undefined)[] = [];

  constructor(private readonly wasm: EngineWasm) {
    this.atlas = new SharedTexture(wasm, false);
  }

  /** A nested render has its own table. Otherwise its upload would overtake the outer render's earlier draws. */
  tableOf(renderer: AnyRenderer): SharedTexture {
    return this.#tables[renderDepth(renderer)] ??= new SharedTexture(this.wasm, true);
  }

  update(renderer: AnyRenderer, list: BatchList): void {
    this.atlas.update(renderer, list, list.atlas, list.atlasWidth, list.atlasHeight, list.dirtyAtlas);
    // The table is empty until there has been a label to draw.
    if (list.tableHeight > 0) this.tableOf(renderer).update(renderer, list, list.table, list.tableWidth, list.tableHeight, list.dirtyTable);
  }

  /** The textures are made again if they are needed. */
  dispose(): void {
    for (const texture of [this.atlas, ...this.#tables]) texture?.dispose();
  }
}
