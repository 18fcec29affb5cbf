import { laneCount, typeName, type EnumDefinition, type Type } from '@tercio/core';
import { KEY_SLOT, type TableLayout } from '@tercio/core/executor';
import type { PluginCall } from '../lower/expressions.js';
import { slotName, type SlotName } from './slots.js';
import { asLoop, constantOf, isOwnership, MAX_LANES, WHOLE_TABLE, type Loop, type Term, type TermOp } from './term.js';
import { directionLane, normalized, operands, scaling, squaredLanes } from './vectors.js';

/** Terms share their parts, so one written out in full can be vast. */
const MAX_TERMS_SHOWN = 80;

// prettier-ignore
const INFIX: Partial<Record<TermOp, readonly [string, number]>> = {
  or: ['||', 1], and: ['&&', 2], union: ['UNION', 4], setminus: ['SETMINUS', 4], intersect: ['INTERSECT', 4],
  add: ['+', 5], sub: ['-', 5], mul: ['*', 6], div: ['/', 6], rem: ['%', 6], mod: ['mod', 6],
};
const COMPARISON = 3;
const UNARY = 7;
const TIGHTEST = 8;
const TURNED = { '==': '==', '!=': '!=', '<': '>', '<=': '>=' } as const;

const bracket = (own: number, level: number, text: string): string => (own < level ? `(${text})` : text);

