// Runs the manual's commands, opens its files, compiles its C and C++, and follows its links.
// The examples for the web and the engines are run with the other tests of each.

import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import test, { after, before } from 'node:test';

import { fontPath, program, root } from './harness.js';
import { examplesOf, PAGES, textOf } from './manual.js';
import { runStudio } from './studio-driver.js';

const FONTS = {
  'Body.ttf': 'Roboto-Regular.ttf', 'Title.ttf': 'Lato-Regular.ttf', 'fonts/Title.woff2': 'Lato-Regular.ttf', 'sitelen-pona-pona.otf': 'Lato-Regular.ttf',
  ...Object.fromEntries(['Roboto-Regular.ttf', 'NotoSans-Regular.ttf', 'NotoSansArabic-Regular.ttf', 'NotoSansCJK-Regular.ttc'].map((name) => [name, name])),
};
const feature = (name, type, coordinates, more) => ({ type: 'Feature', properties: { name, name_pt: name, level: 1, use: 'port', population: 1000 * name.length, ...more }, geometry: { type, coordinates } });
const SCENE = { width: 300, height: 200, labels: [1, 2, 3, 4].map((row) => ({ text: 'Sea', position: [20, 45 * row] })) };
const FILES = {
  'en.txt': 'New game\n', 'ar.txt': 'لعبة جديدة\n', 'heart.svg': '<svg viewBox="0 0 8 8"><path d="M4 7C-3 2 3-1 4 3C5-1 11 2 4 7"/></svg>',
  'scene.json': SCENE, 'map.json': SCENE,
  'towns.geojson': { type: 'FeatureCollection', features: [feature('Lisboa', 'Point', [-9.1, 38.7]), feature('Faro', 'Point', [-7.9, 37])] },
  'rivers.geojson': feature('Danube', 'LineString', [[8, 48], [19, 47], [29, 45]]),
  'states.geojson': feature('Kansas', 'Polygon', [[[-102, 37], [-95, 37], [-95, 40], [-102, 40]]], { code: 'KS' }),
  'streets.geojson': feature('Bulevardi', 'LineString', [[24.93, 60.16], [24.95, 60.17]], { highway: 'primary', ref: 'E12' }),
  'pois.geojson': feature('Ateneum', 'Point', [24.944, 60.17], { tourism: 'museum' }),
  'parks.geojson': feature('Esplanadi', 'Polygon', [[[24.94, 60.16], [24.95, 60.16], [24.95, 60.163]]]),
  'museum.svg': '<svg viewBox="0 0 8 8"><path d="M0 8L4 0L8 8"/></svg>',
  'countries.geojson': feature('France', 'Polygon', [[[-2, 43], [7, 43], [7, 50], [-2, 50]]]),
};

let folder;
const write = (name, value) => fs.writeFileSync(path.join(folder, name), typeof value === 'string' ? value : JSON.stringify(value));

/** Returns what it said on standard error. */
function shell(command, input) {
  const { status, stderr } = spawnSync('sh', ['-c', command], { cwd: folder, input, encoding: 'utf8', maxBuffer: 2 ** 26,
    env: { ...process.env, PATH: `${path.dirname(program)}:${process.env.PATH}` } });
  assert.equal(status, 0, `${command}\n${stderr}`);
  return stderr;
}

before(() => {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), 'isoglyph-manual-'));
  for (const name of ['fonts', 'Content']) fs.mkdirSync(path.join(folder, name));
  for (const [name, font] of Object.entries(FONTS)) fs.copyFileSync(fontPath(font), path.join(folder, name));
  for (const [name, value] of Object.entries(FILES)) write(name, value);
  const [statesRules, cityRules] = examplesOf('docs/placing.md', 'json');
  write('states-rules.json', statesRules);
  write('city-rules.json', cityRules);
  for (const name of ['island.png', 'relief.jpg', 'contours.png', 'r.png']) execFileSync('convert', ['-size', '300x200', 'gradient:tan-white', name], { cwd: folder });
});
after(() => fs.rmSync(folder, { recursive: true }));

