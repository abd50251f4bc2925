// The layers of the map's data, and their rules. Every change here runs placement again.

import { Controls, optionsOf, type Binding } from './controls.js';
import { button, byId, counted, h, rebuild, whenChanged } from './dom.js';
import { layerRow, swapped } from './layer-row.js';
import { complain, inPageWords } from './messages.js';
import { placeLabels, removeAllData } from './placing.js';
import { ask, type DataLayer, type LayerRule, type Test } from './server.js';
import type { Session } from './session.js';

const RELATIONS = { is: 'is', not: 'is not', min: 'at least', max: 'at most' };
type Relation = keyof typeof RELATIONS;
interface Condition { property: string; relation: Relation; value: string }

/** The layers whose settings are shown. */
const unfolded = new Set<string>();

const asText = (value: unknown): string => [value].flat().map((one) => (typeof one === 'string' ? one : one === null ? '' : JSON.stringify(one))).join(', ');

function conditionsOf(where: LayerRule['where'] = {}): Condition[] {
  return Object.entries(where).flatMap(([property, test]) => Object.entries(test instanceof Object && !Array.isArray(test) ? test : { is: test })
    .map(([relation, value]) => ({ property, relation: relation as Relation, value: asText(value) })));
}

function whereOf(conditions: Condition[]): LayerRule['where'] {
  const where = new Map<string, Test>();
  for (const { property, relation, value } of conditions) {
    const values = value.split(',').map((part) => part.trim()).map((part) => (part === '' ? null : /^(-?\d*\.?\d+|true|false)$/.test(part) ? JSON.parse(part.replace(/^(-?)\./, '$10.').replace(/^(-?)0+(?=\d)/, '$1')) as unknown : part));
    const number = Number(value.replace(/[\s,]/g, ''));
    if ((relation === 'min' || relation === 'max') && !Number.isFinite(number)) throw new Error(`“${RELATIONS[relation]}” needs a number.`);
    const listed = values.length === 1 ? values[0] : values;
    const before = where.get(property);
    where.set(property, relation === 'is' ? listed as Test
      : { ...before instanceof Object && !Array.isArray(before) && before, [relation]: relation === 'not' ? listed : number });
  }
  return where.size > 0 ? Object.fromEntries(where) : undefined;
}

const ruleOf = (session: Session, { name }: DataLayer): LayerRule => Object.entries(session.state.scene.place?.layers ?? {}).find(([own]) => own === name)?.[1] ?? {};

function changeRule(session: Session, layer: DataLayer, change: () => LayerRule): void {
  placeLabels(session, ({ layers }) => ({ layers: { ...layers, [layer.name]: { ...ruleOf(session, layer), ...change() } } }));
}

/** The last row is for a new condition, which counts once it has a value. */
function filterRows(session: Session, layer: DataLayer, id: string): Node[] {
  const conditions = conditionsOf(ruleOf(session, layer).where);
  const setAll = (all: Condition[]): void => { changeRule(session, layer, () => ({ where: whereOf(all) })); };
  return [...conditions, undefined].map((condition, i) => {
    const select = (key: string, name: string, options: Node[], value: string): HTMLSelectElement =>
      Object.assign(h('select', { id: `${id}-${key}-${i}`, ariaLabel: name }, ...options), { value });
    const property = select('property', 'Property', optionsOf({ '': i === 0 ? 'Only where…' : 'And where…' }).concat(optionsOf(layer.properties)), condition?.property ?? '');
    const relation = select('relation', 'Relation', optionsOf(RELATIONS), condition?.relation ?? 'is');
    const value = h('input', { id: `${id}-value-${i}`, type: 'text', ariaLabel: 'Value', placeholder: 'a, b', spellcheck: false, value: condition?.value ?? '' });
    const onchange = (): void => {
      if (!condition && (property.value === '' || value.value.trim() === '')) return;
      const own = property.value === '' ? [] : [{ property: property.value, relation: relation.value as Relation, value: value.value }];
      setAll([...conditions.slice(0, i), ...own, ...conditions.slice(i + 1)]);
    };
    const remove = button('×', 'Remove this condition', () => { setAll(conditions.filter((other) => other !== condition)); }, 'icon', `${id}-drop-${i}`);
    return h('div', { className: 'row condition', onchange }, property, relation, value, Object.assign(remove, { disabled: !condition }));
  });
}

