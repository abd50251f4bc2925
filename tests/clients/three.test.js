// isoglyph/three, as `npm pack` gives it, in WebGLRenderer and in both backends of WebGPURenderer.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test, { after, before } from 'node:test';

import esbuild from 'esbuild';

import { fontPath, installPackage, root, start } from './harness.js';
import { examplesOf } from './manual.js';
import { assertCellsAlike, pixelsOf } from './pixels.js';

const KINDS = ['webgl', 'webgpu', 'fallback'];
const FONTS = ['Roboto-Regular.ttf', 'DejaVuSans.ttf', 'NotoSansArabic-Regular.ttf', 'NotoSansCJK-Regular.ttc', 'NotoColorEmoji.ttf', 'NotoSans-Regular.ttf'];
const [ROBOTO, , ARABIC, CJK, EMOJI] = FONTS;

let site;
const pages = new Map();
const inWork = (name) => path.join(site.work, name);
const run = (file, ...words) => execFileSync(file, words, { cwd: site.work, encoding: 'utf8', stdio: 'pipe' });

/** The examples of the manual. Each of the first kind goes on from those before it. */
const examples = { js: examplesOf('docs/three.md', 'js'), tsx: examplesOf('docs/three.md', 'tsx')[0], moving: examplesOf('docs/moving/troika.md', 'js')[0] };

before(async () => {
  site = await start('--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader', '--enable-features=Vulkan', '--use-vulkan=swiftshader');
  await installPackage(site.work);
  for (const name of ['three', '@types', '@react-three', 'react', 'troika-three-text']) fs.symlinkSync(path.join(root, 'node_modules', name), inWork(`node_modules/${name}`));
  for (const name of FONTS) fs.symlinkSync(fontPath(name), inWork(name));
  fs.mkdirSync(inWork('fonts'));
  fs.symlinkSync(fontPath(ROBOTO), inWork(`fonts/${ROBOTO}`));
  fs.symlinkSync(fontPath(ARABIC), inWork(`fonts/${ARABIC}`));
  for (const name of ['three.js', 'three-rig.js', 'three-fiber.js']) fs.copyFileSync(path.join(root, 'tests/clients/pages', name), inWork(name));
  fs.writeFileSync(inWork('label.tsx'), examples.tsx);
  fs.writeFileSync(inWork('fiber.js'), 'import { Label } from "./label.tsx"; import { fiber } from "./three-fiber.js"; export const draw = () => fiber({ Label });');
  const asModule = (code, end) => `import { makeRig } from './three-rig.js'; const rig = await makeRig('webgl'); const { scene, renderer, deep: camera } = rig;
    camera.position.z = 5; ${code.join('\n')}; export const draw = () => (${end});`;
  fs.writeFileSync(inWork('manual.js'), asModule(examples.js, '{ ...rig.ink(camera, "manual"), charIndex, labels: batch.children.length }'));
  fs.writeFileSync(inWork('moving.js'), asModule([examples.moving], 'text.sync().then(() => rig.ink(camera))'));
  await esbuild.build({
    absWorkingDir: site.work, entryPoints: ['./three.js', './fiber.js', './manual.js', './moving.js'], outdir: 'out', bundle: true, splitting: true, format: 'esm',
    jsx: 'automatic', logLevel: 'error',
  });
});
after(() => site.stop());

async function open() {
  const page = await site.browser.newPage();
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => ['error', 'warning'].includes(message.type()) && !/GPU stall|THREE.Clock/.test(message.text()) && problems.push(message.text()));
  await page.route((address) => address.origin !== site.origin && address.protocol !== 'blob:', (route) => {
    problems.push(`${route.request().url()} is on another host`);
    return route.abort();
  });
  await page.goto(`${site.origin}/work/index.html`);
  return { page, problems };
}

