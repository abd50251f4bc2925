import { button, byId, h } from './dom.js';

const toastBox = byId('toast', HTMLElement);
let toastTimer = 0;

export function toast(message: string, kind: 'note' | 'error' | 'busy' = 'note'): void {
  Object.assign(toastBox, { textContent: message, className: kind, hidden: message === '' });
  clearTimeout(toastTimer);
  if (kind !== 'busy') toastTimer = setTimeout(() => { toast(''); }, 2500 + 45 * message.length);
}

/** Rewords the program's messages, which speak of files and flags, in terms of the page's controls. */
const PAGE_WORDS: [RegExp, string][] = [
  [/^.*?\.json: (labels\[\d+\]|styles\.[^.]+)(\.|: )/, ''],
  [/^.*nothing to erase.*$/s, 'A knockout erases the layers that lie over the lowest, and this map has only one. Add one under Images, or choose the mode blur.'],
  [/a label stays whose feature is not on the map: [^/]*\/(.*?)(@.*)?$/, '$1 is pinned, so it stays, though its feature is not on the map'],
  [/with --data-crs/, 'in Data CRS'],
  [/with --name, or with .*/, 'in the layer’s Names in'],
  [/use --dots, or a rule that skips them/, 'turn on Draw dots, or hide their layer'],
  [/give the edges in the CRS's own units with --extent/, 'give Bounds in degrees'],
];

export const inPageWords = (message: string): string => PAGE_WORDS.reduce((text, [from, to]) => text.replace(from, to), message);
export const messageOf = (error: unknown): string => inPageWords(error instanceof Error ? error.message : String(error));

export function complain(error: unknown): void {
  toast(messageOf(error), 'error');
}

export const dialogRow = (name: string, input: HTMLElement, ...more: Node[]): HTMLElement =>
  h('div', { className: 'row' }, h('label', { htmlFor: input.id }, name), input, ...more);

/** Gives the choice, as `choose` does, and the name. */
export async function askName(title: string, name: string, choices: string[], ...more: Node[]): Promise<[choice: number, name: string]> {
  const field = h('input', { id: 'new-name', type: 'text', value: name, spellcheck: false });
  field.onfocus = () => { field.select(); };
  const choice = await choose(title, h('div', {}, dialogRow('Name', field), ...more), choices);
  return [choice, field.value.trim() || name];
}

/**
 * Gives the index of the choice, or -1 if the dialog is cancelled. The first choice is the default, unless `allCost`
 * says that every choice loses work. An invalid field keeps the dialog open.
 */
export function choose(title: string, body: Node | string, choices: string[], allCost = false): Promise<number> {
  return new Promise((resolve) => {
    const take = (choice: number): void => {
      const wrong = [...dialog.querySelectorAll('input')].find((input) => !input.checkValidity());
      problem.textContent = wrong ? wrong.title : '';
      if (wrong) wrong.focus();
      else dialog.close(String(choice));
    };
    const problem = h('p', { className: 'problem', role: 'alert' });
    const cancel = Object.assign(button('Cancel', '', () => { dialog.close(); }), { autofocus: allCost });
    const dialog: HTMLDialogElement = h('dialog', { ariaLabel: title }, h('h2', {}, title), h('div', {}, body), problem, h('footer', {},
      ...choices.map((choice, i) => button(choice, '', () => { take(i); }, i === 0 && !allCost ? 'primary' : '')), cancel));
    dialog.onkeydown = (event) => {
      if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement)) return;
      event.preventDefault();
      event.stopPropagation();
      take(0);
    };
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === '' ? -1 : Number(dialog.returnValue));
    };
    document.body.append(dialog);
    dialog.showModal();
  });
}
