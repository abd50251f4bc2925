// The package's engine on a server, where it measures and bakes: the parts of its interface that need no browser.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import test, { after, before } from 'node:test';
import { pathToFileURL } from 'node:url';

import { fontPath, installPackage, program, root } from './harness.js';
import { pixelsOf } from './pixels.js';

const [roboto, arabic, lato, latoBold, inter] = ['Roboto-Regular.ttf', 'NotoSansArabic-Regular.ttf', 'Lato-Regular.ttf', 'Lato-Bold.ttf', 'Inter-roman.var.ttf'].map(fontPath);
const project = fs.mkdtempSync(path.join(os.tmpdir(), 'isoglyph-node-'));
const isoglyph = (...words) => execFileSync(program, words, { cwd: project, encoding: 'utf8', stdio: 'pipe' });
const ICON = '<svg viewBox="0 0 8 8"><path d="M0 0H8V8"/></svg>';
let api;

before(async () => {
  await installPackage(project);
  fs.writeFileSync(path.join(project, 'api.js'), 'export * from "isoglyph";');
  api = await import(pathToFileURL(path.join(project, 'api.js')));
});
after(() => fs.rmSync(project, { recursive: true }));

async function labelOf(keys, options = { font: roboto }) {
  const label = (await api.loadEngine(options)).createBatch().add(keys);
  await label.ready();
  return label;
}

/** An engine that fetches from `files`, and notes each address. */
async function engineWith(files) {
  const fetched = [];
  const fetch = async (address) => new Response(files[fetched[fetched.push(address) - 1]], { status: files[address] ? 200 : 404 });
  return { engine: await api.loadEngine({ fetch, onError() {}, onWarning() {} }), fetched };
}

test('text is laid out as the program does it, with a string’s indices', async () => {
  const text = 'Añ 𝐀 office مرحبا بالعالم AVA';
  const font = [roboto, arabic, fontPath('NotoSansMath-Regular.ttf')];
  const ours = (await labelOf({ text, font, wrapWidth: 200, curvature: 0.05 })).layOut();
  const theirs = JSON.parse(isoglyph('layout', ...font.flatMap((one) => ['--font', one]), '--wrapwidth', '200', '--curvature', '0.05', text));
  const numbersOf = ({ glyphs, lines, width, top, fonts }, toByte) => [width, top, ...lines.flatMap(({ begin, end, baseline }) => [toByte(begin), toByte(end), baseline]),
    ...glyphs.flatMap(({ index, cluster, x, y, angle, font: number }) => [index, toByte(cluster), x, y, angle / 100, fonts[number].length])];
  const expected = numbersOf(theirs, (byte) => byte);
  const found = numbersOf(ours, (index) => Buffer.byteLength(text.slice(0, index)));
  assert.ok(found.length === expected.length && found.every((value, i) => Math.abs(value - expected[i]) < 1e-3), JSON.stringify([found, expected]));
});

test('carets, selections, links and icons are found by a string’s indices', async () => {
  const label = await labelOf({ text: 'é😀 [url=gate]go[/url][hole]\nzz', markup: true, position: [100, 50], tags: { hole: { icon: { width: 2 } } } }, { font: roboto, onWarning() {} });
  const geometry = label.geometry();
  assert.equal(geometry.text, 'é😀 go\uFFFC\nzz');
  assert.deepEqual([geometry.links, geometry.icons.map(({ name, index }) => [name, index])], [[{ target: 'gate', begin: 4, end: 6 }], [['hole', 6]]]);
  assert.deepEqual([0, 1, 3].map((index) => geometry.move({ index }, 'right').index), [1, 3, 4]);
  assert.deepEqual([label.clusterCount(), label.clusterCount(4)], [9, 3]);
  const [[[left, top], , [right, bottom]]] = geometry.quadsOf(4, 6);
  assert.equal(geometry.linkAt((left + right) / 2, (top + bottom) / 2), geometry.links[0]);
  assert.equal(geometry.linkAt(left - 3, 50), undefined);
  assert.deepEqual(geometry.shapeOf({ index: 4 }).top, [left, top]);
  assert.equal(geometry.caretAt(right - 1, 45).index, 6);
  assert.ok(Math.abs(geometry.icons[0].quad[1][0] - right - 64) < 1e-3);
  assert.deepEqual([undefined, 0].map((goal) => geometry.move({ index: 6 }, 'down', goal).index), [10, 8]);

  assert.equal(label.geometry(), geometry);
  label.setText(api.escapeMarkup('[b]x'));
  assert.equal(label.geometry().text, '[b]x');
  assert.throws(() => geometry.caretAt(0, 0), /out of date/);
});

