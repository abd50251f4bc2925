// Keeps the engine's label for one Text up to date with the Text's properties.

import { Color } from 'three';

import type { BatchLabel, LabelChange } from '../engine/batch-label.js';
import { blockOf, type Block } from './block.js';
import { keysOf, textOf } from './label-keys.js';
import { orientationOf } from './plane.js';
import type { Values } from './properties.js';
import { getEngineFor, sharedStage } from './shared-engine.js';
import type { Stage, Tenant } from './stage.js';
import type { Text } from './text.js';

/** What is out of date. Each step includes the steps before it. */
const [NOTHING, BLOCK, TEXT, KEYS] = [0, 1, 2, 3];
const STEPS: Partial<Record<keyof Values, number>> = {
  text: TEXT, anchorX: BLOCK, anchorY: BLOCK, clipRect: BLOCK, curveRadius: BLOCK, orientation: BLOCK, billboard: BLOCK,
};

const NO_FONT = 'a Text needs a font: set its font to the address of a font file, or add a family with (await getEngine()).addFont';

/** The labels that have changed. They are laid out together in a microtask, unless a render needs them sooner. */
const pending = new Set<TextLabel>();

let isAnnouncing = false;

const hexOf = (color: unknown): number => (color instanceof Color ? color.getHex() : 0);

export class TextLabel implements Tenant {
  stage: Stage<TextLabel> | undefined;
  label: BatchLabel | undefined;
  /** While new text waits for a font, this is the block of the text that still shows. */
  block: Block | undefined;
  #step = KEYS;
  #isWaiting = false;
  #hasNews = false;
  #failure: Error | undefined;
  #waiters: { resolve(): void; reject(error: Error): void }[] = [];
  #keys: LabelChange = {};
  #json = '';
  #colors = 0;
  #shown = { isVisible: true, opacity: 1, zIndex: 0, isClipped: false };

  constructor(readonly text: Text) {}

  static settleAll(): void {
    for (const label of pending) label.settle();
  }

  change(key?: keyof Values): void {
    this.#redo((key && STEPS[key]) ?? KEYS);
  }

