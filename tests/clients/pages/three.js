// Scenes for three.test.js. Each function gives back what it has measured.

import { BatchedText, getCaretAtPoint, getEngine, getSelectionRects, preloadFont, Text } from 'isoglyph/three';
import * as THREE from 'three';

import { base64Of, FONT, makeRig } from './three-rig.js';

const rigs = new Map();

/** One renderer of each kind serves most scenes, so that it compiles its shaders once. */
async function sharedRig(kind) {
  if (!rigs.has(kind)) rigs.set(kind, await makeRig(kind));
  const rig = rigs.get(kind);
  rig.clear();
  rig.scene.fog = null;
  // An ArrayCamera leaves its last viewport set.
  rig.renderer.setViewport(0, 0, 320, 200);
  return rig;
}

function wall(z, color = 0) {
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(1000, 1000), new THREE.MeshBasicMaterial({ color }));
  mesh.position.set(500, 0, z);
  return mesh;
}

/** Draws a scene file's labels, first as separate Texts and then in a batch. */
export async function labels({ kind, scene: { width, height, background, labels: all } }) {
  // WebGPURenderer blends in linear light, unless colours are left as they are.
  THREE.ColorManagement.enabled = kind === 'webgl';
  const rig = await makeRig(kind, { width, height });
  if (kind !== 'webgl') rig.renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  rig.scene.background.set(background);
  const texts = await Promise.all(all.map(async ({ text, position: [x, y], font, size, ...label }) => {
    const own = await rig.add({ text, font, fontSize: size, anchorX: 0, anchorY: 'top-baseline', label: { size, ...label } });
    own.position.set(x - width / 2, height / 2 - y, 0);
    return own;
  }));
  const apart = base64Of(rig.pixels(rig.flat, 'apart'));
  rig.scene.add(new BatchedText().add(...texts));
  const batched = base64Of(rig.pixels(rig.flat, 'batched'));
  THREE.ColorManagement.enabled = true;
  rig.clear();
  rig.renderer.dispose();
  return { apart, batched };
}

export async function firstRender({ kind }) {
  const rig = await makeRig(kind, { preloads: false });
  const text = await rig.add({ text: 'Soon' });
  const ready = new Promise((resolve) => text.addEventListener('synccomplete', resolve));
  const before = rig.ink();
  await ready;
  const after = rig.ink();
  rig.clear();
  rigs.set(kind, rig);
  return { before, after };
}

export async function changes({ kind }) {
  const rig = await sharedRig(kind);
  const text = await rig.add({ text: 'HH', color: '#4080c0', anchorX: 'left', anchorY: 'top-baseline' });
  const inks = { first: rig.ink() };
  text.text = 'HHQ';
  inks.longer = rig.ink();
  text.fontSize = 80;
  inks.larger = rig.ink();
  text.color = new THREE.Color('red');
  inks.red = rig.ink();
  text.colorRanges = { 1: 'blue' };
  inks.ranged = rig.ink();
  text.colorRanges = null;
  text.color.set('lime');
  inks.lime = rig.ink();
  text.material.opacity = 0;
  inks.faded = rig.ink();
  text.material.opacity = 1;
  text.scale.x = -1;
  inks.mirrored = rig.ink();
  text.scale.x = 1;
  text.clipRect = [10, 5, 70, 30];
  inks.clipped = rig.ink();
  const clone = text.clone();
  rig.clear();
  rig.scene.add(clone);
  inks.clone = rig.ink();
  clone.text = '';
  inks.empty = rig.ink();
  return inks;
}

export async function billboards({ kind }) {
  const rig = await sharedRig(kind);
  const camera = rig.deep.clone();
  const from = (...position) => {
    camera.position.set(...position);
    camera.lookAt(0, 0, 0);
    return rig.ink(camera);
  };
  const inks = {};
  for (const parent of [rig.scene, new BatchedText()]) {
    if (parent !== rig.scene) rig.scene.add(parent);
    const text = await rig.add({ text: 'Sign', anchorX: 'left' }, parent);
    const own = inks[parent.type] = { front: from(0, 0, 400), edgeOn: from(0, 400, 1e-3) };
    text.billboard = true;
    Object.assign(own, { side: from(400, 0, 0), far: from(-800, 0, 0) });
    text.billboard = 'screen';
    own.screen = from(-900, 500, 0);
    rig.clear();
  }
  return inks;
}

