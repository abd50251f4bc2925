import type { Cell } from './color.js';
import { partsOf, type DrawList, type ListParts, type Pass } from './draw-list.js';
import { UNIFORM } from './engine/batch-list.js';
import type { FrameOptions, LabelBatch } from './engine/batch.js';
import type { Matrix } from './geometry.js';
import { GlBatches, labelStarts } from './gl-batches.js';
import { GlLists } from './gl-lists.js';
import { GlMaps, type MapImage, type MapSource } from './gl-maps.js';
import { keepingState, link, setOwnState, type Gl, type Program } from './gl.js';
import { stageOf } from './list-builder.js';
import { k, shadersFor, withFeatures, type Shaders } from './shaders.js';

/** A texture is deleted when it has not been drawn for this long, while other textures have. */
const KEPT_MILLISECONDS = 10_000;

/** Everything that is lost when the context is lost. */
interface Resources {
  lists: GlLists;
  maps: GlMaps;
  batches?: GlBatches;
  hasCoarseGrid: boolean;
  /** Keyed by a stored list's own shaders, if it has any, and then by features. */
  programs: Map<Shaders | undefined, Map<number, Program>>;
}

interface View {
  matrix: Matrix;
  viewport: Cell;
  /** The number of target pixels per label pixel. */
  scale: number;
  /** The feature bits that the matrix and the GPU require. */
  features: number;
}

function checkMatrix(matrix: Matrix): void {
  if ((matrix as Matrix | undefined)?.length !== 16 || !matrix.every(Number.isFinite)) {
    throw new Error('the matrix must be 16 numbers, column by column, as from fitCanvas or pixelMatrix');
  }
}

const viewportOf = (gl: Gl): Cell => [...gl.getParameter(gl.VIEWPORT) as Int32Array | null ?? [0, 0, 0, 0]] as Cell;

function viewOf(gl: Gl, matrix: Matrix, { hasCoarseGrid }: Resources): View {
  checkMatrix(matrix);
  const viewport = viewportOf(gl);
  const [, , width, height] = viewport;
  const [a = 0, b = 0, , depthByX, c = 0, d = 0, , depthByY] = matrix;
  const area = Math.abs(a * d - b * c) * width * height;
  const squares = (a * a + c * c) * width ** 2 + (b * b + d * d) * height ** 2;
  const isFlat = depthByX === 0 && depthByY === 0;
  const keepsShapes = isFlat && 2 * area > 0.9999 * squares;
  return {
    matrix, viewport,
    scale: isFlat ? Math.sqrt(area) / 2 : Infinity,
    features: (keepsShapes ? 0 : k.Perspective) | (hasCoarseGrid ? k.CoarseGrid : 0),
  };
}

function imageFor(pass: Pick<Pass, 'features' | 'without'>, map: MapSource | undefined): MapImage | undefined {
  if (!(pass.features & k.MapHaloPass)) return undefined;
  if (!map) throw new Error('a halo of these labels is made from the map; pass the map to draw');
  if (!(pass.features & k.Knockout)) return map.image;
  if (!map.without) throw new Error('a knockout needs the map without its layers; give the map a `without`');
  return map.without(pass.without);
}

const mustEraseFirst = (features: number, map: MapSource | undefined): boolean => Boolean(map?.hasAlpha && features & (k.Blur | k.Knockout));

export interface DrawBatchOptions extends FrameOptions {
  /** For halos that are made from the map. Its `area` is in pixels of the viewport. */
  map?: MapSource;
}

export interface RendererOptions {
  /**
   * Whether the renderer restores the context's state. Reading the state makes the browser wait for the GPU. So turn
   * this off if nothing else draws in the context, or if the other code sets all its own state.
   */
  keepsState?: boolean;
}

/**
 * Draws into the bound framebuffer of the caller's context, and blends premultiplied colour. While the context is lost,
 * the renderer draws nothing. Afterwards it uploads what it needs again.
 */