/** Calls a function of a bundle, in a page that stays open for its `kind`. Nothing but what is `expected` may reach the console. */
async function call(name, { kind = 'webgl', bundle = 'three', expected = /$^/, ...options } = {}) {
  if (!pages.has(bundle + kind)) pages.set(bundle + kind, await open());
  const { page, problems } = pages.get(bundle + kind);
  const [result, pictures] = await page.evaluate(async ([file, own, given, keeps]) => {
    globalThis.pictures = keeps ? [] : undefined;
    return [await (await import(file))[own](given), globalThis.pictures ?? []];
  }, [`/work/out/${bundle}.js`, name, { kind, ...options }, Boolean(process.env.PICTURES)]);
  for (const { name: title, width, height, base64 } of pictures) {
    execFileSync('convert', ['-size', `${width}x${height}`, '-depth', '8', 'rgba:-', path.join(process.env.PICTURES, `three-${title}.png`)], { input: Buffer.from(base64, 'base64') });
  }
  assert.deepEqual(problems.splice(0).filter((problem) => !expected.test(problem)), []);
  return result;
}

function assertNear(actual, expected, slack, name = '') {
  const [ours, theirs] = [[actual].flat(), [expected].flat()];
  assert.ok(ours.length === theirs.length && ours.every((value, i) => Math.abs(value - theirs[i]) <= slack), `${name} ${ours} is not within ${slack} of ${theirs}`);
}

const sidesOf = ({ left, bottom, right, top }) => [left, bottom, right, top];
const assertSameInk = (ink, other, name) => assertNear(sidesOf(ink), sidesOf(other), 1, name);

const CELL = [240, 80];
const LABELS = Object.entries({
  plain: { text: 'Łódź Москва', fill: '#102040' },
  small: { text: 'Small text in\ntwo lines of it', size: 15, fill: 'white' },
  arabic: { text: 'سلطنة عُمان', font: ARABIC, fill: 'white' },
  cjk: { text: '奈良県の鹿', font: CJK, preset: 'outline' },
  emoji: { text: 'Go 🎮👍🏽', font: [ROBOTO, EMOJI], fill: 'white' },
  spans: { text: ['Run ', { text: 'now', scale: 1.3, fill: 'gold', underline: true }, { text: '!', highlight: 'navy' }], fill: 'white' },
  markup: { text: 'A [color=red]red[/color] [s]word', markup: true, fill: 'black' },
  arc: { text: 'Over the hill', curvature: 0.04, preset: 'map' },
  faded: { text: 'Half there', preset: 'sticker', opacity: 0.5 },
  ...Object.fromEntries(['shadow', 'neon', 'gold', 'comic', 'chrome', 'contours'].map((preset) => [preset, { text: preset, preset }])),
});
const SCENE = {
  width: 720, height: 400, background: '#708090',
  labels: LABELS.map(([, label], i) => ({ font: ROBOTO, size: 32, position: [20 + CELL[0] * (i % 3), 48 + CELL[1] * Math.floor(i / 3)], ...label })),
};

