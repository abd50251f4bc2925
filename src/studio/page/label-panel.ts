// The controls for what only a label has: its text, its style's name, and its place.

import { listOf } from '../../../integrations/web/src/style.js';
import { optionsOf, type Binding, type Controls } from './controls.js';
import { button, h } from './dom.js';
import type { Form, SceneLabel } from './server.js';
import { patchFor, pointer, type Session } from './session.js';
import type { Keys, Target } from './target.js';

type Text = SceneLabel['text'];
type PathKeys = Extract<SceneLabel['path'], { along: unknown }>;

const FORMS: Record<Form, string> = {
  line: 'Line or curve', path: 'Along a path', arc: 'Warp: arc', trapezoid: 'Warp: trapezoid', quad: 'Warp: four corners', curves: 'Warp: two curves',
};
const OWN_KEYS = ['text', 'style', 'position', 'align', 'rotation', 'wrapWidth', 'curvature', 'path', 'warp'];

export const plainText = (text: Text | undefined): string =>
  listOf(text).map((span) => (typeof span === 'string' ? span : span.text)).join('');

/** Spans keep their fonts and colours: what was typed goes into the one where it starts. */
function retyped(text: Text | undefined, after: string): Text {
  if (!Array.isArray(text) || text.length === 0) return after;
  const [was, now] = [Array.from(plainText(text)), Array.from(after)];
  const most = Math.min(was.length, now.length);
  let [start, sameEnd, at] = [0, 0, 0];
  while (start < most && was[start] === now[start]) ++start;
  while (start + sameEnd < most && was.at(-1 - sameEnd) === now.at(-1 - sameEnd)) ++sameEnd;
  const moved = (place: number): number => (place < start ? place : Math.max(place, was.length - sameEnd) + now.length - was.length);
  let from = 0;
  return text.map((span) => {
    at += Array.from(plainText([span])).length;
    const part = now.slice(from, from = moved(at)).join('');
    return typeof span === 'string' ? part : { ...span, text: part };
  });
}

export function formOf({ path, warp }: Keys): Form {
  if (!warp) return path ? 'path' : 'line';
  return (['arc', 'trapezoid', 'quad'] as const).find((key) => key in warp) ?? 'curves';
}

/** Moves the label's look into a style that others can share. */
function makeStyle(session: Session, target: Target): void {
  session.run(async () => {
    const { label, selected = 0, state: { scene: { styles } } } = session;
    if (!label) return;
    let name = 'style 1';
    for (let number = 2; styles && name in styles; ++number) name = `style ${number}`;
    const { fill, ...rest } = target.resolve(label);
    const plain = target.resolve({}) as unknown as Record<string, unknown>;
    const isOneColor = fill.gradient.length + fill.byEdge.length === 0 && !fill.texture;
    const look = Object.entries({ ...rest, fill: isOneColor ? fill.color : { ...fill, texture: fill.texture || undefined } })
      .filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(plain[key]));
    const kept = Object.entries(label).filter(([key]) => OWN_KEYS.includes(key) || !(key in plain || key === 'preset'));
    await session.act('edit', { patch: [
      ...styles ? [] : [{ op: 'add', path: '/styles', value: {} } as const],
      { op: 'add', path: pointer('styles', name), value: Object.fromEntries(look) },
      ...patchFor(pointer('labels', selected), label, { ...Object.fromEntries(kept), style: name })] });
  });
}

function pathRows(controls: Controls, target: Target): Node[] {
  const keysOf = ({ path }: Keys): PathKeys => (typeof path === 'object' && path && 'along' in path ? path : { along: path ?? [] });
  const key = <Value>(name: keyof PathKeys, usual: (own: Keys) => Value): Binding<Value> => target.bind(`path-${name}`,
    (_, own) => keysOf(own)[name] as Value | undefined ?? usual(own), (value, own) => ({ path: { ...keysOf(own), [name]: value } }));
  return [
    controls.number('Offset', key('offset', () => 0), [-3, 3, 0.05, 'em']),
    controls.number('Along', key('at', ({ align = 'left' }) => ({ left: 0, center: 0.5, right: 1 })[align]), [0, 1, 0.01]),
    controls.number('Smoothing', key<number>('smoothing', (own) => (Array.isArray(keysOf(own).along) ? 1 : 0.25)), [0.1, 6, 0.1, 'em']),
    controls.toggle('Fill the path', key('spread', () => false)),
    controls.toggle('Keep upright', key('upright', () => true)),
  ];
}

