// How far a style reads from the letters' outline, in em, and how it is fitted to an atlas's range.

import { alphaOf } from './color.js';
import { clamp } from './geometry.js';
import type { Stop } from './label.js';
import type { FullStyle } from './style.js';

export const outlinesWidth = (style: FullStyle): number =>
  style.outlines.reduce((sum, outline) => sum + outline.width, 0);

/** The halo's opacity, multiplied by its colour's alpha if the halo's mode uses a colour. */
export function haloStrength({ halo }: FullStyle): number {
  if (!halo || halo.width + halo.softness === 0) return 0;
  const needsNone = halo.color === 'auto' || halo.mode === 'blur' || halo.mode === 'knockout';
  return halo.opacity * (needsNone ? 1 : alphaOf(halo.color));
}

export const readsMap = ({ halo }: FullStyle): boolean => halo?.mode !== 'paint' || halo.color === 'auto';
export const hasGlow = ({ glow }: FullStyle): boolean => !!glow && glow.width * alphaOf(glow.color) > 0;
export const hasShadow = ({ shadow }: FullStyle): boolean => !!shadow && alphaOf(shadow.color) > 0;

export const readsSlopes = ({ bevel, fill }: FullStyle): boolean =>
  (!!bevel && bevel.strength * bevel.width > 0) || (fill.byEdge.length > 0 && !fill.gradient.length && !fill.texture);

export function reachOf(style: FullStyle): number {
  const { halo, glow, shadow, noise } = style;
  const outside = (width: number): number =>
    Math.max(style.thickness + (noise?.thickness ?? 0) + width * (1 + (noise?.amount ?? 0)), 0);
  return Math.max(
    outside(Math.max(outlinesWidth(style), style.ramp.at(-1)?.[0] ?? 0)),
    glow && hasGlow(style) ? outside(glow.width) : 0,
    halo && haloStrength(style) > 0 ? outside(halo.width) + halo.softness / 2 : 0,
    shadow && hasShadow(style) ? outside(outlinesWidth(style)) + shadow.softness / 2 : 0);
}

/** Narrows each of a style's parts that reaches further than the limit. */
export function narrowed(style: FullStyle, limit: number): FullStyle {
  const { halo, glow, shadow } = style;
  const noise = style.noise && { ...style.noise, thickness: Math.min(style.noise.thickness, limit) };
  const wander = noise?.thickness ?? 0;
  const thickness = Math.min(style.thickness, limit - wander);
  const room = (limit - thickness - wander) / (1 + (noise?.amount ?? 0));
  // All bands narrow by the same factor, so that no band is lost.
  const factor = (width: number): number => (width > room ? room / width : 1);
  const forOutlines = factor(outlinesWidth(style));
  const forRamp = factor(style.ramp.at(-1)?.[0] ?? 0);
  const forHalo = halo ? factor(halo.width + halo.softness / 2) : 1;
  return {
    ...style, thickness, noise,
    outlines: style.outlines.map((outline) => ({ ...outline, width: outline.width * forOutlines })),
    ramp: style.ramp.map(([at, color]): Stop => [Math.min(at, at * forRamp), color]),
    halo: halo && { ...halo, width: halo.width * forHalo, softness: halo.softness * forHalo },
    glow: glow && { ...glow, width: Math.min(glow.width, room) },
    shadow: shadow && { ...shadow, softness: clamp(2 * (room - outlinesWidth(style) * forOutlines), 0, shadow.softness) },
  };
}
