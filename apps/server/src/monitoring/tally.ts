import type { DataRecord } from '@tercio/core';
import { MONITOR_LIMITS, type Sample, type Shape } from './plan.js';

const OTHERS = { player: 0, label: '(others)' };

/** A game's string may hold anything, and PostgreSQL stores no NUL or half of a surrogate pair. */
export const labelOf = (text: string, length: number = MONITOR_LIMITS.labelLength): string =>
  text.slice(0, length).replace(/[\0\p{Surrogate}]/gu, '\uFFFD');

/** Adds records up into a bounded number of series. */
export class Tally {
  private readonly labels: readonly string[];
  private readonly values: readonly string[];
  private readonly hasPlayer: boolean;
  private readonly totals = new Map<string, { player: number; label: string; value: number }>();

  constructor({ by, values }: Shape) {
    this.labels = by.filter((column) => column !== 'player');
    this.hasPlayer = by.includes('player');
    this.values = values;
  }

  add(record: DataRecord): void {
    const isNumbered = this.hasPlayer && Number.isInteger(record.player);
    const player = isNumbered ? (record.player as number) | 0 : 0;
    const words = this.labels.map((column) => record[column]);
    if (this.hasPlayer && !isNumbered) words.unshift(record.player);
    if (this.values.length < 2) this.count(player, words, this.values.length > 0 ? Number(record[this.values[0]!]) : 1);
    else for (const column of this.values) this.count(player, [...words, column], Number(record[column]));
  }

  /** Gives the totals, and starts again. */
  take(name: string, tick: number): Sample[] {
    const samples = [...this.totals.values()].map((total) => ({ name, tick, ...total }));
    this.totals.clear();
    return samples.filter(({ value }) => Number.isFinite(value));
  }

  private count(player: number, words: readonly unknown[], value: number): void {
    // Such as the MIN of no rows.
    if (!Number.isFinite(value)) return;
    let series = { player, label: labelOf(words.join(' ')) };
    if (this.totals.size >= MONITOR_LIMITS.series && !this.totals.has(`${player} ${series.label}`)) series = OTHERS;
    const key = `${series.player} ${series.label}`;
    const total = this.totals.get(key);
    if (total) total.value += value;
    else this.totals.set(key, { ...series, value: value + 0 });
  }
}
