// The page's fonts: Noto's families in slices, Twemoji, and the font that the visitor has dropped.

import { parseRanges, readFontFaces } from '../src/engine/font-faces.js';
import { loadEngine, type Engine, type EngineOptions, type FontToBake } from '../src/index.js';

interface Slice {
  family: string;
  address: string;
  weight: number;
  ranges: number[];
}

export interface Dropped {
  family: string;
  file: File;
  hasWeightAxis: boolean;
}

const STYLESHEET = 'fonts/fonts.css';

async function readSlices(): Promise<Slice[]> {
  return readFontFaces(await (await fetch(STYLESHEET)).text()).map(([family, { source, weight, unicodeRange }]) =>
    ({ family, address: `fonts/${source}`, weight: Number(weight), ranges: parseRanges(unicodeRange) }));
}

let slices: Promise<Slice[]> | undefined;

export async function startEngine(options: EngineOptions): Promise<Engine> {
  const engine = await loadEngine(options);
  await engine.addStylesheet(STYLESHEET);
  return engine;
}

let drops = 0;

/** Rejects if the file is not a font. */
export async function addDropped(engine: Engine, file: File): Promise<Dropped> {
  // Try the font in a separate engine. In the page's engine, a bad font would stay as a fallback.
  const trial = await loadEngine({ onError: () => undefined, onWarning: () => undefined });
  try {
    trial.addFont(file.name, file);
    const label = trial.createBatch({ atlasPages: 1 }).add({ text: '', font: `${file.name}?wght=1` });
    await label.ready();
    const family = `Dropped font ${++drops}`;
    engine.addFont(family, file);
    return { family, file, hasWeightAxis: label.layOut()?.fonts[0]?.includes('wght=') ?? false };
  } finally {
    trial.dispose();
  }
}

/** The files that a text may need, in the order in which they are tried. */
export async function filesFor(text: string, weight: number, dropped?: Dropped): Promise<FontToBake[]> {
  const all = (await (slices ??= readSlices())).filter(({ family }) => family !== 'Twemoji');
  const needed = new Set(Array.from(` ${text}`).flatMap((character) => {
    const code = character.codePointAt(0) ?? 0;
    const covering = all.filter(({ ranges }) => ranges.some((first, i) => i % 2 === 0 && code >= first && code <= (ranges[i + 1] ?? 0)));
    const [first, ...others] = covering.filter(({ family }) => family === covering[0]?.family).reverse();
    return first ? [others.reduce((best, one) => (Math.abs(one.weight - weight) < Math.abs(best.weight - weight) ? one : best), first)] : [];
  }));
  return [
    ...dropped ? [{ font: dropped.file, axes: dropped.hasWeightAxis ? { wght: weight } : {} }] : [],
    ...[...needed].map(({ address }) => ({ font: address })),
  ];
}
