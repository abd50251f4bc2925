// Labels for the engine, as scene files have them. docs/rich-text.md and docs/maps.md describe the keys.

import type { Point } from '../geometry.js';
import type { Style } from '../label.js';

/** A family that was added to the engine, or a file's address. Either may set axes: "Inter?wght=700". */
export type FontNames = string | URL | readonly (string | URL)[];

export type Align = 'left' | 'center' | 'right' | 'start' | 'end' | 'justify';

export interface RichStyle extends Omit<Style, 'font'> {
  font?: FontNames;
}

export type AnimationKind = 'wave' | 'shake' | 'fadeIn' | 'tornado' | 'pulse' | 'rainbow' | 'fadeOut';

export interface LetterAnimation {
  kind: AnimationKind;
  amount?: number;
  speed?: number;
  length?: number;
}

export interface Icon {
  /**
   * The name of an image that was added to the engine, or the address of an SVG or a picture. Without a file, the
   * icon's box stays empty.
   */
  file?: string | URL;
  /** In em. */
  width?: number;
  height?: number;
  name?: string;
}

export interface Tag extends Pick<RichStyle, 'preset' | 'font' | 'size' | 'features' | 'language' | 'spacing' | 'oblique'
  | 'thickness' | 'fill' | 'outlines' | 'glow' | 'shadow' | 'opacity'> {
  scale?: number;
  weight?: number | 'normal' | 'bold';
  italic?: boolean;
  underline?: boolean;
  strikethrough?: boolean;
  highlight?: string;
  superscript?: boolean;
  subscript?: boolean;
  link?: string;
  ruby?: string;
  icon?: string | URL | Icon;
  align?: Align;
  animation?: AnimationKind | LetterAnimation | readonly (AnimationKind | LetterAnimation)[];
}

export interface Span extends Tag {
  /** Required, unless the span is an icon. */
  text?: string;
  /** The name of one of the label's tags, whose style the span starts from. */
  style?: string;
}

/** In pixels. */
export interface TextBox {
  width?: number;
  height?: number;
  overflow?: 'visible' | 'clip' | 'ellipsis' | 'shrink';
  verticalAlign?: 'top' | 'middle' | 'bottom';
  maxLines?: number;
  /** If false, lines end only at the text's own line breaks, and an ellipsis cuts each line that is too wide. */
  wrap?: boolean;
  minSize?: number;
}

/** Points, or SVG path data. */
export type Curve = string | readonly Point[];

export interface TextPath {
  along: Curve;
  offset?: number;
  at?: number;
  smoothing?: number;
  upright?: boolean;
  spread?: boolean;
}

export type TextWarp = { box?: 'line' | 'ink' } & (
  | { arc: number }
  | { trapezoid: { left?: number; right?: number; top?: number; bottom?: number } }
  | { quad: readonly [Point, Point, Point, Point] }
  | { top: Curve; bottom: Curve });

/** Any key of a style overrides `style`. */
export interface RichLabel extends RichStyle {
  text: string | readonly (string | Span)[];
  /** A preset's name, or a style. */
  style?: string | RichStyle;
  /** A point on the first baseline, or the top left corner of the box, in pixels with y down. */
  position?: Point;
  align?: Align;
  rotation?: number;
  wrapWidth?: number;
  /** The text is BBCode. */
  markup?: boolean;
  tags?: Record<string, Tag>;
  box?: TextBox | null;
  tabs?: readonly (number | { at: number; align?: 'start' | 'center' | 'end' | 'decimal' })[];
  balance?: boolean;
  writingMode?: 'horizontal' | 'vertical';
  /** Shows only this many clusters. */
  reveal?: number | null;
  curvature?: number;
  path?: Curve | TextPath | null;
  warp?: TextWarp | null;
}

/** Makes any text safe to put into markup. Use it on what players type. */
export const escapeMarkup = (text: string): string => text.replace(/[[\]]/g, (bracket) => (bracket === '[' ? '[lb]' : '[rb]'));
