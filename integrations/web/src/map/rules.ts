// Gets a map's rules, with the fonts and the images that they name.

import type { EngineParts } from '../engine/engine.js';
import { describe, fetchBytes, type Fetch } from '../engine/sources.js';
import { blaming, isAddress } from '../files.js';
import type { Halo } from '../label.js';
import type { MapRule, MapRules } from './types.js';

const FILE_KEYS = ['font', 'icon', 'texture'];
const STRING_OR_COMMENT = /("(?:[^"\\]|\\.)*")|\/\/.*|\/\*[^]*?\*\//g;

/** As in `isoglyph place`, the file may have comments, and its paths start from its own folder. */
async function fetchRules(address: string | URL, ownFetch: Fetch | undefined): Promise<MapRules> {
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(await fetchBytes(address.toString(), ownFetch));
    const base = new URL(address, document.baseURI);
    const resolve = (name: unknown): unknown => (typeof name === 'string' && /\.\w{3,5}(\?|$)/.test(name) && !/^(data|blob):/.test(base.href) ? new URL(name, base).href : name);
    return JSON.parse(text.replace(STRING_OR_COMMENT, (_, string?: string) => string ?? ' '), (key, value: unknown) => {
      if (!FILE_KEYS.includes(key)) return value;
      return Array.isArray(value) ? value.map(resolve) : resolve(value);
    }) as MapRules;
  } catch (cause) {
    throw blaming(`cannot load the rules ${describe(address)}`, cause);
  }
}

/**
 * Replaces a halo that a live map cannot draw with the nearest mode that it can, so that one file of rules also serves
 * for print. A live map has no layers to knock out, and Leaflet's map cannot be read at all.
 */
function withUsableHalo(halo: Halo, readsMap: boolean): Halo {
  if (halo.mode === undefined || halo.mode === 'paint' || (readsMap && halo.mode !== 'knockout')) return halo;
  const { width, softness, opacity, color = halo.mode === 'darken' || halo.mode === 'multiply' ? '#00000099' : '#ffffff99' } = halo;
  return { ...{ width, softness, opacity } as Halo, ...readsMap ? { mode: 'blur' } : { color } };
}

/** Returns the rules as the engine takes them, once their images have arrived. */
export async function loadRules({ resources, host }: EngineParts, given: MapRules | string | URL, ownFetch: Fetch | undefined, readsMap: boolean): Promise<string> {
  const all = isAddress(given) ? await fetchRules(given, ownFetch) : given;
  if (typeof all !== 'object' || Array.isArray(all)) throw new Error('the rules are an object, as in {rules: [{layer: "towns", size: 12}]}');
  const list = Array.isArray(all.rules) ? all.rules as MapRule[] : [];
  // A condition may test a property that is called "icon" or "font".
  const keysWith = (change: (rule: MapRule) => object): object => (list.length > 0 ? { ...all, rules: list.map((rule) => ({ ...rule, ...change(rule), where: undefined })) } : all);
  await resources.toJson(host, keysWith(() => ({}))).arrival;
  // An icon that failed to load has already been reported. Leave out only that icon.
  const hasFailed = (icon: unknown): boolean => {
    const { failure, isNews } = resources.toJson(host, { icon });
    return !!failure && !isNews;
  };
  const { json, failure } = resources.toJson(host, keysWith(({ icon, shield }) => ({
    ...hasFailed(icon) && { icon: null },
    ...shield instanceof Object && 'icon' in shield && hasFailed(shield.icon) && { shield: { ...shield, icon: undefined } },
  })));
  if (failure) throw failure;
  const named = JSON.parse(json, (key, value: unknown) => (key === 'halo' && value instanceof Object ? withUsableHalo(value, readsMap) : value)) as { rules?: { where?: unknown }[] };
  list.forEach(({ where }, i) => Object.assign(named.rules?.[i] ?? {}, { where }));
  return JSON.stringify(named);
}
