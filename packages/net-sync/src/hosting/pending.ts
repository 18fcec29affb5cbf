import type { Entry } from '../game/game.js';
import type { Link } from '../link/link.js';
import { CommandQueue } from '../rollback/command-queue.js';
import type { Given } from '../session.js';
import { encodeRequest, mustFollow, type CommandRequest } from './requests.js';

type Item = CommandRequest & Entry;

const NONE: readonly Entry[] = [];

/** A client's own commands, from when they are given until the server is known to have placed them. */
export class Pending {
  private queue = new CommandQueue<Item>();
  private schedule = new Map<number, Entry[]>();
  private sender = 0;
  private lastSerial = 0;
  /** The link on which every one of them has been sent. */
  private link: Link | undefined;

  /** Returns false, and keeps nothing, if too many are waiting. */
  add(given: Given, tick: number, seenTick: number): boolean {
    const item: Item = { kind: 'command', ...given, sender: this.sender, serial: this.lastSerial + 1, tick, seenTick };
    if (!this.queue.add(item)) return false;
    this.lastSerial++;
    this.link?.send('main', encodeRequest(item));
    return true;
  }

  /** Sends nothing more until `resume`. */
  pause(): void {
    this.link = undefined;
  }

  /** Sends on a new link what the server has not placed. `isNewSeat` says that none of them was ever sent in this seat. */
  resume(link: Link, sender: number, placedSerial: number, isNewSeat: boolean): void {
    if (!isNewSeat) this.placed(placedSerial);
    const { items } = this.queue;
    if (sender !== this.sender || placedSerial !== this.lastSerial - items.length) {
      [this.queue, this.sender, this.lastSerial] = [new CommandQueue(), sender, placedSerial];
      // A predicted row's name has a serial in it, and under new serials it could be another row's.
      for (const item of items)
        if (!item.namesUnconfirmed) this.queue.add({ ...item, sender, serial: ++this.lastSerial });
    }
    this.link = link;
    for (const item of this.queue.items) link.send('main', encodeRequest(item));
  }

  /** Forgets the commands up to this serial, and returns them. */
  placed(serial: number): Entry[] {
    return this.queue.takeWhile((item) => item.serial <= serial);
  }

  /** Guesses each command's tick as the server will choose it, given the first tick that it may still get. */
  plan(openTick: number): void {
    this.schedule = new Map();
    let [tick, first]: [number, Item?] = [openTick];
    for (const item of this.queue.items) {
      const next = Math.max(item.tick, mustFollow(item, first) ? tick + 1 : tick);
      if (next > tick || !first) this.schedule.set((tick = next), [(first = item)]);
      else this.schedule.get(tick)!.push(item);
    }
  }

  /** Whether one of them was meant for a tick before the first that is open. */
  isOverdue(openTick: number): boolean {
    return this.queue.items.some(({ tick }) => tick < openTick);
  }

  at(tick: number): readonly Entry[] {
    return this.schedule.get(tick) ?? NONE;
  }
}
