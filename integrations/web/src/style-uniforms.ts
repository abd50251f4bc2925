// A style's numbers, in the cells that shaders/core.glsl names.

import { alphaOf, luminanceOf, premultiplied, type Cell } from './color.js';
import { heading, type Affine } from './geometry.js';
import type { Stop } from './label.js';
import { haloStrength, hasGlow, hasShadow, outlinesWidth, reachOf, readsMap, readsSlopes } from './reach.js';
import { k } from './shaders.js';
import { HALO_MODES, type FullStyle } from './style.js';

const TINY = 1e-6;
const NOISE_PERIOD = 1021;
const FLARE = 0.05;

/** The distances that the texels 0 and 1 stand for, in em. The first is negative. */
export interface Range {
  outer: number;
  inner: number;
}

export interface UniformInputs {
  style: FullStyle;
  range: Range;
  pixelsPerEm: number;
  timeSeconds: number;
  /** Maps to a space in which x runs from 0 to 1 along the gradient. */
  gradientPlane: Affine;
  /** The corner and size of the fill's texture, in texels. */
  texture?: Cell | undefined;
  spanFills?: string[];
  lettersAbut?: boolean;
  turnsGradient?: boolean;
}

export interface StyleUniforms {
  cells: Cell[];
  /** The features of each pass. The first two are 0 where there is no such pass. */
  mapHalo: number;
  effects: number;
  letters: number;
  /** The greatest distance between a pixel and its additional samples, in em. */
  tapReach: number;
}

const when = (condition: unknown, feature: number): number => (condition ? feature : 0);
const stopCells = (stops: Stop[]): Cell[] =>
  stops.flatMap(([at, color]): Cell[] => [premultiplied(color), [at, 0, 0, 0]]);

export const planeCell = (plane: Affine, last: number): Cell => [plane[0], plane[2], plane[4], last];

/** Returns the fill's stops. */
function writeFill({ style: { fill }, texture, gradientPlane }: UniformInputs, cells: Cell[]): Stop[] {
  cells[k.FillColor] = [0, 0, 0, 1];
  if (texture) {
    cells[k.Texture] = texture;
    cells[k.PaintShape] = [texture[3] / (fill.textureSize * texture[2]), 1 / fill.textureSize, 0, k.TexturePaint];
    return [];
  }
  if (fill.gradient.length > 0) {
    cells[k.PaintShape] = planeCell(gradientPlane, k.GradientPaint);
    return fill.gradient;
  }
  const [first, last] = [fill.byEdge.at(0), fill.byEdge.at(-1)] as (Stop | undefined)[];
  if (first && last) {
    cells[k.PaintShape] = [0, 0, 0, k.EdgePaint];
    return [[last[0] - 360, last[1]], ...fill.byEdge, [first[0] + 360, first[1]]];
  }
  cells[k.FillColor] = premultiplied(fill.color);
  return [];
}

function writeLists(style: FullStyle, fillStops: Stop[], cells: Cell[]): void {
  let width = 0;
  for (const outline of style.outlines) {
    cells.push(premultiplied(outline.color), [width += outline.width, when(outline.join === 'miter', 1), 0, 0]);
  }
  const end = style.ramp.at(-1);
  const ramp: Stop[] = end ? [...style.ramp, [end[0], 'transparent']] : [];
  cells.push(...stopCells(fillStops), ...stopCells(ramp));
  cells[k.Counts] = [style.outlines.length, fillStops.length, ramp.length, k.Edge];
}

function writeEffects({ style, timeSeconds }: UniformInputs, cells: Cell[]): void {
  const { halo, glow, shadow, noise, bevel } = style;
  cells[k.Widths] = [halo?.width ?? 0, halo?.softness ?? 0, Math.max(glow?.width ?? 0, TINY), style.opacity];
  if (halo && !readsMap(style)) cells[k.HaloColor] = premultiplied(halo.color, haloStrength(style));
  if (glow && hasGlow(style)) cells[k.GlowColor] = premultiplied(glow.color);
  if (shadow) cells[k.ShadowColor] = premultiplied(shadow.color);
  const isPointed = shadow?.softness === 0 && style.outlines.at(-1)?.join !== 'round';
  cells[k.ShadowShape] = [outlinesWidth(style), shadow?.softness ?? 0, when(isPointed, 1), 1 / style.gamma];
  if (noise) {
    const phase = timeSeconds * noise.speed;
    // The shader divides by the width, so it must not be 0.
    cells[k.NoiseShape] = [noise.amount * 0.99, noise.thickness, 1 / noise.size,
      phase - NOISE_PERIOD * Math.floor(phase / NOISE_PERIOD)];
  }
  cells[k.Light] = bevel?.width ? [...heading(bevel.angle), bevel.width, bevel.strength] : [0, 0, TINY, 0];
}

