// The canvas: one label, wrapped, bent, and fitted to the view.

import { fitCanvas, Renderer, type BatchLabel, type Engine, type LabelBatch, type RichLabel, type RichStyle } from '../src/index.js';
import { BENDS } from './bends.js';

const SIZE = 100;
/** Room for the tabs above the text, and for the caption below it. */
const BAR_PIXELS = 40;

export interface Content {
  label: RichLabel & { text: string; style: RichStyle };
  bend: string;
  amount: number;
}

/** Every twentieth of an em is a line, and the colour fades with the distance. */
export const FIELD_STYLE: RichStyle = {
  fill: '#ffffff',
  ramp: [[-0.06, '#ffffff'], [0, '#ffd9a0'], ...[0, 1, 2, 3, 4, 5].flatMap((band): [number, string][] => {
    const [color, at] = [`hsl(${215 + 14 * band} 70% ${52 - 7 * band}%)`, 50 * band];
    return [[at / 1000, '#0b1020'], [(at + 4) / 1000, '#0b1020'], [(at + 4) / 1000, color], [(at + 50) / 1000, color]];
  })],
};

/** How far a style paints beyond the letters' boxes, in em. */
function reachOf({ outlines, glow, shadow, halo, ramp }: RichStyle): number {
  const bands = [outlines ?? []].flat().reduce((sum, { width = 0.05 }) => sum + width, 0);
  return 0.1 + Math.max(bands + Math.hypot(...shadow?.offset ?? [0]), glow?.width ?? 0, halo?.width ?? 0, ramp?.at(-1)?.[0] ?? 0);
}

export class Stage {
  readonly #gl: WebGL2RenderingContext;
  readonly #renderer: Renderer;
  readonly #batch: LabelBatch;
  readonly #shown: BatchLabel;
  /**
   * Each change is first tried on this hidden label, so that a mistake or a font that is still loading leaves the
   * picture unchanged.
   */
  readonly #trial: BatchLabel;
  #turn = 0;
  #frame = 0;
  #isAnimated = false;

  constructor(private readonly canvas: HTMLCanvasElement, engine: Engine) {
    const gl = canvas.getContext('webgl2', { antialias: false });
    if (!gl) throw new Error('this browser has no WebGL2');
    this.#gl = gl;
    this.#renderer = new Renderer(gl, { keepsState: false });
    this.#batch = engine.createBatch();
    [this.#shown, this.#trial] = [this.#batch.add({ text: '' }), this.#batch.add({ text: '' })];
    this.#shown.setVisible(false);
    this.#trial.setVisible(false);
    canvas.addEventListener('webglcontextrestored', () => { this.#draw(); });
  }

  /**
   * Returns the text without its tags, and the characters that no font has. Returns nothing if a later call has
   * overtaken this call.
   */
  async show({ label, bend, amount }: Content): Promise<{ text: string; missing: string[] } | undefined> {
    const turn = ++this.#turn;
    const trial = this.#trial;
    const straight = { ...label, size: SIZE, align: 'center', balance: true, wrapWidth: 0, curvature: 0, path: null, warp: null } as const;
    trial.set(straight);
    await trial.ready();
    const whole = trial.layOut();
    if (turn !== this.#turn || !whole) return undefined;

    const [width, height] = [this.canvas.clientWidth, Math.max(this.canvas.clientHeight - 2 * BAR_PIXELS, 1)];
    // Choose the number of lines that gives the text the view's aspect ratio. A word is broken only if it is very long.
    const lines = Math.max(Math.round(Math.sqrt(whole.width / whole.height * height / width * (bend === 'Straight' ? 0.7 : 0.3))), 1);
    const wrapWidth = lines > 1 ? SIZE * Math.max(1.25 * whole.width / lines, 9) : 0;
    trial.set({ wrapWidth });
    const keys = { ...straight, wrapWidth, ...BENDS[bend]?.(amount, Math.max(trial.layOut()?.width ?? 0, 1), SIZE) };
    trial.set(keys);
    const geometry = trial.geometry();
    if (!geometry) return undefined;

    const corners = geometry.quadsOf(0, geometry.text.length).flat();
    const margin = SIZE * reachOf(label.style);
    const [[left, right], [top, bottom]] = ([0, 1] as const).map((axis) => corners.reduce<[number, number]>(
      ([least, most], corner) => [Math.min(least, corner[axis] - margin), Math.max(most, corner[axis] + margin)], [Infinity, -Infinity])) as [[number, number], [number, number]];
    const scale = Math.min(0.96 * width / (right - left), height / (bottom - top));
    this.#shown.set(keys);
    this.#shown.setVisible(corners.length > 0);
    if (corners.length > 0) this.#shown.setTransform({ scale, translation: [(width - scale * (left + right)) / 2, BAR_PIXELS + (height - scale * (top + bottom)) / 2] });
    this.#isAnimated = Boolean(label.style.noise) || (label.markup === true && /\[(wave|shake|tornado|pulse|rainbow)/.test(label.text));
    this.#draw();
    return { text: geometry.text, missing: whole.missing };
  }

  #draw(): void {
    cancelAnimationFrame(this.#frame);
    const { matrix } = fitCanvas(this.#gl);
    this.#gl.clear(this.#gl.COLOR_BUFFER_BIT);
    const moves = this.#isAnimated && !matchMedia('(prefers-reduced-motion: reduce)').matches;
    this.#renderer.drawBatch(this.#batch, matrix, { time: moves ? performance.now() / 1000 : 0 });
    if (moves) this.#frame = requestAnimationFrame(() => { this.#draw(); });
  }
}
