import { pixelMatrix } from './geometry.js';

const AXES = [['width', 'left', 'right'], ['height', 'top', 'bottom']] as const;

/** The size of the canvas's content box along one axis, in device pixels. */
function pixelsAlong(canvas: HTMLCanvasElement, [size, first, last]: typeof AXES[number]): number {
  const style = getComputedStyle(canvas);
  const length = (name: string): number => parseFloat(style.getPropertyValue(name));
  const inset = (side: string): number => length(`padding-${side}`) + length(`border-${side}-width`);
  const insets = inset(first) + inset(last);
  const content = length(size) - (style.boxSizing === 'border-box' ? insets : 0);
  const box = canvas.getBoundingClientRect();
  const isTransformed = Math.abs(box[size] - insets - content) > 0.02;
  // The browser puts each edge on a whole pixel.
  const [from, to] = isTransformed ? [0, content] : [box[first] + inset(first), box[last] - inset(last)];
  return Math.max(Math.round(to * devicePixelRatio) - Math.round(from * devicePixelRatio), 1);
}

/**
 * Gives the canvas one pixel per device pixel, and sets the viewport. Returns a `matrix` for labels in CSS pixels, and
 * the `scale` to pass to `prepare`.
 */
export function fitCanvas(gl: WebGL2RenderingContext): { matrix: number[]; scale: number } {
  const { canvas } = gl;
  if (!(canvas instanceof HTMLCanvasElement)) throw new Error('only a canvas in a page can be fitted');
  const isShown = canvas.getClientRects().length > 0;
  const [width, height] = isShown ? [pixelsAlong(canvas, AXES[0]), pixelsAlong(canvas, AXES[1])] : [canvas.width, canvas.height];
  if (canvas.width !== width || canvas.height !== height) {
    const before = AXES.map(([size]) => [size, getComputedStyle(canvas)[size]] as const);
    Object.assign(canvas, { width, height });
    // A canvas whose CSS size follows its number of pixels would grow at each call, so fix its CSS size.
    for (const [size, length] of before) if (getComputedStyle(canvas)[size] !== length) canvas.style[size] = length;
  }
  gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
  return { matrix: pixelMatrix(width / devicePixelRatio, height / devicePixelRatio), scale: devicePixelRatio };
}
