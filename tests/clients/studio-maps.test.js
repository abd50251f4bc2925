// Starting, finding and keeping maps in the studio, and making them from data.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';

import { fontPath, keepPicture, program } from './harness.js';
import { pixelsOf } from './pixels.js';
import { chooseFiles, dropFiles, firstLabel, labelsOf, selectedTexts, textsOf, useBrowser, VALE, WIDTH } from './studio-fixture.js';

const { startIn } = useBrowser();
const readJson = (file) => JSON.parse(fs.readFileSync(file));
const opened = (page, name) => page.locator(`#name:text-is("${name}")`).waitFor();

/** Stands in for the demo, which takes seconds to draw. */
function writeDemo(file) {
  fs.mkdirSync(file('hidden/isoglyph/demo'), { recursive: true });
  fs.copyFileSync(file('roads.png'), file('hidden/isoglyph/demo/relief.png'));
  fs.writeFileSync(file('hidden/isoglyph/demo/map.json'), JSON.stringify({ background: 'relief.png', labels: [VALE] }));
}

async function addLabels(user, ...texts) {
  for (const text of texts) {
    await user.page.focus('#stage');
    await user.page.keyboard.type(`t${text}\n`);
    await user.settle();
  }
}

/** Two lands side by side, and their towns, in degrees. Closeby has no room beside Metro. */
function writeData(file) {
  fs.mkdirSync(file('data'), { recursive: true });
  const write = (name, features) => fs.writeFileSync(file(`data/${name}.geojson`), JSON.stringify({ type: 'FeatureCollection', features }));
  const feature = (properties, type, coordinates) => ({ type: 'Feature', properties, geometry: { type, coordinates } });
  write('lands', [['Westland', -10], ['Eastland', 15]].map(([name, x]) => feature({ name }, 'Polygon', [[[x, 36], [x + 25, 36], [x + 25, 60], [x, 60], [x, 36]]])));
  const towns = [['Metro', 9e6, 5, 50], ['Port', 3e5, -5, 40], ['Mill', 2e3, 30, 55], ['Faraway', 5e5, 120, 10],
    ...Array.from({ length: 14 }, (_, i) => [`Closeby ${i}`, 100 + i, 5 + i / 1000, 50.02 + i / 900])];
  write('towns', towns.map(([name, population, x, y]) => feature({ name, local: name.toUpperCase(), population }, 'Point', [x, y])));
  return ['lands', 'towns'].map((name) => file(`data/${name}.geojson`));
}

async function placedMap(context) {
  const fixture = startIn(context);
  execFileSync(program, ['place', ...writeData(fixture.file), '--bounds', '-12,34,42,62', '--width', `${WIDTH}`, '-o', fixture.file('scene.json')], { stdio: 'ignore' });
  return { ...fixture, ...await fixture.open() };
}

test('a map that was begun from an image is found again: in the list, by Open, and by its image', async (context) => {
  const { file, open } = startIn(context);
  writeDemo(file);
  fs.writeFileSync(file('hidden/isoglyph/demo/older.json'), '{"background": "relief.png", "labels": []}');
  let { studio, user, page } = await open(null);
  await page.getByText('older', { exact: true }).waitFor();
  await chooseFiles(page, '#new-image', file('island.png'));
  await page.locator('#new-name').waitFor();
  await page.keyboard.type('My isle\n');
  await opened(page, 'My isle.json');
  await addLabels(user, 'Harbour');
  await user.press('Control+s');
  const scene = file('maps/My isle/My isle.json');
  assert.deepEqual([readJson(scene).labels[0].text, fs.existsSync(file('maps/My isle/island.png'))], ['Harbour', true]);

  await studio.kill();
  ({ studio, user, page } = await open(null));
  const card = page.locator('#maps .card').first();
  await card.locator('canvas[aria-busy=false]').waitFor();
  assert.equal(await card.locator('b').textContent(), 'My isle');
  await keepPicture(page, 'studio-start');
  await page.click('#new-demo');
  await opened(page, 'map.json');
  await chooseFiles(page, '#open', scene);
  await opened(page, 'My isle.json');
  assert.deepEqual(fs.readdirSync(file('maps')), ['My isle']);

  await studio.kill();
  ({ user } = await open('island.png'));
  assert.deepEqual(await textsOf(user), ['Harbour']);
});

