import { mixDraw } from '@tercio/core/executor';

export const SCHEMA = {
  attributes: { x: 'number', y: 'number', team: 'int', kind: 'string', hidden: 'bool' },
  cells: { x: { from: 0, to: 100, count: 5 }, y: { from: 0, to: 100, count: 3 }, kind: { count: 2 } },
};
const KINDS = ['archer', 'knight', 'épéiste'];
const HOLDS = {
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
};

export function dice(seed) {
  let draws = 0;
  const below = (count) => Math.floor(mixDraw(seed, draws++) * count);
  const pick = (items) => items[below(items.length)];
  // Many values lie on the edges of cells and of conditions, and some outside the axes.
  const place = () => below(25) * 5 - 10 + pick([0, 0, 0.25]);
  const valueOf = { x: place, y: place, team: () => below(3), kind: () => pick(KINDS), hidden: () => below(2) === 0 };
  function condition(old) {
    if (old && below(3) > 0)
      return old.map(([name, op, value]) => [
        name,
        op,
        name === 'x' || name === 'y' ? value + pick([-5, 0, 5]) : value,
      ]);
    const box = ['x', 'y'].flatMap((name) => {
      const from = place() - 10;
      return [
        [name, pick(['>', '>=']), from],
        [name, pick(['<', '<=']), from + 20 + below(70)],
      ].filter(() => below(6) > 0);
    });
    const name = pick(Object.keys(valueOf));
    return below(2)
      ? box
      : [...box, [name, pick(name === 'hidden' ? ['==', '!='] : Object.keys(HOLDS)), valueOf[name]()]];
  }
  function row(old) {
    if (old && below(3) > 0) return { ...old, x: old.x + pick([-10, -1, 1, 10]) };
    return Object.fromEntries(Object.entries(valueOf).map(([name, value]) => [name, value()]));
  }
  return { below, pick, condition, row };
}

export const isMatch = (condition, row) => !!row && condition.every(([name, op, value]) => HOLDS[op](row[name], value));

/** Every write, by key. A row's field `n` is its place here, and a removal is `undefined`. */
export class History extends Map {
  write(table, key, row) {
    const writes = this.get(key) ?? this.set(key, []).get(key);
    if (!row && !writes.at(-1)) return;
    writes.push(row && { ...row, n: writes.length });
    if (row) table.publish(key, writes.at(-1));
    else table.remove(key);
  }

  matches(condition) {
    return [...this]
      .flatMap(([key, writes]) => (isMatch(condition, writes.at(-1)) ? [`${key}@${writes.length - 1}`] : []))
      .sort();
  }
}

/**
 * A subscriber that checks each event against the history by brute force. While a row is held, each event must be its very
 * next write. While it is not, no write that it passes over may match, unless the condition has moved meanwhile.
 */
export class Witness {
  mistakes = [];
  gaps = 0;
  events = 0;
  held = new Map();
  /** For each row, the last write that was told; and the first write that the condition in force cannot have missed. */
  told = new Map();
  floors = new Map();
  /** Events since the last `ready` that only a move can explain. */
  unexplained = [];

  constructor(table, history, condition) {
    this.history = history;
    this.wanted = condition;
    this.subscription = table.subscribe(condition, (event) => this.hear(event));
  }

  move(condition) {
    this.subscription.move((this.wanted = condition));
  }

  get matches() {
    return [...this.held].map(([key, n]) => `${key}@${n}`).sort();
  }

  get problems() {
    // A row that came and went unheard is found out only when its cell is asked after, so the gap may be told later.
    return this.gaps > 0
      ? this.mistakes.filter((text) => !text.endsWith('passes over a match'))
      : [...this.mistakes, ...this.unexplained, ...this.skipped()];
  }

  skipped() {
    return [...this.history].flatMap(([key, writes]) =>
      this.passesMatch(key, writes.length) ? [`never told of ${key}`] : [],
    );
  }

  passesMatch(key, end) {
    const start = Math.max((this.told.get(key) ?? -1) + 1, this.floors.get(key) ?? 0);
    return this.history
      .get(key)
      .slice(start, end)
      .some((row) => isMatch(this.condition, row));
  }

  hear(event) {
    this.events++;
    if (event.kind === 'gap') return void this.gaps++;
    if (event.kind === 'ready') return this.ready(event.condition);
    const { kind, key, row } = event;
    const last = this.told.get(key) ?? -1;
    const n = row?.n ?? last + 1;
    const text = `${kind} ${key}@${n} after ${last}`;
    if ((kind === 'enter') === this.held.has(key)) this.mistakes.push(`${text} does not alternate`);
    if (kind === 'leave') this.held.delete(key);
    else this.held.set(key, n);
    if (this.gaps > 0) return;
    if (n < last || JSON.stringify(this.history.get(key)[n]) !== JSON.stringify(row))
      this.mistakes.push(`${text} is no later write`);
    if (kind === 'change' ? n !== last + 1 : kind === 'leave' && n > last + 1) this.mistakes.push(`${text} skips`);
    if (!this.condition || isMatch(this.condition, row) === (kind === 'leave')) this.unexplained.push(text);
    else if (kind === 'enter' && this.passesMatch(key, n)) this.mistakes.push(`${text} passes over a match`);
    this.told.set(key, n);
  }

  ready(condition) {
    this.condition = condition;
    this.unexplained = [];
    for (const [key, writes] of this.history) this.floors.set(key, writes.length);
    for (const [key, n] of this.held)
      if (this.gaps === 0 && !isMatch(condition, this.history.get(key)[n]))
        this.mistakes.push(`holds ${key}@${n} wrongly`);
  }
}
