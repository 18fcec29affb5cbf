// A behavior as a graph. No loop can go round without waiting, so in one tick a row takes one path, and no step twice.
import type { Expression, Position } from '../program/expression.js';
import type { Statement } from '../program/program.js';
import { BOOL, INT } from '../program/typing.js';
import type { DraftStatement } from './draft.js';
import { apply, namesRead, variable, whole } from './nodes.js';

export interface Edge {
  readonly from: Step;
  /** From a test: which way. */
  readonly holds?: boolean;
}

export type Step = { readonly inputs: Edge[] } & (
  | /** Statements that do not wait. */ { readonly kind: 'run'; readonly body: Statement[] }
  | { readonly kind: 'test'; readonly condition: Expression }
  /** Ends the tick at a place. The next begins at one of `wakes`. */
  | {
      readonly kind: 'pause';
      readonly place: number;
      readonly ticks?: Expression;
      readonly wakes: readonly Step[];
      readonly at?: Position;
    }
  /** Begins a tick at these places. Its one input, if any, is that the innermost `abort` did not happen. */
  | { readonly kind: 'wake'; readonly first: number; last: number; readonly isTimed?: boolean }
  | { readonly kind: 'join' }
);

type Loop = Extract<DraftStatement, { kind: 'while' | 'for' }>;

const blocksOf = (statement: DraftStatement): (readonly DraftStatement[])[] =>
  statement.kind === 'if' ? [statement.then, statement.else] : 'body' in statement ? [statement.body] : [];

export const allStatements = (body: readonly DraftStatement[]): DraftStatement[] =>
  body.flatMap((statement) => [statement, ...blocksOf(statement).flatMap(allStatements)]);

export const isBehaviorOnly = ({ kind }: DraftStatement): boolean => /^(wait|until|while|for|abort)$/.test(kind);

const constantOf = (node: Expression): number => (node.op === 'literal' ? Number(node.value) : NaN);
const isEndless = (loop: Loop): boolean => loop.kind === 'while' && constantOf(loop.condition) === 1;
const alwaysEnters = (loop: Loop): boolean => (loop.kind === 'for' ? constantOf(loop.count) > 0 : isEndless(loop));

/** Whether some path leads through the statements within one tick. */
function isInstant(body: readonly DraftStatement[]): boolean {
  return body.every((statement) => {
    if (statement.kind === 'if') return isInstant(statement.then) || isInstant(statement.else);
    if (statement.kind !== 'while' && statement.kind !== 'for') return statement.kind !== 'wait';
    return !isEndless(statement) && (!alwaysEnters(statement) || isInstant(statement.body));
  });
}

/** The loops that could go round without waiting, which a behavior must not have. */
export function instantLoops(body: readonly DraftStatement[]): DraftStatement[] {
  return allStatements(body).filter((each) => (each.kind === 'while' || each.kind === 'for') && isInstant(each.body));
}

/** The `let`s and temporary columns that these statements leave in scope. */
export const namesMade = (body: readonly Statement[]): string[] =>
  body.flatMap((each) =>
    each.kind === 'let' ? each.name : each.kind === 'over' ? each.columns.map((c) => c.name) : [],
  );

export class Flow {
  /** In the order of the text. */
  readonly steps: Step[] = [];
  /** What each step reads that an earlier one made. */
  readonly reads = new Map<Step, Set<string>>();
  /** The counters of `for` loops, which alone are set twice. */
  readonly counters = new Set<string>();
  /** A row starts at place 0, and the last place is the end. */
  private places = 0;

  constructor(body: readonly DraftStatement[]) {
    const start = this.add({ kind: 'wake', first: 0, last: 0, inputs: [] });
    const inputs = this.block(body, [{ from: start }], []);
    this.add({ kind: 'pause', place: ++this.places, wakes: [], inputs });
    const made = new Set(this.steps.flatMap((step) => (step.kind === 'run' ? namesMade(step.body) : [])));
    for (const step of this.steps) {
      const piece =
        step.kind === 'run' ? step.body : step.kind === 'test' ? step.condition : 'ticks' in step && step.ticks;
      const own = new Set(step.kind === 'run' ? namesMade(step.body).filter((name) => !this.counters.has(name)) : []);
      this.reads.set(step, new Set([...namesRead(piece || {})].filter((name) => made.has(name) && !own.has(name))));
    }
  }

  /** For each name that is read in a later tick than it is made, the pauses that it must outlast. */
  held(): Map<string, Step[]> {
    const before = new Map(
      this.steps.map((step) => [step, step.kind === 'wake' ? [] : step.inputs.map((e) => e.from)]),
    );
    const needs = new Map(this.steps.map((step) => [step, new Set<string>()]));
    const makes = new Map(this.steps.map((step) => [step, new Set(step.kind === 'run' ? namesMade(step.body) : [])]));
    for (const step of this.steps)
      if (step.kind === 'pause') for (const wake of step.wakes) before.get(wake)!.push(step);
    const pending = [...this.reads].flatMap(([step, names]) => [...names].map((name) => [step, name] as const));
    for (const [step, name] of pending) {
      if (needs.get(step)!.has(name)) continue;
      needs.get(step)!.add(name);
      for (const earlier of before.get(step)!) if (!makes.get(earlier)!.has(name)) pending.push([earlier, name]);
    }
    const held = new Map<string, Step[]>();
    for (const step of this.steps) {
      const later = step.kind === 'pause' ? step.wakes.flatMap((wake) => [...needs.get(wake)!]) : [];
      for (const name of new Set(later)) held.set(name, [...(held.get(name) ?? []), step]);
    }
    return held;
  }

