// Finding the faces of a stylesheet, by its address or in a page.

import { isAddress } from '../files.js';
import { readFontFaces, type FaceOptions } from './font-faces.js';
import { describe, loadFile, type Fetch } from './sources.js';

export type StylesheetSource = string | URL | CSSStyleSheet | Document;

export interface StylesheetOptions {
  /**
   * The hosts that fonts may come from, besides the stylesheet's host and the page's, as in `['fonts.gstatic.com']`.
   */
  hosts?: readonly string[];
}

interface Sheet {
  css: string;
  /** The base of the stylesheet's relative addresses. */
  base: string;
}

/** The browser hides the rules of a stylesheet that comes from another host. */
function sheetsOf(sheet: CSSStyleSheet | null, base: string): Sheet[] {
  let rules: CSSRule[];
  try {
    rules = [...sheet?.cssRules ?? []];
  } catch {
    return [];
  }
  return rules.flatMap((rule) => (rule instanceof CSSImportRule ? sheetsOf(rule.styleSheet, base) : [{ css: rule.cssText, base: sheet?.href ?? base }]));
}

function pageAddress(): string {
  const { document, location, process } = globalThis as { document?: Document; location?: Location; process?: { cwd(): string } };
  return document?.baseURI ?? location?.href ?? `file:///${encodeURI(process?.cwd().replaceAll('\\', '/').replace(/^\//, '') ?? '')}/`;
}

async function fetchSheet(address: string, source: string | URL, ownFetch: Fetch | undefined): Promise<Sheet> {
  let base = address;
  const bytes = await loadFile(describe(source), source, ownFetch, (reply) => { if (reply.redirected) base = reply.url; });
  return { css: new TextDecoder().decode(bytes), base };
}

export async function loadFaces(source: StylesheetSource, { hosts = [] }: StylesheetOptions, ownFetch: Fetch | undefined): Promise<[string, FaceOptions][]> {
  const page = pageAddress();
  const name = isAddress(source) ? describe(source) : 'the page';
  const sheets = isAddress(source)
    ? [await fetchSheet(new URL(source, page).href, source, ownFetch)]
    : ('styleSheets' in source ? [...source.styleSheets, ...source.adoptedStyleSheets] : [source]).flatMap((sheet) => sheetsOf(sheet, page));
  const faces = sheets.flatMap(({ css, base }) => readFontFaces(css).map(([family, face]): [string, FaceOptions] => {
    const address = new URL(face.source, /^(data|blob):/.test(base) ? page : base);
    if (address.host && ![...hosts, new URL(base).host, new URL(page).host].includes(address.host)) {
      throw new Error(`${name} has fonts on ${address.host}; to allow that host, pass {hosts: ['${address.host}']}`);
    }
    return [family, { ...face, source: address }];
  }));
  if (faces.length === 0) throw new Error(`${name} has no @font-face rule that names a file`);
  return faces;
}
