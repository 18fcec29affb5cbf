import { LIMITS } from '@tercio/core';
import { expect, test } from 'vitest';
import { play } from './core/play.js';

const BANK = `
  class Account {
    State: int gold; string note; Set<int> marks; int gifts;
    Effects: int gift : SUM;
    Update: gifts = gifts + gift;
  }
  event Paid(int sender_, int gold);
  event Named(Account one, Set<Account> many);
  command Pay(Account from, Account to, int gold) {
    set to.gold = to.gold + gold;
    set to.note = "paid";
    set to.marks = to.marks UNION {gold};
    to.gift = 1;
    spawn Account {};
    emit Paid(sender, gold);
    require from.gold >= gold else "Too poor.";
    set from.gold = from.gold - gold;
  }
  command Name(Account one, Set<Account> many) { emit Named(one, many); }
  command Number() { over a in Account { set a.gold = MAX(Account.gold) + 1; } }
  command Mark(int count) { let marks = range(count); over a in Account { set a.marks = marks; } }`;

const bank = (options = {}) => play(BANK, { Account: [{ gold: 10 }, { gold: 0 }] }, options);
const pay = (sender: unknown, from: unknown, to: unknown, gold: unknown) => ({
  sender,
  name: 'Pay',
  args: { from, to, gold },
});

test('commands run by sender, then as given, and each sees those before it', async () => {
  const world = await bank();
  world.send(2, 'Pay', { from: 2, to: 1, gold: 7 });
  const { events, refusals } = world.step([pay(1, 1, 2, 4), pay(2, 1, 2, 8), pay(1, 1, 2, 3)]);
  expect(refusals).toEqual([]);
  expect(events.map(({ args }) => args.gold)).toEqual([4, 3, 7, 8]);
  expect(world.row('Account', 2)).toEqual({ key: 2, gold: 8, note: 'paid', marks: [3, 4, 8], gifts: 3 });
  expect(world.step().events).toEqual([]);
});

test.each([
  [pay(1, 1, 2, 11), 'require', /^Too poor\.$/],
  [pay(1, 2, 1, 2147483647), 'fault', /Account\.gold would become 2147483657, which does not fit an int/],
  [pay(1, 1, 2, 1.5), 'argument', /gold of Pay: expected a whole number .* but got 1\.5/],
  [pay(1, 1, 2, NaN), 'argument', /but got NaN/],
  [pay(1, 1, 2, undefined), 'argument', /but got nothing/],
  [pay(1, '1', 2, 1), 'argument', /expected the key of a Account/],
  [pay('1', 1, 2, 1), 'argument', /sender is "1"/],
  [pay(2 ** 31, 1, 2, 1), 'argument', /not an int/],
  [pay(JSON.parse('{ "toString": 1, "valueOf": 1 }'), 1, 2, 1), 'argument', /sender is an object/],
  [{ sender: 1, name: 'Number', args: { extra: 1 } }, 'argument', /no argument "extra"/],
  [{ sender: 1, name: 'Number', args: null }, 'argument', /expected an object of arguments/],
  [{ sender: 1, name: 'constructor', args: {} }, 'unknown', /no command "constructor"/],
  [null, 'argument', /command is null/],
])('%j is refused and leaves no trace', async (command, cause, reason) => {
  const [world, untouched] = [await bank(), await bank()];
  const good = [pay(0, 1, 1, 1), pay(3, 1, 2, 2)];
  const result = world.step([good[0], command, good[1]]);
  expect(result.refusals).toEqual([{ command, cause, reason: expect.stringMatching(reason) }]);
  expect(result.events).toEqual(untouched.step(good).events);
  expect(world.snapshot()).toEqual(untouched.snapshot());
});

test('keys of missing rows read as null and drop out of sets', async () => {
  const world = await bank();
  world.send(1, 'Name', { one: 77, many: [77, 2, 1, 2] });
  expect(world.step().events).toEqual([{ name: 'Named', args: { one: null, many: [1, 2] } }]);
});

test('an over in a command runs row by row', async () => {
  const world = await bank();
  world.step([{ sender: 1, name: 'Number', args: {} }]);
  expect(world.rows('Account').map(({ gold }) => gold)).toEqual([11, 12]);
});

test('an aborted tick undoes its commands, and phases out of order are refused', async () => {
  const world = await bank();
  const before = world.snapshot();
  const tick = world.begin();
  tick.commands([pay(1, 1, 2, 4)]);
  expect(() => tick.update()).toThrow(/next phase is query/);
  for (const call of ['step', 'snapshot', 'hash', 'load']) expect(() => world[call]()).toThrow(/while a tick is open/);
  tick.abort();
  expect(() => tick.query()).toThrow(/tick is over/);
  expect(world.snapshot()).toEqual(before);
});

test('a command that would pass the limit on set members is refused', async () => {
  const world = await play(BANK, { Account: Array.from({ length: 161 }, () => ({})) }, { onFault: 'keep' });
  const marks = [LIMITS.setElements / 160, 2].map((count) => ({ sender: 1, name: 'Mark', args: { count } }));
  const { refusals, faults } = world.step(marks);
  expect(refusals).toEqual([{ command: marks[0], cause: 'fault', reason: expect.stringMatching(/limit is 16000000/) }]);
  expect([faults, world.row('Account', 161).marks]).toEqual([[], [0, 1]]);
});

test.each([
  ['a.gold == sender', [2, 4]],
  ['gold == a.gold && a.key > 2', [4]],
  ['a.key < 4 && a.gold == zero', [1, 3]],
  ['a.note == "due" && a.gold == 2', [2]],
  ['a.payee == first', [3]],
  ['a.payee == null', [1, 2, 4]],
  ['a.payee == a', []],
  ['a.marks == marks', [2]],
  ['first.gold == zero', [1, 2, 3, 4]],
  ['a.gold == sender || a.payee == first', [2, 3, 4]],
  ['a.gold == a.key', [2]],
  ['a == last', [4]],
  ['a.gold == last.gold && a != last', [2]],
  ['sender - 2 == a.gold', [1, 3]],
  ['a.gold == a.payee.gold + zero', [1, 3]],
  ['a.gold == zero / zero', []],
])('a command finds the rows where %s, as an earlier statement left them', async (condition, keys) => {
  const world = await play(
    `class Account { State: int gold; string note; Account payee; Set<int> marks; }
     event Found(Set<Account> found);
     command Find(Account first, Account last, int gold, Set<int> marks) {
       let zero = -1.5 * 0;
       set last.gold = gold;
       emit Found(all (a in Account where ${condition}));
     }`,
    { Account: [{ note: 'due' }, { gold: 2, note: 'due', marks: [2] }, { payee: 1 }, { gold: 7 }] },
  );
  world.send(2, 'Find', { first: 1, last: 4, gold: 2, marks: [2] });
  expect(world.step().events[0]!.args.found).toEqual(keys);
});
