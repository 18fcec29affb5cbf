import { readFileSync } from 'node:fs';
import { createWorld } from '@tercio/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compile } from '../src/index.js';

const source = readFileSync(new URL('every-form.sgl', import.meta.url), 'utf8');
const tokens = source.match(/(?:"[^"]*"|[\w.]*\d|\w+|[=!<>]=|&&|\S)\s*/g);
const runs = Number(process.env.MUTATIONS ?? 400);
const place = fc.noBias(fc.nat(tokens.length - 1));

/** Compiling never throws, and gives either errors that point into the text or a program that runs. */
async function check(text) {
  const { program, diagnostics } = compile(text);
  expect(!program).toBe(diagnostics.length > 0);
  for (const { at, message, fix } of diagnostics) {
    // These come from core's own check, or from a repair that got nowhere: the compiler has missed something.
    expect(message).not.toMatch(/^In |malformed|too many|undefined/);
    expect(fix).toMatch(/\w/);
    expect(at.column).toBeLessThanOrEqual(text.split('\n')[at.line - 1].length + 1);
  }
  if (!program) return diagnostics;
  const world = await createWorld(program, { onFault: 'keep' });
  world.step([{ sender: 0, name: 'Heal', args: { units: [1, 2], amount: 1 } }]);
  world.close();
  return diagnostics;
}

test('the sample itself compiles and runs', async () => {
  expect(await check(source)).toEqual([]);
});

test('tokens dropped, replaced or cut off never break the compiler', async () => {
  const stray = fc.constantFrom('', '', '{', '}', '(', '"', '/*', '//', '@', '😀', '\n');
  const edit = fc.tuple(
    place,
    fc.oneof(
      stray,
      place.map((i) => tokens[i]),
    ),
  );
  const property = fc.asyncProperty(
    fc.array(edit, { minLength: 1, maxLength: 4 }),
    fc.option(place, { freq: 2 }),
    async (edits, end) => {
      const edited = [...tokens];
      for (const [i, token] of edits) edited[i] = `${token} `;
      await check(edited.slice(0, end ?? undefined).join(''));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: runs });
});

test('a value put in place of another is refused, or runs', async () => {
  // prettier-ignore
  const values = [
    'null', '{}', '{null}', '1', '0.5', '-0', 'true', '"s"', 'me', 'Score', 'Unit', 'Unit.hp', 'Unit.pos', 'Unit.target', 'Unit.tags',
    'Unit.damage', 'Kind.Knight', 'ORIGIN', 'FEW', '{0.5}', 'ONEOF(Unit)', 'sender', 'roll(2)', 'health({})', '(tick > 0 ? {} : Unit.hp)',
  ];
  const isValue = (token, i) =>
    /^[\w"]/.test(token) &&
    /^([=(,?<>+*-]|[=!<>]=|&&|in|by)\s*$/.test(tokens[i - 1]) &&
    !/^(\w|\()/.test(tokens[i + 1]);
  const slots = tokens.flatMap((token, i) => (isValue(token, i) ? [i] : []));
  let compiled = 0;
  const property = fc.asyncProperty(
    fc.noBias(fc.constantFrom(...slots)),
    fc.noBias(fc.constantFrom(...values)),
    async (i, value) => {
      if ((await check(tokens.with(i, `${value} `).join(''))).length === 0) compiled++;
    },
  );
  await fc.assert(property, { seed: 2, numRuns: runs });
  expect(compiled).toBeGreaterThan(runs / 20);
});