for (const kind of KINDS) {
  if (kind !== 'webgl') {
    test(`${kind}: its shaders load at the first render, and an event asks for another`, async () => {
      const { before: first, after: second } = await call('firstRender', { kind });
      assert.equal(first.area, 0);
      assert.ok(second.area > 500);
    });
  }

  test(`${kind}: each label has the CPU renderer's pixels, alone and in a batch`, async (context) => {
    const [expected, bare] = [SCENE.labels, []].map((labels) => {
      fs.writeFileSync(inWork('scene.json'), JSON.stringify({ ...SCENE, labels }));
      site.isoglyph('render', 'scene.json', '-o', 'scene.png');
      return pixelsOf(inWork('scene.png'), '-flip');
    });
    for (const [way, base64] of Object.entries(await call('labels', { kind, scene: SCENE }))) {
      const pixels = Buffer.from(base64, 'base64');
      const flipped = Buffer.concat(Array.from({ length: SCENE.height }, (_, row) => pixels.subarray(4 * SCENE.width * row, 4 * SCENE.width * (row + 1))).reverse());
      // SwiftShader moves each vertex by up to 1/32 of a pixel, which is 8 levels at an edge. Only WebGLRenderer's shaders correct that.
      const slack = kind === 'webgl' ? 0 : 8;
      const ours = flipped.map((level, i) => level + Math.min(Math.max(expected[i] - level, -slack), slack));
      const share = assertCellsAlike(ours, expected, bare, { ...SCENE, cell: CELL, names: LABELS.map(([name]) => `${name}, ${way}`) });
      context.diagnostic(`${way}: in the worst label, ${(100 * share).toFixed(2)}% of the inked pixels are alike`);
    }
  });

  test(`${kind}: a change shows in the next render, with no sync`, async () => {
    const { first, longer, larger, red, ranged, lime, faded, mirrored, clipped, clone, empty } = await call('changes', { kind });
    // Roboto's H starts 0.083 em from its origin, and is 0.711 em high.
    assertNear([first.left, first.bottom, first.top], [3.3, 0, 28.4], 1);
    assertNear(first.color, [0x40, 0x80, 0xC0], 1);
    assert.ok(longer.right > first.right + 20 && longer.bottom < -2);
    assertNear(sidesOf(larger), sidesOf(longer).map((side) => 2 * Math.min(side, 80)), 2);
    assert.deepEqual([red.color, ranged.color, lime.color], [[255, 0, 0], [255, 0, 255], [0, 255, 0]]);
    assertNear([mirrored.left, mirrored.right], [-lime.right, -lime.left], 1);
    assertNear(sidesOf(clipped), [10, 5, 70, 30], 1);
    assert.deepEqual(clone, clipped);
    assert.deepEqual([faded.area, empty.area], [0, 0]);
  });

  test(`${kind}: a billboard faces the camera, and keeps its anchor`, async () => {
    for (const [parent, { front, edgeOn, side, far, screen }] of Object.entries(await call('billboards', { kind }))) {
      assert.ok(front.area > 500 && edgeOn.area < 50, parent);
      assertSameInk(side, front, parent);
      assertNear(sidesOf(far), sidesOf(front).map((own) => own / 2), 1.5, parent);
      assertSameInk(screen, front, parent);
    }
  });

  test(`${kind}: fog and tone mapping give text the colour that they give a mesh`, async () => {
    const all = await call('fog', { kind });
    for (const [text, mesh] of all) assertNear(text, mesh, 1);
    assert.equal(new Set(all.map(([text]) => text[0])).size, 4);
  });

  test(`${kind}: a clipping plane cuts it`, async () => {
    const { left, right } = await call('clipping', { kind });
    assert.ok(left < -50);
    assertNear(right, 25, 1);
  });

  test(`${kind}: two Texts share a lit material`, async () => {
    const { lit, blue, back } = await call('materials', { kind });
    assert.ok(lit.left < -30 && lit.right > 50);
    assertNear([...lit.color, ...blue.color], [255, 0, 255, 0, 0, 255], 2);
    assert.equal(back.area, 0);
  });

  test(`${kind}: it is the same far from the origin, beside a mirror, in a render target, and in each of two eyes`, async () => {
    const { near, far, away, mirrored, target, otherLayer, eyes } = await call('views', { kind });
    assert.deepEqual([far, mirrored], [near, near]);
    assert.deepEqual([away.area, otherLayer.area], [0, 0]);
    // WebGPURenderer's targets are upside down on a plane.
    assertNear([target.left, target.right, target.top - target.bottom], [near.left, near.right, near.top - near.bottom], 2);
    assertNear(sidesOf(eyes), [near.left - 70, near.bottom, near.right + 70, near.top], 1);
  });

  test(`${kind}: curveRadius wraps it round a cylinder`, async () => {
    const { flatWidth, convex, wrapped } = await call('curves', { kind });
    assertNear(convex.right, 100 * Math.sin(flatWidth / 200), 2.5);
    assert.ok(wrapped.area > 500);
    if (kind !== 'fallback') assert.ok(await call('seams', { kind }) > 250);
  });

  test(`${kind}: a batch of 2,000 is one draw call, and follows its Texts`, async () => {
    const { calls, all, one, moved, out } = await call('thousands', { kind });
    assert.equal(calls, 1);
    assertNear(sidesOf(all), [-150, -90, 151, 89], 3);
    assertNear([one.left, one.right], [-39, 40], 2);
    assertNear([moved.left, moved.right], [one.left + 30, one.right + 30], 0);
    assert.deepEqual(out, one);
  });

  test(`${kind}: what is disposed leaves nothing behind`, async () => {
    // The engine's caches fill in the first rounds.
    const [, , , settled, , last] = await call('leaks', { kind });
    assert.ok(last.area > 100);
    assert.equal(last.inUse.textures - last.after.textures, 4);
    assert.ok(last.inUse.bytes > last.after.bytes + 1e6);
    assert.deepEqual([last.after.textures, last.after.geometries], [settled.after.textures, settled.after.geometries]);
    assert.ok(last.after.bytes <= settled.after.bytes + 2000, `${last.after.bytes - settled.after.bytes} bytes more`);
  });

  // After a WebGPURenderer with reversed depth, three.js draws nothing with the page's others. So this comes last.
  test(`${kind}: a wall hides the text behind it, with any kind of depth buffer`, async () => {
    const inks = await call('depth', { kind });
    assert.deepEqual([inks[4].right <= 0, inks[-4].right], [true, inks.before.right]);
    const others = [{ logarithmicDepthBuffer: true }, { reversedDepthBuffer: true }];
    for (const { before: whole, behind } of [inks, await call('depth', { kind, options: others[0] }), await call('depth', { kind, options: others[1] })]) {
      assert.ok(whole.right > 40);
      assertNear([behind.left, behind.right], [whole.left, -2], 2);
    }
  });

  if (kind !== 'webgl') continue;
  test('a page with WebGLRenderer downloads neither three/webgpu nor the WGSL', () => {
    const scripts = site.requests.filter((name) => name.endsWith('.js')).map((name) => fs.readFileSync(inWork(name.replace('/work/', '')), 'utf8'));
    assert.ok(scripts.some((code) => code.includes('iso_main')));
    assert.ok(!scripts.some((code) => code.includes('var<private>')));
  });
}

