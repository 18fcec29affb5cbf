// A behavior becomes a script in two parts. The first works out, with `let`s alone, which steps the row takes in this
// tick. The second holds each statement once, under an `if`, in the order written, which is its source order.
import { TercioError } from '../errors.js';
import type { Expression, Position } from '../program/expression.js';
import type { Statement } from '../program/program.js';
import type { Type } from '../program/types.js';
import { BOOL, INT, NUMBER } from '../program/typing.js';
import type { Draft, DraftScript, DraftStatement } from './draft.js';
import { allStatements, Flow, instantLoops, isBehaviorOnly, namesMade, type Edge, type Step } from './flow.js';
import type { Cell, HiddenState } from './hidden.js';
import { baseName, behaviorNames } from './names.js';
import { apply, choose, literal, logic, namesRead, not, variable, whole, zero } from './nodes.js';

/** A longer wait is as good as endless, and this one can be stored and counted down. */
const MAX_WAIT_TICKS = 2 ** 52;

type Let = Extract<Statement, { kind: 'let' }>;
type Run = Extract<Step, { kind: 'run' }>;

/** It leaves out names and capacities, which a new program may change under a value. */
const kindOf = (type: Type): string => ('element' in type ? `${type.kind} ${type.element.kind}` : type.kind);
const only = (condition: Expression, then: Statement[], at?: Position): Statement => ({
  kind: 'if',
  condition,
  then,
  else: [],
  at,
});

/** The statements without those that give, spawn or emit. */
function withoutOutputs(body: readonly Statement[]): Statement[] {
  return body.flatMap((each): Statement | [] => {
    if (each.kind === 'if') return { ...each, then: withoutOutputs(each.then), else: withoutOutputs(each.else) };
    if (each.kind === 'over') return { ...each, body: withoutOutputs(each.body) };
    return each.kind === 'let' || each.kind === 'fill' ? each : [];
  });
}

/** The waits and what they stand in, and nothing else. */
function outline(body: readonly DraftStatement[]): unknown[] {
  return body
    .filter((each) => allStatements([each]).some(isBehaviorOnly))
    .map((each) => [
      each.kind,
      each.kind === 'if' ? [each.then, each.else].map(outline) : 'body' in each && outline(each.body),
    ]);
}

class Expansion {
  private readonly draft: Draft;
  private readonly flow: Flow;
  private readonly held: Map<string, Step[]>;
  /** The first `let` of each name. */
  private readonly lets = new Map<string, Let>();
  private readonly cells = new Map<string, Cell>();
  private readonly place: Cell;
  private readonly ticksLeft: Cell | undefined;
  private readonly numbers: ReadonlyMap<Step, number>;
  private readonly path: Statement[] = [];
  private readonly shared: ReadonlySet<string>;
  private readonly fixed = new Set<string>();

  constructor({ name, body, at }: DraftScript, hidden: HiddenState, draft: Draft) {
    this.draft = draft;
    this.flow = new Flow(body);
    const { steps, reads } = this.flow;
    this.numbers = new Map(steps.map((step, i) => [step, i]));
    this.shared = new Set([...reads.values()].flatMap((names) => [...names]));
    for (const each of steps.flatMap((step) => (step.kind === 'run' ? step.body : [])))
      if (each.kind === 'let' && !this.lets.has(each.name)) this.lets.set(each.name, each);
    for (const each of this.lets.values()) this.fix(each);

    this.held = this.flow.held();
    const column = [...this.held.keys()].find((each) => !this.lets.has(each));
    if (column) refuse(`the temporary column ${baseName(column)} cannot outlast a wait; fill it again`, name, at);
    const kept = [...this.lets.values()].filter((each) => this.held.has(each.name) && !this.fixed.has(each.name));
    // Places and kept values mean something only to a behavior of this shape. After another edit it starts afresh.
    const placesOf = (each: Let) => this.held.get(each.name)!.flatMap((step) => ('place' in step ? step.place : []));
    const shape = [outline(body), kept.map((each) => [baseName(each.name), kindOf(each.value.type), placesOf(each)])];
    const names = behaviorNames(name!, shape);
    this.place = hidden.cell(names.place, INT, at);
    if (steps.some((step) => step.kind === 'pause' && step.ticks)) {
      const countDown = (left: Expression) => apply('max', NUMBER, apply('sub', NUMBER, left, whole(1)), whole(0));
      this.ticksLeft = hidden.cell(names.ticksLeft, NUMBER, at, countDown);
    }
    // Text that nothing reaches may read a name before any step binds it.
    for (const [text, { value }] of this.lets)
      if (this.shared.has(text) && !this.fixed.has(text)) this.bind(text, this.zero(value.type));
    kept.forEach((each, i) => {
      const { type } = each.value;
      // A set that is no longer needed would still count towards the limit on stored members.
      const isNeeded = logic(
        'or',
        placesOf(each).map((place) => this.isAt(place, place)),
      );
      const idle = type.kind === 'set' ? (old: Expression) => choose(isNeeded, old, this.zero(type)) : undefined;
      const cell = hidden.cell(names.kept(baseName(each.name), i, placesOf(each)), type, each.at ?? at, idle);
      this.cells.set(each.name, cell);
      this.bind(each.name, cell.value);
    });
  }

  statements(): Statement[] {
    for (const step of this.flow.inRunningOrder()) this.follow(step);
    return [...this.path, ...this.flow.steps.flatMap((step) => this.act(step)), ...this.save()];
  }

  private zero(type: Type): Expression {
    return zero(type, this.draft.enums);
  }

  private bind(name: string, value: Expression, at?: Position): void {
    this.path.push({ kind: 'let', name, value, at });
  }

