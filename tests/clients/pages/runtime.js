// Draws with the package, as an empty project has installed it.

import * as isoglyph from '/work/node_modules/isoglyph/dist/index.js';

import { loadImage, makeContext, readPixels } from './canvas.js';

const { fitCanvas, loadAtlas, loadScene, prepare, Renderer } = isoglyph;

export async function draw({ atlas, scene, textures }) {
  const gl = makeContext(scene.width, scene.height);
  const { matrix, scale } = fitCanvas(gl);
  const warnings = [];
  const list = prepare(await loadAtlas(atlas, { textures }), scene.labels,
    { scale, time: scene.time, styles: scene.styles, onWarning: (one) => warnings.push(one) });
  const renderer = new Renderer(gl);
  let map;
  if (scene.background) {
    const [bare, image] = await Promise.all(['ground.png', 'whole.png'].map(loadImage));
    map = { image, width: image.width, height: image.height, without: () => bare };
    renderer.drawMap(map, matrix);
  }
  renderer.draw(list, matrix, map);
  return { ...readPixels(gl), warnings };
}

export async function layOut({ atlas, labels }) {
  const loaded = await loadAtlas(atlas);
  return labels.map((label) => isoglyph.layOut(loaded, label, { onWarning() {} }));
}

/** By topic, the layout of each test vector. */
export async function layOutVectors({ layouts }) {
  const [atlases, topics] = [{}, {}];
  for (const [topic, cases] of Object.entries(layouts)) {
    topics[topic] = [];
    for (const { atlas, text, spacing, lineHeight, wrapWidth, align } of cases) {
      atlases[atlas] ??= await loadAtlas(`vector-${atlas}.atlas.json`);
      topics[topic].push(isoglyph.layOut(atlases[atlas], { text, spacing, lineHeight, wrapWidth, align }, { onWarning() {} }));
    }
  }
  return topics;
}

export async function acceptsStyles({ atlas, styles }) {
  const loaded = await loadAtlas(atlas);
  return styles.map((style) => {
    try {
      prepare(loaded, [{ text: 'a', style }], { onWarning() {} });
      return true;
    } catch (error) {
      // A TypeError, for one, would be a bug and no refusal.
      if (error.cause.constructor !== Error) throw error;
      return false;
    }
  });
}

/** The SHA-256 of the first bytes of the atlas's texture. The page has no OffscreenCanvas, and a worker has no document. */
export async function digestOfTexels({ atlas, length, inWorker }) {
  if (inWorker) {
    const source = `const { digestOfTexels } = await import('${import.meta.url}');
      postMessage(await digestOfTexels(${JSON.stringify({ atlas: new URL(atlas, location).href, length })}).catch(String));`;
    const worker = new Worker(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })), { type: 'module' });
    return new Promise((resolve, reject) => Object.assign(worker, { onmessage: ({ data }) => resolve(data), onerror: reject }));
  }
  if (globalThis.document) delete globalThis.OffscreenCanvas;
  const { texels } = await loadAtlas(atlas);
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', texels.bytes.subarray(0, length)));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function drawWithoutOffscreenCanvas(options) {
  delete globalThis.OffscreenCanvas;
  return draw(options);
}

/** As on a GPU whose textures are at most `limit` a side. */
export function drawWithinLimit({ limit, ...options }) {
  const { getParameter } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.getParameter = function (name) {
    return name === this.MAX_TEXTURE_SIZE ? limit : getParameter.call(this, name);
  };
  return draw(options);
}

/** With `losesContext`, it is the picture after the context has gone and come back. */
export async function drawScene({ file, losesContext }) {
  const scene = await loadScene(file);
  const gl = makeContext(scene.width, scene.height);
  const renderer = new Renderer(gl);
  const frame = () => {
    const { matrix } = fitCanvas(gl);
    if (scene.map) renderer.drawMap(scene.map, matrix);
    renderer.draw(scene.labels, matrix, scene.map);
  };
  frame();
  if (losesContext) {
    const control = gl.getExtension('WEBGL_lose_context');
    const event = (type) => new Promise((resolve) => gl.canvas.addEventListener(type, () => setTimeout(resolve)));
    control.loseContext();
    frame();
    await event('webglcontextlost');
    frame();
    control.restoreContext();
    await event('webglcontextrestored');
    frame();
  }
  return readPixels(gl);
}

