// Draws with the package's engine, as an empty project has installed it.

import { bakeAtlas, fitCanvas, loadAtlas, loadEngine, pixelMatrix, prepare, Renderer } from '/work/node_modules/isoglyph/dist/index.js';

import { loadImage, makeContext, readPixels } from './canvas.js';

async function start(width, height, options = {}) {
  const gl = makeContext(width, height);
  const reports = [];
  const engine = await loadEngine({ onWarning: (one) => reports.push(one), onError: ({ message }) => reports.push(`error: ${message}`), ...options });
  const [renderer, batch] = [new Renderer(gl), engine.createBatch()];
  const draw = (frame) => {
    const { matrix } = fitCanvas(gl);
    gl.clear(gl.COLOR_BUFFER_BIT);
    if (frame?.map) renderer.drawMap(frame.map, matrix);
    return renderer.drawBatch(batch, matrix, frame);
  };
  return { gl, engine, renderer, batch, reports, draw };
}

const nextTask = () => new Promise((resolve) => setTimeout(resolve));
const bytesOf = async (name) => (await fetch(name)).arrayBuffer();

export async function draw({ scene, stylesheets = [], images = {}, ground, mapHasAlpha }) {
  const { gl, engine, batch, reports, draw: drawFrame } = await start(scene.width, scene.height);
  for (const address of stylesheets) await engine.addStylesheet(address);
  for (const [name, address] of Object.entries(images)) engine.addImage(name, await bytesOf(address));
  const labels = scene.labels.map((label) => batch.add(label));
  await batch.ready();
  const [bare, image] = ground ? await Promise.all([ground, 'whole.png'].map(loadImage)) : [];
  const map = image && { image, width: image.width, height: image.height, hasAlpha: mapHasAlpha, without: () => bare };
  const waiting = drawFrame({ time: scene.time, map });
  await nextTask();
  return { ...readPixels(gl), reports, waiting, layouts: labels.map((label) => label.layOut()) };
}

/** Reaches the scene from other labels, through every setter, with frames in between, and then through a lost context. */
export async function drawAfterChanges({ scene }) {
  const { gl, batch, draw: drawFrame } = await start(scene.width, scene.height);
  const spare = Array.from({ length: 300 }, (_, i) => batch.add({ text: String.fromCodePoint(0x100 + i), font: scene.labels[0].font, size: 150, position: [9, 99] }));
  const labels = scene.labels.map(({ font }) => batch.add({ text: 'Before', font, style: 'neon', box: { width: 20 } }));
  await batch.ready();
  drawFrame();
  for (const label of spare) label.dispose();
  for (const [i, label] of labels.entries()) {
    const { text, position, rotation = 0, opacity = 1, reveal = Infinity, box, ...keys } = scene.labels[i];
    label.set({ ...keys, style: keys.style, box: box && { ...box, width: 5 } });
    label.setVisible(false);
    label.setTint(1, 0, 0);
    label.setClip({ left: 0, top: 0, right: 1, bottom: 1 });
    label.setPoses([{ y: 1, fill: [0, 1, 0] }]);
    label.setAnimations([{ kind: 'wave', amount: 1 }]);
    drawFrame();
    label.setText(text);
    if (box) label.setBoxSize(box.width, box.height);
    label.setTransform({ translation: position, rotation, scale: 2, axes: [[0.5, 0], [0, 0.5]] });
    label.setOpacity(opacity);
    label.setReveal(reveal);
    label.setVisible(true);
    drawFrame();
    label.setTint(1, 1, 1);
    label.setClip(null);
    label.setPoses([]);
    label.setAnimations([]);
  }
  drawFrame();
  const before = readPixels(gl);
  const loser = gl.getExtension('WEBGL_lose_context');
  const event = (type) => new Promise((resolve) => gl.canvas.addEventListener(type, resolve));
  await Promise.all([event('webglcontextlost'), loser.loseContext()]);
  drawFrame();
  await nextTask();
  await Promise.all([event('webglcontextrestored'), loser.restoreContext()]);
  drawFrame();
  return [before, readPixels(gl)];
}

