// The controls for every key of a style.

import { clamp } from '../../../integrations/web/src/geometry.js';
import type { Fill, Stop } from '../../../integrations/web/src/label.js';
import { HALO_MODES, listOf, presets, type FullStyle } from '../../../integrations/web/src/style.js';
import { halfway, optionsOf, type Binding, type Controls, type Range } from './controls.js';
import { button, h } from './dom.js';
import type { Session } from './session.js';
import type { Keys, Target } from './target.js';

export const EFFECTS = ['halo', 'glow', 'shadow', 'bevel', 'noise'] as const;
export type Effect = typeof EFFECTS[number];

const WIDTH: Range = [0, 0.6, 0.005, 'em'];
const SHARE: Range = [0, 1, 0.01];
const ANGLE: Range = [-180, 180, 1, '°'];
const LOOK_KEYS = ['fill', 'outlines', 'ramp', 'thickness', 'oblique', 'spacing', ...EFFECTS] as const;

export interface Panel {
  controls: Controls;
  target: Target;
  /** The same as `target`, unless that is the shared style. */
  ofLabel: Target;
  session: Session;
}

export const fillKindOf = ({ fill }: FullStyle): string =>
  (fill.texture ? 'texture' : fill.gradient.length ? 'gradient' : fill.byEdge.length ? 'byEdge' : 'color');

/** The keys that give a preset's look, with nothing left of the earlier look. The font and the size stay. */
function withPreset(target: Target, name: string, own: Keys): Record<string, unknown> {
  const cleared = { ...Object.fromEntries(LOOK_KEYS.map((key) => [key, undefined])), preset: name || undefined };
  if (!name) return cleared;
  const wanted = target.resolve({ preset: name });
  const got = target.resolve({ ...own, ...cleared } as Keys);
  const differing = LOOK_KEYS.filter((key) => JSON.stringify(got[key]) !== JSON.stringify(wanted[key]));
  return { ...cleared, ...Object.fromEntries(differing.map((key) => [key, key === 'fill' ? wanted.fill.color : wanted[key]])) };
}

export function typeRows({ controls, target, session }: Panel): Node[] {
  const group = (label: string, names: string[]): Node[] => (names.length > 0 ? [h('optgroup', { label }, ...optionsOf(names))] : []);
  // The fallbacks stay.
  const font = target.bind('font', (style) => listOf(style.font)[0] ?? '', (name, _, style) => {
    const fallbacks = listOf(style.font).slice(1);
    return { font: fallbacks.length > 0 ? [name, ...fallbacks] : name };
  });
  return [
    controls.choice('Preset', target.bind('preset', (_, own) => own.preset ?? '', (name, own) => withPreset(target, name, own)),
      ...optionsOf({ '': target.own.style ? 'As in the style' : 'None' }), ...optionsOf(Object.keys(presets))),
    controls.choice('Font', font, ...group('In the scene’s folder', session.fonts.files),
      ...group('Installed', ['serif', 'sans-serif', 'monospace', ...session.fonts.installed])),
    controls.number('Size', target.key('size'), [4, 200, 1, 'px']),
    controls.number('Spacing', target.key('spacing'), [-0.1, 1.5, 0.01, 'em']),
    controls.number('Thickness', target.key('thickness'), [-0.04, 0.08, 0.002, 'em']),
    controls.number('Oblique', target.key('oblique'), [-30, 30, 1, '°']),
  ];
}