// three.js deletes the objects of the old context too, for any mesh, and Chromium warns of that.
test('a lost context recovers, and another renderer can take over', async () => {
  const { before: first, after: second, changed, elsewhere } = await call('lostContext', { expected: /object does not belong to this context/ });
  assert.ok(first.left < -50 && first.right > 50);
  assert.deepEqual(second, first);
  assert.ok(changed.left < first.left - 20);
  assert.deepEqual(elsewhere, changed);
});

test('a ray through a pixel of a letter gives that letter', async () => {
  for (const [name, { right, wrong, beside }] of Object.entries(await call('rays'))) {
    assert.ok(right > 60 && wrong === 0 && beside === 0, `${name}: ${right} right, ${wrong} wrong, ${beside} beside the text`);
  }
});

test('boxes, paths, columns, links and the children of a batch are as the manual says', async () => {
  const { inks: { box, path: along, vertical, indent, cut, zero, plain, dense, overridden }, links, middles } = await call('extras');
  assertNear([box.left, box.bottom], [-75, -46], 2, 'box');
  assert.ok(along.left < -130 && along.top > 50 && along.bottom < 0, 'path');
  assertNear(sidesOf(vertical), [-19, -58, 19, 58], 3, 'vertical');
  assertNear(indent.left, 43, 1, 'indent');
  assert.ok(cut.right - cut.left <= 80 && cut.top - cut.bottom > 50, 'cut');
  assertNear([dense.bottom, dense.top], [2 * plain.bottom, 2 * plain.top], 2, 'dense');
  assert.deepEqual([zero.area, overridden.area, links], [0, 0, ['gate', null]]);
  assertNear(middles.flat(), [[255, 0, 0], [0, 0, 255], [255, 0, 0], [153, 0, 102], [153, 0, 0], [153, 0, 0]].flat(), 1);
});