test('after a crash the last map is back with its work, and Undo takes back one edit', async (context) => {
  const { file, open } = startIn(context);
  writeDemo(file);
  let { studio, user, page } = await open(null);
  await page.click('#start-back');
  await dropFiles(page, file('island.png'));
  await page.getByText('Start a new map').click();
  await page.getByText('Make it').click();
  await opened(page, 'island.json');
  await addLabels(user, 'One', 'Two', 'Three');
  for (const left of [['One', 'Two'], ['One']]) {
    await studio.kill();
    ({ studio, user, page } = await open(null));
    assert.equal(await page.isVisible('#start'), false);
    await user.press('Control+z');
    assert.deepEqual(await textsOf(user), left);
  }
  assert.deepEqual(readJson(file('maps/island/island.json')).labels, []);
});

test('whichever version a conflict displaces, a copy stays', async (context) => {
  const { file, open } = startIn(context, { labels: [VALE] });
  const { user, page } = await open();
  const copies = () => fs.readdirSync(file('')).filter((name) => name.includes('.replaced')).map((name) => readJson(file(name)).labels[0].text).sort();
  const clash = async (mine, theirs, choice) => {
    await page.focus('#stage');
    await user.press('Escape', ']', 'Enter');
    await page.keyboard.type(`${mine}\n`);
    await user.settle();
    fs.writeFileSync(file('scene.json'), JSON.stringify({ labels: [{ ...VALE, text: theirs }] }));
    await user.press('Control+s');
    await page.getByText(choice).click();
    await page.getByText('A copy of the other version is .scene.json.replaced').waitFor();
    await page.locator('#banner').waitFor({ state: 'hidden' });
  };
  await clash('mine 1', 'theirs 1', 'Load the file');
  await user.press('Control+z', 'Control+s');
  assert.deepEqual([readJson(file('scene.json')).labels[0].text, copies()], ['mine 1', ['mine 1', 'theirs 1']]);
  await clash('mine 2', 'theirs 2', 'Overwrite it');
  await clash('mine 3', 'theirs 3', 'Load the file');
  assert.deepEqual(copies(), ['mine 1', 'mine 3', 'theirs 1', 'theirs 2']);
});

test('Save as makes a folder that stands by itself, and a scene from elsewhere is copied with its files', async (context) => {
  const { file, open } = startIn(context, { labels: [{ ...VALE, font: 'fonts/Mine.ttf' }] });
  fs.mkdirSync(file('fonts'));
  fs.copyFileSync(fontPath('Lato-Black.ttf'), file('fonts/Mine.ttf'));
  const saved = fs.readFileSync(file('scene.json'), 'utf8');
  const { user, page } = await open();
  await user.press(']', 'ArrowDown', 'Control+Shift+s');
  await page.keyboard.type('Second\n');
  await opened(page, 'Second.json');
  assert.deepEqual([fs.readFileSync(file('scene.json'), 'utf8'), fs.readdirSync(file('')).filter((name) => name.startsWith('.'))], [saved, []]);
  fs.rmSync(file('fonts'), { recursive: true });
  execFileSync(program, ['render', file('maps/Second/Second.json'), '-o', file('second.png')], { stdio: 'ignore' });
  assert.deepEqual(readJson(file('maps/Second/Second.json')).labels[0].position, [350, 201]);

  fs.writeFileSync(file('hidden/sent.json'), '\uFEFF{"background": "island.png", "labels": [{"text": "Sent"}]}\r\n');
  await chooseFiles(page, '#open', file('hidden/sent.json'));
  await page.getByText('choose island.png together with the scene').waitFor();
  await chooseFiles(page, '#open', [file('hidden/sent.json'), file('island.png')]);
  await opened(page, 'sent.json');
  assert.deepEqual([await textsOf(user), fs.readdirSync(file('maps'))], [['Sent'], ['Second', 'sent']]);
});

