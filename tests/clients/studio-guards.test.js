// Tests the studio's server directly, with no browser.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import test, { after, before } from 'node:test';
import { setTimeout } from 'node:timers/promises';

import { fontPath, program } from './harness.js';
import { headerOf, runStudio } from './studio-driver.js';

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'isoglyph-guards-'));
const scene = path.join(folder, 'maps/scene.json');
const second = path.join(folder, 'second.json');
let studio;
let url;

before(async () => {
  fs.mkdirSync(path.dirname(scene));
  fs.writeFileSync(scene, '{"labels": [{"text": "private"}]}');
  fs.copyFileSync(scene, second);
  fs.copyFileSync(fontPath('Roboto-Regular.ttf'), path.join(folder, 'Outside'));
  studio = await runStudio([scene, '--no-open'], { cwd: folder });
  url = new URL(studio.address);
});
after(async () => {
  await studio.kill();
  fs.rmSync(folder, { recursive: true });
});

function requestText({ method = 'POST', target = `${url.pathname}state`, headers = {}, body = '{}' }) {
  const all = { Host: url.host, 'Content-Length': Buffer.byteLength(body), Connection: 'close', ...headers };
  const lines = Object.entries(all).filter(([, value]) => value !== undefined).map(([name, value]) => `${name}: ${value}\r\n`);
  return `${method} ${target} HTTP/1.1\r\n${lines.join('')}\r\n${body}`;
}

/**
 * Returns everything that the server sends before it closes the connection. `later` is sent once the reply has begun.
 */
function exchange(request, later) {
  return new Promise((resolve) => {
    let reply = '';
    const socket = net.connect(Number(url.port), url.hostname, () => socket.write(requestText(request)));
    socket.once('data', () => later && socket.write(later));
    socket.on('data', (bytes) => { reply += bytes; }).on('error', () => {}).on('close', () => resolve(reply));
  });
}

async function assertRefused(status, request) {
  const reply = await exchange(request);
  assert.match(reply, new RegExp(`^HTTP/1.1 ${status}`), JSON.stringify(request));
  assert.doesNotMatch(reply, /private/);
}

test('it answers its own page', async () => {
  assert.match(await exchange({ headers: { Origin: url.origin } }), /^HTTP\/1.1 200[^]*private/);
  assert.match(await exchange({ method: 'GET', target: url.pathname, body: '' }), /^HTTP\/1.1 200[^]*default-src 'self'[^]*<title>/);
});

test('it listens on loopback alone', () => {
  const port = `:${Number(url.port).toString(16).toUpperCase().padStart(4, '0')}`;
  const listening = ['/proc/net/tcp', '/proc/net/tcp6'].filter(fs.existsSync).flatMap((table) => fs.readFileSync(table, 'utf8').split('\n'))
    .map((line) => line.trim().split(/\s+/)).filter(([, local, , state]) => local?.endsWith(port) && state === '0A');
  assert.deepEqual(listening.map(([, local]) => local), [`0100007F${port}`]);
});

test('it needs the token, which is new for each run', async (context) => {
  const other = await runStudio([second, '--no-open']);
  context.after(other.kill);
  assert.match(url.pathname, /^\/[\da-f]{32}\/$/);
  for (const start of ['/', new URL(other.address).pathname, `${url.pathname.slice(0, -2)}/`]) {
    await assertRefused(403, { target: `${start}state` });
    await assertRefused(403, { method: 'GET', target: start, body: '' });
  }
});

test('it checks Host and Origin', async () => {
  for (const Host of [`example.test:${url.port}`, '127.0.0.1', `${url.host}.example.test`, undefined]) await assertRefused(403, { headers: { Host } });
  for (const Origin of ['http://example.test', 'null', `${url.origin}0`]) await assertRefused(403, { headers: { Origin } });
});

test('it refuses a large body before it reads it, and one of no stated size', async () => {
  await assertRefused(413, { headers: { 'Content-Length': 9 * 2 ** 20 } });
  await assertRefused(413, { target: `${url.pathname}upload?name=a.png`, headers: { 'Content-Length': 257 * 2 ** 20 } });
  await assertRefused(411, { headers: { 'Content-Length': undefined, 'Transfer-Encoding': 'chunked' } });
  await assertRefused(411, { headers: { 'Content-Encoding': 'gzip' } });
  await assertRefused(405, { method: 'PUT' });
});

test('the body of a refused request is not taken for another', async () => {
  const inner = requestText({});
  const headers = { Origin: 'http://example.test', Connection: 'keep-alive', 'Content-Length': inner.length };
  assert.doesNotMatch(await exchange({ headers, body: '' }, inner), /private/);
});

test('it serves no file, and finds no font in the folder that it was started from', async () => {
  for (const name of ['scene.json', '../Outside', '%2e%2e/Outside']) await assertRefused(404, { method: 'GET', target: url.pathname + name, body: '' });
  const body = JSON.stringify({ revision: 1, patch: [{ op: 'add', path: '/labels/0/font', value: 'Outside' }] });
  assert.match(await exchange({ target: `${url.pathname}edit`, body }), /^HTTP\/1.1 422[^]*neither a file nor an installed font/);
});

test('bad arguments get their cause', () => {
  for (const [words, cause] of [[['absent.json'], /there is no file/], [[scene], /already open/], [[second, '--port', url.port], /cannot listen on port/]]) {
    const { status, stderr } = spawnSync(program, ['studio', '--no-open', ...words], { encoding: 'utf8', timeout: 20_000, env: { ...process.env, XDG_DATA_HOME: path.join(folder, 'data') } });
    assert.equal(status, 1);
    assert.match(stderr, cause);
  }
});

test('with no argument it opens the demo in the browser', async (context) => {
  const opened = path.join(folder, 'opened');
  fs.writeFileSync(path.join(folder, 'xdg-open'), `#!/bin/sh\nprintf %s "$1" >${opened}.part; mv ${opened}.part ${opened}`, { mode: 0o755 });
  const demo = await runStudio([], { env: { ...process.env, PATH: `${folder}:${process.env.PATH}`, XDG_DATA_HOME: folder } });
  context.after(demo.kill);
  for (let tries = 0; tries < 100 && !fs.existsSync(opened); ++tries) await setTimeout(100);
  assert.equal(fs.readFileSync(opened, 'utf8'), demo.address);
  const state = headerOf(await (await fetch(`${demo.address}state`, { method: 'POST', body: '{}' })).arrayBuffer());
  assert.equal(state.scene.labels[0].text, 'ELDERMERE');
});
