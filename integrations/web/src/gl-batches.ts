// The engine's batches on the GPU.

import { UNIFORM, type BatchList, type BatchPass } from './engine/batch-list.js';
import type { LabelBatch } from './engine/batch.js';
import { ATLAS_UNIT, bind, link, requireRoom, TABLE_UNIT, TextObjects, type Gl, type Program } from './gl.js';

interface HeldTexture {
  texture: WebGLTexture;
  height: number;
}

interface Held {
  atlas: HeldTexture;
  table: HeldTexture;
  revision: number;
  release: () => void;
}

/** The quad after the last one that shares its label and its layer with `first`. src/batch/batch_table.hpp describes the table. */
function endOfLabel({ table }: BatchList, { uniforms, quadCount }: BatchPass, first: number): number {
  const order = 4 * (uniforms[UNIFORM.firstCell] ?? 0) + (uniforms[UNIFORM.quadsBefore] ?? 0);
  const about = (quad: number, part: number): number | undefined => table[4 * ((table[order + quad] ?? 0) + 1) + part];
  let end = first + 1;
  while (end < quadCount && about(end, 1) === about(first, 1) && about(end, 3) === about(first, 3)) ++end;
  return end;
}

/** The first quad of each of a pass's labels, and then the pass's end. */
export function labelStarts(list: BatchList, pass: BatchPass): number[] {
  const starts = [0];
  for (let first = 0; first < pass.quadCount;) starts.push(first = endOfLabel(list, pass, first));
  return starts;
}

export class GlBatches {
  private readonly held = new Map<LabelBatch, Held>();
  private readonly programs = new Map<number, Program>();
  private readonly vertexArray: WebGLVertexArrayObject;
  private readonly objects: TextObjects;

  constructor(private readonly gl: Gl, private readonly hasCoarseGrid: boolean) {
    this.vertexArray = gl.createVertexArray();
    this.objects = new TextObjects(gl);
  }

  /** Binds the batch's textures, and brings them up to date. */
  upload(batch: LabelBatch, list: BatchList): void {
    const { gl } = this;
    const held = this.held.get(batch) ?? this.hold(batch);
    const isNext = held.revision === list.dirtySince;
    const update = (own: HeldTexture, format: GLenum, type: GLenum, texels: Uint8Array | Float32Array,
      width: number, height: number, rowsUsed: number, dirty: Int32Array): void => {
      const isResized = own.height !== height;
      if (!isResized && held.revision === list.revision) return;
      if (isResized) {
        requireRoom(gl, 'this batch', width, height, 'give it fewer atlasPages or labels');
        gl.texImage2D(gl.TEXTURE_2D, 0, format, width, height, 0, gl.RGBA, type, null);
        own.height = height;
      }
      const rectangles = isNext && !isResized ? dirty : [0, 0, width, rowsUsed];
      gl.pixelStorei(gl.UNPACK_ROW_LENGTH, width);
      for (let i = 0; i < rectangles.length; i += 4) {
        const [x = 0, y = 0, columns = 0, rows = 0] = rectangles.slice(i, i + 4);
        gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, columns, rows, gl.RGBA, type, texels, 4 * (y * width + x));
      }
      gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 0);
    };
    bind(gl, ATLAS_UNIT, held.atlas.texture, this.objects.linear);
    update(held.atlas, gl.RGBA8, gl.UNSIGNED_BYTE, list.atlas, list.atlasWidth, list.atlasHeight, list.atlasRowsUsed, list.dirtyAtlas);
    bind(gl, TABLE_UNIT, held.table.texture, this.objects.nearest);
    update(held.table, gl.RGBA32F, gl.FLOAT, list.table, list.tableWidth, list.tableHeight, list.tableHeight, list.dirtyTable);
    held.revision = list.revision;
  }

  private program(batch: LabelBatch, shader: number): Program {
    const program = this.programs.get(shader) ?? link(this.gl, batch.shaders(shader, this.hasCoarseGrid));
    this.programs.set(shader, program);
    return program;
  }

  /** Draws the quads from `first` up to `end`. */
  draw(batch: LabelBatch, pass: BatchPass, first: number, end: number): void {
    const { gl } = this;
    const program = this.program(batch, pass.shader);
    gl.useProgram(program.name);
    gl.uniform4fv(program.uniform('u_frame'), pass.uniforms);
    gl.bindVertexArray(this.vertexArray);
    this.objects.reserveQuads(end);
    gl.drawElements(gl.TRIANGLES, 6 * (end - first), gl.UNSIGNED_INT, 24 * first);
  }

  /** Forgets the batches without deleting anything. Use it after the context has been lost. */
  forget(): void {
    for (const [batch, { release }] of this.held) batch.disposers.delete(release);
  }

  dispose(): void {
    const { gl } = this;
    this.forget();
    for (const { release } of this.held.values()) release();
    for (const { name } of this.programs.values()) gl.deleteProgram(name);
    gl.deleteVertexArray(this.vertexArray);
    this.objects.dispose();
  }

  private hold(batch: LabelBatch): Held {
    const { gl } = this;
    const [atlas, table] = [{ texture: gl.createTexture(), height: 0 }, { texture: gl.createTexture(), height: 0 }];
    const release = (): void => {
      for (const { texture } of [atlas, table]) gl.deleteTexture(texture);
      this.held.delete(batch);
    };
    const held = { atlas, table, revision: -1, release };
    this.held.set(batch, held);
    batch.disposers.add(release);
    return held;
  }
}
