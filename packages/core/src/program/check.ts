import { Renames } from '../change/renames.js';
import { namedFunctions } from '../fields/field-sum.js';
import type { FieldPlugin } from '../ports/field-plugin.js';
import type { FunctionSignature } from '../ports/function-plugin.js';
import { RoutineChecker, type RoutineKind } from './check/routine.js';
import { Schema } from './check/schema.js';
import { checkShape } from './check/shape.js';
import type { Parameter, Program, Routine } from './program.js';
import type { Type } from './types.js';
import { BOOL, INT } from './typing.js';

/** Throws a `program` error unless the program, wherever it came from, is one that every executor can run. */
export function checkProgram(program: Program, functions: readonly (FunctionSignature | FieldPlugin)[]): void {
  checkShape(program);
  const schema = new Schema(program, namedFunctions(functions));
  new Renames(program);

  function check(place: string, kind: RoutineKind, routine: Routine, me?: Type, parameters: readonly Parameter[] = []) {
    schema.enter(place, routine);
    const checker = new RoutineChecker(schema, kind, me);
    for (const { name, type } of parameters) checker.declare(name, { type, chain: 0 });
    checker.block(routine.body);
  }

  for (const definition of program.classes) {
    const { name, lets, rules, remove, scripts, onRemove } = definition;
    const me = { kind: 'ref', class: name } as const;
    schema.enter(`class ${name}`, definition);
    schema.index(scripts, 'scripts');
    if (remove || onRemove.length > 0) schema.refuseGlobal(me, 'removed');

    schema.enter(`the update of ${name}`, definition);
    const update = new RoutineChecker(schema, 'update', me);
    for (const assignment of lets) update.let(assignment);
    update.assign(me, rules, 'rules');
    for (const rule of rules) schema.writable(me, rule.name, rule.at);
    update.kind = 'remove';
    if (remove) update.expect(remove, BOOL, 'remove');

    for (const script of scripts) check(`script ${name} ${script.name ?? ''}`.trimEnd(), 'script', script, me);
    for (const routine of onRemove) check(`on remove ${name}`, 'onRemove', routine, me);
    for (const view of definition.views ?? []) {
      schema.enter(`view ${name}`, view);
      for (const field of view.fields ?? []) schema.field(me, field);
      const checker = new RoutineChecker(schema, 'view', me);
      checker.declare('viewer', { type: INT, chain: 0 });
      if (view.where) checker.expect(view.where, BOOL, 'the condition');
    }
  }
  for (const command of program.commands)
    check(`command ${command.name}`, 'command', command, undefined, command.parameters);
  for (const routine of program.start) check('start', 'start', routine);
}
