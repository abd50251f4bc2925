// Holds line breaks, carets, selections and emoji to Chromium's, with the same fonts.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test, { after, before } from 'node:test';

import { fontPath, program, root, start } from './harness.js';
import { pixelsOf } from './pixels.js';

const SIZE = 32;
const LINE_HEIGHT = 1.75;
/** The browser rounds places to 1/64 pixel, and the errors add up along a line. */
const TOLERANCE_PIXELS = 0.25;

const LATIN = 'NotoSans-Regular.ttf';
const SAMPLES = {
  English: ['en', [LATIN], 'The officer’s first fjord-side office (est. 1897) was difficult to find, wasn’t it? “Well—perhaps,” said the well-known ferryman; 50% of $3.50 is a fine fee.'],
  German: ['de', ['Roboto-Regular.ttf'], 'Der Donau\u00ADdampf\u00ADschiff\u00ADfahrts\u00ADkapitän öffnete das große Tor. „Wer zahlt, fährt mit“, rief er – Ost-West-Verkehr für 12,50\u00A0€. Rindfleischetikettierungsüberwachung!'],
  Arabic: ['ar', ['NotoNaskhArabic-Regular.ttf', LATIN], 'لن ينتظر صاحب القارب بعد الغروب، فابحث عن المفتاح الفضي وادفع 25 قطعة عند البوابة القديمة، ثُمَّ اتْبَعِ النهر ولا تتوقف حتى ترى خمسة أبراج.'],
  'Hebrew with Latin': ['he', [LATIN, 'NotoSansHebrew-Regular.ttf'], 'השער הישן של Silver Gate Keep נסגר בשעה 18:30, אז מצא את המפתח (key of the north) ושלם 25 מטבעות לפני שהסירה Old Mary עוזבת.'],
  Thai: ['th', ['NotoSansThai-Regular.ttf', LATIN], 'คนแจวเรือจะไม่รอหลังพระอาทิตย์ตก ดังนั้นจงหากุญแจเงินให้เจอแล้วจ่ายค่าผ่านทางที่ประตูเก่า จากนั้นเดินตามแม่น้ำไปจนเห็นหอคอยห้าหลัง'],
  Hindi: ['hi', ['NotoSansDevanagari-Regular.ttf', LATIN], 'नाविक शाम के बाद प्रतीक्षा नहीं करेगा, इसलिए चाँदी की चाबी ढूँढो। पुराने द्वार पर शुल्क दो और नदी के साथ चलो जब तक पाँच मीनारें न दिखें।'],
  Japanese: ['ja', ['NotoSansCJK-Regular.ttc'], '渡し守は日暮れの後は待たない。「銀の鍵」を見つけ、古い門で25ゴールドを払い、ちょっとシャッターを開けて、Silver Gateまで川沿いに進め！'],
};

let site;
before(async () => { site = await start(); });
after(() => site.stop());

function seeded(seed) {
  return (count) => Math.floor((seed = (seed * 48271) % 2147483647) / 2147483647 * count);
}

/** Plain at several widths and alignments, and then with a larger span and a coloured one. */
function casesOf(language, text) {
  const random = seeded(text.length);
  const starts = [...new Intl.Segmenter(language).segment(text)].map(({ index }) => index);
  const words = [...new Intl.Segmenter(language, { granularity: 'word' }).segment(text)].map(({ index }) => index);
  const cuts = [0, ...[0.15, 0.3, 0.55, 0.7].map((share) => words[Math.floor(share * words.length)]), text.length];
  const rich = [{}, { size: 48 }, {}, { fill: 'red' }, {}].map((keys, i) => ({ text: text.slice(cuts[i], cuts[i + 1]), ...keys }));
  const plain = [{ text }];
  return [[plain, 230, 'start'], [plain, 317, 'start'], [plain, 404, 'center'], [plain, 555, 'end'], [plain, 480, 'justify'],
    [plain, 900, 'start'], [rich, 350, 'start'], [rich, 620, 'start']].map(([pieces, width, align]) => ({
    pieces, language, width, align, size: SIZE, lineHeight: LINE_HEIGHT,
    points: Array.from({ length: 60 }, () => [random(width), (random(3) + 0.75) * SIZE * LINE_HEIGHT]),
    ranges: Array.from({ length: 20 }, () => [0, 0].map(() => starts[random(starts.length)]).sort((a, b) => a - b)),
  }));
}

