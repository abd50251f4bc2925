// Plain WebGL: programs, textures, and leaving the caller's state as it was.

import type { Shaders } from './shaders.js';

export type Gl = WebGL2RenderingContext;

export const ATLAS_UNIT = 0;
export const TABLE_UNIT = 1;
export const MAP_UNIT = 2;

export interface Program {
  name: WebGLProgram;
  uniform: (name: string) => WebGLUniformLocation | null;
}

export function link(gl: Gl, { vertex, fragment }: Shaders): Program {
  const name = gl.createProgram();
  const shaders = ([[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]] as const).flatMap(([type, source]) => {
    const shader = gl.createShader(type);
    if (!shader) return [];
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(name, shader);
    return [shader];
  });
  gl.linkProgram(name);
  if (!gl.getProgramParameter(name, gl.LINK_STATUS) && !gl.isContextLost()) {
    const logs = [...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(name)];
    throw new Error(`this browser refuses a shader: ${logs.join(' ')}`);
  }
  for (const shader of shaders) gl.deleteShader(shader);
  gl.useProgram(name);
  gl.uniform1i(gl.getUniformLocation(name, 'u_table'), TABLE_UNIT);
  gl.uniform1i(gl.getUniformLocation(name, 'u_map'), MAP_UNIT);
  const places = new Map<string, WebGLUniformLocation | null>();
  const uniform = (key: string): WebGLUniformLocation | null => {
    if (!places.has(key)) places.set(key, gl.getUniformLocation(name, key));
    return places.get(key) ?? null;
  };
  return { name, uniform };
}

export function makeSampler(gl: Gl, shrinking: GLenum, wrap: GLenum = gl.CLAMP_TO_EDGE): WebGLSampler {
  const sampler = gl.createSampler();
  gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, shrinking);
  gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, shrinking === gl.NEAREST ? gl.NEAREST : gl.LINEAR);
  gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_S, wrap);
  gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_T, wrap);
  return sampler;
}

export function bind(gl: Gl, unit: number, texture: WebGLTexture | null, sampler: WebGLSampler | null): void {
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.bindSampler(unit, sampler);
}

function quadIndices(quads: number): Uint32Array {
  const indices = new Uint32Array(6 * quads);
  for (let i = 0; i < 4 * quads; i += 4) indices.set([i, i + 1, i + 2, i + 2, i + 1, i + 3], 1.5 * i);
  return indices;
}

/** The objects that both draw lists and batches are drawn with: the samplers of the atlas and the table, and the quads' indices. */
export class TextObjects {
  readonly linear: WebGLSampler;
  readonly nearest: WebGLSampler;
  readonly indices: WebGLBuffer;
  private indexedQuads = 0;

  constructor(private readonly gl: Gl) {
    // With the other wrap modes, Mesa's software renderer rounds what it has filtered to eight bits.
    this.linear = makeSampler(gl, gl.LINEAR, gl.MIRRORED_REPEAT);
    this.nearest = makeSampler(gl, gl.NEAREST);
    this.indices = gl.createBuffer();
  }

  /** Makes sure that there are indices for this many quads. The first call attaches them to the bound vertex array. */
  reserveQuads(quads: number): void {
    if (quads <= this.indexedQuads) return;
    const { gl } = this;
    this.indexedQuads = 2 * quads;
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.indices);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, quadIndices(this.indexedQuads), gl.STATIC_DRAW);
  }

  dispose(): void {
    for (const sampler of [this.linear, this.nearest]) this.gl.deleteSampler(sampler);
    this.gl.deleteBuffer(this.indices);
  }
}

export function requireRoom(gl: Gl, what: string, width: number, height: number, why?: string): void {
  const largest = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
  if (Math.max(width, height) > largest && !gl.isContextLost()) {
    throw new Error(`${what} needs a texture of ${width} x ${height}, and this GPU's limit is ${largest} a side${why ? `: ${why}` : ''}`);
  }
}