export async function depth({ kind, options }) {
  const rig = options ? await makeRig(kind, options) : await sharedRig(kind);
  const text = await rig.add({ text: 'HHHH', outlineWidth: 1, outlineColor: 'white' });
  const mesh = wall(-20);
  rig.scene.add(mesh);
  const inks = { before: rig.ink(rig.deep) };
  mesh.position.z = 20;
  inks.behind = rig.ink(rig.deep);
  mesh.position.z = 0;
  for (const offset of options ? [] : [4, -4]) {
    text.depthOffset = offset;
    inks[offset] = rig.ink(rig.deep);
  }
  rig.clear();
  if (options) rig.renderer.dispose();
  return inks;
}

/** The colours of a letter and of a plain mesh in the same place. */
export async function fog({ kind }) {
  const rig = await sharedRig(kind);
  const text = await rig.add({ text: 'H', fontSize: 120, color: '#e0c080' });
  const mesh = wall(0, '#e0c080');
  rig.scene.add(mesh);
  return [[null, THREE.ACESFilmicToneMapping], [null], [new THREE.Fog(0, 0, 700)], [new THREE.FogExp2(0, 0.002)]].map(([own, toneMapping = THREE.NoToneMapping]) => {
    rig.scene.fog = own;
    rig.renderer.toneMapping = toneMapping;
    return [text, mesh].map((shown) => {
      [text.visible, mesh.visible] = [shown === text, shown === mesh];
      return rig.ink(rig.deep).color;
    });
  });
}

export async function clipping({ kind }) {
  const rig = await sharedRig(kind);
  const planes = [new THREE.Plane(new THREE.Vector3(-1, 0, 0), 25)];
  const parent = kind === 'webgl' ? new THREE.Group() : Object.assign(new (await import('three/webgpu')).ClippingGroup(), { clippingPlanes: planes });
  rig.scene.add(parent);
  const text = await rig.add({ text: '————' }, parent);
  rig.renderer.localClippingEnabled = true;
  text.material.clippingPlanes = planes;
  const ink = rig.ink(rig.deep);
  text.dispose();
  return ink;
}

export async function materials({ kind }) {
  const rig = await sharedRig(kind);
  const material = kind === 'webgpu' ? new (await import('three/webgpu')).MeshLambertNodeMaterial() : new THREE.MeshLambertMaterial();
  const texts = [await rig.add({ text: 'Lit', material, anchorX: 'right' }), await rig.add({ text: 'Too', material, anchorX: 'left' })];
  const light = new THREE.DirectionalLight(0xFF00FF, Math.PI);
  light.position.set(0, 0, 1);
  rig.scene.add(light);
  const inks = { lit: rig.ink() };
  material.color.set('blue');
  inks.blue = rig.ink();
  for (const text of texts) text.rotation.y = Math.PI;
  inks.back = rig.ink();
  return inks;
}

export async function views({ kind }) {
  const rig = await sharedRig(kind);
  const text = await rig.add({ text: 'Far' });
  const inks = { near: rig.ink(rig.deep) };
  const camera = rig.deep.clone();
  text.position.x = camera.position.x = 1e9 + 17;
  inks.far = rig.ink(camera);
  inks.away = rig.ink(rig.deep);
  text.position.x = 0;

  // As a mirror does, this renders the scene from elsewhere, after the text has been drawn.
  const target = new THREE.WebGLRenderTarget(320, 200);
  const mirror = Object.assign(wall(-5), { renderOrder: 1 });
  mirror.material.transparent = true;
  camera.position.x = 80;
  mirror.onBeforeRender = () => {
    const outer = rig.renderer.getRenderTarget();
    mirror.visible = false;
    rig.renderer.setRenderTarget(target);
    rig.renderer.render(rig.scene, camera);
    rig.renderer.setRenderTarget(outer);
  };
  mirror.position.x = 600;
  rig.scene.add(mirror);
  inks.mirrored = rig.ink(rig.deep);
  rig.renderer.setRenderTarget(target);
  rig.renderer.render(rig.scene, rig.deep);
  rig.renderer.setRenderTarget(null);
  text.layers.set(1);
  const screen = new THREE.Mesh(new THREE.PlaneGeometry(320, 200), new THREE.MeshBasicMaterial({ map: target.texture }));
  rig.scene.add(screen);
  inks.target = rig.ink();
  screen.removeFromParent();
  target.dispose();
  inks.otherLayer = rig.ink();
  text.layers.set(0);

  const eyes = [-1, 1].map((side) => {
    const eye = Object.assign(rig.deep.clone(), { aspect: 0.8, viewport: new THREE.Vector4(80 + 80 * side, 0, 160, 200) });
    eye.position.x = 10 * side;
    eye.updateProjectionMatrix();
    eye.updateMatrixWorld();
    return eye;
  });
  const headset = new THREE.ArrayCamera(eyes);
  headset.position.z = 400;
  inks.eyes = rig.ink(headset, 'eyes');
  return inks;
}

