// The unlabelled map on the GPU: to be drawn, and for the halos that are made from it.

import type { Cell } from './color.js';
import type { Pass } from './draw-list.js';
import { clamp, pixelMatrix, type Matrix } from './geometry.js';
import { bind, link, makeSampler, MAP_UNIT, requireRoom, Uploads, withSwitches, type Gl, type Program } from './gl.js';
import { k } from './shaders.js';

/**
 * A texture must be premultiplied, and must not have an sRGB format. An image is uploaded for you, and again after a
 * lost context.
 */
export type MapImage = WebGLTexture | TexImageSource;

export interface MapSource {
  image: MapImage;
  /** The image's size, in pixels. */
  width: number;
  height: number;
  /**
   * The area that the map covers, in the labels' pixels. `top` is where the image's first row lies. By default the area
   * has the image's size.
   */
  area?: [left: number, top: number, width: number, height: number];
  /** For knockouts. Returns the same map without these layers, or with only its lowest layer if the list is empty. */
  without?: (layers: readonly string[]) => MapImage;
  /** Whether the map may be translucent. */
  hasAlpha?: boolean;
  /** Change this number whenever the pixels change. */
  revision?: number;
}

const QUAD = {
  vertex: `#version 300 es
uniform mat4 u_matrix;
uniform vec4 u_area;
uniform vec4 u_places;
out vec2 v_place;
void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  v_place = u_places.xy + u_places.zw * corner;
  gl_Position = u_matrix * vec4(u_area.xy + u_area.zw * corner, 0.0, 1.0);
}`,
  fragment: `#version 300 es
precision highp float;
uniform highp sampler2D u_map;
in vec2 v_place;
out vec4 o_color;
void main() { o_color = textureLod(u_map, v_place, 0.0); }`,
};

const areaOf = (map: MapSource): Cell => map.area ?? [0, 0, map.width, map.height];
const frameOf = ([left, top, width, height]: Cell): Cell => [left, top, 1 / width, 1 / height];
/** Rounds a side up, so that every mipmap level halves evenly. */
const padded = (side: number): number => Math.ceil(side / 2 ** k.LastMapLevel) * 2 ** k.LastMapLevel;

interface Held {
  texture: WebGLTexture;
  revision?: number;
}

export class GlMaps {
  private readonly images: Uploads<MapImage, Held>;
  private readonly blurCopies: Uploads<MapImage, Held>;
  private readonly linear: WebGLSampler;
  private readonly mipmapped: WebGLSampler;
  private readonly noVertices: WebGLVertexArrayObject;
  private quad?: Program;

  constructor(private readonly gl: Gl) {
    const release = ({ texture }: Held): void => { gl.deleteTexture(texture); };
    this.images = new Uploads(release);
    this.blurCopies = new Uploads(release);
    this.linear = makeSampler(gl, gl.LINEAR);
    this.mipmapped = makeSampler(gl, gl.LINEAR_MIPMAP_NEAREST);
    this.noVertices = gl.createVertexArray();
  }

  /** `scale` is the number of target pixels per label pixel. */
  draw(map: MapSource, matrix: Matrix, scale: number): void {
    this.bindImage(map.image, map, scale);
    this.drawQuad(matrix, areaOf(map), [0, 0, 1, 1]);
  }

  /** Returns the shaders' `map_frame`. It may change the program and the vertex array. */
  bindFor(pass: Pick<Pass, 'features'>, image: MapImage, map: MapSource, scale: number): Cell {
    const [left, top, width, height] = areaOf(map);
    if (!(pass.features & k.Blur)) {
      this.bindImage(image, map, scale);
      return frameOf(areaOf(map));
    }
    const copy = this.blurCopies.get(image, () => ({ texture: this.gl.createTexture() }));
    if (copy.revision !== (map.revision ?? 0)) this.copyPadded(image, map, copy.texture);
    copy.revision = map.revision ?? 0;
    bind(this.gl, MAP_UNIT, copy.texture, this.mipmapped);
    return frameOf([left, Math.min(top, top + height),
      width * padded(map.width) / map.width, Math.abs(height) * padded(map.height) / map.height]);
  }

  releaseUnusedSince(milliseconds: number): void {
    this.images.releaseUnusedSince(milliseconds);
    this.blurCopies.releaseUnusedSince(milliseconds);
  }

  dispose(): void {
    const { gl } = this;
    this.releaseUnusedSince(Infinity);
    for (const sampler of [this.linear, this.mipmapped]) gl.deleteSampler(sampler);
    gl.deleteVertexArray(this.noVertices);
    gl.deleteProgram(this.quad?.name ?? null);
  }

  private bindImage(image: MapImage, map: MapSource, scale: number): void {
    const { gl } = this;
    if (image instanceof WebGLTexture) {
      bind(gl, MAP_UNIT, image, this.linear);
      return;
    }
    const held = this.images.get(image, () => ({ texture: gl.createTexture() }));
    bind(gl, MAP_UNIT, held.texture, this.linear);
    if (held.revision !== (map.revision ?? 0)) {
      requireRoom(gl, 'this map', map.width, map.height);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_BASE_LEVEL, 0);
      gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
      gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
      gl.generateMipmap(gl.TEXTURE_2D);
      held.revision = map.revision ?? 0;
    }
    // The map and the halos read the same mipmap level, so that they agree however far the view zooms out.
    const level = Math.floor(Math.log2(map.width / Math.abs(areaOf(map)[2] * scale)) + 0.15);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_BASE_LEVEL, clamp(level, 0, Math.floor(Math.log2(Math.min(map.width, map.height)))));
  }

  private drawQuad(matrix: Matrix, area: Cell, places: Cell): void {
    const { gl } = this;
    const { name, uniform } = this.quad ??= link(gl, QUAD);
    gl.useProgram(name);
    gl.bindVertexArray(this.noVertices);
    gl.uniformMatrix4fv(uniform('u_matrix'), false, matrix);
    gl.uniform4fv(uniform('u_area'), area);
    gl.uniform4fv(uniform('u_places'), places);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }

  /** Drivers halve an odd side by dropping texels, which would make thin lines flicker. So the image is padded. */
  private copyPadded(image: MapImage, map: MapSource, texture: WebGLTexture): void {
    const { gl } = this;
    const [width, height] = [padded(map.width), padded(map.height)];
    const target = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    const viewport = [...gl.getParameter(gl.VIEWPORT) as Int32Array] as Cell;
    const writes = gl.getParameter(gl.COLOR_WRITEMASK) as [boolean, boolean, boolean, boolean];
    bind(gl, MAP_UNIT, texture, null);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    this.bindImage(image, map, Infinity);
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.viewport(0, 0, width, height);
    gl.colorMask(true, true, true, true);
    const flips = areaOf(map)[3] < 0 ? 1 : 0;
    withSwitches(gl, [[gl.BLEND, false], [gl.SCISSOR_TEST, false]], () => {
      this.drawQuad(pixelMatrix(1, 1), [0, 1, 1, -1], [0, flips, width / map.width, (1 - 2 * flips) * height / map.height]);
    });
    gl.colorMask(...writes);
    gl.viewport(...viewport);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, target);
    gl.deleteFramebuffer(framebuffer);
    bind(gl, MAP_UNIT, texture, null);
    gl.generateMipmap(gl.TEXTURE_2D);
  }
}