/** In a context whose state is as unhelpful as can be. */
export async function drawAmongOthers({ file }) {
  const scene = await loadScene(file);
  const gl = makeContext(scene.width, scene.height);
  const { matrix } = fitCanvas(gl);
  gl.bindVertexArray(gl.createVertexArray());
  for (const target of [gl.ARRAY_BUFFER, gl.ELEMENT_ARRAY_BUFFER, gl.PIXEL_UNPACK_BUFFER]) gl.bindBuffer(target, gl.createBuffer());
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.bindSampler(0, gl.createSampler());
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  gl.pixelStorei(gl.UNPACK_SKIP_ROWS, 3);
  gl.enable(gl.CULL_FACE);
  gl.cullFace(gl.FRONT_AND_BACK);
  gl.blendFuncSeparate(gl.DST_COLOR, gl.ZERO, gl.SRC_ALPHA, gl.ONE);
  gl.blendEquation(gl.MAX);
  const state = () => ['ACTIVE_TEXTURE', 'VERTEX_ARRAY_BINDING', 'ARRAY_BUFFER_BINDING', 'ELEMENT_ARRAY_BUFFER_BINDING',
    'PIXEL_UNPACK_BUFFER_BINDING', 'TEXTURE_BINDING_2D', 'SAMPLER_BINDING', 'UNPACK_FLIP_Y_WEBGL', 'UNPACK_PREMULTIPLY_ALPHA_WEBGL',
    'UNPACK_SKIP_ROWS', 'CULL_FACE', 'BLEND', 'BLEND_SRC_RGB', 'BLEND_DST_ALPHA', 'BLEND_EQUATION_RGB', 'DEPTH_WRITEMASK',
    'CURRENT_PROGRAM', 'DRAW_FRAMEBUFFER_BINDING'].map((name) => [name, gl.getParameter(gl[name])]);
  const before = state();
  const renderer = new Renderer(gl);
  renderer.drawMap(scene.map, matrix);
  renderer.draw(scene.labels, matrix, scene.map);
  const changed = state().filter(([, value], i) => value !== before[i][1]).map(([name]) => name);
  renderer.dispose();
  return { ...readPixels(gl), changed };
}

/** The message of each. */
export async function mistakes({ atlas, atlases, scenes, labels }) {
  const messageOf = (work) => work().then(() => 'no error', (error) => error.message);
  const loaded = await loadAtlas(atlas);
  const renderer = new Renderer(makeContext(9, 9));
  return Promise.all([
    ...atlases.map((one) => messageOf(() => loadAtlas(one))),
    ...scenes.map((one) => messageOf(() => loadScene(one))),
    ...labels.map((one) => messageOf(async () => renderer.draw(prepare(loaded, [one]), isoglyph.pixelMatrix(9, 9)))),
    ...[() => prepare(loadAtlas(atlas), []), () => prepare(loaded, { text: 'a' }), () => renderer.draw({ labels: [] }),
      () => renderer.draw(prepare(loaded, []), new DOMMatrix()), () => loadAtlas(new Blob()), () => loadScene(new ArrayBuffer(9)),
    ].map((call) => messageOf(async () => call()))]);
}

/** The pixels of a canvas in each of these styles, once it has been fitted a few times. */
export function fit({ styles }) {
  return styles.map((style) => {
    const canvas = Object.assign(document.body.appendChild(document.createElement('canvas')), { style: `display: block; ${style}` });
    for (let i = 0; i < 3; ++i) fitCanvas(canvas.getContext('webgl2'));
    return `${canvas.width} x ${canvas.height}`;
  });
}