test('data of the Earth starts a map of its own, which is never squashed', async (context) => {
  const { file, open } = startIn(context, { labels: [VALE] });
  const { user, page } = await open();
  await dropFiles(page, ...writeData(file));
  await page.getByText('Start a new map').click();
  await page.locator('#new-name').waitFor();
  await page.keyboard.type('Europe\n');
  await page.getByText('Fit the bounds').waitFor({ state: 'attached' });
  const assertSquarePixels = async (size) => {
    const { width, height, georeference: { extent: [left, bottom, right, top] } } = await user.scene();
    assert.ok(Math.abs((right - left) / width / ((top - bottom) / height) - 1) < 0.002);
    assert.deepEqual([width, height].slice(0, size.length), size);
  };
  await user.enter('#place-bounds', '10W, 34');
  assert.match(await page.textContent('#toast'), /^Bounds needs four numbers/);
  await user.enter('#place-bounds', '10W, 34N, 42°E, 65N');
  await assertSquarePixels([1600, 1542]);
  assert.ok((await textsOf(user)).includes('Port') && !(await textsOf(user)).includes('Faraway'));
  await page.selectOption('#map-paper', 'A4 landscape');
  await assertSquarePixels([1123, 794]);
  await user.enter('#map-width', '32769');
  assert.equal(await page.textContent('#toast'), 'The map’s width must be from 1 to 32,768 pixels.');
  await page.selectOption('#place-projection', 'albers');
  await assertSquarePixels([1123, 794]);
  assert.deepEqual([await page.inputValue('#place-projection'), await page.inputValue('#place-bounds')], ['albers', '-10, 34, 42, 65']);
  assert.match((await user.scene()).georeference.crs, /proj=aea/);
  assert.equal(fs.existsSync(file('lands.geojson')), false);

  await user.press('Escape', 'm');
  await page.click('#new-blank');
  await page.selectOption('#new-paper', 'A5 portrait');
  await page.getByText('Make it').click();
  await opened(page, 'Untitled.json');
  execFileSync('ogr2ogr', [file('data/shapes.shp'), file('data/lands.geojson')]);
  fs.writeFileSync(file('data/inns.csv'), 'name;lon;lat\r\nCrown;2,5;48\r\n');
  await chooseFiles(page, '#add-data', ['shapes.shp', 'shapes.dbf', 'shapes.shx', 'shapes.prj', 'inns.csv'].map((name) => file(`data/${name}`)));
  await page.getByText('3 placed').waitFor();
  await assertSquarePixels([559, 794]);
});

test('data that has no property "name" is kept, so that another can be chosen', async (context) => {
  const { file, open } = startIn(context);
  const { user, page } = await open('island.png');
  fs.writeFileSync(file('hidden/inns.geojson'), JSON.stringify({ type: 'Feature', properties: { sign: 'Crown' }, geometry: { type: 'Point', coordinates: [400, 200] } }));
  await dropFiles(page, file('hidden/inns.geojson'));
  await page.getByText('Choose one in the layer’s Names in').waitFor();
  await page.click('#data-inns');
  await page.selectOption('#data-inns-name', 'sign');
  assert.deepEqual(await textsOf(user), ['Crown']);
});

test('nothing on disk changes before Save, and pinned labels get a warning when the map moves', async (context) => {
  const { file, user, page } = await placedMap(context);
  const onDisk = () => ['scene.json', 'scene.plain.png'].map((name) => fs.readFileSync(file(name), 'base64'));
  const [before, scene] = [onDisk(), await user.scene()];
  await user.enter('#place-bounds', '0, 40, 20, 55');
  await user.press('Control+Enter');
  assert.notDeepEqual(await labelsOf(user), scene.labels);
  assert.deepEqual(onDisk(), before);
  await user.press('Control+z', 'Control+z');
  assert.deepEqual([await user.scene(), await page.textContent('#status')], [scene, '']);

  await user.press('Escape', ']', 'p', 'Escape');
  await user.enter('#place-bounds', '0, 40, 20, 55');
  assert.match(await page.textContent('#toast'), /the map has moved under the labels/);
  await page.click('#unpin');
  await user.press('Control+Enter');
  assert.match(await page.textContent('#toast'), / 0 kept/);
});

test('each layer’s names, style, priority and filter are set with no JSON, and layers are hidden, ordered and removed', async (context) => {
  const { file, user, page } = await placedMap(context);
  const towns = async () => (await labelsOf(user)).filter(({ feature }) => feature.startsWith('towns/'));
  await page.click('#data-towns');
  await page.selectOption('#data-towns-name', 'local');
  await user.settle();
  await page.selectOption('#data-towns-style', 'land');
  await user.settle();
  await page.selectOption('#data-towns-property-0', 'population');
  await page.selectOption('#data-towns-relation-0', 'min');
  await user.enter('#data-towns-value-0', '1,000');
  await page.selectOption('#data-towns-property-1', 'name');
  await page.selectOption('#data-towns-relation-1', 'not');
  await user.enter('#data-towns-value-1', 'Port, Nowhere');
  await user.enter('#data-towns-priority', '99');
  assert.deepEqual((await towns()).map(({ text, style }) => `${text} ${style}`).sort(), ['METRO land', 'MILL land']);
  assert.deepEqual((await user.scene()).place.layers,
    { towns: { name: 'local', style: 'land', priority: 99, where: { population: { min: 1000 }, name: { not: ['Port', 'Nowhere'] } } } });
  await user.press('Control+s');
  execFileSync(program, ['place', '-o', file('scene.json')], { stdio: 'ignore' });
  assert.deepEqual(readJson(file('scene.json')).labels, await labelsOf(user), 'the command places them in the same way');

  await page.selectOption('#select-by', { label: 'towns' });
  assert.deepEqual((await selectedTexts(page)).sort(), ['METRO', 'MILL']);
  await user.press('Escape');
  await page.getByTitle('Hide towns').click();
  assert.deepEqual(await towns(), []);
  await page.getByTitle('Show towns').click();
  assert.equal((await towns()).length, 2);
  await page.getByTitle('Lower towns').click();
  assert.deepEqual((await user.scene()).place.data, ['data/towns.geojson', 'data/lands.geojson']);
  await page.locator('#data-layers:not([inert]) .layer:first-child', { hasText: 'lands' }).getByTitle('Remove lands').click();
  assert.equal((await labelsOf(user)).length, 2);
  await page.getByTitle('Hide Plain map').click();
  await user.press('Control+Enter');
  assert.deepEqual((await user.scene()).background.filter(({ image }) => image), [{ image: 'scene.plain.png', hidden: true }]);
});

