// Labels and styles, as scene files have them.

/** A gradient's stop: a position and a colour. In a fill, colours without positions are spaced evenly. */
export type Stop = [at: number, color: string];

export interface Fill {
  color?: string;
  gradient?: (Stop | string)[];
  angle?: number;
  byEdge?: (Stop | string)[];
  /** A key of the `textures` that the atlas was loaded with. With the engine, an image's name or address. */
  texture?: string;
  textureSize?: number;
}

export interface Outline {
  width?: number;
  color?: string;
  join?: 'miter' | 'round';
}

export interface Halo {
  mode?: 'paint' | 'lighten' | 'darken' | 'screen' | 'multiply' | 'blur' | 'contrast' | 'knockout';
  width?: number;
  softness?: number;
  /** A CSS colour, or "auto". */
  color?: string;
  opacity?: number;
  blur?: number;
  ratio?: number;
  layers?: string | string[];
}

/** Lengths are in em, and angles in degrees clockwise. null turns an effect off. */
export interface Style {
  preset?: string;
  /** Pixels per em. */
  size?: number;
  spacing?: number;
  lineHeight?: number;
  oblique?: number;
  thickness?: number;
  fill?: string | Fill | null;
  outlines?: Outline | Outline[] | null;
  ramp?: Stop[] | null;
  halo?: Halo | null;
  glow?: { width?: number; color?: string } | null;
  shadow?: { offset?: [x: number, y: number]; softness?: number; color?: string } | null;
  bevel?: { width?: number; angle?: number; strength?: number } | null;
  noise?: { amount?: number; thickness?: number; size?: number; speed?: number } | null;
  opacity?: number;
  antialias?: number;
  gamma?: number;
  smallText?: boolean;
  /** With a baked atlas, this key and the next four took effect when the atlas was baked. */
  font?: string | string[];
  systemFallback?: boolean;
  features?: string | string[];
  language?: string;
  direction?: 'auto' | 'ltr' | 'rtl';
}

/** Any key of a style overrides `style`. */
export interface Label extends Style {
  text: string | (string | { text: string; fill?: string })[];
  /** A preset's name, a name from the `styles` option, or a style. */
  style?: string | Style;
  /** A point on the first baseline, in pixels with y down. */
  position?: [x: number, y: number];
  align?: 'left' | 'center' | 'right';
  rotation?: number;
  wrapWidth?: number;
  /** One over the baseline's radius in em. A positive value makes an arch. */
  curvature?: number;
}

export interface LayoutOptions {
  styles?: Record<string, Style>;
  /** Called once for each problem with each atlas. By default, `console.warn`. */
  onWarning?: (message: string) => void;
}
