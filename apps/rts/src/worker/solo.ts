import type { ChangeNote, DataRecord, TickResult, World } from '@tercio/core';
import { SPEEDS, type Game, type State } from '../client/state.js';
import type { Changes } from '../replay-file.js';
import type { Moment } from './api.js';
import type { Engine } from './engine.js';
import type { Frames } from './frames.js';
import { edited } from './games.js';
import { History } from './history.js';
import { smoothed, type Play } from './play.js';
import { Playhead } from './playhead.js';

export const SOLO_PLAYER = 1;
/** The longest that ticks run one after another with no message heard. A single tick may take longer. */
export const SLICE_MS = 12;
/** A game that has fallen further behind than this slows down instead of catching up. */
const CATCH_UP_MS = 100;
/** A battle that grows past this, and to twice its size, is paused: a `spawn` that runs away would soon freeze the page. */
const MANY_ROWS = 250_000;

const rowsIn = (world: World): number =>
  world.program.classes.reduce((total, { name, global }) => total + (global ? 0 : world.count(name)), 0);

export interface Audience {
  readonly frames: Frames;
  played(result: TickResult, tickMs: number): void;
  notice(message: string): void;
}

/** A battle against the game's own scripts, with a past that can be revisited. */
export class Solo implements Play {
  readonly head: Playhead;
  readonly history: History;
  paused = false;
  /** Counts the player's commands and edits. */
  inputs = 0;
  private speed = 1;
  private replay: State['replay'];
  /** Of the history's last state, while the playhead is elsewhere. */
  private lastHash = '';
  private readonly audience: Audience;
  private dueAtMs = 0;
  private tickMs = 0;
  /** The fewest rows since the player was last told of their growth. */
  private knownRows: number;

  constructor(audience: Audience, head: Playhead, history = new History(head.keyframe())) {
    this.audience = audience;
    this.head = head;
    this.history = history;
    this.knownRows = rowsIn(head.world);
  }

  get world(): World {
    return this.head.world;
  }

  get game(): Game {
    return this.head.game;
  }

  get state(): Play['state'] {
    const { paused, speed, replay } = this;
    return { player: SOLO_PLAYER, paused, speed, replay, winner: this.head.winner };
  }

  get endHash(): string {
    return this.world.tick === this.history.last ? this.world.hash() : this.lastHash;
  }

  private get periodMs(): number {
    return 1000 / this.game.program.tickrate / this.speed;
  }

  /** Takes the history for a replay that should end in this hash. */
  expect(hash: string): void {
    this.lastHash = hash;
    this.replay = { endTick: this.history.last, hash, status: 'playing' };
    this.judgeReplay();
  }

  setSpeed(speed: number): void {
    if (!(speed >= SPEEDS.least && speed <= SPEEDS.most))
      throw new Error(`The speed must be from ${SPEEDS.least} to ${SPEEDS.most}, but got ${speed}.`);
    this.speed = speed;
    this.dueAtMs = Math.min(this.dueAtMs, performance.now() + this.periodMs);
  }

  async turn(): Promise<number> {
    const startMs = performance.now();
    if (this.dueAtMs < startMs - CATCH_UP_MS) this.dueAtMs = startMs;
    while (!this.paused && this.dueAtMs <= performance.now() && performance.now() - startMs < SLICE_MS) {
      this.dueAtMs += this.periodMs;
      await this.step();
      this.guardGrowth();
    }
    return this.paused ? Infinity : this.dueAtMs - performance.now();
  }

  async step(): Promise<void> {
    const startMs = performance.now();
    const result = await this.advance();
    const tickMs = performance.now() - startMs;
    this.tickMs = smoothed(this.tickMs, tickMs);
    const refusals = result.refusals.map(({ command, reason }) => ({ name: command.name, reason }));
    this.audience.frames.add({ ...result, refusals });
    this.audience.played(result, tickMs);
  }

  send(name: string, args: DataRecord): void {
    // The world is given just what a replay will hold.
    const logged = JSON.parse(JSON.stringify(args ?? {})) as DataRecord;
    this.takeOver();
    this.history.addCommand(this.world.tick, { sender: SOLO_PLAYER, name: String(name), args: logged });
  }

  async apply(changes: Changes): Promise<readonly ChangeNote[]> {
    const { game, head, history } = this;
    const notes = await head.adopt(edited(game, changes));
    this.takeOver();
    history.addEdit(this.world.tick, game, head.game);
    history.addKeyframe(head.keyframe());
    return notes;
  }

  /** `goesOn` is awaited before each tick that must be run again. */
  async seek(wanted: number, goesOn: () => Promise<boolean>): Promise<void> {
    const { head, history, audience } = this;
    const tick = this.nearest(wanted);
    const keyframe = history.keyframeFor(tick);
    this.paused = true;
    this.lastHash = this.endHash;
    if (this.world.tick > tick || this.world.tick < keyframe.snapshot.tick) await head.jumpTo(keyframe);
    audience.frames.mark('jump');
    while (this.world.tick < tick && (await goesOn())) {
      await this.advance();
      audience.frames.mark('jump');
    }
    this.judgeReplay();
  }

  async recall(tick: number, engine: Engine): Promise<Moment> {
    const { history } = this;
    if (tick !== this.nearest(tick))
      throw new Error(`The history has ticks ${history.first} to ${history.last}, and not ${tick}.`);
    const head = await Playhead.at(tick === this.world.tick ? this.head.keyframe() : history.keyframeFor(tick), engine);
    try {
      while (head.world.tick < tick) await head.advance(history);
      return { world: head.world, commands: history.commandsAt(tick), advance: () => head.advance(history) };
    } catch (error) {
      head.world.close();
      throw error;
    }
  }

  picture(): ReturnType<Play['picture']> {
    const { tickMs, periodMs } = this;
    const { first, last, editTicks: edits } = this.history;
    return {
      snapshot: this.world.peek(),
      tickMs,
      periodMs: Math.max(periodMs, tickMs),
      history: { first, last, edits },
    };
  }

  stop(): void {
    this.paused = true;
  }

  close(): void {
    this.world.close();
  }

  private nearest(tick: number): number {
    return Math.max(this.history.first, Math.min(this.history.last, Math.round(tick) || 0));
  }

  private guardGrowth(): void {
    const rows = rowsIn(this.world);
    this.knownRows = Math.min(this.knownRows, rows);
    if (rows <= MANY_ROWS || rows < 2 * this.knownRows) return;
    [this.knownRows, this.paused] = [rows, true];
    this.audience.notice(
      `The game has grown to ${rows.toLocaleString('en')} rows, and is paused. If that is not meant, look at what spawns them.`,
    );
  }

  private takeOver(): void {
    this.history.cut(this.world.tick);
    this.replay = undefined;
    this.inputs++;
  }

  private async advance(): Promise<TickResult> {
    const { head, history } = this;
    const result = await head.advance(history);
    history.last = Math.max(history.last, head.world.tick);
    if (history.wantsKeyframe(head.world.tick)) history.addKeyframe(head.keyframe());
    this.judgeReplay();
    return result;
  }

  private judgeReplay(): void {
    const { replay, world } = this;
    if (!replay) return;
    let status: typeof replay.status = 'playing';
    if (world.tick === replay.endTick) status = world.hash() === replay.hash ? 'matched' : 'differs';
    if (status !== 'playing') this.paused = true;
    if (status !== replay.status) this.replay = world.tick > replay.endTick ? undefined : { ...replay, status };
  }
}
