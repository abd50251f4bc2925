import type { RichLabel } from '../src/index.js';

/** Each function returns a label's keys. It takes an amount from -1 to 1, and the straight text's width in em. */
export const BENDS: Record<string, (amount: number, widthEm: number, size: number) => Partial<RichLabel>> = {
  Straight: () => ({}),
  Arc: (amount, widthEm) => ({ curvature: Math.max(Math.min(amount * 5 / widthEm, 0.6), -0.6) }),
  Wave: (amount, widthEm, size) => {
    const length = (1.1 * widthEm + 1) * size;
    const along = Array.from({ length: 49 }, (_, i): [number, number] => [length * i / 48, amount * length / 9 * Math.sin(i / 24 * Math.PI)]);
    return { path: { along } };
  },
  Arch: (amount, widthEm) => ({ warp: { arc: amount * Math.min(30 * widthEm, 200) } }),
  Perspective: (amount) => ({ warp: { trapezoid: { left: 2.2 ** amount, right: 2.2 ** -amount } } }),
};