/** Runs `work` with these capabilities enabled or disabled. */
export function withSwitches(gl: Gl, switches: [GLenum, boolean][], work: () => void): void {
  const set = (name: GLenum, isOn: boolean): void => {
    if (isOn) gl.enable(name);
    else gl.disable(name);
  };
  const before = switches.map(([name]): [GLenum, boolean] => [name, gl.isEnabled(name)]);
  for (const one of switches) set(...one);
  try {
    work();
  } finally {
    for (const one of before) set(...one);
  }
}

const plainUnpacking = (gl: Gl): [GLenum, number][] => [[gl.UNPACK_ALIGNMENT, 4], [gl.UNPACK_FLIP_Y_WEBGL, 0],
  [gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, 0], [gl.UNPACK_ROW_LENGTH, 0], [gl.UNPACK_SKIP_ROWS, 0], [gl.UNPACK_SKIP_PIXELS, 0]];

/** Premultiplied blending, and plain uploads. */
export function setOwnState(gl: Gl): void {
  for (const one of plainUnpacking(gl)) gl.pixelStorei(...one);
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
  gl.enable(gl.BLEND);
  gl.disable(gl.CULL_FACE);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  gl.blendEquation(gl.FUNC_ADD);
  gl.depthMask(false);
}

/** Runs `work`, and then restores all the state that drawing changes. */
export function keepingState(gl: Gl, work: () => void): void {
  const numbers = <Names extends GLenum[]>(...names: Names): Names => names.map((name) => gl.getParameter(name) as number) as Names;
  const object = (name: GLenum): object | null => gl.getParameter(name) as object | null;
  const unpacked = plainUnpacking(gl).map(([name]): [GLenum, number] => [name, Number(gl.getParameter(name))]);
  const [activeUnit] = numbers<[GLenum]>(gl.ACTIVE_TEXTURE);
  const blending = numbers<[GLenum, GLenum, GLenum, GLenum]>(gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA);
  const equations = numbers<[GLenum, GLenum]>(gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA);
  const writesDepth = gl.getParameter(gl.DEPTH_WRITEMASK) as boolean;
  const [program, vertexArray] = [object(gl.CURRENT_PROGRAM), object(gl.VERTEX_ARRAY_BINDING)];
  const [vertices, pixels] = [object(gl.ARRAY_BUFFER_BINDING), object(gl.PIXEL_UNPACK_BUFFER_BINDING)];
  const units = [ATLAS_UNIT, TABLE_UNIT, MAP_UNIT].map((unit) => {
    gl.activeTexture(gl.TEXTURE0 + unit);
    return [unit, object(gl.TEXTURE_BINDING_2D), object(gl.SAMPLER_BINDING)] as const;
  });
  try {
    withSwitches(gl, [[gl.BLEND, true], [gl.CULL_FACE, false]], work);
  } finally {
    for (const one of units) bind(gl, ...one);
    for (const one of unpacked) gl.pixelStorei(...one);
    gl.activeTexture(activeUnit);
    gl.blendFuncSeparate(...blending);
    gl.blendEquationSeparate(...equations);
    gl.depthMask(writesDepth);
    gl.useProgram(program);
    gl.bindVertexArray(vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, vertices);
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, pixels);
  }
}

/**
 * A cache of uploads to the GPU. An upload is deleted when it has not been used for some time, or when the cache is
 * cleared.
 */
export class Uploads<Key, Value extends object> {
  private readonly all = new Map<Key, { value: Value; lastUse: number }>();

  constructor(private readonly release: (value: Value) => void) {}

  get(key: Key, make: () => Value): Value {
    const value = this.all.get(key)?.value ?? make();
    this.all.set(key, { value, lastUse: performance.now() });
    return value;
  }

  releaseUnusedSince(milliseconds: number): void {
    for (const [key, { value, lastUse }] of this.all) {
      if (lastUse >= milliseconds) continue;
      this.release(value);
      this.all.delete(key);
    }
  }
}
