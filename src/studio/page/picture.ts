// Keeps the canvas up to date with the scene, the selection, the camera and the drag.

import { noTexels, type Bundle } from '../../../integrations/web/src/bundle.js';
import { fitCanvas } from '../../../integrations/web/src/canvas.js';
import { partsOf, seal, type DrawList } from '../../../integrations/web/src/draw-list.js';
import type { Box, Point } from '../../../integrations/web/src/geometry.js';
import { Renderer } from '../../../integrations/web/src/renderer.js';
import { k } from '../../../integrations/web/src/shaders.js';
import { Background } from './background.js';
import type { Camera } from './camera.js';
import { byId } from './dom.js';
import { complain, toast } from './messages.js';
import { boxOf, holds, middleOf, type Outlined } from './outlines.js';
import { ask, type Drag, type Selected, type SentList } from './server.js';
import type { Session } from './session.js';
import { bytesBefore } from './spans.js';

/** New fields are requested once the camera has been still for this long. */
const REST_MILLISECONDS = 100;

/**
 * The renderer keeps one buffer for each index in the array of lists. This empty list fills index 0, so that the other
 * labels are not uploaded again.
 */
const NO_LABELS = seal({ passes: [], vertices: new Float32Array(), table: new Float32Array(), atlas: noTexels() });

const canvas = byId('canvas', HTMLCanvasElement);

/** One of the program's lists, with the page's copy of its atlas. */
class Mirror {
  list: DrawList | undefined;
  revision = '';
  private readonly atlas = noTexels();

  take(sent: SentList, bundle: Bundle): void {
    this.list = bundle.list(sent, this.atlas);
    this.revision = sent.revision;
    this.atlas.revision = (this.atlas.revision ?? 0) + 1;
    this.atlas.dirty = sent.atlas.patches.map(({ rect }) => rect);
  }
}

type Shaped = Outlined & { shape: Path2D };
const shaped = ({ label, outline }: Outlined): Shaped => ({ label, outline, shape: new Path2D(outline) });

/** The drag's shift. A drag that snaps keeps to one axis. */
export function shiftOf({ shift: [x, y], snaps }: Drag): Point {
  return !snaps ? [x, y] : Math.abs(x) < Math.abs(y) ? [0, y] : [x, 0];
}

export class Picture {
  /** The drag that is under way, and the last step of it that could be drawn. */
  drag: Drag | undefined;
  shownDrag: Drag | undefined;
  /** A single selected label has handles. Several are a group, which can only move. */
  selected: (Selected & { label: number }) | undefined;
  group: Shaped[] = [];
  /** The labels in and near the view that are not selected. */
  unselected: Shaped[] = [];

  private readonly gl: WebGL2RenderingContext;
  private readonly renderer: Renderer;
  private readonly background: Background;
  private readonly own = new Mirror();
  private readonly others = new Mirror();
  private readonly grouped = new Mirror();
  private readonly tester = new OffscreenCanvas(1, 1).getContext('2d');
  private held: { version: number; scale: number; area: Box } | undefined;
  private shownKey = '';
  private frame = 0;
  private restTimer = 0;

  constructor(private readonly session: Session, private readonly camera: Camera) {
    const gl = canvas.getContext('webgl2', { antialias: false, depth: false });
    if (!gl) throw new Error('The studio needs a browser with WebGL2.');
    this.gl = gl;
    this.renderer = new Renderer(gl, { keepsState: false });
    this.background = new Background(gl.getParameter(gl.MAX_TEXTURE_SIZE) as number, () => { this.redraw(); });
    canvas.addEventListener('webglcontextrestored', () => { this.redraw(); });
    session.afterTask = () => this.fetch();
    camera.listeners.push(() => {
      this.redraw();
      clearTimeout(this.restTimer);
      this.restTimer = setTimeout(() => { session.refreshView(); }, REST_MILLISECONDS);
    });
    this.watchDensity();
  }

  get selection(): Outlined[] { return this.selected ? [this.selected] : this.group; }

  /** The labels at a point, topmost first. Selected labels are drawn on top. */
  labelsAt(place: Point): Outlined[] {
    return [...this.unselected, ...this.selected ? [shaped(this.selected)] : this.group].filter(({ shape }) => this.tester?.isPointInPath(shape, ...place)).reverse();
  }

  /** Several selected labels are moved with a matrix, with no request to the program. */
  showDrag(drag: Drag): void {
    this.drag = drag;
    if (this.session.selection.length < 2 || this.group.length === 0) {
      this.session.refreshView();
      return;
    }
    this.shownDrag = drag;
    this.redraw();
  }

