// What the browser makes of paragraphs and of emoji. Offsets count UTF-16 units.

import { loadFonts } from './pictures.js';

const boxOf = ({ left, top, right, bottom }) => [left, top, right, bottom];

function measure(family, { pieces, language, width, size, lineHeight, align, points, ranges }) {
  const block = Object.assign(document.createElement('div'), { lang: language, dir: 'auto' });
  block.style.cssText = `position: absolute; left: 0; top: 0; width: ${width}px; font: ${size}px/${lineHeight} ${family};
    white-space: pre-wrap; overflow-wrap: break-word; text-rendering: geometricPrecision; text-spacing-trim: space-all;
    text-autospace: no-autospace; text-align: ${align}`;
  const nodes = pieces.map((piece) => {
    const span = block.appendChild(document.createElement('span'));
    span.style.cssText = `font-size: ${piece.size ?? size}px; color: ${piece.fill ?? 'black'}`;
    return span.appendChild(document.createTextNode(piece.text));
  });
  document.body.replaceChildren(block);

  const starts = nodes.map((node, i) => nodes.slice(0, i).reduce((sum, { length }) => sum + length, 0));
  const offsetOf = (node, offset) => starts[nodes.indexOf(node)] + offset;
  const rectsOf = (begin, end) => nodes.flatMap((node, i) => {
    const [from, to] = [Math.max(begin - starts[i], 0), Math.min(end - starts[i], node.length)];
    if (from >= to) return [];
    const range = new Range();
    range.setStart(node, from);
    range.setEnd(node, to);
    return [...range.getClientRects()].map(boxOf);
  });
  const clusters = [...new Intl.Segmenter(language).segment(block.textContent)];
  return {
    height: block.getBoundingClientRect().height,
    clusters: clusters.map(({ index, segment }) => ({ index, segment, rects: rectsOf(index, index + segment.length) })),
    hits: points.map(([x, y]) => {
      const { offsetNode, offset } = document.caretPositionFromPoint(x, y);
      return offsetOf(offsetNode, offset);
    }),
    boxes: ranges.map(([begin, end]) => rectsOf(begin, end)),
  };
}

export async function paragraphs({ fonts, cases }) {
  const family = await loadFonts(fonts);
  return cases.map((one) => measure(family, one));
}

/** On transparency, as a PNG's data URL. */
export async function emoji({ font, width, height, size, labels }) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  document.body.append(canvas);
  const context = canvas.getContext('2d', { willReadFrequently: true });
  context.font = `${size}px ${await loadFonts([font])}`;
  context.textRendering = 'geometricPrecision';
  for (const { text, position } of labels) context.fillText(text, ...position);
  return canvas.toDataURL();
}