export async function curves({ kind }) {
  const rig = await sharedRig(kind);
  const text = await rig.add({ text: '———————', curveRadius: -100 });
  const inks = { flatWidth: 2 * text.textRenderInfo.blockBounds[2], convex: rig.ink() };
  text.text = 'Round and round';
  text.label = { preset: 'neon' };
  rig.ink(rig.deep, 'curved');
  // The flat text would be wholly behind this camera, which looks along z at the end of the curved text.
  Object.assign(text, { text: '———————', label: null, anchorX: 'left', curveRadius: 60 });
  const camera = rig.deep.clone();
  camera.position.set(0, 0, 20);
  camera.lookAt(0, 0, 400);
  inks.wrapped = rig.ink(camera);
  return inks;
}

/** The darkest pixel along a white bar, with multisampling. A seam between two quads would show there. */
export async function seams({ kind }) {
  const rig = await makeRig(kind, { antialias: true });
  const bar = await rig.add({ text: '█████████', font: 'DejaVuSans.ttf', curveRadius: -150, outlineWidth: 3, outlineColor: 'white' });
  bar.rotation.set(0.3, 0.2, 0);
  for (const [y, curveRadius] of [[65, -150], [-65, 150]]) (await rig.add({ text: 'Round the bend', curveRadius, label: { preset: 'sticker' } })).position.y = y;
  const pixels = rig.pixels(rig.deep, 'seams');
  rig.clear();
  rig.renderer.dispose();
  return Math.min(...Array.from({ length: 170 }, (_, x) => pixels[4 * (320 * 100 + 70 + x)]));
}

export async function thousands({ kind }) {
  const rig = await sharedRig(kind);
  const idle = rig.drawCalls();
  const batch = new BatchedText();
  rig.scene.add(batch);
  const texts = Array.from({ length: 2000 }, (_, i) => {
    const text = Object.assign(new Text(), { text: `${i}`, font: FONT, fontSize: 4, outlineWidth: i % 2 ? '10%' : 0 });
    text.position.set(-150 + 7.5 * (i % 40), 90 - 3.6 * Math.floor(i / 40), 0);
    batch.addText(text);
    return text;
  });
  await batch.sync();
  const calls = rig.drawCalls() - idle;
  const inks = { all: rig.ink() };
  for (const text of texts.slice(1)) text.visible = false;
  Object.assign(texts[0], { text: 'HHQ', fontSize: 40, anchorX: 'center', anchorY: 'middle' }).position.set(0, 0, 0);
  inks.one = rig.ink();
  batch.position.x = 30;
  inks.moved = rig.ink();
  rig.scene.add(texts[0]);
  inks.out = rig.ink();
  return { calls, ...inks };
}

export async function leaks({ kind }) {
  const rig = await sharedRig(kind);
  const engine = await getEngine();
  const rounds = [];
  for (let round = 0; round < 6; ++round) {
    const batch = new BatchedText();
    rig.scene.add(batch);
    await Promise.all(Array.from({ length: 40 }, (_, i) => rig.add({ text: `Label ${i}`, fontSize: 10 }, i % 2 ? batch : rig.scene)));
    const { area } = rig.ink();
    new THREE.Raycaster(new THREE.Vector3(0, 0, 9)).intersectObject(rig.scene);
    const inUse = { ...rig.renderer.info.memory, bytes: engine.bytesInUse };
    rig.clear();
    rig.ink();
    rounds.push({ area, inUse, after: { ...rig.renderer.info.memory, bytes: engine.bytesInUse } });
  }
  return rounds;
}