test('a font may be bytes of any kind, which the caller may then reuse', async () => {
  const file = fs.readFileSync(lato);
  const padded = Buffer.concat([Buffer.alloc(7), file]);
  for (const source of [new Blob([file]), padded.subarray(7), new Uint8Array(file).buffer, pathToFileURL(lato), `data:font/ttf;base64,${file.toString('base64')}`]) {
    const engine = await api.loadEngine();
    engine.addFont('Body', source);
    if (source instanceof ArrayBuffer) new Uint8Array(source).fill(0);
    const label = engine.createBatch().add({ text: 'a', font: 'Body' });
    assert.equal(label.layOut(), undefined);
    await label.ready();
    assert.deepEqual(label.layOut().fonts, ['Lato Regular']);
  }
});

test('axes may be set wherever a font is named, and a family’s name in any case', async () => {
  const width = async (keys, options) => (await labelOf({ text: 'mmm', ...keys }, options)).layOut().width;
  const heavy = await width({ font: `${inter}?wght=900` });
  assert.equal(await width({}, { font: `${inter}?wght=900` }), heavy);
  assert.equal(await width({ font: inter }, { font: `${inter}?wght=900` }), await width({ font: `${inter}?wght=400` }));
  const engine = await api.loadEngine();
  engine.addFont('Heavy Inter', [`${inter}?wght=900`, lato]);
  const label = engine.createBatch().add({ text: 'mmm', font: 'heavy inter' });
  await label.ready();
  assert.equal(label.layOut().width, heavy);
});

test('files that have failed can be tried again', async () => {
  const files = {};
  const { engine, fetched } = await engineWith(files);
  const labels = [{ text: 'a' }, { text: [{ icon: 'i.svg' }] }].map((keys) => engine.createBatch().add({ font: 'f.ttf', ...keys }));
  for (const label of labels) await assert.rejects(label.ready(), /404/);
  Object.assign(files, { 'f.ttf': fs.readFileSync(lato), 'i.svg': ICON });
  engine.retryFailedFiles();
  for (const label of labels) await label.ready();
  assert.deepEqual([labels[1].geometry().icons.length, fetched.length], [1, 4]);
});

test('a label that waits for an image refuses mistakes at once, and is mended by addImage', async () => {
  const errors = [];
  const engine = await api.loadEngine({ font: roboto, onError: ({ message }) => errors.push(message) });
  const position = [0, 0];
  const label = engine.createBatch().add({ text: 'kept', position });
  assert.throws(() => label.set({ text: [{ icon: 'slow.svg' }], fill: 12 }), /fill/);
  position[0] = 500;
  label.set({ text: [{ icon: 'coin' }] });
  await assert.rejects(label.ready(), /there is no image "coin"/);
  engine.addImage('coin', Buffer.from(ICON));
  await label.ready();
  assert.deepEqual(label.geometry().icons.map(({ name, quad }) => [name, quad[0][0]]), [['coin', 0]]);
  assert.equal(errors.filter((message) => message.includes('coin')).length, 1);
});

