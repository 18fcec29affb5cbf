import { grouped, milliseconds, type OutputStream } from '../report.js';

const REDRAW_MS = 100;
const BAR_CELLS = 30;
const CLEAR_LINE = '\r\x1b[K';

/** A bar on one line of a terminal. It writes nothing to a file or a pipe. */
export class Progress {
  private readonly stream: OutputStream;
  private readonly ticks: number;
  private drawnAtMs: number | undefined;

  constructor(stream: OutputStream, ticks: number) {
    this.stream = stream;
    this.ticks = ticks;
  }

  draw(done: number, lastTickMs: number | undefined): void {
    if (!this.stream.isTTY) return;
    const nowMs = performance.now();
    if (this.drawnAtMs !== undefined && nowMs - this.drawnAtMs < REDRAW_MS) return;
    this.drawnAtMs = nowMs;
    const bar = '█'.repeat(Math.floor((BAR_CELLS * done) / this.ticks)).padEnd(BAR_CELLS, '░');
    const pace = lastTickMs === undefined ? '' : `, ${milliseconds(lastTickMs)}`;
    // A line that wrapped could not be cleared.
    const line = `${bar} tick ${grouped(done)} of ${grouped(this.ticks)}${pace}`;
    this.stream.write(CLEAR_LINE + line.slice(0, (this.stream.columns || Infinity) - 1));
  }

  clear(): void {
    if (this.drawnAtMs !== undefined) this.stream.write(CLEAR_LINE);
    this.drawnAtMs = undefined;
  }
}
