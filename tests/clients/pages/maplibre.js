import { Map as MapView } from '../node_modules/maplibre-gl/dist/maplibre-gl.mjs';

import { copyOf, loadFonts, overlap, sheet } from './pictures.js';

const WIDTH = 1200;
const HEIGHT = 200;
const RANGE_EM = 24;

async function drawMap({ stack, text, size, halo }) {
  const container = document.createElement('div');
  container.style = `width: ${WIDTH}px; height: ${HEIGHT}px`;
  document.body.append(container);
  const map = new MapView({
    container,
    center: [0, 0],
    zoom: 4,
    attributionControl: false,
    localIdeographFontFamily: false,
    fadeDuration: 0,
    canvasContextAttributes: { preserveDrawingBuffer: true },
    style: {
      version: 8,
      glyphs: `${new URL('glyphs', location)}/{fontstack}/{range}.pbf`,
      sources: { inputs: { type: 'geojson', data: { type: 'Point', coordinates: [0, 0] } } },
      layers: [{
        id: 'label',
        type: 'symbol',
        source: 'inputs',
        layout: { 'text-field': text, 'text-font': stack, 'text-size': size, 'text-max-width': 99 },
        // Red is the letters with their halo, and green the letters alone.
        paint: { 'text-color': 'yellow', 'text-halo-color': 'red', 'text-halo-width': halo },
      }],
    },
  });
  await new Promise((resolve, reject) => {
    map.on('idle', resolve);
    map.on('error', (event) => reject(event.error));
  });
  const drawn = copyOf(map.getCanvas());
  container.remove();
  return drawn;
}

/** As MapLibre sets a line: centred, unkerned, and with advances cut to whole pixels at 24. */
function drawExpected(text, family, { size, halo, ascender }) {
  const context = Object.assign(sheet(WIDTH, HEIGHT), {
    font: `${size}px ${family}`, fillStyle: 'yellow', strokeStyle: 'red', lineWidth: 2 * halo,
    lineJoin: 'round',
  });
  const scale = size / RANGE_EM;
  const letters = [...text].map(
    (letter) => [letter, Math.floor(context.measureText(letter).width / scale + 1 / 128) * scale]);
  const baseline = HEIGHT / 2 + (Math.ceil(ascender * RANGE_EM) - 17) * scale;
  for (const paint of ['strokeText', 'fillText']) {
    let x = (WIDTH - letters.reduce((sum, [, advance]) => sum + advance, 0)) / 2;
    for (const [letter, advance] of letters) {
      context[paint](letter, x, baseline);
      x += advance;
    }
  }
  return context;
}

/** Draws a haloed label, and compares it with the browser's drawing of it and of `decoy`. */
export async function draw(options) {
  const drawn = await drawMap(options);
  const family = await loadFonts(options.fontFiles);
  const expected = drawExpected(options.text, family, options);
  return {
    halo: overlap(drawn, expected, 0),
    letters: overlap(drawn, expected, 1),
    decoy: overlap(drawn, drawExpected(options.decoy, family, options), 1),
  };
}
