import type { PlayerRecord } from '@tercio/core/network';
import type { Feed } from '../authoritative/feed.js';
import { encodeNote } from '../authoritative/patch.js';
import { MAX_EARLY_TICKS } from '../hosting/intake.js';
import type { CommandRequest } from '../hosting/requests.js';
import { NET_LIMITS } from '../limits.js';
import { BUSY, CommandQueue, type CommandMeter } from '../rollback/command-queue.js';
import { Violation } from '../wire/bytes.js';
import { decodePlayerOrder, type Order } from '../wire/commands.js';

type Waiting = CommandRequest & { readonly order: Order };

/** One client on one link to a gateway. */
export class Guest {
  readonly feed: Feed;
  readonly run: string;
  readonly arrivedAtMs: number;
  /** `claiming` until the zones agree that this client speaks for the player. */
  state: 'claiming' | 'playing' | 'leaving' = 'playing';
  /** Whether this zone has ever had most of the player's rows. */
  hasBeenHome = false;
  private readonly meter: CommandMeter;
  private readonly waiting = new CommandQueue<Waiting>();
  private readonly arrivalTick: number;
  /** Absent until the first patch, which tells the client where its serials go on from. */
  private receivedSerial: number | undefined;
  private notedTick = -1;

  constructor(feed: Feed, meter: CommandMeter, run: string, arrivedAtMs: number, arrivalTick: number) {
    this.feed = feed;
    this.meter = meter;
    this.run = run;
    this.arrivedAtMs = arrivedAtMs;
    this.arrivalTick = arrivalTick;
  }

  /** Call it before each patch. A refusal from before this link goes too: the client passes over those that it has heard. */
  prepare({ serial, refusals }: PlayerRecord, tick: number): void {
    this.receivedSerial ??= serial;
    for (const refusal of refusals)
      if (refusal.tick > this.notedTick && (refusal.serial > 0 || refusal.tick >= this.arrivalTick))
        this.feed.note({ tick: refusal.tick, bytes: encodeNote({ kind: 'refusal', ...refusal }) });
    this.notedTick = tick - 1;
  }

  receive(request: CommandRequest, record: PlayerRecord | undefined, openTick: number): void {
    if (this.receivedSerial === undefined) throw new Violation('A command came before the first patch.');
    if (request.serial !== ++this.receivedSerial)
      throw new Violation(`Expected command ${this.receivedSerial}, but got ${request.serial}.`);
    const tick = Math.min(request.tick, openTick + MAX_EARLY_TICKS);
    // Those that are on their way through the cluster count as waiting.
    const hasRoom = request.serial - record!.serial <= NET_LIMITS.waitingCommands;
    if (!hasRoom || !this.waiting.add({ ...request, tick, order: decodePlayerOrder(request.bytes) }))
      throw new Violation(BUSY, 'flood');
  }

  /** The commands that are due. One that names a predicted row waits for the command that may have spawned it. */
  take(record: PlayerRecord, openTick: number): readonly Waiting[] {
    return this.waiting.takeWhile(
      ({ tick, serial, namesUnconfirmed, bytes }) =>
        tick <= openTick &&
        (!namesUnconfirmed || serial <= record.serial + 1) &&
        this.meter.admits(openTick, bytes.length),
    );
  }

  get hasWaiting(): boolean {
    return this.waiting.items.length > 0;
  }
}