function askIsoglyph(fonts, text, cases) {
  const byteOf = (unit) => Buffer.byteLength(text.slice(0, unit));
  const input = cases.map(({ pieces, language, width, align, points, ranges }) => JSON.stringify({
    label: { text: pieces, font: fonts.map(fontPath), size: SIZE, lineHeight: LINE_HEIGHT, language, align, box: { width } },
    points, ranges: ranges.map((range) => range.map(byteOf)),
  })).join('\n');
  const unitOf = (byte) => Buffer.from(text).subarray(0, byte).toString().length;
  return execFileSync(path.join(path.dirname(program), 'tests/carets'), { input, encoding: 'utf8' }).trim().split('\n').map(JSON.parse)
    .map((reply) => ({ ...reply, clusters: reply.clusters.map(unitOf), hits: reply.hits.map(({ byte, x }) => ({ index: unitOf(byte), x })) }));
}

/** The stretches that boxes cover, line by line. Spaces that hang past the text are cut off. */
function stretchesOf(boxes, lines) {
  const stretches = [];
  const sorted = boxes.map(([left, top, right, bottom]) => {
    const line = lines.findLastIndex((one) => one.top <= (top + bottom) / 2);
    return [line, Math.max(left, lines[line].left), Math.min(right, lines[line].right)];
  }).filter(([, left, right]) => right - left > 2 * TOLERANCE_PIXELS).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  for (const [line, left, right] of sorted) {
    const last = stretches.at(-1);
    if (last?.[0] === line && left <= last[2] + TOLERANCE_PIXELS) last[2] = Math.max(last[2], right);
    else stretches.push([line, left, right]);
  }
  return stretches;
}

/** Each of the browser's lines: its first cluster, and the box round its ink's clusters. */
function linesOf(clusters) {
  const lines = [];
  for (const { index, rects } of clusters.filter(({ segment }) => !/^[ \u00AD]$/.test(segment))) {
    const [left, top, right, bottom] = rects.at(-1);
    if (lines.length === 0 || (top + bottom) / 2 > lines.at(-1).bottom) lines.push({ index, left, top, right, bottom });
    const line = lines.at(-1);
    Object.assign(line, { left: Math.min(line.left, left), top: Math.min(line.top, top), right: Math.max(line.right, right) });
  }
  return lines;
}

for (const [name, [language, fonts, text]] of Object.entries(SAMPLES)) {
  test(`${name} has Chromium's line breaks, carets and selections`, async (context) => {
    for (const font of fonts) await site.share(font);
    const cases = casesOf(language, text);
    const theirs = await site.draw('rich-text', { fonts, cases }, { name: 'paragraphs' });
    const counts = { lines: 0, carets: 0, points: 0, selections: 0, worst: 0 };
    const assertNear = (ours, ...others) => {
      const error = Math.min(...others.map((other) => Math.abs(ours - other)));
      counts.worst = Math.max(counts.worst, error);
      return error <= TOLERANCE_PIXELS;
    };
    const changesDirection = (index) => /\p{sc=Arab}|\p{sc=Hebr}/u.test(text) && /[a-z\d]/i.test(text.slice(index - 1, index + 1));
    const faults = [];
    askIsoglyph(fonts, text, cases).forEach((ours, number) => {
      const { clusters, hits, boxes, height } = theirs[number];
      const fault = (what) => faults.push(`${cases[number].width} px: ${what}`);
      const lines = linesOf(clusters);
      const ourLines = ours.clusters.filter((index, i) => ours.carets[i].line !== ours.carets[i - 1]?.line);
      assert.deepEqual(ourLines, lines.map(({ index }) => index), `the lines at ${cases[number].width} px`);
      counts.lines += lines.length;

      for (const { index, segment, rects } of clusters) {
        const caret = ours.carets[ours.clusters.indexOf(index)];
        const [left, , right] = rects.at(-1);
        // A caret stands at the side of its cluster where that starts.
        const sides = /\p{sc=Arab}|\p{sc=Hebr}/u.test(segment) && /\p{L}/u.test(segment) ? [right] : /[\p{L}\d]/u.test(segment) ? [left] : [left, right];
        if (!caret || !assertNear(caret.x, ...sides)) fault(`the caret at ${index} (${segment}) is at ${caret?.x}, not ${sides}`);
        ++counts.carets;
      }
      const sidesAt = (index) => clusters.filter((one) => one.index === index || one.index + one.segment.length === index)
        .flatMap(({ rects }) => [rects.at(-1)[0], rects.at(-1)[2]]);
      hits.forEach((hit, i) => {
        // What a click below the text does is each platform's own convention.
        if (cases[number].points[i][1] >= height) return;
        const { index, x } = ours.hits[i];
        const isAt = (side) => Math.abs(side - x) <= TOLERANCE_PIXELS;
        const pointX = cases[number].points[i][0];
        const reasons = [
          index === hit,
          // The point is half way between the two.
          sidesAt(hit).some((side) => !isAt(side) && Math.abs((side + x) / 2 - pointX) <= 0.5),
          // Past the end of a wrapped line, our caret stays before the space that hangs there.
          text[hit - 1] === ' ' && ourLines.includes(hit) && index === hit - 1,
          // Where the direction changes, and where a line starts in the other direction, two offsets have one place.
          changesDirection(hit) && changesDirection(index) && [...sidesAt(hit), lines.find((line) => line.index === hit)?.right].some(isAt),
          // The browser's clicks, but not its segmenter, go inside a conjunct.
          clusters.some(({ index: start, segment: { length } }) => start < hit && hit < start + length && [start, start + length].includes(index)),
        ];
        if (!reasons.includes(true)) fault(`the point ${cases[number].points[i]} gives ${index}, not ${hit}`);
        ++counts.points;
      });
      boxes.forEach((own, i) => {
        const [a, b] = [ours.boxes[i], own].map((all) => stretchesOf(all, lines).flat());
        if (a.length !== b.length || !a.every((value, j) => assertNear(value, b[j]))) fault(`the range ${cases[number].ranges[i]} covers ${a}, not ${b}`);
        ++counts.selections;
      });
    });
    context.diagnostic(JSON.stringify(counts));
    assert.deepEqual(faults, []);
  });
}

