// The npm package's command, installed from its tarball in an empty project, against the native program.

import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import test, { after, before, describe } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { fromWindows, toWindows } from '../../integrations/web/command/windows-paths.js';
import { fontPath, installPackage, program, root } from './harness.js';

const roboto = fontPath('Roboto-Regular.ttf');
const cjk = fontPath('NotoSansCJK-Regular.ttc');
const woff2 = path.join(root, 'node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2');
const project = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'isoglyph-command-')));
const installed = path.join(project, 'node_modules/isoglyph');
const command = path.join(project, 'node_modules/.bin/isoglyph');

before(() => installPackage(project));
after(() => fs.rmSync(project, { recursive: true }));

/** A new folder in the project, with these files, and ways to run programs there. */
function folderWith(files = {}) {
  const cwd = fs.mkdtempSync(path.join(project, 'work-'));
  const at = (name) => path.join(cwd, name);
  for (const [name, bytes] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), bytes);
  }
  const runner = (file, ...first) => (words, { status = 0, env, ...options } = {}) => {
    const result = spawnSync(file, [...first, ...words], { cwd, maxBuffer: 2 ** 28, env: { ...process.env, ...env }, ...options });
    assert.equal(result.status, status, `${words.join(' ')}\n${result.stderr}`);
    return { bytes: result.stdout, out: String(result.stdout), err: String(result.stderr) };
  };
  return {
    cwd, at, runner,
    read: (name) => fs.readFileSync(at(name)),
    list: () => fs.readdirSync(cwd, { recursive: true }).filter((name) => fs.statSync(at(name)).isFile()).sort(),
    npx: runner('npx', '--no', '--offline', '--', 'isoglyph'), direct: runner(command), native: runner(program),
  };
}

/** Each texel's median and alpha. As in tests/engine/agreement.cpp, single channels may differ. */
function distancesOf(file) {
  const texels = execFileSync('convert', [file, '-depth', '8', 'rgba:-'], { maxBuffer: 2 ** 28 });
  return texels.map((byte, i) => {
    const [r, g, b] = [texels[i & ~3], texels[(i & ~3) + 1], texels[(i & ~3) + 2]];
    return i % 4 === 3 ? byte : Math.max(Math.min(r, g), Math.min(Math.max(r, g), b));
  });
}

function assertSameFiles(ours, theirs) {
  assert.deepEqual(ours.list(), theirs.list());
  for (const name of ours.list()) {
    if (!/\.(png|pbf)$/.test(name)) {
      assert.equal(String(ours.read(name)), String(theirs.read(name)), name);
      continue;
    }
    const [a, b] = [ours, theirs].map((folder) => (name.endsWith('.png') ? distancesOf(folder.at(name)) : folder.read(name)));
    assert.equal(a.length, b.length, name);
    assert.equal(a.findIndex((level, i) => Math.abs(level - b[i]) > 1), -1, name);
  }
}

