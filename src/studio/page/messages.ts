import { button, byId, h } from './dom.js';

const toastBox = byId('toast', HTMLElement);
let toastTimer = 0;

export function toast(message: string, kind: 'note' | 'error' | 'busy' = 'note'): void {
  Object.assign(toastBox, { textContent: message, className: kind, hidden: message === '' });
  clearTimeout(toastTimer);
  if (kind !== 'busy') toastTimer = setTimeout(() => { toast(''); }, 2500 + 45 * message.length);
}

export function complain(error: unknown): void {
  const message = error instanceof Error ? error.message : String(error);
  // The user is looking at the label, and not at the file.
  toast(message.replace(/^.*?\.json: (labels\[\d+\]|styles\.[^.]+)(\.|: )/, ''), 'error');
}

/** Gives the index of the choice, or -1 if it is cancelled. Enter takes the first, unless they all give something up. */
export function choose(title: string, body: Node | string, choices: string[], allCost = false): Promise<number> {
  return new Promise((resolve) => {
    const cancel = Object.assign(button('Cancel', '', () => { dialog.close(); }), { autofocus: allCost });
    const dialog: HTMLDialogElement = h('dialog', { ariaLabel: title }, h('h2', {}, title), h('div', {}, body), h('footer', {},
      ...choices.map((choice, i) => button(choice, '', () => { dialog.close(String(i)); }, i === 0 && !allCost ? 'primary' : '')), cancel));
    dialog.onkeydown = (event) => {
      if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement)) return;
      event.preventDefault();
      event.stopPropagation();
      dialog.close('0');
    };
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === '' ? -1 : Number(dialog.returnValue));
    };
    document.body.append(dialog);
    dialog.showModal();
  });
}