  /** `devicePixelRatio` changes when the window moves to another screen. */
  private watchDensity(): void {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', () => {
      this.camera.moveBy(0, 0);
      this.watchDensity();
    }, { once: true });
  }

  private async fetch(): Promise<void> {
    const { session, camera, held, drag } = this;
    const { selection, selected: label, typing, othersVersion: version, state: { revision } } = session;
    const scale = 2 ** Math.round(Math.log2(camera.zoom * devicePixelRatio));
    const area = held?.version === version && held.scale === scale && holds(held.area, camera.seen()) ? undefined : camera.seen(0.5);
    const caret = typing && { anchor: bytesBefore(typing.text, typing.anchor), focus: bytesBefore(typing.text, typing.focus) };
    const key = JSON.stringify([revision, label, drag, caret, !this.shownDrag]);
    if (area || key !== this.shownKey) {
      this.shownKey = key;
      const [{ selected, others, group }, bundle] = await ask('view', {
        revision, scale, label, drag, caret, heldSelected: this.own.revision, heldOthers: this.others.revision, heldGroup: this.grouped.revision,
        ...area && { from: [area.minX, area.minY], to: [area.maxX, area.maxY], labels: selection.length > 1 ? selection : undefined },
      });
      if (others && area) {
        this.others.take(others.list, bundle);
        if (group) this.grouped.take(group.list, bundle);
        this.unselected = others.outlines.map(shaped);
        this.group = group?.outlines.map(shaped) ?? [];
        this.held = { version, scale, area };
      }
      if (selected) this.own.take(selected.list, bundle);
      if (selected?.hint && selected.hint !== this.selected?.hint) toast(selected.hint);
      this.selected = selected && label !== undefined ? { ...selected, label } : undefined;
      this.shownDrag = label === undefined ? this.drag : drag;
      this.shownKey = JSON.stringify([revision, label, drag, caret, !this.shownDrag]);
      this.redraw();
    }
    if (session.wantsReveal && session.selection === selection) this.reveal();
  }

  private reveal(): void {
    this.session.wantsReveal = false;
    const [x, y] = middleOf(boxOf(this.selection));
    if (Number.isFinite(x) && !holds(this.camera.seen(-0.05), { minX: x, minY: y, maxX: x, maxY: y })) this.camera.show([x, y]);
  }

  private redraw(): void {
    canvas.ariaBusy = 'true';
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      try {
        this.draw();
      } catch (error) {
        complain(error);
      }
    });
  }

  private draw(): void {
    const { gl, camera } = this;
    const group = this.group.length > 0 ? this.grouped.list : undefined;
    const lists = [this.others.list, this.selected ? this.own.list : group].filter((list) => list !== undefined);
    if (lists.length === 0) return;
    const passes = lists.flatMap((list) => partsOf(list).passes);
    const map = this.background.source(this.session.state, passes.filter((pass) => pass.features & k.Knockout).map((pass) => pass.without));
    const { matrix: pixels } = fitCanvas(gl);
    const [across = 0, , , , , down = 0] = pixels;
    const matrixFor = ([x, y]: Point): Float32Array => Object.assign(Float32Array.from(pixels),
      { 0: across * camera.zoom, 5: down * camera.zoom, 12: across * (camera.x + x * camera.zoom) - 1, 13: down * (camera.y + y * camera.zoom) + 1 });
    const matrix = matrixFor([0, 0]);
    gl.clear(gl.COLOR_BUFFER_BIT);
    canvas.ariaBusy = String(this.background.isBusy);
    const notice = this.background.isBusy ? 'Loading the map…' : this.background.problem;
    const loading = byId('loading', HTMLElement);
    if (loading.textContent !== notice) Object.assign(loading, { textContent: notice, hidden: notice === '', className: this.background.isBusy ? '' : 'error' });
    if (!map) return;
    this.renderer.drawMap(map, matrix);
    const shift = group && this.shownDrag && shiftOf(this.shownDrag);
    this.renderer.draw(shift ? lists.slice(0, -1) : lists, matrix, map);
    if (!shift) return;
    // The map moves the other way, so that the halos read it where the labels now are.
    const [left, top, width, height] = this.session.state.area;
    this.renderer.draw([NO_LABELS, group], matrixFor(shift), { ...map, area: [left - shift[0], top - shift[1], width, height] });
  }
}