describe('it writes what the native program does', () => {
  const inputs = {
    'Шрифт 字/a b.ttf': fs.readFileSync(roboto), 'sets/main.txt': '"AVTo", @include "more é.txt"', 'sets/more é.txt': '[0x410, 0x42f]',
    'lines.txt': 'office\nسلطنة عُمان 12\n', 'heart.svg': '<svg viewBox="0 0 8 8"><path d="M4 7C-3 2 3-1 4 3C5-1 11 2 4 7"/></svg>',
  };
  const atlas = ['atlas', '-size', '32', '-pxrange', '4', '-imageout', 'a.png', '-json', 'a.json'];
  const cases = {
    'a whole font': [...atlas, '-font', roboto, '-allglyphs', '-type', 'mtsdf', '-csv', 'a.csv'],
    'names with spaces and in other scripts': [...atlas, '-font', 'Шрифт 字/a b.ttf', '-charset', 'sets/main.txt', '-csv', 'Шрифт 字/😀.csv'],
    'BMFont pages': ['atlas', '-font', roboto, '-size', '42', '-pagesize', '128', '128', '-bmfont', 'sets/a.fnt', '-imageout', 'a.png', '-godotimport'],
    'a variable font': [...atlas, '-font', `${fontPath('Inter-roman.var.ttf')}?wght=800`],
    'a WOFF2 font': [...atlas, '-font', woff2, '-chars', '"abc"'],
    'a face of a collection': [...atlas, '-font', cjk, '-face', '2', '-chars', '[0x4e00, 0x4e3f]'],
    'shaped lines and an icon': [...atlas, '-font', roboto, '-text', 'lines.txt', '-icon', '0xE000', 'heart.svg', '-and', '-font', fontPath('NotoSansArabic-Regular.ttf')],
    'a shape': ['shape', 'mtsdf', '-svg', 'heart.svg', '-autoframe', '-o', 'heart.png', '-exportshape', 'heart.txt', '-printmetrics'],
    'glyph ranges': ['glyphs', roboto, '-o', 'new/folder'],
    'a description of a font': ['inspect', fontPath('Inter-roman.var.ttf'), '-json'],
  };
  for (const [name, words] of Object.entries(cases)) {
    test(name, () => {
      const [ours, theirs] = [folderWith(inputs), folderWith(inputs)];
      assert.equal(ours.npx(words).out, theirs.native(words).out);
      assertSameFiles(ours, theirs);
    });
  }
});

test('a PNG holds exactly the texels, whether they are few, blank or busy', () => {
  const { direct, at, read } = folderWith();
  for (const [width, height, ...framing] of [[1, 1], [3, 1], [700, 700, '-translate', '9000', '0'], [900, 700, '-autoframe', '-pxrange', '200'], [8192, 9, '-ascale', '500', '1']]) {
    for (const name of ['a.png', 'a.bin']) direct(['shape', 'mtsdf', '-font', roboto, '64', '-size', `${width}`, `${height}`, ...framing, '-o', name]);
    const decoded = execFileSync('convert', ['-regard-warnings', at('a.png'), '-flip', '-depth', '8', 'rgba:-'], { maxBuffer: 2 ** 28 });
    assert.ok(decoded.equals(read('a.bin')), `${width} x ${height}`);
  }
});

test('no byte depends on the number of threads', () => {
  const { direct, read } = folderWith();
  for (const threads of ['1', '4']) direct(['atlas', '-font', roboto, '-allglyphs', '-size', '64', '-threads', threads, '-o', `${threads}.png`]);
  assert.ok(read('1.png').equals(read('4.png')));
});

test('a long bake takes more threads, unless -threads forbids it', { skip: os.availableParallelism() < 2 }, async () => {
  const mostThreads = async (...flags) => {
    const child = spawn(command, ['atlas', '-font', cjk, '-chars', '[0x4e00, 0x55ff]', '-size', '32', '-o', '/dev/null', '-format', 'bin', ...flags], { stdio: 'ignore' });
    let most = 0;
    for (; child.exitCode === null; await sleep(10)) most = Math.max(most, fs.readdirSync(`/proc/${child.pid}/task`).length);
    assert.equal(child.exitCode, 0);
    return most;
  };
  assert.equal(await mostThreads('-threads', '2'), await mostThreads('-threads', '1') + 1);
});

describe('streams', () => {
  const square = ['shape', '-stdin', '-autoframe', '-size', '900', '900', '-pxrange', '400', '-format', 'bin', '-o'];
  const SQUARE = '{ 0,0; 0,2; 2,2; 2,0; # }';

  test('it reads standard input, and writes bytes to standard output', () => {
    const { npx, read } = folderWith();
    npx([...square, 'a.bin'], { input: SQUARE });
    assert.equal(read('a.bin').length, 900 * 900 * 3);
    assert.ok(npx([...square, '/dev/stdout'], { input: SQUARE }).bytes.equals(read('a.bin')));
  });

  test('it waits for slow pipes that do not block', () => {
    const { direct, runner, read } = folderWith();
    direct([...square, 'a.bin'], { input: SQUARE });
    const unblock = 'import os, sys; os.set_blocking(0, False); os.set_blocking(1, False); os.execv(sys.argv[1], sys.argv[1:])';
    const pipeline = `(sleep 1; echo '${SQUARE}') | python3 -c '${unblock}' "$@" | (sleep 2; cat)`;
    assert.ok(runner('sh', '-c', pipeline, 'sh', command)([...square, '/dev/stdout']).bytes.equals(read('a.bin')));
  });

  test('it appends to a file that the shell opened', () => {
    const { runner, read } = folderWith({ log: 'first\n' });
    runner('sh', '-c', '"$@" >> log', 'sh', command)(['atlas', '-font', roboto, '-chars', '65', '-csv', '/dev/stdout']);
    assert.match(String(read('log')), /^first\n65,/);
  });
});

