import type { Reporter } from '../diagnostics/reporter.js';
import type { Game } from './ast.js';
import { explain } from './explain-error.js';
import { ERROR, isContainer, isUnit, type Node } from './parse.js';
import { textOf } from './source-file.js';

const WORDS = /[\p{L}_][\p{L}\p{M}\d_]*/gu;
const CLOSED_STRING = /^"(?:[^"\\]|\\.)*"$/s;

/** The nearest node that is read or left out as a whole, or the container in which the error lies between such nodes. */
function ownerOf(node: Node): Node {
  let owner = node.parent!;
  while (!isUnit(owner) && !isContainer(owner)) owner = owner.parent!;
  return owner;
}

function collect(node: Node, errors: Node[], units: Node[]): void {
  if (isUnit(node)) units.push(node);
  if (node.type === ERROR || (node.type === 'String' && !CLOSED_STRING.test(textOf(node)))) errors.push(node);
  else for (const child of node.children) collect(child, errors, units);
}

/** A unit's text without that of the blocks or the class body in it. */
function headOf(unit: Node): { from: number; to: number } {
  return { from: unit.from, to: unit.children.find(isContainer)?.from ?? unit.to };
}

/**
 * Reports the syntax errors in a file, and gives the units that cannot be trusted. The parser may repair one slip in
 * several steps and split a statement in two as it does, so errors count as one until a `;` or a line's end parts them.
 */
export function reportSyntaxErrors(program: Node, game: Game, reporter: Reporter): Set<Node> {
  const { file } = program;
  const errors: Node[] = [];
  const units: Node[] = [];
  collect(program, errors, units);
  const damaged = new Set<Node>();
  const noteNames = (range: { from: number; to: number }): void => {
    for (const [word] of textOf(file.span(range)).matchAll(WORDS)) game.damagedNames.add(word.normalize());
  };

  const reported = new Set<Node>();
  let quietUntil = -1;
  let unitPlace = 0;
  for (const error of errors) {
    const owner = ownerOf(error);
    const isNew = error.from > quietUntil && !reported.has(owner);
    const explanation = isNew ? explain(error, owner) : undefined;
    if (explanation)
      reporter[explanation.fatal ? 'stop' : 'error'](explanation.span, explanation.message, explanation.fix);
    if (explanation?.harmless) continue;
    if (isUnit(owner)) {
      damaged.add(owner);
      reported.add(owner);
    }
    noteNames(error);
    if (error.to < quietUntil) continue;
    const rest = /[^;\r\n]*;?/y;
    rest.lastIndex = Math.max(error.to - Number(error.to > error.from), explanation?.span.from ?? 0);
    rest.test(file.text);
    quietUntil = rest.lastIndex;
    // What starts in the rest of a broken statement is only a piece of it.
    for (; unitPlace < units.length && units[unitPlace]!.from < quietUntil; unitPlace++) {
      const unit = units[unitPlace]!;
      if (unit.from >= error.from && !/\{\s*$/.test(file.text.slice(error.to, unit.from))) damaged.add(unit);
    }
  }
  for (const unit of damaged) noteNames(headOf(unit));
  return damaged;
}