const EMOJI_FONTS = {
  'COLR version 1': [path.join(root, 'node_modules/@fontsource/noto-color-emoji/files/noto-color-emoji-emoji-400-normal.woff2'), 64],
  // With this font, Chromium fails to join the sequences that have U+FE0F in them.
  'COLR version 0': [path.join(root, 'node_modules/twemoji-colr-font/twemoji.woff2'), 64, (text) => [...text].length < 3 || !text.includes('\uFE0F')],
  CBDT: [fontPath('NotoColorEmoji.ttf'), 64],
};

/** Over 300 emoji, evenly from Unicode's list, which has flags, keycaps, skin tones and joined sequences. */
function someEmoji(suits) {
  const all = [...fs.readFileSync('/usr/share/unicode/emoji/emoji-test.txt', 'utf8').matchAll(/; fully-qualified +# (\S+) E(\S+)/g)];
  const usable = all.filter(([, text, version]) => version < 15 && suits(text));
  return usable.filter((one, i) => i % Math.floor(usable.length / 320) === 0).map(([, text]) => text);
}

for (const [name, [file, size, suits = () => true]] of Object.entries(EMOJI_FONTS)) {
  test(`emoji of ${name} look as in Chromium`, async (context) => {
    const [columns, cell] = [20, 1.5 * size];
    const labels = someEmoji(suits).map((text, i) => ({ text, position: [(i % columns) * cell + 8, Math.floor(i / columns) * cell + size + 8] }));
    assert.ok(labels.length > 300);
    const [font, width, height] = [path.basename(file), columns * cell, Math.ceil(labels.length / columns) * cell];
    const inWork = (fileName) => path.join(site.work, fileName);
    fs.copyFileSync(file, inWork(font));
    // A text font comes first, so each emoji is found through the list of fallbacks.
    const style = { font: [fontPath(LATIN), font], size, systemFallback: false };
    fs.writeFileSync(inWork('emoji.json'), JSON.stringify({ width, height, labels: labels.map((label) => ({ ...label, ...style })) }));
    site.isoglyph('render', 'emoji.json', '-o', 'ours.png');
    const url = await site.draw('rich-text', { font, width, height, size, labels }, { name: 'emoji' });
    fs.writeFileSync(inWork('theirs.png'), Buffer.from(url.split(',')[1], 'base64'));
    if (process.env.PICTURES) for (const side of ['ours', 'theirs']) fs.copyFileSync(inWork(`${side}.png`), path.join(process.env.PICTURES, `${font}-${side}.png`));

    const [ours, theirs] = ['ours.png', 'theirs.png'].map((picture) => pixelsOf(inWork(picture)));
    const errors = labels.map(({ text }, i) => {
      let [sum, inked] = [0, 0];
      for (let pixel = 0; pixel < cell * cell; ++pixel) {
        const at = 4 * ((Math.floor(i / columns) * cell + Math.floor(pixel / cell)) * width + (i % columns) * cell + pixel % cell);
        if (ours[at + 3] + theirs[at + 3] === 0) continue;
        ++inked;
        for (let channel = 0; channel < 4; ++channel) sum += Math.abs(ours[at + channel] - theirs[at + channel]) / 4;
      }
      assert.ok(inked > 100, `${text} is not drawn`);
      return [sum / inked, text];
    }).sort(([a], [b]) => b - a);
    const mean = errors.reduce((sum, [error]) => sum + error, 0) / errors.length;
    context.diagnostic(`${errors.length} emoji differ by ${mean.toFixed(2)} levels of 255; the worst: ${errors.slice(0, 3).map(([error, text]) => `${text} ${error.toFixed(1)}`)}`);
    assert.ok(mean < 4 && errors[0][0] < 12);
  });
}
