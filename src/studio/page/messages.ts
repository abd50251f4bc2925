import { button, byId, h } from './dom.js';

const toastBox = byId('toast', HTMLElement);
let toastTimer = 0;

export function toast(message: string, kind: 'note' | 'error' | 'busy' = 'note'): void {
  Object.assign(toastBox, { textContent: message, className: kind, hidden: message === '' });
  clearTimeout(toastTimer);
  if (kind !== 'busy') toastTimer = setTimeout(() => { toast(''); }, 2500 + 45 * message.length);
}

export function complain(error: unknown): void {
  toast(error instanceof Error ? error.message : String(error), 'error');
}

/** Gives the index of the choice, or -1 if it is cancelled. The first choice is the safest. */
export function choose(title: string, body: Node | string, choices: string[]): Promise<number> {
  return new Promise((resolve) => {
    const dialog: HTMLDialogElement = h('dialog', { ariaLabel: title }, h('h2', {}, title), h('div', {}, body), h('footer', {},
      ...choices.map((choice, i) => button(choice, '', () => { dialog.close(String(i)); }, i === 0 ? 'primary' : '')),
      button(choices.length > 0 ? 'Cancel' : 'Close', '', () => { dialog.close(); })));
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === '' ? -1 : Number(dialog.returnValue));
    };
    document.body.append(dialog);
    dialog.showModal();
  });
}
