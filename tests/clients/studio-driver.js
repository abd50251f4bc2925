// Runs `isoglyph studio`, and operates its page as a user does.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';

import { program } from './harness.js';

// The studio notes each map that it opens, and that must not be in the real home folder.
const usualData = fs.mkdtempSync(path.join(os.tmpdir(), 'isoglyph-data-'));
process.on('exit', () => fs.rmSync(usualData, { recursive: true }));

export async function runStudio(words, options) {
  const env = { ...process.env, XDG_DATA_HOME: usualData };
  const maps = words.includes('--maps') ? [] : ['--maps', path.join(usualData, 'maps')];
  const child = spawn(program, ['studio', ...words, ...maps], { env, ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  const closed = once(child, 'close');
  let said = '';
  child.stderr.on('data', (text) => { said += text; });
  const [address] = await Promise.race([once(readline.createInterface(child.stdout), 'line'), closed]);
  assert.match(String(address), /^http:/, said);
  return {
    address,
    async kill() {
      child.kill('SIGKILL');
      await closed;
    },
  };
}

/** The JSON of a reply. */
export function headerOf(bytes) {
  const buffer = Buffer.from(bytes);
  return JSON.parse(buffer.subarray(4, 4 + buffer.readUInt32LE(0)));
}

export async function openPage(browser, address, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => /WebGL: |Security Policy/.test(message.text()) && problems.push(message.text()));
  const user = {
    page,
    problems,

    /** Waits until the page has drawn everything that it was asked to draw. */
    settle: () => page.locator('body[aria-busy=false] #canvas[aria-busy=false]').waitFor(),

    async scene() {
      await user.settle();
      const reply = await fetch(`${address}state`, { method: 'POST', body: '{}' });
      return headerOf(await reply.arrayBuffer()).scene;
    },

    async centreOf(selector) {
      await user.settle();
      const { x, y, width, height } = await page.locator(selector).boundingBox();
      return [x + width / 2, y + height / 2];
    },

    /** From the scene's pixels to the window's. */
    async onScreen([x, y], sceneWidth) {
      const paper = await page.locator('#paper').boundingBox();
      return [paper.x + x * paper.width / sceneWidth, paper.y + y * paper.width / sceneWidth];
    },

    /** Returns how far the handle ends from the pointer. */
    async drag(selector, [byX, byY], steps = 4) {
      const [x, y] = await user.centreOf(selector);
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x + byX, y + byY, { steps });
      await page.mouse.up();
      const [endX, endY] = await user.centreOf(selector);
      return Math.hypot(endX - x - byX, endY - y - byY);
    },

    /** Drags between two points of the window, with any keys held. */
    async sweep(from, to, ...keys) {
      await user.settle();
      for (const key of keys) await page.keyboard.down(key);
      await page.mouse.move(...from);
      await page.mouse.down();
      if (to) await page.mouse.move(...to, { steps: 3 });
      await page.mouse.up();
      for (const key of keys) await page.keyboard.up(key);
      await user.settle();
    },

    click: (at, ...keys) => user.sweep(at, undefined, ...keys),

    /** Types into a field of the panel, and presses Enter. */
    async enter(selector, text) {
      await page.click(selector);
      await page.keyboard.press('Control+a');
      await page.keyboard.type(text);
      await user.press('Enter');
    },

    async press(...keys) {
      for (const key of keys) {
        await page.keyboard.press(key);
        await user.settle();
      }
    },
  };
  await page.goto(address);
  await user.settle();
  return user;
}
