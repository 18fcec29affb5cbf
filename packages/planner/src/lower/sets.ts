import { LIMITS } from '@tercio/core';
import { isSelective, referenceJoin } from '../plan/access.js';
import { reduce, substitution } from '../terms/loops.js';
import { correlates, type Selection, type SetOp, type Term } from '../terms/term.js';
import type { Terms } from '../terms/terms.js';

/** A set as a query. It is built only if something needs its handle. */
export interface SetValue {
  /** The class of its rows; absent for a set of values. */
  readonly table: string | undefined;
  /** Whether its handle can be had without searching a table. */
  readonly isListed: boolean;
  /** Its members as the given variable. A row that is absent from this world is never selected. */
  select(variable: Term): Selection;
  has(value: Term): Term;
  handle(): Term;
}

/** Makes the sets of one program. */
export class Sets {
  private readonly terms: Terms;

  constructor(terms: Terms) {
    this.terms = terms;
  }

  /** A set that is in the heap. */
  listed(table: string | undefined, handle: Term): SetValue {
    const { terms } = this;
    const has = (value: Term): Term =>
      handle === terms.zero ? terms.false : terms.make('has', 'bool', [handle, value]);
    const select = (variable: Term): Selection =>
      table === undefined ? { variable, source: handle, where: [] } : { variable, where: [has(terms.keyOf(variable))] };
    return { table, isListed: true, select, has, handle: () => handle };
  }

  literal(table: string | undefined, members: readonly Term[]): SetValue {
    const { terms } = this;
    const built = members.length === 0 ? terms.zero : terms.costly('setOf', members, Number(table !== undefined));
    const listed = this.listed(table, built);
    const has = (value: Term): Term => {
      // Membership can pick partitions where a chain of `||` cannot.
      const isJoin =
        members.length > 1 && built.free.length > 0 && value.free.some((free) => !built.free.includes(free));
      if (isJoin) return listed.has(value);
      const matches = terms.any(members.map((member) => terms.compare('eq', value, member)));
      return table === undefined ? matches : terms.logic('and', matches, terms.toBool(value));
    };
    return { ...listed, has };
  }

  range(count: Term): SetValue {
    const { terms } = this;
    const end = terms.apply('min', count, terms.number(LIMITS.range));
    const has = (value: Term): Term =>
      terms.all([
        terms.compare('le', terms.zero, value),
        terms.compare('lt', value, end),
        terms.compare('eq', value, terms.apply('floor', value)),
      ]);
    return this.query({ variable: terms.fresh(undefined), source: terms.make('range', 'f64', [end]), where: [] }, has);
  }

  /** `inSource` tests a value against the source of a selection of values. */
  query(selection: Selection, inSource?: (value: Term) => Term): SetValue {
    const { terms } = this;
    const { variable, source, where } = selection;
    const { table } = variable;
    const at = (member: Term): Term[] => where.map(substitution(terms, [[variable, member]]));
    return {
      table,
      isListed: false,
      select: (member) => ({ variable: member, source, where: at(member) }),
      has(value) {
        // A member is never -0, and a condition could tell the two zeros apart.
        const member = table === undefined ? terms.apply('add', value, terms.zero) : terms.rowOf(table, value);
        return terms.all([table === undefined ? inSource!(value) : terms.present(member), ...at(member)]);
      },
      handle: () => this.collect(selection, terms.keyOf(variable)),
    };
  }

  collect(selection: Selection, value: Term): Term {
    return reduce(this.terms, { ...selection, reduction: 'collect', value, limit: this.terms.zero });
  }

  /** The selection, narrowed to a union of reference joins if it has a condition such as `o.seller == me || o.buyer == me`. */
  followingReferences(selection: Selection): Selection {
    const { terms } = this;
    const { variable, source, where } = selection;
    const conditions = where.flatMap((condition) => terms.conjuncts(condition));
    for (const condition of source ? [] : conditions) {
      const joins = terms.alternatives(condition).map((side) => referenceJoin(variable, terms.conjuncts(side)));
      if (joins.length < 2 || joins.includes(undefined) || isSelective(terms, variable, conditions)) continue;
      const key = terms.keyOf(variable);
      const rows = joins
        .map((join) => this.collect({ variable, where: [join!] }, key))
        .reduce((a, b) => terms.costly('union', [a, b]));
      return { variable, where: [...where, terms.make('has', 'bool', [rows, key])] };
    }
    return selection;
  }