export class Renderer {
  readonly #gl: Gl;
  readonly #keepsState: boolean;
  #resources: Resources | undefined;
  readonly #onLost = (event: Event): void => {
    // Without this, the browser would never give the context back.
    event.preventDefault();
    this.#resources?.batches?.forget();
    this.#resources = undefined;
  };

  constructor(gl: WebGL2RenderingContext, { keepsState = true }: RendererOptions = {}) {
    if (!(gl instanceof WebGL2RenderingContext)) throw new Error('isoglyph needs a context from getContext("webgl2")');
    this.#gl = gl;
    this.#keepsState = keepsState;
    gl.canvas.addEventListener('webglcontextlost', this.#onLost);
  }

  /**
   * Draws one or several lists. The effects of all the lists are drawn before any letters. `map` is for halos that are
   * made from the map.
   */
  draw(lists: DrawList | readonly DrawList[], matrix: Matrix, map?: MapSource): void {
    const gl = this.#gl;
    // The caller may draw its layers when it is asked for them, so ask before changing the context's state.
    const jobs = [lists].flat().map(partsOf)
      .flatMap((list, place) => list.passes.map((pass) => ({ list, place, pass, image: imageFor(pass, map) })));
    jobs.sort((a, b) => stageOf(a.pass.features) - stageOf(b.pass.features));
    this.#withResources((resources) => {
      const view = viewOf(gl, matrix, resources);
      for (const { list, place, pass, image } of jobs) {
        const frame = image && map && resources.maps.bindFor(pass, image, map, view.scale);
        resources.lists.bind(list, place);
        const drawPart = (more: number, first: number, count: number): void => {
          this.#use(resources, pass, more, list, view, frame);
          gl.drawElements(gl.TRIANGLES, count * 1.5, gl.UNSIGNED_INT, first * 6);
        };
        if (!mustEraseFirst(pass.features, map)) {
          drawPart(0, pass.firstVertex, pass.vertexCount);
          continue;
        }
        // One blend cannot replace the destination with a translucent colour, so erase first.
        pass.labels.reduce((first, count) => {
          gl.blendFunc(gl.ZERO, gl.ONE_MINUS_SRC_ALPHA);
          drawPart(k.Erase, first, count);
          gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
          drawPart(0, first, count);
          return first + count;
        }, pass.firstVertex);
      }
    });
  }

  /**
   * Brings the batch up to date for this matrix and the viewport, and draws it. Returns how many labels in view still wait
   * for a font or for glyphs: draw again until there are none.
   */
  drawBatch(batch: LabelBatch, matrix: Matrix, { map, ...frame }: DrawBatchOptions = {}): number {
    const gl = this.#gl;
    if (typeof (batch as Partial<LabelBatch> | undefined)?.update !== 'function') throw new Error('drawBatch takes what engine.createBatch returns');
    checkMatrix(matrix);
    if (gl.isContextLost()) return 0;
    const [, , width, height] = viewportOf(gl);
    const list = batch.update({ ...frame, matrix, width, height });
    if (list.passes.length === 0) return list.waiting;
    // Read the list's arrays before anything else uses the engine. The map's `without` may use it.
    const starts = list.passes.map((pass) => (mustEraseFirst(pass.features, map) ? labelStarts(list, pass) : undefined));
    const readsMap = list.passes.some(({ features }) => features & k.Knockout);
    const upload = (resources: Resources): GlBatches => {
      (resources.batches ??= new GlBatches(gl, resources.hasCoarseGrid)).upload(batch, list);
      return resources.batches;
    };
    if (readsMap) this.#withResources(upload);
    const images = list.passes.map((pass) => imageFor(pass, map));
    this.#withResources((resources) => {
      const batches = upload(resources);
      list.passes.forEach((pass, i) => {
        const image = images[i];
        if (image && map) pass.uniforms.set(resources.maps.bindFor(pass, image, map, 1), UNIFORM.mapFrame);
        (starts[i] ?? [0, pass.quadCount]).reduce((first, end) => {
          for (const erases of starts[i] ? [1, 0] : [0]) {
            pass.uniforms[UNIFORM.erases] = erases;
            gl.blendFunc(erases ? gl.ZERO : gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
            batches.draw(batch, pass, first, end);
          }
          return end;
        });
      });
    });
    return list.waiting;
  }

  /** Draws the map itself. */
  drawMap(map: MapSource, matrix: Matrix): void {
    this.#withResources((resources) => { resources.maps.draw(map, matrix, viewOf(this.#gl, matrix, resources).scale); });
  }

  /** Frees everything that the renderer holds on the GPU. Do not use the renderer again. */
  dispose(): void {
    this.#gl.canvas.removeEventListener('webglcontextlost', this.#onLost);
    if (!this.#resources) return;
    const { lists, maps, batches, programs } = this.#resources;
    this.#resources = undefined;
    lists.dispose();
    maps.dispose();
    batches?.dispose();
    for (const family of programs.values()) family.forEach(({ name }) => { this.#gl.deleteProgram(name); });
  }

  #withResources(work: (resources: Resources) => unknown): void {
    const gl = this.#gl;
    if (gl.isContextLost()) return;
    const run = (): void => {
      setOwnState(gl);
      const resources = this.#resources ??= {
        lists: new GlLists(gl), maps: new GlMaps(gl), hasCoarseGrid: gl.getParameter(gl.SUBPIXEL_BITS) < 8, programs: new Map(),
      };
      work(resources);
      for (const part of [resources.lists, resources.maps]) part.releaseUnusedSince(performance.now() - KEPT_MILLISECONDS);
    };
    try {
      if (this.#keepsState) keepingState(gl, run);
      else run();
    } catch (error) {
      // The context can be lost at any moment, and then every query returns null.
      if (!gl.isContextLost()) throw error;
    }
  }

  #use({ programs }: Resources, pass: Pass, more: number, list: ListParts, view: View, frame: Cell | undefined): void {
    const gl = this.#gl;
    const features = pass.features | view.features | more;
    const family = programs.get(pass.shaders) ?? new Map<number, Program>();
    const program = family.get(features) ?? link(gl, pass.shaders ? withFeatures(pass.shaders, features) : shadersFor(features));
    programs.set(pass.shaders, family.set(features, program));
    gl.useProgram(program.name);
    gl.uniformMatrix4fv(program.uniform('u_matrix'), false, view.matrix);
    gl.uniform4fv(program.uniform('u_viewport'), view.viewport);
    gl.uniform2f(program.uniform('u_texel'), 1 / list.atlas.width, 1 / list.atlas.height);
    if (frame) gl.uniform4fv(program.uniform('u_map_frame'), frame);
  }
}
