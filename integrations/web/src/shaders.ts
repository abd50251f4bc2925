import core from '../../../shaders/core.glsl';
import gather from '../../../shaders/gather.glsl';
import ground from '../../../shaders/ground.glsl';
import layers from '../../../shaders/layers.glsl';
import map from '../../../shaders/map.glsl';
import table from '../../../shaders/table.glsl';
import fragment from '../../../shaders/text.frag';
import vertex from '../../../shaders/text.vert';

export interface Shaders {
  vertex: string;
  fragment: string;
}

type Feature = 'EffectsPass' | 'Halo' | 'Glow' | 'Shadow' | 'CutOut' | 'Outlines' | 'Ramp' | 'Paint'
  | 'Bevel' | 'Noise' | 'Gamma' | 'Taps' | 'Tints' | 'FarField' | 'LongLists' | 'Perspective'
  | 'MapHaloPass' | 'Blur' | 'Knockout' | 'Contrast' | 'AutoColor' | 'Erase' | 'CoarseGrid';
type UniformCell = 'Edge' | 'FillColor' | 'HaloColor' | 'Widths' | 'GlowColor' | 'ShadowColor'
  | 'ShadowShape' | 'NoiseShape' | 'Light' | 'PaintShape' | 'Texture' | 'TapShape' | 'Counts'
  | 'MapHaloColor' | 'MapHaloShape' | 'ContrastShape' | 'Lists';
type Other = 'GradientPaint' | 'EdgePaint' | 'TexturePaint' | 'MapHaloSamples' | 'LastMapLevel'
  | 'NearSlot' | 'ShadowSlot' | 'PlaneTint';

/** The constants of shaders/core.glsl, read from its source so that the two cannot disagree. */
export const k = Object.fromEntries(
  [...core.matchAll(/^CONSTANT \w+ k(\w+) = (\S+);/gm)].map(([, name, value]) => [name, Number(value)]),
) as Record<Feature | UniformCell | Other, number>;

/** A list of up to this many slots goes to the fragment shader in varyings. */
export const SHORT_LIST = 4;

function withIncludes(source: string): string {
  return Object.entries({ core, layers, gather, map, ground }).reduce(
    (text, [name, content]) => text.replace(`#include "${name}.glsl"`, () => content), source);
}

export function shadersFor(features: number): Shaders {
  const needLoop = k.Shadow | k.Taps | k.Tints | k.FarField | k.LongLists;
  const start = `#version 300 es
precision highp float;
precision highp int;
#define FEATURES ${features}
#define SHORT_LISTS ${features & needLoop ? 0 : 1}
#define SHORT_LIST ${SHORT_LIST}
#define READS_MAP ${features & k.MapHaloPass ? 1 : 0}
${table}`;
  return { vertex: start + withIncludes(vertex), fragment: start + withIncludes(fragment) };
}

/** Only for the features that change none of the other definitions. */
export function withFeatures(shaders: Shaders, features: number): Shaders {
  const set = (source: string): string => source.replace(/#define FEATURES \d+/, `#define FEATURES ${features}`);
  return { vertex: set(shaders.vertex), fragment: set(shaders.fragment) };
}
