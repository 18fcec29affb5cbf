/** News that comes early shows that the way is shorter than was thought. News that comes late is mostly just late. */
const EARLY_GAIN = 0.2;
const LATE_GAIN = 0.02;

/** Follows the server's clock as it looks from a client: which tick's news should be arriving now. */
export class ServerTime {
  private readonly tickrate: number;
  private offsetTicks: number | undefined;

  constructor(tickrate: number) {
    this.tickrate = tickrate;
  }

  observe(tick: number, nowMs: number): void {
    const sample = tick - this.ticksIn(nowMs);
    const error = sample - (this.offsetTicks ?? Infinity);
    if (Math.abs(error) > this.tickrate) this.offsetTicks = sample;
    else this.offsetTicks! += error * (error > 0 ? EARLY_GAIN : LATE_GAIN);
  }

  arrivingTick(nowMs: number): number {
    return (this.offsetTicks ?? 0) + this.ticksIn(nowMs);
  }

  ticksIn(durationMs: number): number {
    return (durationMs * this.tickrate) / 1000;
  }
}