describe('files', () => {
  test('an output that is a link stays one, and its target keeps its permissions', () => {
    const { direct, at, read } = folderWith({ 'real/a.json': 'old' });
    fs.chmodSync(at('real/a.json'), 0o640);
    fs.symlinkSync('real/a.json', at('link.json'));
    fs.symlinkSync(roboto, at('link.ttf'));
    direct(['atlas', '-font', 'link.ttf', '-json', at('link.json')]);
    assert.ok(fs.lstatSync(at('link.json')).isSymbolicLink());
    assert.equal(JSON.parse(read('real/a.json')).glyphs.length, 95);
    assert.equal(fs.statSync(at('real/a.json')).mode & 0o777, 0o640);
  });

  test("mistakes give the native program's messages, and change no file", () => {
    const { npx, direct, native, at, list, read } = folderWith({ 'a.ttf': fs.readFileSync(roboto), 'bad.ttf': 'no font', 'a.json': 'old' });
    fs.symlinkSync('a.ttf', at('link.png'));
    const said = (run, flags) => run(['atlas', '-json', 'a.json', ...flags], { status: 1 }).err;
    for (const flags of [['-font', 'none.ttf'], ['-font', 'bad.ttf'], ['-sise', '3'], ['-font', 'a.ttf', '-o', 'none/a.png'], ['-font', 'a.ttf', '-charset', '.'],
      ['-font', 'a.ttf', '-o', 'link.png'], ['-font', 'a.ttf', '-o', '/dev/full', '-format', 'png']]) {
      assert.equal(said(direct, flags), said(native, flags));
    }
    assert.match(said(npx, ['-sise', '3']), /did you mean -size/);
    assert.deepEqual(list(), ['a.json', 'a.ttf', 'bad.ttf', 'link.png']);
    assert.equal(String(read('a.json')), 'old');
  });

  for (const signal of ['SIGINT', 'SIGTERM']) {
    test(`${signal} ends it, and leaves no temporary file`, async () => {
      const { cwd, list } = folderWith();
      const child = spawn(command, ['glyphs', cjk, '-o', 'out'], { cwd, stdio: 'ignore' });
      const ended = once(child, 'exit');
      while (child.exitCode === null && list().length === 0) await sleep(10);
      child.kill(signal);
      assert.deepEqual(await ended, [null, signal]);
      assert.deepEqual(list(), []);
    });
  }
});

test('a bake that needs over 4 GB says so', () => {
  const { direct, list } = folderWith();
  const { err } = direct(['atlas', '-font', roboto, '-type', 'mtsdf', '-size', '32', '-dimensions', '16384', '16384', '-o', 'a.tiff', '-json', 'a.json'], { status: 1 });
  assert.match(err, /^error: out of memory/m);
  assert.deepEqual(list(), []);
});

test('a limit on address space gives advice, not a stack trace', () => {
  const { err } = folderWith().runner('sh', '-c', 'ulimit -v 3000000; exec "$@"', 'sh', command)(['--version'], { status: 1 });
  assert.match(err, /^error: .*ulimit -v.*\n$/);
});

