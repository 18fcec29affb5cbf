import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { createWorld, reference } from '../src/index.js';
import { READ_ONLY_SLOT } from '../src/state/layout.js';
import { conformanceGame } from '../src/testing/executor-game.js';
import {
  clockConformance,
  executorConformance,
  functionConformance,
  simulationConformance,
} from '../src/testing/index.js';

/** The names of the checks that fail, in one string. */
async function failing(checks: { name: string; run(): unknown }[]): Promise<string> {
  const names = [];
  for (const { name, run } of checks) {
    try {
      await run();
    } catch {
      names.push(name);
    }
  }
  return names.join('; ');
}

describe('Clock', () => {
  function fake(read: (ms: number) => number) {
    let ms = 0;
    return clockConformance({ nowMs: () => read(ms) }, (more) => (ms += more));
  }

  test('a real clock and a fake one pass', async () => {
    expect(await failing([...clockConformance({ nowMs: () => performance.now() }, sleep), ...fake((ms) => ms)])).toBe(
      '',
    );
  });

  test.each([
    ['in seconds', (ms) => ms / 1000, /milliseconds/],
    ['in microseconds', (ms) => ms * 1000, /milliseconds/],
    ['that is set back', (ms) => (ms === 2 ? 0 : ms), /never goes back/],
    ['that reads NaN', () => NaN, /finite/],
  ])('one %s fails', async (_, read, check) => expect(await failing(fake(read))).toMatch(check));
});

describe('Simulation', () => {
  const counter = (changes = {}) => ({
    tick: 0,
    state: { total: 0 },
    step(inputs: number[]) {
      this.tick++;
      for (const input of inputs) this.state.total += input;
    },
    snapshot() {
      return [this.tick, { ...this.state }];
    },
    restore([tick, state]) {
      Object.assign(this, { tick, state: { ...state } });
    },
    hash() {
      return String(this.state.total);
    },
    ...changes,
  });
  const checks = (changes = {}) => simulationConformance(() => counter(changes), { inputs: (tick) => [tick + 1] });

  test('a world and a plain counter pass', async () => {
    const program = conformanceGame();
    async function create() {
      const world = await createWorld(program);
      world.load({ Unit: [0, 1, 2].map((team) => ({ team })) });
      return world;
    }
    const inputs = () => [{ sender: 1, name: 'Hurt', args: { unit: 1, damage: 4 } }];
    expect(await failing([...simulationConformance(create, { inputs }), ...checks()])).toBe('');
  });

  // prettier-ignore
  test.each([
    ['whose snapshot is no copy', { snapshot() { return [this.tick, this.state]; } }, /same future/],
    ['that uses up a snapshot', { restore([tick, state]) { Object.assign(this, { tick, state }); } }, /same future/],
    ['that forgets the tick', { restore([, state]) { this.state = { ...state }; } }, /same future/],
    ['whose snapshot changes it', { snapshot() { return [this.tick, { total: ++this.state.total }]; } }, /changes nothing/],
    ['with a constant hash', { hash: () => '0' }, /another hash/],
    ['with shared state', { state: { total: 0 } }, /same hashes/],
    ['that counts no ticks', { step() { this.state.total++; } }, /counts one tick/],
  ])('one %s fails', async (_, changes, check) => expect(await failing(checks(changes))).toMatch(check));
});

describe('FunctionPlugin', () => {
  const VEC2 = { kind: 'vec2' };
  const KINDS = { kind: 'set', element: { kind: 'enum', name: 'Kind' } };
  const parameters = [VEC2, { kind: 'rows', fields: [{ name: 'pos', type: VEC2 }] }, KINDS];
  const enums = [{ name: 'Kind', members: ['B', 'A'] }];
  const checks = (evaluate, returns = VEC2) =>
    functionConformance({ name: 'first', version: 1, parameters, returns, evaluate }, { enums });
  const reused = [0, 0];
  let calls = 0;

  test('a pure one passes', async () => {
    expect(await failing(checks(([at, rows]) => rows[0]?.pos ?? at))).toBe('');
    expect(await failing(checks(([[x], , kinds]) => Math.floor(x) + kinds.length, { kind: 'int' }))).toBe('');
    expect(await failing(checks(([[x]]) => x, { kind: 'int' }))).toMatch(/declared type/);
  });

  test.each([
    ['that needs a row', ([, rows]) => rows[0].pos, /any arguments/],
    ['that throws on NaN', ([at]) => (at.some(Number.isNaN) ? expect.unreachable() : at), /any arguments/],
    ['of the wrong type', ([at]) => [...at, 0], /declared type/],
    ['that sorts its rows', ([at, rows]) => (rows.sort((a, b) => a.pos[0] - b.pos[0]), at), /arguments alone/],
    ['with a memory', () => [calls++, 0], /any order/],
    ['that reuses an array', ([at]) => Object.assign(reused, at), /any order/],
  ])('one %s fails', async (_, evaluate, check) => expect(await failing(checks(evaluate))).toMatch(check));
});

describe('Executor', () => {
  /** The reference, with some of its phases replaced. */
  const broken = (changes) => () => ({
    name: 'broken',
    prepare(state) {
      const right = reference().prepare(state);
      return { ...right, ...changes(right, state, state.tables.get('Unit')) };
    },
  });

  test('the reference passes', async () => {
    for (const { run } of executorConformance(reference)) await run();
  });

  // prettier-ignore
  test.each([
    ['that drops an event', (right, state) => ({ query() { right.query(); state.outputs.events.pop(); } }), 'skirmish'],
    ['that clears effects', (right, state) => ({ query() { state.effects.forEach((store) => store.clear()); right.query(); } }), 'commands gave'],
    ['that claims to have checked', (right) => ({ update: () => (right.update(), true) }), 'fault that stops'],
    ['that acts for read-only rows', (right, _, table) => ({
      query() {
        const flags = table.view(READ_ONLY_SLOT).slice();
        table.view(READ_ONLY_SLOT).fill(0);
        right.query();
        table.view(READ_ONLY_SLOT).set(flags);
      },
    }), 'read-only'],
    ['that writes -0', (right, _, table) => ({
      update() {
        right.update();
        const column = table.view(table.layout.fields.get('pace').nextSlot);
        column.set(column.map((value) => value || -0));
        return false;
      },
    }), 'skirmish'],
  ])('one %s fails', async (_, changes, scene) => {
    const { run } = executorConformance(broken(changes)).find(({ name }) => name.includes(scene));
    await expect(run()).rejects.toThrow(/step \d: expected/);
  });
});
