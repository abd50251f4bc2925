// Tests the studio in a browser.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import test from 'node:test';

import { fontPath, keepPicture, program } from './harness.js';
import { assertAlike, pixelsOf } from './pixels.js';
import { firstLabel, useBrowser, VALE, WIDTH } from './studio-fixture.js';

const { startIn } = useBrowser();

test('from an image to a new label, through each handle, undo, saving and reopening, to an export', async (context) => {
  const { file, open } = startIn(context);
  let { studio, user, page } = await open('island.png');
  await page.mouse.dblclick(...await user.onScreen([300, 200], WIDTH));
  await user.settle();
  await page.keyboard.type('Vale of عمان');
  await user.press('Enter');
  const typed = await firstLabel(user);
  assert.equal(typed.text, 'Vale of عمان');
  assert.ok(Math.hypot(typed.position[0] - 300, typed.position[1] - 200) < 1);

  const steps = [typed];
  for (const [handle, shift, keys] of [['middle', [40, 25], 'position'], ['right', [90, -30], 'rotation size'], ['left', [-50, 20], 'curvature spacing']]) {
    assert.ok(await user.drag(`#handles .${handle}`, shift) < 0.2, handle);
    const [last, now] = [steps.at(-1), await firstLabel(user)];
    assert.equal(Object.keys(now).filter((key) => `${now[key]}` !== `${last[key]}`).sort().join(' '), keys);
    steps.push(now);
  }
  await keepPicture(page, 'studio');
  await user.press('Control+z');
  assert.deepEqual(await firstLabel(user), steps[2]);
  await user.drag('#handles .left', [-50, 20], 100);
  assert.deepEqual(await firstLabel(user), steps[3], 'many short steps give what a few long ones did');
  await user.press('Control+z', 'Control+z', 'Control+Shift+z', 'Control+y', 'Control+s');
  assert.deepEqual(JSON.parse(fs.readFileSync(file('island.json'))).labels, [steps[3]]);

  await studio.kill();
  ({ user, page } = await open('island.json'));
  assert.deepEqual(await page.locator('#labels option').allTextContents(), ['Vale of عمان']);
  await user.press('Control+e');
  await page.fill('#export-scale', '2');
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('dialog .primary')]);
  execFileSync(program, ['render', file('island.json'), '--scale', '2', '-o', file('rendered.png')], { stdio: 'ignore' });
  assert.ok(fs.readFileSync(await download.path()).equals(fs.readFileSync(file('rendered.png'))));
});

test('the canvas shows what is rendered: zoomed in, on a dense screen, and after a lost context', async (context) => {
  const labels = [{ ...VALE, size: 20, halo: { mode: 'knockout' } }, { ...VALE, size: 14, position: [350, 230], style: 'sticker', warp: { arc: 40 } }];
  const { file, open } = startIn(context, { width: WIDTH, height: 420, background: ['#cdb', '#36c8'], labels });
  const { user, page } = await open('scene.json', { deviceScaleFactor: 2 });
  await user.press('1', '+', '+', '+', '+');
  await page.evaluate(async () => {
    const control = document.getElementById('canvas').getContext('webgl2').getExtension('WEBGL_lose_context');
    control.loseContext();
    await new Promise((resolve) => setTimeout(resolve, 300));
    control.restoreContext();
  });
  await page.waitForTimeout(300);
  await user.settle();
  const paper = await page.locator('#paper').boundingBox();
  await page.screenshot({ path: file('shown.png'), clip: { x: paper.x + 4 * 290, y: paper.y + 4 * 175, width: 480, height: 280 } });
  execFileSync(program, ['render', file('scene.json'), '--scale', '8', '-o', file('rendered.png')], { stdio: 'ignore' });
  const rendered = pixelsOf(file('rendered.png'), '-crop', '960x560+2320+1400');
  assertAlike(pixelsOf(file('shown.png')), rendered, rendered.map((_, i) => rendered[i % 4]), 'the canvas');
});

