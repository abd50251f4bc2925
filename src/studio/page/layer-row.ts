import { h, iconButton } from './dom.js';

const EYE = 'M2 10c4-7 12-7 16 0c-4 7-12 7-16 0zM8 10a2 2 0 1 0 4 0a2 2 0 1 0-4 0';

/** An action that is undefined cannot be done now. */
export interface LayerActions {
  isHidden: boolean;
  toggle: () => void;
  raise: (() => void) | undefined;
  lower: (() => void) | undefined;
  remove: (() => void) | undefined;
}

/** One line of a list of layers. */
export function layerRow(id: string, name: string, title: Node, { isHidden, toggle, raise, lower, remove }: LayerActions): HTMLElement {
  const action = (icon: string, verb: string, run: (() => void) | undefined, key = verb): HTMLElement =>
    Object.assign(iconButton(icon, `${verb} ${name}`, () => run?.(), `${id}-${key}`), { disabled: !run });
  return h('div', { className: `row layer${isHidden ? ' off' : ''}` }, action(isHidden ? `${EYE}M4 17 16 3` : EYE, isHidden ? 'Show' : 'Hide', toggle, 'Hide'), title,
    action('m6 12 4-4 4 4', 'Raise', raise), action('m6 8 4 4 4-4', 'Lower', lower), action('m6 6 8 8m0-8-8 8', 'Remove', remove));
}

/** A copy of `items` in which the items at `a` and `b` are swapped. */
export const swapped = <Item>(items: Item[], a: number, b: number): Item[] => Object.assign([...items], { [a]: items[b], [b]: items[a] });