/** A behavior's own fields end in a digest, which says nothing to a reader. */
export const shownName = (name: string): string => name.replace(/#\w+/, '');

const rounded = (value: number): number => +value.toPrecision(12);

/** `d < 4` is planned as `d²` at most the double below 16, which is shown as 16. This gives the sign to go with that. */
function asWritten(sign: string, limit = NaN): string {
  const gap = (rounded(limit) - limit) / Math.abs(limit);
  if (!(gap > 0 && gap < 4 * Number.EPSILON)) return sign;
  return sign === '<=' ? '<' : sign === '>' ? '>=' : sign;
}

/** `r`, if the term is the greatest double below `r`. */
function justAbove({ op, args: [step] }: Term): Term | undefined {
  return op === 'neg' && step!.op === 'nextUp' && step!.args[0]!.op === 'neg' ? step!.args[0]!.args[0] : undefined;
}

/** MAX and ARGMAX are computed as the least of the negated values. */
const isGreatest = ({ reduction, value }: Loop): boolean =>
  value.op === 'neg' && (reduction === 'min' || reduction === 'argmin');

const isOneOf = ({ reduction, value }: Loop): boolean => reduction === 'argmin' && value.op === 'const';

function nameOf(loop: Loop): string {
  if (isOneOf(loop)) return 'ONEOF';
  const name = loop.reduction === 'collect' ? 'SET' : loop.reduction.toUpperCase();
  return isGreatest(loop) ? name.replace('MIN', 'MAX') : name;
}

/** Whether the term is the negation of a MAX. */
function isNegatedMax(term: Term): boolean {
  const body = term.op === 'at' ? term.args[0]!.args[0]! : term;
  return body.op === 'loop' && nameOf(asLoop(body)) === 'MAX';
}

/** Writes terms in SGL's notation, for people. */
export class Describer {
  private variables: (Term | undefined)[] = [];
  private readonly names = new Map<Term, { readonly operator: number; readonly letter: string }>();
  private readonly layouts: ReadonlyMap<string, TableLayout>;
  private readonly enums: readonly EnumDefinition[];
  private readonly calls: readonly PluginCall[];
  private budget = 0;

  constructor(
    layouts: ReadonlyMap<string, TableLayout>,
    enums: readonly EnumDefinition[],
    calls: readonly PluginCall[],
  ) {
    this.calls = calls;
    this.layouts = layouts;
    this.enums = enums;
  }

  /** Records the operator that computes a definition, and which of its aggregates that is. */
  name(definition: Term, operator: number, letter = ''): void {
    this.names.set(definition, { operator, letter });
  }

  /** Loops' variables are named afresh in each step, as they appear. A search has taken `u` already. */
  beginStep(isSearch: boolean): void {
    this.variables = isSearch ? [undefined] : [];
  }

  operatorOf(definition: Term): number | undefined {
    return this.names.get(definition)?.operator;
  }

  text(term: Term): string {
    this.budget = MAX_TERMS_SHOWN;
    return term.op === 'loop' ? this.aggregate(term) : this.write(term, 0);
  }

  /** A value of a script's type, from its columns. */
  value(lanes: readonly Term[], type: Type): string {
    this.budget = MAX_TERMS_SHOWN;
    return lanes.length > 1 ? this.vector(lanes, 0) : this.write(lanes[0]!, 0, type);
  }

  conditions(conditions: readonly Term[]): string {
    this.budget = MAX_TERMS_SHOWN;
    return conditions.map((condition) => this.write(condition, conditions.length > 1 ? COMPARISON : 0)).join(' && ');
  }

  /** The aggregate without its rows. */
  reduction(loop: Loop): string {
    this.budget = MAX_TERMS_SHOWN;
    return this.loop(loop, '');
  }

  private variable(term: Term): string {
    if (!this.variables.includes(term)) this.variables.push(term);
    const place = this.variables.indexOf(term);
    return 'uvw'[place] ?? `u${place + 1}`;
  }

  private loop(loop: Loop, rows: string): string {
    const { reduction, value, limit } = loop;
    const parts = [
      reduction === 'lowest' ? this.write(limit, 0) : '',
      rows,
      reduction === 'count' || isOneOf(loop) ? '' : this.write(isGreatest(loop) ? value.args[0]! : value, 0),
    ];
    return `${nameOf(loop)}(${parts.filter(Boolean).join(', ')})`;
  }

  /** A loop, or the column that holds its result. */
  private aggregate(term: Term): string {
    if (term.op === 'at') {
      const [definition, row] = term.args as [Term, Term];
      const [body] = definition.args as [Term];
      const { operator = '', letter = '' } = this.names.get(definition) ?? {};
      const owner = row.op === 'const' || row.value === 'me' ? '' : `${this.write(row, TIGHTEST)}.`;
      const kind = body.op === 'probe' ? 'SUM' : body.op === 'field' ? 'field' : 'value';
      return `${owner}${body.op === 'loop' ? nameOf(asLoop(body)) : kind}#${operator}${letter}`;
    }
    const loop = asLoop(term);
    const name = this.write(loop.variable, 0);
    const from = loop.source ? this.write(loop.source, 0) : loop.variable.table!;
    const isNanTest = ({ op, args }: Term): boolean => op === 'eq' && args[0] === args[1];
    const where = loop.where
      .filter((condition) => loop.at || !isNanTest(condition))
      .map((condition) => this.write(condition, COMPARISON))
      .join(' && ');
    return this.loop(loop, `${name} in ${from}${where && ` where ${where}`}`);
  }

  private slotOf(term: Term): SlotName | undefined {
    return term.op === 'load' ? slotName(this.layouts.get(term.table!)!, term.value as number) : undefined;
  }

  /** The script's type for a term, where a column tells it. */
  private typeOf(term: Term): Type | undefined {
    while (term.op === 'select') term = term.args[term.args[1]!.op === 'const' ? 2 : 1]!;
    if (term.op === 'load' && term.value === KEY_SLOT) return { kind: 'ref', class: term.table! };
    if (term.op === 'call' || term.op === 'test')
      return this.calls[Math.floor((term.value as number) / MAX_LANES)]!.returns;
    return this.slotOf(term)?.type;
  }

  private constant(term: Term, type?: Type): string {
    const value = term.value as number;
    if (term.type === 'bool' || type?.kind === 'bool') return String(value === 1);
    if (term.type === 'row' || (type?.kind === 'ref' && value === 0)) return 'null';
    if (type?.kind === 'string') return '""';
    if (type?.kind === 'set') return '{}';
    if (type?.kind === 'enum')
      return `${type.name}.${this.enums.find(({ name }) => name === type.name)!.members[value]}`;
    return String(rounded(value));
  }

  /** A field or an effect, without its lane. */
  private field(term: Term): string {
    const [row] = term.args as [Term];
    const owner = row.op === 'const' ? term.table! : this.write(row, TIGHTEST);
    const slot = this.slotOf(term);
    if (!slot) return owner;
    const text = `${owner}.${shownName(slot.name)}`;
    return slot.isCount ? `assigned(${text})` : text;
  }

  private vector(lanes: readonly Term[], level: number): string {
    if (this.budget-- <= 0) return '…';
    const [first] = lanes as [Term];
    const slot = this.slotOf(first);
    const isLane = ({ op, args, value }: Term, lane: number): boolean =>
      op === 'load' && args[0] === first.args[0] && value === (first.value as number) + lane;
    if (slot?.lane === 0 && laneCount(slot.type) === lanes.length && lanes.every(isLane)) return this.field(first);
    const direction = normalized(lanes);
    if (direction) return `normalize(${this.vector(direction, 0)})`;
    for (const op of ['add', 'sub', 'mul', 'div'] as const) {
      const [left, right] = (op === 'add' || op === 'sub' ? operands(lanes, op) : scaling(lanes, op)) ?? [];
      if (!left || !right) continue;
      const [symbol, own] = INFIX[op]!;
      const start = `${this.vector(left, own)} ${symbol}`;
      return bracket(
        own,
        level,
        `${start} ${Array.isArray(right) ? this.vector(right, own + 1) : this.write(right, own + 1)}`,
      );
    }
    return `(${lanes.map((lane) => this.write(lane, 0)).join(', ')})`;
  }

  private indexedRows({ args: [set], table }: Term): string {
    return set ? this.write(set, 0) : table!;
  }

  private call({ op, args, value }: Term): string {
    const { name, types, returns, table } = this.calls[Math.floor((value as number) / MAX_LANES)]!;
    const lanes = args.slice(op === 'call' ? 0 : 1);
    const written = types.map((type) => {
      if (op !== 'call' && type.kind === 'set') return this.indexedRows(args[0]!.args[0]!.args[0]!);
      const own = lanes.splice(0, laneCount(type));
      if (type.kind === 'set' && constantOf(own[0]!) === WHOLE_TABLE) return typeName(type.element);
      return own.length > 1 ? this.vector(own, 0) : this.write(own[0]!, 0, type);
    });
    if (table !== undefined) written[0] = `each ${table}${written[0] === 'true' ? '' : ` where ${written[0]}`}`;
    return `${name}(${written.join(', ')})${laneCount(returns) > 1 ? `.${'xyz'[(value as number) % MAX_LANES]}` : ''}`;
  }

  private length(lanes: readonly Term[]): string {
    const ends = operands(lanes, 'sub');
    return ends ? `dist(${ends.map((end) => this.vector(end, 0)).join(', ')})` : `length(${this.vector(lanes, 0)})`;
  }

  private comparison(written: keyof typeof TURNED, [a, b]: readonly Term[], level: number): string {
    const isTurned = a!.op === 'const';
    const [left, right] = (isTurned ? [b, a] : [a, b]) as [Term, Term];
    const isEquality = written === '==' || written === '!=';
    const type = isEquality ? (this.typeOf(left) ?? this.typeOf(right)) : undefined;
    if (type?.kind === 'bool' && constantOf(right) === 0)
      return written === '!=' ? this.write(left, level) : bracket(UNARY, level, `!${this.write(left, UNARY)}`);
    const strictLimit = written === '<=' && right.op === 'squareEdge' && justAbove(right.args[0]!);
    const start = this.write(left, COMPARISON + 1, type);
    const rest = strictLimit
      ? `< ${this.write(strictLimit, TIGHTEST)}²`
      : `${asWritten(isTurned ? TURNED[written] : written, constantOf(right))} ${this.write(right, COMPARISON + 1, type)}`;
    return bracket(COMPARISON, level, `${start} ${rest}`);
  }

  private write(term: Term, level: number, type?: Type): string {
    if (this.budget-- <= 0) return '…';
    const [a, b, c] = term.args as [Term, Term, Term];
    const squared = squaredLanes(term.op === 'sqrt' ? a : term);
    if (squared) return this.length(squared) + (term.op === 'sqrt' ? '' : '²');
    const direction = directionLane(term);
    if (direction) return `normalize(${this.vector(direction.lanes, 0)}).${'xyz'[direction.lane]}`;
    if (term.op === 'squareEdge') return `${this.write(justAbove(a) ?? a, TIGHTEST)}²`;
    if (term.op === 'mul' && a === b) return `${this.write(a, TIGHTEST)}²`;
    if (term.op === 'sub' && constantOf(a) === 0 && isNegatedMax(b)) return this.aggregate(b);
    if (isOwnership(term)) return 'true';
    if (term.op === 'and' && isOwnership(a)) return this.write(b, level);
    if (INFIX[term.op]) {
      const [symbol, own] = INFIX[term.op]!;
      return bracket(own, level, `${this.write(a, own, type)} ${symbol} ${this.write(b, own + 1, type)}`);
    }
    switch (term.op) {
      case 'const':
        return this.constant(term, type);
      case 'variable':
        return term.value === 'me' || term.value === 'u' ? term.value : this.variable(term);
      case 'input':
        return String(term.value);
      case 'string':
        return JSON.stringify(term.value);
      case 'eq':
      case 'lt':
      case 'le':
        return this.comparison(({ eq: '==', lt: '<', le: '<=' } as const)[term.op], term.args, level);
      case 'not':
      case 'neg':
        if (a.op === 'eq') return this.comparison('!=', a.args, level);
        return bracket(UNARY, level, (term.op === 'not' ? '!' : '-') + this.write(a, UNARY));
      case 'select':
        return bracket(0, level, `${this.write(a, 1)} ? ${this.write(b, 1, type)} : ${this.write(c, 0, type)}`);
      case 'load': {
        const slot = this.slotOf(term);
        return this.field(term) + (slot && laneCount(slot.type) > 1 ? `.${'xyz'[slot.lane]}` : '');
      }
      case 'rowOf':
      case 'toNumber':
        return this.write(a, level);
      case 'present':
        return bracket(COMPARISON, level, `${this.write(a, 4)} != null`);
      case 'has': {
        const [set, element] = [this.typeOf(a), this.typeOf(b)];
        const member = this.write(b, 4, set?.kind === 'set' ? set.element : undefined);
        return bracket(
          COMPARISON,
          level,
          `${member} in ${this.write(a, 4, element && ({ kind: 'set', element } as Type))}`,
        );
      }
      case 'setOf':
        return `{${term.args.map((arg) => this.write(arg, 0, type?.kind === 'set' ? type.element : undefined)).join(', ')}}`;
      case 'call':
      case 'ask':
      case 'test':
        return this.call(term);
      case 'column':
        return this.write(a.args[0]!, level, type);
      case 'entry':
        return `${this.write(a, TIGHTEST)}[${this.write(b, 0)}]`;
      case 'index':
        return `the index for ${this.calls[term.value as number]!.name} over ${this.indexedRows(term)}`;
      case 'probe':
        return `SUM(${this.write(a, 0)}, ${this.write(b, 0)}, …)`;
      case 'mixDraw':
        return 'random()';
      case 'at':
      case 'loop':
        return isNegatedMax(term) ? bracket(UNARY, level, `-${this.aggregate(term)}`) : this.aggregate(term);
      default:
        return `${term.op === 'size' ? 'COUNT' : term.op}(${term.args.map((arg) => this.write(arg, 0)).join(', ')})`;
    }
  }
}