export async function lostContext() {
  const rig = await makeRig('webgl');
  const batch = new BatchedText();
  rig.scene.add(batch);
  const [own] = [await rig.add({ text: 'Lost', anchorX: 'right' }), await rig.add({ text: 'Found', anchorX: 'left' }, batch)];
  const before = rig.ink();
  for (const [event, cause] of [['webglcontextlost', 'forceContextLoss'], ['webglcontextrestored', 'forceContextRestore']]) {
    const done = new Promise((resolve) => rig.renderer.domElement.addEventListener(event, () => setTimeout(resolve)));
    rig.renderer[cause]();
    await done;
    rig.renderer.render(rig.scene, rig.flat);
  }
  const after = rig.ink();
  own.text = 'Quiz 9';
  const changed = rig.ink();
  // This is also how an application goes on when WebGPU has lost its device.
  const other = await sharedRig('webgl');
  other.scene.add(own, batch);
  const elsewhere = other.ink();
  other.clear();
  rig.renderer.dispose();
  return { before, after, changed, elsewhere };
}

/** Aims a ray at the middle of each character, by way of the screen, and sees whether there is ink near that pixel. */
export async function rays() {
  const rig = await sharedRig('webgl');
  const camera = rig.deep.clone();
  camera.position.set(90, 60, 380);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  const batch = new BatchedText();
  const cases = {
    flat: {}, concave: { curveRadius: 90 }, convex: { curveRadius: -120 }, billboard: { billboard: true }, screen: { billboard: 'screen' },
    turned: { orientation: '-y+x', fontSize: 30 }, arc: { label: { curvature: 0.2 } }, batched: {}, wrapped: { maxWidth: 100 },
  };
  const raycaster = new THREE.Raycaster();
  const results = {};
  for (const [name, properties] of Object.entries(cases)) {
    rig.scene.add(batch);
    const colors = ['#f00', '#0f0', '#00f', '#ff0', '#0ff', '#f0f'];
    const spans = [...'HIM אבג'].map((text, i) => ({ text, fill: colors[i - (i > 3)] }));
    await rig.add({ text: spans, font: 'DejaVuSans.ttf', ...properties }, name === 'batched' ? batch : rig.scene);
    const pixels = rig.pixels(camera, `rays-${name}`);
    const own = results[name] = { right: 0, wrong: 0 };
    for (let i = 0; i < 320 * 200; i += 3) {
      const at = colors.indexOf(`#${[0, 1, 2].map((channel) => ({ 0: '0', 255: 'f' })[pixels[4 * i + channel]]).join('')}`);
      if (at < 0) continue;
      raycaster.setFromCamera(new THREE.Vector2((i % 320 + 0.5) / 160 - 1, 1 - (Math.floor(i / 320) + 0.5) / 100), camera);
      ++own[raycaster.intersectObject(rig.scene)[0]?.charIndex === at + (at > 2) ? 'right' : 'wrong'];
    }
    raycaster.setFromCamera(new THREE.Vector2(0.95, 0.95), camera);
    own.beside = raycaster.intersectObject(rig.scene).length;
    batch.dispose();
    batch.clear();
    rig.clear();
  }
  return results;
}

/** What the manual says beyond troika's properties. */
export async function extras() {
  const rig = await sharedRig('webgl');
  const inks = {};
  const cases = {
    box: { text: 'One two three four five six seven', fontSize: 16, label: { box: { width: 300, height: 200, verticalAlign: 'bottom' } } },
    path: { text: 'Down the hill', fontSize: 32, anchorX: 0, anchorY: 0, label: { path: [[-140, -50], [140, 50]] } },
    vertical: { text: '奈良県', font: 'NotoSansCJK-Regular.ttc', label: { writingMode: 'vertical' } },
    indent: { text: '\tH', anchorX: 0, label: { tabs: [32] } },
    cut: { text: 'Incomprehensibilities', fontSize: 20, maxWidth: 80 },
    zero: { text: 'Grows', fontSize: 0, maxWidth: 80, outlineWidth: 1 },
  };
  for (const [name, properties] of Object.entries(cases)) {
    await rig.add(properties);
    inks[name] = rig.ink(rig.flat, `extras-${name}`);
    rig.clear();
  }

  const linked = await rig.add({ text: '[url=gate]Open[/url] it', anchorX: 0, label: { markup: true } });
  inks.plain = rig.ink();
  const links = [20, 110].map((x) => new THREE.Raycaster(new THREE.Vector3(x, 0, 9)).intersectObject(linked)[0].link ?? null);
  linked.billboard = 'screen';
  rig.renderer.setPixelRatio(2);
  rig.renderer.setSize(160, 100);
  inks.dense = rig.ink(rig.deep);
  rig.renderer.setPixelRatio(1);
  rig.renderer.setSize(320, 200);
  rig.scene.overrideMaterial = new THREE.MeshNormalMaterial();
  inks.overridden = rig.ink();
  rig.scene.overrideMaterial = null;
  rig.clear();

  const batch = new BatchedText();
  rig.scene.add(batch);
  const [red, blue] = [await rig.add({ text: '█', font: 'DejaVuSans.ttf', color: 'red' }, batch), await rig.add({ text: '█', font: 'DejaVuSans.ttf', color: 'blue' }, batch)];
  const middles = [
    () => { red.position.z = 1; }, () => { batch.drawOrder = 'painter'; }, () => { red.renderOrder = 1; }, () => { red.material.opacity = 0.6; },
    () => blue.layers.set(1), () => { red.curveRadius = 500; },
  ].map((change) => {
    change();
    return [...rig.pixels().subarray(4 * (320 * 100 + 160)).subarray(0, 3)];
  });
  return { inks, links, middles };
}

