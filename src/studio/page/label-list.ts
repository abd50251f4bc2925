// The list of labels on the left, and the ways to select from it.

import { byId, folded, h, whenChanged } from './dom.js';
import { layerOf, titleOf } from './label-keys.js';
import type { SceneLabel } from './server.js';
import type { Session } from './session.js';

/** Selects all the labels of a style, or of a layer of the data. */
function startSelectBy(session: Session): void {
  const menu = byId('select-by', HTMLSelectElement);
  const kinds: [title: string, (label: SceneLabel) => unknown][] = [['Style', ({ style }) => style], ['Layer', layerOf]];
  const namesOf = (nameOf: (label: SceneLabel) => unknown): string[] => [...new Set(session.labels.map(nameOf))].filter((name) => typeof name === 'string').sort();
  let listed = '';
  session.onChange(whenChanged(() => [session.labels], () => {
    const names = kinds.map(([, nameOf]) => namesOf(nameOf));
    if (JSON.stringify(names) === listed) return;
    listed = JSON.stringify(names);
    menu.replaceChildren(new Option('Select by…', ''), ...kinds.flatMap(([title], kind) => (names[kind]?.length
      ? h('optgroup', { label: title }, ...names[kind].map((name) => new Option(name, `${kind}${name}`))) : [])));
  }));
  menu.onchange = () => {
    const [nameOf, name] = [kinds[Number(menu.value.charAt(0))]?.[1], menu.value.slice(1)];
    session.select(session.labels.flatMap((label, i) => (nameOf?.(label) === name ? [i] : [])));
    menu.value = '';
    byId('stage', HTMLElement).focus();
  };
}

export function startLabelList(session: Session): void {
  const list = byId('labels', HTMLSelectElement);
  const filter = byId('filter', HTMLInputElement);

  const showSelection = (): void => {
    const selected = new Set(session.selection.map(String));
    const changed = [...list.options].filter((option) => option.selected !== selected.has(option.value));
    for (const option of changed) option.selected = !option.selected;
    changed.find((option) => option.selected)?.scrollIntoView({ block: 'nearest' });
  };
  const fill = (): void => {
    const wanted = folded(filter.value);
    const pins = new Set(session.state.pins);
    const rows = session.labels.map((label, i) => ({ text: titleOf(label), value: `${i}`, className: pins.has(i) ? 'pinned' : '' }))
      .filter(({ text }) => wanted === '' || folded(text).includes(wanted));
    // Rows are reused where possible, so that the list keeps its scroll position.
    list.length = Math.min(list.length, rows.length);
    for (const [i, row] of rows.entries()) {
      const option = list.options[i] ?? list.appendChild(new Option());
      if (option.text !== row.text || option.value !== row.value || option.className !== row.className) Object.assign(option, row);
    }
    byId('count', HTMLElement).textContent = `${session.labels.length}`;
    showSelection();
  };
  filter.oninput = fill;
  // Enter goes from match to match, and Shift+Enter takes them all.
  filter.onkeydown = (event) => {
    if (event.key !== 'Enter' || event.ctrlKey || event.metaKey) return;
    const found = [...list.options].map(({ value }) => Number(value));
    const next = (found.indexOf(session.selected ?? -1) + 1) % found.length;
    session.select(event.shiftKey ? found : found.slice(next, next + 1), true);
  };
  list.onchange = () => { session.select([...list.selectedOptions].map(({ value }) => Number(value)), true); };
  session.onChange(whenChanged(() => [session.state], fill));
  session.onChange(whenChanged(() => [session.selection], showSelection));
  startSelectBy(session);
}
