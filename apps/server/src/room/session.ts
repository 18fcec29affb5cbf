import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { TickResult, World } from '@tercio/core';
import { openWorld, type Saver, type SaveEvent, type Store } from '@tercio/core/storage';
import { authoritativeServer, diskFiles, FUNCTIONS, loadStart, openMap, plannedExecutor } from '../composition/room.js';
import type { Admission, Applicant, AuthoritativeServer, AuthorityEvent } from '../composition/room.js';
import { levelOf } from './client-log.js';
import type { RoomPlan } from './messages.js';
import { RemoteTransport, type Send } from './ports.js';
import { openProbe, type Probe } from './probe.js';
import { countRows, Pulse } from './pulse.js';
import { Referee } from './referee.js';

const MAX_SEED = 2 ** 48 - 1;
const MAX_WAIT_MS = 50;
/** A turn visits every client. Where there are more than this, packets wait for the next tick's. */
const PROMPT_CONNECTIONS = 64;
/** How long a dropped player's seat is kept. Their place in the game outlasts it. */
const REJOIN_MS = 10_000;
/** Time for the last patch to arrive, before the clients are told that the match is over. */
const LINGER_MS = 300;
const clock = { nowMs: () => performance.now() };

async function openSave(
  { id, scenario, settings, players }: RoomPlan,
  store: Store,
  onEvent: (event: SaveEvent) => void,
) {
  const { program, mapFile, solid } = scenario;
  return openWorld(program, {
    store,
    slot: id,
    seed: randomInt(MAX_SEED),
    executor: plannedExecutor(settings.threads ?? 1),
    functions: FUNCTIONS,
    onFault: 'keep',
    onEvent,
    ...(players && { record: true, hashEveryTicks: Math.ceil(program.tickrate) }),
    start: (world) =>
      loadStart(world, {
        ...scenario,
        files: diskFiles,
        map: mapFile ? openMap(diskFiles, mapFile, solid) : undefined,
      }),
  });
}

/** A room's game, from its save to its clients. */
export class Session {
  readonly transport: RemoteTransport;
  private readonly plan: RoomPlan;
  private readonly world: World;
  private readonly saver: Saver;
  private readonly probe: Probe | undefined;
  private readonly pulse: Pulse;
  private readonly send: Send;
  private readonly fail: (error: unknown) => void;
  private server!: AuthoritativeServer;
  private referee: Referee | undefined;
  private timer: NodeJS.Timeout | undefined;
  private state: 'waiting' | 'running' | 'decided' | 'stopping' | 'closed' = 'waiting';

  static async open(plan: RoomPlan, store: Store, send: Send, fail: (error: unknown) => void): Promise<Session> {
    const log = (level: 'info' | 'warn', message: string, facts: object): void =>
      send({ kind: 'log', level, message, facts });
    const { world, saver, recovery, notes } = await openSave(plan, store, (event) => {
      if (event.kind === 'stopped') fail(event.error);
      else if (event.kind !== 'checkpoint')
        log('warn', `save ${event.kind}`, { reason: 'error' in event ? event.error.message : undefined });
    });
    log(recovery?.warnings.length ? 'warn' : 'info', 'room opened', { tick: world.tick, recovery, changes: notes });
    const session = new Session(plan, world, saver, await openProbe(world, plan.probe), send, fail);
    await session.host();
    return session;
  }

  private constructor(
    plan: RoomPlan,
    world: World,
    saver: Saver,
    probe: Probe | undefined,
    send: Send,
    fail: Session['fail'],
  ) {
    this.plan = plan;
    this.world = world;
    this.saver = saver;
    this.probe = probe;
    this.send = send;
    this.fail = fail;
    this.transport = new RemoteTransport(send);
    this.pulse = new Pulse(world, probe, send);
  }

  /**
   * The pipe to the main process moves only while this one is idle. A busy room that did not wait for it would fill it
   * without end, and its clients and its saves would wait behind that.
   */
  private readonly turnSoon = (): void => this.transport.whenDrained(this.turn);

  /** Reads the network, runs the ticks that are due, and writes. */
  readonly turn = (): void => {
    if (this.state === 'closed') return;
    const { server, world } = this;
    const [startMs, startTick] = [clock.nowMs(), world.tick];
    let commands = 0;
    clearTimeout(this.timer);
    try {
      for (const report of server.update()) {
        if (report.kind === 'tick') commands += report.commands.length;
        else this.heed(report);
      }
      this.transport.flush();
      this.pulse.worked(clock.nowMs() - startMs, world.tick - startTick, commands, server.patches);
      this.judge();
    } catch (error) {
      return this.fail(error);
    }
    // The saver tells of its own failures, and tries again.
    if (world.tick > startTick) this.saver.durable().then(this.turnSoon, () => undefined);
    const dueMs = startMs + ((1 - server.alpha) * 1000) / world.program.tickrate;
    this.timer = setTimeout(this.turnSoon, Math.max(1, Math.min(MAX_WAIT_MS, Math.ceil(dueMs - clock.nowMs()) + 1)));
  };

