import { NET_LIMITS } from '../limits.js';
import { Allowance } from '../link/allowance.js';

/** Limits what one player puts into ticks. It counts in ticks, so a sender and its receivers agree exactly. */
export class CommandMeter {
  private readonly bytes: Allowance;
  private tick = -1;
  private count = 0;

  constructor(tickrate: number) {
    this.bytes = new Allowance(
      Math.ceil(NET_LIMITS.commandBytesPerSecond / tickrate),
      NET_LIMITS.commandBytesPerSecond,
    );
  }

  /** Counts a command against this tick if there is room for it. A large one leaves a debt that later ticks pay off. */
  admits(tick: number, byteLength: number): boolean {
    if (tick !== this.tick) [this.tick, this.count] = [tick, 0];
    if (this.count >= NET_LIMITS.commandsPerTick || this.bytes.fill(tick).left <= 0) return false;
    this.count++;
    this.bytes.left -= byteLength;
    return true;
  }
}

/** One player's commands that wait for a tick, oldest first. */
export class CommandQueue<Item extends { readonly bytes: Uint8Array }> {
  readonly items: Item[] = [];
  private byteLength = 0;

  /** Returns false, and keeps nothing, if the queue is full. */
  add(item: Item): boolean {
    const { waitingCommands, waitingBytes } = NET_LIMITS;
    if (this.items.length >= waitingCommands || this.byteLength + item.bytes.length > waitingBytes) return false;
    this.items.push(item);
    this.byteLength += item.bytes.length;
    return true;
  }

  /** Takes items off the front for as long as they pass. */
  takeWhile(passes: (item: Item) => boolean): Item[] {
    const stop = this.items.findIndex((item) => !passes(item));
    const taken = this.items.splice(0, stop < 0 ? this.items.length : stop);
    for (const { bytes } of taken) this.byteLength -= bytes.length;
    return taken;
  }
}

export const BUSY = `More than ${NET_LIMITS.waitingCommands} commands, or ${NET_LIMITS.waitingBytes} bytes of them, were waiting.`;
