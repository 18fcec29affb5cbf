import type { Command, Simulation } from '@tercio/core/network';
import type { Difference } from '../events.js';
import type { Fingerprints } from '../hosting/handshake.js';
import { between, misuse } from '../options.js';
import { Violation } from '../wire/bytes.js';
import { isSessionCommand, type Order } from '../wire/commands.js';
import type { Entry, Game, Outgoing, Saved, Stepped } from './game.js';

/** A deterministic simulation that is no Tercio world. Its `step` must take any command that a player could send. */
export interface ForeignGame<State = unknown, Output = unknown, Event = unknown> {
  readonly simulation: Simulation<State, Command, Output>;
  /** Any text that changes when the rules do. */
  readonly fingerprint: string;
  readonly tickrate: number;
  /** Whether to give it the commands `Join` and `Leave`. The default is false. */
  readonly joinAndLeave?: boolean;
  /** A tick's events, as plain data. Two are the same event if their JSON is. */
  events?(output: Output): readonly Event[];
  /** With `decode`, lets a state travel, as a sequencer and spectators need. Equal states must give equal bytes. */
  encode?(state: State): Uint8Array;
  /** Throws if the bytes are no state. */
  decode?(bytes: Uint8Array): State;
  /** For the desync report. */
  difference?(ours: State, theirs: State): Difference | undefined;
}

export class AdaptedGame implements Game {
  readonly onFault = 'stop';
  readonly travels: boolean;
  readonly tickrate: number;
  readonly fingerprints: Fingerprints;
  private readonly game: ForeignGame;

  constructor(game: ForeignGame) {
    if (typeof game.fingerprint !== 'string')
      misuse('A simulation needs a fingerprint: any text that names its rules.');
    this.game = game;
    this.travels = Boolean(game.encode && game.decode);
    this.tickrate = between('tickrate', game.tickrate, 1, 1000);
    this.fingerprints = { stop: game.fingerprint, keep: game.fingerprint };
  }

  get tick(): number {
    return this.game.simulation.tick;
  }

  takePolicy(): void {}

  outgoing(order: Order): Outgoing {
    return { order, namesUnconfirmed: false };
  }

  step(entries: readonly Entry[]): Stepped {
    const { game, tick } = this;
    const commands = entries
      .filter(({ order }) => game.joinAndLeave || !isSessionCommand(order.name))
      .map(({ sender, order }) => ({ sender, ...order }));
    const output = game.simulation.step(commands);
    const happenings = (game.events?.(output) ?? []).map((event) => {
      const text = JSON.stringify(event);
      return { event, rows: {}, name: `${tick} ${text}`, timelessName: text };
    });
    return { commands, happenings, refusals: [], faults: [] };
  }

  save(): Saved {
    const { simulation } = this.game;
    const hash = simulation.hash();
    return { tick: simulation.tick, state: simulation.snapshot(), hash: () => hash };
  }

  restore({ state }: Saved): void {
    this.game.simulation.restore(state);
  }

  confirm(): void {}

  encode({ state }: Saved): Uint8Array {
    return this.game.encode!(state);
  }

  adopt(bytes: Uint8Array, tick: number): void {
    this.game.simulation.restore(this.decode(bytes));
    if (this.tick !== tick) throw new Violation(`A state that should be of tick ${tick} is of tick ${this.tick}.`);
  }

  compare(ours: Saved, theirs: Uint8Array): Difference | undefined {
    return this.game.difference?.(ours.state, this.decode(theirs));
  }

  differ(ours: Saved, theirs: Saved): Difference | undefined {
    return this.game.difference?.(ours.state, theirs.state);
  }

  idOf(key: number): number {
    return key;
  }

  keyOf(id: number): number {
    return id;
  }

  private decode(bytes: Uint8Array): unknown {
    try {
      return this.game.decode!(bytes);
    } catch (error) {
      throw new Violation(`A state could not be decoded: ${String(error)}`);
    }
  }
}
