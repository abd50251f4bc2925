// The scene as the page knows it, and the one queue through which it changes.
// A task is a function that `Session.run` has queued. A function marked "Only from a task" must be called inside one.

import { complain } from './messages.js';
import { ask, OutOfDate, Unreachable, type Changes, type Patch, type Placement, type SceneLabel, type State } from './server.js';

export type Task = () => Promise<void>;

/** Text that is being typed on the map. `anchor` and `focus` count UTF-16 units. */
export interface Typing {
  /** The label's index. A new label has none until it is in the scene. */
  label: number | undefined;
  text: string;
  anchor: number;
  focus: number;
  /** The undo group: everything that is typed is undone as one step. */
  group: string;
  isNew?: boolean;
}

/** What the inspector's controls change: the selected labels, or the style that they share. */
export type Scope = 'label' | 'style';

interface Choice {
  labels: readonly number[];
}

export const newGroup = (): string => String(Math.random());

/** A JSON pointer. */
export const pointer = (...keys: (string | number)[]): string =>
  keys.map((key) => `/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');

/** The JSON patch that turns `before` into `after`. A key whose value is undefined is removed. */
export function patchFor(path: string, before: object, after: object): Patch {
  const old = new Map(Object.entries(before));
  return Object.entries({ ...Object.fromEntries([...old.keys()].map((key) => [key, undefined])), ...after })
    .flatMap(([key, value]: [string, unknown]): Patch => {
      if (JSON.stringify(value) === JSON.stringify(old.get(key))) return [];
      return [value === undefined ? { op: 'remove', path: path + pointer(key) } : { op: 'add', path: path + pointer(key), value }];
    });
}

export class Session {
  typing: Typing | undefined;
  scope: Scope = 'label';
  /** Asks the camera to move to the selection, if the selection is out of view. */
  wantsReveal = false;
  /** The last placement on this map, since the page was loaded. */
  placement: Placement | undefined;
  /** Counts the times that a map has been opened or made, even if it was the open one. */
  openings = 0;
  /** Counts the changes to anything but a single selected label. */
  othersVersion = 0;
  fonts = { files: [] as string[], installed: [] as string[] };
  /** Runs after each task, to bring the picture up to date. */
  afterTask: Task = () => Promise.resolve();

  private readonly listeners: (() => void)[] = [];
  /** A task keeps the selection from when it was queued, even if the user selects something else before it runs. */
  private readonly queue: { task: Task; key: string; choice: Choice }[] = [];
  private choice: Choice = { labels: [] };
  private isRunning = false;
  private gesture = Math.random();

  constructor(public state: State) {
    // A new press or a new field starts a new step to undo.
    for (const type of ['pointerdown', 'focusin']) addEventListener(type, () => { this.gesture = Math.random(); }, true);
  }

  get labels(): SceneLabel[] { return this.state.scene.labels ?? []; }
  get selection(): readonly number[] { return this.choice.labels; }
  /** Only from a task: the labels that were selected when the task was queued. */
  get chosen(): readonly number[] { return (this.queue[0]?.choice ?? this.choice).labels; }
  /** The selected label's number, if there is just one. */
  get selected(): number | undefined { return this.selection.length === 1 ? this.selection[0] : undefined; }
  /** The first selected label. */
  get label(): SceneLabel | undefined { return this.labels[this.selection[0] ?? -1]; }
  get selectedLabels(): SceneLabel[] { return this.selection.flatMap((number) => this.labels[number] ?? []); }
  /** The scene's style that all the selected labels have, if any. */
  get sharedStyle(): string | undefined {
    const name = this.label?.style;
    return typeof name === 'string' && Object.hasOwn(this.state.scene.styles ?? {}, name) && this.selectedLabels.every(({ style }) => style === name) ? name : undefined;
  }


  /** Whether the controls may be ahead of the scene. */
  get hasPendingEdits(): boolean { return this.queue.some(({ key }) => key !== 'view'); }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
    listener();
  }

  notify(): void {
    for (const listener of this.listeners) listener();
  }

  groupFor(name: string): string { return `${name} ${this.selection[0] ?? ''} ${this.selection.length} ${this.gesture}`; }

  select(labels: Iterable<number>, reveals = false): void {
    const wanted = [...new Set(labels)];
    this.wantsReveal = reveals;
    const isSame = wanted.join() === this.selection.join();
    this.choice = { labels: isSame ? this.selection : wanted };
    if (!isSame) ++this.othersVersion;
    this.notify();
    this.refreshView();
  }

  /** Only from a task. Selects the task's result, unless the user has selected something else meanwhile. */
  selectResult(labels: readonly number[], reveals = false): void {
    const choice = this.queue[0]?.choice ?? this.choice;
    choice.labels = labels;
    if (choice !== this.choice) return;
    this.wantsReveal = reveals;
    ++this.othersVersion;
    this.notify();
  }

  setTyping(typing: Typing | undefined): void {
    this.typing = typing;
    this.notify();
    this.refreshView();
  }

  refreshView(): void {
    if (this.queue.length < 2) this.run(() => Promise.resolve(), 'view');
  }

  /**
   * Queues a task. Tasks run one at a time. A task with a `key` replaces the last waiting task, if that has the same
   * key.
   */
  run(task: Task, key = ''): void {
    if (key !== '' && this.queue.length > 1 && this.queue.at(-1)?.key === key) this.queue.pop();
    this.queue.push({ task, key, choice: this.choice });
    if (!this.isRunning) void this.drain();
  }

  /** Resolves once the tasks that are waiting now have run. */
  caughtUp(): Promise<void> {
    return new Promise((resolve) => {
      this.run(() => {
        resolve();
        return Promise.resolve();
      });
    });
  }

  /** Only from a task. */
  async act<Action extends keyof Changes>(action: Action, request: Changes[Action], group = ''): Promise<void> {
    const [state] = await ask<keyof Changes>(action, { ...request, group, revision: this.state.revision });
    const own = pointer('labels', this.selected ?? '', '');
    const touchesOthers = action === 'edit' && 'patch' in request ? request.patch.some(({ path }) => !path.startsWith(own))
      : action !== 'save' && !('label' in request && request.label === this.selected);
    if (action === 'reload' || action === 'place' || state.scene.labels?.length !== this.labels.length) this.follow(state);
    if (action === 'open' || action === 'create') ++this.openings;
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

  private get choices(): Choice[] { return [...new Set([this.choice, ...this.queue.map(({ choice }) => choice)])]; }

  /** Finds the selected labels in a new state, in which they may have other indices or be gone. */
  private follow({ scene: { labels = [] } }: State): void {
    const choices = this.choices.filter((choice) => choice.labels.length > 0);
    if (choices.length === 0) return;
    const texts = labels.map((label) => JSON.stringify(label));
    const numbers = new Map(texts.map((text, i) => [text, i]));
    for (const choice of choices) {
      choice.labels = [...new Set(choice.labels.flatMap((number) => {
        const wanted = JSON.stringify(this.labels[number]);
        return texts[number] === wanted ? number : numbers.get(wanted) ?? [];
      }))];
    }
  }

  private take(state: State, touchesOthers: boolean): void {
    const isOtherMap = state.path !== this.state.path;
    this.state = state;
    this.placement = isOtherMap ? undefined : state.placement ?? this.placement;
    if (touchesOthers) ++this.othersVersion;
    for (const choice of this.choices) if (isOtherMap || choice.labels.some((number) => number >= this.labels.length)) choice.labels = [];
  }

  private async attempt(task: Task): Promise<void> {
    try {
      await task();
    } catch (error) {
      // The banner already says that the studio has stopped.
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