  combine(op: Exclude<SetOp, 'setOf'>, a: SetValue, b: SetValue): SetValue {
    const { terms } = this;
    const table = a.table ?? b.table;
    const has = (value: Term): Term =>
      terms.logic(
        op === 'union' ? 'or' : 'and',
        a.has(value),
        op === 'setminus' ? terms.not(b.has(value)) : b.has(value),
      );
    const build = (): Term => terms.costly(op, [a.handle(), b.handle()]);
    const isListed = a.isListed && b.isListed;
    if (op === 'union') {
      const merged =
        table === undefined || isListed ? undefined : this.merge(table, a, b, (x, y) => terms.logic('or', x, y));
      const select = (variable: Term): Selection => (merged ?? this.listed(table, build())).select(variable);
      return this.remember({ table, isListed, has, select, handle: build });
    }
    const keep = (member: Term): Term => (op === 'setminus' ? terms.not(b.has(member)) : b.has(member));
    const select = (variable: Term): Selection => {
      const selection = a.select(variable);
      return { ...selection, where: [...selection.where, keep(terms.keyOf(variable))] };
    };
    const handle = (): Term => {
      if (isListed) return build();
      // A listed set may hold absent rows, which a selection of rows would lose.
      const variable = terms.fresh(a.isListed ? undefined : table);
      const selection = a.isListed ? { variable, source: a.handle(), where: [keep(variable)] } : select(variable);
      return this.collect(selection, terms.keyOf(variable));
    };
    return this.remember({ table, isListed, has, select, handle });
  }

  choose(condition: Term, a: SetValue, b: SetValue): SetValue {
    const { terms } = this;
    const table = a.table ?? b.table;
    const isListed = a.isListed && b.isListed;
    const handle = (): Term => terms.select(condition, a.handle(), b.handle());
    const merged =
      table === undefined || isListed ? undefined : this.merge(table, a, b, (x, y) => terms.select(condition, x, y));
    return this.remember({
      table,
      isListed,
      has: (value) => terms.select(condition, a.has(value), b.has(value)),
      select: (variable) => (merged ?? this.listed(table, handle())).select(variable),
      handle,
    });
  }

  /** One selection for two, unless that would lose an index that each has alone. */
  private merge(table: string, a: SetValue, b: SetValue, join: (a: Term, b: Term) => Term): SetValue | undefined {
    const { terms } = this;
    const variable = terms.fresh(table);
    const [left, right] = [a, b].map((set) => terms.conjuncts(terms.all(set.select(variable).where))) as [
      Term[],
      Term[],
    ];
    const common = left.filter((condition) => right.includes(condition));
    const narrows = (where: readonly Term[]): boolean =>
      where.includes(terms.false) || isSelective(terms, variable, where);
    const isCorrelated = [...left, ...right].some((condition) => correlates(condition, variable));
    if (isCorrelated && !narrows(common) && narrows(left) && narrows(right)) return undefined;
    const rest = (where: Term[]): Term => terms.all(where.filter((condition) => !common.includes(condition)));
    return this.query({ variable, where: [...common, join(rest(left), rest(right))] });
  }

  /** A set may be used twice at each of many levels, so each question is answered once. */
  private remember(set: SetValue): SetValue {
    const once = <Result>(compute: (term: Term) => Result): ((term: Term) => Result) => {
      const results = new Map<Term, Result>();
      return (term) => results.get(term) ?? results.set(term, compute(term)).get(term)!;
    };
    const handle = once(set.handle);
    return { ...set, has: once(set.has), select: once(set.select), handle: () => handle(this.terms.zero) };
  }
}
