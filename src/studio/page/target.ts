// What the inspector's controls read and write: the selected labels' keys, or those of the style that they share.

import type { Label } from '../../../integrations/web/src/label.js';
import { styleOf, type FullStyle } from '../../../integrations/web/src/style.js';
import type { Binding } from './controls.js';
import type { Picture } from './picture.js';
import type { SceneLabel } from './server.js';
import { patchFor, pointer, type Scope, type Session } from './session.js';

export type Keys = Partial<SceneLabel>;

/**
 * Returns the keys to set, given the current keys and the style that they resolve to. A value of undefined removes a
 * key.
 */
export type Change = (own: Keys, style: FullStyle) => Record<string, unknown>;

const PIXELS_IN: Partial<Record<string, number>> = { pt: 96 / 72, mm: 96 / 25.4, cm: 96 / 2.54, in: 96 };
/** Resolved styles, by identity. Each reply of the program has new objects, so no entry goes stale. */
const styles = new WeakMap<Keys, FullStyle>();

/** Converts a size such as "9pt" to pixels, because the web runtime's styles take no print units. */
function inPixels<Own extends { size?: unknown }>(keys: Own): Own {
  const { size } = keys;
  return typeof size === 'string' ? { ...keys, size: parseFloat(size) * (PIXELS_IN[size.trim().slice(-2)] ?? 1) } : keys;
}

export class Target {
  constructor(private readonly session: Session, private readonly picture: Picture, readonly scope: Scope) {}

  /** The keys of each label, or of the style. */
  get all(): Keys[] {
    return this.scope === 'style' ? [this.own] : this.session.selectedLabels;
  }

  /** The keys that the controls show. During a drag, they have the drag applied. */
  get own(): Keys {
    const { selected, shownDrag } = this.picture;
    if (this.scope === 'label' && shownDrag && selected) return selected.keys;
    return this.stored(this.session.selection.slice(0, 1))[0]?.[1] ?? {};
  }

  /** The JSON pointer of those keys in the scene. */
  get path(): string { return this.stored(this.session.selection)[0]?.[0] ?? ''; }
  get style(): FullStyle { return this.resolve(this.own); }

  /** Cached, because every control asks for the style at each step of a drag. */
  resolve(keys: Keys): FullStyle {
    const known = styles.get(keys);
    if (known) return known;
    const style = typeof keys.style === 'string' ? this.session.state.scene.styles?.[keys.style] ?? keys.style : keys.style;
    const made = styleOf({ ...inPixels(keys), style: typeof style === 'object' ? inPixels(style) : style } as Omit<Label, 'text'>, {}, () => undefined);
    styles.set(keys, made);
    return made;
  }

  /**
   * Changes with the same `id` in one gesture are one undo step. `isWhole` means that a change replaces the one before,
   * which can then be skipped.
   */
  change(id: string, change: Change, isWhole = false): void {
    const { session } = this;
    const group = session.groupFor(id);
    session.run(() => session.act('edit', {
      patch: this.stored(session.chosen).flatMap(([path, own]) => patchFor(path, own, { ...own, ...change(own, this.resolve(own)) })),
    }, group), isWhole ? group : '');
  }

  bind<Value>(id: string, get: (style: FullStyle, own: Keys) => Value, set: (value: Value, own: Keys, style: FullStyle) => Record<string, unknown>): Binding<Value> {
    const valueOf = (own: Keys): Value => get(this.resolve(own), own);
    return {
      id,
      get: () => valueOf(this.own),
      set: (value) => { this.change(id, (own, style) => set(value, own, style), true); },
      isMixed: () => {
        if (this.session.selection.length < 2) return false;
        const first = valueOf(this.own);
        return this.all.some((own) => valueOf(own) !== first);
      },
    };
  }

  key<Key extends keyof FullStyle>(key: Key): Binding<FullStyle[Key]> {
    return this.bind(key, (style) => style[key], (value) => ({ [key]: value }));
  }

  private stored(numbers: readonly number[]): [path: string, keys: Keys][] {
    const { labels, state: { scene } } = this.session;
    const name = labels[numbers[0] ?? -1]?.style;
    if (this.scope === 'style' && typeof name === 'string') return [[pointer('styles', name), scene.styles?.[name] ?? {}]];
    return numbers.flatMap((number) => (labels[number] ? [[pointer('labels', number), labels[number]] as [string, Keys]] : []));
  }
}