export function detailRows({ controls, target }: Panel): Node[] {
  const words = (key: 'features' | 'font', id: string, skipped: number): Binding<string> => target.bind(id,
    (style) => listOf(style[key]).slice(skipped).join(', '),
    (text, _, style) => ({ [key]: [...listOf(style[key]).slice(0, skipped), ...text.split(key === 'font' ? /\s*,\s*/ : /[\s,]+/).filter(Boolean)] }));
  return [
    controls.number('Line height', target.key('lineHeight'), [0, 3, 0.05, 'em']),
    controls.text('Features', words('features', 'features', 0), 'smcp, -liga'),
    controls.text('Fallbacks', words('font', 'fallbacks', 1), 'Noto Sans, Noto Sans Arabic'),
    controls.toggle('Other fonts', target.key('systemFallback')),
    controls.text('Language', target.key('language'), 'tr, zh-Hant'),
    controls.choice('Direction', target.key('direction') as Binding<string>, ...optionsOf({ auto: 'By the text', ltr: 'Left to right', rtl: 'Right to left' })),
    controls.number('Antialias', target.key('antialias'), [0, 4, 0.1, 'px']),
    controls.number('Gamma', target.key('gamma'), [0.5, 2.5, 0.05]),
    controls.toggle('Small text', target.key('smallText')),
  ];
}

interface StopList {
  id: string;
  read: (style: FullStyle) => Stop[];
  write: (stops: Stop[], own: Keys, style: FullStyle) => Record<string, unknown>;
  step: number;
  least: number;
}

/**
 * Adds a stop in the widest gap, with the colour that is already there. An empty ramp becomes a band outside the
 * letters.
 */
function addStop(stops: Stop[]): void {
  const [widest] = stops.slice(1).map((to, i) => ({ i, from: stops[i] ?? to, to })).sort((a, b) => b.to[0] - b.from[0] - (a.to[0] - a.from[0]));
  if (widest) stops.splice(widest.i + 1, 0, [(widest.from[0] + widest.to[0]) / 2, halfway(widest.from[1], widest.to[1])]);
  else if (stops[0]) stops.push([stops[0][0] + 0.1, stops[0][1]]);
  else stops.push([0, '#e0a04000'], [0.03, '#e0a040'], [0.15, '#e0a04000']);
}

function stopRows({ controls, target }: Panel, { id, read, write, step, least }: StopList): Node[] {
  const changed = (edit: (stops: Stop[]) => void) => (own: Keys, style: FullStyle): Record<string, unknown> => {
    const stops = structuredClone(read(style));
    edit(stops);
    return write(stops, own, style);
  };
  const rows = read(target.style).map((_, i) => {
    const part = <Value>(index: 0 | 1, usual: Value): Binding<Value> => target.bind(`${id}-${i}-${index}`,
      (style) => read(style)[i]?.[index] as Value | undefined ?? usual,
      (value, own, style) => changed((stops) => Object.assign(stops[i] ?? [], {
        // A stop never passes another, so the rows keep their order.
        [index]: typeof value === 'number' ? clamp(value, stops[i - 1]?.[0] ?? -Infinity, stops[i + 1]?.[0] ?? Infinity) : value,
      }))(own, style));
    const remove = button('×', 'Remove this stop', () => { target.change(`${id}-remove-${i}`, changed((stops) => stops.splice(i, 1))); }, 'icon', `${id}-remove-${i}`);
    remove.disabled = read(target.style).length <= least;
    return h('div', { className: 'row stop' }, Object.assign(controls.numberField(part(0, 0), step), { ariaLabel: `Place of stop ${i + 1}` }),
      ...controls.colorInputs(`Colour of stop ${i + 1}`, part(1, 'white')), remove);
  });
  const add = changed(addStop);
  return [...rows, button('Add a stop', '', () => { target.change(`${id}-add`, add); }, 'quiet', `${id}-add`)];
}