  /** Binds at the top a name whose value never changes. It needs no column, and a global could not be put in one. */
  private fix({ name, value }: Let): void {
    const { type } = value;
    const isGlobal = type.kind === 'ref' && this.draft.classes.some((each) => each.global && each.name === type.class);
    if (!isGlobal && (this.flow.counters.has(name) || !['literal', 'me', 'dt'].includes(value.op))) return;
    this.fixed.add(name);
    this.bind(name, isGlobal ? { op: 'global', class: type.class, type } : value);
  }

  private isAt(first: number, last: number): Expression {
    const { value } = this.place;
    if (first === last) return apply('eq', BOOL, value, whole(first));
    return logic('and', [apply('ge', BOOL, value, whole(first)), apply('le', BOOL, value, whole(last))]);
  }

  private named(what: string, step: Step, type: Type = BOOL): Extract<Expression, { op: 'variable' }> {
    return { op: 'variable', name: `${what}#step ${this.numbers.get(step)}`, type };
  }

  private isReached(step: Step): Expression {
    return this.named('reached', step);
  }

  private isTaken({ from, holds }: Edge): Expression {
    if (holds === undefined) return this.isReached(from);
    const passed = this.named('passed', from);
    return holds ? passed : logic('and', [this.isReached(from), not(passed)]);
  }

  private follow(step: Step): void {
    const inputs = step.inputs.map((edge) => this.isTaken(edge));
    if (step.kind === 'wake') {
      inputs.unshift(this.isAt(step.first, step.last));
      if (step.isTimed) inputs.push(apply('eq', BOOL, this.ticksLeft!.value, whole(0)));
    }
    this.bind(this.named('reached', step).name, logic(step.kind === 'wake' ? 'and' : 'or', inputs));
    if (step.kind === 'test')
      return this.bind(this.named('passed', step).name, logic('and', [this.isReached(step), step.condition]));
    // A later step of this tick may bind a name again, so the second part needs the value that it had here.
    for (const name of this.changing(step)) this.bind(this.named(name, step).name, this.current(name));
    if (step.kind === 'run') this.share(step);
  }

  private current(name: string): Expression {
    return variable(name, this.lets.get(name)!.value.type);
  }

  private changing(step: Step): string[] {
    return [...this.flow.reads.get(step)!].filter((name) => this.cells.has(name));
  }

  /** Works out what a run leaves for other steps. */
  private share(run: Run): void {
    const needed = new Set<string>();
    const chosen: Statement[] = [];
    for (const each of run.body.toReversed()) {
      if (!namesMade([each]).some((name) => this.shared.has(name) || needed.has(name))) continue;
      chosen.unshift(each);
      for (const name of namesRead(each)) needed.add(name);
    }
    const reached = this.isReached(run);
    for (const each of withoutOutputs(chosen)) {
      if (each.kind === 'over') this.path.push({ ...each, where: logic('and', [reached, each.where ?? []].flat()) });
      if (each.kind !== 'let' || this.fixed.has(each.name)) continue;
      const { name, value, at } = each;
      if (this.cells.has(name)) this.bind(name, choose(reached, value, this.current(name)), at);
      // A set that stays a plain query can use an index.
      else this.bind(name, value.type.kind === 'set' ? value : choose(reached, value, this.zero(value.type)), at);
    }
  }

  private act(step: Step): Statement[] {
    let body: Statement[] = [];
    if (step.kind === 'run' && step.body.some(({ kind }) => kind !== 'let')) body = step.body;
    if (step.kind === 'pause') body = [this.place.give(whole(step.place))];
    if (step.kind === 'pause' && step.ticks) {
      const name = 'ticks#waited';
      const ticks = variable(name, INT);
      const left = apply('sub', INT, apply('min', INT, ticks, whole(MAX_WAIT_TICKS)), whole(1));
      body.push(
        { kind: 'let', name, value: step.ticks, at: step.at },
        this.ticksLeft!.give(choose(apply('gt', BOOL, ticks, whole(1)), left, literal(0, INT))),
      );
    }
    if (body.length === 0) return [];
    const earlier = this.changing(step).map((name): Statement => {
      return { kind: 'let', name, value: this.named(name, step, this.current(name).type) };
    });
    return [only(this.isReached(step), [...earlier, ...body])];
  }

  /** Stores each value that was made in this tick and is needed in a later one. */
  private save(): Statement[] {
    const anyOf = (steps: readonly Step[]) =>
      logic(
        'or',
        steps.map((step) => this.isReached(step)),
      );
    return [...this.cells].map(([name, cell]) => {
      const makers = this.flow.steps.filter((step) => step.kind === 'run' && namesMade(step.body).includes(name));
      return only(logic('and', [anyOf(makers), anyOf(this.held.get(name)!)]), [cell.give(this.current(name))]);
    });
  }
}

function refuse(message: string, behavior: string | undefined, at: Position | undefined): never {
  throw new TercioError(`In behavior ${behavior}: ${message}.`, { code: 'program', at });
}

/** The script that does what a behavior does in each tick. The behavior's `when`s are already expanded. */
export function expandBehavior(behavior: DraftScript, hidden: HiddenState, draft: Draft): Statement[] {
  const [loop] = instantLoops(behavior.body);
  if (loop) refuse('a loop can go round without waiting; put a yield or a wait on every path', behavior.name, loop.at);
  return new Expansion(behavior, hidden, draft).statements();
}

/** The `let`s and temporary columns that are read in a later tick than they are made. */
export const namesHeld = (body: readonly DraftStatement[]): Set<string> => new Set(new Flow(body).held().keys());
