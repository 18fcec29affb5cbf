import { planner } from '@tercio/planner';
import { afterEach, expect, test, vi } from 'vitest';
import { compileGame, departure, play } from './planner/compare.js';
import { PLUGINS } from './planner/setups.js';

/** Every name and string in this script holds `Zq`, which nothing that the planner writes does. */
const SCRIPT = `
enum KindZq { FirstZq, SecondZq }
event SeenZq(string textZq, KindZq whichZq);
class DotZq {
  State: vec2 posZq; string tagZq; KindZq kindZq; int seenZq;
  Effects: int nearZq : SUM; string saidZq : ARGMIN;
  Update: seenZq = nearZq; tagZq = assigned(saidZq) ? saidZq : "quietZq";
}
script DotZq lookZq {
  let rangeZq = 3 + random();
  me.nearZq = COUNT(dZq in DotZq where dZq.tagZq == me.tagZq && dist(dZq.posZq, me.posZq) <= rangeZq);
  over dZq in DotZq where dZq.tagZq != "quietZq" && dZq.kindZq == KindZq.SecondZq { dZq.saidZq = "loudZq"; }
  if (me.seenZq > 1) { emit SeenZq(me.tagZq, me.kindZq); spawn DotZq { tagZq = "newZq" }; }
}
start { over iZq in range(9) { spawn DotZq { posZq = (iZq, 0), kindZq = iZq < 4 ? KindZq.FirstZq : KindZq.SecondZq }; } }`;

const game = { steps: Array(3).fill({ kind: 'tick' }) };
const plain = compileGame({ source: SCRIPT });

/** A program's data may hold names that SGL could not spell. */
const renamed = (rename) =>
  JSON.parse(JSON.stringify(plain), (_, value) =>
    typeof value === 'string' && value.includes('Zq') ? rename(value) : value,
  );

/** Plays a program against the reference, and returns the code that the engine was given to compile. */
async function codeOf(program, backend) {
  const expected = await play(game, program);
  expect(expected.at(-1).result.events).not.toEqual([]);
  const compiled = [];
  const { compile } = WebAssembly;
  vi.spyOn(WebAssembly, 'compile').mockImplementation((bytes) => {
    compiled.push(Buffer.from(bytes).toString('latin1'));
    return compile(bytes);
  });
  const construct = (target, args) => (compiled.push(args.join('\n')), new target(...args));
  vi.stubGlobal('Function', new Proxy(Function, { construct }));
  const executor = planner({ indices: PLUGINS, backend, threads: 1 });
  expect(await departure(game, program, executor, expected)).toBeUndefined();
  restore();
  expect(compiled).not.toEqual([]);
  return compiled.join('\n');
}

function restore() {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
}
afterEach(restore);

test.each(['js', 'wasm'])('no name or string of a script reaches the %s that is compiled', async (backend) => {
  expect(await codeOf(plain, backend)).not.toContain('Zq');
  for (const text of ['"; throw 1; "', "'); throw 1; ('", '`${(() => { throw 1; })()}`', '*/ throw 1 /*\n\u2028\\\0'])
    expect(
      await codeOf(
        renamed((name) => name + text),
        backend,
      ),
    ).not.toMatch(/Zq|throw/);
});

test.each(['js', 'wasm'])(
  'names that mean something to JavaScript or to the planner are plain names in %s',
  async (backend) => {
    const words = [
      ...['constructor', 'toString', 'valueOf', 'hasOwnProperty', 'prototype', 'then', 'length', 'undefined', 'eval'],
      ...[
        'f64',
        'i32',
        'memory',
        'imports',
        'registers',
        'v0',
        'Math',
        'u',
        'me',
        'loop 1',
        'fresh 0',
        'seed',
        'readOnly',
      ],
    ];
    const names = [...new Set(JSON.stringify(plain).match(/(?<=")\w+Zq(?=")/g))];
    for (const turn of [0, 7, 14])
      await codeOf(
        renamed((name) => (names.includes(name) ? words[(names.indexOf(name) + turn) % words.length] : name)),
        backend,
      );
  },
);
