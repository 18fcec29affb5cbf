// How far from the acting row a condition lets another row be.
import type { Expression } from '@tercio/core';
import type { Positions } from '../settings.js';
import { addForms, constantForm, Forms, isVector, scaleForm, type Form } from './forms.js';
import { BOOL, classOf, isApply, NUMBER, reachable, type Graph, type Node } from './graph.js';

/** How far a matching row can be in one direction. */
interface Extent {
  /** What the text alone shows. It may be infinite. */
  readonly most: number;
  /** What it is for this actor in this tick. */
  readonly value: Expression;
}

/** What the rest of the analysis knows. */
interface Surroundings {
  /** For a condition that lets through only rows that are named somewhere: when one of those is out of reach. */
  strayOf(condition: Node<'apply'>, member: Node<'variable'>): Expression | undefined;
  /** The least or the greatest that a value of the member is, in the whole world. */
  extreme(which: 'min' | 'max', value: Expression, member: Node<'variable'>): Expression | undefined;
}

interface Probe {
  readonly member: Node<'variable'>;
  readonly axis: number;
  readonly sign: number;
}

const FLIPPED = { lt: 'ge', le: 'gt', gt: 'le', ge: 'lt', eq: 'ne', ne: 'eq' } as const;

export class Extents {
  private readonly graph: Graph;
  private readonly forms: Forms;
  private readonly positions: Positions;
  private readonly me: Expression;
  /** Further than any reach. */
  private readonly endless: Expression;
  private readonly surroundings: Surroundings;
  /** For each coordinate of an enclosing query's row: the actor's on that axis, and how far apart they can be. */
  private readonly spans = new Map<Expression, { readonly centre: Expression; readonly span: number }>();

  constructor(graph: Graph, positions: Positions, me: Expression, surroundings: Surroundings) {
    this.graph = graph;
    this.forms = new Forms(graph);
    this.positions = positions;
    this.me = me;
    this.endless = graph.literal(Number.MAX_VALUE);
    this.surroundings = surroundings;
  }

  /** One for each direction, or undefined if the condition leaves any open. Queries inside this one learn from it. */
  of(condition: Expression, member: Node<'variable'>): Extent[] | undefined {
    const extents: Extent[] = [];
    for (const [axis, coordinate] of this.coordinates(member).entries()) {
      const [low, high] = [-1, 1].map((sign) => this.extent(condition, true, { member, axis, sign }));
      if (!low || !high) return undefined;
      this.spans.set(coordinate, { centre: this.coordinates(this.me)[axis]!, span: Math.max(low.most, high.most) });
      extents.push(low, high);
    }
    return extents;
  }

  /** Whether a row that is present lies within this distance of the actor on each axis. */
  isWithin(row: Expression, distance: Expression): Expression {
    const { graph } = this;
    const centre = this.coordinates(this.me);
    const gaps = this.coordinates(row).map((each, axis) => graph.apply('sub', NUMBER, each, centre[axis]!));
    return graph.and(...gaps.map((gap) => graph.apply('le', BOOL, graph.apply('abs', NUMBER, gap), distance)));
  }

  private coordinates(row: Expression): Expression[] {
    return this.positions
      .get(classOf(row.type)!)!
      .map(({ field: { name, type }, lane }) =>
        this.forms.lane(this.graph.make({ op: 'field', row, name, type }), lane),
      );
  }

  private readsPlace(term: Expression, member: Expression): boolean {
    const parts = reachable([term]);
    return this.coordinates(member).some((each) => parts.has(isApply(each, 'x', 'y') ? each.args[0]! : each));
  }

  private tightest(extents: readonly (Extent | undefined)[]): Extent | undefined {
    const [first, ...rest] = extents.filter((each) => each !== undefined);
    return rest.reduce(
      (a, b) => ({ most: Math.min(a!.most, b.most), value: this.graph.apply('min', NUMBER, a!.value, b.value) }),
      first,
    );
  }

  private extent(condition: Expression, holds: boolean, probe: Probe): Extent | undefined {
    const { graph, forms } = this;
    if (condition === graph.literal(!holds)) return { most: 0, value: graph.zero };
    if (condition.op !== 'apply' || !graph.uses(condition, probe.member)) return undefined;
    const [a, b, c] = condition.args as [Expression, Expression, Expression];
    if (condition.operator === 'not') return this.extent(a, !holds, probe);
    if (condition.operator === 'choose') {
      const [then, otherwise] = [b, c].map((each) => (holds ? each : graph.not(each))) as [Expression, Expression];
      return this.extent(graph.or(graph.and(a, then), graph.and(graph.not(a), otherwise)), true, probe);
    }
    if (isApply(condition, 'and', 'or')) {
      const [first, second] = [a, b].map((each) => this.extent(each, holds, probe));
      if ((condition.operator === 'or') === holds) {
        if (!first || !second) return undefined;
        return {
          most: Math.max(first.most, second.most),
          value: graph.apply('max', NUMBER, first.value, second.value),
        };
      }
      // A part that is the same for all rows may rule them all out, as `target != null` does.
      const gate = [a, b].find((each) => !graph.uses(each, probe.member)) ?? graph.literal(holds);
      const best = this.tightest([first, second]);
      return best && { ...best, value: graph.choose(holds ? gate : graph.not(gate), best.value, graph.zero, NUMBER) };
    }
    const named = condition.operator as keyof typeof FLIPPED;
    const operator = holds ? named : FLIPPED[named];
    const stray =
      holds || operator === 'eq' ? this.surroundings.strayOf({ ...condition, operator }, probe.member) : undefined;
    if (stray) return { most: Infinity, value: graph.choose(stray, this.endless, graph.zero) };
    if (!Object.hasOwn(FLIPPED, named) || operator === 'ne') return undefined;
    if (!['int', 'number', 'vec2', 'vec3'].includes(a.type.kind)) return undefined;
    const difference = addForms(forms.of(forms.lane(a, probe.axis)), forms.of(forms.lane(b, probe.axis)), -1);
    const signs = operator === 'eq' ? [1, -1] : operator.startsWith('l') ? [1] : [-1];
    const best = this.tightest(signs.map((sign) => this.solve(scaleForm(difference, sign), probe)));
    if (!best || holds || operator === 'eq') return best;
    // "Not greater" also holds of NaN, which lets in a row from any distance.
    const isFinite = this.areFinite([a, b], probe.member);
    if (isFinite === graph.true) return best;
    return isFinite && { most: Infinity, value: graph.choose(isFinite, best.value, this.endless, NUMBER) };
  }