test('anchors, sizes, wrapping, outlines and carets put text where troika does', async () => {
  const text = 'Hamburg and\nthe gap';
  const long = { text: 'The quick brown dog jumps over the lazy cat', maxWidth: 150, anchorX: 'center', anchorY: 'middle' };
  const large = { text: 'Hog', fontSize: 80, anchorX: 'center', anchorY: 'middle', outlineColor: 'red' };
  const cases = [
    { text }, { text, anchorX: 'right', anchorY: 'bottom' }, { text, anchorX: '25%', anchorY: '75%' }, { text, anchorX: 30, anchorY: -20 },
    ...['top-baseline', 'top-cap', 'top-ex', 'bottom-baseline'].map((anchorY) => ({ text, anchorY })),
    { text, lineHeight: 1.8 }, { text, lineHeight: 0.9, anchorY: 'bottom' }, { text, letterSpacing: 0.05, anchorX: 'center' },
    ...['left', 'center', 'right', 'justify'].map((textAlign) => ({ ...long, textAlign })), { ...long, whiteSpace: 'nowrap', fontSize: 14 },
    { ...long, text: 'Short', textAlign: 'right' }, { text, clipRect: [20, -40, 80, -10] }, { text, anchorX: 'center', curveRadius: 50 }, { text, anchorX: 'center', orientation: '+y-x' },
    { ...large, outlineWidth: 6 }, { ...large, outlineWidth: '5%', outlineBlur: '10%' }, { ...large, outlineOffsetX: 8, outlineOffsetY: '10%', outlineBlur: 3 },
    { ...large, strokeWidth: 2, strokeColor: 'lime', fillOpacity: 0 },
    { ...large, styleRanges: { 1: { color: 0xFF0000, size: 40 }, 2: null } },
  ];
  const differences = (await call('besideTroika', { cases })).flatMap(([ours, theirs], i) => {
    const numbers = (own) => [...sidesOf(own), ...own.bounds, own.caret.x, own.caret.charIndex * 10, own.selection[0].left, own.selection.at(-1).right, ...own.color.map((level) => level / 4)];
    const isAlike = numbers(ours).every((value, at) => Math.abs(value - numbers(theirs)[at]) <= 1.5);
    return isAlike ? [] : [`${JSON.stringify(cases[i])}: ${[ours, theirs].map((own) => numbers(own).map(Math.round)).join(' and not ')}`];
  });
  assert.deepEqual(differences, []);
});

test('a Text with a mistake says what it is, spares the others, and can be mended', async () => {
  const { messages, alone, together, mended } = await call('mistakes', { expected: /font|lost\.ttf|404|anchorX|nope|orientation/ });
  const wanted = { none: /needs a font/, lost: /lost\.ttf.*404/, anchor: /anchorX must/, size: /fontSize must/, key: /nope/, axes: /orientation must/ };
  for (const [name, pattern] of Object.entries(wanted)) assert.match(messages[name], pattern);
  assert.deepEqual(together, alone);
  assert.ok(mended[0] > 300 && new Set(mended).size === 1, mended.join());
});

test('a family that is added later serves, and a disposed engine is replaced', async () => {
  const { added, bold, disposed, again } = await call('families', { expected: /needs a font/ });
  assert.ok(added.area > 200 && bold.area > 1.15 * added.area && again.area > 200);
  assert.equal(disposed.area, 0);
});

test('the manual\'s component draws in react-three-fiber, on demand', async () => {
  const { first, changed, reset, batched, held, left, freed } = await call('draw', { bundle: 'fiber' });
  assert.deepEqual([first, changed, reset, batched].map(({ color }) => color), [[255, 0, 0], [0, 0, 255], [255, 255, 255], [0, 255, 0]]);
  assert.ok(changed.right > first.right + 10 && batched.top > 20 && batched.bottom < -60);
  assert.ok(held >= 2 && left === 0 && freed > 1e6, `${held} textures, then ${left}; ${freed} bytes freed`);
});