  onResources(hasNewFaces: boolean): void {
    if (hasNewFaces || this.#isWaiting) this.#redo(this.#failure ? KEYS : BLOCK);
  }

  /** Resolves once the label is laid out, or has been disposed. */
  sync(): Promise<void> {
    this.#watchColors();
    this.#schedule();
    return new Promise((resolve, reject) => this.#waiters.push({ resolve, reject }));
  }

  /** Lays the label out if it has changed, unless it waits for the engine or a font. */
  settle(): Block | undefined {
    this.#watchColors();
    if (this.#step === NOTHING) return this.block;
    const shared = sharedStage();
    if (!shared) {
      this.#awaitEngine();
      return undefined;
    }
    const step = this.#step;
    this.#step = NOTHING;
    this.#failure = undefined;
    try {
      this.#layOut(this.stage ?? this.#enterStage(shared), step);
    } catch (error) {
      this.#failure = error as Error;
      this.block = undefined;
      this.#isWaiting = false;
      shared.report(this.#failure);
    }
    this.#hasNews = !this.#isWaiting;
    this.text.onBlock();
    this.#schedule();
    return this.block;
  }

  /** Only what differs is passed on, since this runs for every label in every frame. */
  show(isVisible: boolean, opacity: number, zIndex: number): void {
    const shown = this.#shown;
    if (shown.isVisible !== isVisible) this.label?.setVisible(shown.isVisible = isVisible);
    if (shown.opacity !== opacity) this.label?.setOpacity(shown.opacity = opacity);
    if (shown.zIndex !== zIndex) this.label?.setZIndex(shown.zIndex = zIndex);
  }

  leaveStage(): void {
    this.label?.dispose();
    this.stage?.remove(this);
    this.stage = this.label = this.block = undefined;
    this.#keys = {};
    this.#json = '';
    this.#step = KEYS;
    this.#isWaiting = false;
    this.#failure = undefined;
    if (this.#waiters.length > 0) this.#schedule();
  }

  dispose(): void {
    this.leaveStage();
    pending.delete(this);
    for (const waiter of this.#waiters.splice(0)) waiter.resolve();
  }

  /** A Color can be changed in place. */
  #watchColors(): void {
    const { color, outlineColor, strokeColor } = this.text.values;
    const colors = hexOf(color) + hexOf(outlineColor) * 2 ** 24 + hexOf(strokeColor) * 31;
    if (colors !== this.#colors) this.#step = KEYS;
    this.#colors = colors;
  }

  #redo(step: number): void {
    this.#step = Math.max(this.#step, this.#failure ? KEYS : step);
    this.#schedule();
  }

  #schedule(): void {
    if (pending.size === 0 && !isAnnouncing) queueMicrotask(TextLabel.#announceAll);
    pending.add(this);
  }

  /** Listeners may render, so they are never called from inside a render. */
  static readonly #announceAll = (): void => {
    isAnnouncing = true;
    try {
      for (const label of [...pending]) {
        // A listener may have disposed the label.
        if (!pending.has(label)) continue;
        label.settle();
        pending.delete(label);
        label.#announce();
      }
    } finally {
      isAnnouncing = false;
      // A listener has thrown, or has changed a text. Use a timer, because a listener that does so every time would
      // block the page with microtasks.
      if (pending.size > 0) setTimeout(TextLabel.#announceAll);
    }
  };

  #announce(): void {
    if (!(this.stage ?? this.#failure) || this.#isWaiting) return;
    for (const waiter of this.#waiters.splice(0)) {
      if (this.#failure) waiter.reject(this.#failure);
      else waiter.resolve();
    }
    if (!this.#hasNews) return;
    this.#hasNews = false;
    this.text.dispatchEvent({ type: 'synccomplete' });
    this.text.batchedIn?.dispatchEvent({ type: 'synccomplete' });
  }

  #enterStage(shared: Stage<TextLabel>): Stage<TextLabel> {
    const stage = this.stage = this.text.batchedIn?.stageOn(shared.engine) ?? shared;
    stage.tenants.add(this);
    return stage;
  }

  #awaitEngine(): void {
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    getEngineFor(this.text.values.font).then(() => { if (this.#isWaiting) this.#schedule(); }, (error: unknown) => {
      this.#isWaiting = false;
      if (this.#waiters.length === 0) console.error(error);
      for (const waiter of this.#waiters.splice(0)) waiter.reject(error as Error);
    });
  }

  #layOut(stage: Stage<TextLabel>, step: number): void {
    const { values } = this.text;
    this.#isWaiting = false;
    if (!(values.fontSize >= 0 && values.fontSize < Infinity)) throw new Error(`fontSize must be a number from 0 up, not ${values.fontSize}`);
    if (!values.font && !values.label?.font && !stage.batch.engine.resources.hasDefaultFont) {
      if (values.text !== '') throw new Error(NO_FONT);
      this.block = undefined;
      return;
    }
    if (values.orientation !== '+x+y') orientationOf(values.orientation);
    // The size may be tweened from 0, where lengths in em have no meaning.
    const label = step >= TEXT || !this.label ? this.#send(stage, values.fontSize > 0 ? values : { ...values, fontSize: 1 }, step) : this.label;
    const box = label.box();
    this.#isWaiting = !box;
    if (!box) return;
    const { x, y, scale } = this.block = blockOf(label, box, values);
    const clip = scale > 0 && values.clipRect;
    if (!clip && !this.#shown.isClipped) return;
    this.#shown.isClipped = Boolean(clip);
    label.setClip(clip ? { left: (clip[0] - x) / scale, top: (y - clip[3]) / scale, right: (clip[2] - x) / scale, bottom: (y - clip[1]) / scale, space: 'label' } : null);
  }

  #send(stage: Stage<TextLabel>, values: Values, step: number): BatchLabel {
    const text = textOf(values);
    if (this.label && step === TEXT && typeof text === 'string') {
      this.label.setText(text);
      this.#json = '';
      return this.label;
    }
    const keys = { ...keysOf(values), text };
    const json = JSON.stringify(keys);
    if (!this.label) {
      this.label = stage.batch.add(keys);
      this.#shown = { isVisible: true, opacity: 1, zIndex: 0, isClipped: false };
    } else if (json !== this.#json) {
      this.label.set({ ...Object.fromEntries(Object.keys(this.#keys).map((key) => [key, undefined])), ...keys });
    }
    [this.#keys, this.#json] = [keys, json];
    return this.label;
  }
}
