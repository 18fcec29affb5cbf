import {
  laneCount,
  typing,
  type Binding,
  type Expression,
  type FunctionParameter,
  type FunctionPlugin,
  type FunctionSignature,
  type ListType,
  type Program,
  type Type,
} from '@tercio/core';
import { layOut, siteKey, type SumForms, type TableLayout } from '@tercio/core/executor';
import { negateLeast, reduce, substitution } from '../terms/loops.js';
import { MAX_LANES, WHOLE_TABLE, type Reduction, type Selection, type Term } from '../terms/term.js';
import { Terms } from '../terms/terms.js';
import { lowerField, type FieldSite } from './fields.js';
import { lowerList, lowerMembers } from './lists.js';
import { lowerOperator, type Lanes } from './operators.js';
import { Sets, type SetValue } from './sets.js';
import { lowerWholeCall } from './whole-calls.js';

export type Lowered = Lanes | SetValue;

/** A temporary column is never built: reading it on a row puts that row into these formulas. */
type Fills = { readonly variable: Term; readonly condition: Term; readonly lanes: Lanes }[];

export interface Scope {
  /** The acting row's key. */
  readonly me: Term;
  /** The keys that the enclosing bindings are at, outermost first. */
  readonly path: readonly Term[];
  readonly next?: (field: string) => Lowered;
  readonly name?: string;
  readonly value?: Lowered;
  readonly fills?: Fills;
  readonly outer?: Scope;
}

export const bind = (outer: Scope, entry: Pick<Scope, 'name' | 'value' | 'fills'>): Scope => ({
  me: outer.me,
  path: outer.path,
  next: outer.next,
  ...entry,
  outer,
});

export function lookUp(scope: Scope, name: string, kind: 'value' | 'fills'): Scope {
  while (scope.name !== name || scope[kind] === undefined) scope = scope.outer!;
  return scope;
}

export const classOf = (type: Type): string | undefined =>
  type.kind === 'set' ? classOf(type.element) : type.kind === 'ref' ? type.class : undefined;

/** A plugin's function, or only its signature. The plan depends on which quick forms it has. */
export type KnownFunction = FunctionSignature & Partial<FunctionPlugin>;

export interface PluginCall {
  readonly name: string;
  readonly types: readonly Type[];
  readonly returns: Type;
  /** For a call on behalf of every row of a table at once. Its columns come and go as addresses. */
  readonly table?: string;
}

/** Turns one program's expressions into terms: vectors become lanes, lets are shared, and sets stay queries. */
export class Lowering {
  readonly program: Program;
  readonly terms = new Terms();
  readonly layouts: ReadonlyMap<string, TableLayout>;
  readonly functions: ReadonlyMap<string, KnownFunction>;
  readonly calls: PluginCall[] = [];
  readonly fields: FieldSite[] = [];
  private readonly sums: SumForms;
  private readonly sets = new Sets(this.terms);

  constructor(program: Program, functions: readonly KnownFunction[], sums: SumForms) {
    this.sums = sums;
    this.program = program;
    this.functions = new Map(functions.map((known) => [known.name, known]));
    this.layouts = new Map(program.classes.map((definition) => [definition.name, layOut(program, definition)]));
  }

  scalar(node: Expression, scope: Scope): Term {
    return (this.lower(node, scope) as Lanes)[0]!;
  }

  /** The value as columns hold it. */
  toColumns(value: Lowered): Lanes {
    return 'handle' in value
      ? [value.handle()]
      : value.map((lane) => (lane.type === 'bool' ? this.terms.toNumber(lane) : lane));
  }

  fromColumns(type: Type, lanes: Lanes): Lowered {
    if (type.kind === 'set') return this.sets.listed(classOf(type), lanes[0]!);
    return type.kind === 'bool' ? [this.terms.toBool(lanes[0]!)] : lanes;
  }

  rowOf(table: string, key: Term): Term {
    return this.layouts.get(table)!.definition.global ? this.terms.onlyRow : this.terms.rowOf(table, key);
  }

  read(table: string, type: Type, slot: number, row: Term): Lowered {
    const isState = slot < this.layouts.get(table)!.stateSlots;
    const lanes = Array.from({ length: laneCount(type) }, (_, lane) =>
      this.terms.load(table, slot + lane, row, isState),
    );
    return this.fromColumns(type, lanes);
  }