/** The same properties on our Text and on troika's. */
export async function besideTroika({ cases }) {
  const troika = await import('troika-three-text');
  troika.configureTextBuilder({ unicodeFontsURL: `${location.origin}/work/none` });
  const rig = await sharedRig('webgl');
  const results = [];
  for (const [i, properties] of cases.entries()) {
    const both = [];
    for (const library of [{ Text, getCaretAtPoint, getSelectionRects }, troika]) {
      const text = Object.assign(new library.Text(), { font: 'NotoSans-Regular.ttf', fontSize: 24, gpuAccelerateSDF: false }, properties);
      rig.scene.add(text);
      await new Promise((resolve) => text.sync(resolve));
      const info = text.textRenderInfo;
      const [left, bottom, right, top] = info.blockBounds;
      both.push({
        ...rig.ink(rig.flat, `troika-${String(i).padStart(2, '0')}-${both.length}`), bounds: info.blockBounds,
        caret: library.getCaretAtPoint(info, left + 0.4 * (right - left), top + 0.1 * (bottom - top)), selection: library.getSelectionRects(info, 1, 3),
      });
      rig.clear();
    }
    results.push(both);
  }
  return results;
}

export async function mistakes() {
  const rig = await sharedRig('webgl');
  const messageOf = (text) => text.sync().then(() => 'none', (error) => error.message);
  const good = await rig.add({ text: 'Good', anchorX: 'right' });
  const alone = rig.ink();
  const messages = {};
  const bad = { none: { font: null }, lost: { font: 'lost.ttf' }, anchor: { anchorX: 'middle' }, size: { fontSize: NaN }, key: { label: { preset: 'nope' } }, axes: { orientation: '+x-x' } };
  const texts = Object.values(bad).map((properties) => Object.assign(new Text(), { text: 'Bad', font: FONT, fontSize: 40 }, properties));
  rig.scene.add(...texts);
  for (const [i, name] of Object.keys(bad).entries()) messages[name] = await messageOf(texts[i]);
  const together = rig.ink();
  good.visible = false;
  const mended = [];
  for (const text of texts) text.removeFromParent();
  for (const text of texts) {
    rig.scene.add(Object.assign(text, { font: FONT, anchorX: 0, fontSize: 40, label: null, orientation: '+x+y' }));
    mended.push(rig.ink().area);
    text.removeFromParent().dispose();
  }
  return { messages, alone, together, mended };
}

/** It disposes the engine, so it comes last. */
export async function families() {
  const rig = await sharedRig('webgl');
  const text = Object.assign(new Text(), { text: 'Hi', fontSize: 40 });
  rig.scene.add(text);
  await text.sync().catch(() => undefined);
  const engine = await getEngine();
  const told = new Promise((resolve) => text.addEventListener('synccomplete', resolve));
  engine.addFont('Body', 'DejaVuSans.ttf');
  await told;
  const inks = { added: rig.ink() };
  text.fontWeight = 'bold';
  inks.bold = rig.ink();
  engine.dispose();
  inks.disposed = rig.ink();
  await preloadFont({ font: FONT, characters: 'Hi' });
  text.font = FONT;
  inks.again = rig.ink();
  return inks;
}
