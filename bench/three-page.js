// The page of bench/three.js. three.js itself is loaded, and has its context, before any clock starts.

import { OrthographicCamera, Scene, WebGLRenderer } from 'three';

const [WIDTH, HEIGHT] = [1280, 720];
const PARAGRAPH = 'The Kingdom of the Seven Swift Lakes lies between the mountains and the sea. Its quick brown foxes jump over lazy dogs, '
  + 'and 1,234 villagers (give or take 56) pack boxes with five dozen jugs of juice. Why? Nobody knows; but every Friday, just before '
  + 'dawn, a barge leaves Port Zephyr with the whole cargo, and it is back by Monday.';

const address = (name) => new URL(name, location.href).href;
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function makeView() {
  const renderer = new WebGLRenderer();
  renderer.setSize(WIDTH, HEIGHT);
  const [scene, camera, gl] = [new Scene(), new OrthographicCamera(0, WIDTH, HEIGHT, 0, -1, 1), renderer.getContext()];
  const pixels = new Uint8Array(4 * WIDTH * HEIGHT);
  /** Waits for the GPU. */
  const finish = () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  const inked = () => {
    gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    const count = pixels.reduce((sum, level, i) => sum + (i % 4 === 0 && level > 127), 0);
    if (count === 0) throw new Error('nothing was drawn');
    return count;
  };
  const render = () => renderer.render(scene, camera);
  render();
  finish();
  return { scene, gl, render, finish, inked };
}

async function load(library) {
  if (library === 'isoglyph/three') return import('isoglyph/three');
  const troika = await import('troika-three-text');
  troika.configureTextBuilder({ unicodeFontsURL: address('none') });
  return troika;
}

/** Adds to `clock.time` what the page spends on each message from a worker, with the promises that the message resolves. */
function timeMessages(clock) {
  const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, 'onmessage');
  Object.defineProperty(Worker.prototype, 'onmessage', {
    set(listener) {
      let start;
      set.call(this, (event) => {
        start = performance.now();
        listener(event);
      });
      // Microtasks run between two listeners.
      this.addEventListener('message', () => { clock.time += performance.now() - start; });
    },
  });
}

/**
 * `time` is the main thread's: the changes, `render`, and what follows in microtasks and in messages from workers. It leaves out
 * troika's layout, which is in a worker. Its new text shows a frame or more later, and `until laid out` is how long that takes.
 */
export async function frame(library) {
  const clock = { time: 0 };
  timeMessages(clock);
  const { BatchedText, Text } = await load(library);
  const view = makeView();
  const batch = new BatchedText();
  view.scene.add(batch);
  const texts = Array.from({ length: 2000 }, (_, i) => Object.assign(new Text(), { text: `Unit ${i}`, font: address('latin.ttf'), fontSize: 14, anchorX: 'center' }));
  for (const text of texts) batch.addText(text);
  await new Promise((resolve) => batch.sync(resolve));
  const frames = [];
  // With no GPU, drawing would take the cores from the script. The last frame is drawn, to show that both have the same text.
  const draws = ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'];
  for (const name of draws) view.gl[name] = () => undefined;
  for (let step = 0; step < 70; ++step) {
    let waiting = 100;
    const laidOut = Promise.withResolvers();
    const changed = texts.slice(100 * (step % 20), 100 * (step % 20 + 1));
    const count = () => { if (--waiting === 0) laidOut.resolve(); };
    clock.time = 0;
    const start = performance.now();
    texts.forEach(({ position }, i) => position.set(40 + (i * 97 + step * 3) % 1200, 30 + (i * 61 + step * 2) % 680, 0));
    changed.forEach((text, i) => {
      text.text = `Unit ${10_000 + (step * 7919 + i * 104_729) % 90_000}`;
      text.sync(count);
    });
    view.render();
    for (let turn = 0; turn < 4; ++turn) await undefined;
    const own = performance.now() - start;
    await laidOut.promise;
    const whole = performance.now() - start;
    view.finish();
    await pause(5);
    frames.push({ time: own + clock.time, 'of which in messages': clock.time, 'until laid out': whole });
  }
  for (const name of draws) delete view.gl[name];
  view.render();
  const inked = view.inked();
  return { ...Object.fromEntries(Object.keys(frames[0]).map((key) => [key, median(frames.slice(30).map((one) => one[key]))])), 'inked pixels': inked };
}

async function plainDrawer(view, font) {
  const { loadEngine, pixelMatrix, Renderer } = await import('isoglyph');
  const batch = (await loadEngine({ font })).createBatch();
  const renderer = new Renderer(view.gl);
  return async (text, size) => {
    const label = batch.add({ text, size, wrapWidth: 1200, fill: 'white', position: [20, 60] });
    await label.ready();
    const synced = performance.now();
    renderer.drawBatch(batch, pixelMatrix(WIDTH, HEIGHT));
    return synced;
  };
}

async function threeDrawer(view, font, library) {
  const { Text } = await load(library);
  return async (text, fontSize) => {
    const own = Object.assign(new Text(), { text, font, fontSize, maxWidth: 1200, overflowWrap: 'break-word', gpuAccelerateSDF: library === 'troika' });
    own.position.set(20, HEIGHT - 30, 0);
    view.scene.add(own);
    await new Promise((resolve) => own.sync(resolve));
    const synced = performance.now();
    view.render();
    return synced;
  };
}

const drawerOf = (view, font, library) => (library === 'isoglyph' ? plainDrawer : threeDrawer)(view, address(font), library);

/** `time` ends when the GPU has drawn, and so includes compiling the shaders. */
export async function first(library) {
  const view = makeView();
  const start = performance.now();
  const synced = await (await drawerOf(view, 'latin.ttf', library))(PARAGRAPH, 24);
  const submitted = performance.now();
  view.finish();
  return { time: performance.now() - start, 'until laid out': synced - start, 'until submitted': submitted - start, 'inked pixels': view.inked() };
}

/** The font is open and the shaders are compiled. `time` ends when the texels have been handed to WebGL, and the draw call made. */
export async function glyphs(library) {
  const view = makeView();
  const draw = await drawerOf(view, 'cjk.woff', library);
  const kanji = await (await fetch('kanji.txt')).text();
  await draw(kanji.slice(200), 32);
  view.finish();
  const start = performance.now();
  await draw(kanji.slice(0, 200), 32);
  return { time: performance.now() - start, 'inked pixels': view.inked() };
}
