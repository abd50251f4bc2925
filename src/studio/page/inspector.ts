// The panel on the right. It is rebuilt when the selection needs other controls, and otherwise only updated.

import { arrangeRow } from './arrange.js';
import { reformer } from './commands.js';
import { Controls } from './controls.js';
import { button, byId, counted, h, rebuild, whenChanged } from './dom.js';
import { formOf } from './label-keys.js';
import { alignRow, placementRows } from './label-panel.js';
import type { Picture } from './picture.js';
import { pinRows } from './placing.js';
import type { Scope, Session } from './session.js';
import { overridesRow, styleRow } from './shared-styles.js';
import { StripView } from './strip-view.js';
import { detailRows, effectRows, EFFECTS, effectSwitch, fillKindOf, fillRows, outlineRows, rampRows, typeRows, type Panel } from './style-panel.js';
import { Target } from './target.js';
import { boxRows, boxSwitch, letterRows, switchRows, textField } from './text-panel.js';

/** The state of the sections that the user has opened or closed. */
const isOpen = new Map<string, boolean>();

/**
 * `keys` are the style keys that the rows set. If the label overrides any of them, a button resets them to the style's
 * values.
 */
function section({ controls, target, ofLabel }: Panel, title: string, keys: string[], rows: Node[], startsOpen = true, toggle?: Node): Node {
  const reset = button(target.scope === 'style' ? 'This label overrides it: reset' : 'Reset', 'Take these from the style again', () => {
    ofLabel.change(`reset-${title}`, () => Object.fromEntries(keys.map((key) => [key, undefined])));
  }, 'quiet reset', `reset-${title}`);
  controls.watch(() => { reset.hidden = !ofLabel.all.some((own) => own.style && keys.some((key) => key in own)); });
  const body = h('div', { className: 'rows', hidden: !toggle && !(isOpen.get(title) ?? startsOpen) }, ...rows);
  const fold = h('button', { type: 'button', id: `fold-${title}`, className: 'fold', ariaExpanded: String(!body.hidden) }, title);
  fold.onclick = () => {
    isOpen.set(title, !!body.hidden);
    body.hidden = !body.hidden;
    fold.ariaExpanded = String(!body.hidden);
  };
  return h('section', {}, h('header', {}, toggle ? h('label', { className: 'check' }, toggle, title) : fold, reset), rows.length > 0 && body);
}

function styleSections(panel: Panel): Node[] {
  const { controls, target } = panel;
  const { style } = target;
  const [halo, ...effects] = EFFECTS.map((effect) => section(panel, effect.charAt(0).toUpperCase() + effect.slice(1), [effect],
    style[effect] ? effectRows(panel, effect) : [], true, controls.checkbox(effectSwitch(target, effect))));
  return [
    section(panel, 'Type', ['preset', 'font', 'size', 'spacing', 'thickness', 'oblique'], typeRows(panel)),
    section(panel, 'Fill', ['fill', 'opacity'], fillRows(panel)),
    ...halo ? [halo] : [],
    section(panel, 'Outlines', ['outlines'], outlineRows(panel)),
    ...effects,
    section(panel, 'Ramp', ['ramp'], rampRows(panel), style.ramp.length > 0),
    section(panel, 'Shaping and edges', ['lineHeight', 'features', 'systemFallback', 'language', 'direction', 'antialias', 'gamma', 'smallText'],
      detailRows(panel), false),
  ];
}

export function startInspector(session: Session, picture: Picture): void {
  const strip = new StripView();
  const ofLabel = new Target(session, picture, 'label');
  const reform = reformer(session);
  let built = '';
  let controls = new Controls();

  const sectionsOfOne = (own: Panel): Node[] => [
    h('section', {}, h('div', { className: 'rows' }, textField(own))),
    ...session.label?.markup ? [] : [section(own, 'Letters', [], letterRows(own), false)],
    section(own, 'Placement', [], [...pinRows(controls, session), ...placementRows(controls, ofLabel, reform), ...switchRows(own, picture)]),
    section(own, 'Box', [], session.label?.box ? boxRows(own) : [], true, controls.checkbox(boxSwitch(own, picture))),
  ];

  const build = (target: Target, sharedName: string | undefined): void => {
    controls = new Controls();
    const own = { controls, session, ofLabel, target: ofLabel };
    const users = session.labels.filter((label) => label.style === sharedName).length;
    const isOne = session.selected !== undefined;
    const setScope = (next: string): void => {
      session.scope = next as Scope;
      session.notify();
    };
    rebuild(byId('controls', HTMLElement),
      ...isOne ? sectionsOfOne(own)
        : [section(own, counted(session.selection.length, 'label'), [], [arrangeRow(session, picture), ...pinRows(controls, session), alignRow(controls, ofLabel)])],
      h('section', { className: 'scope' }, h('div', { className: 'rows' }, styleRow(own, sharedName), overridesRow(own),
        sharedName !== undefined && controls.row('Edit', 'scope-label', controls.segments({ id: 'scope', get: () => session.scope, set: setScope },
          'What the controls below change', { label: isOne ? 'This label' : 'These labels', style: `The style (${users})` })))),
      ...styleSections({ ...own, target }));
  };

  const warnings = (): string[] => {
    const own = picture.selected?.label === session.selected ? picture.selected?.warnings : [];
    return (session.label ? own ?? [] : session.state.warnings).slice(0, 20);
  };
  session.onChange(whenChanged(() => [session.label, ...warnings()], () => {
    byId('label-panel', HTMLElement).hidden = !session.label;
    byId('scene-panel', HTMLElement).hidden = !!session.label;
    byId('warnings', HTMLElement).replaceChildren(...warnings().map((one) => h('li', {}, one)));
  }));

  session.onChange(() => {
    const { label, state, sharedStyle: sharedName } = session;
    if (!label) return;

    const styles = state.scene.styles ?? {};
    const target = new Target(session, picture, sharedName === undefined ? 'label' : session.scope);
    const { style } = target;
    const shape = JSON.stringify([session.selection, label.feature, !label.box, label.markup, target.scope, sharedName, Object.keys(styles), formOf(label), fillKindOf(style),
      [style.fill.gradient, style.fill.byEdge, style.outlines, style.ramp].map(({ length }) => length), EFFECTS.map((one) => !style[one]),
      style.halo?.mode, style.halo?.color === 'auto', state.layers, session.fonts.files, session.fonts.installed.length]);
    if (shape !== built) build(target, sharedName);
    if (shape !== built || !session.hasPendingEdits) controls.update();
    built = shape;
    strip.show(style);
  });
}