test('a stylesheet’s fonts start from where it has been redirected to', async (context) => {
  const files = { '/v2/a.css': '@font-face { font-family: A; src: url(a.ttf) }', '/v2/a.ttf': fs.readFileSync(lato) };
  const server = http.createServer(({ url }, response) => response.writeHead(url === '/latest.css' ? 302 : files[url] ? 200 : 404, { location: '/v2/a.css' }).end(files[url]));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  context.after(() => server.close().closeAllConnections());
  const engine = await api.loadEngine();
  await engine.addStylesheet(`http://127.0.0.1:${server.address().port}/latest.css`);
  await engine.createBatch().add({ text: 'a' }).ready();
});

test('an address keeps its query, apart from the axes', async () => {
  const { engine, fetched } = await engineWith({ 'f.ttf?time=3': fs.readFileSync(inter) });
  const labels = ['f.ttf?time=3', 'f.ttf?time=3&wght=900'].map((font) => engine.createBatch().add({ text: 'mmm', font }));
  for (const label of labels) await label.ready();
  assert.deepEqual(fetched, ['f.ttf?time=3']);
  assert.ok(labels[1].layOut().width > 1.03 * labels[0].layOut().width);
});

const PLAIN_CSS = '@font-face { font-family: "My Lato"; src: url(r.ttf); }\n@font-face { font-family: "My Lato"; font-weight: 700; src: url(b.ttf); unicode-range: U+0-7F; }\n';
const STYLESHEETS = {
  plain: PLAIN_CSS,
  'saved on Windows': `\uFEFF${PLAIN_CSS.replaceAll('\n', '\r\n')}`,
  minified: '@font-face{font-family:My Lato;src:url("r.ttf")}a{content:"}"}@font-face{unicode-range:u+??;font-family:\'My Lato\';font-weight:bold;src:url(b.ttf)format("truetype")}',
  'with comments and older formats': `/* @font-face { font-family: No; src: url(no.ttf) } */ @FONT-FACE { FONT-FAMILY: 'My\\20 Lato'; /* it's; here } */ src: url(r.eot);
    src: local("A, B"), url('r.eot?#iefix') format('embedded-opentype'), url( ./r.ttf ) format('truetype'); }
    @font-face { font-family: Local; src: local(Arial) }
    @media screen { @font-face { font-family: "My Lato"; font-weight: 600 800; src: url(/css/b.ttf) } }`,
};

for (const [name, css] of Object.entries(STYLESHEETS)) {
  test(`a stylesheet is read when it is ${name}`, async () => {
    const site = 'https://site.test/css';
    const { engine, fetched } = await engineWith({ [`${site}/a.css`]: css, [`${site}/r.ttf`]: fs.readFileSync(lato), [`${site}/b.ttf`]: fs.readFileSync(latoBold) });
    assert.deepEqual(await engine.addStylesheet(`${site}/a.css`), ['My Lato']);
    const label = engine.createBatch().add({ text: 'a[b]b', markup: true });
    await label.ready();
    assert.deepEqual([label.layOut().fonts, fetched.length], [['Lato Regular', 'Lato Bold'], 3]);
  });
}

test('a stylesheet cannot send the package to a host that the user has not named', async () => {
  const css = '@font-face { font-family: A; src: url(//other.test/a.ttf) }';
  const { engine, fetched } = await engineWith({ 'https://site.test/a.css': css, 'https://other.test/a.ttf': fs.readFileSync(lato) });
  await assert.rejects(engine.addStylesheet('https://site.test/a.css'), /has fonts on other.test; to allow that host, pass/);
  await engine.addStylesheet('https://site.test/a.css', { hosts: ['other.test'] });
  const batch = engine.createBatch();
  batch.add({ text: '[img]https://third.test/a.png[/img][font=https://third.test/a.ttf]a', markup: true });
  await batch.ready();
  assert.deepEqual(new Set(fetched), new Set(['https://site.test/a.css', 'https://other.test/a.ttf']));
});

