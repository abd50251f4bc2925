/** The same papers as `kNamedPapers` in src/print/page.hpp. An export sends one of these names to the program. */
const UPRIGHT_MM: Record<string, [number, number]> = {
  A0: [841, 1189], A1: [594, 841], A2: [420, 594], A3: [297, 420], A4: [210, 297], A5: [148, 210], A6: [105, 148],
  Letter: [215.9, 279.4], Legal: [215.9, 355.6], Tabloid: [279.4, 431.8],
};

export const PAPER_NAMES = Object.keys(UPRIGHT_MM);

/** In pixels of 1/96 inch, by names such as "A4 landscape". */
export const PAPERS = new Map<string, { width: number; height: number }>(Object.entries(UPRIGHT_MM).flatMap(([name, sides]) => {
  const [short = 0, long = 0] = sides.map((mm) => Math.round(mm * 96 / 25.4));
  return [[`${name} landscape`, { width: long, height: short }], [`${name} portrait`, { width: short, height: long }]] as const;
}));