test('unsaved work survives a reload and a killed server', async (context) => {
  const { file, open } = startIn(context, { labels: [VALE] });
  const saved = fs.readFileSync(file('scene.json'));
  const { studio, user, page } = await open();
  await user.press(']', 'Enter');
  await page.keyboard.type('Kept');
  await user.settle();
  await page.reload();
  await user.settle();
  assert.equal(await page.textContent('#labels'), 'Kept');
  await studio.kill();
  await user.press(']');
  await page.evaluate(() => dispatchEvent(new Event('focus')));
  await user.settle();
  assert.match(await page.textContent('#banner'), /has stopped/);
  const again = await open();
  assert.equal(await again.page.textContent('#labels'), 'Kept');
  assert.equal(await again.page.textContent('#status'), 'Edited');
  assert.ok(fs.readFileSync(file('scene.json')).equals(saved));
});

test('saving asks before it overwrites a file that has changed', async (context) => {
  const { file, open } = startIn(context, { labels: [VALE] });
  const { user, page } = await open();
  await user.press(']', 'ArrowRight');
  fs.writeFileSync(file('scene.json'), '{"labels": []}');
  await user.press('Control+s');
  assert.match(await page.textContent('dialog'), /scene.json has changed on the disk/);
  await user.press('Enter');
  assert.equal((await user.scene()).labels.length, 1);
  assert.equal(fs.readFileSync(file('scene.json'), 'utf8'), '{"labels": []}');
  await user.press('Control+s');
  await page.getByText('Overwrite it').click();
  await page.getByText('Saved scene.json').waitFor();
  assert.deepEqual(JSON.parse(fs.readFileSync(file('scene.json'))).labels[0].position, [351, 200]);
});

test('the keyboard selects, nudges, works the handles and the controls, duplicates and deletes', async (context) => {
  const { user, page } = await startIn(context, { labels: [{ ...VALE, text: ['Misty ', { text: 'Vale', fill: 'red' }] }] }).open();
  await user.press(']', 'ArrowLeft', 'Shift+ArrowDown');
  assert.deepEqual((await firstLabel(user)).position, [349, 210]);
  await page.focus('#stage');
  await user.press('Tab', 'Shift+ArrowDown');
  assert.ok((await firstLabel(user)).curvature > 0, 'the first handle is the left one');
  await page.focus('#size');
  await user.press('ArrowUp', 'Shift+ArrowUp');
  assert.equal((await firstLabel(user)).size, 51);
  await user.press('Escape', 'Enter', 'End', 's', 'Home', 'Delete', 'Enter');
  assert.deepEqual((await firstLabel(user)).text, ['isty ', { text: 'Vales', fill: 'red' }]);
  await user.press('Control+d');
  const [first, second] = (await user.scene()).labels;
  assert.deepEqual({ ...second, position: first.position }, first);
  await user.press('[', 'Delete');
  assert.deepEqual((await user.scene()).labels, [second]);
});

test('Shift snaps the angle, and Escape gives a drag up', async (context) => {
  const { user, page } = await startIn(context, { labels: [VALE] }).open();
  await page.mouse.click(...await user.onScreen([330, 190], WIDTH));
  const [x, y] = await user.centreOf('#handles .right');
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y - 40);
  await user.press('Escape');
  await page.mouse.up();
  assert.deepEqual(await firstLabel(user), VALE);
  await page.keyboard.down('Shift');
  await user.drag('#handles .right', [0, 55]);
  assert.equal((await firstLabel(user)).rotation, 30);
});

test('the points of each form drag, and a quad does not cross', async (context) => {
  const { user, page } = await startIn(context, { labels: [VALE] }).open();
  await user.press(']');
  for (const form of ['path', 'trapezoid', 'curves', 'quad']) {
    await page.selectOption('#form', form);
    assert.ok(await user.drag('#handles .point >> nth=0', [-20, -12]) < 0.2, form);
    if (form !== 'path') continue;
    const [[ax, ay], [bx, by]] = [await user.centreOf('#handles .point >> nth=0'), await user.centreOf('#handles .point >> nth=1')];
    await page.mouse.dblclick((ax + bx) / 2, (ay + by) / 2);
    assert.equal((await firstLabel(user)).path.length, 5);
    await page.focus('#handles .point >> nth=4');
    await user.press('Delete', 'Delete');
    assert.equal((await firstLabel(user)).path.length, 3);
  }
  assert.ok(await user.drag('#handles .point >> nth=0', [0, 200], 10) > 20);
  assert.match(await page.textContent('#toast'), /sides of warp.quad cross/);
  assert.equal((await firstLabel(user)).warp.quad.length, 4);
});

