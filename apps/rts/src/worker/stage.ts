import type { TickResult } from '@tercio/core';
import type { Endpoint } from 'comlink';
import { FIRST_STATE, type Push, type State } from '../client/state.js';
import { Frames } from './frames.js';
import type { Play } from './play.js';
import { SLICE_MS, Solo } from './solo.js';

/** Runs the present battle, one piece of work at a time, and keeps the page told. */
export class Stage {
  readonly frames = new Frames();
  readonly tickListeners = new Set<(result: TickResult, tickMs: number) => void>();
  play: Play | undefined;
  state = FIRST_STATE;
  /** Called after each turn. */
  onTurn = (): void => {};
  private readonly endpoint: Endpoint;
  private queue: Promise<unknown> = Promise.resolve();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private wakesAtMs = Infinity;
  private breathedAtMs = 0;

  constructor(endpoint: Endpoint) {
    this.endpoint = endpoint;
  }

  get solo(): Solo {
    if (this.play instanceof Solo) return this.play;
    throw new Error(this.play ? 'That cannot be done in a match.' : 'No game has been loaded.');
  }

  /** Runs the work after all that was asked before it, and between two ticks. */
  exclusive<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    return this.enqueue(work).finally(() => this.wake());
  }

  /** Long work awaits this often, so that the worker hears its messages and the page sees how far it has come. */
  async breathe(): Promise<void> {
    if (performance.now() - this.breathedAtMs < 4 * SLICE_MS) return;
    this.publish();
    await new Promise((resolve) => setTimeout(resolve));
    this.breathedAtMs = performance.now();
  }

  show(play: Play | undefined): void {
    this.play?.close();
    this.play = play;
    this.frames.mark('game');
  }

  taken(spent: ArrayBuffer | undefined): void {
    this.frames.taken(spent);
    void this.enqueue(() => {});
  }

  played(result: TickResult, tickMs: number): void {
    for (const listener of this.tickListeners) listener(result, tickMs);
  }

  notice(message: string): void {
    this.push({ kind: 'notice', message });
  }

  /** A turn always waits for a timer, so that messages are heard however long ticks take. */
  wake(afterMs = 0): void {
    const atMs = performance.now() + afterMs;
    if (atMs >= this.wakesAtMs) return;
    clearTimeout(this.timer);
    this.wakesAtMs = atMs;
    this.timer = setTimeout(() => void this.enqueue(() => this.turn()), Math.ceil(afterMs));
  }

  update(next: Partial<State>): void {
    const changes = Object.fromEntries(
      Object.entries(next).filter(([name, value]) => this.state[name as keyof State] !== value),
    );
    if (Object.keys(changes).length === 0) return;
    this.state = { ...this.state, ...changes };
    this.push({ kind: 'state', changes });
  }

  private push(push: Push, transferred: Transferable[] = []): void {
    this.endpoint.postMessage(push, transferred);
  }

  private enqueue<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    this.breathedAtMs = performance.now();
    const result = this.queue.then(work).finally(() => this.publish());
    this.queue = result.catch(() => undefined);
    return result;
  }

  private async turn(): Promise<void> {
    const { play } = this;
    this.wakesAtMs = Infinity;
    if (!play) return;
    try {
      this.wake(Math.max(0, await play.turn()));
      this.onTurn();
    } catch (error) {
      const message = `The game has stopped. ${(error as Error).message}`;
      play.stop(message);
      this.notice(message);
    }
  }

  private publish(): void {
    const { play, frames } = this;
    if (!play) return;
    if (play.game !== this.state.game) frames.mark('program');
    this.update({ winner: undefined, match: undefined, replay: undefined, ...play.state, game: play.game });
    const next = frames.next(play);
    if (next) this.push({ kind: 'frame', frame: next.frame }, [next.buffer]);
  }
}
