import type { Entry } from '../game/game.js';
import { CommandMeter } from '../rollback/command-queue.js';
import { Violation, type ByteReader, type ByteWriter } from '../wire/bytes.js';
import { decodeOrder, decodePlayerOrder, sessionEntry } from '../wire/commands.js';

const NONE: readonly Entry[] = [];

/** One player's commands, tick by tick, as far as they are known here. The first is always `Join`. */
export class Inputs {
  readonly player: number;
  /** The first tick that is not known. */
  end: number;
  readonly meter: CommandMeter;
  private readonly firstTick: number;
  private readonly ticks = new Map<number, readonly Entry[]>();
  private keptFrom: number;
  private leave: readonly Entry[] | undefined;

  constructor(player: number, firstTick: number, tickrate: number) {
    this.player = player;
    this.end = this.keptFrom = this.firstTick = firstTick;
    this.meter = new CommandMeter(tickrate);
  }

  /** The first tick whose commands may yet change. */
  get finalTick(): number {
    return this.leave ? Infinity : this.end;
  }

  /** An unknown tick is guessed to have no commands, so whatever keys were held stay held. */
  at(tick: number): readonly Entry[] {
    return this.ticks.get(tick) ?? (tick === this.end ? this.leave : undefined) ?? NONE;
  }

  add(entries: readonly Entry[]): void {
    if (entries.length > 0) this.ticks.set(this.end, entries);
    this.end++;
  }

  /** No more will come: `Leave` runs in the first tick that is not known. */
  finish(): void {
    this.leave = this.end > this.firstTick ? [sessionEntry(this.player, 'Leave')] : NONE;
  }

  forget(beforeTick: number): void {
    for (; this.keptFrom < Math.min(beforeTick, this.end); this.keptFrom++) this.ticks.delete(this.keptFrom);
  }

  write(writer: ByteWriter, fromTick: number): void {
    writer.whole(this.end - fromTick);
    for (let tick = fromTick; tick < this.end; tick++)
      writer.list(this.ticks.get(tick) ?? NONE, ({ bytes }) => writer.bytes(bytes));
  }

  /** Reads what `write` wrote, and keeps what is new. No honest player's commands go past `lastTick`. */
  read(reader: ByteReader, fromTick: number, lastTick: number): void {
    const end = fromTick + reader.whole(reader.left);
    if (fromTick > this.end) throw new Violation(`Commands came for tick ${fromTick} before those for ${this.end}.`);
    if (end > lastTick) throw new Violation(`Commands came for tick ${end}, far ahead of the game.`, 'flood');
    for (let tick = fromTick; tick < end; tick++) {
      const commands = reader.list(() => reader.bytes());
      if (tick === this.end && !this.leave) this.add(commands.map((bytes, place) => this.decode(bytes, place)));
    }
  }

  private decode(bytes: Uint8Array, place: number): Entry {
    const isFirst = this.end === this.firstTick && place === 0;
    if (!this.meter.admits(this.end, bytes.length))
      throw new Violation(`Tick ${this.end} has more commands than one player may give.`, 'flood');
    const order = isFirst ? decodeOrder(bytes) : decodePlayerOrder(bytes);
    if (isFirst && order.name !== 'Join') throw new Violation("A player's first command is not Join.");
    return { sender: this.player, serial: 0, order, bytes };
  }
}
