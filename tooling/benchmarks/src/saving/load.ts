import { setTimeout } from 'node:timers/promises';
import { generator } from '../workloads/scatter.js';

const LARGEST_AMOUNT = 100;
/** The share of a trial that is run before timing begins. */
const WARM_UP = 0.2;

export type Payment = { readonly payer: number; readonly payee: number; readonly amount: number };

/** Resolves, with whether the payer had enough, once the payment is durable. */
export type Pay = (payment: Payment, client: number) => Promise<boolean>;

export interface Load {
  readonly accounts: number;
  readonly durationMs: number;
  /** Each waits for its acknowledgement before it sends again, unless there is a rate. */
  readonly clients: number;
  /** Commands a second, sent whether or not earlier ones are acknowledged. */
  readonly rate?: number;
}

export interface Throughput {
  readonly perSecond: number;
  readonly medianMs: number;
  readonly p99Ms: number;
}

/** `paid` counts the payments that went through, with those of the warm-up. */
export async function applyLoad(pay: Pay, load: Load): Promise<Throughput & { paid: number }> {
  const { accounts, durationMs, clients, rate } = load;
  const random = generator();
  const draw = (most: number): number => 1 + Math.floor(random() * most);
  const beganMs = performance.now();
  const [timedFromMs, endMs] = [beganMs + WARM_UP * durationMs, beganMs + durationMs];
  const latencies: number[] = [];
  let paid = 0;

  async function send(client: number, sentMs: number): Promise<void> {
    const payer = draw(accounts);
    const payee = 1 + ((payer - 1 + draw(accounts - 1)) % accounts);
    if (await pay({ payer, payee, amount: draw(LARGEST_AMOUNT) }, client)) paid++;
    if (sentMs >= timedFromMs) latencies.push(performance.now() - sentMs);
  }

  async function inTurn(client: number): Promise<void> {
    for (let nowMs = beganMs; nowMs < endMs; nowMs = performance.now()) await send(client, nowMs);
  }

  // A command is timed from when it was due, so that a stall counts against all that it delayed.
  async function atRate(intervalMs: number): Promise<void> {
    const rounds: Promise<unknown>[] = [];
    for (let sent = 0, dueMs = beganMs; dueMs < endMs; await setTimeout(1)) {
      const round = [];
      for (const untilMs = Math.min(performance.now(), endMs); dueMs < untilMs; dueMs += intervalMs)
        round.push(send(sent++ % clients, dueMs));
      rounds.push(Promise.all(round).then(() => undefined));
    }
    await Promise.all(rounds);
  }

  await (rate ? atRate(1000 / rate) : Promise.all(Array.from({ length: clients }, (_, client) => inTurn(client))));
  const perSecond = (1000 * latencies.length) / (performance.now() - timedFromMs);
  const sorted = Float64Array.from(latencies).sort();
  const quantile = (share: number): number => sorted[Math.floor(share * sorted.length)] ?? NaN;
  return { perSecond, medianMs: quantile(0.5), p99Ms: quantile(0.99), paid };
}
