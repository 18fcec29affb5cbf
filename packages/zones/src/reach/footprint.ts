import type { Binding, Expression, Program } from '@tercio/core';
import { conjunctsOf, eachStatement } from '@tercio/core/executor';
import { classOf, elementOf, Graph, isApply, isBinder, isQuery, operandsOf, reachable } from './graph.js';
import { Inliner, type Step } from './inline.js';
import { spellWhole } from './spell.js';

/** A command's search of a class. No row that fails `where` can match, whatever the commands before it did. */
export interface Scan {
  readonly class: string;
  readonly variable: string;
  /** It may also read the command's arguments and its sender. */
  readonly where: Expression;
}

/** The rows that a command can touch, besides those that its arguments name. */
export interface Footprint {
  readonly scans: readonly Scan[];
  /** The fields that hold references and that it reads, as `Class.name`. */
  readonly follows: readonly string[];
  /** The longest chain of references that it can follow, if no command changes them. */
  readonly depth: number;
  /** The fields that it sets. */
  readonly sets: readonly string[];
}

export const holdsRows = ({ type }: Pick<Expression, 'type'>): boolean =>
  ('element' in type ? type.element : type).kind === 'ref';

/** By command. */
export function findFootprints(program: Program): Map<string, Footprint> {
  const setsOf = program.commands.map(({ body }) => {
    const fields: string[] = [];
    eachStatement(body, (each) => void (each.kind === 'set' && fields.push(`${classOf(each.row.type)}.${each.name}`)));
    return fields;
  });
  const mutable = new Set(setsOf.flat());

  const footprints = program.commands.map(({ name, body, parameters }, place): [string, Footprint] => {
    const graph = new Graph();
    const scans: Scan[] = [];
    const follows: string[] = [];
    const seen = new Set<Expression>();

    function search(binding: Binding): void {
      const member = graph.memberOf(binding);
      if (!isQuery(binding.from)) return [binding.from, binding.where ?? graph.true].forEach(visit);
      // A zone can test this on a row of its own, before any command runs.
      const isSettled = (part: Expression): boolean => {
        if (part.op === 'variable')
          return part === member || (parameters.some((each) => each.name === part.name) && !holdsRows(part));
        if (part.op === 'field') return part.row === member && !mutable.has(`${classOf(member.type)}.${part.name}`);
        return ['literal', 'apply', 'key', 'sender', 'tick', 'dt'].includes(part.op);
      };
      const condition = graph.selects(binding);
      const settled = conjunctsOf(condition).filter((each) => [...reachable([each])].every(isSettled));
      scans.push({
        class: classOf(member.type)!,
        variable: member.name,
        where: spellWhole(graph, graph.and(...settled)),
      });
      visit(condition);
    }

    function visit(node: Expression): void {
      if (seen.has(node)) return;
      seen.add(node);
      if (node.op === 'field' && holdsRows(node)) follows.push(`${classOf(node.row.type)}.${node.name}`);
      if (isBinder(node)) {
        search(node);
        if (node.op === 'aggregate') [node.value ?? graph.zero, node.limit ?? graph.zero].forEach(visit);
      } else if (node.op === 'table') search({ variable: graph.variable(elementOf(node)).name, from: node });
      else if (isApply(node, 'in') && isQuery(node.args[1]!))
        [node.args[0]!, graph.isIn(node.args[0]!, node.args[1]!)].forEach(visit);
      else operandsOf(node).forEach(visit);
    }

    function walk(step: Step): void {
      if (step.kind === 'use') return [step.target?.row ?? graph.zero, ...step.values].forEach(visit);
      if (step.kind === 'over') search(step);
      else visit(step.condition);
      (step.kind === 'over' ? step.body : [...step.then, ...step.else]).forEach(walk);
    }

    new Inliner(graph, program).routine(body, parameters).forEach(walk);
    return [name, { scans, follows, depth: follows.length, sets: setsOf[place]! }];
  });
  return new Map(footprints);
}
