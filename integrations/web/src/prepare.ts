// Turns labels into a draw list.

import { bend } from './arc.js';
import { atlasParts, warnerFor, type Atlas, type AtlasParts } from './atlas.js';
import { premultiplied, type Cell } from './color.js';
import type { DrawList } from './draw-list.js';
import { blaming } from './files.js';
import { apply, chain, FLIP_Y, grown, heading, inverse, toRadians, translation, type Affine, type Box, type Point } from './geometry.js';
import type { Label, LayoutOptions } from './label.js';
import { setText, type SetText } from './layout.js';
import { ListBuilder, type PlacedSlot, type Slot } from './list-builder.js';
import { uniformsOf, planeCell, type StyleUniforms } from './style-uniforms.js';
import { narrowed, reachOf } from './reach.js';
import { k } from './shaders.js';
import { checkNumber } from './style-rules.js';
import { styleOf, type FullStyle, type Warn } from './style.js';

const TOUCH_EM = 0.004;
/** How many glyphs to look back for the letter that a letter joins. Marks may come between the two. */
const LOOK_BACK = 4;
/** Interpolation distorts the distance within this many texels of a clamped texel. */
const BENT_TEXELS = 0.75;

export interface PrepareOptions extends LayoutOptions {
  /** The approximate number of target pixels per label pixel. */
  scale?: number;
  /** In seconds, for styles with noise. */
  time?: number;
}

/** Narrows a style to what the atlas's range can draw. */
function fitted(style: FullStyle, { range, texelsPerEm }: AtlasParts, pixelsPerEm: number, warn: Warn): FullStyle {
  const margin = 0.5 * style.antialias / pixelsPerEm + BENT_TEXELS / texelsPerEm;
  const limit = -range.outer - Math.min(margin, -range.outer / 2);
  const reach = reachOf(style);
  if (reach <= limit && -style.thickness <= range.inner / 2) return style;
  const needed = 2 * Math.ceil(Math.max(reach + margin, -2 * style.thickness) * texelsPerEm + 1);
  warn(`a style reaches past the atlas's range, so it is narrowed; bake the atlas with -pxrange ${needed}, or with -style`);
  return narrowed({ ...style, thickness: Math.max(style.thickness, -range.inner / 2) }, limit);
}

/** As in CSS, over a box that does not change with the letters' heights. */
function gradientPlane(text: SetText, degrees: number): Affine {
  const [top, bottom] = [-0.8, 0.2 - text.lastBaseline];
  const [x, y] = heading(degrees);
  const extent = Math.max(Math.abs(text.width * x) + Math.abs((bottom - top) * y), 1e-6);
  return inverse([x * extent, y * extent, -y, x, text.left + (text.width - x * extent) / 2, (top + bottom - y * extent) / 2]);
}

function lettersAbut({ lines }: SetText): boolean {
  const meet = (a: Box | undefined, b: Box): boolean =>
    !!a && b.minX <= a.maxX && b.maxX >= a.minX && b.minY <= a.maxY && b.maxY >= a.minY;
  return lines.some(({ glyphs }) => glyphs.some(({ ink }, i) =>
    ink && glyphs.slice(Math.max(i - LOOK_BACK, 0), i).some((other) => meet(other.ink, grown(ink, TOUCH_EM)))));
}

export interface Letter extends Slot {
  /** In the plane. */
  ink: Box;
}

/** Returns the points at which the map's dominant colour is sampled, spread evenly under the halo. */
function mapHaloSamples(letters: Letter[], toPixels: Affine, widthEm: number): Cell[] {
  const sample = (index: number): Point => {
    const letter = letters[Math.floor(index * letters.length / k.MapHaloSamples)];
    if (!letter) return [0, 0];
    const { minX, minY, maxX, maxY } = grown(letter.ink, widthEm);
    // Steps of the plastic number's powers cover a square most evenly.
    return apply(chain(toPixels, letter.place),
      minX + (0.5 + index * 0.7548776662) % 1 * (maxX - minX), minY + (0.5 + index * 0.569840291) % 1 * (maxY - minY));
  };
  return Array.from({ length: k.MapHaloSamples / 2 }, (_, i) => [...sample(2 * i), ...sample(2 * i + 1)]);
}

