import type { ClassDefinition, Program, Routine, Statement } from './program.js';

const byName = (a: { name?: string }, b: { name?: string }): number =>
  (a.name ?? '') < (b.name ?? '') ? -1 : (a.name ?? '') > (b.name ?? '') ? 1 : 0;

/** Calls `visit` for each statement in the order written, with the number of `over`s around it. */
export function eachStatement(
  body: readonly Statement[],
  visit: (statement: Statement, depth: number) => void,
  depth = 0,
): void {
  for (const statement of body) {
    visit(statement, depth);
    if (statement.kind === 'if') eachStatement([...statement.then, ...statement.else], visit, depth);
    if (statement.kind === 'over') eachStatement(statement.body, visit, depth + 1);
  }
}

/** Classes by name, which is the order in which globals, all of key 0, act and fault. */
function classesByName(program: Program): ClassDefinition[] {
  return [...program.classes].sort(byName);
}

/**
 * Numbers statements so that source order is: the acting row's key, then this number, then the keys of the enclosing
 * `over` rows. Commands are not numbered: they act in the order in which they run.
 */
export function numberStatements(program: Program): Map<Statement, number> {
  const routines: Routine[] = [...program.start];
  for (const { scripts, onRemove } of classesByName(program)) routines.push(...[...scripts].sort(byName), ...onRemove);
  const numbers = new Map<Statement, number>();
  for (const { body } of routines) eachStatement(body, (statement) => numbers.set(statement, numbers.size));
  return numbers;
}
