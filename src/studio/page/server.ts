// The requests that src/studio/editor.cpp and scene_requests.cpp answer.

import { Bundle, type ListHeader, type Span as Bytes } from '../../../integrations/web/src/bundle.js';
import type { Point } from '../../../integrations/web/src/geometry.js';
import type { Label, Style } from '../../../integrations/web/src/label.js';

export type Curve = Point[] | string;

export type Span = Record<string, unknown> & { text?: string | undefined; icon?: unknown };
export type Text = string | (string | Span)[];

export interface TextBox {
  width?: number;
  height?: number;
  overflow?: string;
  verticalAlign?: string;
  maxLines?: number;
}

/** A label as the file has it, with whatever other keys that gives it. */
export interface SceneLabel extends Omit<Label, 'text' | 'align'> {
  text: Text;
  align?: string;
  markup?: boolean;
  box?: TextBox | null;
  writingMode?: string;
  leader?: Point[] | null;
  path?: Curve | { along: Curve; offset?: number; at?: number; smoothing?: number; upright?: boolean; spread?: boolean } | null;
  warp?: { arc?: number; top?: Curve; bottom?: Curve; box?: string } | null;
  /** The feature that placement made this label for. */
  feature?: string | undefined;
  stamp?: string | undefined;
  pinned?: boolean | undefined;
}

export type Test = string | number | boolean | null | unknown[] | { not?: unknown; min?: number; max?: number };

export interface LayerRule {
  name?: string | undefined;
  style?: string | undefined;
  priority?: number | undefined;
  where?: Record<string, Test> | undefined;
  skip?: boolean | undefined;
}

/** The view that the user asked for. Placement then fits the projection, and widens the bounds to fill the map. */
export interface AskedView {
  projection: string;
  bounds?: number[] | undefined;
  /** The map's height follows from its width and its bounds. */
  fitsHeight?: boolean | undefined;
}

export interface PlaceRecord {
  asked?: AskedView;
  /** The checksums of the styles that placement makes. */
  stamps?: Record<string, string>;
  layers?: Record<string, LayerRule>;
  extent?: number[] | undefined;
  dataCrs?: string | undefined;
  data?: (string | { file: string; name?: string })[];
  name?: string | undefined;
  projection?: string;
  bounds?: number[] | undefined;
  dots?: boolean;
  drawing?: string | undefined;
  omit?: string[] | undefined;
}

export interface Placement {
  placed: number;
  kept: number;
  dropped: { name: string; feature: string; reason: string; isOnMap: boolean }[];
  warnings: string[];
}

export interface State {
  revision: number;
  path: string;
  scene: { width?: unknown; height?: unknown; background?: unknown; useImageMetadata?: boolean; georeference?: unknown; styles?: Record<string, Style>; labels?: SceneLabel[]; place?: PlaceRecord | null };
  /** The indices of the pinned labels among those that placement made. */
  pins: number[];
  /** Present only in the reply to a placement. */
  placement?: Placement;
  area: [left: number, top: number, width: number, height: number];
  /** Changes with the background. */
  mapKey: string;
  /** The names of the layers that a knockout can erase. */
  layers: string[];
  warnings: string[];
  isSaved: boolean;
  isChangedOnDisk: boolean;
  isMissing: boolean;
  keepingError: string;
  /** The name of the hidden backup of the last version that a conflict replaced. */
  lastCopy: string;
  /** The page is to start with the list of maps. */
  offersList: boolean;
  mapsFolder: string;
  isInDemoFolder: boolean;
  canUndo: boolean;
  canRedo: boolean;
}

export type Grip = { handle: 'left' | 'middle' | 'right' | 'corner' } | { handle: 'leader'; point: number } | { handle: 'point'; line: number; point: number };
export type Drag = Grip & { shift: Point; snaps: boolean };
export type Form = 'line' | 'path' | 'arc' | 'trapezoid' | 'quad' | 'curves';
export type Patch = ({ op: 'add' | 'replace'; path: string; value: unknown } | { op: 'remove'; path: string })[];