/** Returns the feature bits that the halo needs. */
function writeMapHalo(style: FullStyle, letterColors: string[], cells: Cell[]): number {
  const { halo } = style;
  if (!halo || !readsMap(style) || haloStrength(style) === 0) return 0;
  const pass = k.EffectsPass | k.MapHaloPass;
  if (halo.color !== 'auto') cells[k.MapHaloColor] = premultiplied(halo.color, 1);
  cells[k.MapHaloShape] = [HALO_MODES.indexOf(halo.mode), haloStrength(style) * style.opacity, halo.blur * style.size, 0];
  if (halo.mode === 'blur') return pass | k.Blur;
  if (halo.mode === 'knockout') return pass | k.Knockout;
  if (halo.mode !== 'contrast') return pass | when(halo.color === 'auto', k.AutoColor);

  const levels = letterColors.map((color) => luminanceOf(color) + FLARE);
  const limits = (ratio: number): [number, number] =>
    [Math.min(...levels) / ratio - FLARE, Math.max(...levels) * ratio - FLARE];
  const [dark, light] = limits(halo.ratio);
  // Aim a little above the ratio, so that the result still reaches it after rounding to bytes.
  cells[k.ContrastShape] = [dark, light, ...limits(halo.ratio * 1.01)];
  const level = when((1 + FLARE) / (light + FLARE) >= (dark + FLARE) / FLARE, 1);
  if (halo.color === 'auto') cells[k.MapHaloColor] = [level, level, level, 1];
  return pass | k.Contrast;
}

/** The style must be within the range. */
export function uniformsOf(inputs: UniformInputs): StyleUniforms {
  const { style, range, spanFills = [] } = inputs;
  const cells = Array.from({ length: k.Lists }, (): Cell => [0, 0, 0, 0]);
  const margin = Math.max(Math.min(-range.outer - reachOf(style), range.inner + style.thickness), TINY);
  const slopeStep = when(readsSlopes(style), 1 / 64);
  cells[k.Edge] = [range.inner - range.outer, range.outer + style.thickness, style.antialias, 2 * margin];
  cells[k.TapShape] = [slopeStep, when(inputs.lettersAbut, 1), when(style.smallText, 1), 0];
  const stops = writeFill(inputs, cells);
  writeLists(style, stops, cells);
  writeEffects(inputs, cells);

  const colors = [...stops.length > 0 ? stops.map((stop) => stop[1]) : [style.fill.color], ...spanFills];
  const noise = when(style.noise && style.noise.amount + style.noise.thickness > 0, k.Noise);
  const letters = noise | when(style.outlines.length, k.Outlines) | when(style.ramp.length, k.Ramp)
    | when(inputs.texture ?? stops.length, k.Paint) | when(style.bevel?.strength, k.Bevel)
    | when(style.gamma !== 1, k.Gamma) | when(inputs.turnsGradient, k.Tints) | when(spanFills.length, k.Tints)
    | when(inputs.lettersAbut, k.Taps) | when(style.smallText || slopeStep, k.Taps);
  const mapHalo = writeMapHalo(style, colors, cells);
  const hasHalo = !readsMap(style) && haloStrength(style) > 0;
  const effects = when(hasHalo, k.Halo) | when(hasGlow(style), k.Glow) | when(hasShadow(style), k.Shadow);

  // Opaque letters hide what is under them, except a halo whose edge is in the same pixel as the letters' edge.
  const isOpaque = style.opacity === 1 && !inputs.texture
    && [...colors, ...style.outlines.map((outline) => outline.color)].every((color) => alphaOf(color) === 1);
  const isSliver = hasHalo
    && Math.abs((style.halo?.width ?? 0) - outlinesWidth(style)) * inputs.pixelsPerEm < style.antialias;
  const cutOut = when(!isOpaque || isSliver, k.CutOut | (letters & ~k.Bevel));
  return {
    cells, letters,
    mapHalo: when(mapHalo, mapHalo | noise),
    effects: when(effects, k.EffectsPass | effects | noise | cutOut),
    tapReach: Math.max(2 * margin, slopeStep),
  };
}
