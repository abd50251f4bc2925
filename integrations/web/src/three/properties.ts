// The properties of a Text, with troika-three-text's names, units and defaults.

import type { ColorRepresentation } from 'three';

import type { Align, FontNames, RichLabel } from '../engine/rich-label.js';
import { TextMesh } from './text-mesh.js';

/** In local units, or as a share of the font's size, as in "10%". */
export type Length = number | `${number}%`;

/**
 * Any keys of a label or a style. For lengths in pixels, one `fontSize` equals `size` pixels, which is 32 by default.
 */
export type LabelKeys = Omit<RichLabel, 'text' | 'position' | 'rotation'>;

export interface StyleRange {
  color?: ColorRepresentation | null;
  font?: FontNames | null;
  /** In local units. */
  size?: number | null;
}

const DEFAULTS = {
  text: '', font: null, fontSize: 0.1, fontWeight: 'normal', fontStyle: 'normal', lang: null, direction: 'auto', letterSpacing: 0,
  lineHeight: 'normal', maxWidth: Infinity, whiteSpace: 'normal', textAlign: 'left', anchorX: 0, anchorY: 0,
  color: null, fillOpacity: 1, colorRanges: null, styleRanges: null,
  outlineWidth: 0, outlineColor: 0, outlineOpacity: 1, outlineBlur: 0, outlineOffsetX: 0, outlineOffsetY: 0,
  strokeWidth: 0, strokeColor: 0x808080, strokeOpacity: 1,
  clipRect: null, curveRadius: 0, orientation: '+x+y', billboard: false, label: null,
} as const;

export type Values = Pick<TextProperties, keyof typeof DEFAULTS>;

export abstract class TextProperties extends TextMesh {
  /** A string, or a list of strings and spans. */
  declare text: RichLabel['text'];
  /** A file's address or a family of the engine, or a list of fallbacks. With none, the engine's first family is used. */
  declare font: FontNames | null;
  /** The em, in local units. */
  declare fontSize: number;
  declare fontWeight: number | `${number}` | 'normal' | 'bold';
  declare fontStyle: 'normal' | 'italic';
  /** A BCP 47 tag. */
  declare lang: string | null;
  declare direction: 'auto' | 'ltr' | 'rtl';
  /** In em. */
  declare letterSpacing: number;
  /** In em. */
  declare lineHeight: number | 'normal';
  declare maxWidth: number;
  declare whiteSpace: 'normal' | 'nowrap';
  declare textAlign: Align;
  /** The point of the text block that lies at the local origin. A number counts from the block's left. */
  declare anchorX: number | `${number}%` | 'left' | 'center' | 'right';
  /** A number counts from the block's top, and is negative downwards. */
  declare anchorY: number | `${number}%` | 'top' | 'top-baseline' | 'top-cap' | 'top-ex' | 'middle' | 'bottom-baseline' | 'bottom';
  /** The fill colour. If null, the fill is that of the style in `label`, or else white. */
  declare color: ColorRepresentation | null;
  declare fillOpacity: number;
  /** Each colour applies from its index in the text up to the next index. */
  declare colorRanges: Readonly<Record<number, ColorRepresentation>> | null;
  /** Each key of a range applies from its index in the text until `null` ends it. */
  declare styleRanges: Readonly<Record<number, StyleRange | null>> | null;
  declare outlineWidth: Length;
  declare outlineColor: ColorRepresentation;
  declare outlineOpacity: number;
  declare outlineBlur: Length;
  declare outlineOffsetX: Length;
  /** Positive is down. */
  declare outlineOffsetY: Length;
  /** The width of a line inside the letters' edges. */
  declare strokeWidth: Length;
  declare strokeColor: ColorRepresentation;
  declare strokeOpacity: number;
  /** Nothing is drawn outside this rectangle. */
  declare clipRect: readonly [minX: number, minY: number, maxX: number, maxY: number] | null;
  /** Bends the text round an upright cylinder, whose axis is this far in front of the local origin. 0 is flat. */
  declare curveRadius: number;
  /** The local axes that the text's right and up follow, as in "+x-z". */
  declare orientation: `${'+' | '-'}${'x' | 'y' | 'z'}${'+' | '-'}${'x' | 'y' | 'z'}`;
  /**
   * With `true`, the text faces the camera. With "screen", it also keeps its size at any distance, and its local units
   * are CSS pixels.
   */
  declare billboard: boolean | 'screen';
  /** Presets, glows, markup, boxes, paths, warps and so on. These keys override the other properties. Set a new object to change them. */
  declare label: LabelKeys | null;

  /** @internal */
  readonly values: Values = { ...DEFAULTS };
  /** The JSON of each property that is an object, as it was when it was set. */
  #contents: Map<keyof Values, string> | undefined;

  static {
    for (const [key, usual] of Object.entries(DEFAULTS) as [keyof Values, unknown][]) {
      Object.defineProperty(this.prototype, key, {
        get(this: TextProperties) {
          return this.values[key];
        },
        set(this: TextProperties, given: unknown) {
          const value = given ?? usual;
          if (value === this.values[key]) return;
          (this.values as Record<string, unknown>)[key] = value;
          if (typeof value !== 'object' || this.#isNew(key, value)) this.onProperty(key);
          if (typeof value !== 'object') this.#contents?.delete(key);
        },
      });
    }
  }

  override copy(source: this, recursive?: boolean): this {
    return Object.assign(super.copy(source, recursive), source.values);
  }

  /** @internal */
  protected abstract onProperty(key: keyof Values): void;

  /** A listener or a React component may set an equal object repeatedly, which does not count as a change. */
  #isNew(key: keyof Values, value: unknown): boolean {
    const [contents, json] = [this.#contents ??= new Map(), JSON.stringify(value)];
    const isNew = contents.get(key) !== json;
    contents.set(key, json);
    return isNew;
  }
}
