// Keeps the canvas up to date with the scene, the selection, the camera and the drag.

import { noTexels, type Bundle } from '../../../integrations/web/src/bundle.js';
import { fitCanvas } from '../../../integrations/web/src/canvas.js';
import { partsOf, type DrawList } from '../../../integrations/web/src/draw-list.js';
import type { Box, Point } from '../../../integrations/web/src/geometry.js';
import { Renderer } from '../../../integrations/web/src/renderer.js';
import { k } from '../../../integrations/web/src/shaders.js';
import type { Camera } from './camera.js';
import { byId } from './dom.js';
import { Maps } from './maps.js';
import { complain } from './messages.js';
import { ask, type Drag, type Selected, type SentList } from './server.js';
import type { Session } from './session.js';

/** New fields are asked for once the camera has rested so long. */
const REST_MILLISECONDS = 100;

const canvas = byId('canvas', HTMLCanvasElement);

/** One of the program's two lists, with the page's copy of its atlas. */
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

const holds = (outer: Box, inner: Box): boolean =>
  outer.minX <= inner.minX && outer.minY <= inner.minY && outer.maxX >= inner.maxX && outer.maxY >= inner.maxY;

export class Picture {
  /** The drag that is under way, and the last step of it that could be drawn. */
  drag: Drag | undefined;
  shownDrag: Drag | undefined;
  selected: (Selected & { label: number }) | undefined;

  private readonly gl: WebGL2RenderingContext;
  private readonly renderer: Renderer;
  private readonly maps: Maps;
  private readonly own = new Mirror();
  private readonly others = new Mirror();
  private outlines: { label: number; outline: string; shape: Path2D }[] = [];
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
    this.maps = new Maps(gl.getParameter(gl.MAX_TEXTURE_SIZE) as number, () => { this.redraw(); });
    canvas.addEventListener('webglcontextrestored', () => { this.redraw(); });
    session.afterTask = () => this.fetch();
    camera.listeners.push(() => {
      this.redraw();
      clearTimeout(this.restTimer);
      this.restTimer = setTimeout(() => { session.refreshView(); }, REST_MILLISECONDS);
    });
    this.watchDensity();
  }

  /** The topmost label there, and its outline. The selected one comes first. */
  labelAt(place: Point): { label: number; outline: string } | undefined {
    const own = this.selected ? [{ ...this.selected, shape: new Path2D(this.selected.outline) }] : [];
    return [...this.outlines, ...own].reverse().find(({ shape }) => this.tester?.isPointInPath(shape, ...place));
  }

  /** It changes when the window moves to another screen. */
  private watchDensity(): void {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', () => {
      this.camera.moveBy(0, 0);
      this.watchDensity();
    }, { once: true });
  }

  private async fetch(): Promise<void> {
    const { session, camera, held, drag } = this;
    const { selected: label, othersVersion: version, state: { revision } } = session;
    const scale = 2 ** Math.round(Math.log2(camera.zoom * devicePixelRatio));
    const area = held?.version === version && held.scale === scale && holds(held.area, camera.seen()) ? undefined : camera.seen(0.5);
    const key = JSON.stringify([revision, label, drag]);
    if (!area && key === this.shownKey) return;
    this.shownKey = key;
    const [{ selected, others }, bundle] = await ask('view', {
      revision, scale, label, drag, heldSelected: this.own.revision, heldOthers: this.others.revision,
      ...area && { from: [area.minX, area.minY], to: [area.maxX, area.maxY] },
    });
    if (others && area) {
      this.others.take(others.list, bundle);
      this.outlines = others.outlines.map((one) => ({ ...one, shape: new Path2D(one.outline) }));
      this.held = { version, scale, area };
    }
    if (selected) this.own.take(selected.list, bundle);
    this.selected = selected && label !== undefined ? { ...selected, label } : undefined;
    this.shownDrag = drag;
    this.redraw();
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
    const lists = [this.others.list, this.selected && this.own.list].filter((list) => list !== undefined);
    if (lists.length === 0) return;
    const passes = lists.flatMap((list) => partsOf(list).passes);
    const map = this.maps.source(this.session.state, passes.filter((pass) => pass.features & k.Knockout).map((pass) => pass.without));
    const { matrix } = fitCanvas(gl);
    const [across = 0, , , , , down = 0] = matrix;
    Object.assign(matrix, { 0: across * camera.zoom, 5: down * camera.zoom, 12: across * camera.x - 1, 13: down * camera.y + 1 });
    gl.clear(gl.COLOR_BUFFER_BIT);
    canvas.ariaBusy = String(this.maps.isBusy);
    byId('loading', HTMLElement).hidden = !this.maps.isBusy;
    if (!map) return;
    this.renderer.drawMap(map, matrix);
    this.renderer.draw(lists, matrix, map);
  }
}