test('the manual\'s examples draw', async () => {
  const { area, charIndex, labels } = await call('draw', { bundle: 'manual' });
  assert.ok(area > 1000 && charIndex > 0 && labels === 2000, `${area} pixels, character ${charIndex}`);
  assert.ok((await call('draw', { bundle: 'moving' })).area > 50);
});

test('a server imports it and measures text, with an engine of its own', () => {
  const code = `import * as all from 'isoglyph/three'; import { loadEngine } from 'isoglyph';
    all.setEngine(loadEngine({ font: '${ROBOTO}' }));
    const text = Object.assign(new all.Text(), { text: 'HH', fontSize: 1 });
    await text.sync();
    console.log(Object.keys(all).join(), text.textRenderInfo.blockBounds[2].toFixed(2));`;
  assert.equal(run('node', '--input-type=module', '-e', code).trim(), 'BatchedText,Text,getCaretAtPoint,getEngine,getSelectionRects,preloadFont,preloadWebGPU,setEngine 1.43');
});

test('listeners, failed images and a full memory never hold up the page or a wait', () => {
  const code = `import { BatchedText, Text, setEngine } from 'isoglyph/three'; import { loadEngine } from 'isoglyph';
    const errors = [];
    setEngine(loadEngine({ font: '${ROBOTO}', onError: ({ message }) => errors.push(message) }));
    const make = (properties) => Object.assign(new Text(), { text: 'a' }, properties);
    const [same, restless, events] = [make(), make(), [0, 0]];
    same.addEventListener('synccomplete', () => { same.clipRect = [0, -1, ++events[0] && 1, 0]; same.label = { preset: 'gold' }; });
    restless.addEventListener('synccomplete', () => { restless.text = String(++events[1]); });
    while (events[1] < 10) await new Promise((resolve) => setTimeout(resolve));
    restless.dispose();
    const outcomeOf = (text) => text.sync().then(() => 'drawn', ({ message }) => message);
    const failed = [await outcomeOf(make({ text: [{ icon: 'lost.png' }] })), await outcomeOf(make({ font: 'lost.ttf' }))];
    const small = await outcomeOf(new BatchedText({ atlasPages: 1 }).add(make({ fontWeight: '700' })).children[0]);
    let last = 'drawn';
    while (last === 'drawn') last = await outcomeOf(new BatchedText({ atlasPages: 32 }).add(make()).children[0]);
    console.log(JSON.stringify({ events, failed, small, last, errors }));`;
  const { events, failed, small, last, errors } = JSON.parse(execFileSync('node', ['--input-type=module', '-e', code], { cwd: site.work, timeout: 60_000 }));
  assert.deepEqual([events[0], small, errors.length], [2, 'drawn', 3]);
  assert.match([...failed, last].join(), /cannot load lost.png.*cannot load lost.ttf.*out of memory/);
});

test('its types compile', () => {
  fs.writeFileSync(inWork('user.ts'), `import { BatchedText, Text, type TextIntersection } from 'isoglyph/three'; import { MeshStandardMaterial, Raycaster } from 'three';
    const text = new Text();
    text.anchorX = '25%'; text.label = { preset: 'gold' }; text.material = new MeshStandardMaterial();
    text.addEventListener('synccomplete', () => text.textRenderInfo?.blockBounds[3]);
    new BatchedText().add(text);
    export const index: number = (new Raycaster().intersectObject(text)[0] as TextIntersection).charIndex;
    // @ts-expect-error
    text.anchorY = 'center';`);
  run(path.join(root, 'node_modules/.bin/tsc'), '--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022', '--types', 'react', '--jsx', 'react-jsx', '--skipLibCheck', 'user.ts', 'label.tsx');
  // Without react-three-fiber, the declarations themselves can be checked too.
  run(path.join(root, 'node_modules/.bin/tsc'), '--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022', 'user.ts');
});
