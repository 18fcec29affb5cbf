import type { Program, Snapshot, ViewRule } from '@tercio/core';
import { ClassView } from './class-view.js';
import type { Answers, Lens } from './lens.js';
import type { Patrons } from './patrons.js';
import { Audience } from './picks.js';
import { Sheet, type Shown } from './sheet.js';
import { findRow, sightOf, type ClassLayout } from './sight.js';

const EVERYTHING: readonly ViewRule[] = [{}];

/** Those who see a row. */
export type Watchers = ReadonlySet<number> | 'everyone';

/** Cuts a state down to what a player may know. Nothing else is ever given to the encoder. */
export class Views {
  /** A game with no view rules hides nothing. */
  readonly hidesNothing: boolean;
  private readonly classes: readonly ClassView[];
  /** For each class, whether it looks alike to all who have no row in it. */
  private readonly isShareable: readonly boolean[];
  private readonly lens: Lens;
  private readonly patrons: Patrons;
  private readonly audience = new Audience();
  private shared: (Sheet | undefined)[] = [];
  private tick = 0;

  constructor({ classes }: Program, layouts: readonly ClassLayout[], lens: Lens, patrons: Patrons) {
    this.hidesNothing = !classes.some(({ views }) => views?.length);
    this.classes = classes.map(
      ({ views = [], global }, i) => new ClassView(layouts[i]!, this.hidesNothing ? EVERYTHING : views, global),
    );
    this.isShareable = this.classes.map(
      ({ references }, i) => lens.isCommon(i) && references.every(({ target }) => lens.isCommon(target)),
    );
    this.lens = lens;
    this.patrons = patrons;
  }

  /** Who sees the row with this key, of these viewers at least. Every global has the key 0, so one needs its name too. */
  watchers(state: Snapshot, viewers: readonly number[], key: number, className?: string): Watchers {
    if (this.hidesNothing) return 'everyone';
    const watchers = new Set<number>();
    for (const [table, { name, global, keys }] of state.tables.entries()) {
      const row = global && name !== className ? -1 : findRow(keys, key);
      for (const answer of row < 0 ? [] : this.lens.look(state, viewers.length)[table]!) {
        if (answer.kind === 'one') watchers.add(answer.viewers[row]!);
        else if (answer.kind === 'many')
          for (let i = answer.starts[row]!; i < answer.starts[row + 1]!; i++) watchers.add(answer.viewers[i]!);
        else if (answer.kind === 'each')
          viewers.forEach((viewer) => answer.flags(viewer)[row] === 1 && watchers.add(viewer));
        else if ((answer.flags?.[row] ?? 1) === 1) return 'everyone';
      }
    }
    return watchers;
  }

  /** Does the work that these viewers have in common. `show` then serves each. */
  prepare(state: Snapshot, viewers: readonly number[], connected: number): void {
    const answers: Answers = this.hidesNothing
      ? this.classes.map(() => [{ kind: 'all', rule: 0 }])
      : this.lens.look(state, connected);
    const { tables } = sightOf(state);
    this.audience.seat(viewers);
    this.tick = state.tick;
    this.shared = [];
    this.classes.forEach((view, i) => {
      view.picker.deal(answers[i]!, tables[i]!.keys.length, this.audience);
      if (answers[i]!.length > 0 || state.tables[i]!.global) view.load(tables[i]!, this.patrons.marksOf(state, i));
    });
  }

  /** `spare` gives a sheet of a class to fill. */
  show(viewer: number, spare: (table: number) => Sheet): Shown {
    const { classes, shared } = this;
    const place = this.audience.placeOf(viewer);
    const sheets: Sheet[] = [];
    const filled: number[] = [];
    for (let i = 0; i < classes.length; i++) {
      const view = classes[i]!;
      const shares = this.isShareable[i] && this.audience.viewers.length > 1 && !view.concerns(viewer);
      if (shares && shared[i]) sheets.push(shared[i]!);
      else {
        const sheet = shares
          ? (shared[i] = Object.assign(new Sheet(view.layout), { deltas: new WeakMap() }))
          : spare(i);
        sheets.push(view.fill(sheet, view.picker.picksOf(viewer, place), viewer));
        filled.push(i);
      }
    }
    for (const i of filled) classes[i]!.hideReferences(sheets[i]!, sheets);
    return { tick: this.tick, sheets };
  }
}
