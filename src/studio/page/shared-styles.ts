// Choosing, making, renaming and removing the styles that labels share.

import { optionsOf } from './controls.js';
import { button, h } from './dom.js';
import { askName } from './messages.js';
import type { Patch, SceneLabel } from './server.js';
import { patchFor, pointer, type Session } from './session.js';
import { EFFECTS, type Panel } from './style-panel.js';
import type { Keys, Target } from './target.js';

const OWN_KEYS = ['text', 'style', 'position', 'align', 'rotation', 'wrapWidth', 'curvature', 'path', 'warp', 'box', 'leader', 'writingMode'];

const NO_KEYS = {};

const differing = (keys: object, usual: object): Record<string, unknown> => Object.fromEntries(
  Object.entries(keys).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify((usual as Record<string, unknown>)[key])));

/** The fewest keys that give the label's look by themselves. */
function lookOf(target: Target, label: SceneLabel): Record<string, unknown> {
  const [style, plain] = [target.resolve(label), target.resolve({})];
  const look = differing(style, plain);
  const fill = differing(style.fill, plain.fill);
  if ('fill' in look) look['fill'] = Object.keys(fill).join() === 'color' ? fill['color'] : fill;
  for (const effect of EFFECTS) {
    const keys = style[effect];
    if (!keys) continue;
    // The defaults of a halo's other keys depend on its mode and width.
    const first = 'mode' in keys ? { mode: keys.mode, width: keys.width } : {};
    look[effect] = { ...first, ...differing(keys, target.resolve({ [effect]: first })[effect] ?? {}) };
  }
  return look;
}

function addition({ state: { scene: { styles } } }: Session, name: string, value: unknown): Patch {
  if (styles && Object.hasOwn(styles, name)) throw new Error(`There is already a style named ${name}.`);
  return [...styles ? [] : [{ op: 'add', path: '/styles', value: {} } as const], { op: 'add', path: pointer('styles', name), value }];
}

/** The label's keys that are not style keys. */
function unstyled(target: Target, label: Keys): object {
  const plain = target.resolve(NO_KEYS);
  return Object.fromEntries(Object.entries(label).filter(([key]) => OWN_KEYS.includes(key) || !(key in plain || key === 'preset')));
}

async function makeStyle({ session, target }: Panel): Promise<void> {
  let number = 1;
  while (`style ${number}` in (session.state.scene.styles ?? {})) ++number;
  const [choice, name] = await askName('A style from this label', `style ${number}`, ['Make it']);
  session.run(async () => {
    const { labels, chosen: selection } = session;
    const label = labels[selection[0] ?? -1];
    if (!label || choice < 0) return;
    await session.act('edit', { patch: [...addition(session, name, lookOf(target, label)),
      ...selection.flatMap((i) => patchFor(pointer('labels', i), labels[i] ?? {}, { ...unstyled(target, labels[i] ?? {}), style: name }))] });
  });
}

async function renameOrRemove({ session, target }: Panel, old: string): Promise<void> {
  const [choice, name] = await askName('This style', old, ['Rename', 'Remove; its labels keep their look'], ...Object.hasOwn(session.state.scene.place?.stamps ?? {}, old)
    ? [h('p', { className: 'hint' }, 'Names that are not pinned, and whose layer has no style of its own, get this one again when they are next placed.')] : []);
  if (choice < 0 || (choice === 0 && name === old)) return;
  const rulesPatch = (): Patch => Object.entries(session.state.scene.place?.layers ?? {}).flatMap(([layer, rule]) =>
    (rule.style === old ? patchFor(pointer('place', 'layers', layer), rule, { ...rule, style: choice === 0 ? name : undefined }) : []));
  session.run(() => session.act('edit', { pinsNone: true, patch: [
    ...rulesPatch(),
    ...choice === 0 ? addition(session, name, session.state.scene.styles?.[old]) : [],
    { op: 'remove', path: pointer('styles', old) },
    ...session.labels.flatMap((label, i) => (label.style !== old ? [] : patchFor(pointer('labels', i), label,
      choice === 0 ? { ...label, style: name } : { ...unstyled(target, label), style: undefined, ...lookOf(target, label) })))] }));
}

export function styleRow(panel: Panel, sharedName: string | undefined): Node {
  const { controls, target, session } = panel;
  const nameOf = ({ style = '' }: Keys): string => (typeof style === 'string' ? style : 'its own');
  const row = controls.choice('Style', target.bind('style', (_, own) => nameOf(own), (style) => ({ style: style || undefined })),
    ...optionsOf({ '': 'None' }), ...optionsOf(Object.keys(session.state.scene.styles ?? {})));
  if (sharedName !== undefined) row.append(button('…', 'Rename or remove this style', () => { void renameOrRemove(panel, sharedName); }, 'icon', 'style-more'));
  row.append(button('+', 'Make a shared style from this label', () => { void makeStyle(panel); }, 'icon', 'style-make'));
  return row;
}

/** Lists the style keys that the selected labels override, and that their style therefore no longer controls. */
export function overridesRow({ controls, ofLabel }: Panel): Node {
  const overridesOf = (own: Keys): string[] => {
    const rest = unstyled(ofLabel, own);
    return own.style ? Object.keys(own).filter((key) => !(key in rest)) : [];
  };
  const list = h('span', { id: 'overrides', className: 'wide' });
  const row = controls.row('Overrides', 'clear-overrides', list, button('Clear', 'Take everything from the style again', () => {
    ofLabel.change('clear-overrides', (own) => Object.fromEntries(overridesOf(own).map((key) => [key, undefined])));
  }, 'quiet reset', 'clear-overrides'));
  controls.watch(() => {
    const text = [...new Set(ofLabel.all.flatMap(overridesOf))].join(', ');
    row.hidden = text === '';
    if (list.textContent !== text) list.textContent = list.title = text;
  });
  return row;
}
