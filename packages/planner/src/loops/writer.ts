import { KEY_SLOT } from '@tercio/core/executor';
import { asLoop, MAX_LANES, WHOLE_TABLE, type Term, type TermType } from '../terms/term.js';
import { HEAVY } from '../terms/terms.js';
import { reduceInline } from './accumulators.js';
import type { KernelId, Register } from './compiled.js';
import {
  ALLOCATING,
  convert,
  float,
  host,
  int,
  load,
  op,
  REGISTERS,
  type Block,
  type Instruction,
  type Local,
  type LoopType,
  type Operand,
} from './loop-ir.js';
import { quickEdge, quickNextUp, quickRemainder, quickSquareEdge, round } from './shortcuts.js';
import type { Unit } from './unit.js';

const LOOP_TYPES: Readonly<Record<TermType, LoopType>> = { f64: 'f64', bool: 'bool', row: 'i32' };

/** A branch writes its operands again. After this many, a choice computes both sides, so code cannot multiply. */
const MAX_LAZY_COPIES = 2;
const ARITHMETIC = new Set<Term['op']>(['add', 'sub', 'mul', 'div']);

/** Any value as a double for a column, and back. A row is stored plus one, so that a zeroed column is all null. */
export function encode(value: Operand): Operand {
  return convert('f64', value.type === 'i32' ? op('add', value, int(1)) : value);
}

export function decode(type: TermType, value: Operand): Operand {
  if (type === 'bool') return op('lt', float(0), value);
  return type === 'row' ? op('sub', convert('i32', value), int(1)) : value;
}

interface Scope {
  readonly block: Instruction[];
  readonly isLoop: boolean;
  readonly values: Map<Term, Operand>;
  /** Reads any term of this variable alone from a column made for it. */
  gather?: { readonly variable: Term; readonly read: (term: Term) => Operand };
}

/** Writes one kernel. It computes each term once, and outside every loop that the term does not depend on. */
export class Writer {
  readonly unit: Unit;
  readonly from: Local;
  readonly to: Local;
  private readonly locals: LoopType[] = [];
  private readonly scopes: Scope[] = [{ block: [], isLoop: false, values: new Map() }];
  private readonly registers = new Map<Register, Local>();
  private isSerial = false;
  private readonly lazyCopies = new Map<Term, number>();

  constructor(unit: Unit) {
    this.unit = unit;
    this.from = this.newLocal('i32');
    this.to = this.newLocal('i32');
  }

  finish(result = float(0)): KernelId {
    const prologue = [...this.registers].map(([index, local]): Instruction => ({
      kind: 'set',
      local,
      value: { op: 'register', type: local.type, index },
    }));
    return (
      this.unit.kernels.push({
        locals: this.locals,
        body: [...prologue, ...this.scopes[0]!.block],
        result,
        isSerial: this.isSerial,
      }) - 1
    );
  }

  newLocal(type: LoopType): Local {
    return { op: 'local', type, index: this.locals.push(type) - 1 };
  }

  register(index: Register, type: LoopType = 'i32'): Local {
    if (!this.registers.has(index)) this.registers.set(index, this.newLocal(type));
    return this.registers.get(index)!;
  }

  add(instruction: Instruction): void {
    this.scopes.at(-1)!.block.push(instruction);
  }

  set(local: Local, value: Operand): Local {
    this.isSerial ||= ALLOCATING.has(value.op);
    this.add({ kind: 'set', local, value });
    return local;
  }

  /** A new local that starts with this value. */
  let(value: Operand): Local {
    return this.set(this.newLocal(value.type), value);
  }

  load(type: 'f64' | 'i32', column: Register, index: Operand): Operand {
    return load(type, this.register(column), index);
  }

  store(column: Register, index: Operand, value: Operand): void {
    this.add({ kind: 'store', column: this.register(column), index, value });
  }

  /** Puts the values in a new bag, and returns it. */
  bag(values: readonly Operand[]): Operand {
    const bag = int(this.unit.newBag());
    for (const value of values) this.add({ kind: 'do', value: host('push', bag, value) });
    return bag;
  }

  branch(condition: Operand, then: () => void, otherwise?: () => void): void {
    if (condition.op === 'const') return condition.value ? then() : otherwise?.();
    this.add({
      kind: 'if',
      condition,
      then: this.nested(false, then),
      else: otherwise ? this.nested(false, otherwise) : [],
    });
  }

  when(conditions: readonly Term[], then: () => void, otherwise?: () => void): void {
    this.branch(this.term(this.unit.terms.all(conditions)), then, otherwise);
  }

  /** Returns the body. */
  loop(from: Operand, to: Operand, body: (counter: Local) => void, independent = false): Block {
    const counter = this.newLocal('i32');
    const end = to.op === 'local' || to.op === 'const' ? to : this.let(to);
    const block = this.nested(true, () => body(counter));
    this.add({ kind: 'for', counter, from, to: end, independent, body: block });
    return block;
  }

