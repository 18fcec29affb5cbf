// A guard is an int expression that is 0 unless evaluating a piece of a script looks further than the reach. Where the
// text shows that it never does, the guard is the literal 0 and costs nothing.
import { TercioError, type Binding, type Expression, type Position } from '@tercio/core';
import { conjunctsOf } from '@tercio/core/executor';
import type { Positions } from '../settings.js';
import type { CensusOffice } from './census.js';
import { Extents } from './extent.js';
import { BOOL, classOf, elementOf, INT, isApply, isQuery, operandsOf } from './graph.js';
import type { Graph, Node } from './graph.js';
import type { Step } from './inline.js';

/** A place in the script that is checked as the game runs. A guard gives FIRST_SITE less the site's number. */
export interface Site {
  /** Such as "this query of Unit". */
  readonly what: string;
  readonly at?: Position;
}

export const FIRST_SITE = 1 << 30;

/** What the guards of all classes share, and what they find. */
export interface Survey {
  readonly graph: Graph;
  readonly positions: Positions;
  readonly office: CensusOffice;
  /** The reach, which may not be known yet. */
  readonly reach: Expression;
  readonly sites: Site[];
  /** The queries whose range the text shows. */
  readonly ranges: (Site & { readonly most: number })[];
  /** Effects, as `Class.name`, that a row gives to another, and that a row reads of another. */
  readonly given: Set<string>;
  readonly read: Set<string>;
  /** References and sets of `me` that must stay within reach, since a query looks for the rows that hold it. */
  readonly leashes: Set<Expression>;
}

const ADVICE = {
  range: 'Add a range, such as `&& dist(u.pos, me.pos) <= 50`',
  shared:
    'It can take COUNT, SUM, AVG, MIN, MAX, PRODUCT, ARGMIN or ARGMAX of their own fields, and receive their effects',
};

/** The guards of one class's scripts and rules. */
export class Guards {
  private readonly survey: Survey;
  private readonly graph: Graph;
  private readonly me: Expression;
  private readonly extents: Extents;
  private readonly known = new Map<Expression, Expression>();
  private readonly checkedRows = new Map<Expression, Expression>();
  /** The plugin's function whose argument is being looked at. */
  private calling: string | undefined;

  constructor(survey: Survey, me: Expression) {
    const { graph, office } = (this.survey = survey);
    this.graph = graph;
    this.me = me;
    this.extents = new Extents(graph, survey.positions, me, {
      strayOf: (condition, member) => {
        const stray = this.strayOf(condition, member);
        // A test for strays may look at rows that are absent, and needs no guard itself.
        if (stray) this.known.set(stray, graph.zero);
        return stray;
      },
      extreme: (which, value, member) => {
        const binding = { variable: member.name, from: this.tableOf(member) };
        return office.take(graph.make({ op: 'aggregate', function: which, ...binding, value, type: value.type }), me);
      },
    });
  }

  steps(steps: readonly Step[]): Expression {
    return this.any(steps.map((step) => this.step(step)));
  }

  leash(held: Expression): Expression {
    const what = `its ${(held as Node<'field'>).name}, by which another row's query finds it,`;
    return this.check(held.type.kind === 'set' ? this.hasStray(held) : this.isStray(held), what, held.at);
  }

  any(guards: readonly Expression[]): Expression {
    return this.graph.fold('max', this.graph.zero, guards);
  }

  private when(condition: Expression, guard: Expression, otherwise = this.graph.zero): Expression {
    return this.graph.choose(condition, guard, otherwise, INT);
  }

  private isPlaced({ type }: Expression): boolean {
    return this.survey.positions.has(classOf(type)!);
  }

  private tableOf({ type }: Expression): Expression {
    const name = classOf(type)!;
    return this.graph.make({ op: 'table', class: name, type: { kind: 'set', element: { kind: 'ref', class: name } } });
  }

  private refuse(message: string, at: Position | undefined): never {
    throw new TercioError(`${message}.`, { code: 'reach', at });
  }

  private expectPlace(rows: Expression, at: Position | undefined): void {
    if (this.isPlaced(this.me)) return;
    const [actor, name] = [classOf(this.me.type), classOf(rows.type)];
    this.refuse(`${actor} has no position, so no ${name} is within its reach. ${ADVICE.shared}`, at);
  }

  private check(isBroken: Expression, what: string, at: Position | undefined): Expression {
    if (isBroken === this.graph.false) return this.graph.zero;
    return this.when(isBroken, this.graph.literal(FIRST_SITE - (this.survey.sites.push({ what, at }) - 1)));
  }

