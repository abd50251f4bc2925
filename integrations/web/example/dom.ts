export const input = (id: string): HTMLInputElement => document.getElementById(id) as HTMLInputElement;
export const canvas = (id: string): HTMLCanvasElement => document.getElementById(id) as HTMLCanvasElement;
export const text = (id: string): string => input(id).value;
export const number = (id: string): number => Number(text(id));
export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function show(id: string, message: string): void {
  document.getElementById(id)?.replaceChildren(message);
}

export function addOptions(id: string, names: string[], chosen: string): void {
  input(id).append(...names.map((name) => new Option(name, name, false, name === chosen)));
}
