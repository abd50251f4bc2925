// Placing the names of points on a world map, beside vega-label.
//   node bench/place.js PLACES.geojson

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import { fileURLToPath } from 'node:url';

import { Dataflow, ingest, Pulse } from 'vega-dataflow';
import { label as LabelTransform } from 'vega-label';
import { textMetrics } from 'vega-scenegraph';

const [WIDTH, HEIGHT, FONT_SIZE] = [4096, 2048, 11];
const ANCHORS = {
  'top-right': [1, -1], right: [1, 0], 'bottom-right': [1, 1], top: [0, -1], bottom: [0, 1], 'top-left': [-1, -1], left: [-1, 0], 'bottom-left': [-1, 1],
};
const TURNS = 7;

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);
const header = (...titles) => console.log(`\n| ${titles.join(' | ')} |\n|${'---|'.repeat(titles.length)}`);

function ours(job) {
  const program = fileURLToPath(new URL('../build/bench_place', import.meta.url));
  return JSON.parse(execFileSync(program, { input: JSON.stringify({ width: WIDTH, height: HEIGHT, ...job }), maxBuffer: 2 ** 28 }));
}

const ourBoxes = (names, job) => ours({ names, anchors: Object.values(ANCHORS), avoidsPoints: false, runs: 9, ...job });

function vega(names, avoidsPoints) {
  let items;
  const times = Array.from({ length: 9 }, () => {
    items = names.map((name) => ingest({ text: name.text, fontSize: FONT_SIZE, x: name.x, y: name.y, datum: {}, name }));
    const pulse = Object.assign(new Pulse(new Dataflow(), 1), { source: items, add: items });
    const parameters = { size: [WIDTH, HEIGHT], anchor: Object.keys(ANCHORS), avoidBaseMark: avoidsPoints, modified: () => true };
    const start = performance.now();
    new LabelTransform({}).transform(parameters, pulse);
    return performance.now() - start;
  });
  const boxes = items.filter(({ opacity }) => opacity > 0).map(({ x, y, align, baseline, name: { width, height } }) => {
    const left = x - width * { left: 0, center: 0.5, right: 1 }[align];
    const top = y - height * { top: 0, middle: 0.5, bottom: 1 }[baseline];
    return [left, top, left + width, top + height];
  });
  return { ms: median(times), boxes };
}

/** Ours are in single precision, and vega-label finds the edge of the map only to a cell of its bitmap. */
function check(boxes, points, overhang) {
  const meet = (a, b) => Math.min(a[2] - b[0], b[2] - a[0], a[3] - b[1], b[3] - a[1]) > 0.001;
  for (const [i, box] of boxes.entries()) {
    assert(Math.max(-box[0], -box[1], box[2] - WIDTH, box[3] - HEIGHT) <= overhang, 'a label leaves the map');
    assert(!boxes.slice(0, i).some((other) => meet(box, other)), 'two labels overlap');
    assert(!points.some(({ x, y }) => meet(box, [x, y, x, y])), 'a label covers a point');
  }
}

/** In turns, so that a noisy spell falls on all of them. The first turn warms the JIT. */
function inTurns(runs, turns = TURNS) {
  const results = Array.from({ length: turns + 1 }, () => runs.map((run) => run())).slice(1);
  return runs.map((_, i) => ({ ...results[0][i], ms: median(results.map((turn) => turn[i].ms)) }));
}

function compare(title, names, avoidsPoints) {
  const shortestFirst = names.toSorted((a, b) => a.width - b.width);
  const rows = {
    'vega-label': () => vega(names, avoidsPoints),
    'vega-label, given the shortest first': () => vega(shortestFirst, avoidsPoints),
    ...Object.fromEntries([0, 3, 48].map((rounds) =>
      [rounds === 0 ? 'Ours, greedy' : `Ours, ${rounds} rounds`, () => ourBoxes(names, { avoidsPoints, rounds, runs: rounds > 3 ? 1 : 9 })])),
  };
  const results = inTurns(Object.values(rows));
  header(title, 'Placed', 'More', 'ms', 'Time');
  for (const [i, name] of Object.keys(rows).entries()) {
    const { boxes, ms } = results[i];
    check(boxes, avoidsPoints ? names : [], name.startsWith('vega') ? 3 : 0);
    row(name, boxes.length, `${Math.round(100 * (boxes.length / results[0].boxes.length - 1))}%`, ms.toFixed(1), `${(ms / results[0].ms).toFixed(2)}x`);
  }
}

/** `move` gives the place of each copy of a point. */
const tenfold = (names, move) => Array.from({ length: 10 }, (_, copy) => names.map((name, i) => ({ ...name, ...move(name, copy, i) }))).flat();

function scale(names) {
  const scatter = (place, seed, side) => Math.min(Math.max(place + 40 * Math.sin(seed * 12.9898), 0), side);
  const crowded = tenfold(names, ({ x, y }, copy, i) => ({ x: scatter(x, 7 * i + 1e5 * copy, WIDTH), y: scatter(y, 3 * i + 7e5 * copy + 1, HEIGHT) }));
  const tiled = tenfold(names, ({ x, y }, copy) => ({ x: x + WIDTH * (copy % 2), y: y + HEIGHT * Math.floor(copy / 2) }));
  const maps = [[names, {}], [crowded, {}], [tiled, { width: 2 * WIDTH, height: 5 * HEIGHT }]];
  const full = (withRanks) => (some, size) => ours({
    ...size,
    runs: 1,
    geojson: JSON.stringify({
      type: 'FeatureCollection',
      features: some.map(({ x, y, text, properties }) =>
        ({ type: 'Feature', properties: withRanks ? properties : { name: text }, geometry: { type: 'Point', coordinates: [x, y] } })),
    }),
  });
  header('Ours', 'Placed', 'ms', 'Ten times the points, on this map', 'On ten such maps');
  for (const [name, run] of Object.entries({
    'Boxes, greedy': (some, size) => ourBoxes(some, { ...size, rounds: 0 }),
    'Boxes, 3 rounds': (some, size) => ourBoxes(some, { ...size, rounds: 3, runs: 3 }),
    'Full rules': full(true),
    'Full rules, with no ranks': full(false),
  })) {
    const [one, ...more] = inTurns(maps.map(([some, size]) => () => run(some, size)), 3);
    row(name, one.placed ?? one.boxes.length, one.ms.toFixed(1), ...more.map(({ ms }) => `${(ms / one.ms).toFixed(1)}x`));
  }
}

const [file] = process.argv.slice(2);
assert(file, 'usage: node bench/place.js PLACES.geojson');
const names = JSON.parse(fs.readFileSync(file, 'utf8')).features.map(({ properties, geometry: { coordinates: [east, north] } }) => ({
  text: properties.name, properties, x: (east + 180) / 360 * WIDTH, y: (90 - north) / 180 * HEIGHT,
  // As vega-label measures it.
  width: textMetrics.width({ fontSize: FONT_SIZE }, properties.name), height: FONT_SIZE,
}));
console.log(`${names.length} points on ${os.cpus()[0].model}, with Node.js ${process.version}`);
compare('Labels may cover points', names, false);
compare('Labels keep off points', names, true);
scale(names);
