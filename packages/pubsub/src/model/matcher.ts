import type { RangeEvent, RangeKey, RangeRow } from '@tercio/core/network';
import { misuse, shown, throwLater } from '../errors.js';
import { matches, type Filter, type Schema } from './schema.js';

/** One subscription. It holds no rows: what it has been told of is whatever its filter matches now. */
export interface Watcher {
  readonly listener: (event: RangeEvent) => void;
  filter: Filter | undefined;
  isClosed: boolean;
}

interface Cell {
  readonly rows: Map<RangeKey, RangeRow>;
  readonly watchers: Set<Watcher>;
}

export function newWatcher(listener: Watcher['listener']): Watcher {
  if (typeof listener !== 'function') misuse(`Expected a function to tell of events, but got ${shown(listener)}.`);
  return { listener, filter: undefined, isClosed: false };
}

/** Where rows meet subscriptions: the whole of a table in one process, or the part that a subscriber on a bus follows. */
export class Matcher {
  private readonly schema: Schema;
  private readonly cells = new Map<number, Cell>();
  private readonly homes = new Map<RangeKey, Cell>();
  private readonly untold: { watcher: Watcher; event: RangeEvent }[] = [];
  private isTelling = false;

  constructor(schema: Schema) {
    this.schema = schema;
  }

  keysIn(cell: number): RangeKey[] {
    return [...(this.cells.get(cell)?.rows.keys() ?? [])];
  }

  /** No `row` removes it. A row that is not `kept` has gone to a cell that nobody here follows. */
  write(key: RangeKey, row: RangeRow | undefined, kept = true): void {
    const from = this.homes.get(key);
    const old = from?.rows.get(key);
    const to = row && kept ? this.cell(this.schema.grid.cellOf(row)) : undefined;
    if (from !== to) from?.rows.delete(key);
    to?.rows.set(key, row!);
    if (to) this.homes.set(key, to);
    else this.homes.delete(key);
    for (const watcher of from?.watchers ?? []) {
      if (!matches(watcher.filter!, old!)) continue;
      this.note(
        watcher,
        to && matches(watcher.filter!, row!) ? { kind: 'change', key, row: row! } : { kind: 'leave', key, row },
      );
    }
    for (const watcher of to?.watchers ?? []) {
      if (!matches(watcher.filter!, row!) || (old && matches(watcher.filter!, old))) continue;
      this.note(watcher, { kind: 'enter', key, row: row! });
    }
  }

  aim(watcher: Watcher, filter: Filter): void {
    if (watcher.isClosed) return;
    const { grid } = this.schema;
    const old = watcher.filter;
    const unmoved = old && this.schema.unmoved(old, filter);
    const abandoned = old?.cells.filter((cell) => !grid.isIn(filter.span, cell)) ?? [];
    watcher.filter = filter;
    for (const number of [...abandoned, ...filter.cells]) {
      if (unmoved && grid.isIn(unmoved, number)) continue;
      const { rows, watchers } = this.cell(number);
      watchers.add(watcher);
      for (const [key, row] of rows) {
        const isMatch = matches(filter, row);
        if (isMatch !== (old !== undefined && matches(old, row)))
          this.note(watcher, { kind: isMatch ? 'enter' : 'leave', key, row });
      }
    }
    for (const number of abandoned) this.cell(number).watchers.delete(watcher);
    this.note(watcher, { kind: 'ready', condition: filter.condition });
  }

  release(watcher: Watcher): void {
    for (const number of watcher.filter?.cells ?? []) this.cell(number).watchers.delete(watcher);
    watcher.filter = undefined;
    watcher.isClosed = true;
  }

  note(watcher: Watcher, event: RangeEvent): void {
    this.untold.push({ watcher, event });
  }

  /** Calls the listeners. What they cause waits its turn, so that everyone hears of a row's writes in one order. */
  tell(): void {
    if (this.isTelling) return;
    this.isTelling = true;
    while (this.untold.length > 0) {
      for (const { watcher, event } of this.untold.splice(0)) {
        try {
          if (!watcher.isClosed) watcher.listener(event);
        } catch (error) {
          throwLater(error);
        }
      }
    }
    this.isTelling = false;
  }

  private cell(number: number): Cell {
    return this.cells.get(number) ?? this.cells.set(number, { rows: new Map(), watchers: new Set() }).get(number)!;
  }
}
