import type { Program, Snapshot, ViewRule } from '@tercio/core';
import { ClassView, type Sharing } from './class-view.js';
import type { Answers, Lens } from './lens.js';
import type { Patrons } from './patrons.js';
import { Audience } from './picks.js';
import { Sheet, type Shown } from './sheet.js';
import { findRow, sightOf, type ClassLayout } from './sight.js';

const EVERYTHING: readonly ViewRule[] = [{}];

/** Those who see a row. */
export type Watchers = ReadonlySet<number> | 'everyone';
/** Every global has the key 0, so one needs its name too. */
export type WatchersOf = (key: number, className?: string) => Watchers;

/** Cuts a state down to what a player may know. Nothing else is ever given to the encoder. */
export class Views {
  /** A game with no view rules hides nothing. */
  readonly hidesNothing: boolean;
  private readonly classes: readonly ClassView[];
  private readonly lens: Lens;
  private readonly patrons: Patrons;
  private readonly audience = new Audience();
  /** The common layers, once the first viewer has been shown them. */
  private common: readonly Sheet[] | undefined;
  private tick = 0;

  constructor({ classes }: Program, layouts: readonly ClassLayout[], lens: Lens, patrons: Patrons) {
    this.hidesNothing = !classes.some(({ views }) => views?.length);
    const hasCommonKeys = (i: number): boolean => lens.isCommon(i) || classes[i]!.views!.some(({ where }) => !where);
    function sharingOf(i: number): Sharing {
      if (layouts[i]!.fields.some(({ target }) => target !== undefined && !hasCommonKeys(target))) return 'nothing';
      return lens.isCommon(i) ? 'everything' : 'unconditional';
    }
    this.classes = classes.map(
      ({ views = [], global }, i) =>
        new ClassView(layouts[i]!, this.hidesNothing ? EVERYTHING : views, global, sharingOf(i)),
    );
    this.lens = lens;
    this.patrons = patrons;
  }

  /** Gives a way to ask who sees a row, of these viewers at least. It may be asked only about these keys. */
  watchersOf(whole: Snapshot, viewers: readonly number[], keys: ReadonlySet<number>): WatchersOf {
    if (this.hidesNothing) return () => 'everyone';
    const state = this.lens.narrow(whole, keys);
    let answers: Answers | undefined;
    return (key, className) => {
      const { tables } = state;
      const watchers = new Set<number>();
      for (let table = 0; table < tables.length; table++) {
        const { name, global, keys } = tables[table]!;
        const row = global && name !== className ? -1 : findRow(keys, key);
        if (row < 0) continue;
        for (const answer of (answers ??= this.lens.look(state, viewers.length))[table]!) {
          if (answer.kind === 'one') watchers.add(answer.viewers[row]!);
          else if (answer.kind === 'many')
            for (let i = answer.starts[row]!; i < answer.starts[row + 1]!; i++) watchers.add(answer.viewers[i]!);
          else if (answer.kind === 'each')
            viewers.forEach((viewer) => answer.flags(viewer)[row] === 1 && watchers.add(viewer));
          else if ((answer.flags?.[row] ?? 1) === 1) return 'everyone';
        }
        break;
      }
      return watchers;
    };
  }

  /** Does the work that these viewers have in common. `show` then serves each. */
  prepare(state: Snapshot, viewers: readonly number[], connected: number): void {
    const answers: Answers = this.hidesNothing
      ? this.classes.map(() => [{ kind: 'all', rule: 0 }])
      : this.lens.look(state, connected);
    const { tables } = sightOf(state);
    this.audience.seat(viewers);
    this.tick = state.tick;
    this.common = undefined;
    this.classes.forEach((view, i) => {
      if (answers[i]!.length > 0 || state.tables[i]!.global)
        view.load(tables[i]!, this.patrons.marksOf(state, i), answers[i]!, this.audience);
    });
  }

  /** `spare` gives a sheet to fill, by its place among the layers. */
  show(viewer: number, spare: (layer: number) => Sheet): Shown {
    const { classes, audience } = this;
    const place = audience.placeOf(viewer);
    const shares = audience.viewers.length > 1;
    const common =
      this.common ??
      classes.map((view, i) =>
        view.commonSheet(() => (shares ? Sheet.shared(view.layout) : spare(classes.length + i))),
      );
    const sheets = classes.map((view, i) => view.personalSheet(viewer, place, () => spare(i))).concat(common);
    classes.forEach((view, i) => {
      if (!this.common) view.hideReferences(common[i]!, sheets);
      view.hideReferences(sheets[i]!, sheets);
      // Such a row would tell only that a condition holds, or that a reference has been hidden.
      if (common[i]!.count > 0) sheets[i]!.dropBlankRows();
    });
    if (shares) this.common = common;
    return { tick: this.tick, sheets };
  }
}
