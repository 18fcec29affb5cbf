import { createWorld } from '@tercio/core';
import { compileOrThrow } from '@tercio/sgl-lang';

/** Every command leaves a mark on the hash, and so do its order, its tick and its place among its sender's. */
export const BANK = `
enum Rank { Low, High }
global Ledger { State: int payments; number chain; }
class Account {
  State: string owner; int gold = 100; Rank rank; vec2 pos; Set<int> marks; Account payer;
  Update: pos = pos + (random(), 0); remove when gold > 400;
}
command Pay(Account from, Account to, int amount) {
  require from.gold >= amount else "too poor";
  set from.gold = from.gold - amount;
  set to.gold = to.gold + amount;
  set to.payer = from;
  set to.marks = to.marks UNION {amount};
  set Ledger.payments = Ledger.payments + 1;
  set Ledger.chain = (Ledger.chain * 31 + amount + roll(1000)) % 1000003;
}
command Open(string owner) { spawn Account { owner = owner, rank = Rank.High }; }
`;

export const compile = (source) => compileOrThrow(source, { file: 'game.sgl' });
export const bank = compile(BANK);

const ACCOUNTS = 8;
export const start = (world) =>
  world.load({ Account: Array.from({ length: ACCOUNTS }, (_, i) => ({ owner: `№${i}` })) });

export function commandsAt(tick) {
  const commands = Array.from({ length: 1 + (tick % 3) }, (_, i) => ({
    sender: (tick + i) % 2,
    name: 'Pay',
    args: { from: 1 + ((tick + i) % ACCOUNTS), to: 1 + ((tick * 5 + 3) % ACCOUNTS), amount: (tick * 37 + i) % 90 },
  }));
  return tick % 97 === 5 ? [...commands, { sender: 3, name: 'Open', args: { owner: `Zoë ${tick}` } }] : commands;
}

/** Submits a tick's commands and steps. Resolves once they are acknowledged. */
export function playTick({ world, saver }) {
  const receipts = commandsAt(world.tick).map(({ sender, name, args }) => saver.submit(sender, name, args));
  const all = Promise.all(receipts);
  all.catch(() => undefined);
  world.step();
  return all;
}

export async function playUntil(opened, tick) {
  while (opened.world.tick < tick) await playTick(opened);
}

/** A game that is never saved. The function gives its hash after so many ticks. */
export async function unbrokenRun() {
  const world = await createWorld(bank);
  start(world);
  const hashes = [world.hash()];
  return (ticks) => {
    while (hashes.length <= ticks) {
      world.step(commandsAt(world.tick));
      hashes.push(world.hash());
    }
    return hashes[ticks];
  };
}
