// The strip that shows a style's colours against the distance from the letters' edge.

import { parseColor } from '../../../integrations/web/src/color.js';
import type { MapSource } from '../../../integrations/web/src/gl-maps.js';
import { fitCanvas } from '../../../integrations/web/src/canvas.js';
import { Renderer } from '../../../integrations/web/src/renderer.js';
import { stripOf } from '../../../integrations/web/src/strip.js';
import type { FullStyle } from '../../../integrations/web/src/style.js';
import { byId, h } from './dom.js';

const GROUND = '#b9bfa6';
const LINES = '#5f6a58';

/** Lines on a plain ground, for the halos that are made from the map. */
function sampleMap(width: number, height: number): MapSource {
  const imageOf = (colorAt: (y: number) => string): ImageData => new ImageData(
    Uint8ClampedArray.from({ length: 4 * height }, (_, i) => 255 * (parseColor(colorAt(i >> 2))[i & 3] ?? 1)), 1);
  const bare = imageOf(() => GROUND);
  const image = imageOf((y) => (y % 10 === 6 || y % 10 === 7 ? LINES : GROUND));
  return { image, width: 1, height, area: [0, 0, width, height], without: () => bare };
}

export class StripView {
  private readonly canvas = byId('strip', HTMLCanvasElement);
  private readonly gl = this.canvas.getContext('webgl2', { antialias: false, depth: false });
  private readonly renderer = this.gl && new Renderer(this.gl, { keepsState: false });
  private map: MapSource | undefined;
  private shown = '';

  constructor() {
    this.canvas.addEventListener('webglcontextrestored', () => { this.show(JSON.parse(this.shown) as FullStyle, true); });
  }

  show(given: FullStyle, evenIfSame = false): void {
    // The size and the spacing do not affect the strip, and a drag changes both.
    const style = { ...given, size: 1, spacing: 0 };
    if (JSON.stringify(style) === this.shown && !evenIfSame) return;
    // Reading the canvas's size forces a layout of the page, so it comes after the check above.
    const { gl, renderer, canvas: { clientWidth: width, clientHeight: height } } = this;
    if (!gl || !renderer || width === 0) return;
    this.shown = JSON.stringify(style);
    const { list, inside, outside } = stripOf(style, width, height);
    const { matrix } = fitCanvas(gl);
    renderer.drawMap(this.map ??= sampleMap(width, height), matrix);
    renderer.draw(list, matrix, this.map);
    byId('ticks', HTMLElement).replaceChildren(...[0, 1, 2, 3].map((step) => {
      const tick = h('span', {}, step === 0 ? 'edge' : `${Number((step * outside / 4).toFixed(2))}${step === 3 ? ' em' : ''}`);
      tick.style.left = `${100 * (inside + step * outside / 4) / (inside + outside)}%`;
      return tick;
    }));
  }
}
