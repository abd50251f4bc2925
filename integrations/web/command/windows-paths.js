// The program's C++ library knows only POSIX paths. So on Windows the root of a path, a drive or a
// share, becomes its first folder:
//   C:\Fonts\a.ttf          /C:/Fonts/a.ttf
//   \\server\share\a.ttf    /\\server\share/a.ttf

import { win32 } from 'node:path';

/** The program writes to these names by their descriptors, on every system. */
const STANDARD_STREAM = /^\/dev\/std(out|err)$/;

/** `resolve` completes a path that lacks only its drive, or only its drive's current folder. */
export function fromWindows(text, resolve = win32.resolve) {
  if (STANDARD_STREAM.test(text)) return text;
  let path = text.replaceAll('/', '\\');
  const partial = /^(\\(?!\\)|[a-z]:(?!\\))/i.exec(path)?.[0];
  if (partial) path = resolve(partial).replace(/\\?$/, '\\') + path.slice(partial.length);
  const [, root, rest] = /^([a-z]:|\\\\(?:[?.]\\UNC\\)?[^\\]+\\[^\\]+)?([^]*)$/i.exec(path);
  const folders = rest.replaceAll('\\', '/');
  if (!root) return folders;
  return `/${root.length === 2 ? root.toUpperCase() : root}${folders}`;
}

export function toWindows(path) {
  const [, root, rest] = /^(?:\/([A-Z]:|\\\\[^/]+)(?=\/|$))?([^]*)$/.exec(path);
  if (!root && path.startsWith('/')) return path;
  return (root ?? '') + (root && !rest ? '\\' : rest.replaceAll('/', '\\'));
}
