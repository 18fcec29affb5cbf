import type { FieldPoints, Memory } from '@tercio/core';

/** A group with more sides than this has too few probes of each for them to gain by sharing cells. */
const MAX_SIDES_WITH_CELLS = 16;

/** `Tree` in ../assembly. */
export interface TreePlan {
  readonly from: number;
  readonly to: number;
  readonly layer: number;
  readonly parent: number;
  sibling: number;
  readonly hasCells: boolean;
}

interface Side {
  rows: number;
  /** Its first place in the order, and the tree that has just its rows. */
  start: number;
  tree: number;
}

/** The rows that agree on the first few keys. */
class Group {
  /** By the next key. */
  inner: Map<number, Group> | undefined;
  /** A side of NaN is under that key, and no probe looks it up. */
  readonly sides = new Map<number, Side>();
  tree = -1;
}

/**
 * Rows grouped by their keys and sides, in the order first met, so that the keys' own values never matter. Each group has
 * a tree of all its rows, and below that trees of halves of its sides, so a few trees cover all sides but any one.
 */
export class Groups {
  readonly trees: TreePlan[] = [];
  rows = 0;
  layers = 1;
  private readonly root = new Group();

  /** Writes the included rows to `order`, by group and side. */
  constructor({ f64, i32 }: Memory, { count, state, keys, side }: FieldPoints, order: number) {
    const groups = new Set<Group>();
    const isPlain = keys.length === 0 && side === undefined;
    const sideOf = new Array<Side | undefined>(isPlain ? 0 : count);
    for (let row = 0; row < count; row++) {
      if (i32[state + row]! < 0) continue;
      if (isPlain) i32[order + this.rows++] = row;
      else if (keys.every((key) => !Number.isNaN(f64[key + row]))) {
        let group = this.root;
        for (const key of keys) {
          const inner = (group.inner ??= new Map<number, Group>());
          group = inner.get(f64[key + row]!) ?? inner.set(f64[key + row]!, new Group()).get(f64[key + row]!)!;
        }
        const value = side === undefined ? 0 : f64[side + row]!;
        let own = group.sides.get(value);
        if (!own) {
          group.sides.set(value, (own = { rows: 0, start: 0, tree: 0 }));
          groups.add(group);
        }
        own.rows++;
        sideOf[row] = own;
      }
    }
    if (isPlain && this.rows > 0) this.root.tree = this.plant([{ rows: this.rows, start: 0, tree: 0 }], 0, -1, true);
    for (const group of groups) {
      const sides = [...group.sides.values()];
      for (const each of sides) each.start = (this.rows += each.rows) - each.rows;
      group.tree = this.plant(sides, 0, -1, sides.length <= MAX_SIDES_WITH_CELLS);
    }
    sideOf.forEach((own, row) => (i32[order + own!.start++] = row));
  }

  /** Writes each probe's pick, as ../assembly/probes.ts has it. */
  pick({ f64, i32 }: Memory, { count, state, keys, side }: FieldPoints, picks: number): void {
    for (let probe = 0; probe < count; probe++) {
      let group = i32[state + probe]! < 0 ? undefined : this.root;
      for (let key = 0; key < keys.length; key++) group = group?.inner?.get(f64[keys[key]! + probe]!);
      const value = side === undefined ? NaN : f64[side + probe]!;
      const own = Number.isNaN(value) ? undefined : group?.sides.get(value);
      i32[picks + probe] = !group || group.tree < 0 ? -1 : own ? 2 * own.tree : 2 * group.tree + 1;
    }
  }

  private plant(sides: readonly Side[], layer: number, parent: number, hasCells: boolean): number {
    const [first, last] = [sides[0]!, sides.at(-1)!];
    const tree = this.trees.length;
    this.trees.push({ from: first.start, to: last.start + last.rows, layer, parent, sibling: -1, hasCells });
    this.layers = Math.max(this.layers, layer + 1);
    if (sides.length === 1) return (first.tree = tree);
    const half = sides.length >> 1;
    const [a, b] = [sides.slice(0, half), sides.slice(half)].map((part) => this.plant(part, layer + 1, tree, hasCells));
    [this.trees[a!]!.sibling, this.trees[b!]!.sibling] = [b!, a!];
    return tree;
  }
}