describe('installed fonts', () => {
  const fileOf = (run, name, env) => JSON.parse(run(['inspect', name, '-json'], { env }).out).file;

  test('a family and a style give the face that they give the native program', () => {
    const { direct, native } = folderWith();
    for (const name of ['DejaVu Serif:bold', 'Lato Light Italic', 'Noto Sans CJK KR:bold', 'Inter:semibold', 'EB Garamond 12 Regular']) {
      const words = ['atlas', '-font', name, '-chars', '"ag"', '-json', '/dev/stdout'];
      assert.equal(direct(words).out, native(words).out, name);
    }
  });

  test('fonts of pictures, and of coloured layers, are listed', () => {
    const { direct, native, cwd, at } = folderWith({ '.fonts/a.woff2': fs.readFileSync(path.join(root, 'node_modules/twemoji-colr-font/twemoji.woff2')) });
    assert.equal(fileOf(direct, 'Noto Color Emoji'), fileOf(native, 'Noto Color Emoji'));
    assert.equal(fileOf(direct, 'Twemoji Mozilla', { HOME: cwd }), at('.fonts/a.woff2'));
  });

  test("the user's own folders are those of the system that Node.js runs on", () => {
    const { direct, cwd, at } = folderWith({
      '.fonts/deep/a.ttf': fs.readFileSync(roboto), '.fonts/cut.ttf': fs.readFileSync(roboto).subarray(0, 999), '.fonts/empty.otf': '',
      'Library/Fonts/a.woff2': fs.readFileSync(woff2), 'mac.cjs': "Object.defineProperty(process, 'platform', { value: 'darwin' });",
    });
    assert.equal(fileOf(direct, 'Roboto', { HOME: cwd }), at('.fonts/deep/a.ttf'));
    assert.equal(fileOf(direct, 'Inter', { HOME: cwd, NODE_OPTIONS: `--require ${at('mac.cjs')}` }), at('Library/Fonts/a.woff2'));
    assert.match(direct(['inspect', 'No Such Family'], { status: 1 }).err, /fonts are looked for in \/usr\/share\/fonts/);
  });
});

test('the other commands say that they need the native program', () => {
  const { direct } = folderWith();
  for (const name of ['layout', 'render', 'bake', 'place', 'studio']) assert.match(direct([name], { status: 1 }).err, new RegExp(`${name}. needs the native`));
});

test('the package has no dependencies, and has the licences of what is compiled in', () => {
  assert.deepEqual(fs.readdirSync(path.dirname(installed)).filter((name) => !name.startsWith('.')), ['isoglyph']);
  const licences = fs.readdirSync(path.join(installed, 'dist/licences'));
  for (const name of ['brotli', 'emscripten', 'fmt', 'freetype', 'harfbuzz', 'highway', 'libcxx', 'musl', 'woff2', 'zlib']) {
    assert.ok(licences.some((file) => file.startsWith(`${name}-`)), name);
  }
});

test("Windows' paths become POSIX paths, and come back", () => {
  const resolve = (start) => path.win32.resolve('D:\\work', start);
  for (const [given, inside, back = given] of [
    ['fonts\\a b.ttf', 'fonts/a b.ttf'], ['..\\a', '../a'], ['', ''], ['Noto Sans:bold', 'Noto Sans:bold'], ['/dev/stdout', '/dev/stdout'],
    ['C:\\Fonts\\a.ttf', '/C:/Fonts/a.ttf'], ['c:/Fonts/', '/C:/Fonts/', 'C:\\Fonts\\'], ['C:\\', '/C:/'],
    ['\\top\\a', '/D:/top/a', 'D:\\top\\a'], ['D:a.ttf', '/D:/work/a.ttf', 'D:\\work\\a.ttf'],
    ['\\\\server\\share\\a\\b', '/\\\\server\\share/a/b'], ['//server/share', '/\\\\server\\share', '\\\\server\\share\\'],
    ['\\\\?\\C:\\a', '/\\\\?\\C:/a'], ['\\\\?\\UNC\\server\\share\\a', '/\\\\?\\UNC\\server\\share/a'],
  ]) {
    assert.equal(fromWindows(given, resolve), inside);
    assert.equal(toWindows(inside), back);
  }
});

