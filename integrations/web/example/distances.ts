import { bakeAtlas, fitCanvas, loadAtlas, prepare, Renderer, type Atlas, type DrawList, type Style } from '../src/index.js';
// These two are not in the package.
import { stripOf } from '../src/strip.js';
import { styleOf } from '../src/style.js';
import { messageOf, number, show, text } from './dom.js';
import { filesFor } from './fonts.js';

type FieldType = 'sdf' | 'mtsdf';

let baked: { text: string } & Record<FieldType, Atlas> | undefined;

function chosenStyle(): Style {
  const outlines = [1, 2].map((band) => ({ width: number(`width-${band}`), color: text(`color-${band}`) }));
  const [first, second] = [number('width-1'), number('width-1') + number('width-2')];
  return {
    size: 2 ** number('size'), spacing: second, antialias: number('antialias'), thickness: number('thickness'), fill: text('fill'),
    glow: { width: number('width-3'), color: text('color-3') },
    ...text('look') === 'bands' ? { outlines } : { ramp: [[0, text('fill')], [first, text('color-1')], [second, text('color-2')]] },
  };
}

function showWarning(message: string): void {
  show('warning', message);
}

function keepDrawn(id: string, listFor: (width: number, height: number, scale: number) => DrawList | []): () => void {
  const canvas = document.getElementById(id) as HTMLCanvasElement;
  const gl = canvas.getContext('webgl2', { antialias: false });
  if (!gl) throw new Error('this browser has no WebGL2');
  const renderer = new Renderer(gl);
  const draw = (): void => {
    const { matrix, scale } = fitCanvas(gl);
    gl.clear(gl.COLOR_BUFFER_BIT);
    renderer.draw(listFor(canvas.clientWidth, canvas.clientHeight, scale), matrix);
  };
  canvas.addEventListener('webglcontextrestored', draw);
  return draw;
}

function centred(type: FieldType, width: number, height: number, scale: number): DrawList | [] {
  if (!baked) return [];
  const style = chosenStyle();
  const baseline = height / 2 + (style.size ?? 0) * (0.3 - 0.58 * (baked.text.split('\n').length - 1));
  return prepare(baked[type], [{ text: baked.text, style, position: [width / 2, baseline], align: 'center', curvature: number('curvature') }],
    { scale, onWarning: showWarning });
}

async function bake(type: FieldType, typed: string): Promise<Atlas> {
  // The baker needs some text, even when none is typed.
  const { json, pages } = await bakeAtlas({ fonts: await filesFor(typed, 700), strings: [...typed.split('\n'), ' '], type, size: 32, range: 24 });
  const [address = '', image = ''] = [json, pages[0]?.png ?? ''].map((part) => URL.createObjectURL(new Blob([part])));
  return loadAtlas(address, { image }).finally(() => { for (const one of [address, image]) URL.revokeObjectURL(one); });
}

const draws = [
  ...(['sdf', 'mtsdf'] as const).map((type) => keepDrawn(type, (...sizes) => centred(type, ...sizes))),
  keepDrawn('strip', (width, height) => stripOf(styleOf(chosenStyle(), {}, showWarning), width, height).list),
];

async function redraw(): Promise<void> {
  const typed = text('text');
  if (typed !== baked?.text) {
    delete document.body.dataset['ready'];
    const [sdf, mtsdf] = await Promise.all([bake('sdf', typed), bake('mtsdf', typed)]);
    if (typed !== text('text')) return;
    baked = { text: typed, sdf, mtsdf };
    showWarning('');
  }
  for (const draw of draws) draw();
  document.body.dataset['ready'] = '';
}

const refresh = (): void => { redraw().catch((error: unknown) => { showWarning(messageOf(error)); }); };
for (const type of ['input', 'resize']) addEventListener(type, refresh);
refresh();