  receive(batch: Uint8Array): void {
    this.transport.accept(batch);
    if (this.transport.connections <= PROMPT_CONNECTIONS) this.turnSoon();
  }

  turnAway(connection: number, message: string): void {
    // What it has said so far is read first, or a hello among it would seat it again.
    this.turn();
    this.server.turnAway(String(connection), message);
    this.transport.disconnect(String(connection));
    this.transport.flush();
  }

  resign(player: number): void {
    this.referee?.forfeit([player]);
    this.turn();
  }

  async stop(farewell: string | undefined): Promise<void> {
    this.state = 'stopping';
    await this.saver.close();
    this.turn();
    if (farewell !== undefined) {
      await sleep(LINGER_MS);
      this.server.close(farewell);
      this.transport.flush();
    }
    this.pulse.beat();
    this.abandon();
  }

  abandon(): void {
    if (this.state === 'closed') return;
    this.state = 'closed';
    clearTimeout(this.timer);
    this.saver.abandon();
    this.server.close();
    this.probe?.close();
    this.world.close();
  }

  private async host(): Promise<void> {
    const { players, limits, settings } = this.plan;
    const { world, saver, transport } = this;
    const retire = (player: number): void => this.server.expel(player, 'You have forfeited the match.');
    this.server = await authoritativeServer(world, {
      ...settings,
      transport,
      clock,
      saver,
      maxPlayers: players?.length ?? limits.worldPlayers,
      rejoinMs: REJOIN_MS,
      trustTokens: false,
      admit: (applicant) => this.admit(applicant),
      isPaused: () => this.state !== 'running' || this.referee?.result !== undefined,
      onTick: (result, stepMs) => this.ticked(result, stepMs),
    });
    for (const { player, forfeited } of players ?? []) if (forfeited) retire(player);
    this.referee =
      players &&
      new Referee(players, limits, world.tick === 0, clock.nowMs(), (player) => {
        this.send({ kind: 'forfeit', player });
        // If this ends the match, the player hears the farewell with the rest, once the result is stored.
        queueMicrotask(() => this.referee!.result ?? retire(player));
      });
  }

  private admit({ address, spectator }: Applicant): Admission {
    const player = this.transport.playerAt(address);
    if (player === 0) return spectator ? {} : { refuse: 'You may only watch this match.' };
    // A spectator may be shown what a player may not.
    if (spectator) return { refuse: 'Only an operator who is not playing may watch.' };
    const isPlaying = player !== undefined && (this.referee?.isPlaying(player) ?? true);
    return isPlaying ? { player } : { refuse: 'You have no place in this game.' };
  }

  private ticked(result: TickResult, stepMs: number): void {
    const { roomRows, roomBytes } = this.plan.limits;
    const [rows, bytes] = [countRows(this.world), process.memoryUsage.rss()];
    if (rows > roomRows) throw new Error(`The game has ${rows} rows, and the limit roomRows is ${roomRows}.`);
    if (bytes > roomBytes) throw new Error(`The room takes ${bytes} bytes, and the limit roomBytes is ${roomBytes}.`);
    this.pulse.ticked(result, stepMs);
    this.referee?.checkTick(result.events, (1000 * this.world.tick) / this.world.program.tickrate);
  }

  private heed(report: Exclude<AuthorityEvent, { kind: 'tick' }>): void {
    if (report.kind === 'ended') throw new Error(report.message);
    if ('player' in report)
      this.referee?.seen(report.player, ['joined', 'rejoined'].includes(report.kind), clock.nowMs());
    const { kind, ...facts } = report;
    this.send({ kind: 'log', level: levelOf(report), message: `client ${kind}`, facts });
  }

  private judge(): void {
    const { referee } = this;
    if (this.state !== 'waiting' && this.state !== 'running') return;
    referee?.checkTime(clock.nowMs());
    if (referee?.result) {
      this.state = 'decided';
      this.probe?.finish();
      this.pulse.beat();
      this.send({ kind: 'result', result: referee.result });
    } else if (this.state === 'waiting' && !referee?.isWaiting) {
      this.state = 'running';
      this.send({ kind: 'started' });
    }
  }
}
