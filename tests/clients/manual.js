// The manual's pages, and the examples in them.

import fs from 'node:fs';
import path from 'node:path';

import { root } from './harness.js';

export const PAGES = ['README.md', ...fs.readdirSync(path.join(root, 'docs'), { recursive: true })
  .filter((name) => name.endsWith('.md')).map((name) => `docs/${name}`).sort()];

export const textOf = (page) => fs.readFileSync(path.join(root, page), 'utf8');

/** The page's blocks of code in that language. */
export const examplesOf = (page, language) => [...textOf(page).matchAll(/^( *)```(\w*)\n([^]*?)^ *```/gm)]
  .filter((match) => match[2] === language).map(([, indent, , code]) => code.replaceAll(new RegExp(`^${indent}`, 'gm'), ''));
