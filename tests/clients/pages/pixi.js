import { Application, Assets, BitmapText } from '../node_modules/pixi.js/dist/pixi.mjs';

import { copyOf, loadFonts, overlap, sheet } from './pictures.js';

const WIDTH = 1200;
const HEIGHT = 240;
const MARGIN = 20;

/** Draws `text` from a BMFont, and compares it with the browser's, kerned and not. */
export async function draw({ descriptor, face, fontFile, text, size }) {
  const app = new Application();
  await app.init({ width: WIDTH, height: HEIGHT, background: 0, preference: 'webgl' });
  const font = await Assets.load(descriptor);
  app.stage.addChild(new BitmapText({
    text, x: MARGIN, y: MARGIN, style: { fontFamily: face, fontSize: size, fill: 'white' },
  }));
  app.render();
  const drawn = copyOf(app.canvas);

  // PixiJS shifts a line down by this much, in the atlas's pixels.
  const atlasSize = font.baseMeasurementFontSize;
  const centring = (font.lineHeight - atlasSize) / 2;
  const shift = font.baseLineOffset + (centring >= font.baseLineOffset ? centring : 0);
  const base = font.lineHeight - font.baseLineOffset;
  const family = await loadFonts([fontFile]);
  const match = (fontKerning) => {
    const expected = Object.assign(sheet(WIDTH, HEIGHT), {
      font: `${size}px ${family}`, fillStyle: 'white', fontKerning,
    });
    expected.fillText(text, MARGIN, MARGIN + (shift + base) * size / atlasSize);
    return overlap(drawn, expected, 0);
  };
  return { kerned: match('normal'), unkerned: match('none'), field: font.distanceField };
}
