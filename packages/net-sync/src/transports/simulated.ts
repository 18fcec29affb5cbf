import type { Address, Arrival, Clock, Transport } from '@tercio/core/network';
import { between, whole } from '../options.js';
import { Inbox } from './inbox.js';

export { delayed, type DelayedTransport } from './delayed.js';

/** What happens to messages in one direction. Chances are from 0 to 1, and everything is 0 unless given. */
export interface Conditions {
  /** One way, so half a round trip. */
  readonly delayMs?: number;
  /** Up to this much more, evenly spread. */
  readonly jitterMs?: number;
  readonly loss?: number;
  readonly duplication?: number;
  /** The chance that a message is held back for up to 50 ms more, so that later ones pass it. */
  readonly reordering?: number;
}

/** A network, and the clock for the sessions on it. The same seed and calls give the same deliveries. */
export interface SimulatedNetwork extends Clock {
  /** The transport of this address. Messages to an address that nobody has asked for are lost. */
  transport(address: Address): Transport;
  /** Moves the clock, and delivers what is due. */
  advance(elapsedMs: number): void;
  /** Replaces the conditions of every route that has none of its own, or of the routes both ways between two addresses. */
  setConditions(conditions: Conditions, between?: readonly [Address, Address]): void;
  /** Loses all that is sent between these addresses and the rest, until the function that it returns is called. */
  partition(side: readonly Address[]): () => void;
  /** Tells `to` that its connection with `from` has closed, as a socket would. */
  reportClosed(from: Address, to: Address): void;
  /** Shows the listener every message as it is sent. Returns a function that stops it. */
  watch(listener: (from: Address, to: Address, bytes: Uint8Array) => void): () => void;
}

const HOLD_BACK_MS = 50;

/** Numbers in [0, 1): a Weyl sequence through MurmurHash3's finaliser. */
export function seededRandom(seed: number): () => number {
  let state = Math.imul(whole('seed', seed, 0) % 2 ** 32, 0x2c1b3c6d) ^ Math.floor(seed / 2 ** 32);
  return () => {
    let word = (state = (state + 0x9e3779b9) | 0);
    word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
    word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
    return ((word ^ (word >>> 16)) >>> 0) / 2 ** 32;
  };
}

function complete({ delayMs = 0, jitterMs = 0, loss = 0, duplication = 0, reordering = 0 }: Conditions) {
  return {
    delayMs: between('delayMs', delayMs, 0),
    jitterMs: between('jitterMs', jitterMs, 0),
    loss: between('loss', loss, 0, 1),
    duplication: between('duplication', duplication, 0, 1),
    reordering: between('reordering', reordering, 0, 1),
  };
}

export function simulatedNetwork(options: Conditions & { readonly seed?: number } = {}): SimulatedNetwork {
  const random = seededRandom(options.seed ?? 0);
  const inboxes = new Map<Address, Inbox>();
  const routes = new Map<string, Required<Conditions>>();
  const sides = new Set<ReadonlySet<Address>>();
  const listeners = new Set<Parameters<SimulatedNetwork['watch']>[0]>();
  const routeOf = (a: Address, b: Address): string => JSON.stringify([a, b].sort());
  let general = complete(options);
  let flying: { dueMs: number; to: Address; arrival: Arrival }[] = [];
  let nowMs = 0;

  function send(from: Address, to: Address, bytes: Uint8Array): void {
    for (const listener of listeners) listener(from, to, bytes);
    for (const side of sides) if (side.has(from) !== side.has(to)) return;
    const { delayMs, jitterMs, loss, duplication, reordering } =
      (routes.size > 0 && routes.get(routeOf(from, to))) || general;
    if (random() < loss) return;
    for (let copies = random() < duplication ? 2 : 1; copies > 0; copies--) {
      const dueMs = nowMs + delayMs + random() * jitterMs + (random() < reordering ? random() * HOLD_BACK_MS : 0);
      flying.push({ dueMs, to, arrival: { kind: 'message', from, bytes: new Uint8Array(bytes) } });
    }
  }

  return {
    nowMs: () => nowMs,
    transport(address) {
      const inbox = inboxes.get(address) ?? new Inbox();
      inboxes.set(address, inbox);
      return { send: (to, bytes) => send(address, to, bytes), receive: () => inbox.take() };
    },
    advance(elapsedMs) {
      nowMs += between('elapsedMs', elapsedMs, 0, Number.MAX_SAFE_INTEGER);
      const due = flying.filter(({ dueMs }) => dueMs <= nowMs).sort((a, b) => a.dueMs - b.dueMs);
      flying = flying.filter(({ dueMs }) => dueMs > nowMs);
      for (const { to, arrival } of due) inboxes.get(to)?.add(arrival);
    },
    setConditions(conditions, ends) {
      if (ends) routes.set(routeOf(...ends), complete(conditions));
      else general = complete(conditions);
    },
    partition(addresses) {
      const side = new Set(addresses);
      sides.add(side);
      return () => void sides.delete(side);
    },
    reportClosed: (from, to) => void inboxes.get(to)?.add({ kind: 'closed', from }),
    watch(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}
