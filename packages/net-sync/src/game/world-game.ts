import { decodeSnapshot, encodeSnapshot, hashSnapshot, TercioError } from '@tercio/core';
import type { FaultPolicy, Snapshot, World } from '@tercio/core';
import type { Command } from '@tercio/core/network';
import type { Difference } from '../events.js';
import type { Fingerprints } from '../hosting/handshake.js';
import { readBroods } from '../rows/origin-names.js';
import { RowIdentity } from '../rows/row-identity.js';
import { ByteReader, ByteWriter, Violation } from '../wire/bytes.js';
import { isSessionCommand, type Order } from '../wire/commands.js';
import { firstDifference } from './difference.js';
import type { Entry, Game, Outgoing, Saved, Stepped } from './game.js';

export function fingerprintsOf(world: World): Fingerprints {
  return { stop: world.fingerprintUnder('stop'), keep: world.fingerprintUnder('keep') };
}

/** Runs work on a state from elsewhere, whose faults are its sender's. */
export function distrusting<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof TercioError && error.problem.code === 'snapshot' ? new Violation(error.message) : error;
  }
}

export class WorldGame implements Game<Snapshot> {
  readonly travels = true;
  readonly tickrate: number;
  readonly fingerprints: Fingerprints;
  private readonly world: World;
  private readonly rows: RowIdentity;

  constructor(world: World) {
    if (!world.peek().started) world.load();
    this.world = world;
    this.tickrate = world.program.tickrate;
    this.fingerprints = fingerprintsOf(world);
    this.rows = new RowIdentity(world.program, world.peek().lastKey);
  }

  get tick(): number {
    return this.world.tick;
  }

  get onFault(): FaultPolicy {
    return this.world.onFault;
  }

  takePolicy(policy: FaultPolicy): void {
    if (policy !== this.onFault) this.world.setFaultPolicy(policy);
  }

  outgoing(order: Order): Outgoing {
    return this.rows.outgoing(order);
  }

  step(entries: readonly Entry[]): Stepped {
    const { rows, tick } = this;
    const marks = new Map<Command, readonly number[]>();
    let place = 0;
    entries.forEach(({ sender, serial, order }, i) => {
      place = entries[i - 1]?.sender === sender ? place + 1 : 0;
      if (isSessionCommand(order.name) && !this.world.program.commands.some(({ name }) => name === order.name)) return;
      const command = { sender, name: order.name, args: rows.incoming(order, tick) };
      marks.set(command, serial > 0 ? [sender, serial] : [sender, tick, place]);
    });
    const mark = (command: Command): readonly number[] => marks.get(command) ?? [];
    const commands = [...marks.keys()];
    const { events, refusals, faults, origins } = this.world.step(commands, { origins: true });
    rows.record(tick, origins!, mark);
    const happenings = events.map((event, i) => ({
      event,
      rows: rows.rowsOf(event),
      name: rows.names.name(origins!.events[i]!, tick, mark),
      timelessName: rows.names.name(origins!.events[i]!, tick, mark, true),
    }));
    return { commands, happenings, refusals, faults };
  }

  save(): Saved<Snapshot> {
    const state = this.world.snapshot();
    return { tick: state.tick, state, hash: () => hashSnapshot(state) };
  }

  restore({ state, tick }: Saved<Snapshot>): void {
    this.rows.rewind(tick);
    this.world.restore(state);
  }

  confirm({ state }: Saved<Snapshot>): void {
    this.rows.confirm(state);
  }

  encode({ state, tick }: Saved<Snapshot>): Uint8Array {
    const writer = new ByteWriter().bytes(encodeSnapshot({ ...state, fingerprint: this.world.fingerprint }));
    this.rows.write(writer, tick);
    return writer.finish();
  }

  adopt(bytes: Uint8Array, tick: number): void {
    const reader = new ByteReader(bytes);
    const state = distrusting(() => decodeSnapshot(reader.bytes()));
    const broods = reader.end(readBroods(reader, tick, state.lastKey));
    if (!broods || state.tick !== tick || !state.started || state.fingerprint !== this.world.fingerprint)
      throw new Violation(`A state that should be of tick ${tick} of this game is not.`);
    distrusting(() => this.world.restore(state));
    this.rows.jump(state.lastKey, broods);
  }

  compare(ours: Saved<Snapshot>, theirs: Uint8Array): Difference | undefined {
    const state = distrusting(() => decodeSnapshot(new ByteReader(theirs).bytes()));
    return firstDifference(ours.state, state);
  }

  differ(ours: Saved<Snapshot>, theirs: Saved<Snapshot>): Difference | undefined {
    return firstDifference(ours.state, theirs.state);
  }

  idOf(key: number): number {
    return this.rows.idOf(key);
  }

  keyOf(id: number): number | undefined {
    return this.rows.keyOf(id);
  }
}