  /** What a binding selects, and the scope inside it. */
  enter({ variable: name, from, where }: Binding, scope: Scope): { set: SetValue; selection: Selection; inner: Scope } {
    const set = this.lower(from, scope) as SetValue;
    const selection = set.select(this.terms.fresh(set.table));
    const key = this.terms.keyOf(selection.variable);
    const inner = { ...bind(scope, { name, value: [key] }), path: [...scope.path, key] };
    if (!where) return { set, inner, selection };
    const conditions = [...selection.where, this.scalar(where, inner)];
    return { set, inner, selection: this.sets.followingReferences({ ...selection, where: conditions }) };
  }

  lower(node: Expression, scope: Scope): Lowered {
    const { terms, sets } = this;
    switch (node.op) {
      case 'literal':
        return [this.literal(node.type, node.value)];
      case 'variable':
        return lookUp(scope, node.name, 'value').value!;
      case 'let':
        return this.lower(node.body, bind(scope, { name: node.name, value: this.lower(node.value, scope) }));
      case 'me':
      case 'sender':
        return [scope.me];
      case 'tick':
        return [this.input('tick')];
      case 'dt':
        return [terms.number(1 / this.program.tickrate)];
      case 'table':
        return sets.query({ variable: terms.fresh(node.class), where: [] });
      case 'global':
        return [terms.zero];
      case 'key':
        return this.lower(node.row, scope);
      case 'field':
      case 'effect':
      case 'assigned': {
        const table = classOf(node.row.type)!;
        const { fields, effects } = this.layouts.get(table)!;
        const row = this.rowOf(table, this.scalar(node.row, scope));
        const layout = (node.op === 'field' ? fields : effects).get(node.name)!;
        return this.read(
          table,
          node.type,
          node.op === 'assigned' ? effects.get(node.name)!.countSlot : layout.slot,
          row,
        );
      }
      case 'column':
        return this.column(node, scope);
      case 'next':
        return scope.next!(node.name);
      case 'draw': {
        const own = node.keys?.map((key) => this.scalar(key, scope)) ?? [scope.me, ...scope.path];
        const keys = [this.input('tick'), terms.number(siteKey(node.site)), ...own];
        return [keys.reduce((draw, key) => terms.apply('mixDraw', draw, key), this.input('seed'))];
      }
      case 'apply':
        return this.apply(node, scope);
      case 'call':
        return lowerWholeCall(this, node, scope) ?? this.call(node, scope);
      case 'filter': {
        const { set, selection } = this.enter(node, scope);
        return sets.query(selection, set.has);
      }
      case 'aggregate': {
        const form = this.sums.get(node);
        if (!form) return this.aggregate(node, scope);
        return 'op' in form ? this.lower(form, scope) : lowerField(this, form, scope, node.at);
      }
    }
  }

  siteOf(call: PluginCall): number {
    const site = this.calls.findIndex((other) => JSON.stringify(other) === JSON.stringify(call));
    return site < 0 ? this.calls.push(call) - 1 : site;
  }

  /** An argument as a kernel passes it to a plugin. */
  lanesFor(parameter: FunctionParameter, value: Lowered): Lanes {
    const isTable = parameter.kind === 'rows' && 'handle' in value && this.isWholeTable(value);
    return isTable ? [this.terms.number(WHOLE_TABLE)] : this.toColumns(value);
  }

  private call({ name, args, type }: Extract<Expression, { op: 'call' }>, scope: Scope): Lowered {
    const { terms } = this;
    const values = args.map((argument) => this.lower(argument, scope));
    const site = this.siteOf({ name, types: args.map((argument) => argument.type), returns: type });
    const index = this.indexFor(name, site, values);
    const op = !index ? 'call' : type.kind === 'bool' ? 'test' : 'ask';
    const { parameters } = this.functions.get(name)!;
    const lanes = values.flatMap((value, i) =>
      index && 'handle' in value ? [] : this.lanesFor(parameters[i]!, value),
    );
    const results = Array.from({ length: laneCount(type) }, (_, lane) =>
      terms.costly(op, index ? [index, ...lanes] : lanes, MAX_LANES * site + lane),
    );
    return this.fromColumns(type, results);
  }

  /** The function's index over its rows, if it can make one and they are the same for every row. */
  private indexFor(name: string, site: number, values: readonly Lowered[]): Term | undefined {
    const { terms } = this;
    const set = values.find((value) => 'handle' in value);
    if (!this.functions.get(name)?.indexed || set?.table === undefined) return undefined;
    const handle = this.isWholeTable(set) ? [] : [set.handle()];
    if (handle.some(({ free }) => free.length > 0)) return undefined;
    return terms.stored(terms.make('index', 'f64', handle, site, set.table));
  }

  private isWholeTable(set: SetValue): boolean {
    return set.select(this.terms.fresh(set.table)).where.length === 0;
  }

