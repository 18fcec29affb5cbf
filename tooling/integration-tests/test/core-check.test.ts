import fs from 'node:fs';
import { checkProgram, createWorld, decodeSnapshot, encodeSnapshot, LIMITS, TercioError } from '@tercio/core';
import { compileOrThrow } from '@tercio/sgl-lang';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { failure } from './core/play.js';

const program = compileOrThrow(`
  enum Kind { A, B }
  class Unit {
    State: int life = 3; vec2 pos; Kind kind = Kind.B; string name = "x"; Unit foe; Set<Unit> near; Set<int> marks = {1};
    Effects: vec2 step : AVG; Unit taker : ARGMIN; int hurt : SUM;
    Update:
      let moved = pos + step;
      pos = assigned(step) ? moved : pos;
      life = life - hurt;
      foe = taker;
      near = LOWEST(2, u in Unit, dist(u.pos, pos));
      remove when life < 0;
  }
  global Score { State: number total; Update: total = total + SUM(u in Unit where u.kind == Kind.B, u.life) * dt; }
  event Died(vec2 at, Kind kind);
  start { over i in range(3) { spawn Unit { pos = (i, random()) }; } }
  script Unit act {
    let others = all (u in Unit where u != me);
    over u in others { let u.gap = abs(u.pos.x - me.pos.x); u.taker = me by u.key; }
    if (MAX(others.gap) > 1 && tick in me.marks) { me.step = -me.pos; } else { me.foe.hurt = roll(3); }
  }
  on remove Unit { emit Died(me.pos, me.kind); }
  command Rename(Unit unit, string name) { require sender > 0 else "No."; set unit.name = name; }`);

/** Each place in a program but its positions, as the object that holds it and the property. */
function places(data: object): [object, string][] {
  return Object.entries(data).flatMap(([name, value]) => [
    [data, name] as [object, string],
    ...(value && typeof value === 'object' && name !== 'at' ? places(value) : []),
  ]);
}

const ODD = [undefined, null, true, 0, -0, -1, 1.5, 2 ** 31, NaN, '', '__proto__', 'constructor', 'key', [], [[]], {}];

test('a mutated program is refused with a program error, or runs to a state that can be restored', async () => {
  const text = JSON.stringify(program);
  const rounds = Number(process.env.TERCIO_MUTATIONS ?? 600);
  const outcomes = { refused: 0, ran: 0 };
  for (const [where, how, pick] of fc.sample(fc.noBias(fc.tuple(fc.nat(), fc.nat(5), fc.nat())), {
    seed: 1,
    numRuns: rounds,
  })) {
    const mutant = JSON.parse(text);
    const all = places(mutant);
    const [holder, name] = all[where % all.length];
    // What stands under the same name elsewhere has the right shape, and so reaches the checks of names and types.
    const donors = all.filter(([, other]) => other === name).map(([donor]) => donor[name]);
    const choices = how === 0 ? ODD : donors;
    holder[name] = structuredClone(choices[pick % choices.length]);
    try {
      const world = await createWorld(mutant, { onFault: 'keep' });
      for (let tick = 0; tick < 3; tick++) world.step([{ sender: 1, name: 'Rename', args: { unit: 1, name: 'y' } }]);
      world.restore(decodeSnapshot(encodeSnapshot(world.peek())));
      outcomes.ran++;
    } catch (error) {
      if (!(error instanceof TercioError && error.problem.code === 'program'))
        throw new Error(`After ${name} changed in ${JSON.stringify(holder).slice(0, 600)}`, { cause: error });
      outcomes.refused++;
    }
  }
  expect(Math.min(outcomes.refused, outcomes.ran)).toBeGreaterThan(rounds / 10);
}, 600_000);

test('what is no program, is newer, or is too deep or too large is refused by name', () => {
  const withRemove = (remove: object) => ({
    ...program,
    classes: program.classes.map((c) => (c.global ? c : { ...c, remove })),
  });
  const refusal = (data: unknown) => failure(() => checkProgram(data, [])).message;
  const type = { kind: 'bool' };
  const loop = { op: 'apply', operator: 'not', type, args: [] as object[] };
  loop.args.push(loop);
  let wide: object = { op: 'literal', type, value: true };
  for (let depth = 0; depth < 60; depth++) wide = { op: 'apply', operator: 'and', type, args: [wide, wide] };
  expect(refusal('class Unit {}')).toMatch(/expected an object/);
  expect(refusal({ ...program, version: 2 })).toMatch(/expected version 1, but got 2/);
  expect(refusal(withRemove(loop))).toContain(`nests more than ${LIMITS.nesting}`);
  expect(refusal(withRemove(wide))).toContain(`more than ${LIMITS.programNodes} expressions`);
  expect(refusal(withRemove({ op: 'call', name: 'visible', type, args: [] }))).toMatch(/"visible"/);
});

test('a program of the first format still runs to the same state', async () => {
  const stored = JSON.parse(fs.readFileSync(new URL('core/version-1.program.json', import.meta.url), 'utf8'));
  const world = await createWorld(stored, { seed: 1 });
  for (let tick = 0; tick < 5; tick++) world.step();
  expect(world.hash()).toBe('f4dc2fe717df0c38');
});
