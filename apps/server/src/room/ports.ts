import type { Address, Arrival, Transport } from '@tercio/core/network';
import { storageError, type Store } from '@tercio/core/storage';
import { Batch, readBatch } from './batch.js';
import type { FromRoom, StoreMethod, ToRoom } from './messages.js';

/** `sent` is called once the message has left this process, and never at once. */
export type Send = (message: FromRoom, sent?: () => void) => void;

/** The main process's store. A room holds no password and no connection, and one that is orphaned can write nothing. */
export function remoteStore(name: string, send: Send) {
  const calls = new Map<number, { resolve(result: never): void; reject(error: Error): void }>();
  let lastCall = 0;
  const remote =
    (method: StoreMethod) =>
    (...args: unknown[]) =>
      new Promise<never>((resolve, reject) => {
        calls.set(++lastCall, { resolve, reject });
        send({ kind: 'store', call: lastCall, method, args });
      });
  const store: Store = {
    name,
    slots: remote('slots'),
    read: remote('read'),
    claim: remote('claim'),
    write: remote('write'),
    copy: remote('copy'),
    delete: remote('delete'),
    close: async () => undefined,
  };
  function answer(reply: Extract<ToRoom, { call: number }>): void {
    const { resolve, reject } = calls.get(reply.call)!;
    calls.delete(reply.call);
    if (reply.kind === 'stored') resolve(reply.result as never);
    else reject(storageError(reply.cause, reply.message));
  }
  return { store, answer };
}

/** The main process's sockets. It has checked who is at the other end of each. */
export class RemoteTransport implements Transport {
  readonly seldomLoses = true;
  private readonly sendUp: Send;
  private readonly outbound = new Batch();
  private readonly addresses = new Map<number, Address>();
  private readonly visitors = new Map<Address, { readonly connection: number; readonly player: number }>();
  private arrivals: Arrival[] = [];
  private unsentBatches = 0;
  private onDrained: (() => void) | undefined;

  constructor(send: Send) {
    this.sendUp = send;
  }

  get connections(): number {
    return this.addresses.size;
  }

  connect(connection: number, player: number): void {
    const address = String(connection);
    this.addresses.set(connection, address);
    this.visitors.set(address, { connection, player });
  }

  playerAt(address: Address): number | undefined {
    return this.visitors.get(address)?.player;
  }

  accept(batch: Uint8Array): void {
    readBatch(batch, (connection, bytes) => {
      const from = this.addresses.get(connection);
      if (from === undefined) return;
      this.arrivals.push(bytes ? { kind: 'message', from, bytes } : { kind: 'closed', from });
      if (!bytes) this.addresses.delete(connection);
    });
  }

  receive(): Arrival[] {
    const { arrivals } = this;
    this.arrivals = [];
    // What a connection said before it closed is still read as its player's.
    const closed = arrivals.filter(({ kind }) => kind === 'closed');
    if (closed.length > 0) queueMicrotask(() => closed.forEach(({ from }) => this.visitors.delete(from)));
    return arrivals;
  }

  send(to: Address, bytes?: Uint8Array): void {
    const visitor = this.visitors.get(to);
    if (visitor) this.outbound.add(visitor.connection, bytes);
  }

  disconnect(address: Address): void {
    this.send(address);
  }

  flush(): void {
    if (this.outbound.isEmpty) return;
    this.unsentBatches++;
    this.sendUp({ kind: 'packets', batch: this.outbound.take() }, () => {
      this.unsentBatches--;
      if (this.onDrained) this.whenDrained(this.onDrained);
    });
  }

  /** Does this once all that was flushed has left the process. It takes the place of whatever was waiting for that. */
  whenDrained(action: () => void): void {
    this.onDrained = this.unsentBatches > 0 ? action : undefined;
    if (!this.onDrained) action();
  }
}
