// Lays styles over each other by the rules of docs/styles.md.

import presetsFile from '../../../styles/presets.json';
import type { Fill, Halo, Label, Outline, Stop, Style } from './label.js';
import { checkStyle, isAuto, listOf } from './style-rules.js';

export { listOf };

export const presets = presetsFile as unknown as Record<string, Style>;

export const HALO_MODES = [
  'paint', 'lighten', 'darken', 'screen', 'multiply', 'blur', 'contrast', 'knockout'] as const;

type Whole<Key extends keyof Style> = Required<NonNullable<Style[Key]>>;

/** A style in which every key is given. */
export interface FullStyle extends Required<Omit<Style, 'preset' | 'fill' | 'outlines' | 'ramp' | keyof Effects>> {
  fill: Required<Fill> & { gradient: Stop[]; byEdge: Stop[] };
  outlines: Required<Outline>[];
  ramp: Stop[];
  halo: Effects['halo'] | null;
  glow: Effects['glow'] | null;
  shadow: Effects['shadow'] | null;
  bevel: Effects['bevel'] | null;
  noise: Effects['noise'] | null;
}

interface Effects {
  halo: Required<Halo> & { layers: string[] };
  glow: Whole<'glow'>;
  shadow: Whole<'shadow'>;
  bevel: Whole<'bevel'>;
  noise: Whole<'noise'>;
}

const EFFECTS: Effects = {
  halo: { mode: 'paint', width: 0.15, softness: 0, color: '#ffffff', opacity: 1, blur: 0.2, ratio: 4.5, layers: [] },
  glow: { width: 0.3, color: '#ffffff' },
  shadow: { offset: [0.04, 0.06], softness: 0.1, color: 'rgba(0, 0, 0, 0.5)' },
  bevel: { width: 0.04, angle: -45, strength: 0.6 },
  noise: { amount: 0, thickness: 0, size: 0.25, speed: 1 },
};
const OUTLINE: Required<Outline> = { width: 0.05, color: '#ffffff', join: 'miter' };
const PLAIN: FullStyle = {
  font: 'sans-serif', systemFallback: true, features: [], language: '', direction: 'auto',
  size: 32, spacing: 0, lineHeight: 0, oblique: 0, thickness: 0,
  fill: { color: '#000000', gradient: [], angle: 180, byEdge: [], texture: '', textureSize: 1 },
  outlines: [], ramp: [], halo: null, glow: null, shadow: null, bevel: null, noise: null,
  opacity: 1, antialias: 1, gamma: 1, smallText: false,
};
const LABEL_KEYS = ['text', 'style', 'position', 'align', 'rotation', 'wrapWidth', 'curvature', 'preset', 'version'];

export type Warn = (message: string) => void;

function laidOver<T extends object>(base: T, changes: object, place: string, warn: Warn): T {
  const result = { ...base } as Record<string, unknown>;
  for (const [key, value] of Object.entries(changes) as [string, unknown][]) {
    if (value === undefined || (place === '' && LABEL_KEYS.includes(key))) continue;
    if (!Object.hasOwn(base, key)) {
      warn(`the unknown key "${place}${key}" is passed over`);
      continue;
    }
    result[key] = value;
  }
  return result as T;
}

function toStops(stops: (Stop | string)[] | null | undefined, span: number, isCyclic: boolean): Stop[] {
  const steps = Math.max(listOf(stops).length - (isCyclic ? 0 : 1), 1);
  return (stops ?? []).map((stop, i) => (typeof stop === 'string' ? [span * i / steps, stop] : stop));
}

function toFill(fill: string | Fill | null, warn: Warn): FullStyle['fill'] {
  const given = typeof fill === 'object' && fill ? fill : { color: fill ?? 'transparent' };
  return {
    ...laidOver(PLAIN.fill, given, 'fill.', warn),
    gradient: toStops(given.gradient, 1, false), byEdge: toStops(given.byEdge, 360, true),
  };
}

/** A change of mode also sets the default colour and softness of the new mode. */
function settled(halo: Effects['halo'], before: Effects['halo'], given: Halo): Effects['halo'] {
  if (isAuto(halo.color)) halo.color = 'auto';
  halo.layers = listOf(halo.layers);
  if (halo.mode === before.mode) return halo;
  if (given.color === undefined && halo.mode !== 'paint') halo.color = 'auto';
  else if (given.color === undefined && halo.color === 'auto') halo.color = EFFECTS.halo.color;
  if (['blur', 'contrast'].includes(halo.mode) && given.softness === undefined) halo.softness ||= halo.width;
  return halo;
}

function named(name: string, styles: Record<string, Style>): Style {
  const style = Object.hasOwn(styles, name) ? styles[name] : undefined;
  if (!style) throw new Error(`there is no style "${name}"; the choices are ${Object.keys(styles).join(', ')}`);
  return style;
}

function styleOver(base: FullStyle, given: Style, warn: Warn): FullStyle {
  const style = laidOver(base, given, '', warn);
  const effect = <Key extends keyof Effects>(key: Key): Effects[Key] | null => {
    const before = base[key] as Effects[Key] | null;
    const changes: object | null | undefined = given[key];
    if (changes === undefined) return before;
    return changes === null ? null : laidOver(before ?? EFFECTS[key], changes, `${key}.`, warn);
  };
  const halo = effect('halo');
  return {
    ...style,
    fill: given.fill === undefined ? base.fill : toFill(given.fill, warn),
    outlines: given.outlines === undefined ? base.outlines
      : listOf(given.outlines).map((one) => laidOver(OUTLINE, one, 'outlines.', warn)),
    ramp: given.ramp === undefined ? base.ramp : given.ramp ?? [],
    halo: halo && given.halo ? settled(halo, base.halo ?? EFFECTS.halo, given.halo) : halo,
    glow: effect('glow'), shadow: effect('shadow'), bevel: effect('bevel'), noise: effect('noise'),
  };
}

/** Resolves the full style of a label, or of a style by itself. */
export function styleOf(label: Omit<Label, 'text'>, styles: Record<string, Style>, warn: Warn): FullStyle {
  const chosen = typeof label.style === 'string' ? named(label.style, { ...presets, ...styles }) : label.style;
  checkStyle(chosen ?? {});
  // Only a style file has a version.
  checkStyle({ ...label, version: undefined });
  return [chosen ?? {}, label]
    .flatMap((layer) => (layer.preset === undefined ? [layer] : [named(layer.preset, presets), layer]))
    .reduce<FullStyle>((base, layer) => styleOver(base, layer, warn), PLAIN);
}