export function fillRows(panel: Panel): Node[] {
  const { controls, target } = panel;
  const kind = fillKindOf(target.style);
  const withFill = (changes: Fill, own: Keys, { fill }: FullStyle): Record<string, unknown> => {
    const inherited = { [kind]: fill[kind as keyof Fill], ...kind === 'gradient' && { angle: fill.angle } };
    return { fill: { ...typeof own.fill === 'object' ? own.fill : inherited, ...changes } };
  };
  const number = (key: 'angle' | 'textureSize'): Binding<number> =>
    target.bind(`fill-${key}`, ({ fill }) => fill[key], (value, own, style) => withFill({ [key]: value }, own, style));
  const stops = (key: 'gradient' | 'byEdge', step: number): Node[] => stopRows(panel,
    { id: key, step, least: 2, read: ({ fill }) => fill[key], write: (all, own, style) => withFill({ [key]: all }, own, style) });
  const setKind = (next: string, _: Keys, { fill }: FullStyle): Record<string, unknown> => {
    const color = (fill.gradient[0] ?? fill.byEdge[0])?.[1] ?? fill.color;
    return { fill: next === 'color' ? color : { [next]: [color, '#e0a040'] } };
  };
  const texture = target.bind('texture', ({ fill }) => fill.texture,
    (file, own, style) => (file ? withFill({ texture: file }, own, style) : { fill: style.fill.color }));
  return [
    controls.row('Paint', 'fill-kind-color', controls.segments(target.bind('fill-kind', fillKindOf, setKind), 'Paint',
      { color: 'Solid', gradient: 'Gradient', byEdge: 'By edge' })),
    ...kind === 'color' ? [controls.color('Colour', target.bind('fill', ({ fill }) => fill.color, (fill) => ({ fill })))] : [],
    ...kind === 'gradient' ? [controls.number('Angle', number('angle'), [0, 360, 1, '°']), ...stops('gradient', 0.05)] : [],
    ...kind === 'byEdge' ? stops('byEdge', 15) : [],
    controls.text('Texture', texture, 'An image in the folder'),
    ...kind === 'texture' ? [controls.number('Repeat', number('textureSize'), [0.1, 8, 0.1, 'em'])] : [],
    controls.number('Opacity', target.key('opacity'), SHARE),
  ];
}

export function outlineRows({ controls, target }: Panel): Node[] {
  const listIn = (own: Keys, style: FullStyle): object[] => [...own.outlines === undefined ? style.outlines : listOf(own.outlines)];
  const rows = target.style.outlines.map((first, i) => {
    const key = <Key extends keyof typeof first>(name: Key): Binding<typeof first[Key]> => target.bind(`outline-${i}-${name}`,
      ({ outlines }) => (outlines[i] ?? first)[name],
      (value, own, style) => ({ outlines: listIn(own, style).map((one, at) => (at === i ? { ...one, [name]: value } : one)) }));
    const remove = (): void => {
      target.change(`outline-remove-${i}`, (own, style) => ({ outlines: listIn(own, style).filter((_, at) => at !== i) }));
    };
    return h('div', { className: 'group' }, controls.number('Width', key('width'), [0, 0.3, 0.005, 'em']), controls.color('Colour', key('color')),
      controls.row('Corners', `outline-${i}-join-miter`, controls.segments(key('join') as Binding<string>, 'Corners', { miter: 'Sharp', round: 'Round' }),
        button('×', 'Remove this outline', remove, 'icon', `outline-remove-${i}`)));
  });
  const add = (): void => {
    target.change('outline-add', (own, style) =>
      ({ outlines: [...listIn(own, style), { width: 0.04, color: style.outlines.length % 2 ? '#000000' : '#ffffff', join: 'round' }] }));
  };
  return [...rows, button('Add an outline', '', add, 'quiet', 'outline-add')];
}

export const rampRows = (panel: Panel): Node[] =>
  stopRows(panel, { id: 'ramp', step: 0.01, least: 0, read: ({ ramp }) => ramp, write: (ramp) => ({ ramp }) });

function effectKey<Value>(target: Target, effect: Effect, name: string, usual: Value): Binding<Value> {
  return target.bind(`${effect}-${name}`, (style) => (style[effect] as Record<string, Value> | null)?.[name] ?? usual,
    (value, own) => ({ [effect]: { ...own[effect], [name]: value } }));
}

function knockoutRows({ controls, target, session: { state } }: Panel): Node[] {
  const all = [...new Set(state.layers)];
  const erased = ({ halo }: FullStyle): string[] => (halo?.layers.length ? halo.layers : all);
  return all.map((layer, i) => {
    const box = controls.checkbox(target.bind(`knockout-${i}`, (style) => erased(style).includes(layer), (erases, own, style) => {
      const layers = [...erased(style).filter((one) => one !== layer), ...erases ? [layer] : []];
      // An empty list would mean all the layers, so the last layer cannot be unchecked.
      return layers.length > 0 ? { halo: { ...own.halo, layers } } : {};
    }));
    return controls.row(i === 0 ? 'Erases' : '', '', h('label', { className: 'check' }, box, layer));
  });
}