export function addPasses(builder: ListBuilder, letters: Letter[], toPixels: Affine, style: FullStyle, uniforms: StyleUniforms): void {
  const { cells, mapHalo, effects, tapReach } = uniforms;
  const shape = cells[k.MapHaloShape];
  if (mapHalo & k.AutoColor && shape) {
    shape[3] = cells.length;
    cells.push(...mapHaloSamples(letters, toPixels, style.halo?.width ?? 0));
  }
  const pass = { toPixels, tapReach, uniforms: builder.addCells(cells) };
  const slots = letters.map((letter) => builder.addSlot(letter, k.NearSlot));
  if (mapHalo) {
    // Contrast halos are drawn last, because they guarantee a contrast ratio.
    const rank = JSON.stringify([!!(mapHalo & k.Contrast), toPixels, style.halo]);
    builder.addPass({ ...pass, slots, features: mapHalo, without: style.halo?.layers ?? [], rank });
  }
  if (effects) {
    const shift = translation(...style.shadow?.offset ?? [0, 0]);
    const shadows = (): PlacedSlot[] =>
      letters.map((letter) => builder.addSlot({ ...letter, place: chain(shift, letter.place) }, k.ShadowSlot));
    builder.addPass({
      ...pass, features: effects,
      slots: [...effects & (k.Halo | k.Glow | k.CutOut) ? slots : [], ...effects & k.Shadow ? shadows() : []],
    });
  }
  builder.addPass({ ...pass, slots, features: uniforms.letters });
}

function addLabel(builder: ListBuilder, atlas: AtlasParts, label: Label, options: PrepareOptions): void {
  const warn = warnerFor(atlas, options);
  const wanted = styleOf(label, options.styles ?? {}, warn);
  const pixelsPerEm = wanted.size * (options.scale ?? 1);
  const style = fitted(wanted, atlas, pixelsPerEm, warn);
  const text = setText(atlas, label, style, warn);
  const texture = atlas.textures.get(style.fill.texture);
  if (style.fill.texture && !texture) throw new Error(`load the atlas with "${style.fill.texture}" among its textures`);

  const plane = gradientPlane(text, style.fill.angle);
  const turnsGradient = !!label.curvature && style.fill.gradient.length > 0 && !texture;
  const slant = Math.tan(toRadians(style.oblique));
  const spanFills = new Set<string>();
  const letters = bend(text, label.curvature ?? 0, warn).flatMap(({ line, glyphs }) =>
    glyphs.flatMap(([{ glyph: { boxes }, x, y, fill }, place]): Letter[] => {
      if (!boxes) return [];
      if (fill !== undefined) spanFills.add(fill);
      const tint = fill !== undefined ? premultiplied(fill)
        : turnsGradient && planeCell(chain(plane, FLIP_Y, inverse(place)), k.PlaneTint);
      return [{
        ...boxes,
        ink: grown(boxes.plane, atlas.range.outer),
        place: chain(place, [1, 0, slant, 1, x + slant * (y - line.baseline), y]),
        tint: tint ? builder.addCells([tint]) : 0,
      }];
    }));
  if (letters.length === 0 || style.opacity === 0) return;

  const angle = toRadians(label.rotation ?? 0);
  const [across, down] = [Math.cos(angle) * style.size, Math.sin(angle) * style.size];
  addPasses(builder, letters, [across, down, -down, across, ...label.position ?? [0, 0]], style, uniformsOf({
    style, pixelsPerEm, texture, turnsGradient, range: atlas.range, timeSeconds: options.time ?? 0,
    gradientPlane: plane, spanFills: [...spanFills], lettersAbut: lettersAbut(text),
  }));
}

/** Turns labels into a draw list. Keep the list for as long as the labels stay the same, since a matrix can move it. */
export function prepare(atlas: Atlas, labels: readonly Label[], options: PrepareOptions = {}): DrawList {
  const parts = atlasParts(atlas);
  if (!(labels instanceof Array)) throw new Error('labels must be a list, even of one');
  checkNumber('scale', options.scale ?? 1, 1e-6, 1e6);
  checkNumber('time', options.time ?? 0, -1e12, 1e12);
  const builder = new ListBuilder();
  for (const [number, label] of labels.entries()) {
    try {
      addLabel(builder, parts, label, options);
    } catch (error) {
      throw blaming(`labels[${number}]`, error);
    }
  }
  return builder.finish(parts.texels);
}