// A first page is a whole project with its own files, so each has a test of its own.
const REFERENCE_PAGES = PAGES.filter((page) => !page.startsWith('docs/start/'));
const inAllPages = (language) => REFERENCE_PAGES.flatMap((page) => examplesOf(page, language));

test('the commands run', async () => {
  const commands = inAllPages('sh').join('').replaceAll('\\\n', '').match(/^isoglyph .*/gm).map((line) => line.replace(/ +# .*/, ''));
  assert.ok(commands.length > 20);
  for (const command of commands) {
    const [, name, ...words] = command.split(' ');
    if (name === 'studio') {
      const anyPort = words.filter((word, i) => word !== '--port' && words[i - 1] !== '--port');
      await (await runStudio([...anyPort, '--no-open'], { cwd: folder, env: { ...process.env, XDG_DATA_HOME: folder } })).kill();
    } else {
      // Three dots stand for the outputs.
      shell(command.replace(/ \.\.\.$/, ' -json more.json'));
    }
  }
});

test('the first printed map has every name, in the picture that its page shows and in a PDF', async () => {
  const page = 'docs/start/printed-map.md';
  const project = path.join(folder, 'sicily');
  const inProject = (command) => shell(`cd sicily && ${command}`);
  fs.mkdirSync(project);
  const names = [...textOf(page).matchAll(/Save this as `(.+?)`/g)].map(([, name]) => name);
  examplesOf(page, 'json').forEach((text, i) => write(`sicily/${names[i]}`, text));

  for (const command of examplesOf(page, 'sh').join('').match(/^isoglyph .*/gm)) {
    const [, name, ...words] = command.split(' ');
    if (name === 'studio') await (await runStudio([...words, '--no-open'], { cwd: project, env: { ...process.env, XDG_DATA_HOME: folder } })).kill();
    else assert.match(inProject(command), name === 'place' ? /^Wrote .* 13 labels placed, 0 left out/ : /^Wrote /);
  }
  assert.match(inProject('pdftotext sicily.pdf - >&2'), /Caltanissetta/);
  assert.match(inProject('pdfinfo sicily.pdf >&2'), /Page size: +595\.\d+ x 419\.\d+ pts/);
  // ImageMagick's status is 1 for any difference at all.
  const differing = inProject(`compare -metric AE -fuzz 25% sicily.png '${root}/docs/images/start-printed-map.png' null: || true`);
  assert.ok(Number.parseFloat(differing) < 500, `${differing} pixels differ from the page's picture`);
});

test('the scenes, labels, styles and rules open with no warning', () => {
  const background = ['relief.jpg', 'contours.png', { name: 'roads', image: 'r.png' }];
  const draws = (scene) => {
    write('example.json', scene);
    assert.doesNotMatch(shell('isoglyph render example.json -o example.png'), /warning/);
  };
  const [atlas, kerningClasses] = examplesOf('docs/atlas-format.md', 'json').map((text) => JSON.parse(text));
  write('island-atlas.json', { ...atlas, kerningClasses });
  execFileSync('convert', ['-size', '28x28', 'xc:white', 'PNG24:island-atlas.png'], { cwd: folder });
  draws({ labels: [{ text: 'A A', font: 'island-atlas.json' }] });

  for (const text of REFERENCE_PAGES.filter((page) => !/atlas-format|moving/.test(page)).flatMap((page) => examplesOf(page, 'json'))) {
    if (text.includes('"rules"')) {
      write('rules.json', text);
      const data = text.includes('"streets"') ? 'streets.geojson pois.geojson' : `${text.includes('"states"') ? 'states' : 'towns'}.geojson`;
      fs.rmSync(path.join(folder, 'ruled.json'), { force: true });
      assert.doesNotMatch(shell(`isoglyph place ${data} --rules rules.json --width 300 -o ruled.json`), /warning/);
    } else if (text.includes('"labels"')) {
      draws(text);
    } else if (text.startsWith('{"text"')) {
      draws({ labels: text.trim().split('\n').map((line) => JSON.parse(line)) });
    } else {
      const keys = JSON.parse(text.startsWith('{') ? text : `{${text}}`);
      draws(keys.background ? keys : { background, labels: [{ text: 'Vale', position: [50, 100], style: keys }] });
    }
  }
});

test('the C++ and the C compile', () => {
  const compiles = (compiler, source) => shell(`${compiler} -Werror -fsyntax-only -I '${root}/include' -`, source);
  const [whole, ...parts] = inAllPages('cpp').sort((a, b) => b.includes('main()') - a.includes('main()'));
  assert.ok(fs.readFileSync(path.join(root, 'examples/hello.cpp'), 'utf8').includes(whole));
  compiles('c++ -std=c++20 -x c++', `#include <map>\n#include <isoglyph/isoglyph.hpp>
    extern const char* font_data; extern std::size_t font_size; extern isoglyph::Host host; extern struct Pool { void post(std::function<void()>); } pool; void upload(const void*, int, int, int);
    void examples(std::vector<isoglyph::Label> labels, double now, int width, int height, isoglyph::GlRenderer& renderer, const isoglyph::DrawList& list,
                  decltype(isoglyph::pixel_matrix(1, 1)) matrix, unsigned map, std::string geojson,
                  std::map<std::string, std::string> pack, isoglyph::LabelBatch& batch, isoglyph::LabelId label) { ${parts.map((part) => `{${part}}`).join('')} }`);
  compiles('cc -x c', `#include <stdio.h>\n#include <isoglyph/map_labels.h>\n#include <isoglyph/text_geometry.h>
    void examples(const char* score, const char* geojson, double now, const float* matrix, const void* font_data, size_t font_size) { ${inAllPages('c').map((part) => `{${part}}`).join('')} }`);
});

test('the first atlas, and the text that is drawn from it, are the pictures that its page shows', () => {
  const [, ...steps] = examplesOf('docs/start/atlas.md', 'sh');
  assert.doesNotMatch(shell(`set -e; mkdir my-atlas; cd my-atlas\n${steps.join('')}`), /warning/);
  for (const [made, shown] of [['atlas.png', 'start-atlas.png'], ['hello.png', 'start-atlas-text.png']]) {
    const differing = shell(`compare -metric AE -fuzz 25% my-atlas/${made} '${root}/docs/images/${shown}' null: || true`);
    assert.ok(Number.parseFloat(differing) < 500, `${differing} pixels differ from ${shown}`);
  }
});

test('the first C++ game compiles', () => {
  const [game] = examplesOf('docs/start/cpp-game.md', 'cpp');
  shell(`c++ -std=c++20 -x c++ -Wall -Werror -fsyntax-only -I '${root}/include' -`, game);
});

test('every link leads somewhere, and every page and picture has one', () => {
  const anchorsOf = (page) => textOf(page).match(/^#+ .*/gm).map((line) => line.replace(/^#+ |[^\w -]/g, '').replaceAll(' ', '-').toLowerCase());
  const reached = new Set(['README.md']);
  for (const page of PAGES) {
    for (const [link, file, anchor] of textOf(page).matchAll(/\]\(([^)#:]*)(?:#([^)]*))?\)/g)) {
      const target = file ? path.join(path.dirname(page), file) : page;
      assert.ok(fs.existsSync(path.join(root, target)) && (!anchor || anchorsOf(target).includes(anchor)), `${page}: ${link}`);
      reached.add(target);
    }
  }
  const pictures = fs.readdirSync(path.join(root, 'docs/images')).map((name) => `docs/images/${name}`);
  assert.deepEqual([...PAGES, ...pictures].filter((name) => !reached.has(name)), []);
});