function placeRows(controls: Controls, target: Target): Node[] {
  const form = formOf(target.own);
  const number = (key: 'rotation' | 'curvature' | 'wrapWidth'): Binding<number> =>
    target.bind(key, (_, own) => own[key] ?? 0, (value) => ({ [key]: value || undefined }));
  const coordinate = (axis: 0 | 1): Node => h('span', { className: 'measure wide' }, Object.assign(controls.numberField(
    target.bind(`position-${axis}`, (_, own) => own.position?.[axis] ?? 0,
      (value, { position = [0, 0] }) => ({ position: Object.assign([...position], { [axis]: value }) })), 1),
    { ariaLabel: 'xy'.charAt(axis) }), h('span', {}, 'xy'.charAt(axis)));
  return [
    ...['line', 'arc', 'trapezoid'].includes(form) ? [
      controls.row('Position', 'position-0', coordinate(0), coordinate(1)),
      controls.number('Rotation', number('rotation'), [-180, 180, 1, '°'])] : [],
    ...form === 'line' ? [controls.number('Curvature', number('curvature'), [-0.3, 0.3, 0.002])] : [],
    ...form === 'arc' ? [controls.number('Bend', target.bind('warp-arc', (_, own) => own.warp?.arc ?? 0,
      (arc, own) => ({ warp: { ...own.warp, arc } })), [-180, 180, 1, '°'])] : [],
    ...form === 'path' ? pathRows(controls, target) : [],
    ...target.own.warp ? [controls.toggle('Fit the ink', target.bind('warp-box', (_, own) => own.warp?.box === 'ink',
      (isInk, own) => ({ warp: { ...own.warp, box: isInk ? 'ink' : undefined } })))] : [],
    controls.number('Wrap at', number('wrapWidth'), [0, 800, 5, 'px']),
  ];
}

export function textField(controls: Controls, target: Target): Node {
  const binding = target.bind('text', (_, own) => plainText(own.text), (text, own) => ({ text: retyped(own.text, text) }));
  const field = h('textarea', { id: 'text', rows: 2, dir: 'auto', ariaLabel: 'Text', spellcheck: false });
  field.oninput = () => { binding.set(field.value); };
  return controls.field(field, binding.get);
}

export function placementRows(controls: Controls, target: Target, session: Session): Node[] {
  const reform = (form: string): void => {
    const label = session.selected ?? 0;
    session.run(() => session.act('reform', { label, form: form as Form }));
  };
  return [
    controls.choice('Form', { id: 'form', get: () => formOf(target.own), set: reform }, ...optionsOf(FORMS)),
    controls.row('Align', 'align-center', controls.segments(target.bind<string>('align', (_, own) => own.align ?? 'left', (align) => ({ align })),
      'Align', { left: 'Left', center: 'Centre', right: 'Right' })),
    ...placeRows(controls, target),
  ];
}

export function styleRow(controls: Controls, target: Target, session: Session): Node {
  const names = Object.keys(session.state.scene.styles ?? {});
  const nameOf = ({ style = '' }: Keys): string => (typeof style === 'string' ? style : 'its own');
  const row = controls.choice('Style', target.bind('style', (_, own) => nameOf(own), (style) => ({ style: style || undefined })),
    ...optionsOf({ '': 'None' }), ...optionsOf(names));
  row.append(button('+', 'Make a shared style from this label', () => { makeStyle(session, target); }, 'icon'));
  return row;
}
