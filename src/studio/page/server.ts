// The requests that src/studio/editor.cpp answers.

import { Bundle, type ListHeader, type Span } from '../../../integrations/web/src/bundle.js';
import type { Point } from '../../../integrations/web/src/geometry.js';
import type { Label, Style } from '../../../integrations/web/src/label.js';

export type Curve = Point[] | string;

/** A label as the file has it, with whatever other keys that gives it. */
export interface SceneLabel extends Label {
  path?: Curve | { along: Curve; offset?: number; at?: number; smoothing?: number; upright?: boolean; spread?: boolean } | null;
  warp?: { arc?: number; top?: Curve; bottom?: Curve; box?: string } | null;
  /** What placement made it from. */
  feature?: string | undefined;
  stamp?: string | undefined;
  pinned?: boolean | undefined;
}

export interface PlaceRecord {
  data?: (string | { file: string; name?: string })[];
  name?: string | undefined;
  projection?: string;
  bounds?: number[] | undefined;
  dots?: boolean;
  drawing?: string;
  omit?: string[] | undefined;
}

export interface Placement {
  placed: number;
  kept: number;
  dropped: { name: string; reason: string; isOnMap: boolean }[];
  warnings: string[];
}

export interface State {
  revision: number;
  path: string;
  scene: { background?: unknown; styles?: Record<string, Style>; labels?: SceneLabel[]; place?: PlaceRecord | null };
  /** The labels that placement made, and would now leave as they are. */
  pins: number[];
  /** Only just after one. */
  placement?: Placement;
  area: [left: number, top: number, width: number, height: number];
  /** Changes with the background. */
  mapKey: string;
  /** Those that a knockout can erase. */
  layers: string[];
  warnings: string[];
  isSaved: boolean;
  isChangedOnDisk: boolean;
  keepingError: string;
  canUndo: boolean;
  canRedo: boolean;
}

export type Grip = { handle: 'left' | 'middle' | 'right' } | { handle: 'point'; line: number; point: number };
export type Drag = Grip & { shift: Point; snaps: boolean };
export type Form = 'line' | 'path' | 'arc' | 'trapezoid' | 'quad' | 'curves';
export type Patch = ({ op: 'add' | 'replace'; path: string; value: unknown } | { op: 'remove'; path: string })[];

export interface Changes {
  edit: { patch: Patch };
  drag: { label: number; drag: Drag };
  reform: { label: number; form: Form };
  pin: { label: number; isPinned: boolean };
  place: object;
  undo: object;
  redo: object;
  reload: object;
  /** Without `overwrite`, a file that has changed on the disk is left alone. */
  save: { overwrite: boolean };
  open: { image: string };
}

export type SentList = ListHeader & { revision: string };

export interface Selected {
  list: SentList;
  /** As the drag, if any, has left them. */
  keys: SceneLabel;
  form: Form;
  /** SVG path data. */
  outline: string;
  handles: { left?: Point; middle: Point; right: Point };
  lines: { points: Point[]; data: string }[];
  warnings: string[];
}

interface Replies extends Record<keyof Changes, State> {
  state: State;
  view: { selected?: Selected; others?: { list: SentList; outlines: { label: number; outline: string }[] } };
  fonts: { files: string[]; installed: string[] };
  maps: { maps: { image: Span; hasAlpha: boolean }[] };
  export: { file: Span; warnings: string[] };
  upload: { file: string };
}

/** Another window has changed the scene. */
export class OutOfDate extends Error {}
export class Unreachable extends Error {}

/** Empty unless the last request got no answer. */
export let stoppedBecause = '';

export async function ask<Action extends keyof Replies>(action: Action, request: object = {}): Promise<[Replies[Action], Bundle]> {
  const isFile = request instanceof File;
  const reply = await fetch(isFile ? `${action}?name=${encodeURIComponent(request.name)}` : action, {
    method: 'POST', body: isFile ? request : JSON.stringify(request), headers: { 'Content-Type': 'application/octet-stream' },
  }).catch(() => null);
  stoppedBecause = reply && reply.status !== 403 ? '' : 'The studio has stopped. Start it again, and it will take up your unsaved work.';
  if (!reply || stoppedBecause) throw new Unreachable(stoppedBecause);
  if (!reply.ok) throw new (reply.status === 409 ? OutOfDate : Error)(await reply.text());
  const bundle = new Bundle(await reply.arrayBuffer());
  return [bundle.header as Replies[Action], bundle];
}