  /** Loops over this kernel's slice of rows, as the variable if there is one. */
  eachRow(variable: Term | undefined, body: (row: Local) => void, independent = false): void {
    const bound = (row: Local): void => {
      if (variable) this.bind(variable, row);
      body(row);
    };
    this.loop(this.from, this.to, bound, independent);
  }

  reduce(totals: readonly Local[], body: () => void): void {
    this.add({ kind: 'reduce', totals, body: this.nested(false, body) });
  }

  /** Writes a loop whose rounds each add a weight where a mask holds, and ends the kernel with the total. */
  finishTally(loop: (tally: (mask: Operand, weight: Operand) => void) => void): KernelId {
    const total = this.newLocal('f64');
    this.reduce([total], () => loop((mask, value) => this.add({ kind: 'accumulate', total, mask, value })));
    return this.finish(total);
  }

  /** Gives a variable its value for the rest of the innermost scope. */
  bind(variable: Term, value: Operand, gather?: (term: Term) => Operand): void {
    const scope = this.scopes.at(-1)!;
    scope.values.set(variable, value);
    if (gather) scope.gather = { variable, read: gather };
  }

  get loopDepth(): number {
    return this.scopes.filter((scope) => scope.isLoop).length;
  }

  term(term: Term): Operand {
    if (term.op === 'const') return { op: 'const', type: LOOP_TYPES[term.type], value: term.value as number };
    const known = this.known(term);
    if (known) return known;
    const inner = this.scopes.splice(this.homeOf(term) + 1);
    const value = this.gatherOf(term)?.(term) ?? this.compute(term);
    const local = value.op === 'local' ? value : this.let(value);
    this.scopes.at(-1)!.values.set(term, local);
    this.scopes.push(...inner);
    return local;
  }

  /** Several terms, such as a vector's lanes. Heavy choices on one condition share a branch, and so what is inside it. */
  together(terms: readonly Term[]): Operand[] {
    const needed = new Set(terms);
    const choices = new Map<Term, Term[]>();
    for (const term of needed) {
      if (!this.isHeavyHere(term)) continue;
      if (ARITHMETIC.has(term.op)) term.args.forEach((arg) => needed.add(arg));
      else if (term.op === 'select') choices.set(term.args[0]!, [...(choices.get(term.args[0]!) ?? []), term]);
    }
    for (const [condition, all] of choices) {
      if (all.length < 2) continue;
      const test = this.term(condition);
      const group = all.filter((term) => this.claimBranch(term, term.args[1]!, term.args[2]!));
      const results = group.map(({ type }) => this.newLocal(LOOP_TYPES[type]));
      const take = (side: number) => (): void =>
        this.together(group.map(({ args }) => args[side]!)).forEach((value, i) => this.set(results[i]!, value));
      if (group.length > 0) this.branch(test, take(1), take(2));
      group.forEach((term, i) => this.bind(term, results[i]!));
    }
    return terms.map((term) => this.term(term));
  }

  /** Whether computing the term here would run something heavy. */
  isHeavyHere(root: Term): boolean {
    const seen = new Set([root]);
    for (const term of seen) {
      if (!term.heavy || this.known(term) || this.gatherOf(term) || this.homeOf(term) < this.scopes.length - 1)
        continue;
      if (HEAVY.has(term.op)) return true;
      for (const arg of term.args) seen.add(arg);
    }
    return false;
  }

  rowOf(table: string, key: Operand): Operand {
    const { unit } = this;
    return host(
      'rowOf',
      this.register(unit.column(table, KEY_SLOT)),
      this.register(unit.input({ kind: 'count', table })),
      key,
    );
  }

  private nested(isLoop: boolean, write: () => void): Block {
    this.scopes.push({ block: [], isLoop, values: new Map() });
    write();
    return this.scopes.pop()!.block;
  }

  private known(term: Term): Operand | undefined {
    return this.scopes.findLast((scope) => scope.values.has(term))?.values.get(term);
  }

  /** The innermost scope that is outside every loop that the term does not depend on. */
  private homeOf(term: Term): number {
    const bound = this.scopes.findLastIndex((scope) => term.free.some((variable) => scope.values.has(variable)));
    const loop = this.scopes.findIndex((scope, i) => i > bound && scope.isLoop);
    return (loop < 0 ? this.scopes.length : loop) - 1;
  }

  /** Computes something of a term outside every loop that the term does not depend on. */
  private hoisted(term: Term, compute: () => Operand): Local {
    const inner = this.scopes.splice(this.homeOf(term) + 1);
    const local = this.let(compute());
    this.scopes.push(...inner);
    return local;
  }

  private gatherOf({ free }: Term): ((term: Term) => Operand) | undefined {
    return free.length === 1 ? this.scopes.findLast((scope) => scope.values.has(free[0]!))?.gather?.read : undefined;
  }