  /** A condition, the same for all rows, on which these values are finite for every row. Undefined if there is none. */
  private areFinite(values: readonly Expression[], member: Node<'variable'>): Expression | undefined {
    const { graph, forms } = this;
    const conditions = values.map((value) => {
      if (forms.isFinite(value)) return graph.true;
      const size = graph.apply(isVector(value) ? 'length' : 'abs', NUMBER, value);
      const most = graph.uses(value, member)
        ? !this.readsPlace(value, member) && this.surroundings.extreme('max', size, member)
        : size;
      if (most) return graph.apply('le', BOOL, most, this.endless);
      const operands = forms.finiteGiven(value);
      return operands && this.areFinite(operands, member);
    });
    return conditions.every((each) => each !== undefined) ? graph.and(...conditions) : undefined;
  }

  /** Given that the form is at most 0. */
  private solve(form: Form, probe: Probe): Extent | undefined {
    const { forms } = this;
    const { member, axis, sign } = probe;
    const found: (Extent | undefined)[] = [];
    for (const [term, factor] of form.terms) {
      if (!this.readsPlace(term, member)) continue;
      const ceiling = (): Form | undefined =>
        this.ceiling(scaleForm(addForms(form, forms.of(term), -factor), -1 / Math.abs(factor)), member);
      if (term === this.coordinates(member)[axis]) {
        const limit = factor * sign > 0 && ceiling();
        if (limit) found.push(this.beyondActor(limit, probe));
      } else if (factor > 0 && term.op === 'apply') {
        for (const smaller of this.partsOf(term, axis, ceiling)) found.push(this.solve(smaller, probe));
      }
    }
    return this.tightest(found);
  }

  /** Forms that are at most 0 if the term is at most its ceiling. */
  private partsOf({ operator, args }: Node<'apply'>, axis: number, ceiling: () => Form | undefined): Form[] {
    const { graph, forms } = this;
    const isSquare = (operator === 'mul' || operator === 'dot') && args[0] === args[1];
    const isKnown = isSquare || ['abs', 'length', 'dist', 'max', 'sqrt'].includes(operator);
    const limit = isKnown && ceiling();
    if (!limit) return [];
    const [a, b] = args.map((each) => forms.of(forms.lane(each, axis))) as [Form, Form];
    const [isConstant, value] = [limit.terms.size === 0, forms.toExpression(limit)];
    if (operator === 'max') return [a, b].map((each) => addForms(each, limit, -1));
    if (operator === 'sqrt') {
      const square = isConstant ? graph.literal(Math.min(limit.constant ** 2, Number.MAX_VALUE)) : undefined;
      return [addForms(a, forms.of(square ?? graph.apply('mul', NUMBER, value, value)), -1)];
    }
    const root = isConstant
      ? constantForm(Math.sqrt(Math.max(limit.constant, 0)))
      : forms.of(graph.apply('sqrt', NUMBER, graph.apply('max', NUMBER, value, graph.zero)));
    const inner = operator === 'dist' ? addForms(a, b, -1) : a;
    return [1, -1].map((sign) => addForms(scaleForm(inner, sign), isSquare ? root : limit, -1));
  }

  /** A form that is no less than this one, and the same for all rows. */
  private ceiling(form: Form, member: Node<'variable'>): Form | undefined {
    const { graph, forms } = this;
    let ceiling = form;
    for (const [term, factor] of form.terms) {
      if (!graph.uses(term, member)) continue;
      const end = forms.interval(forms.of(term))[factor > 0 ? 1 : 0];
      // A row's size may widen a range. Its place may not: the range would be as wide as the map.
      const extreme = Number.isFinite(end)
        ? graph.literal(end)
        : !this.readsPlace(term, member) && this.surroundings.extreme(factor > 0 ? 'max' : 'min', term, member);
      if (!extreme) return undefined;
      ceiling = addForms(addForms(ceiling, forms.of(term), -factor), forms.of(extreme), factor);
    }
    return ceiling;
  }

  private beyondActor(limit: Form, { axis, sign }: Probe): Extent {
    const { forms } = this;
    const exact = addForms(limit, forms.of(this.coordinates(this.me)[axis]!), -sign);
    let widest = exact;
    for (const [term, factor] of exact.terms) {
      const known = this.spans.get(term);
      if (!known || known.span === Infinity) continue;
      widest = addForms(addForms(widest, forms.of(term), -factor), forms.of(known.centre), factor);
      widest = addForms(widest, constantForm(known.span), Math.abs(factor));
    }
    return { most: forms.interval(widest)[1], value: forms.toExpression(exact) };
  }
}
