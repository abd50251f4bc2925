import { fitCanvas, loadAtlas, prepare, Renderer, type Atlas, type DrawList, type Style } from '../src/index.js';
// These two are not in the package.
import { stripOf } from '../src/strip.js';
import { styleOf } from '../src/style.js';

const text = (id: string): string => (document.getElementById(id) as HTMLInputElement).value;
const number = (id: string): number => Number(text(id));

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
  document.getElementById('warning')?.replaceChildren(message);
}

function keepDrawn(id: string, listFor: (width: number, height: number, scale: number) => DrawList): void {
  const canvas = document.getElementById(id) as HTMLCanvasElement;
  const gl = canvas.getContext('webgl2', { antialias: false });
  if (!gl) throw new Error('this browser has no WebGL2');
  const renderer = new Renderer(gl);
  const draw = (): void => {
    const { matrix, scale } = fitCanvas(gl);
    gl.clear(gl.COLOR_BUFFER_BIT);
    renderer.draw(listFor(canvas.clientWidth, canvas.clientHeight, scale), matrix);
  };
  for (const type of ['input', 'resize']) addEventListener(type, draw);
  canvas.addEventListener('webglcontextrestored', draw);
  draw();
}

function centred(atlas: Atlas, width: number, height: number, scale: number): DrawList {
  const style = chosenStyle();
  const baseline = height / 2 + (style.size ?? 0) * (0.3 - 0.58 * (text('text').split('\n').length - 1));
  return prepare(atlas, [{ text: text('text'), style, position: [width / 2, baseline], align: 'center', curvature: number('curvature') }],
    { scale, onWarning: showWarning });
}

addEventListener('input', () => { showWarning(''); });
for (const type of ['sdf', 'mtsdf']) {
  const atlas = await loadAtlas(`${type}.json`);
  keepDrawn(type, (...sizes) => centred(atlas, ...sizes));
}
keepDrawn('strip', (width, height) => stripOf(styleOf(chosenStyle(), {}, showWarning), width, height).list);
document.body.dataset['ready'] = '';