function haloRows(panel: Panel): Node[] {
  const { controls, target } = panel;
  const key = <Value>(name: string, usual: Value): Binding<Value> => effectKey(target, 'halo', name, usual);
  const { mode, color } = target.style.halo ?? {};
  const hasColor = mode !== 'blur' && mode !== 'knockout';
  const isAuto = target.bind('halo-auto', ({ halo }) => halo?.color === 'auto',
    (auto, own) => ({ halo: { ...own.halo, color: auto ? 'auto' : '#ffffff' } }));
  return [
    controls.choice('Mode', key('mode', 'paint'), ...optionsOf(HALO_MODES)),
    controls.number('Width', key('width', 0), WIDTH),
    controls.number('Softness', key('softness', 0), WIDTH),
    controls.number('Opacity', key('opacity', 1), SHARE),
    ...hasColor ? [controls.toggle('Auto colour', isAuto)] : [],
    ...hasColor && color !== 'auto' ? [controls.color('Colour', key('color', 'white'))] : [],
    ...mode === 'blur' ? [controls.number('Blur', key('blur', 0), [0, 1, 0.01, 'em'])] : [],
    ...mode === 'contrast' ? [controls.number('Ratio', key('ratio', 4.5), [1, 15, 0.1, ': 1'])] : [],
    ...mode === 'knockout' ? knockoutRows(panel) : [],
  ];
}

export function effectRows(panel: Panel, effect: Effect): Node[] {
  const { controls, target } = panel;
  const number = (name: string, key: string, range: Range): Node => controls.number(name, effectKey(target, effect, key, 0), range);
  const color = (): Node => controls.color('Colour', effectKey(target, effect, 'color', 'white'));
  const offset = (name: string, axis: 0 | 1): Node => controls.number(name, target.bind(`shadow-${axis}`, ({ shadow }) => shadow?.offset[axis] ?? 0,
    (value, own, { shadow }) => ({ shadow: { ...own.shadow, offset: Object.assign([...shadow?.offset ?? []], { [axis]: value }) } })), [-0.3, 0.3, 0.005, 'em']);
  return {
    halo: () => haloRows(panel),
    glow: () => [number('Width', 'width', [0, 1, 0.01, 'em']), color()],
    shadow: () => [offset('Right', 0), offset('Down', 1), number('Softness', 'softness', WIDTH), color()],
    bevel: () => [number('Width', 'width', [0, 0.15, 0.005, 'em']), number('Light', 'angle', ANGLE), number('Strength', 'strength', [0, 2, 0.05])],
    noise: () => [number('Amount', 'amount', SHARE), number('Edge', 'thickness', [0, 0.08, 0.002, 'em']),
      number('Blob size', 'size', [0.02, 1, 0.01, 'em']), number('Speed', 'speed', [0, 5, 0.1, '/s'])],
  }[effect]();
}

/** The keys that effects had when they were turned off. */
const putBy = new Map<string, unknown>();

/** Turning an effect on restores its earlier keys, or else gives it visible defaults. */
export function effectSwitch(target: Target, effect: Effect): Binding<boolean> {
  return target.bind(`${effect}-on`, (style) => !!style[effect], (isOn, own) => {
    const name = `${target.path} ${effect}`;
    if (!isOn) putBy.set(name, own[effect]);
    if (!isOn) return { [effect]: null };
    const isInherited = !!target.resolve({ ...own, [effect]: undefined })[effect];
    return { [effect]: (target.all.length === 1 ? putBy.get(name) : undefined) ?? (isInherited ? undefined : { ...effect === 'noise' && { amount: 0.4, thickness: 0.015 } }) };
  });
}
