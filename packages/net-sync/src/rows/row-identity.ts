import type { DataRecord, GameEvent, Origins, Program, Snapshot } from '@tercio/core';
import type { Outgoing } from '../game/game.js';
import type { ByteWriter } from '../wire/bytes.js';
import type { Order } from '../wire/commands.js';
import { OriginNames, type Brood, type CommandMark } from './origin-names.js';
import { References } from './references.js';
import { RowIds, type RowId } from './row-ids.js';

/**
 * Keeps track of which row is which while predictions shift their keys. Tell it of every tick that runs, is undone or
 * is confirmed. A machine that never predicts confirms each tick at once.
 */
export class RowIdentity {
  readonly names = new OriginNames();
  private readonly ids: RowIds;
  private readonly commands: References;
  private readonly events: References;
  private unconfirmed: Brood[] = [];

  constructor(program: Program, lastKey: number) {
    this.ids = new RowIds(lastKey);
    this.commands = new References(program.commands);
    this.events = new References(program.events);
  }

  idOf(key: number): RowId {
    return this.ids.idOf(key);
  }

  keyOf(id: RowId): number | undefined {
    return this.ids.keyOf(id);
  }

  /** Makes a command fit to travel: each unconfirmed row's key becomes the name of its origin. */
  outgoing(order: Order): Outgoing {
    return this.commands.outgoing(order, (key) => {
      if (this.ids.isSettled(key)) return key;
      const brood = this.names.broodOf(key);
      return brood?.names[key - brood.firstKey];
    });
  }

  /** The arguments of a command that has travelled, with the keys that its rows have as this tick begins. */
  incoming({ name, args }: Order, tick: number): DataRecord {
    return { ...args, ...this.commands.map(name, args, (key) => (key < 0 ? this.names.keyOf(key, tick) : key)) };
  }

  /** The ids of the rows that an event of the latest tick refers to, by argument. */
  rowsOf({ name, args }: GameEvent): DataRecord {
    return this.events.map(name, args, (key) => this.ids.idOf(key));
  }

  record(tick: number, origins: Origins, mark: CommandMark): void {
    const brood = this.names.record(tick, origins, mark);
    if (!brood) return;
    this.ids.add(brood);
    this.unconfirmed.push(brood);
  }

  /** Undoes this tick and later ones. */
  rewind(tick: number): void {
    for (const brood of this.names.rewind(tick)) this.ids.remove(brood);
    this.unconfirmed = this.unconfirmed.filter((brood) => brood.tick < tick);
  }

  /** Confirms every tick before that of this state. */
  confirm({ tick, tables }: Pick<Snapshot, 'tick' | 'tables'>): void {
    while (this.unconfirmed.length > 0 && this.unconfirmed[0]!.tick < tick) this.ids.confirm(this.unconfirmed.shift()!);
    this.names.expire(tick);
    let alive: Set<number> | undefined;
    this.ids.sweep(tick, (key) => (alive ??= new Set(tables.flatMap(({ keys }) => [...keys]))).has(key));
  }

  /** Writes the recent origins, which a joiner needs beside the confirmed state of this tick. */
  write(writer: ByteWriter, tick: number): void {
    this.names.write(writer, tick);
  }

  /** Drops every prediction, and goes on from a confirmed state that came from elsewhere. */
  jump(lastKey: number, broods: readonly Brood[]): void {
    for (const brood of this.unconfirmed.splice(0)) this.ids.remove(brood);
    this.names.replace(broods);
    const nameOf = (key: number): number | undefined => {
      const brood = this.names.broodOf(key);
      return brood?.names[key - brood.firstKey];
    };
    const recent = broods.reduce((total, { names }) => total + names.length, 0);
    this.ids.jump(lastKey, nameOf, lastKey - recent + 1);
  }
}
