import type { Entry } from '../game/game.js';
import { NET_LIMITS } from '../limits.js';
import type { Link } from '../link/link.js';
import { BUSY, CommandMeter, CommandQueue } from '../rollback/command-queue.js';
import { Violation } from '../wire/bytes.js';
import { decodePlayerOrder, sessionEntry } from '../wire/commands.js';
import type { Members } from './members.js';
import type { Seat } from './reception.js';
import { mustFollow, type CommandRequest } from './requests.js';

/** A player's command as a server holds it. `Join` and `Leave` have no `seenTick`. */
export interface Placed extends Entry {
  readonly seenTick?: number;
}

interface Account {
  readonly meter: CommandMeter;
  waiting: CommandQueue<CommandRequest & Entry>;
  receivedSerial: number;
  placedSerial: number;
}

export const REQUEST_OVERHEAD_BYTES = 64;
export const MAX_EARLY_TICKS = NET_LIMITS.predictionTicks + NET_LIMITS.inputDelayTicks;

/** A server's waiting room for commands: it stamps their sender, limits each player, and gives each command a tick. */
export class Intake {
  private readonly tickrate: number;
  private readonly members: Members | undefined;
  private readonly accounts = new Map<Seat, Account>();
  private sessionEntries: Entry[] = [];
  /** A new seat counts on from here, so a player who comes back never repeats a serial, which names a spawn. */
  private spentSerial = 0;

  /** With `members`, a player stays in the game from one seat to the next, until `retire`. */
  constructor(tickrate: number, members?: Members) {
    this.members = members;
    this.tickrate = tickrate;
  }

  /** Whether nobody has a seat, and the last `Leave` has been placed. */
  get isIdle(): boolean {
    return this.accounts.size === 0 && this.sessionEntries.length === 0;
  }

  /** The serial of the seat's last command that has a tick. On a new link the client sends the later ones again. */
  placedSerial(seat: Seat): number {
    return this.accounts.get(seat)?.placedSerial ?? 0;
  }

  seated(seat: Seat, link: Link): void {
    link.allow('main', REQUEST_OVERHEAD_BYTES + (seat.player > 0 ? NET_LIMITS.commandBytes : 0));
    if (seat.player === 0) return;
    const known = this.accounts.get(seat);
    const member = this.members?.get(seat.player);
    if (!known && !member?.isIn) {
      this.sessionEntries.push(sessionEntry(seat.player, 'Join', seat.joinArgs));
      this.members?.change(seat.player, { isIn: true });
    }
    const { meter = new CommandMeter(this.tickrate), placedSerial = member?.serial ?? this.spentSerial } = known ?? {};
    this.accounts.set(seat, { meter, placedSerial, receivedSerial: placedSerial, waiting: new CommandQueue() });
  }

  left(seat: Seat): void {
    this.spentSerial = Math.max(this.spentSerial, this.placedSerial(seat));
    if (this.accounts.delete(seat) && !this.members) this.sessionEntries.push(sessionEntry(seat.player, 'Leave'));
  }

  retire(player: number): void {
    if (!this.members?.get(player).isIn) return;
    this.members.change(player, { isIn: false });
    this.sessionEntries.push(sessionEntry(player, 'Leave'));
  }

  /** `openTick` is the next tick that `take` will be asked for. */
  receive(seat: Seat, request: CommandRequest, openTick: number): void {
    const account = this.accounts.get(seat);
    if (!account) throw new Violation('A spectator may only watch.');
    if (request.serial !== ++account.receivedSerial)
      throw new Violation(`Expected command ${account.receivedSerial}, but got ${request.serial}.`);
    const tick = Math.min(request.tick, openTick + MAX_EARLY_TICKS);
    const order = decodePlayerOrder(request.bytes);
    if (!account.waiting.add({ ...request, tick, sender: seat.player, order })) throw new Violation(BUSY, 'flood');
  }

  /** This tick's commands, by sender. A late one goes into the first tick that is still open. */
  take(tick: number, admitsCommands = true): Placed[] {
    const entries: Placed[] = this.sessionEntries;
    this.sessionEntries = [];
    for (const account of admitsCommands ? this.accounts.values() : []) {
      const first = account.waiting.items[0];
      if (!first) continue;
      const taken = account.waiting.takeWhile(
        (item) => item.tick <= tick && !mustFollow(item, first) && account.meter.admits(tick, item.bytes.length),
      );
      account.placedSerial = taken.at(-1)?.serial ?? account.placedSerial;
      if (taken.length > 0) this.members?.change(first.sender, { serial: account.placedSerial });
      entries.push(...taken);
    }
    return entries.sort((a, b) => a.sender - b.sender);
  }
}
