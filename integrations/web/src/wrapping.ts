import type { Shaped } from './atlas-file.js';
import { HANGING, shape, type Paragraph } from './shaping.js';

const IDEOGRAPH = '[\\p{scx=Han}\\p{scx=Hira}\\p{scx=Kana}\\p{sc=Hang}\\uff01-\\uff60\\p{Emoji_Presentation}]';
const NO_BREAK_SPACE = '[\\u00a0\\u2007\\u202f]';
const STARTS_NO_LINE = '[\\s\\p{M}\\p{Pe}\\p{Pf}\\p{Emoji_Modifier}\\u200d,.:;!?、。，．：；！？…々ー・]';
/**
 * Browsers do not expose Unicode's line breaks, so this pattern has the common ones. Each match ends at a break: after
 * spaces, hyphens, dashes and slashes, and on both sides of an ideograph.
 */
const BREAKS = new RegExp(`(?:${[
  HANGING.source, '[\\u00ad\\u2010\\u2013\\u2014]', '-(?!\\d)', `(?:/(?!\\d)|(?!\\p{Ps})${IDEOGRAPH})(?!${NO_BREAK_SPACE})`,
  `[^\\p{Ps}\\p{Pi}\\u200d\\u00a0](?=${IDEOGRAPH})`].join('|')})(?:(?!${STARTS_NO_LINE})|(?=${NO_BREAK_SPACE}))`, 'gu');

export const widthOf = (line: Shaped[]): number => line.reduce((sum, glyph) => sum + glyph.advance, 0);

/** Fills lines greedily. Each line is shaped by itself, because a break changes the kerning. */
export function wrap(paragraph: Paragraph, widthEm: number, missing: Set<string>): Shaped[][] {
  const { text } = paragraph;
  const whole = shape(paragraph, 0, text.length, missing);
  if (widthEm === 0 || widthOf(whole) <= widthEm) return [whole];

  const wordEnds = [...Array.from(text.matchAll(BREAKS), (match) => match.index + match[0].length), text.length];
  // A word that is too long is cut between clusters, but never inside a ligature.
  const clusterEnds = [...whole.map(({ at }) => at).filter(paragraph.startsCluster), text.length].sort((a, b) => a - b);
  const lineOf = (begin: number, end: number): Shaped[] => {
    while (end > begin && HANGING.test(text.charAt(end - 1))) --end;
    return shape(paragraph, begin, end, missing);
  };
  const lastThatFits = (begin: number, ends: number[]): number | undefined => {
    let found: number | undefined;
    for (const end of ends) {
      if (end <= begin) continue;
      const excess = widthOf(lineOf(begin, end)) - widthEm;
      if (excess <= 1e-9) found = end;
      // A line may fit again once it no longer ends in a hyphen.
      if (excess > 1) break;
    }
    return found;
  };

  const lines: Shaped[][] = [];
  for (let begin = 0; begin < text.length;) {
    let end = lastThatFits(begin, wordEnds) ?? lastThatFits(begin, clusterEnds)
      ?? clusterEnds.find((at) => at > begin) ?? text.length;
    while (HANGING.test(text.charAt(end))) ++end;
    lines.push(lineOf(begin, end));
    begin = end;
  }
  return lines;
}