test('mistakes get their cause, and change nothing', async () => {
  const engine = await api.loadEngine({ font: roboto });
  const batch = engine.createBatch();
  const label = batch.add({ text: 'kept', size: 20 });
  for (const [call, message] of [
    [() => batch.add('text'), /needs a text/], [() => batch.add({ text: 5 }), /text: this needs text/], [() => label.set({ fill: 'bleu', text: 'lost' }), /bleu/],
    [() => label.set({ size: NaN }), /size must be a finite number/], [() => label.set({ position: [1] }), /two numbers/], [() => label.set({ style: 'glod' }), /gold/],
    [() => label.setText(5), /takes a string/], [() => label.setFacing('me'), /"camera"/], [() => label.setAnimations([{ kind: 'wobble' }]), /"wave"/],
    [() => engine.createBatch({ atlasPages: 0 }), /from 1 to 32/], [() => engine.addFont(roboto), /family's name/], [() => engine.addFont('A', 5), /must be an address/],
    [() => engine.addFont('A', { source: roboto, unicodeRange: '0-7F' }), /no Unicode range/], [() => engine.addFont('A', { source: roboto, weight: 'heavy' }), /weight/],
  ]) assert.throws(call, message);
  label.set({ spacing: 0.1, text: 'lone \uD83D' });
  await label.ready();
  assert.deepEqual([label.geometry().text, batch.size], ['lone \uFFFD', 1]);
  label.setText('x'.repeat(5e6));
  await assert.rejects(label.ready(), /over the limit/);
  engine.dispose();
  for (const call of [() => label.setText('a'), () => label.layOut(), () => batch.add({ text: 'a' }), () => engine.createBatch()]) assert.throws(call, /has been disposed/);
  for (const each of [label, batch, engine]) each.dispose();
});

test('disposing ends a wait for a file that never comes', async () => {
  const engine = await api.loadEngine({ fetch: () => new Promise(() => {}) });
  const batch = engine.createBatch();
  const labels = [{ font: 'slow.ttf' }, { fill: { texture: 'slow.png' } }, { font: 'slow.ttf' }].map((keys) => batch.add({ text: 'a', ...keys }));
  const waits = labels.map((label) => label.ready());
  labels[0].dispose();
  labels[1].dispose();
  await Promise.all(waits.slice(0, 2));
  const warming = batch.warm({ text: 'a', font: 'slow.ttf' });
  engine.dispose();
  await Promise.all([waits[2], warming]);
});

test('a build script bakes what the program does', async () => {
  const font = path.join(root, 'node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2');
  const baked = await api.bakeAtlas({ fonts: [{ font, axes: { wght: 700 }, characters: 'AVto.ж' }], size: 48, range: 4 });
  fs.writeFileSync(path.join(project, 'ours.png'), baked.pages[0].png);
  isoglyph('atlas', '-font', `${font}?wght=700`, '-chars', '"AVto.ж"', '-type', 'msdf', '-size', '48', '-pxrange', '4', '-imageout', 'theirs.png', '-json', 'theirs.json');
  const expected = JSON.parse(fs.readFileSync(path.join(project, 'theirs.json')));
  const { glyphs, kerning, metrics } = JSON.parse(baked.json);
  // Before 2.13, FreeType does not vary an underline's thickness, and the program may have that version.
  assert.deepEqual([glyphs, kerning, metrics], [expected.glyphs, expected.kerning, { ...expected.metrics, underlineThickness: metrics.underlineThickness }]);
  const [ours, theirs] = ['ours.png', 'theirs.png'].map((name) => pixelsOf(path.join(project, name)));
  assert.ok(ours.length === theirs.length && ours.filter((byte, i) => Math.abs(byte - theirs[i]) > 1).length < ours.length / 1000);
  assert.deepEqual(Buffer.from(baked.pages[0].texels), ours.filter((_, i) => i % 4 < 3));
  assert.match(baked.warnings.join(), /U\+0436/);
  await assert.rejects(api.bakeAtlas({ fonts: [{ font }], width: 16, height: 16, size: 48 }), /fit/);
  await assert.rejects(api.bakeAtlas({ fonts: ['absent.ttf'] }), /cannot load absent.ttf/);
});
