import { TercioError } from '@tercio/core';
import { KEY_SLOT } from '@tercio/core/executor';
import {
  byId,
  constantOf,
  FUNCTIONS,
  type NumberOp,
  type SetOp,
  type Term,
  type TermOp,
  type TermType,
} from './term.js';
import { plainerComparison } from './thresholds.js';

/** Queries that nest and share deeply can multiply as they are planned; this ends that within a second or two. */
const MAX_PLANNING_STEPS = 3_000_000;

// prettier-ignore
export const HEAVY = new Set<TermOp>([
  'sin', 'cos', 'tan', 'atan2', 'exp', 'log', 'pow', 'mixDraw', 'rowOf', 'has',
  'setOf', 'union', 'setminus', 'intersect', 'call', 'ask', 'test', 'loop', 'probe',
]);
const COMMUTATIVE = new Set<TermOp>(['add', 'mul', 'min', 'max']);

type Facts = Pick<Term, 'finite' | 'ordered' | 'neverNegative'>;

function factsOf(op: TermOp, args: readonly Term[], value: number | string): Facts {
  const all = (fact: keyof Facts): boolean => args.every((arg) => arg[fact]);
  const facts = (finite: boolean, ordered: boolean, neverNegative: boolean): Facts => ({
    finite,
    ordered,
    neverNegative,
  });
  const isSquare = op === 'mul' && args[0] === args[1];
  switch (op) {
    case 'const':
      return facts(Number.isFinite(value), !Number.isNaN(value), (value as number) >= 0);
    case 'abs':
    case 'neg':
    case 'min':
    case 'max':
      return facts(all('finite'), all('ordered'), op === 'abs' || (op !== 'neg' && all('neverNegative')));
    case 'add':
      return facts(false, all('finite') || (all('ordered') && all('neverNegative')), all('neverNegative'));
    case 'sub':
    case 'mul':
      return facts(false, all('finite') || (isSquare && all('ordered')), isSquare);
    case 'sqrt':
      return facts(false, all('ordered') && all('neverNegative'), true);
    default:
      return facts(false, false, false);
  }
}

/** A variable is always at a row, and no row's key is 0. */
const isLiveKey = ({ op, value, args }: Term): boolean =>
  op === 'load' && value === KEY_SLOT && args[0]!.op === 'variable';

/** Makes and interns the terms of one program. Every simplification here keeps every bit, NaN and -0 included. */
export class Terms {
  private readonly interned = new Map<string, Term>();
  private steps = 0;
  private freshCount = 0;
  readonly zero = this.number(0);
  readonly one = this.number(1);
  readonly true = this.make('const', 'bool', [], 1);
  readonly false = this.make('const', 'bool', [], 0);
  /** The one row of a global, and of what is computed once. */
  readonly onlyRow = this.make('const', 'row', [], 0);

  make(
    op: TermOp,
    type: TermType,
    args: readonly Term[],
    value: number | string = 0,
    table?: string,
    finite = false,
  ): Term {
    if (++this.steps > MAX_PLANNING_STEPS) {
      const advice = 'Nest fewer queries inside one another, or keep an inner result in a state field.';
      throw new TercioError(`Planning this program takes more than ${MAX_PLANNING_STEPS} steps. ${advice}`, {
        code: 'program',
      });
    }
    const key = `${op} ${type} ${args.map((arg) => arg.id).join()} ${JSON.stringify(table)} ${Object.is(value, -0) ? '-0' : value}`;
    let term = this.interned.get(key);
    if (term) return term;
    const inner = op === 'define' ? [] : args;
    const free = [...new Set(inner.flatMap((arg) => arg.free))].filter(
      (variable) => op !== 'loop' || variable !== args[0],
    );
    const height = inner.reduce((most, arg) => Math.max(most, arg.height), 0) + (op === 'loop' ? 1 : 0);
    const heavy = HEAVY.has(op) || inner.some((arg) => arg.heavy);
    const facts = finite ? { finite, ordered: true, neverNegative: false } : factsOf(op, args, value);
    term = { id: this.interned.size, op, type, args, value, table, free, height, heavy, ...facts };
    if (op === 'variable') free.push(term);
    this.interned.set(key, term);
    return term;
  }

  number(value: number): Term {
    return this.make('const', 'f64', [], value);
  }

