// The scene as the page knows it, and the one queue through which it changes.

import { complain } from './messages.js';
import { ask, OutOfDate, Unreachable, type Changes, type Patch, type SceneLabel, type State } from './server.js';

export type Task = () => Promise<void>;

/** A JSON pointer. */
export const pointer = (...keys: (string | number)[]): string =>
  keys.map((key) => `/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');

/** What turns one object into another. A key that is undefined is removed. */
export function patchFor(path: string, before: object, after: object): Patch {
  const old = new Map(Object.entries(before));
  return Object.entries({ ...Object.fromEntries([...old.keys()].map((key) => [key, undefined])), ...after })
    .flatMap(([key, value]: [string, unknown]): Patch => {
      if (JSON.stringify(value) === JSON.stringify(old.get(key))) return [];
      return [value === undefined ? { op: 'remove', path: path + pointer(key) } : { op: 'add', path: path + pointer(key), value }];
    });
}

export class Session {
  selected: number | undefined;
  /** Counts the changes to anything but the selected label. */
  othersVersion = 0;
  fonts = { files: [] as string[], installed: [] as string[] };
  /** Runs after each task, to bring the picture up to date. */
  afterTask: Task = () => Promise.resolve();

  private readonly listeners: (() => void)[] = [];
  private readonly queue: { task: Task; key: string }[] = [];
  private isRunning = false;
  private gesture = Math.random();

  constructor(public state: State) {
    // A new press or a new field starts a new step to undo.
    for (const type of ['pointerdown', 'focusin']) addEventListener(type, () => { this.gesture = Math.random(); }, true);
  }

  get labels(): SceneLabel[] { return this.state.scene.labels ?? []; }
  get label(): SceneLabel | undefined { return this.labels[this.selected ?? -1]; }
  /** Whether the controls may be ahead of the scene. */
  get hasPendingEdits(): boolean { return this.queue.some(({ key }) => key !== 'view'); }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
    listener();
  }

  notify(): void {
    for (const listener of this.listeners) listener();
  }

  groupFor(name: string): string { return `${name} ${this.selected ?? ''} ${this.gesture}`; }

  select(label: number | undefined): void {
    if (label === this.selected) return;
    this.selected = label;
    ++this.othersVersion;
    this.notify();
    this.refreshView();
  }

  refreshView(): void {
    if (this.queue.length < 2) this.run(() => Promise.resolve(), 'view');
  }

  /** Tasks run one at a time. One with a `key` takes the place of the last, if that has the same and still waits. */
  run(task: Task, key = ''): void {
    if (key !== '' && this.queue.length > 1 && this.queue.at(-1)?.key === key) this.queue.pop();
    this.queue.push({ task, key });
    if (!this.isRunning) void this.drain();
  }

  /** Only from a task. */
  async act<Action extends keyof Changes>(action: Action, request: Changes[Action], group = ''): Promise<void> {
    const [state] = await ask<keyof Changes>(action, { ...request, group, revision: this.state.revision });
    const own = pointer('labels', this.selected ?? '', '');
    const touchesOthers = 'patch' in request ? request.patch.some(({ path }) => !path.startsWith(own))
      : action !== 'save' && !('label' in request && request.label === this.selected);
    if (action === 'reload' || action === 'place') this.follow(state);
    this.take(state, touchesOthers);
  }

  /** Only from a task. */
  async refreshState(): Promise<void> {
    const [state] = await ask('state');
    this.follow(state);
    this.take(state, state.revision !== this.state.revision);
  }

  async refreshFonts(): Promise<void> {
    [this.fonts] = await ask('fonts');
  }

  /** After a change from elsewhere, the selected label may have another number, or be gone. */
  private follow({ scene: { labels = [] } }: State): void {
    const wanted = JSON.stringify(this.label);
    if (this.selected === undefined || JSON.stringify(labels[this.selected]) === wanted) return;
    const found = labels.findIndex((label) => JSON.stringify(label) === wanted);
    this.selected = found < 0 ? undefined : found;
  }

  private take(state: State, touchesOthers: boolean): void {
    this.state = state;
    if (touchesOthers) ++this.othersVersion;
    if (!this.label) this.selected = undefined;
  }

  private async attempt(task: Task): Promise<void> {
    try {
      await task();
    } catch (error) {
      // The banner tells of that.
      if (!(error instanceof Unreachable)) complain(error);
      if (error instanceof OutOfDate) this.run(() => this.refreshState());
    }
  }

  private async drain(): Promise<void> {
    this.isRunning = true;
    document.body.ariaBusy = 'true';
    for (let next = this.queue[0]; next; next = this.queue[0]) {
      await this.attempt(next.task);
      await this.attempt(this.afterTask);
      this.queue.shift();
      this.notify();
    }
    this.isRunning = false;
    document.body.ariaBusy = 'false';
  }
}