  private step(step: Step): Expression {
    if (step.kind === 'over') return this.visit(step, step.at, this.actsIf(step.body), () => this.steps(step.body));
    if (step.kind === 'if')
      return this.any([
        this.of(step.condition),
        this.when(step.condition, this.steps(step.then), this.steps(step.else)),
      ]);
    const { target, values, at } = step;
    if (target && target.row !== this.me) this.survey.given.add(`${classOf(target.row.type)}.${target.name}`);
    return this.any([...(target ? [this.follow(target.row, at)] : []), ...values.map((value) => this.of(value))]);
  }

  /** Without this, the steps do nothing. So an `if` in an `over` can give its range. */
  private actsIf(steps: readonly Step[]): Expression {
    const { graph } = this;
    const acts = (step: Step): Expression => {
      if (step.kind !== 'if') return graph.true;
      const [then, otherwise] = [this.actsIf(step.then), this.actsIf(step.else)];
      if (then === otherwise) return then;
      return graph.or(graph.and(step.condition, then), graph.and(graph.not(step.condition), otherwise));
    };
    return graph.or(...steps.map(acts));
  }

  private of(node: Expression): Expression {
    if (!this.known.has(node)) this.known.set(node, this.derive(node));
    return this.known.get(node)!;
  }

  private derive(node: Expression): Expression {
    const { graph } = this;
    const { at } = node;
    if ('row' in node && node.op !== 'key') {
      if (node.op !== 'field' && node.row !== this.me) this.survey.read.add(`${classOf(node.row.type)}.${node.name}`);
      return this.follow(node.row, at);
    }
    if (node.op === 'aggregate') {
      if (node.within && this.isPlaced(node.from)) {
        const reason = `A sum with \`within\` depends on every ${classOf(node.from.type)}, so zones cannot take it`;
        this.refuse(`${reason}. Give the sum a range in its place`, at);
      }
      const body = (): Expression => this.of(node.value ?? graph.zero);
      return this.any([this.of(node.limit ?? graph.zero), this.visit(node, at, graph.true, body)]);
    }
    if (node.op === 'filter') return this.visit(node, at);
    const whole = (from: Expression): Expression =>
      this.visit({ variable: graph.variable(elementOf(from)).name, from }, at);
    if (this.isPlaced(node) && isQuery(node) && !isApply(node, 'union', 'choose')) return whole(node);
    if (node.op === 'call') {
      // A plugin is given the fields of a set's rows.
      const argument = (each: Expression): Expression => {
        this.calling = each.type.kind === 'set' ? node.name : undefined;
        const guard = this.calling && this.isPlaced(each) ? whole(each) : this.of(each);
        this.calling = undefined;
        return guard;
      };
      return this.any(node.args.map(argument));
    }
    const [a, b, c] = operandsOf(node) as [Expression, Expression, Expression];
    if (isApply(node, 'and')) return this.any([this.of(a), this.when(a, this.of(b))]);
    if (isApply(node, 'or')) return this.any([this.of(a), this.when(a, graph.zero, this.of(b))]);
    if (isApply(node, 'choose')) return this.any([this.of(a), this.when(a, this.of(b), this.of(c))]);
    if (isApply(node, 'in') && this.isPlaced(b) && isQuery(b)) {
      const member = graph.variable(elementOf(b));
      const hasRange = this.isPlaced(this.me) && this.extents.of(graph.isIn(member, b), member);
      if (!hasRange) return this.any([this.follow(a, at), this.of(graph.isIn(a, b))]);
    }
    return this.any(operandsOf(node).map((each) => this.of(each)));
  }

  /** The guard of reading a row, or of giving it an effect. */
  private follow(row: Expression, at: Position | undefined): Expression {
    if (!this.isPlaced(row)) return this.of(row);
    this.expectPlace(row, at);
    if (!this.checkedRows.has(row)) {
      const what = `this reference to ${classOf(row.type)}`;
      this.checkedRows.set(row, this.any([this.of(row), this.check(this.isStray(row), what, at)]));
    }
    return this.checkedRows.get(row)!;
  }

