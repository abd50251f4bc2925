// Makes any mesh material draw text, in WebGLRenderer. nodes.ts adds what WebGPURenderer needs.

import { ColorManagement, Material, Matrix4, type Texture } from 'three';

import type { Shaders } from '../shaders.js';
import { replaced, shaderFunctions, type ShaderNumber } from './glsl.js';

/** What one mesh draws next. */
export class Draw {
  shader: ShaderNumber | undefined;
  /** The engine's GLSL for `shader`. */
  source: Shaders | undefined;
  readonly uniforms = {
    /** From the batch's space to view space, or for curved text to the text's own plane. */
    iso_place: { value: new Matrix4() },
    /**
     * The columns are `u_frame[5]`, `u_frame[7]`, the curve's radius with the number of strips in a quad, and
     * `u_frame[4]`.
     */
    iso_pass: { value: new Matrix4() },
    /** From the plane of curved text to view space. */
    iso_bent: { value: new Matrix4() },
    /** From view space to the mesh's own. */
    iso_local: { value: new Matrix4() },
    u_atlas: { value: null as Texture | null },
    u_table: { value: null as Texture | null },
  };
}

export type TextMaterial = Material & { isoglyphDraw: Draw };

const MAIN = /void main\(\s*\)\s*\{/;

/** The engine applies the material's opacity, to the label as a whole. */
const paint = (): string => `iso_main();
  if (iso_color.a <= 0.0) discard;
  diffuseColor = vec4(diffuseColor.rgb * ${ColorManagement.enabled ? 'sRGBTransferEOTF(iso_color)' : 'iso_color'}.rgb, iso_color.a);`;

/** Changes a material that belongs to one mesh. */
export function adapt(material: Material, draw: Draw, base = Material.prototype as Material): TextMaterial {
  // The effects and the letters of a label have the same depth, and soft edges.
  return Object.assign(material, {
    isoglyphDraw: draw, transparent: true, depthWrite: false, forceSinglePass: true,
    customProgramCacheKey: () => `${base.customProgramCacheKey()} isoglyph ${draw.shader ?? ''} ${String(ColorManagement.enabled)}`,
    onBeforeCompile(program, renderer) {
      base.onBeforeCompile(program, renderer);
      // three.js keeps only the uniforms of the program that it compiled last.
      Object.assign(program.uniforms, draw.uniforms);
      if (!draw.source) return;
      if (!program.fragmentShader.includes('#include <color_fragment>')) throw new Error(`a Text cannot be drawn with a ${material.type}; use a built-in mesh material`);
      const { vertex, fragment } = shaderFunctions(draw.source, true);
      const gl = renderer.getContext();
      const hasCoarseGrid = gl.getParameter(gl.SUBPIXEL_BITS) < 8;
      const start = `${hasCoarseGrid ? '#define COARSE_GRID\n' : ''}uniform highp sampler2D u_atlas, u_table;`;
      const before = (functions: string, source: string): string => replaced(source, MAIN, `${start}\n${functions}\n$&`);
      program.vertexShader = before(`uniform mat4 iso_local;\n${vertex}`, program.vertexShader)
        .replace('#include <begin_vertex>', 'iso_vertex = gl_VertexID;\niso_main();\nvec3 transformed = (iso_local * vec4(iso_position, 1.0)).xyz;')
        .replace('#include <project_vertex>', `vec4 mvPosition = vec4(iso_position, 1.0);
  gl_Position = projectionMatrix * mvPosition;
  ${hasCoarseGrid ? 'v_clip = gl_Position.xyw;' : ''}`);
      program.fragmentShader = before(fragment, program.fragmentShader).replace('#include <color_fragment>', `$&\n${paint()}`);
    },
  } satisfies Partial<TextMaterial>);
}

const OWN_KEYS = new Set(['uuid', 'version', '_listeners', 'transparent', 'depthWrite', 'forceSinglePass', 'polygonOffset', 'polygonOffsetFactor',
  'polygonOffsetUnits', 'onBeforeCompile', 'customProgramCacheKey']);

/** A material that reads and writes the properties of `base`, which other meshes may use too. */
export function follower(base: Material): Material {
  const material = new (base.constructor as new () => Material)();
  for (const key of Object.keys(base).filter((name) => !OWN_KEYS.has(name))) {
    Object.defineProperty(material, key, {
      enumerable: true, configurable: true, get: () => Reflect.get(base, key) as unknown, set: (value) => Reflect.set(base, key, value),
    });
  }
  let changes = 0;
  Object.defineProperty(material, 'version', { get: () => base.version + changes, set: (value: number) => { changes = value - base.version; } });
  const { polygonOffset, polygonOffsetFactor, polygonOffsetUnits } = base;
  return Object.assign(material, { polygonOffset, polygonOffsetFactor, polygonOffsetUnits });
}