export interface Changes {
  /** With `pinsNone`, the labels that the patch changes do not become pinned. */
  edit: { patch: Patch; pinsNone?: boolean };
  drag: { label: number; drag: Drag };
  reform: { label: number; form: Form };
  move: { moves: { label: number; shift: Point }[] };
  pin: { labels: readonly number[]; isPinned: boolean };
  /**
   * The patch and the placement are one undo step. Once any label is pinned, placement moves as few labels as it can,
   * unless `afresh` is set.
   */
  place: { patch: Patch; afresh: boolean };
  undo: object;
  redo: object;
  reload: object;
  /** Without `overwrite`, a file that has changed on the disk is left alone. */
  save: { overwrite: boolean };
  /** An image in the scene's folder, or a map from the list. */
  open: { image: string } | { map: string } | { demo: true };
  /** Finishes the map that `draft` began. */
  create: { image: string } | { text: string } | { width: number; height: number };
  saveAs: { name: string };
}

export type SentList = ListHeader & { revision: string };

export interface Selected {
  list: SentList;
  /** The label's keys, with any drag applied. */
  keys: SceneLabel;
  form: Form;
  /** SVG path data. */
  outline: string;
  handles: { left?: Point; middle: Point; right: Point; corner?: Point };
  /** The corners of the label's box, if it has one. */
  box: Point[];
  lines: { points: Point[]; data: string }[];
  warnings: string[];
  /** Why the handle is not under the pointer. */
  hint?: string;
  caret?: { stroke: Point[]; quads: Point[][] };
}

export interface Many {
  list: SentList;
  outlines: { label: number; outline: string }[];
}

export interface DataLayer {
  name: string;
  /** The index of the layer's file in `PlaceRecord.data`. One file may have several layers. */
  file: number;
  count: number;
  properties: string[];
  problem?: string;
}

export interface Problem {
  kind: 'overlap' | 'contrast' | 'edge' | 'fault';
  labels: number[];
  contrast?: number;
  fault?: number;
}

export interface ListedMap {
  path: string;
  ageSeconds: number;
  hasUnsavedWork: boolean;
  isDemo: boolean;
}

interface Replies extends Record<keyof Changes, State> {
  state: State;
  view: { selected?: Selected; others?: Many; group?: Many };
  caret: { byte: number };
  fonts: { files: string[]; installed: string[] };
  maps: { maps: { image: Bytes; hasAlpha: boolean }[] };
  export: { files: { name: string; bytes: Bytes }[]; warnings: string[] };
  layers: { layers: DataLayer[] };
  names: { names: SceneLabel[] };
  problems: { problems: Problem[]; warnings: string[]; revision: number };
  list: { maps: ListedMap[] };
  thumbnail: { image: Bytes };
  /** Empty if no listed map has that text. */
  find: { map: string };
  /** With a `name`, makes the folder of a new map. Without a `name`, discards that map. */
  draft: object;
}

/** Another window has changed the scene. */
export class OutOfDate extends Error {}
export class Unreachable extends Error {}

/** Empty unless the last request got no answer. */
export let stoppedBecause = '';

const MOST_UPLOAD_BYTES = 256 * 2 ** 20;

async function post(address: string, body: BodyInit): Promise<Bundle> {
  const reply = await fetch(address, { method: 'POST', body, headers: { 'Content-Type': 'application/octet-stream' } }).catch(() => null);
  stoppedBecause = reply && reply.status !== 403 ? '' : 'The studio has stopped. Start it again, and it will take up your unsaved work.';
  if (!reply || stoppedBecause) throw new Unreachable(stoppedBecause);
  if (!reply.ok) throw new (reply.status === 409 ? OutOfDate : Error)(await reply.text());
  return new Bundle(await reply.arrayBuffer());
}

export async function ask<Action extends keyof Replies>(action: Action, request: object = {}): Promise<[Replies[Action], Bundle]> {
  const bundle = await post(action, JSON.stringify(request));
  return [bundle.header as Replies[Action], bundle];
}

/**
 * Copies a file and its companion files into the folder of the scene or of a new map. Gives the name that the file got
 * there.
 */
export async function upload(files: File[], isForDraft = false): Promise<string> {
  const body = new Blob(files);
  if (body.size > MOST_UPLOAD_BYTES) throw new Error(`${files[0]?.name ?? ''} is over 256 MiB; name it on the command line instead.`);
  const query = files.map(({ name, size }, i) => `name=${encodeURIComponent(name)}&size${i}=${size}`).join('&');
  return ((await post(`upload?${query}${isForDraft ? '&draft=1' : ''}`, body)).header as { file: string }).file;
}
