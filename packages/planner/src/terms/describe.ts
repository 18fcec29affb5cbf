import type { TableLayout } from '@tercio/core/executor';
import { asLoop, type Loop, type Term, type TermOp } from './term.js';

/** Terms share their parts, so one written out in full can be vast. */
const MAX_TERMS_SHOWN = 80;

// prettier-ignore
const INFIX: Partial<Record<TermOp, readonly [string, number]>> = {
  or: ['||', 1], and: ['&&', 2], eq: ['==', 3], lt: ['<', 3], le: ['<=', 3],
  union: ['UNION', 4], setminus: ['SETMINUS', 4], intersect: ['INTERSECT', 4],
  add: ['+', 5], sub: ['-', 5], mul: ['*', 6], div: ['/', 6], rem: ['%', 6], mod: ['mod', 6],
};
const TIGHTEST = 8;

function slotName({ fields, effects }: TableLayout, slot: number): string {
  const inLanes = (name: string, first: number | undefined, lanes: number): string | undefined => {
    const lane = slot - (first ?? Infinity);
    return lane < 0 || lane >= lanes ? undefined : lanes === 1 ? name : `${name}.${'xyz'[lane]}`;
  };
  const names = [
    ...[...fields].map(([name, layout]) => inLanes(name, layout.slot, layout.lanes)),
    ...[...effects].map(
      ([name, layout]) => inLanes(name, layout.slot, layout.lanes) ?? inLanes(`${name}.count`, layout.countSlot, 1),
    ),
  ];
  return names.find((name) => name !== undefined) ?? (slot === 0 ? 'key' : 'readOnly');
}

/** Writes terms in SGL's notation, for people. */
export class Describer {
  /** The operator that computes each definition. */
  readonly operators = new Map<Term, number>();
  private readonly layouts: ReadonlyMap<string, TableLayout>;
  private budget = 0;

  constructor(layouts: ReadonlyMap<string, TableLayout>) {
    this.layouts = layouts;
  }

  text(term: Term): string {
    this.budget = MAX_TERMS_SHOWN;
    return this.write(term, 0);
  }

  conditions(conditions: readonly Term[]): string {
    this.budget = MAX_TERMS_SHOWN;
    return conditions.map((condition) => this.write(condition, 3)).join(' && ');
  }

  /** The aggregate without its rows. */
  reduction(loop: Loop): string {
    this.budget = MAX_TERMS_SHOWN;
    return this.writeLoop(loop, '');
  }

  private writeLoop({ reduction, value, limit }: Loop, rows: string): string {
    const isNegated = value.op === 'neg' && (reduction === 'min' || reduction === 'argmin');
    const name =
      isNegated && reduction === 'argmin' ? 'ARGMAX' : reduction === 'collect' ? 'SET' : reduction.toUpperCase();
    const shown = isNegated && reduction === 'argmin' ? value.args[0]! : value;
    const parts = [
      reduction === 'lowest' ? this.write(limit, 0) : '',
      rows,
      reduction === 'count' ? '' : this.write(shown, 0),
    ];
    return `${name}(${parts.filter(Boolean).join(', ')})`;
  }

  private write(term: Term, level: number): string {
    if (this.budget-- <= 0) return '…';
    const [a, b, c] = term.args as [Term, Term, Term];
    const wrap = (own: number, text: string): string => (own < level ? `(${text})` : text);
    const infix = term.op === 'not' && a.op === 'eq' ? (['!=', 3] as const) : INFIX[term.op];
    if (term.op === 'mul' && a === b) return `${this.write(a, TIGHTEST)}²`;
    if (infix) {
      const [left, right] = (term.op === 'not' ? a.args : term.args) as [Term, Term];
      return wrap(infix[1], `${this.write(left, infix[1])} ${infix[0]} ${this.write(right, infix[1] + 1)}`);
    }
    switch (term.op) {
      case 'const':
        return term.type === 'bool'
          ? String(term.value === 1)
          : term.type === 'row'
            ? 'null'
            : String(+(term.value as number).toPrecision(12));
      case 'variable':
        return term.value === 'me' || term.value === 'u' ? term.value : `v${String(term.value).split(' ')[1]}`;
      case 'input':
        return String(term.value);
      case 'string':
        return JSON.stringify(term.value);
      case 'not':
      case 'neg':
        return wrap(7, (term.op === 'not' ? '!' : '-') + this.write(a, 7));
      case 'select':
        return wrap(0, `${this.write(a, 1)} ? ${this.write(b, 1)} : ${this.write(c, 0)}`);
      case 'load': {
        const name = slotName(this.layouts.get(term.table!)!, term.value as number);
        const row = a.op === 'const' ? term.table! : this.write(a, TIGHTEST);
        return name === 'key' ? row : `${row}.${name}`;
      }
      case 'rowOf':
      case 'toNumber':
        return this.write(a, level);
      case 'present':
        return wrap(3, `${this.write(a, 4)} != null`);
      case 'has':
        return wrap(3, `${this.write(b, 4)} in ${this.write(a, 4)}`);
      case 'setOf':
        return `{${term.args.map((arg) => this.write(arg, 0)).join(', ')}}`;
      case 'mixDraw':
        return 'random()';
      case 'at': {
        const [body] = a.args as [Term];
        const name = body.op === 'loop' ? String(body.value).toUpperCase() : 'value';
        const row = b.op === 'const' || b.value === 'me' ? '' : `${this.write(b, TIGHTEST)}.`;
        return `${row}${name}#${this.operators.get(a) ?? ''}`;
      }
      case 'loop': {
        const loop = asLoop(term);
        const from = loop.source ? this.write(loop.source, 0) : loop.variable.table!;
        const where = loop.where.map((condition) => this.write(condition, 3)).join(' && ');
        return this.writeLoop(loop, `${this.write(loop.variable, 0)} in ${from}${where && ` where ${where}`}`);
      }
      default:
        return `${term.op === 'size' ? 'COUNT' : term.op}(${term.args.map((arg) => this.write(arg, 0)).join(', ')})`;
    }
  }
}
