// Baking the text's atlas, to look at and to download.

import { bakeAtlas, type BakedAtlas, type BakeOptions } from '../src/index.js';
import { canvas, input, number, text } from './dom.js';
import { filesFor, type Dropped } from './fonts.js';

const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, i) => 32 + i));

/** Each line is also shaped and baked whole, which is what Arabic or Hindi needs. */
export async function bakeText(plainText: string, dropped: Dropped | undefined): Promise<BakedAtlas> {
  const lines = plainText.split('\n').filter((line) => line.trim());
  const fonts = await filesFor(plainText + (input('ascii').checked ? ASCII : ''), number('weight'), dropped);
  const characters = input('ascii').checked ? ASCII : ' ';
  return bakeAtlas({
    fonts: fonts.map((font, i) => (i === 0 ? { ...font, characters } : font)), strings: lines.length > 0 ? lines : [' '],
    type: text('type') as NonNullable<BakeOptions['type']>, size: number('size'), range: number('range'),
  });
}

export function showAtlas({ width, height, channels, pages }: BakedAtlas): void {
  const image = new ImageData(width, height);
  const texels = pages[0]?.texels ?? [];
  for (let i = 0; i < width * height; ++i) {
    for (let part = 0; part < 3; ++part) image.data[4 * i + part] = texels[channels * i + Math.min(part, channels - 1)] ?? 0;
    image.data[4 * i + 3] = 255;
  }
  Object.assign(canvas('texels'), { width, height }).getContext('2d')?.putImageData(image, 0, 0);
}

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => { URL.revokeObjectURL(href); }, 60_000);
}
