import { matchRows, type ClassLayout, type Sight, type SightTable } from './sight.js';

/*
 * Each class travels as two tables. The common layer is what every viewer sees alike, and is encoded once for all of them.
 * The personal layer is what one viewer sees besides: either the class has no common rows, or it holds some of those rows
 * again, with only their further fields. So a map that all can see costs nothing for each client.
 */

/** The personal layers, and then the common ones. */
export const layersOf = (layouts: readonly ClassLayout[]): ClassLayout[] => [...layouts, ...layouts];

function overlay(common: SightTable, personal: SightTable): SightTable {
  if (personal.keys.length === 0) return common;
  if (common.keys.length === 0) return personal;
  const rows = matchRows(personal.keys, common.keys);
  const lanes = common.lanes.map((lane, i) => {
    const more = personal.lanes[i]!;
    let merged = lane;
    for (let j = 0; j < rows.length; j++)
      if (more[j] !== 0 && rows[j]! >= 0) (merged === lane ? (merged = lane.slice()) : merged)[rows[j]!] = more[j]!;
    return merged;
  });
  const blobs = common.blobs.map((column, i) => {
    const merged = column.slice();
    personal.blobs[i]!.forEach((blob, j) => blob.length > 0 && rows[j]! >= 0 && (merged[rows[j]!] = blob));
    return merged;
  });
  return { keys: common.keys, lanes, blobs };
}

/** A sight as it arrived. Its layers are put together only if its tables are read. */
export class LayeredSight implements Sight {
  readonly tick: number;
  readonly layers: readonly SightTable[];
  private merged: readonly SightTable[] | undefined;

  constructor(tick: number, layers: readonly SightTable[]) {
    this.tick = tick;
    this.layers = layers;
  }

  get tables(): readonly SightTable[] {
    const { layers } = this;
    return (this.merged ??= layers.slice(layers.length / 2).map((common, i) => overlay(common, layers[i]!)));
  }
}