  /** Whether a reference is to a row out of reach. What a query found is not, since the query has a guard of its own. */
  private isStray(row: Expression): Expression {
    const { graph } = this;
    if (['me', 'variable', 'literal', 'aggregate'].includes(row.op)) return graph.false;
    if (isApply(row, 'choose'))
      return graph.choose(row.args[0]!, this.isStray(row.args[1]!), this.isStray(row.args[2]!));
    const isPresent = graph.apply('in', BOOL, row, this.tableOf(row));
    return graph.and(
      graph.isSomething(row),
      graph.not(graph.and(isPresent, this.extents.isWithin(row, this.survey.reach))),
    );
  }

  private hasStray(set: Expression): Expression {
    const { graph } = this;
    if (set.op === 'aggregate' && set.function === 'lowest') return graph.false;
    if (isApply(set, 'set')) return graph.or(...set.args.map((row) => this.isStray(row)));
    const member = graph.variable(elementOf(set));
    const where = this.extents.isWithin(member, this.survey.reach);
    const near = graph.make({ op: 'aggregate', function: 'count', variable: member.name, from: set, where, type: INT });
    return graph.apply('ne', BOOL, near, graph.apply('size', INT, set));
  }

  private strayOf({ operator, args }: Node<'apply'>, member: Node<'variable'>): Expression | undefined {
    const { graph, me } = this;
    if (operator !== 'eq' && operator !== 'in') return undefined;
    for (const [a, b] of (operator === 'eq' ? [args, args.toReversed()] : [args]) as [Expression, Expression][]) {
      if (a === member && !graph.uses(b, member) && !isQuery(b))
        return operator === 'eq' ? this.isStray(b) : this.hasStray(b);
      if (a !== me || (b.op !== 'field' && b.op !== 'effect') || b.row !== member) continue;
      this.survey.leashes.add(graph.make({ ...b, row: graph.make({ op: 'me', type: member.type }) }));
      return graph.false;
    }
    return undefined;
  }

  /** The guard of a binding, which matters only for the members that also meet `acts`. */
  private visit(
    binding: Binding,
    at: Position | undefined,
    acts = this.graph.true,
    body?: () => Expression,
  ): Expression {
    const { graph } = this;
    if (acts === graph.false) return graph.zero;
    const member = graph.memberOf(binding);
    const isPlaced = this.isPlaced(member);
    const from = isPlaced ? this.tableOf(member) : binding.from;
    const condition = graph.and(isPlaced ? graph.selects(binding) : (binding.where ?? graph.true), acts);
    const guards = [isPlaced ? this.range(condition, member, at) : this.of(from)];
    // A part of the condition is checked for the rows that the safe parts let through, in whatever order they stand.
    const conjuncts = conjunctsOf(condition);
    const risky = conjuncts.filter((each) => graph.uses(this.of(each), member));
    const safe = conjuncts.filter((each) => !risky.includes(each));
    const gate = graph.and(...safe.filter((each) => !graph.uses(each, member)));
    guards.push(this.of(gate), this.when(gate, this.any(safe.map((each) => this.of(each)))));
    const rest = graph.and(...risky);
    const value = this.any([this.of(rest), this.when(rest, body?.() ?? graph.zero)]);
    if (value === graph.zero) return this.any(guards);
    if (isPlaced && !this.extents.of(graph.and(...safe), member))
      safe.push(this.extents.isWithin(member, this.survey.reach));
    const each = { variable: member.name, from, where: graph.and(...safe), value };
    const worst = graph.make({ op: 'aggregate', function: 'max', ...each, type: INT });
    return this.any([...guards, graph.apply('max', INT, worst, graph.zero)]);
  }

  /** The guard of a query's range. */
  private range(condition: Expression, member: Node<'variable'>, at: Position | undefined): Expression {
    const { graph, calling } = this;
    const name = classOf(member.type)!;
    this.calling = undefined;
    this.expectPlace(member, at);
    const extents = this.extents.of(condition, member);
    if (!extents) {
      const subject = calling ? `${calling}() is given every ${name}` : `This query may match any ${name}`;
      const shared = `or give ${name} the position null, so that every zone holds all of it`;
      this.refuse(
        `${subject}, however far away, and a zone holds only those within reach. ${ADVICE.range}, ${shared}`,
        at,
      );
    }
    const what = `this query of ${name}`;
    const open = extents.filter(({ most, value }) => most === Infinity && value !== graph.zero);
    for (const { most } of extents) if (most < Infinity) this.survey.ranges.push({ what, at, most });
    const isInside = graph.and(...open.map(({ value }) => graph.apply('le', BOOL, value, this.survey.reach)));
    return this.any([...open.map(({ value }) => this.of(value)), this.check(graph.not(isInside), what, at)]);
  }
}