  /** Each step after all that can come before it in a tick. */
  inRunningOrder(): Step[] {
    const done = new Set<Step>();
    const stack = this.steps.toReversed();
    for (let step = stack.at(-1); step; step = stack.at(-1)) {
      const earlier = step.inputs.find(({ from }) => !done.has(from));
      if (earlier) stack.push(earlier.from);
      else done.add(stack.pop()!);
    }
    return [...done];
  }

  private add<Added extends Step>(step: Added): Added {
    this.steps.push(step);
    return step;
  }

  /** Gives the edges for true and for false. */
  private test(condition: Expression, inputs: Edge[]): [Edge, Edge] {
    const from = this.add({ kind: 'test', condition, inputs });
    return [
      { from, holds: true },
      { from, holds: false },
    ];
  }

  private run(body: Statement[], inputs: Edge[]): Edge[] {
    return [{ from: this.add({ kind: 'run', body, inputs }) }];
  }

  /** `aborts` has, for each enclosing `abort`, the edge taken when it lets the body go on. Gives the edges out. */
  private block(body: readonly DraftStatement[], inputs: Edge[], aborts: readonly Edge[]): Edge[] {
    let plain: Statement[] | undefined;
    for (const statement of body) {
      if (allStatements([statement]).some(isBehaviorOnly)) {
        plain = undefined;
        inputs = this.statement(statement, inputs, aborts);
        continue;
      }
      if (!plain) inputs = this.run((plain = []), inputs);
      plain.push(statement as Statement);
    }
    return inputs;
  }

  private statement(statement: DraftStatement, inputs: Edge[], aborts: readonly Edge[]): Edge[] {
    switch (statement.kind) {
      case 'if': {
        const [yes, no] = this.test(statement.condition, inputs);
        return [...this.block(statement.then, [yes], aborts), ...this.block(statement.else, [no], aborts)];
      }
      case 'wait':
        return [
          this.pause(inputs, aborts, constantOf(statement.ticks) <= 1 ? undefined : statement.ticks, statement.at),
        ];
      case 'until': {
        const arrivals = [...inputs];
        const [yes, no] = this.test(statement.condition, arrivals);
        arrivals.push(this.pause([no], aborts, undefined, statement.at));
        return [yes];
      }
      case 'while': {
        const arrivals = [...inputs];
        const [yes, no] = isEndless(statement)
          ? [{ from: this.add({ kind: 'join', inputs: arrivals }) }]
          : this.test(statement.condition, arrivals);
        arrivals.push(...this.block(statement.body, [yes], aborts));
        return no ? [no] : [];
      }
      case 'for':
        return this.count(statement, inputs, aborts);
      default: {
        const { condition, body } = statement as Extract<DraftStatement, { kind: 'abort' }>;
        const [atOnce, enters] = this.test(condition, inputs);
        const wake = this.add({ kind: 'wake', first: this.places + 1, last: 0 as number, inputs: aborts.slice(-1) });
        const [later, goesOn] = this.test(condition, [{ from: wake }]);
        const ends = this.block(body, [enters], [...aborts, goesOn]);
        wake.last = this.places;
        return [atOnce, later, ...ends];
      }
    }
  }

  /** Gives the edge on which the behavior goes on. */
  private pause(inputs: Edge[], aborts: readonly Edge[], ticks: Expression | undefined, at?: Position): Edge {
    const place = ++this.places;
    const wake = this.add({ kind: 'wake', first: place, last: place, isTimed: !!ticks, inputs: aborts.slice(-1) });
    const wakes = [...aborts.map(({ from }) => from.inputs[0]!.from), wake];
    this.add({ kind: 'pause', place, ticks, wakes, inputs, at });
    return { from: wake };
  }

  private count(loop: Extract<DraftStatement, { kind: 'for' }>, inputs: Edge[], aborts: readonly Edge[]): Edge[] {
    const { variable: name, at } = loop;
    const [counter, limit] = [variable(name, INT), `${name} limit`];
    const more = apply('lt', BOOL, counter, variable(limit, INT));
    this.counters.add(name);
    const begin: Statement[] = [
      { kind: 'let', name: limit, value: loop.count, at },
      { kind: 'let', name, value: whole(0), at },
    ];
    const begun = this.run(begin, inputs);
    const [enters, skips] = alwaysEnters(loop) ? begun : this.test(more, begun);
    const top = this.add({ kind: 'join', inputs: [enters!] });
    const ends = this.block(loop.body, [{ from: top }], aborts);
    const advance: Statement = { kind: 'let', name, value: apply('add', INT, counter, whole(1)), at };
    const [again, leaves] = this.test(more, this.run([advance], ends));
    top.inputs.push(again);
    return skips ? [skips, leaves] : [leaves];
  }
}