describe('with Node.js for Windows, under Wine', { skip: !process.env.WINDOWS_NODE && 'WINDOWS_NODE names no node.exe' }, () => {
  const inputs = { 'Шрифт 字/a b.ttf': fs.readFileSync(roboto), 'sets/main.txt': '@include "more.txt"', 'sets/more.txt': '[0x20, 0x7e]' };
  const onDrive = (name) => `Z:${name.replaceAll('/', '\\')}`;
  /** Wine's pipes and Node's do not fit together, so the streams go through files. */
  const windowsIn = (folder) => folder.runner('sh', '-c', 'log=$(mktemp -d); WINEDEBUG=-all wine "$@" >$log/1 2>$log/2 </dev/null; s=$?; cat $log/1; cat $log/2 >&2; rm -r $log; exit $s',
    'sh', process.env.WINDOWS_NODE, onDrive(path.join(installed, 'dist/command/isoglyph.cjs')));

  test('drives, backslashes and the current folder', () => {
    const [ours, theirs] = [folderWith(inputs), folderWith(inputs)];
    const bake = (font, set, image, descriptor) => ['atlas', '-font', font, '-charset', set, '-size', '42', '-pagesize', '256', '128', '-o', image, '-bmfont', descriptor];
    const words = bake('Шрифт 字\\a b.ttf', ours.at('sets/main.txt'), onDrive(ours.at('Шрифт 字/a.png')), 'z:sets\\a.fnt');
    theirs.native(bake('Шрифт 字/a b.ttf', 'sets/main.txt', 'Шрифт 字/a.png', 'sets/a.fnt'));
    // The second run replaces the first one's files.
    for (let run = 0; run < 2; ++run) assert.ok(windowsIn(ours)(words).err.includes(onDrive(ours.at('sets/a.fnt'))));
    assertSameFiles(ours, theirs);
  });

  test('long-path names, new folders and threads', () => {
    const [ours, theirs] = [folderWith(), folderWith()];
    windowsIn(ours)(['glyphs', `\\\\?\\${onDrive(roboto)}`, '-o', onDrive(ours.at('new/folder'))]);
    theirs.native(['glyphs', roboto, '-o', 'new/folder']);
    assertSameFiles(ours, theirs);
  });

  test('a share', (context) => {
    const [ours, theirs] = [folderWith(inputs), folderWith(inputs)];
    // Wine takes the folders here for servers, and uses no network.
    const server = path.join(process.env.WINEPREFIX ?? path.join(os.homedir(), '.wine'), 'dosdevices/unc/isoglyph-test');
    fs.mkdirSync(server, { recursive: true });
    context.after(() => fs.rmSync(server, { recursive: true }));
    fs.symlinkSync(ours.cwd, path.join(server, 'share'));
    const bake = (folder) => ['atlas', '-font', `${folder}Шрифт 字/a b.ttf`, '-charset', `${folder}sets/main.txt`, '-bmfont', `${folder}a.fnt`, '-size', '42'];
    windowsIn(ours)(bake('\\\\isoglyph-test\\share\\'));
    theirs.native(bake(''));
    assertSameFiles(ours, theirs);
  });

  test('standard output is not taken for text', () => {
    const folder = folderWith();
    const words = ['atlas', '-font', roboto, '-format', 'png', '-o', '/dev/stdout'];
    assert.ok(windowsIn(folder)(words).bytes.equals(folder.direct(words).bytes));
  });

  test('an output cannot replace an input whose name differs only in case', () => {
    const { err } = windowsIn(folderWith(inputs))(['atlas', '-font', roboto, '-charset', 'sets\\main.txt', '-json', 'SETS\\Main.txt'], { status: 1 });
    assert.match(err, /named twice/);
  });

  test("installed fonts are in Windows' folders", () => {
    const folder = folderWith({ 'Microsoft/Windows/Fonts/a.ttf': fs.readFileSync(roboto), 'local.cjs': 'process.env.LOCALAPPDATA = __dirname;' });
    const env = { NODE_OPTIONS: '--require ./local.cjs' };
    assert.equal(JSON.parse(windowsIn(folder)(['inspect', 'Roboto', '-json'], { env }).out).file, onDrive(folder.at('Microsoft/Windows/Fonts/a.ttf')));
    assert.match(windowsIn(folder)(['inspect', 'None'], { status: 1 }).err, /looked for in C:\\windows\\Fonts/i);
  });
});
