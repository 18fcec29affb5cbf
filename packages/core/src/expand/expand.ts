import { TercioError } from '../errors.js';
import type { Expression } from '../program/expression.js';
import type { ClassDefinition, Effect, Program, Script, Statement } from '../program/program.js';
import { BOOL } from '../program/typing.js';
import { isRecord } from '../state/codec.js';
import { expandBehavior } from './behavior.js';
import { expandCombiners } from './combiners.js';
import type { Draft, DraftClass, DraftScript, DraftStatement } from './draft.js';
import { allStatements, isBehaviorOnly } from './flow.js';
import { HiddenState } from './hidden.js';
import { baseName, triggerName } from './names.js';
import { literal, not } from './nodes.js';

/** A condition as text, less what an edit elsewhere may change: positions, types, and the numbers that keep names apart. */
function spelling(condition: Expression): string {
  return JSON.stringify(condition, (property, value: unknown) => {
    if (property === 'at' || property === 'type') return undefined;
    if (isRecord(value)) return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
    return typeof value === 'string' && property !== 'value' ? baseName(value) : value;
  });
}

/** Gives each `when` a hidden field, which says whether its condition held a tick ago. */
function expandWhens(script: DraftScript, label: string, hidden: HiddenState): DraftStatement[] {
  let count = 0;
  const block = (body: readonly DraftStatement[]): DraftStatement[] => body.map(statement);
  function statement(each: DraftStatement): DraftStatement {
    if (each.kind === 'if') return { ...each, then: block(each.then), else: block(each.else) };
    if (each.kind !== 'when') return 'body' in each ? { ...each, body: block(each.body) } : each;
    const { condition, at } = each;
    const held = hidden.cell(triggerName(label, count++, spelling(condition)), BOOL, at, () => literal(false, BOOL));
    const body: DraftStatement = { kind: 'if', condition: not(held.value), then: block(each.body), else: [], at };
    return { kind: 'if', condition, then: [held.give(literal(true, BOOL)), body], else: [], at };
  }
  return block(script.body);
}

function checkPlaces(body: readonly DraftStatement[], place: string, allows: (each: DraftStatement) => boolean): void {
  for (const each of allStatements(body)) {
    if (each.kind === 'over') checkPlaces(each.body, `an over, in ${place}`, () => false);
    if ((each.kind !== 'when' && !isBehaviorOnly(each)) || allows(each)) continue;
    const home = each.kind === 'when' ? 'a script or a behavior' : 'a behavior';
    throw new TercioError(`In ${place}: ${each.kind} belongs in ${home}, outside every over.`, {
      code: 'program',
      at: each.at,
    });
  }
}

function expandClass(definition: DraftClass, draft: Draft): ClassDefinition {
  const hidden = new HiddenState(definition.name);
  let unnamed = 0;
  const scripts = definition.scripts.map((script): Script => {
    const { name, isBehavior = false, at } = script;
    const label = name ?? `script ${unnamed++}`;
    checkPlaces(script.body, `${label} of ${definition.name}`, ({ kind }) => isBehavior || kind === 'when');
    const body = expandWhens(script, label, hidden);
    return { name, body: isBehavior ? expandBehavior({ ...script, body }, hidden, draft) : (body as Statement[]), at };
  });
  for (const { body } of definition.onRemove) checkPlaces(body, `on remove ${definition.name}`, () => false);
  return {
    ...definition,
    fields: [...definition.fields, ...hidden.fields],
    effects: [...(definition.effects as Effect[]), ...hidden.effects],
    rules: [...definition.rules, ...hidden.rules],
    scripts,
  };
}

/** Turns behaviors, `when`s and a game's own combiners into hidden fields, effects and rules. */
export function expand(given: Draft): Program {
  const draft = expandCombiners(given);
  for (const { name, body } of draft.commands) checkPlaces(body, `command ${name}`, () => false);
  for (const { body } of draft.start) checkPlaces(body, 'start', () => false);
  return { ...draft, classes: draft.classes.map((definition) => expandClass(definition, draft)) };
}
