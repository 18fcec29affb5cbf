/** How much faster or slower than its tickrate a game may run, to keep in step. Players do not notice this much. */
const MAX_ADJUSTMENT = 0.1;
/** The share of the error that one tick corrects. More would overshoot, since the error is a round trip old. */
const GAIN = 0.02;

/** Turns the time that has passed into ticks. */
export class Pacer {
  /** How far the next tick has come, from 0 to 1. */
  alpha = 0;
  private readonly ticksPerMs: number;
  private readonly mostTicks: number;
  private lastMs: number | undefined;

  /** Time that would make more than `mostTicks` at once is let go. */
  constructor(tickrate: number, mostTicks: number) {
    this.ticksPerMs = tickrate / 1000;
    this.mostTicks = mostTicks;
  }

  /** `behindTicks` is how far the game should be ahead of where it is; it is negative if the game is ahead. */
  due(nowMs: number, behindTicks = 0): number {
    const speed = 1 + Math.max(-MAX_ADJUSTMENT, Math.min(MAX_ADJUSTMENT, GAIN * behindTicks));
    const owed = this.alpha + (nowMs - (this.lastMs ?? nowMs)) * this.ticksPerMs * speed;
    this.lastMs = nowMs;
    this.alpha = owed % 1;
    return Math.min(Math.floor(owed), this.mostTicks);
  }
}
