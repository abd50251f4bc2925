// react-three-fiber, rendering only on demand.

import { createRoot, extend, invalidate } from '@react-three/fiber';
import { BatchedText, getEngine, Text } from 'isoglyph/three';
import { createElement as element, StrictMode } from 'react';
import * as THREE from 'three';

import { FONT, makeRig } from './three-rig.js';

const until = async (isDone) => {
  for (let frame = 0; frame < 600 && !isDone(); ++frame) await new Promise(requestAnimationFrame);
};

export async function fiber({ Label }) {
  extend(THREE);
  const rig = await makeRig('webgl', { preserveDrawingBuffer: true });
  const root = createRoot(rig.renderer.domElement);
  await root.configure({ gl: rig.renderer, camera: rig.flat, scene: rig.scene, frameloop: 'demand', flat: true, size: { width: 320, height: 200, top: 0, left: 0 }, dpr: 1 });
  const [OwnText, OwnBatch] = [extend(Text), extend(BatchedText)];
  const inks = {};
  const show = async (name, children, isDone) => {
    root.render(element(StrictMode, null, children));
    await until(() => isDone(inks[name] = rig.inkAsItIs()));
  };
  const props = { text: 'Hello', font: FONT, fontSize: 40, color: 'red' };
  // Nothing but the component's own listener asks for the frame that follows the font.
  await show('first', element(Label, props), ({ area }) => area > 0);
  await show('changed', element(Label, { ...props, text: 'Hello!!', color: 'blue' }), ({ color }) => color[2] > 0);
  await show('reset', element(Label, { text: 'Hello', font: FONT, fontSize: 40 }), ({ color }) => color[1] > 0);
  await show('batched', element(OwnBatch, { onUpdate: (batch) => batch.sync(invalidate) }, element('meshBasicMaterial', { color: 'lime' }),
    [-50, 50].map((y) => element(OwnText, { key: y, ...props, color: 'white', 'position-y': y }))), ({ top }) => top > 20);
  const textures = () => rig.renderer.info.memory.textures;
  const engine = await getEngine();
  const [held, bytes] = [textures(), engine.bytesInUse];
  root.render(null);
  // React disposes objects when it is idle.
  await until(() => textures() === 0 && engine.bytesInUse < bytes - 1e6);
  return { ...inks, held, left: textures(), freed: bytes - engine.bytesInUse };
}
