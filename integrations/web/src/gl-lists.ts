// Draw lists on the GPU.

import { TABLE_WIDTH, VERTEX_FLOATS, type ListParts, type Texels } from './draw-list.js';
import { ATLAS_UNIT, bind, requireRoom, TABLE_UNIT, TextObjects, Uploads, type Gl } from './gl.js';

interface Geometry {
  vertexArray: WebGLVertexArrayObject;
  vertices: WebGLBuffer;
  table: WebGLTexture;
  holds?: ListParts;
}

interface AtlasTexture {
  texture: WebGLTexture;
  height: number;
  revision: number;
}

export class GlLists {
  /** One geometry for each list of a draw call, so that lists that are new in each frame reuse the same memory. */
  private readonly geometries: Geometry[] = [];
  private readonly atlases: Uploads<Texels, AtlasTexture>;
  private readonly objects: TextObjects;

  constructor(private readonly gl: Gl) {
    this.atlases = new Uploads(({ texture }) => { gl.deleteTexture(texture); });
    this.objects = new TextObjects(gl);
  }

  /** `place` is the list's index among the lists that are drawn together. */
  bind(list: ListParts, place: number): void {
    const { gl } = this;
    const geometry = this.geometries[place] ??= this.makeGeometry();
    gl.bindVertexArray(geometry.vertexArray);
    bind(gl, TABLE_UNIT, geometry.table, this.objects.nearest);
    if (geometry.holds !== list) this.upload(list, geometry);
    this.bindAtlas(list.atlas);
  }

  releaseUnusedSince(milliseconds: number): void {
    this.atlases.releaseUnusedSince(milliseconds);
  }

  dispose(): void {
    const { gl } = this;
    this.releaseUnusedSince(Infinity);
    this.geometries.forEach(({ vertexArray, vertices, table }) => {
      gl.deleteVertexArray(vertexArray);
      gl.deleteBuffer(vertices);
      gl.deleteTexture(table);
    });
    this.objects.dispose();
  }

  private makeGeometry(): Geometry {
    const { gl } = this;
    const geometry = { vertexArray: gl.createVertexArray(), vertices: gl.createBuffer(), table: gl.createTexture() };
    gl.bindVertexArray(geometry.vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, geometry.vertices);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.objects.indices);
    for (const [attribute, floats] of [4, 3].entries()) {
      gl.enableVertexAttribArray(attribute);
      gl.vertexAttribPointer(attribute, floats, gl.FLOAT, false, 4 * VERTEX_FLOATS, 16 * attribute);
    }
    return geometry;
  }

  private upload(list: ListParts, geometry: Geometry): void {
    const { gl } = this;
    const rows = list.table.length / (4 * TABLE_WIDTH);
    requireRoom(gl, 'this draw list', TABLE_WIDTH, rows);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, TABLE_WIDTH, rows, 0, gl.RGBA, gl.FLOAT, list.table);
    gl.bindBuffer(gl.ARRAY_BUFFER, geometry.vertices);
    gl.bufferData(gl.ARRAY_BUFFER, list.vertices, gl.DYNAMIC_DRAW);
    geometry.holds = list;
    this.objects.reserveQuads(list.vertices.length / (4 * VERTEX_FLOATS));
  }

  private bindAtlas(texels: Texels): void {
    const { gl } = this;
    const { width, height, bytes, revision = 0, dirty } = texels;
    const held = this.atlases.get(texels, () => ({ texture: gl.createTexture(), height: 0, revision }));
    bind(gl, ATLAS_UNIT, held.texture, this.objects.linear);
    if (held.height === height && held.revision === revision) return;
    if (held.height === height && held.revision + 1 === revision && dirty) {
      gl.pixelStorei(gl.UNPACK_ROW_LENGTH, width);
      for (const rect of dirty) {
        gl.texSubImage2D(gl.TEXTURE_2D, 0, ...rect, gl.RGBA, gl.UNSIGNED_BYTE, bytes, 4 * (rect[1] * width + rect[0]));
      }
      gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 0);
    } else {
      requireRoom(gl, 'this atlas', width, height, texels.whyLarge);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    }
    Object.assign(held, { height, revision });
  }
}
