type Child = Node | string | false | null | undefined;

/** Text goes in as text nodes, so nothing that a user wrote is ever read as markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag, properties: Partial<HTMLElementTagNameMap[Tag]> = {}, ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child): child is Node | string => !!child));
  return element;
}

export function byId<Type extends Element>(id: string, type: new () => Type): Type {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${id}`);
  return element;
}

export function setAttributes(element: Element, attributes: Record<string, string | number>): void {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
}

/** A button that has an `id` keeps the focus when its panel is rebuilt. */
export function button(text: string, title: string, onclick: () => void, className = '', id = ''): HTMLButtonElement {
  return h('button', { type: 'button', title, ariaLabel: text.length < 3 ? title : null, onclick, className, ...id && { id } }, text);
}

/** `data` is SVG path data, in a view box of 20 by 20. */
export function iconButton(data: string, title: string, onclick: () => void, id: string): HTMLButtonElement {
  const [svg, path] = ['svg', 'path'].map((tag) => document.createElementNS('http://www.w3.org/2000/svg', tag)) as [SVGElement, SVGElement];
  setAttributes(svg, { viewBox: '0 0 20 20' });
  setAttributes(path, { d: data });
  svg.append(path);
  const made = button('', title, onclick, 'icon', id);
  made.append(svg);
  return made;
}

/**
 * Replaces the children. The focus goes back to the control with the same id, or else to the control at the same index.
 */
export function rebuild(parent: HTMLElement, ...children: Node[]): void {
  const controls = (): HTMLElement[] => [...parent.querySelectorAll<HTMLElement>('button, input, select, textarea')]
    .filter((one) => one.tabIndex >= 0 && one.offsetParent !== null && !one.matches(':disabled'));
  const focused = document.activeElement;
  const hadFocus = focused instanceof HTMLElement && parent.contains(focused);
  const place = hadFocus ? controls().indexOf(focused) : 0;
  parent.replaceChildren(...children);
  if (!hadFocus) return;
  const now = controls();
  (now.find(({ id }) => id !== '' && id === focused.id) ?? now[place] ?? now.at(-1))?.focus({ preventScroll: true });
}

/** Resolves with the files that the user chooses. It never resolves if they choose none. */
export function pickFiles(accept: string, multiple = true): Promise<File[]> {
  return new Promise((resolve) => {
    const input = h('input', { type: 'file', multiple, accept, onchange: () => { resolve([...input.files ?? []]); } });
    input.click();
  });
}

export const counted = (count: number, noun: string): string => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** Normalises text for searching: drops case and accents, and straightens apostrophes. */
export const folded = (text: string): string =>
  text.normalize('NFKD').replace(/\p{Diacritic}/gu, (mark) => (/[ʼ´`]/.test(mark) ? '\'' : '')).replace(/[‘’]/g, '\'').replace(/\s+/g, ' ').trim().toLowerCase();

export const baseName = (path: string): string => path.replace(/^.*[/\\]/s, '');
export const stemOf = (path: string): string => baseName(path).replace(/\.[^.]*$/, '');

/**
 * Calls `write` only when an input has changed. Any write to the DOM causes layout and paint, which would slow each
 * step of a drag.
 */
export function whenChanged(inputs: () => unknown[], write: () => void): () => void {
  let written: unknown[] | undefined;
  return () => {
    const now = inputs();
    if (written?.length === now.length && now.every((one, i) => one === written?.[i])) return;
    write();
    written = inputs();
  };
}
