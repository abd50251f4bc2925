// A renderer of three.js with a scene, and ways to look at what it draws.

import { preloadWebGPU, Text } from 'isoglyph/three';
import * as THREE from 'three';

export const FONT = 'Roboto-Regular.ttf';

/** Its camera has one unit to a pixel, and the origin in the middle. `kind` is "webgl", "webgpu" or "fallback". */
export async function makeRig(kind, { width = 320, height = 200, preloads = true, ...options } = {}) {
  const renderer = kind === 'webgl' ? new THREE.WebGLRenderer(options)
    : await new (await import('three/webgpu')).WebGPURenderer({ forceWebGL: kind === 'fallback', ...options }).init();
  if (kind === 'webgpu' && !renderer.backend.isWebGPUBackend) throw new Error('this browser has no WebGPU');
  if (kind !== 'webgl' && preloads) await preloadWebGPU();
  renderer.setSize(width, height);
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(0);
  const flat = new THREE.OrthographicCamera(-width / 2, width / 2, height / 2, -height / 2, 1, 2000);
  const deep = new THREE.PerspectiveCamera(2 * THREE.MathUtils.radToDeg(Math.atan(height / 2 / 400)), width / height, 1, 2000);
  flat.position.z = deep.position.z = 400;
  const copy = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  const read = (name) => {
    copy.clearRect(0, 0, width, height);
    copy.drawImage(renderer.domElement, 0, 0);
    const { data } = copy.getImageData(0, 0, width, height);
    if (name) globalThis.pictures?.push({ name: `${kind}-${name}`, width, height, base64: base64Of(data) });
    return data;
  };
  return {
    renderer, scene, flat, deep,
    async add(properties, parent = scene) {
      const text = Object.assign(new Text(), { font: FONT, fontSize: 40, anchorX: 'center', anchorY: 'middle' }, properties);
      parent.add(text);
      await text.sync();
      return text;
    },
    pixels(camera = flat, name = '') {
      renderer.render(scene, camera);
      return read(name);
    },
    ink(camera = flat, name = '') {
      return inkOf(this.pixels(camera, name), width, height);
    },
    inkAsItIs: () => inkOf(read(), width, height),
    clear() {
      for (const child of [...scene.children]) child.removeFromParent().dispose?.();
    },
    drawCalls(camera = flat) {
      renderer.info.reset();
      renderer.render(scene, camera);
      return renderer.info.render.drawCalls ?? renderer.info.render.calls;
    },
  };
}

export function base64Of(bytes) {
  let letters = '';
  for (let at = 0; at < bytes.length; at += 8192) letters += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(letters);
}

/** The bounds of what is not black, from the picture's middle with y up; its area; and the greatest of each channel. */
function inkOf(pixels, width, height) {
  const ink = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity, area: 0, color: [0, 0, 0] };
  for (let i = 0; i < width * height; ++i) {
    if (Math.max(pixels[4 * i], pixels[4 * i + 1], pixels[4 * i + 2]) < 60) continue;
    const [x, y] = [i % width - width / 2, height / 2 - Math.floor(i / width)];
    Object.assign(ink, { left: Math.min(ink.left, x), right: Math.max(ink.right, x + 1), bottom: Math.min(ink.bottom, y - 1), top: Math.max(ink.top, y) });
    ink.color = ink.color.map((most, channel) => Math.max(most, pixels[4 * i + channel]));
    ++ink.area;
  }
  return ink;
}
