import type { Answer } from './lens.js';
import { HIDDEN, type Stencils } from './stencils.js';

/** Players' numbers are nearly always small, and an array finds them several times faster than a map. */
const DIRECT_VIEWERS = 1 << 16;

/** Rows in rising order, each followed by the number of its stencil. */
export class Picks {
  pairs = new Int32Array(64);
  length = 0;

  add(row: number, stencil: number, stencils: Stencils): void {
    const { length } = this;
    if (length > 0 && this.pairs[length - 2] === row) {
      this.pairs[length - 1] = stencils.union(this.pairs[length - 1]!, stencil);
      return;
    }
    if (length === this.pairs.length) {
      const larger = new Int32Array(2 * length);
      larger.set(this.pairs);
      this.pairs = larger;
    }
    this.pairs[length] = row;
    this.pairs[length + 1] = stencil;
    this.length += 2;
  }
}

/** The viewers who are about to be sent a patch, each with a place from 0. */
export class Audience {
  readonly viewers: number[] = [];
  private readonly direct = new Int32Array(DIRECT_VIEWERS).fill(-1);
  private readonly others = new Map<number, number>();

  seat(viewers: readonly number[]): void {
    for (const viewer of this.viewers.splice(0)) if (viewer < DIRECT_VIEWERS) this.direct[viewer] = -1;
    this.others.clear();
    for (const viewer of viewers) {
      if (this.placeOf(viewer) >= 0) continue;
      const place = this.viewers.push(viewer) - 1;
      if (viewer < DIRECT_VIEWERS) this.direct[viewer] = place;
      else this.others.set(viewer, place);
    }
  }

  /** -1 for one who is not there. */
  placeOf(viewer: number): number {
    if (viewer < 0) return -1;
    return viewer < DIRECT_VIEWERS ? this.direct[viewer | 0]! : (this.others.get(viewer) ?? -1);
  }
}

/** Turns who sees each row of a class into the rows that each viewer sees, in time that follows the rows shown. */
export class Picker {
  /** What everyone sees. */
  readonly everyones = new Picks();
  readonly stencils: Stencils;
  private readonly isGlobal: boolean;
  /** For each place in the audience: what else that viewer sees. */
  private own: Picks[][] = [];
  private readonly scratch = [new Picks(), new Picks()] as const;
  private asked: Extract<Answer, { kind: 'each' }>[] = [];

  constructor(stencils: Stencils, isGlobal: boolean) {
    this.stencils = stencils;
    this.isGlobal = isGlobal;
  }

  deal(answers: readonly Answer[], rowCount: number, audience: Audience): void {
    const { stencils, everyones } = this;
    const [alike, named] = [
      answers.filter((it) => it.kind === 'all'),
      answers.filter((it) => it.kind === 'one' || it.kind === 'many'),
    ];
    const numbers = alike.map(({ rule }) => stencils.ofRule(rule));
    this.asked = answers.filter((it) => it.kind === 'each');
    everyones.length = 0;
    // No world is without its globals, so a hidden one keeps its row and loses every field.
    if (this.isGlobal) everyones.add(0, HIDDEN, stencils);
    for (let row = 0; row < rowCount && alike.length > 0; row++)
      for (let i = 0; i < alike.length; i++)
        if ((alike[i]!.flags?.[row] ?? 1) === 1) everyones.add(row, numbers[i]!, stencils);
    this.own = named.map((answer, i) => {
      const [lists, stencil] = [this.own[i] ?? [], stencils.ofRule(answer.rule)];
      for (let place = 0; place < audience.viewers.length; place++) (lists[place] ??= new Picks()).length = 0;
      const starts = answer.kind === 'many' ? answer.starts : undefined;
      scatter(answer.viewers, starts, rowCount, audience, lists, stencil, stencils);
      return lists;
    });
  }

  /** The result is good until the next call. */
  picksOf(viewer: number, place: number): Picks {
    let picks = this.everyones;
    for (const lists of this.own) picks = this.merge(picks, lists[place]!);
    for (const { rule, flags } of this.asked) {
      const [flagged, isShown, stencil] = [new Picks(), flags(viewer), this.stencils.ofRule(rule)];
      for (let row = 0; row < isShown.length; row++) if (isShown[row] === 1) flagged.add(row, stencil, this.stencils);
      picks = this.merge(picks, flagged);
    }
    return picks;
  }

  private merge(a: Picks, b: Picks): Picks {
    if (a.length === 0 || b.length === 0) return a.length === 0 ? b : a;
    const merged = this.scratch[a === this.scratch[0] ? 1 : 0];
    merged.length = 0;
    for (let i = 0, j = 0; i < a.length || j < b.length;) {
      if (j === b.length || (i < a.length && a.pairs[i]! <= b.pairs[j]!))
        merged.add(a.pairs[i++]!, a.pairs[i++]!, this.stencils);
      else merged.add(b.pairs[j++]!, b.pairs[j++]!, this.stencils);
    }
    return merged;
  }
}

function scatter(
  viewers: Float64Array,
  starts: Int32Array | undefined,
  rowCount: number,
  audience: Audience,
  lists: readonly Picks[],
  stencil: number,
  stencils: Stencils,
): void {
  for (let row = 0, i = 0; row < rowCount; row++) {
    for (const end = starts ? starts[row + 1]! : row + 1; i < end; i++) {
      const place = audience.placeOf(viewers[i]!);
      if (place >= 0) lists[place]!.add(row, stencil, stencils);
    }
  }
}
