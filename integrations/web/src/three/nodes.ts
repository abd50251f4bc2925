// What a text's material needs in WebGPURenderer, with either backend. Only pages that have that renderer download this file.

import { SRGBColorSpace, type Texture } from 'three';
import { Node, NodeUpdateType, TSL, type NodeBuilder, type NodeFrame, type NodeMaterial } from 'three/webgpu';
import wgsl from 'shaders.wgsl';

import type { Shaders } from '../shaders.js';
import { shaderFunctions, varyingsOf, type ShaderNumber } from './glsl.js';
import type { Draw, TextMaterial } from './material.js';

const { cameraViewMatrix, code, colorSpaceToWorking, diffuseColor, expression, float, materialAlphaTest, texture, uniform, vec4, vertexIndex } = TSL;

/** The methods of three.js's builder that its types leave out. */
interface Builder {
  shaderStage: 'vertex' | 'fragment';
  renderer: { backend: { isWebGPUBackend?: boolean } };
  addLineFlowCode(line: string, node: object): void;
  getPropertyName(varying: object): string;
  getVaryingFromNode(node: Node, name: string, type: string, interpolation: string | null): { needsInterpolation: boolean };
}

const MATRICES = ['iso_place', 'iso_pass', 'iso_bent'] as const;

/** Calls the engine's function for the stage that is being built. All the meshes that have one shader share this node, and so one pipeline. */
class EngineCall extends Node {
  readonly #shader: ShaderNumber;
  readonly #matrices;
  readonly #atlas;
  readonly #table;
  readonly #varyings;
  readonly #glsl: Shaders;

  constructor(shader: ShaderNumber, source: Shaders, { uniforms }: Draw) {
    super('void');
    this.updateType = NodeUpdateType.OBJECT;
    this.#shader = shader;
    this.#glsl = shaderFunctions(source, false);
    this.#matrices = MATRICES.map((name) => [name, uniform(uniforms[name].value)] as const);
    this.#atlas = texture(uniforms.u_atlas.value as Texture);
    this.#table = texture(uniforms.u_table.value as Texture);
    this.#varyings = varyingsOf(shader).map((varying) => ({ ...varying, key: new Node() }));
  }

  override update({ material }: NodeFrame): undefined {
    this.show((material as TextMaterial).isoglyphDraw);
  }

  show({ uniforms }: Draw): void {
    for (const [name, node] of this.#matrices) node.value = uniforms[name].value;
    this.#atlas.value = uniforms.u_atlas.value as Texture;
    this.#table.value = uniforms.u_table.value as Texture;
  }

  override generate(nodeBuilder: NodeBuilder): string {
    const builder = nodeBuilder as unknown as Builder;
    const stage = builder.shaderStage;
    const built = (node: Pick<Node, 'build'>, type: string): string => node.build(nodeBuilder, type) as string;
    const line = (text: string): void => { builder.addLineFlowCode(text, this); };
    const [atlas, table] = [stage === 'fragment' ? built(this.#atlas, 'property') : '', built(this.#table, 'property')];
    const source = (builder.renderer.backend.isWebGPUBackend ? wgsl[this.#shader] : this.#glsl)[stage];
    built(code(source.replace(/\b(u|iso)_atlas\b/g, atlas || '$&').replace(/\biso_sampler\b/g, `${atlas}_sampler`).replace(/\bu_table\b/g, table)), 'code');

    // The translation to WGSL drops the variables that a stage never names.
    const has = (name: string): boolean => source.includes(name.replace(/\[.*/, ''));
    const varyings = this.#varyings.map(({ name, type, isFlat, key }, i) => {
      const varying = builder.getVaryingFromNode(key, `iso_varying${i}`, type, isFlat ? 'flat' : null);
      varying.needsInterpolation = true;
      return [name, builder.getPropertyName(varying)] as const;
    }).filter(([name]) => has(name));
    for (const [name, node] of this.#matrices) if (has(name)) line(`${name} = ${built(node, 'mat4')}`);
    if (stage === 'vertex') line(`iso_vertex = ${built(vertexIndex, 'int')}`);
    else for (const [name, varying] of varyings) line(`${name} = ${varying}`);
    line('iso_main()');
    if (stage === 'vertex') for (const [name, varying] of varyings) line(`${varying} = ${name}`);
    return '';
  }
}

const calls = new Map<ShaderNumber, EngineCall>();

type Adapted = NodeMaterial & { isoglyphNode: EngineCall };

/**
 * These functions replace the material's methods. WebGPURenderer copies a classic material's properties to a node
 * material, so they work for both kinds.
 */
const METHODS = {
  setupPosition(this: Adapted): void {
    this.isoglyphNode.toStack();
  },

  setupPositionView(builder: NodeBuilder): Node {
    const position = expression('iso_position', 'vec3') as unknown as Node<'vec3'>;
    if (!builder.camera || !('isArrayCamera' in builder.camera)) return position;
    // The position is in the space of the whole ArrayCamera, such as a headset, and not yet in the space of one eye.
    const toWorld = uniform(builder.camera.matrixWorld).onRenderUpdate(({ camera }) => camera?.matrixWorld);
    return cameraViewMatrix.mul(toWorld.mul(vec4(position, 1))).xyz;
  },

  setupDiffuseColor(this: Adapted, builder: NodeBuilder): void {
    this.isoglyphNode.toStack();
    const paint = expression('iso_color', 'vec4') as unknown as Node<'vec4'>;
    (Object.getPrototypeOf(this) as NodeMaterial).setupDiffuseColor.call(this, builder);
    // The engine applies the material's opacity, to the label as a whole.
    diffuseColor.assign(vec4(diffuseColor.rgb.mul(colorSpaceToWorking(paint, SRGBColorSpace).rgb), paint.a.mul((this.opacityNode as Node<'float'> | null) ?? float(1))));
    diffuseColor.a.lessThanEqual(this.alphaTest > 0 ? materialAlphaTest : float(0)).discard();
  },
};

/** Call this before each draw. */
export function useNodes(material: TextMaterial, shader: ShaderNumber, source: Shaders): void {
  const call = calls.get(shader) ?? new EngineCall(shader, source, material.isoglyphDraw);
  calls.set(shader, call);
  // A pipeline is built from the textures that the node has now.
  call.show(material.isoglyphDraw);
  if (Reflect.get(material, 'isoglyphNode') !== call) Object.assign(material, METHODS, { isoglyphNode: call, needsUpdate: true });
}