export async function drawInWorker({ scene }) {
  if (globalThis.document) {
    const source = `const { drawInWorker } = await import('${import.meta.url}');
      postMessage(await drawInWorker(${JSON.stringify({ scene })}).catch(String));`;
    const worker = new Worker(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })), { type: 'module' });
    return new Promise((resolve, reject) => Object.assign(worker, { onmessage: ({ data }) => resolve(data), onerror: reject }));
  }
  const gl = new OffscreenCanvas(scene.width, scene.height).getContext('webgl2', { antialias: false });
  const batch = (await loadEngine()).createBatch();
  for (const label of scene.labels) batch.add({ ...label, font: new URL(`/work/${label.font}`, import.meta.url) });
  await batch.ready();
  new Renderer(gl).drawBatch(batch, pixelMatrix(scene.width, scene.height));
  return { ...readPixels(gl), isIsolated: crossOriginIsolated };
}

/** As a game would: it only draws, and never waits. */
export async function typeOn({ stylesheet, texts }) {
  const { gl, engine, batch, draw: drawFrame } = await start(400, 80);
  const link = Object.assign(document.createElement('link'), { rel: 'stylesheet', href: stylesheet });
  await new Promise((resolve) => { document.head.appendChild(link).onload = resolve; });
  await engine.addStylesheet(document);
  const label = batch.add({ text: '', position: [10, 50] });
  const steps = [];
  for (const text of texts) {
    label.set({ text });
    const waited = drawFrame({ glyphBudget: 1 });
    const meanwhile = readPixels(gl).base64;
    while (drawFrame({ glyphBudget: 1 }) > 0) await nextTask();
    steps.push({ waited, meanwhile, then: readPixels(gl).base64, missing: label.layOut().missing });
  }
  return steps;
}

export async function drawWithFailures({ scene, broken }) {
  const { gl, batch, reports, draw: drawFrame } = await start(scene.width, scene.height);
  const bad = broken.map((keys) => batch.add({ text: 'Lost', position: [20, 50], ...keys }));
  for (const label of scene.labels) batch.add(label);
  await batch.ready();
  const waiting = drawFrame();
  const messages = await Promise.all(bad.map((label) => label.ready().then(() => 'drawn', ({ message }) => message)));
  await nextTask();
  return { ...readPixels(gl), waiting, messages, reports };
}

/** Gives the bytes in use and the GPU's objects after each of several rounds, and after all is disposed. */
export async function leak({ font }) {
  const { gl, engine, renderer, batch: first } = await start(200, 100, { font });
  first.dispose();
  let objects = 0;
  for (const kind of ['Texture', 'Buffer', 'Program', 'Sampler', 'VertexArray']) {
    for (const [verb, step] of [['create', 1], ['delete', -1]]) {
      const own = gl[verb + kind].bind(gl);
      gl[verb + kind] = (object) => {
        if (step > 0 || object) objects += step;
        return own(object);
      };
    }
  }
  const rounds = [];
  for (let round = 0; round < 6; ++round) {
    const batch = engine.createBatch({ atlasPages: 1 });
    const labels = Array.from({ length: 50 }, (_, i) => batch.add({ text: `[b]${round}[/b] [url]of ${i}[/url]`, markup: true, style: 'sticker', position: [i, 50], wrapWidth: 90 }));
    await batch.ready();
    await batch.warm({ text: 'xyz', style: 'gold' });
    for (const [i, label] of labels.entries()) {
      label.geometry().quadsOf(0, 4);
      label.setText(`${round * i}`);
      label.geometry().move({ index: 0 }, 'right');
      label.setAnimations([{ kind: 'shake' }]);
      label.layOut();
      try {
        label.set({ fill: 'no colour' });
      } catch {
        label.setOpacity(0.5);
      }
    }
    renderer.drawBatch(batch, fitCanvas(gl).matrix);
    const during = engine.bytesInUse;
    for (const label of labels.slice(25)) label.dispose();
    batch.dispose();
    rounds.push({ during, bytes: engine.bytesInUse, objects });
  }
  renderer.drawBatch(engine.createBatch(), fitCanvas(gl).matrix);
  engine.dispose();
  renderer.dispose();
  return { rounds, objects };
}

export async function bakeAndDraw({ font, scene }) {
  const gl = makeContext(scene.width, scene.height);
  const { json, pages } = await bakeAtlas({ fonts: [{ font: await bytesOf(font) }], type: 'mtsdf', size: 40, range: 20 });
  const [address, image] = [json, pages[0].png].map((part) => URL.createObjectURL(new Blob([part])));
  new Renderer(gl).draw(prepare(await loadAtlas(address, { image }), scene.labels), fitCanvas(gl).matrix);
  return readPixels(gl);
}
