// What the layers for MapLibre and Leaflet take and give. docs/live-maps.md has examples.

import type { Engine, EngineOptions } from '../engine/engine.js';
import type { FontNames, RichStyle } from '../engine/rich-label.js';

export interface GeoJsonObject {
  readonly type: string;
  readonly id?: FeatureId | undefined;
  readonly properties?: unknown;
  readonly geometry?: unknown;
  readonly features?: unknown;
  readonly bbox?: unknown;
}

/** A FeatureCollection, a Feature or a list of features. */
export type GeoJson = GeoJsonObject | readonly GeoJsonObject[];
/** GeoJSON, or the address of its file. */
export type LayerData = GeoJson | string | URL;
export type FeatureId = string | number;

/** A number, a length with a unit, or the name of a property that has the number. */
export type RuleNumber = number | string;
type PropertyValue = string | number | boolean | null;
type PropertyNames = string | readonly string[] | null;

/** A style whose size may have a unit, as in `'9pt'`. */
export type MapStyle = Omit<RichStyle, 'size'> & { size?: number | string };
/** In CSS pixels, from the map's top left corner. */
export type ScreenPoint = { x: number; y: number } | readonly [x: number, y: number];

/** docs/placing.md describes the keys. */
export interface MapRule {
  layer?: string | readonly string[];
  geometry?: 'point' | 'line' | 'area';
  where?: Record<string, PropertyValue | readonly PropertyValue[] | { min?: number; max?: number; not?: PropertyValue | readonly PropertyValue[] }>;
  name?: PropertyNames;
  shortName?: PropertyNames;
  language?: PropertyNames;
  kind?: 'town' | 'capital' | 'river' | 'road' | 'street' | 'land' | 'water' | 'terrain' | 'park';
  rank?: string;
  style?: string | MapStyle;
  priority?: RuleNumber;
  /** One size, or pairs of a zoom and a size. */
  size?: RuleNumber | readonly (readonly number[])[];
  minZoom?: RuleNumber;
  maxZoom?: RuleNumber;
  uppercase?: boolean;
  level?: boolean;
  inside?: boolean;
  leader?: boolean;
  maxSpacing?: RuleNumber;
  offset?: RuleNumber | readonly [x: number, y: number];
  width?: RuleNumber;
  repeat?: RuleNumber;
  symbolRadius?: RuleNumber;
  icon?: string | URL | null;
  shield?: PropertyNames | { name: PropertyNames; color?: string; icon?: string | URL };
  skip?: boolean;
}

export interface MapRules {
  version?: number;
  font?: FontNames;
  margin?: number | string;
  styles?: Record<string, MapStyle>;
  rules?: readonly MapRule[];
}

export interface MapLabelOptions<Data = LayerData> extends EngineOptions {
  /** The features of each layer. The keys are the layer names that rules use. */
  layers?: Record<string, Data>;
  /** The rules of `isoglyph place`, or the address of their file. */
  rules?: MapRules | string | URL;
  /** The property that holds the names. The default is `name`. */
  nameProperty?: string;
  /** Whether each point that has no icon gets a dot with its name. The default is true. */
  dots?: boolean;
  /** In milliseconds. The default is 200. */
  fadeDuration?: number;
  /**
   * Add further fonts, stylesheets and images in this callback. It is called each time that the layer is added to a
   * map.
   */
  setUp?: (engine: Engine) => unknown;
}

/** A name that is on the screen. Lengths are in CSS pixels, from the map's top left corner. */
export interface ShownName {
  layer: string;
  /**
   * The feature's `id`, as text. Features with no id get "#0", "#1" and so on, counted within their layer. In a vector
   * tile, such an id also starts with "#".
   */
  id: string;
  name: string;
  /** A point's position, or the middle of a line's or an area's name. */
  x: number;
  y: number;
  /** The box around the name's lines. */
  left: number;
  top: number;
  right: number;
  bottom: number;
}
