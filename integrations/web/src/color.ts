export type Cell = [number, number, number, number];

const known = new Map<string, Cell>();
let parser: OffscreenCanvasRenderingContext2D | null = null;

/** A CSS colour as sRGB with straight alpha, each from 0 to 1. */
export function parseColor(css: string): Cell {
  const cached = known.get(css);
  if (cached) return cached;
  parser ??= new OffscreenCanvas(1, 1).getContext('2d');
  if (!parser) throw new Error('this browser has no 2D canvas to read colours with');
  // A canvas ignores what it cannot read, and gives the rest back in one of two forms.
  parser.fillStyle = parser.createLinearGradient(0, 0, 0, 0);
  parser.fillStyle = css;
  const read: unknown = parser.fillStyle;
  if (typeof read !== 'string' || !/^#|^rgba/.test(read)) {
    throw new Error(`"${css}" is not a colour; write it as in "#2b2118", "teal" or "rgb(0 0 0 / 50%)"`);
  }
  const [red = 0, green = 0, blue = 0, alpha = 1] = read.startsWith('#')
    ? [1, 3, 5].map((at) => parseInt(read.slice(at, at + 2), 16))
    : read.slice(5, -1).split(',').map(Number);
  const color: Cell = [red / 255, green / 255, blue / 255, alpha];
  // A colour that is animated is new in each frame.
  if (known.size > 4096) known.clear();
  known.set(css, color);
  return color;
}

export const alphaOf = (css: string): number => parseColor(css)[3];

export function premultiplied(css: string, alpha = alphaOf(css)): Cell {
  const [red, green, blue] = parseColor(css);
  return [red * alpha, green * alpha, blue * alpha, alpha];
}

/** As WCAG 2 defines it. */
export function luminanceOf(css: string): number {
  const linear = (v: number): number => (v < 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
  const [red, green, blue] = parseColor(css);
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}
