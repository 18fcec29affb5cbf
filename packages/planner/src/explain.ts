import {
  checkProgram,
  isFieldPlugin,
  namedFunctions,
  readSums,
  type FieldPlugin,
  type FunctionSignature,
  type Position,
  type Program,
} from '@tercio/core';
import { Compiler } from './compile.js';
import { writePlan } from './plan/plan-writer.js';
import type { Plan } from './plan/plan.js';

/** The program's relational plan. `functions` are the plugins that its world would be given. */
export function planProgram(program: Program, functions: readonly (FunctionSignature | FieldPlugin)[] = []): Plan {
  checkProgram(program, functions);
  const copy = JSON.parse(JSON.stringify(program)) as Program;
  const { forms } = readSums(copy, functions.find(isFieldPlugin));
  const { lowering, outline } = new Compiler(copy, namedFunctions(functions), forms);
  return writePlan(lowering, outline);
}

/** A warning for each query in which every row must look at every row, whatever the indices. */
export function quadraticQueries(
  program: Program,
  functions: readonly (FunctionSignature | FieldPlugin)[] = [],
): { readonly message: string; readonly at?: Position }[] {
  const warnings = planProgram(program, functions).operators.flatMap(({ quadratic, at }) =>
    quadratic === undefined ? [] : [{ message: `This query is quadratic: ${quadratic}.`, at }],
  );
  // One query may be several operators, as a sum with `within` is when it is taken pair by pair.
  return [...new Map(warnings.map((warning, i) => [warning.at ? JSON.stringify(warning) : i, warning])).values()];
}
