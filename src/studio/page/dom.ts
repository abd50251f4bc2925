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

export function button(text: string, title: string, onclick: () => void, className = ''): HTMLButtonElement {
  return h('button', { type: 'button', title, ariaLabel: text.length < 3 ? title : null, onclick, className }, text);
}

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** To write even the same thing to the page has it laid out and painted again, at each step of a drag. */
export function whenChanged(inputs: () => unknown[], write: () => void): () => void {
  let written: unknown[] | undefined;
  return () => {
    const now = inputs();
    if (written?.length === now.length && now.every((one, i) => one === written?.[i])) return;
    write();
    written = inputs();
  };
}