test('the controls change the label or its style, and the strip follows', async (context) => {
  const styles = { town: { font: 'Roboto', size: 30, halo: { mode: 'lighten', mine: 1 } } };
  const { user, page } = await startIn(context, { styles, labels: [{ text: 'One', style: 'town', position: [200, 200] }] }).open();
  await user.press(']');
  const strips = new Set();
  const set = async (work) => {
    await work;
    await user.settle();
    strips.add((await page.locator('#strip').screenshot()).toString('base64'));
  };
  await page.check('#scope-style');
  await set(page.selectOption('#halo-mode', 'knockout'));
  await set(page.fill('#halo-width', '0.4').then(() => page.keyboard.press('Enter')));
  await page.check('#scope-label');
  await set(page.fill('#fill-well', '#802010'));
  await set(page.getByText('Add an outline').click());
  await set(page.check('#glow-on'));
  await page.selectOption('#font', 'Lato Bold');
  const scene = await user.scene();
  assert.deepEqual(scene.styles.town.halo, { mode: 'knockout', mine: 1, width: 0.4 });
  assert.deepEqual(scene.labels[0], {
    text: 'One', style: 'town', position: [200, 200], font: 'Lato Bold', fill: '#802010', glow: {}, outlines: [{ width: 0.04, color: '#ffffff', join: 'round' }] });
  await set(page.selectOption('#preset', 'gold'));
  assert.equal(strips.size, 6);
  assert.deepEqual(await firstLabel(user), { text: 'One', style: 'town', position: [200, 200], font: 'Lato Bold', preset: 'gold', halo: null });
  await page.fill('#size', '-4');
  await user.press('Enter');
  assert.match(await page.textContent('#toast'), /^size must be/);
  assert.equal(await page.inputValue('#size'), '30');
});

test('what is typed goes to the label that it was meant for', async (context) => {
  const { file, open } = startIn(context, { labels: [VALE, { ...VALE, text: 'Other', position: [350, 300] }] });
  const { user, page } = await open();
  await user.press(']');
  await page.fill('#size', '55');
  await page.mouse.click(...await user.onScreen([350, 290], WIDTH));
  await user.settle();
  await page.fill('#size', '99');
  await user.press('Escape');
  assert.deepEqual((await user.scene()).labels.map(({ size }) => size), [55, 40]);

  await page.route('**/edit', (route) => setTimeout(() => route.continue(), 300), { times: 1 });
  await page.keyboard.type('tTo [1]\n');
  const { labels } = await user.scene();
  assert.deepEqual(labels.map(({ text }) => text), ['Misty Vale', 'Other', 'To [1]']);

  fs.writeFileSync(file('scene.json'), JSON.stringify({ labels: labels.toReversed() }));
  await user.press('ArrowDown');
  await user.press('ArrowUp');
  await page.click('#reload');
  await user.press('Delete');
  assert.deepEqual((await user.scene()).labels.map(({ text }) => text), ['Other', 'Misty Vale']);
});

test('trying a control out loses nothing', async (context) => {
  const label = { text: 'River', font: 'Roboto', path: [[99, 99], [300, 130], [500, 90]], glow: { width: 0.5 }, fill: { gradient: ['#000', '#fff'] } };
  const { user, page } = await startIn(context, { labels: [label] }).open();
  await user.press(']');
  for (const form of ['arc', 'quad', 'path']) await page.selectOption('#form', form).then(user.settle);
  for (let i = 0; i < 2; ++i) await page.click('#glow-on').then(user.settle);
  assert.deepEqual(await firstLabel(user), label);
  await page.getByText('Add a stop').first().click().then(user.settle);
  await page.fill('#gradient-0-0', '0.9');
  await user.press('Enter');
  assert.deepEqual((await firstLabel(user)).fill.gradient, [[0.5, '#000'], [0.5, '#808080'], [1, '#fff']]);
});

