// Makes one set of features from vector tiles of several zooms. The engine clips each piece to its tile, and joins the
// pieces of one name. This file decides which pieces the engine gets, and for which zooms.

type Position = [longitude: number, latitude: number];
type Nested = Position | Nested[];
export type TileId = [z: number, x: number, y: number];

export interface TileFeature {
  id?: string | number | undefined;
  properties: Record<string, unknown>;
  geometry: { type: string; coordinates: Nested };
}

export interface Tile {
  id: TileId;
  features: TileFeature[];
}

export interface Placing {
  minZoom?: number;
  maxZoom?: number;
  tile?: TileId;
}

/** A feature as the engine gets it. It is sent again when its `source` or its placing changes. */
interface Entry {
  source: TileFeature;
  placing: Placing;
}

interface Piece {
  tile: TileId;
  feature: TileFeature;
  index: number;
}

/** The separator between a feature's own id and the suffix that tells its pieces apart. */
export const PIECE_MARK = '\u001f';
/** Two tiles' copies of one point differ by at most this share of the coarser tile, because of rounding. */
const SAME_POINT_SHARE = 1 / 200;
const SIDES = [[-1, 0], [1, 0], [0, -1], [0, 1]] as const;

export const tileKey = (tile: TileId): string => tile.join('/');
const parentOf = ([z, x, y]: TileId, levels = 1): TileId => [z - levels, x >> levels, y >> levels];
const pieceId = ({ tile, feature, index }: Piece): string => `${feature.id === undefined ? '#' : `${feature.id}${PIECE_MARK}`}${tileKey(tile)}/${index}`;

function positionsOf(coordinates: Nested): Position[] {
  return typeof coordinates[0] === 'number' ? [coordinates as Position] : (coordinates as Nested[]).flatMap(positionsOf);
}

/** Converts a position to tile coordinates at zoom `z`. */
function placeOf([longitude, latitude]: Position, z: number): [x: number, y: number] {
  return [(longitude / 360 + 0.5) * 2 ** z, (0.5 - Math.asinh(Math.tan(latitude * Math.PI / 180)) / (2 * Math.PI)) * 2 ** z];
}

const crossings = new WeakMap<TileFeature, TileId[]>();

/** The tiles into which a piece continues. */
function neighboursOf({ tile: [z, x, y], feature }: Piece): TileId[] {
  const known = crossings.get(feature);
  if (known) return known;
  const places = positionsOf(feature.geometry.coordinates).map((position) => placeOf(position, z));
  const tiles = SIDES
    .filter(([right, down]) => places.some(([px, py]) => right * (px - x - 0.5) + down * (py - y - 0.5) > 0.5 - 1e-6))
    .map(([right, down]): TileId => [z, x + right, y + down])
    .filter(([, column, row]) => Math.min(column, row) >= 0 && Math.max(column, row) < 2 ** z);
  crossings.set(feature, tiles);
  return tiles;
}

function append<Value>(lists: Map<string, Value[]>, key: string, value: Value): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}

export class TileJoiner {
  readonly #tiles = new Map<string, Tile>();
  #entries = new Map<string, Entry>();