  /** A variable over a table's rows or, with no table, over values. */
  variable(name: string, table: string | undefined): Term {
    return this.make('variable', table === undefined ? 'f64' : 'row', [], name, table);
  }

  fresh(table: string | undefined): Term {
    return this.variable(`fresh ${this.freshCount++}`, table);
  }

  me(table: string): Term {
    return this.variable('me', table);
  }

  /** State is always finite; effects are not. */
  load(table: string, slot: number, row: Term, finite = true): Term {
    return this.make('load', 'f64', [row], slot, table, finite);
  }

  /** A row's key, or a value itself. */
  keyOf(member: Term, table = member.table): Term {
    return member.type === 'row' ? this.load(table!, KEY_SLOT, member) : member;
  }

  rowOf(table: string, key: Term): Term {
    if (key.op === 'load' && key.value === KEY_SLOT && key.table === table) return key.args[0]!;
    return this.make('rowOf', 'row', [key], 0, table);
  }

  present(row: Term): Term {
    return row.op === 'variable' || row === this.onlyRow ? this.true : this.make('present', 'bool', [row]);
  }

  apply(op: NumberOp, ...args: Term[]): Term {
    const [a, b] = args as [Term, Term];
    if (args.every((arg) => arg.op === 'const')) {
      return this.number((FUNCTIONS[op] as (...args: number[]) => number)(...args.map((arg) => arg.value as number)));
    }
    if (op === 'pow' && constantOf(b) === 2) return this.apply('mul', a, a);
    if (op === 'neg' && a.op === 'neg') return a.args[0]!;
    if ((op === 'mul' || op === 'div') && b === this.one) return a;
    // A magnitude or a square has one spelling, whichever way round its difference was written.
    if (op === 'abs') return this.make(op, 'f64', [this.unsigned(a)]);
    if (op === 'mul' && a === b) return this.make(op, 'f64', [this.unsigned(a), this.unsigned(a)]);
    return this.make(op, 'f64', COMMUTATIVE.has(op) ? args.sort(byId) : args);
  }

  /** The greatest double below the term. */
  below(term: Term): Term {
    return this.apply('neg', this.apply('nextUp', this.apply('neg', term)));
  }

  compare(op: 'eq' | 'lt' | 'le', a: Term, b: Term): Term {
    const [x, y] = [constantOf(a), constantOf(b)];
    if (x !== undefined && y !== undefined)
      return (op === 'eq' ? x === y : op === 'lt' ? x < y : x <= y) ? this.true : this.false;
    if (op === 'eq') {
      const [flag, other] = a.op === 'toNumber' ? [a, b] : [b, a];
      if (flag.op === 'toNumber' && other === this.zero) return this.not(flag.args[0]!);
      if (flag.op === 'toNumber' && other === this.one) return flag.args[0]!;
      if ((isLiveKey(a) && y === 0) || (isLiveKey(b) && x === 0)) return this.false;
      return this.make(op, 'bool', [a, b].sort(byId));
    }
    const plainer = plainerComparison(this, op, a, b);
    if (plainer) return plainer;
    // Comparing squares saves a root for each pair, when the limit changes less often than the distance.
    const isRoot = (root: Term, limit: Term): boolean =>
      root.op === 'sqrt' &&
      root.args[0]!.neverNegative &&
      limit.free.length < root.free.length &&
      limit.free.every((variable) => root.free.includes(variable));
    if (isRoot(a, b)) return this.compare('le', a.args[0]!, this.apply('squareEdge', op === 'lt' ? this.below(b) : b));
    if (isRoot(b, a) && (op === 'lt' || a.finite)) {
      return this.compare('lt', this.apply('squareEdge', op === 'le' ? this.below(a) : a), b.args[0]!);
    }
    return this.make(op, 'bool', [a, b]);
  }

  not(term: Term): Term {
    if (term.op === 'const') return term === this.true ? this.false : this.true;
    if (term.op === 'not') return term.args[0]!;
    if ((term.op === 'lt' || term.op === 'le') && term.args.every((arg) => arg.ordered)) {
      return this.make(term.op === 'lt' ? 'le' : 'lt', 'bool', [term.args[1]!, term.args[0]!]);
    }
    return this.make('not', 'bool', [term]);
  }

