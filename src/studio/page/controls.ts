// The inspector's controls. Each reads its value anew whenever the scene changes.

import { parseColor } from '../../../integrations/web/src/color.js';
import { h, whenChanged } from './dom.js';

export interface Binding<Value> {
  /** Unique, and unchanged when the panel is rebuilt, so that the control keeps the focus. */
  id: string;
  get: () => Value;
  set: (value: Value) => void;
  /** Whether the selected labels have different values. */
  isMixed?: (() => boolean) | undefined;
}

/** A slider's range. The field beside the slider takes any number. */
export type Range = [least: number, most: number, step: number, unit?: string];

const MIXED = 'Mixed';

const toHex = (parts: number[]): string =>
  `#${parts.map((part) => Math.round(part * 255).toString(16).padStart(2, '0')).join('')}`;

function channelsOf(css: string): number[] {
  try {
    return parseColor(css);
  } catch {
    return [1, 1, 1, 1];
  }
}

export const halfway = (a: string, b: string): string =>
  toHex(channelsOf(a).map((part, i) => (part + (channelsOf(b)[i] ?? 0)) / 2)).replace(/(?<=^.{7})ff$/, '');

export class Controls {
  private readonly updaters: (() => void)[] = [];

  update(): void {
    for (const updater of this.updaters) updater();
  }

  watch(updater: () => void): void {
    this.updaters.push(updater);
  }

  row(name: string, id: string, ...inputs: Node[]): HTMLElement {
    return h('div', { className: 'row' }, h('label', { htmlFor: id }, name), ...inputs);
  }

  /** A field that is being typed in keeps its text, until its bound value changes. */
  field<Element extends HTMLInputElement | HTMLTextAreaElement>(element: Element, value: () => string, isMixed = (): boolean => false): Element {
    const read = (): string => (isMixed() ? '' : value());
    const { placeholder } = element;
    let shown: string | undefined;
    if (element instanceof HTMLInputElement) {
      // After a change, show the value that the scene took, and not the text that was typed.
      element.addEventListener('change', () => { shown = undefined; });
      element.addEventListener('keydown', ({ key }) => { if (key === 'Escape') element.value = read(); });
    }
    this.watch(() => {
      const text = read();
      if ((text !== shown || document.activeElement !== element) && element.value !== text) element.value = text;
      shown = text;
      const hint = isMixed() ? MIXED : placeholder;
      if (element.placeholder !== hint) element.placeholder = hint;
    });
    return element;
  }

  numberField({ id, get, set, isMixed }: Binding<number>, step: number): HTMLInputElement {
    const field = h('input', { id, type: 'number', step: 'any' });
    field.onchange = () => {
      if (Number.isFinite(field.valueAsNumber)) set(field.valueAsNumber);
    };
    field.onkeydown = (event) => {
      const way = Number(event.key === 'ArrowUp') - Number(event.key === 'ArrowDown');
      if (way === 0) return;
      event.preventDefault();
      field.valueAsNumber = Number(((field.value === '' ? get() : field.valueAsNumber) + way * step * (event.shiftKey ? 10 : 1)).toFixed(5));
      set(field.valueAsNumber);
    };
    return this.field(field, () => String(Number(get().toFixed(Math.abs(get()) < 1 ? 3 : Math.abs(get()) < 10 ? 2 : 1))), isMixed);
  }

  number(name: string, binding: Binding<number>, [least, most, step, unit = '']: Range): HTMLElement {
    // The slider is skipped by Tab, because the number field handles the arrow keys.
    const slider = h('input', { type: 'range', min: `${least}`, max: `${most}`, step: `${step}`, tabIndex: -1, ariaHidden: 'true' });
    const field = this.numberField(binding, step);
    slider.oninput = () => {
      field.value = slider.value;
      binding.set(slider.valueAsNumber);
    };
    this.watch(whenChanged(() => [binding.get(), slider.value], () => { slider.valueAsNumber = binding.get(); }));
    return this.row(name, binding.id, slider, h('span', { className: 'measure' }, field, h('span', {}, unit)));
  }

  colorInputs(name: string, { id, get, set, isMixed }: Binding<string>): Node[] {
    const well = h('input', { id: `${id}-well`, type: 'color', ariaLabel: `${name}: picker` });
    const text = h('input', { id, type: 'text', spellcheck: false, className: 'hex', ariaLabel: name });
    const withAlpha = (alpha: number): string => well.value + (alpha < 1 ? toHex([Math.max(alpha, 0)]).slice(1) : '');
    const alphaNow = (): number => channelsOf(get())[3] ?? 1;
    well.oninput = () => { set(withAlpha(alphaNow() || 1)); };
    text.onchange = () => { set(text.value.trim().replace(/^(?=([\da-f]{3,4}){1,2}$)/i, '#')); };
    this.watch(whenChanged(() => [get(), well.value], () => { well.value = toHex(channelsOf(get()).slice(0, 3)); }));
    const alpha = this.numberField({ id: `${id}-alpha`, get: () => Math.round(100 * alphaNow()), set: (share) => { set(withAlpha(share / 100)); } }, 5);
    alpha.ariaLabel = `${name}: opacity`;
    return [well, this.field(text, get, isMixed), h('span', { className: 'measure' }, alpha, h('span', {}, '%'))];
  }

  color(name: string, binding: Binding<string>): HTMLElement {
    return this.row(name, binding.id, ...this.colorInputs(name, binding));
  }

  text(name: string, { id, get, set, isMixed }: Binding<string>, placeholder: string): HTMLElement {
    const input = h('input', { id, type: 'text', spellcheck: false, placeholder });
    input.onchange = () => { set(input.value.trim()); };
    return this.row(name, id, this.field(input, get, isMixed));
  }

  checkbox({ id, get, set, isMixed }: Binding<boolean>): HTMLInputElement {
    const box = h('input', { id, type: 'checkbox' });
    box.onchange = () => { set(box.checked); };
    this.watch(() => { [box.checked, box.indeterminate] = [get() && !isMixed?.(), !!isMixed?.()]; });
    return box;
  }

  toggle(name: string, binding: Binding<boolean>): HTMLElement {
    return this.row(name, binding.id, this.checkbox(binding));
  }

  /** A drop-down list. A value that is not among the options is added as a disabled option. */
  choice(name: string, binding: Binding<string>, ...options: Node[]): HTMLElement {
    const { id, set, isMixed } = binding;
    const get = (): string => (isMixed?.() ? MIXED : binding.get());
    const other = h('option', { disabled: true });
    const select = h('select', { id }, ...options);
    select.onchange = () => { set(select.value); };
    this.watch(() => {
      if (select.value === get()) return;
      other.remove();
      select.value = other.value = other.text = get();
      if (select.selectedIndex < 0) select.prepend(other);
      select.value = get();
    });
    return this.row(name, id, select);
  }

  /** A few choices side by side. */
  segments({ id, get, set, isMixed }: Binding<string>, name: string, choices: Record<string, string>): HTMLElement {
    return h('div', { className: 'segments', role: 'radiogroup', ariaLabel: name }, ...Object.entries(choices).map(([value, text]) => {
      const radio = h('input', { id: `${id}-${value}`, type: 'radio', name: id, onchange: () => { set(value); } });
      this.watch(() => { radio.checked = get() === value && !isMixed?.(); });
      return h('label', {}, radio, h('span', {}, text));
    }));
  }
}

export const optionsOf = (choices: Record<string, string> | readonly string[]): Node[] =>
  (Array.isArray(choices) ? choices.map((one: string) => [one, one]) : Object.entries(choices))
    .map(([value, text]) => new Option(text, value));
