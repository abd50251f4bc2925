// The controls for one label's text: its spans and icons, its box, its direction and its leader.

import type { Point } from '../../../integrations/web/src/geometry.js';
import { moveLabels, tidy } from './commands.js';
import { optionsOf, type Binding } from './controls.js';
import { button, h, pickFiles } from './dom.js';
import { complain } from './messages.js';
import { boxOf, middleOf } from './outlines.js';
import type { Picture } from './picture.js';
import { upload, type TextBox } from './server.js';
import { newGroup, patchFor, pointer, type Session } from './session.js';
import { plainText, retyped } from './spans.js';
import type { Panel } from './style-panel.js';
import { clearLetters, insertIcon, removeIfEmpty, selectedSpans, styleLetters, toggleLetters } from './text-commands.js';
import { focusTyping } from './typing.js';

const SWITCHES: [text: string, title: string, key: string, value: unknown][] = [
  ['B', 'Bold', 'weight', 'bold'], ['I', 'Italic', 'italic', true], ['U', 'Underline', 'underline', true],
  ['S', 'Strike through', 'strikethrough', true], ['x²', 'Superscript', 'superscript', true], ['x₂', 'Subscript', 'subscript', true],
];

export function textField({ controls, session, ofLabel }: Panel): Node {
  const binding = ofLabel.bind('text', (_, own) => plainText(own.text), (text, own) => ({ text: retyped(own.text, text) }));
  const field = h('textarea', { id: 'text', rows: 2, dir: 'auto', ariaLabel: 'Text', spellcheck: false });
  let edited: [label: number | undefined, group: string] = [undefined, ''];
  field.oninput = () => {
    edited = [session.selected, session.groupFor('text')];
    binding.set(field.value);
  };
  field.onchange = () => {
    const [label, group] = edited;
    session.run(() => removeIfEmpty(session, { label }, group));
  };
  return controls.field(field, binding.get);
}

export function letterRows({ controls, session, ofLabel }: Panel): Node[] {
  const andTypeOn = (command: () => void) => (): void => {
    command();
    if (session.typing) focusTyping();
  };
  const switches = SWITCHES.map(([text, title, key, value]) => {
    const one = button(text, title, andTypeOn(() => { toggleLetters(session, key, value); }), `icon ${key}`, `letters-${key}`);
    controls.watch(() => {
      const spans = selectedSpans(session);
      const isOn = String(spans.length > 0 && spans.every((span) => span[key]));
      if (one.ariaPressed !== isOn) one.ariaPressed = isOn;
    });
    return one;
  });
  const key = <Value>(name: string, usual: () => Value): Binding<Value> => ({
    id: `letters-${name}`,
    get: () => {
      const value = selectedSpans(session)[0]?.[name];
      return typeof value === typeof usual() ? value as Value : usual();
    },
    set: (value) => { styleLetters(session, { [name]: value === usual() ? undefined : value }); },
  });
  const addIcon = async (): Promise<void> => {
    insertIcon(session, await upload(await pickFiles('.svg,.png,.jpg,.jpeg', false)));
    if (session.typing) focusTyping();
  };
  return [
    h('p', { className: 'hint' }, 'For the letters that are selected on the map, or else for all.'),
    h('div', { className: 'row spread' }, ...switches),
    controls.color('Colour', key('fill', () => ofLabel.style.fill.color)),
    controls.number('Scale', key('scale', () => 1), [0.25, 3, 0.05, '×']),
    controls.text('Ruby', key('ruby', () => ''), 'Small text over them'),
    h('div', { className: 'row spread' }, button('Insert an icon…', 'An SVG, a PNG or a JPEG', () => { addIcon().catch(complain); }, 'quiet', 'letters-icon'),
      button('Make plain', 'Take all of this from the label again', andTypeOn(() => { clearLetters(session); }), 'quiet reset', 'letters-clear')),
  ];
}

/** Sets keys that change what the label's position refers to, and then moves the label back to where it was. */
function changeInPlace(session: Session, picture: Picture, keys: () => object): void {
  const label = session.selected;
  session.run(async () => {
    const own = session.labels[label ?? -1];
    if (label === undefined || !own) return;
    const [group, [x, y]] = [newGroup(), middleOf(boxOf(picture.selection))];
    await session.act('edit', { patch: patchFor(pointer('labels', label), own, { ...own, ...keys() }) }, group);
    await session.afterTask();
    const [nowX, nowY] = middleOf(boxOf(picture.selection));
    if (!own.path && session.selected === label) await moveLabels(session, [label], [x - nowX, y - nowY], group);
  });
}

export function switchRows({ controls, session, ofLabel }: Panel, picture: Picture): Node[] {
  const leader = (): Point[] => {
    const { minX, maxY } = boxOf(picture.selection);
    const { size } = ofLabel.style;
    return [tidy([minX + size / 2, maxY]), tidy([minX - size, maxY + 2 * size])];
  };
  return [
    controls.toggle('Vertical', {
      id: 'vertical', get: () => ofLabel.own.writingMode === 'vertical',
      set: (isOn) => { changeInPlace(session, picture, () => ({ writingMode: isOn ? 'vertical' : undefined })); },
    }),
    controls.toggle('Leader', ofLabel.bind('leader', (_, own) => !!own.leader?.length, (isOn) => ({ leader: isOn ? leader() : undefined }))),
  ];
}

/** A new box is just large enough for the text. */
export function boxSwitch({ session, ofLabel }: Panel, picture: Picture): Binding<boolean> {
  const box = (): TextBox => {
    const { minX, minY, maxX, maxY } = boxOf(picture.selection);
    return ofLabel.own.writingMode === 'vertical' ? { height: Math.ceil(maxY - minY) + 2 } : { width: Math.ceil(maxX - minX) + 2 };
  };
  return { id: 'box-on', get: () => !!ofLabel.own.box, set: (isOn) => { changeInPlace(session, picture, () => ({ box: isOn ? box() : undefined, wrapWidth: undefined })); } };
}

export function boxRows({ controls, ofLabel }: Panel): Node[] {
  const key = <Value>(name: keyof TextBox, usual: Value): Binding<Value> => ofLabel.bind(`box-${name}`,
    (_, own) => own.box?.[name] as Value | undefined ?? usual, (value, own) => ({ box: { ...own.box, [name]: value === usual ? undefined : value } }));
  return [
    controls.number('Width', key('width', 0), [0, 800, 5, 'px']),
    controls.number('Height', key('height', 0), [0, 800, 5, 'px']),
    controls.row('Lines at', 'box-verticalAlign-top', controls.segments(key('verticalAlign', 'top'), 'Lines at', { top: 'Top', middle: 'Middle', bottom: 'Bottom' })),
    controls.choice('Too much', key('overflow', 'visible'), ...optionsOf({ visible: 'Runs outside', clip: 'Is cut off', ellipsis: 'Ends in …', shrink: 'Shrinks' })),
    controls.number('Most lines', key('maxLines', 0), [0, 10, 1]),
  ];
}