  /** The operands keep their order, since the second is needed only where the first does not decide. */
  logic(op: 'and' | 'or', a: Term, b: Term): Term {
    const [neutral, deciding] = op === 'and' ? [this.true, this.false] : [this.false, this.true];
    if (a === neutral || b === deciding || a === b) return b;
    return b === neutral || a === deciding ? a : this.make(op, 'bool', [a, b]);
  }

  all(terms: readonly Term[]): Term {
    return terms.reduce((a, b) => this.logic('and', a, b), this.true);
  }

  any(terms: readonly Term[]): Term {
    return terms.reduce((a, b) => this.logic('or', a, b), this.false);
  }

  select(condition: Term, then: Term, otherwise: Term): Term {
    if (condition === this.true || then === otherwise) return then;
    if (condition === this.false) return otherwise;
    if (otherwise === this.false) return this.logic('and', condition, then);
    if (then === this.false) return this.logic('and', this.not(condition), otherwise);
    if (then === this.true) return this.logic('or', condition, otherwise);
    if (otherwise === this.true) return this.logic('or', this.not(condition), then);
    return this.make('select', then.type, [condition, then, otherwise]);
  }

  toNumber(flag: Term): Term {
    return flag.op === 'const' ? this.number(flag.value as number) : this.make('toNumber', 'f64', [flag]);
  }

  toBool(term: Term): Term {
    return this.not(this.compare('eq', term, this.zero));
  }

  /** The term as a column that is computed once for each row of its variable, or just once if it has none. */
  stored(term: Term, me?: Term, row = me ?? this.onlyRow): Term {
    return this.at(this.make('define', term.type, [term], 0, me?.table), row);
  }

  at(definition: Term, row: Term): Term {
    return this.make('at', definition.type, [definition, row]);
  }

  /** What builds a set or calls a plugin is too dear to repeat in each kernel if it never changes. */
  costly(op: SetOp | 'call' | 'ask' | 'test', args: readonly Term[], value: number | string = 0): Term {
    const term = this.make(op, 'f64', args, value);
    return term.free.length === 0 ? this.stored(term) : term;
  }

  /** The conditions that must all hold for this one to, in the order written. */
  conjuncts(condition: Term): Term[] {
    const found = new Set<Term>();
    const seen = new Set<Term>();
    const visit = (term: Term): void => {
      if (term === this.true || seen.has(term)) return;
      seen.add(term);
      const [first] = term.args;
      if (term.op === 'and') term.args.forEach(visit);
      else if (term.op === 'not' && first!.op === 'or') first!.args.forEach((arg) => visit(this.not(arg)));
      else if ((term.op === 'le' || term.op === 'lt') && first!.op === 'max') {
        for (const arg of first!.args) visit(this.compare(term.op, arg, term.args[1]!));
      } else found.add(term);
    };
    visit(condition);
    return [...found];
  }

  /** Conditions of which one must hold for this one to. */
  alternatives(condition: Term): Term[] {
    const found = new Set([condition]);
    const leaves: Term[] = [];
    for (const term of found) {
      const [first] = term.args;
      if (term.op === 'or') term.args.forEach((arg) => found.add(arg));
      else if (term.op === 'select') term.args.slice(1).forEach((arg) => found.add(arg));
      else if (term.op === 'not' && first!.op === 'and') first!.args.forEach((arg) => found.add(this.not(arg)));
      else leaves.push(term);
    }
    return leaves;
  }

  private unsigned(term: Term): Term {
    if (term.op === 'abs' || term.op === 'neg') return this.unsigned(term.args[0]!);
    return term.op === 'sub' ? this.make('sub', 'f64', [...term.args].sort(byId)) : term;
  }
}

/** Whether `a` can only hold if `b` does: it is the same, or a tighter constant bound on the same term. */
export function implies(a: Term, b: Term): boolean {
  if (a === b) return true;
  const isBound = (term: Term): boolean => (term.op === 'le' || term.op === 'lt') && term.args[1]!.op === 'const';
  return isBound(a) && isBound(b) && a.args[0] === b.args[0] && a.args[1]!.value < b.args[1]!.value;
}

/** The conditions without those that another implies. */
export function strongest(conditions: readonly Term[]): Term[] {
  const distinct = [...new Set(conditions)];
  return distinct.filter((weak) => !distinct.some((strong) => strong !== weak && implies(strong, weak)));
}
