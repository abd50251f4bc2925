// The style, as the controls and the JSON both show it.

import presets from '../../../styles/presets.json';
import type { Outline, RichStyle } from '../src/index.js';
import { addOptions, input, number, text } from './dom.js';

const PRESETS = presets as unknown as Record<string, RichStyle>;
const painter = document.createElement('canvas').getContext('2d');

/** A colour input takes only #rrggbb. */
function toHex(color: unknown, otherwise: string): string {
  if (!painter || typeof color !== 'string') return otherwise;
  painter.fillStyle = otherwise;
  painter.fillStyle = color.replace(/^(#[\da-f]{6})[\da-f]{2}$/i, '$1');
  return painter.fillStyle.startsWith('#') ? painter.fillStyle : otherwise;
}

const outlinesOf = (style: RichStyle): Outline[] => [style.outlines ?? []].flat();

function showInControls(style: RichStyle): void {
  const outer = outlinesOf(style).at(-1);
  const values = {
    'fill': toHex(style.fill, '#ffffff'), 'spacing': style.spacing ?? 0,
    'outline-width': outer?.width ?? 0, 'outline-color': toHex(outer?.color, '#ffffff'),
    'glow-width': style.glow?.width ?? 0, 'glow-color': toHex(style.glow?.color, '#ffd166'),
  };
  for (const [id, value] of Object.entries(values)) input(id).value = `${value}`;
}

function showAsJson(style: RichStyle): void {
  input('json').value = `{\n${Object.entries(style).map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`).join(',\n')}\n}`;
}

/** Shows the first preset, and returns it. */
export function startStyle(preset: string): RichStyle {
  addOptions('preset', Object.keys(PRESETS), preset);
  return editStyle({}, 'preset');
}

/**
 * Returns the style after the control `id` has changed. Throws if that control is the JSON editor and does not hold an
 * object.
 */
export function editStyle(before: RichStyle, id: string): RichStyle {
  let style = { ...before };
  if (id === 'json') {
    const parsed: unknown = JSON.parse(text('json'));
    if (typeof parsed !== 'object' || !parsed || Array.isArray(parsed)) throw new Error('a style is an object in { }');
    showInControls(parsed);
    return parsed;
  }
  if (id === 'preset') showInControls(style = { ...PRESETS[text('preset')] });
  if (id === 'fill') style.fill = text('fill');
  if (id === 'spacing') style.spacing = number('spacing');
  if (id.startsWith('glow')) style.glow = number('glow-width') ? { width: number('glow-width'), color: text('glow-color') } : null;
  if (id.startsWith('outline')) {
    const all = outlinesOf(style);
    style.outlines = [...all.slice(0, -1), { ...all.at(-1), width: number('outline-width'), color: text('outline-color') }];
  }
  if (JSON.stringify(style) !== JSON.stringify(before)) showAsJson(style);
  return style;
}