test('a style is made from a label, renamed and removed', async (context) => {
  const look = { font: 'Roboto', size: 40, fill: 'red', halo: { mode: 'blur', width: 0.3 } };
  const { user, page } = await startIn(context, { labels: [{ text: 'One', mine: 1, ...look }] }).open();
  await user.press(']');
  for (const [title, name] of [['Make a shared style', 'town'], ['Rename or remove', 'city']]) {
    await page.getByTitle(title).click();
    await page.keyboard.type(`${name}\n`);
    await page.locator(`#style option[value=${name}]`).waitFor({ state: 'attached' });
    const { styles, labels } = await user.scene();
    assert.deepEqual([styles, labels], [{ [name]: look }, [{ text: 'One', mine: 1, style: name }]]);
  }
  await page.getByTitle('Rename or remove').click();
  await page.getByText('its labels keep their look').click();
  await page.locator('#scope-style').waitFor({ state: 'detached' });
  assert.deepEqual(await firstLabel(user), { text: 'One', mine: 1, ...look });
});

test('what is dropped is taken in, and names and texts stay text', async (context) => {
  const markup = '<img src=x onerror=alert(1)>';
  const { file, open } = startIn(context, { styles: { [markup]: {} }, labels: [{ ...VALE, text: markup, style: markup, [markup]: 1 }] });
  fs.renameSync(file('scene.json'), file(`${markup}.json`));
  const { user, page } = await open(`${markup}.json`);
  const drop = (name, from) => page.evaluate(([fileName, base64]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], fileName));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  }, [name, fs.readFileSync(from, 'base64')]);
  assert.ok((await page.textContent('#warnings')).includes(markup));
  await user.press(']');
  await drop('Mine.ttf', fontPath('Lato-Black.ttf'));
  await page.locator('#font option[value="Mine.ttf"]').waitFor({ state: 'attached' });
  assert.equal((await firstLabel(user)).font, 'Mine.ttf');
  await drop(`${markup}.png`, file('roads.png'));
  for (const selector of ['#name', '#labels', '#style', 'dialog']) assert.ok((await page.textContent(selector)).includes(markup), selector);
  assert.equal(await page.locator('img').count(), 0);
  await page.getByText('Start a new map').click();
  await page.locator('#count:text-is("0")').waitFor();
  assert.ok(fs.existsSync(file((await user.scene()).background.image)));
});

test('dropped GeoJSON is placed, and placed again round what was moved, pinned or deleted', async (context) => {
  const { file, open } = startIn(context);
  const { user, page } = await open('island.png');
  const towns = { Lisboa: [200, 100], Porto: [200, 160], Faro: [500, 300], Braga: [500, 100], Nowhere: [900, 9] };
  fs.mkdirSync(file('data'));
  fs.writeFileSync(file('data/towns.json'), JSON.stringify({
    type: 'FeatureCollection',
    features: Object.entries(towns).map(([name, coordinates]) => ({ type: 'Feature', properties: { name }, geometry: { type: 'Point', coordinates } })),
  }));
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.click('#open')]);
  await chooser.setFiles(file('data/towns.json'));
  await page.getByText('4 placed, 0 kept, 1 left out').waitFor();
  await page.click('#dropped-count');
  assert.equal(await page.textContent('#dropped-list'), 'Nowhere it is outside the map');
  await keepPicture(page, 'studio-placed');
  const placed = (await user.scene()).labels;

  await page.selectOption('#labels', { label: 'Lisboa' });
  await user.settle();
  assert.equal(await page.isChecked('#pinned'), false);
  const [[, from], [, to]] = await Promise.all([towns.Lisboa, towns.Porto].map((at) => user.onScreen(at, WIDTH)));
  await user.drag('#handles .middle', [6, to - from - 2]);
  assert.equal(await page.isChecked('#pinned'), true);
  await page.selectOption('#labels', { label: 'Braga' });
  await user.press('p');
  await page.selectOption('#labels', { label: 'Faro' });
  await user.settle();
  await page.click('#delete');
  const touched = (await user.scene()).labels;

  await page.click('#place');
  await page.getByText('1 placed, 2 kept, 2 left out').waitFor();
  const again = (await user.scene()).labels;
  assert.deepEqual(again.slice(0, 2), [touched[0], touched[2]]);
  assert.notDeepEqual(again[2].position, placed[1].position);
  await user.press('Control+z');
  assert.deepEqual((await user.scene()).labels, touched);

  await page.selectOption('#labels', { label: 'Lisboa' });
  await page.click('#pinned');
  await user.settle();
  await user.press('Escape', 'Escape');
  await page.click('#restore');
  await page.getByText('3 placed, 1 kept').waitFor();
  assert.deepEqual(new Set((await user.scene()).labels), new Set(placed.with(3, touched[2])));
});
