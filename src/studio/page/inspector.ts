// The panel on the right: it is built anew when it needs other controls, and otherwise only updated.

import { reformer } from './commands.js';
import { Controls } from './controls.js';
import { button, byId, h, whenChanged } from './dom.js';
import { formOf } from './label-keys.js';
import { placementRows, textField } from './label-panel.js';
import type { Picture } from './picture.js';
import { pinRows } from './placing.js';
import type { Session } from './session.js';
import { styleRow } from './shared-styles.js';
import { StripView } from './strip-view.js';
import { detailRows, effectRows, EFFECTS, effectSwitch, fillKindOf, fillRows, outlineRows, rampRows, typeRows, type Panel } from './style-panel.js';
import { Target, type Scope } from './target.js';

/** Those that the user has opened or closed. */
const isOpen = new Map<string, boolean>();

/** `keys` are those that its rows set: where the label overrides any, they can be given back to the style. */
function section({ controls, target, ofLabel }: Panel, title: string, keys: string[], rows: Node[], startsOpen = true, toggle?: Node): Node {
  const reset = button(target.scope === 'style' ? 'This label overrides it: reset' : 'Reset', 'Take these from the style again', () => {
    ofLabel.change(`reset-${title}`, () => Object.fromEntries(keys.map((key) => [key, undefined])));
  }, 'quiet reset');
  controls.watch(() => { reset.hidden = !ofLabel.own.style || !keys.some((key) => key in ofLabel.own); });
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
  let scope: Scope = 'label';
  let built = '';
  let controls = new Controls();

  const build = (target: Target, sharedName: string | undefined): void => {
    const focused = document.activeElement?.id ?? '';
    controls = new Controls();
    const own = { controls, session, ofLabel, target: ofLabel };
    const users = session.labels.filter((label) => label.style === sharedName).length;
    const setScope = (next: string): void => {
      scope = next as Scope;
      session.notify();
    };
    byId('controls', HTMLElement).replaceChildren(
      h('section', {}, h('div', { className: 'rows' }, textField(controls, ofLabel))),
      section(own, 'Placement', [], [...pinRows(controls, session), ...placementRows(controls, ofLabel, reform)]),
      h('section', { className: 'scope' }, h('div', { className: 'rows' }, styleRow(own, sharedName),
        sharedName !== undefined && controls.row('Edit', 'scope-label', controls.segments({ id: 'scope', get: () => scope, set: setScope },
          'What the controls below change', { label: 'This label', style: `The style (${users})` })))),
      ...styleSections({ ...own, target }));
    document.getElementById(focused)?.focus({ preventScroll: true });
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
    const { label, state } = session;
    if (!label) return;

    const styles = state.scene.styles ?? {};
    const sharedName = typeof label.style === 'string' && Object.hasOwn(styles, label.style) ? label.style : undefined;
    const target = new Target(session, picture, sharedName === undefined ? 'label' : scope);
    const { style } = target;
    const shape = JSON.stringify([session.selected, label.feature, target.scope, sharedName, Object.keys(styles), formOf(label), fillKindOf(style),
      [style.fill.gradient, style.fill.byEdge, style.outlines, style.ramp].map(({ length }) => length), EFFECTS.map((one) => !style[one]),
      style.halo?.mode, style.halo?.color === 'auto', state.layers, session.fonts.files, session.fonts.installed.length]);
    if (shape !== built) build(target, sharedName);
    if (shape !== built || !session.hasPendingEdits) controls.update();
    built = shape;
    strip.show(style);
  });
}