test('renaming a style, cutting and pasting a name, and hiding a layer change nothing else', async (context) => {
  const { user, page } = await placedMap(context);
  const before = await user.scene();
  await user.enter('#filter', 'Port');
  await page.focus('#stage');
  await user.press('Control+x', 'Control+v');
  assert.deepEqual([new Set(await labelsOf(user)), (await user.scene()).place.omit], [new Set(before.labels), []]);
  await user.press('p', 'Escape');
  for (const verb of ['Hide', 'Show']) await page.getByTitle(`${verb} towns`).click();
  assert.equal((await labelsOf(user)).length, before.labels.length);

  await page.click('#data-lands');
  await page.selectOption('#data-lands-style', 'land');
  await user.enter('#filter', 'westland');
  await page.getByTitle('Rename or remove').click();
  await page.keyboard.type('realm\n');
  await page.locator('#style option[value=realm]').waitFor({ state: 'attached' });
  await page.click('#place');
  await page.getByText(', 1 kept').waitFor();
  assert.deepEqual((await labelsOf(user)).filter(({ text }) => /LAND$/.test(text)).map(({ style }) => style), ['realm', 'realm']);

  await page.focus('#stage');
  await user.press('Escape');
  for (const name of ['lands', 'towns']) await page.locator('#data-layers:not([inert])').getByTitle(`Remove ${name}`).click().then(user.settle);
  assert.deepEqual([await textsOf(user), (await user.scene()).background], [['Port'], []]);
});

test('a name that was left out is dragged in, and the problems are marked and gone to', async (context) => {
  const { user, page } = await placedMap(context);
  const count = (await labelsOf(user)).length;
  await page.click('#dropped-count');
  const name = await page.locator('.ghost').first().textContent();
  assert.match(name, /^Closeby/);
  await user.sweep(await user.centreOf('.ghost >> nth=0'), await user.onScreen([330, 400], WIDTH));
  const added = (await labelsOf(user))[count];
  assert.ok(added.text === name && added.pinned && Math.abs(added.position[1] - 400) < 10, JSON.stringify(added));
  await user.press('Control+z');
  assert.equal((await labelsOf(user)).length, count);
  await user.press('Control+y', 'Control+Enter');
  assert.deepEqual((await labelsOf(user)).filter(({ text }) => text === name), [added]);
  await page.click('#dropped-count');

  await user.enter('#filter', name);
  await page.focus('#stage');
  await user.press('Control+d', 'Shift+ArrowUp', 'Shift+ArrowUp');
  await user.enter('#filter', 'Port');
  await page.uncheck('#halo-on');
  await user.enter('#fill', '#eee8dd');
  await user.enter('#filter', ' ');
  await page.click('#problems summary');
  await page.getByText(`overlaps ${name}`).click();
  assert.deepEqual(await selectedTexts(page), [name, name]);
  await keepPicture(page, 'studio-problems');
  assert.equal((await page.getAttribute('#overlap-marks', 'd')).match(/M/g).length, 2);
  await page.locator('#problem-list .contrast', { hasText: 'Port' }).click();
  assert.deepEqual(await selectedTexts(page), ['Port']);
  await page.click('#clear-overrides');
  await page.locator('#problem-list .contrast', { hasText: 'Port' }).waitFor({ state: 'detached' });
});

