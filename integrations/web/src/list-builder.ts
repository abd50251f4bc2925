import type { Cell } from './color.js';
import { seal, TABLE_WIDTH, VERTEX_FLOATS, type DrawList, type Pass, type Texels } from './draw-list.js';
import { apply, grown, inverse, mapped, type Affine, type Box } from './geometry.js';
import { cutPieces } from './pieces.js';
import { k, SHORT_LIST } from './shaders.js';

/** A glyph's box in the atlas, as one label uses it. */
export interface Slot {
  plane: Box;
  texels: Box;
  /** From the plane to the label's em, with y down. */
  place: Affine;
  /** The cell that holds the glyph's own colour, or 0. */
  tint: number;
}

export interface PlacedSlot extends Box {
  cell: number;
}

export interface LabelPass {
  slots: PlacedSlot[];
  toPixels: Affine;
  uniforms: number;
  features: number;
  tapReach: number;
  without?: string[];
  /** The sort key for halos that are made from the map. It does not depend on the order of the labels. */
  rank?: string;
}

interface Drawn {
  vertices: number[];
  features: number;
  without: string[];
  /** Items of the same group share a pass. */
  group: string;
  rank: string;
}

/** The order of passes: halos that are made from the map, with knockouts last; then other effects; then letters. */
export function stageOf(features: number): number {
  if (features & k.MapHaloPass) return features & k.Knockout ? 1 : 0;
  return features & k.EffectsPass ? 2 : 3;
}

export class ListBuilder {
  /** The table starts with a blank slot, so that 0 can mean no cell. */
  private readonly table: number[] = new Array<number>(12).fill(0);
  private readonly drawn: Drawn[] = [];

  /** Returns the index of the first new cell. */
  addCells(cells: Cell[]): number {
    const first = this.table.length / 4;
    for (const cell of cells) this.table.push(...cell);
    return first;
  }

  addSlot({ plane, texels, place, tint }: Slot, role: number): PlacedSlot {
    const [a, b, c, d, e, f] = inverse(place);
    const [halfX, halfY] = [(plane.maxX - plane.minX) / 2, (plane.maxY - plane.minY) / 2];
    const cell = this.addCells([
      [a / halfX, c / halfX, (e - plane.minX) / halfX - 1, (texels.maxX - texels.minX) / 2],
      [b / halfY, d / halfY, (f - plane.minY) / halfY - 1, (texels.maxY - texels.minY) / 2],
      [(texels.minX + texels.maxX) / 2, (texels.minY + texels.maxY) / 2, role, tint]]);
    return { ...mapped(place, plane), cell };
  }

  addPass({ slots, toPixels, uniforms, features, tapReach, without = [], rank = '' }: LabelPass): void {
    const vertices: number[] = [];
    const margin = features & k.Taps ? tapReach : 0;
    for (const piece of cutPieces(slots.map((slot) => ({ ...grown(slot, margin), cell: slot.cell })))) {
      const list = this.table.length / 4;
      for (const cell of piece.members.map((member) => member.cell).sort((a, b) => a - b)) this.table.push(cell);
      while (this.table.length % 4 !== 0) this.table.push(0);
      if (piece.members.length > SHORT_LIST) features |= k.LongLists;
      for (const y of [piece.minY, piece.maxY]) {
        for (const x of [piece.minX, piece.maxX]) {
          vertices.push(...apply(toPixels, x, y), x, y, uniforms, list, piece.members.length);
        }
      }
    }
    const group = `${stageOf(features)} ${features & k.Knockout ? JSON.stringify(without) : ''}`;
    this.drawn.push({ vertices, features, without, group, rank });
  }

  finish(atlas: Texels): DrawList {
    const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);
    this.drawn.sort((a, b) => compare(a.group, b.group) || compare(a.rank, b.rank));
    const vertices = new Float32Array(this.drawn.reduce((sum, one) => sum + one.vertices.length, 0));
    const passes = new Map<string, Pass>();
    let firstVertex = 0;
    for (const one of this.drawn) {
      const pass = passes.get(one.group) ?? { firstVertex, vertexCount: 0, features: 0, without: one.without, labels: [] };
      passes.set(one.group, pass);
      const count = one.vertices.length / VERTEX_FLOATS;
      vertices.set(one.vertices, firstVertex * VERTEX_FLOATS);
      firstVertex += count;
      pass.vertexCount += count;
      pass.features |= one.features;
      pass.labels.push(count);
    }
    const table = new Float32Array(Math.ceil(this.table.length / (4 * TABLE_WIDTH)) * 4 * TABLE_WIDTH);
    table.set(this.table);
    return seal({ passes: [...passes.values()], vertices, table, atlas });
  }
}
