// Turns the engine's shaders into functions that three.js's materials can call. wgsl.js translates the same text.

import type { BatchPass } from '../engine/batch-list.js';
import type { Shaders } from '../shaders.js';

/**
 * The engine's shaders that are used here: the one for plain flat letters, and those that allow for perspective.
 * docs/graphics-apis.md lists them all.
 */
export const SHADERS = [0, 3, 4, 6, 7] as const;

export type ShaderNumber = typeof SHADERS[number];

export const [PLAIN, SIMPLE, JOINED, SOLID, ANY] = SHADERS;
const STAND_INS = [PLAIN, SIMPLE, SIMPLE, SIMPLE, JOINED, SOLID, SOLID, ANY];

/** The shader that draws a pass here. A halo that reads a map has none. */
export const shaderOf = (pass: BatchPass): ShaderNumber | undefined => STAND_INS[pass.shader];

/** The cheapest shader that can draw everything that the two given shaders can. */
export function covering(first: ShaderNumber | undefined, second: ShaderNumber): ShaderNumber {
  if (first === undefined || first === PLAIN || first === second) return second;
  if (second === PLAIN) return first;
  return first === JOINED || second === JOINED || first === ANY || second === ANY ? ANY : SOLID;
}

export interface Varying {
  name: string;
  type: 'vec4' | 'ivec4';
  isFlat: boolean;
}

/** What the vertex stage gives the fragment stage, as in shaders/batch.glsl. */
export function varyingsOf(shader: ShaderNumber): Varying[] {
  const four = (name: string, isFlat: boolean): Varying[] => [0, 1, 2, 3].map((i) => ({ name: `${name}[${i}]`, type: 'vec4', isFlat }));
  return [
    { name: 'v_at', type: 'vec4', isFlat: false }, { name: 'v_piece', type: 'ivec4', isFlat: true }, { name: 'v_tint', type: 'vec4', isFlat: true },
    ...shader <= SIMPLE ? [...four('v_slots', false), ...four('v_uniforms', true)] : [],
  ];
}

/** Each quad is drawn as some upright strips of six vertices, so that it can be bent round a cylinder. */
const VERTEX = `
void iso_main() {
  int strips = int(iso_pass[2].y);
  int strip = iso_vertex / 6;
  // The corners 0 2 1 and 1 2 3, in two bits each. Seen from the front, they run anticlockwise.
  int corner = (0xE58 >> (2 * (iso_vertex % 6))) & 3;
  iso_corner = 4 * (strip / strips) + corner;
  iso_share = float(strip % strips + (corner & 1)) / float(strips);
  iso_engine();
  iso_position = iso_placed.xyz;
  float radius = iso_pass[2].x;
  if (radius != 0.0) {
    float angle = iso_placed.x / radius;
    float half_sine = sin(0.5 * angle);
    iso_position = (iso_bent * vec4(radius * sin(angle), iso_placed.y, 2.0 * radius * half_sine * half_sine, 1.0)).xyz;
  }
}`;

const FRAGMENT = `
void iso_main() {
  iso_engine();
  iso_color = vec4(o_color.xyz / max(o_color.w, 1e-6), min(o_color.w, 1.0));
}`;

export function replaced(source: string, pattern: string | RegExp, text: string): string {
  const result = source.replace(pattern, text);
  if (result === source) throw new Error(`isoglyph/three cannot adapt a shader that lacks ${pattern.toString()}`);
  return result;
}

/**
 * In both stages, `iso_main` does the work. The caller declares the samplers.
 *
 * The vertex stage reads `iso_vertex` and the matrices that `Draw` describes. It sets `iso_position`, in view space,
 * and the varyings. The fragment stage reads the varyings, and sets `iso_color`, in sRGB with straight alpha.
 *
 * The matrices and the varyings are plain variables, unless `isLinked` is true. With COARSE_GRID defined, the caller
 * sets `v_clip`.
 */
export function shaderFunctions({ vertex, fragment }: Shaders, isLinked: boolean): Shaders {
  const shared = (source: string): string => {
    let text = replaced(source, /^#version.*\n/, '');
    text = replaced(text, /^(layout\(push_constant\) )?uniform .*u_frame\[8\];.*|^BINDING\(\d\) uniform .*|^#define VERTEX_ID .*/gm, '');
    text = replaced(text, /u_frame\[([0-3])\]/g, 'iso_place[$1]');
    text = text.replaceAll('u_frame[4]', 'iso_pass[3]').replaceAll('u_frame[5]', 'iso_pass[0]').replaceAll('u_frame[7]', 'iso_pass[1]');
    // This varying is of no use in view space, so the pixel's size always comes from derivatives.
    text = replaced(text, /^VARYING.* float v_pixel;/m, 'float v_pixel;');
    if (!isLinked) text = replaced(text, /^VARYING\(\d+\) (flat )?INTERFACE /gm, '');
    return `${isLinked ? 'uniform ' : ''}mat4 iso_place, iso_pass, iso_bent;\n${replaced(text, 'void main()', 'void iso_engine()')}`;
  };
  const inStrips = replaced(shared(vertex), '(VERTEX_ID & 1) != 0 ? box.z : box.x', 'iso_share == 1.0 ? box.z : box.x + (box.z - box.x) * iso_share');
  const byDerivatives = replaced(shared(fragment), 'if (!uses(kPerspective)) mean_pixel = v_pixel;', '');
  return {
    vertex: `int iso_vertex, iso_corner;\nfloat iso_share;\nvec4 iso_placed;\nvec3 iso_position;\n${
      inStrips.replaceAll('VERTEX_ID', 'iso_corner').replaceAll('gl_Position', 'iso_placed')}${VERTEX}\n`,
    fragment: `vec4 iso_color;\n${replaced(byDerivatives, 'layout(location = 0) out ', '')}${FRAGMENT}\n`,
  };
}