test('images are hidden, ordered and removed, and the screen follows the files on the disk', async (context) => {
  const { file, open } = startIn(context, { labels: [{ ...VALE, halo: { mode: 'knockout' } }] });
  const { user, page } = await open();
  const colours = async () => {
    await user.settle();
    const [x, y] = await user.onScreen([20, 10], WIDTH);
    await page.screenshot({ path: file('hidden/shot.png'), clip: { x, y, width: 24, height: 4 } });
    const pixels = [...pixelsOf(file('hidden/shot.png'))];
    return [0, 1, 2].map((channel) => Math.min(...pixels.filter((_, i) => i % 4 === channel)));
  };
  const comeBack = () => page.evaluate(() => dispatchEvent(new Event('focus')));
  assert.ok((await colours())[0] < 150, 'the roads show');
  await page.getByTitle('Hide roads').click();
  assert.ok((await colours())[0] > 220);
  await page.getByTitle('Show roads').click();
  await user.settle();
  await page.getByTitle('Lower roads').click();
  assert.deepEqual((await user.scene()).background, ['roads.png', 'island.png']);
  await page.getByTitle('Remove roads').click();
  assert.equal((await firstLabel(user)).halo.mode, 'blur');
  await user.press(']');
  await page.selectOption('#halo-mode', 'knockout');
  await page.getByText('Add one under Images').waitFor();

  execFileSync('convert', ['-size', `${WIDTH}x420`, 'xc:#2040c0', `PNG24:${file('island.png')}`]);
  await comeBack();
  assert.deepEqual(await colours(), [0x20, 0x40, 0xc0]);
  const whole = fs.readFileSync(file('roads.png'));
  fs.writeFileSync(file('island.png'), whole.subarray(0, whole.length / 2));
  await comeBack();
  await page.getByText('The map cannot be drawn').waitFor();
  assert.notDeepEqual(await colours(), [0x20, 0x40, 0xc0]);

  fs.copyFileSync(file('island.png'), file('hidden/cut.png'));
  const cmyk = execFileSync('convert', ['-size', '64x64', 'plasma:', '-colorspace', 'CMYK', 'jpg:-']);
  fs.writeFileSync(file('hidden/print.jpg'), cmyk.subarray(0, cmyk.length / 2));
  for (const name of ['cut.png', 'print.jpg']) {
    await dropFiles(page, file(`hidden/${name}`));
    await page.getByText('Use as the background').click();
    await page.locator('#toast.error', { hasText: name }).waitFor();
    assert.equal(fs.existsSync(file(name)), false);
  }
});

test('the first image of a map is turned upright, and its export is too', async (context) => {
  const { file, open } = startIn(context, { width: undefined, height: undefined, background: 'white', labels: [VALE] });
  const { user, page } = await open();
  execFileSync('convert', ['-size', '600x400', 'xc:tan', '-orient', 'right-top', file('hidden/photo.tif')]);
  await dropFiles(page, file('hidden/photo.tif'));
  await page.getByText('Use as the background').click();
  await page.getByTitle('Remove photo').waitFor();
  await user.settle();
  const scene = await user.scene();
  assert.equal(scene.useImageMetadata, true);
  fs.writeFileSync(file('copy.json'), JSON.stringify(scene));
  assert.match(execFileSync('sh', ['-c', '"$0" render "$1" -o "$2" 2>&1', program, file('copy.json'), file('hidden/out.png')]).toString(), /400 x 600/);
});

test('each export is the file that the command writes, and a bad scale is refused in the dialog', async (context) => {
  const { file, user, page } = await placedMap(context);
  await user.press('Control+e');
  await user.enter('#export-scale', '0');
  assert.equal(await page.textContent('dialog .problem'), 'Scale must be from 0.01 to 100.');
  await user.enter('#export-scale', '1');
  await page.getByText('Exported').waitFor();
  for (const [format, paper, dpi, output, ...flags] of [['pdf', 'A3', '150', 'out.pdf'], ['live', 'A4', '', 'out.svg', '--livetext'],
    ['tif', '', '', 'out.tif'], ['geojson', '', '', 'out.geojson'], ['png', 'A6', '200', 'out.png', '--world-file']]) {
    await page.click('#export');
    await page.selectOption('#export-format', format);
    if (await page.isEnabled('#export-paper')) await page.selectOption('#export-paper', paper);
    if (await page.isEnabled('#export-dpi')) await page.fill('#export-dpi', dpi);
    if (flags.includes('--world-file')) await page.check('#export-world');
    const [download] = await Promise.all([page.waitForEvent('download', (one) => one.suggestedFilename().endsWith(path.extname(output))), page.click('dialog .primary')]);
    execFileSync(program, ['render', file('scene.json'), '-o', file(output), ...paper && ['--paper', paper], ...dpi && ['--dpi', dpi], ...flags], { stdio: 'ignore' });
    assert.ok(fs.readFileSync(await download.path()).equals(fs.readFileSync(file(output))), format);
  }
  assert.match(await page.textContent('#toast'), /scene-labelled\.pgw/);
});
