import type { EngineWasm } from './functions.js';
import type { Pointer } from './wasm.js';

/**
 * Finds word boundaries in Thai, Lao, Khmer and Burmese, whose letters all take three bytes. The function returns how
 * many offsets it has written.
 */
export function wordFinder(wasm: EngineWasm): (text: Pointer, size: number, language: Pointer, offsets: Pointer) => number {
  let segmenter: Intl.Segmenter | undefined;
  return (text, size, _language, offsets) => {
    // The script chooses the dictionary, whatever the locale.
    segmenter ??= new Intl.Segmenter('th', { granularity: 'word' });
    const starts = [...segmenter.segment(wasm.readText(text, size))].map(({ index }) => 3 * index);
    wasm.i32.set(starts, offsets >> 2);
    return starts.length;
  };
}
