import type { DataRecord, DataValue, GameEvent, GameTypes, Snapshot, Type, World } from '@tercio/core';
import type { Frame, Game, Match } from '../client/state.js';
import type { ClientEvent, PeerEvent, Session } from '../composition/simulation.js';
import type { Frames } from './frames.js';
import { smoothed, winnerIn, type Play } from './play.js';

export type Report = PeerEvent<GameEvent> | ClientEvent<GameEvent>;

/** How often a session reads the network. */
const TURN_MS = 8;

export const CLOCK = { nowMs: () => performance.now() };

/** What a match needs of the host. */
export interface Venue {
  readonly frames: Frames;
  /** Asks for a turn, after something has happened outside one. */
  wake(): void;
}

/** A battle that a network session runs. */
export abstract class MatchPlay implements Play {
  readonly world: World;
  readonly game: Game;
  protected match: Match;
  protected winner: number | undefined;
  protected session: (Session<GameTypes, Report> & { picture?(): Snapshot }) | undefined;
  protected readonly closing = new AbortController();
  protected readonly venue: Venue;
  private hasStarted = false;
  private tickMs = 0;

  constructor(venue: Venue, world: World, game: Game, match: Match) {
    this.venue = venue;
    this.world = world;
    this.game = game;
    this.match = match;
  }

  get state(): Play['state'] {
    const { match, winner } = this;
    return { player: this.hasStarted ? this.session!.player : 0, paused: false, speed: 1, match, winner };
  }

  protected get isOver(): boolean {
    return this.closing.signal.aborted;
  }

  turn(): number {
    const { session } = this;
    if (!session || this.isOver) return Infinity;
    const { frames } = this.venue;
    const [tick, startMs] = [session.tick, performance.now()];
    const reports = session.update();
    if (session.tick !== tick) {
      this.tickMs = smoothed(this.tickMs, performance.now() - startMs);
      frames.mark('tick');
    }
    const events = [];
    for (const report of reports) {
      if (report.kind !== 'event') this.hear(report);
      // A victory that a rollback could still take back is not told.
      else if (report.event.name === 'Victory' ? report.status === 'confirmed' : report.first)
        events.push(report.event);
    }
    this.winner ??= winnerIn(events);
    if (events.length > 0) frames.add({ events });
    return TURN_MS;
  }

  /** The page names rows by their keys in a frame, which a rollback may have shifted since. */
  send(name: string, args: DataRecord, ids: Frame['ids']): void {
    const { session } = this;
    if (!session || !this.hasStarted || this.isOver) return;
    function rekeyed(value: DataValue, type?: Type): DataValue {
      if (type?.kind === 'ref' && typeof value === 'number') return session!.keyOf(ids?.get(value) ?? value) ?? null;
      if (!Array.isArray(value) || !type || !('element' in type)) return value;
      const items = value.map((item: DataValue) => rekeyed(item, type.element));
      return (type.kind === 'set' ? items.filter((item) => item !== null) : items) as DataValue;
    }
    const { parameters = [] } = this.game.program.commands.find((command) => command.name === name) ?? {};
    const typeOf = (argument: string) => parameters.find((parameter) => parameter.name === argument)?.type;
    const entries = Object.entries(args ?? {}).map(([argument, value]) => [argument, rekeyed(value, typeOf(argument))]);
    session.send(name, Object.fromEntries(entries));
  }

  picture(): ReturnType<Play['picture']> {
    const { session, tickMs } = this;
    const snapshot = session?.picture?.() ?? this.world.peek();
    const ids = new Map<number, number>();
    for (const { keys } of session ? snapshot.tables : [])
      for (const key of keys) if (session!.idOf(key) !== key) ids.set(key, session!.idOf(key));
    const { pingMs = 0, rollbacks = 0, lastDepth: rollbackDepth = 0 } = session?.stats ?? {};
    const net = {
      pingMs,
      rollbacks,
      rollbackDepth,
      predictedTicks: session ? session.tick - session.confirmedTick : 0,
    };
    return { snapshot, ids, net, tickMs, periodMs: Math.max(tickMs, 1000 / this.game.program.tickrate) };
  }

  stop(message: string): void {
    this.leave();
    this.tell('ended', message);
  }

  close(): void {
    this.leave();
    this.world.close();
  }

  protected tell(phase: Match['phase'], message = ''): void {
    if (this.match.phase !== 'ended' || phase === 'ended') this.match = { ...this.match, phase, message };
    this.venue.wake();
  }

  /** What is particular to this kind of match. */
  protected abstract heed(report: Report): void;

  private leave(): void {
    if (this.isOver) return;
    this.session?.close();
    this.closing.abort();
  }

  private hear(report: Report): void {
    const { frames } = this.venue;
    if (report.kind === 'fault') frames.add({ faults: [report.fault] });
    if (report.kind === 'refused') frames.add({ refusals: [{ name: report.command.name, reason: report.reason }] });
    if (report.kind === 'started') {
      frames.mark(this.hasStarted ? 'jump' : 'game');
      this.hasStarted = true;
      this.tell('playing');
    }
    this.heed(report);
  }
}