function settingRows(controls: Controls, session: Session, layer: DataLayer, id: string): Node[] {
  const bind = (key: 'name' | 'style' | 'priority', parse = (text: string): unknown => text): Binding<string> => ({
    id: `${id}-${key}`,
    get: () => asText(ruleOf(session, layer)[key] ?? ''),
    set: (text) => { changeRule(session, layer, () => ({ [key]: text === '' ? undefined : parse(text) })); },
  });
  const parsePriority = (text: string): unknown => {
    if (Number.isFinite(Number(text))) return Number(text);
    if (layer.properties.includes(text)) return text;
    throw new Error('Priority needs a number, or the name of a property that has one. Higher goes first, and the usual ones are from 10 to 98.');
  };
  return [
    controls.choice('Names in', bind('name'), ...optionsOf({ '': 'As usual' }), ...optionsOf(layer.properties)),
    controls.choice('Style', bind('style'), ...optionsOf({ '': 'By kind and rank' }), ...optionsOf(Object.keys(session.state.scene.styles ?? {}))),
    controls.text('Priority', bind('priority', parsePriority), 'By kind and rank'),
    ...filterRows(session, layer, id),
  ];
}

function rowsOf(controls: Controls, session: Session, layer: DataLayer): Node[] {
  const { name, file, count, problem } = layer;
  const [id, files] = [`data-${name}`, session.state.scene.place?.data ?? []];
  const body = h('div', { className: 'rows settings', hidden: !unfolded.has(name) }, ...settingRows(controls, session, layer, id));
  const fold = h('button', { type: 'button', id, className: 'fold', title: counted(count, 'feature'), ariaExpanded: String(!body.hidden) }, name);
  fold.onclick = () => {
    body.hidden = unfolded.delete(name) || !unfolded.add(name);
    fold.ariaExpanded = String(!body.hidden);
  };
  const reorder = (other: number): (() => void) | undefined => (files[other] === undefined ? undefined : (): void => { placeLabels(session, () => ({ data: swapped(files, file, other) })); });
  const remove = (): void => {
    const data = files.filter((_, other) => other !== file);
    if (data.length > 0) placeLabels(session, () => ({ data }));
    else removeAllData(session);
  };
  const isHidden = ruleOf(session, layer).skip === true;
  const toggle = (): void => { changeRule(session, layer, () => ({ skip: !isHidden || undefined })); };
  return [layerRow(id, name, fold, { isHidden, toggle, raise: reorder(file + 1), lower: reorder(file - 1), remove }),
    problem === undefined ? body : h('p', { className: 'problem' }, inPageWords(problem))];
}

export function startDataLayers(session: Session): void {
  const list = byId('data-layers', HTMLElement);
  let layers: DataLayer[] = [];
  let controls = new Controls();
  const filesKey = (): string => JSON.stringify([session.state.path, session.state.scene.place?.data]);
  const build = whenChanged(() => [layers, JSON.stringify([session.state.scene.place?.layers, Object.keys(session.state.scene.styles ?? {})])], () => {
    controls = new Controls();
    rebuild(list, ...[...layers].reverse().flatMap((layer) => rowsOf(controls, session, layer)));
    controls.update();
  });
  session.onChange(whenChanged(() => [filesKey()], () => {
    const key = filesKey();
    // Until the reply arrives, the rows still describe the earlier files.
    list.inert = true;
    ask('layers').then(([reply]) => {
      if (key !== filesKey()) return;
      [layers, list.inert] = [reply.layers, false];
      build();
    }, complain);
  }));
  session.onChange(whenChanged(() => [session.state, session.hasPendingEdits], () => {
    build();
    if (!session.hasPendingEdits) controls.update();
  }));
}