  /** Whether a choice is worth a branch, and may still have one. */
  private claimBranch(term: Term, then: Term, otherwise: Term): boolean {
    const copies = this.lazyCopies.get(term) ?? 0;
    if (copies >= MAX_LAZY_COPIES || !(this.isHeavyHere(then) || this.isHeavyHere(otherwise))) return false;
    this.lazyCopies.set(term, copies + 1);
    return true;
  }

  private choose(term: Term, condition: Term, then: Term, otherwise: Term): Operand | undefined {
    const test = this.term(condition);
    if (!this.claimBranch(term, then, otherwise)) return undefined;
    const result = this.newLocal(LOOP_TYPES[term.type]);
    this.branch(
      test,
      () => this.set(result, this.term(then)),
      () => this.set(result, this.term(otherwise)),
    );
    return result;
  }

  /** Arguments and results pass through this thread's registers, since a call would box each double. */
  private ask({ op: kind, args, value }: Term, operands: Operand[]): Operand {
    const lanes = kind === 'call' ? operands : operands.slice(1);
    const site = Math.floor((value as number) / MAX_LANES);
    const first = this.unit.newRegisters(Math.max(lanes.length, MAX_LANES));
    lanes.forEach((lane, i) => this.add({ kind: 'store', column: REGISTERS, index: int(first + i), value: lane }));
    const values = op('add', REGISTERS, int(first));
    if (kind === 'call') this.let(host('callPlugin', int(site), values));
    else this.add({ kind: 'do', value: host('askPlugin', int(site), convert('i32', operands[0]!), values) });
    const results = Array.from({ length: kind === 'test' ? 1 : MAX_LANES }, (_, lane) => {
      const result = this.let(load('f64', REGISTERS, int(first + lane)));
      this.scopes.at(-1)!.values.set(this.unit.terms.make(kind, 'f64', args, MAX_LANES * site + lane), result);
      return result;
    });
    return results[(value as number) % MAX_LANES]!;
  }

  private compute(term: Term): Operand {
    const { unit } = this;
    const [a, b, c] = term.args as [Term, Term, Term];
    const args = (): Operand[] => term.args.map((arg) => this.term(arg));
    const inHeap = (place: Operand): Operand => load('f64', convert('i32', this.term(a)), place);
    switch (term.op) {
      case 'input':
        return this.register(unit.input({ kind: term.value as 'tick' | 'seed' }), 'f64');
      case 'string':
        return this.register(unit.input({ kind: 'string', text: term.value as string }), 'f64');
      case 'load':
        return this.load('f64', unit.column(term.table!, term.value as number), this.term(a));
      case 'at':
        return decode(term.type, this.load('f64', unit.result(a), this.term(b)));
      case 'rowOf':
        return this.rowOf(term.table!, this.term(a));
      case 'present':
        return op('le', int(0), this.term(a));
      case 'toNumber':
        return convert('f64', this.term(a));
      case 'size':
        return inHeap(int(0));
      case 'member':
        return inHeap(convert('i32', this.term(b)));
      case 'has':
      case 'union':
      case 'setminus':
      case 'intersect':
        return host(term.op, ...args());
      case 'setOf':
        return host('finishSet', this.bag(args()), int(term.value as number));
      case 'column':
        return convert('f64', this.register(unit.result(a)));
      case 'entry':
        // An address is that of the entry for null, so one that a guard left zero is safe to read too.
        return load(
          'f64',
          this.hoisted(a, () => op('add', convert('i32', this.term(a)), int(1))),
          this.term(b),
        );
      case 'probe':
        return host('probeField', this.bag(args()), int(term.value as number));
      case 'call':
      case 'ask':
      case 'test':
        return this.ask(term, args());
      case 'index':
        return term.args.length > 0 ? op('add', this.term(a), float(1)) : float(WHOLE_TABLE);
      case 'settled':
        return op('lt', int(0), this.load('i32', term.value as Register, this.term(a)));
      case 'edge':
        return quickEdge(this, this.term(a), this.term(b));
      case 'squareEdge':
        return quickSquareEdge(this, this.term(a));
      case 'nextUp':
        return quickNextUp(this, this.term(a));
      case 'rem':
      case 'mod':
        return quickRemainder(this, term.op, this.term(a), this.term(b));
      case 'round':
        return round(this, this.term(a));
      case 'loop':
        return reduceInline(this, asLoop(term));
      case 'not':
        return a.op === 'eq' ? op('ne', this.term(a.args[0]!), this.term(a.args[1]!)) : op('not', this.term(a));
      case 'and':
        return this.choose(term, a, b, unit.terms.false) ?? op('and', ...args());
      case 'or':
        return this.choose(term, a, unit.terms.true, b) ?? op('or', ...args());
      case 'select':
        return this.choose(term, a, b, c) ?? op('select', ...args());
      case 'const':
      case 'variable':
      case 'range':
      case 'define':
      case 'field':
        throw new Error(`The planner asked for the value of an unbound ${term.op}.`);
      default:
        return op(term.op, ...args());
    }
  }
}
