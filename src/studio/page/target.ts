// What the inspector's controls read and write: the selected label's keys, or those of its named style.

import { styleOf, type FullStyle } from '../../../integrations/web/src/style.js';
import type { Binding } from './controls.js';
import type { Picture } from './picture.js';
import type { SceneLabel } from './server.js';
import { patchFor, pointer, type Session } from './session.js';

export type Keys = Partial<SceneLabel>;
export type Scope = 'label' | 'style';

/** Gives the keys to set, from those that there are and the style that they come to. undefined removes one. */
export type Change = (own: Keys, style: FullStyle) => Record<string, unknown>;

export class Target {
  private resolved: { own: Keys; style: FullStyle } | undefined;

  constructor(private readonly session: Session, private readonly picture: Picture, readonly scope: Scope) {}

  /** During a drag, as that has left them. */
  get own(): Keys {
    const { selected, shownDrag } = this.picture;
    if (this.scope === 'label' && shownDrag && selected) return selected.keys;
    return this.stored(this.session.selected)[1];
  }

  /** Where its keys are in the scene. */
  get path(): string { return this.stored(this.session.selected)[0]; }

  /** Every control asks for it, at each step of a drag. */
  get style(): FullStyle {
    const { own } = this;
    if (this.resolved?.own !== own) this.resolved = { own, style: this.resolve(own) };
    return this.resolved.style;
  }

  resolve(keys: Keys): FullStyle {
    return styleOf(keys, this.session.state.scene.styles ?? {}, () => undefined);
  }

  /** Changes of one `id` in one gesture are one step to undo. Where each `isWhole`, only the last need be made. */
  change(id: string, change: Change, isWhole = false): void {
    const { session } = this;
    const [label, group] = [session.selected, session.groupFor(id)];
    session.run(async () => {
      const [path, own] = this.stored(label);
      await session.act('edit', { patch: patchFor(path, own, { ...own, ...change(own, this.resolve(own)) }) }, group);
    }, isWhole ? group : '');
  }

  bind<Value>(id: string, get: (style: FullStyle, own: Keys) => Value, set: (value: Value, own: Keys, style: FullStyle) => Record<string, unknown>): Binding<Value> {
    return {
      id,
      get: () => get(this.style, this.own),
      set: (value) => { this.change(id, (own, style) => set(value, own, style), true); },
    };
  }

  key<Key extends keyof FullStyle>(key: Key): Binding<FullStyle[Key]> {
    return this.bind(key, (style) => style[key], (value) => ({ [key]: value }));
  }

  private stored(number: number | undefined): [path: string, keys: Keys] {
    const label = this.session.labels[number ?? -1];
    if (this.scope === 'label' || typeof label?.style !== 'string') return [pointer('labels', number ?? 0), label ?? {}];
    return [pointer('styles', label.style), this.session.state.scene.styles?.[label.style] ?? {}];
  }
}
