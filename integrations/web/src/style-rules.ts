// Checks a style against styles/limits.json, which all of the baked-atlas runtimes share.

import limitsFile from '../../../styles/limits.json';
import { parseColor } from './color.js';

type Span = [least: number, most: number];
type Rules = Record<string, Rule>;

type Rule = {
  nullable?: boolean;
  /** The value may be a list of this many items. One item stands for a list of one, and null for an empty list. */
  list?: Span;
  /** Limits the sum of the items' widths. */
  totalWidth?: { most: number; default: number };
} & ({ type: 'boolean' }
  | { type: 'version'; newest: number }
  | { type: 'number' | 'point'; range: Span }
  | { type: 'text'; pattern?: string; wanted?: string }
  | { type: 'color'; orAuto?: boolean }
  | { type: 'object'; keys: Rules; orColor?: boolean }
  | StopsRule);

interface StopsRule {
  type: 'stops';
  most: number;
  range: Span;
  /** If this is given, colours without positions are spaced evenly over the range. */
  bareColors?: 'line' | 'circle';
}

export function listOf<T>(value: T | T[] | null | undefined): T[] {
  return Array.isArray(value) ? value : value == null ? [] : [value];
}

export const isAuto = (color: string): boolean => color.trim().toLowerCase() === 'auto';

const isPair = (value: unknown): value is [unknown, unknown] => Array.isArray(value) && value.length === 2;

function refuse(key: string, wanted: string, value: unknown): never {
  throw new Error(`${key} must be ${wanted}, not ${typeof value === 'number' ? value : JSON.stringify(value)}`);
}

export function checkNumber(key: string, value: unknown, least = -1e9, most = 1e9): asserts value is number {
  if (typeof value !== 'number' || !(value >= least && value <= most)) refuse(key, `a number from ${least} to ${most}`, value);
}

export function checkColor(key: string, value: unknown): void {
  if (typeof value !== 'string') refuse(key, 'a colour', value);
  parseColor(value);
}

function checkStops(key: string, value: unknown, { most, range, bareColors }: StopsRule): void {
  const wanted = 'a list of [place, colour] in ascending order';
  if (!Array.isArray(value)) refuse(key, wanted, value);
  if (value.length > most) refuse(`the number of stops in ${key}`, `at most ${most}`, value.length);
  const steps = Math.max(value.length - (bareColors === 'circle' ? 0 : 1), 1);
  let last = -Infinity;
  for (const [i, given] of (value as unknown[]).entries()) {
    const stop = bareColors && typeof given === 'string' ? [range[1] * i / steps, given] : given;
    if (!isPair(stop)) refuse(key, wanted, value);
    const [place, color] = stop;
    checkNumber(`a place in ${key}`, place, ...range);
    checkColor(`a colour in ${key}`, color);
    if (place < last) refuse(key, wanted, value);
    last = place;
  }
}

function checkItem(key: string, value: unknown, rule: Rule): void {
  switch (rule.type) {
    case 'boolean':
      if (typeof value !== 'boolean') refuse(key, 'true or false', value);
      break;
    case 'version':
      if (typeof value !== 'number' || !Number.isInteger(value) || value < 1) refuse(key, 'a whole number from 1', value);
      if (value > rule.newest) throw new Error(`version ${value} is newer than this runtime reads (${rule.newest}); update it`);
      break;
    case 'number':
      checkNumber(key, value, ...rule.range);
      break;
    case 'point':
      if (!isPair(value)) refuse(key, '[x, y]', value);
      for (const part of value) checkNumber(key, part, ...rule.range);
      break;
    case 'text':
      if (typeof value !== 'string' || (rule.pattern && !new RegExp(`^(?:${rule.pattern})$`).test(value))) refuse(key, rule.wanted ?? 'text', value);
      break;
    case 'color':
      if (!(rule.orAuto && typeof value === 'string' && isAuto(value))) checkColor(key, value);
      break;
    case 'stops':
      checkStops(key, value, rule);
      break;
    case 'object':
      if (rule.orColor && typeof value === 'string') checkColor(key, value);
      else checkObject(key, value, rule.keys, `${key}.`);
  }
}

function checkValue(key: string, value: unknown, rule: Rule): void {
  if (value === null && rule.nullable) return;
  const { list, totalWidth } = rule;
  const items = list ? listOf(value) : [value];
  if (list) checkNumber(`the length of ${key}`, items.length, ...list);
  for (const item of items) checkItem(key, item, rule);
  if (!totalWidth) return;
  const total = (items as { width?: number }[]).reduce((sum, { width = totalWidth.default }) => sum + width, 0);
  if (total > totalWidth.most + 1e-9) refuse(`the sum of the widths of ${key}`, `at most ${totalWidth.most}`, total);
}

function checkObject(name: string, object: unknown, rules: Rules, prefix: string): void {
  if (typeof object !== 'object' || object === null || Array.isArray(object)) refuse(name, 'an object', object);
  for (const [key, value] of Object.entries(object) as [string, unknown][]) {
    const rule = Object.hasOwn(rules, key) ? rules[key] : undefined;
    if (rule && value !== undefined) checkValue(prefix + key, value, rule);
  }
}

/** Throws if the engine would refuse the style. Unknown keys are allowed. */
export function checkStyle(style: unknown): void {
  checkObject('style', style, limitsFile as unknown as Rules, '');
}