  /** Returns the features to put, grouped by their placing, and the ids to remove. */
  update(added: Tile[], removed: string[]): { groups: { features: object[]; placing: Placing }[]; gone: string[] } {
    for (const key of removed) this.#tiles.delete(key);
    for (const tile of added) this.#tiles.set(tileKey(tile.id), tile);
    const before = this.#entries;
    this.#entries = new Map();
    this.#addAll();
    const groups = new Map<string, { features: object[]; placing: Placing }>();
    for (const [id, { source, placing }] of this.#entries) {
      const key = JSON.stringify(placing);
      const old = before.get(id);
      if (old?.source === source && JSON.stringify(old.placing) === key) continue;
      if (!groups.has(key)) groups.set(key, { features: [], placing });
      groups.get(key)?.features.push({ ...source, type: 'Feature', id });
    }
    return { groups: [...groups.values()], gone: [...before.keys()].filter((id) => !this.#entries.has(id)) };
  }

  #addAll(): void {
    const tiles = [...this.#tiles.values()].sort((a, b) => a.id[0] - b.id[0] || a.id[1] - b.id[1] || a.id[2] - b.id[2]);
    const parents = new Set(tiles.map(({ id }) => tileKey(parentOf(id))));
    const [points, areas] = [new Map<string, Piece[]>(), new Map<string, Piece[]>()];
    for (const { id: tile, features } of tiles) {
      // A line serves all higher zooms too, until finer tiles have come.
      const placing: Placing = { tile, minZoom: this.#firstZoomOf(tile), ...parents.has(tileKey(tile)) && { maxZoom: tile[0] + 1 } };
      features.forEach((feature, index) => {
        const { type } = feature.geometry;
        if (type.endsWith('LineString')) this.#entries.set(pieceId({ tile, feature, index }), { source: feature, placing });
        else append(type.endsWith('Point') ? points : areas, String(feature.id ?? JSON.stringify(feature.properties)), { tile, feature, index });
      });
    }
    for (const copies of points.values()) this.#addPoints(copies);
    for (const pieces of areas.values()) this.#addAreas(pieces);
  }

  /** While the map zooms out, a tile stands in for its parent until that has come. */
  #firstZoomOf(tile: TileId): number {
    if (tile[0] === 0) return -99;
    return this.#tiles.has(tileKey(parentOf(tile))) ? tile[0] : tile[0] - 1;
  }

  /**
   * A point shows from the zoom of the coarsest tile that has it, and takes its position from the finest tile. `copies`
   * has the coarsest first.
   */
  #addPoints(copies: Piece[]): void {
    const points: { first: Piece; place: [number, number]; entry: Entry }[] = [];
    for (const copy of copies) {
      const [position = [0, 0]] = positionsOf(copy.feature.geometry.coordinates);
      const same = points.find(({ first, place: [x, y] }) => {
        const [ownX, ownY] = placeOf(position, first.tile[0]);
        return Math.hypot(ownX - x, ownY - y) < SAME_POINT_SHARE;
      });
      if (same) {
        if (copy.tile[0] > same.first.tile[0]) same.entry.source = copy.feature;
        continue;
      }
      const entry = { source: copy.feature, placing: { minZoom: this.#firstZoomOf(copy.tile) } };
      this.#entries.set(points.length === 0 && copy.feature.id !== undefined ? String(copy.feature.id) : pieceId(copy), entry);
      points.push({ first: copy, place: placeOf(position, copy.tile[0]), entry });
    }
  }

  /**
   * An area is named only once all its pieces have arrived, or its name would move as the map is panned. The coarsest
   * complete copy serves every zoom.
   */
  #addAreas(pieces: Piece[]): void {
    const byTile = new Map<string, Piece[]>();
    for (const piece of pieces) append(byTile, tileKey(piece.tile), piece);
    const [seen, named] = [new Set<string>(), new Set<string>()];
    for (const { tile: start } of pieces) {
      if (seen.has(tileKey(start))) continue;
      // A set's iterator also visits what is added meanwhile.
      const keys = new Set([tileKey(start)]);
      for (const key of keys) for (const next of byTile.get(key)?.flatMap(neighboursOf) ?? []) keys.add(tileKey(next));
      keys.forEach((key) => seen.add(key));
      const isNamed = Array.from({ length: start[0] }, (_, i) => parentOf(start, i + 1)).some((ancestor) => named.has(tileKey(ancestor)));
      if (isNamed || [...keys].some((key) => !byTile.has(key) && !this.#tiles.has(key))) continue;
      for (const key of keys) {
        named.add(key);
        for (const piece of byTile.get(key) ?? []) this.#entries.set(pieceId(piece), { source: piece.feature, placing: { tile: piece.tile } });
      }
    }
  }
}