  private input(name: 'tick' | 'seed'): Term {
    return this.terms.make('input', 'f64', [], name, undefined, true);
  }

  private literal(type: Type, value: number | boolean | string | null): Term {
    const { terms } = this;
    if (typeof value === 'boolean') return value ? terms.true : terms.false;
    if (typeof value !== 'string') return terms.number(value ?? 0);
    if (type.kind !== 'enum') return value === '' ? terms.zero : terms.make('string', 'f64', [], value);
    return terms.number(this.program.enums.find(({ name }) => name === type.name)!.members.indexOf(value));
  }

  private column(node: Extract<Expression, { name: string; row: Expression }>, scope: Scope): Lowered {
    const { terms } = this;
    const row = this.rowOf(classOf(node.row.type)!, this.scalar(node.row, scope));
    let lanes: Lanes = new Array<Term>(laneCount(node.type)).fill(terms.zero);
    for (const fill of lookUp(scope, node.name, 'fills').fills!) {
      const atRow = substitution(terms, [[fill.variable, row]]);
      const isFilled = terms.logic('and', terms.present(row), atRow(fill.condition));
      lanes = lanes.map((earlier, i) => terms.select(isFilled, atRow(fill.lanes[i]!), earlier));
    }
    return this.fromColumns(node.type, lanes);
  }

  private apply({ operator, args, type }: Extract<Expression, { op: 'apply' }>, scope: Scope): Lowered {
    const { terms, sets } = this;
    const values = args.map((argument) => this.lower(argument, scope));
    const [a, b, c] = values as [SetValue, SetValue, SetValue];
    const first = (): Term => (values[0] as Lanes)[0]!;
    if (typing.isListOperator(operator)) {
      const columns = values.map((value) => this.toColumns(value));
      const from = operator === 'list' ? type : args[0]!.type;
      if (from.kind === 'set') return lowerMembers(terms, columns[0]![0]!, columns[1]?.[0]);
      return this.fromColumns(type, lowerList(terms, operator, columns, from as ListType, type));
    }
    switch (operator) {
      case 'set':
        return sets.literal(classOf(type), (values as Lanes[]).flat());
      case 'range':
        return sets.range(first());
      case 'in':
        return [b.has(first())];
      case 'union':
      case 'setminus':
      case 'intersect':
        return sets.combine(operator, a, b);
    }
    if (operator === 'choose' && type.kind === 'set') return sets.choose(first(), b, c);
    if (args[0]!.type.kind !== 'set') return lowerOperator(terms, operator, values as Lanes[]);
    const extras = [sets.combine('setminus', a, b), sets.combine('setminus', b, a)];
    const equal = terms.all(
      extras.map((set) => terms.compare('eq', terms.make('size', 'f64', [set.handle()]), terms.zero)),
    );
    return [operator === 'eq' ? equal : terms.not(equal)];
  }

  private aggregate(node: Extract<Expression, { op: 'aggregate' }>, scope: Scope): Lowered {
    const { terms } = this;
    const { selection, inner } = this.enter(node, scope);
    const { variable, source, where } = selection;
    const lanes = node.value ? (this.lower(node.value, inner) as Lanes) : [];
    const [value = terms.zero] = lanes;
    const over = (reduction: Reduction, of: Term, limit = terms.zero, rows = selection): Term =>
      reduce(terms, { ...rows, reduction, value: of, limit, at: node.at });
    const count = (): Term =>
      source && source.op !== 'range' && where.length === 0
        ? terms.make('size', 'f64', [source])
        : over('count', terms.zero);
    switch (node.function) {
      case 'count':
        return [count()];
      case 'sum':
        return lanes.map((lane) => over('sum', lane));
      case 'avg':
        return lanes.map((lane) => terms.apply('div', over('sum', lane), terms.apply('max', count(), terms.one)));
      case 'min':
      case 'product':
        return [over(node.function, value)];
      case 'max':
        return [negateLeast(terms, over('min', terms.apply('neg', value)))];
      case 'argmin':
      case 'argmax':
        return [
          terms.keyOf(over('argmin', node.function === 'argmax' ? terms.apply('neg', value) : value), variable.table),
        ];
      case 'lowest':
        return this.fromColumns(node.type, [over('lowest', value, this.scalar(node.limit!, scope))]);
      case 'each':
        // Each lane is the handle of a run of values, which only a call reads.
        return this.toColumns(lanes).map((lane) => over('each', lane));
      case 'collect': {
        const rows =
          classOf(node.type) === undefined ? selection : { ...selection, where: [...where, terms.toBool(value)] };
        return this.fromColumns(node.type, [over('collect', value, terms.zero, rows)]);
      }
    }
  }
}
