// A party numbers its commands and sends them until it sees them run. The lead takes each number once, in order.
import { TercioError, type Command, type Refusal } from '@tercio/core';
import { MAX_BUS_MESSAGE_BYTES, type Bus } from '@tercio/core/network';
import { fromJson, toJson } from '../json.js';
import { ZONE_LIMITS } from '../limits.js';
import type { Play } from '../players/roll.js';
import { subjectOf, type Charter } from './charter.js';
import type { ClusterTick } from './ledger.js';
import { concatenate, type Checkpoint } from './records.js';

const RESEND_MS = 250;

export interface Receipt {
  /** The tick in which the command ran. */
  readonly tick: number;
  readonly refusal?: Refusal;
}

interface Submission extends Command {
  readonly party: string;
  /** From 0. */
  readonly serial: number;
}

interface Waiting {
  /** The submission as JSON, and a line feed. */
  readonly line: Uint8Array;
  readonly resolve: (receipt: Receipt) => void;
  readonly reject: (error: unknown) => void;
}

const linesOf = (bytes: Uint8Array): string[] => new TextDecoder().decode(bytes).split('\n').slice(0, -1);

/** The commands of a tick's orders. */
export const readOrders = (orders: Uint8Array): Command[] => linesOf(orders).map((line) => fromJson<Command>(line));

/** One party's commands that have not yet run. */
export class Outbox {
  private readonly party = crypto.randomUUID();
  private readonly publish: (bytes: Uint8Array) => void;
  private readonly waiting = new Map<number, Waiting>();
  private serials = 0;
  private unsent: Uint8Array[] = [];
  private timer: ReturnType<typeof setInterval> | undefined;
  private closed: { readonly reason: unknown } | undefined;

  constructor(bus: Bus, charter: Charter) {
    this.publish = (bytes) => bus.publish(subjectOf(charter, 'commands'), bytes);
  }

  async submit(sender: number, name: string, args: Command['args'], play?: Play): Promise<Receipt> {
    if (this.closed) throw this.closed.reason;
    const serial = this.serials;
    const line = new TextEncoder().encode(`${toJson({ sender, name, args, play, party: this.party, serial })}\n`);
    if (line.length > ZONE_LIMITS.commandBytes)
      throw new TercioError(`A command may take ${ZONE_LIMITS.commandBytes} bytes, but this takes ${line.length}.`, {
        code: 'usage',
      });
    if (this.waiting.size >= ZONE_LIMITS.submissions)
      throw new TercioError(`${ZONE_LIMITS.submissions} commands are waiting for the cluster already.`, {
        code: 'storage',
        cause: 'backlog',
      });
    this.serials++;
    if (this.unsent.push(line) === 1) queueMicrotask(() => this.send(this.unsent.splice(0)));
    this.timer ??= setInterval(() => this.send([...this.waiting.values()].map(({ line }) => line)), RESEND_MS);
    return new Promise((resolve, reject) => this.waiting.set(serial, { line, resolve, reject }));
  }

  settle({ tick, commands, passed, refusals }: ClusterTick): void {
    if (this.waiting.size === 0) return;
    const isOwn = (command: Command): command is Submission => (command as Submission).party === this.party;
    const refused = new Map(refusals.flatMap((each) => (isOwn(each.command) ? [[each.command.serial, each]] : [])));
    for (const { serial } of [...commands, ...passed].filter(isOwn)) {
      this.waiting.get(serial)?.resolve(refused.has(serial) ? { tick, refusal: refused.get(serial) } : { tick });
      this.waiting.delete(serial);
    }
  }

  /** A command that is rejected here may still run. */
  close(reason: unknown): void {
    this.closed ??= { reason };
    clearInterval(this.timer);
    for (const { reject } of this.waiting.values()) reject(reason);
    this.waiting.clear();
  }

  /** As many as one tick takes. The rest go again later. */
  private send(lines: readonly Uint8Array[]): void {
    for (let [next, total] = [0, 0]; next < lines.length && total < ZONE_LIMITS.ordersBytes && !this.closed;) {
      let [end, bytes] = [next, 0];
      while (end < lines.length && bytes + lines[end]!.length <= MAX_BUS_MESSAGE_BYTES) bytes += lines[end++]!.length;
      this.publish(concatenate(lines.slice(next, end)));
      [next, total] = [end, total + bytes];
    }
  }
}

/** Where the lead takes in commands. */
export class Desk {
  /** By party: how many of its commands have run. */
  private readonly served: Map<string, number>;
  /** By party: the number that comes after those in the queue. */
  private readonly expected = new Map<string, number>();
  private queue: string[] = [];
  private queuedBytes = 0;

  constructor({ served }: Checkpoint) {
    this.served = new Map(served);
  }

  get isEmpty(): boolean {
    return this.queue.length === 0;
  }

  get record(): Checkpoint['served'] {
    return [...this.served];
  }

  /** Call it only once the log has been played, when it is known what has run. */
  hear(bytes: Uint8Array): void {
    for (const line of linesOf(bytes)) {
      let submission: Submission | null;
      try {
        submission = fromJson(line);
      } catch {
        return;
      }
      if (typeof submission?.party !== 'string' || this.queuedBytes >= ZONE_LIMITS.ordersBytes) return;
      const { party, serial } = submission;
      if (serial !== (this.expected.get(party) ?? this.served.get(party) ?? 0)) continue;
      this.expected.set(party, serial + 1);
      this.queuedBytes += line.length;
      this.queue.push(`${line}\n`);
    }
  }

  /** The orders of the next tick. */
  take(): Uint8Array {
    this.queuedBytes = 0;
    return new TextEncoder().encode(this.queue.splice(0).join(''));
  }

  note({ commands, passed }: ClusterTick): void {
    for (const { party, serial } of [...commands, ...passed] as Submission[])
      this.served.set(party, Math.max(serial + 1, this.served.get(party) ?? 0));
  }
}
