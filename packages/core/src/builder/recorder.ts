import { TercioError } from '../errors.js';
import type { DraftStatement as Statement } from '../expand/draft.js';
import type { Expression } from '../program/expression.js';

/** An expression nested deeper is cut by a `let`, so a long sum stays within the limit on nesting. */
const MAX_INLINE_DEPTH = 32;

/** These cost nothing to repeat, and have one value wherever they stand in a tick. */
const ATOMS: readonly Expression['op'][] = ['literal', 'variable', 'me', 'sender', 'tick', 'dt', 'table', 'global'];

/** An expression, and what decides whether it needs a `let`. */
export interface Node {
  readonly expression: Expression;
  /** Absent for what was made outside every routine, which is worked out wherever it is used. */
  scope: Scope | undefined;
  readonly writesBefore: number;
  readonly waitsBefore: number;
  /** Whether it was an operand, or was given to or set. */
  isUsed: boolean;
  isOperand: boolean;
  needsLet: boolean;
  outlastsTick: boolean;
}

/** What one callback made. */
export interface Scope {
  /** A `block` holds statements; a `value` gives expressions. */
  readonly kind: 'block' | 'value';
  /** Stands for the innermost binding or routine. */
  readonly loop: object | undefined;
  readonly items: (Node | Statement)[];
  isOpen: boolean;
}

export type Let = Extract<Statement, { kind: 'let' }>;

/**
 * Records what a game's callbacks do. An expression has one value, fixed where it was made, as if each were an SGL
 * `let`. The `let` is left out where that changes nothing: for a single use, in the same loop, with no write or wait between.
 */
export class Recorder {
  scope: Scope | undefined;
  /** The routine being written, for errors. */
  private place: string | undefined;
  /** The path of names to here, and how often each name has come at its end. */
  private frame: { readonly site: string; readonly calls: Map<string, number> } | undefined;
  private readonly depths = new WeakMap<Expression, number>();
  private writes = 0;
  private waits = 0;
  private sets = 0;
  /** Why no draw can be made here. */
  private drawRefusal: string | undefined;
  private namesMade = 0;

  fail(message: string): never {
    const text = this.place ? `In ${this.place}: ${message}` : message[0]!.toUpperCase() + message.slice(1);
    throw new TercioError(`${text}.`, { code: 'program' });
  }

  fresh(name: string): string {
    return `${name}#${++this.namesMade}`;
  }

  make(expression: Expression): Node {
    const operands = 'args' in expression ? expression.args : (Object.values(expression) as Expression[]);
    const depth = 1 + operands.reduce((most, operand) => Math.max(most, this.depths.get(operand) ?? 0), 0);
    const needsLet = depth > MAX_INLINE_DEPTH;
    this.depths.set(expression, needsLet ? 0 : depth);
    const node = {
      expression,
      scope: this.scope,
      writesBefore: this.writes,
      waitsBefore: this.waits,
      outlastsTick: false,
      needsLet,
      isUsed: false,
      isOperand: false,
    };
    this.scope?.items.push(node);
    return node;
  }

  /** The expression, to be an operand here. */
  use(node: Node): Expression {
    this.expectOpen(node.scope, 'this value');
    node.outlastsTick ||= node.waitsBefore !== this.waits;
    node.needsLet ||=
      node.outlastsTick || node.isOperand || node.scope?.loop !== this.scope?.loop || node.writesBefore !== this.writes;
    node.isUsed = node.isOperand = true;
    return node.expression;
  }

  expectOpen(scope: Scope | undefined, what: string): void {
    if (scope?.isOpen === false)
      this.fail(`${what} is used outside the callback that made it; make it before that callback, or make it again`);
  }

  /** The block that a statement goes in. */
  block(what: string): Scope {
    if (this.scope?.kind === 'block') return this.scope;
    return this.fail(
      this.scope
        ? `${what} is a statement, but this callback can only give values; use game.choose, or an over in a script`
        : `${what} must be called inside the callback of a script, a behavior, a command, start or onRemove`,
    );
  }

  add(statement: Statement): void {
    this.block(statement.kind).items.push(statement);
    if (statement.kind === 'set') this.sets++;
    if (statement.kind === 'set' || statement.kind === 'fill') this.writes++;
  }

  /** Changes whenever the state may have. */
  get moment(): number {
    return this.sets + this.waits;
  }

  /** What is recorded from here on may run in a later tick than what came before. */
  mayWait(): void {
    this.waits++;
  }

  /** Runs a callback that gives statements. */
  openBlock(isLoop: boolean, callback: unknown, args = (): unknown[] => []): Statement[] {
    return this.open('block', isLoop, () => this.call(callback, ...args()))[1];
  }

  withoutDraws<Result>(refusal: string, body: () => Result): Result {
    const outer = this.drawRefusal;
    this.drawRefusal = refusal;
    try {
      return body();
    } finally {
      this.drawRefusal = outer;
    }
  }

  draw(name: string): Expression {
    if (this.drawRefusal) this.fail(this.drawRefusal);
    return { op: 'draw', site: this.nextSite(name), type: { kind: 'number' } };
  }

  /** Runs a callback in a new scope. Gives its result, and its statements with the `let`s that its values need. */
  open<Result>(kind: Scope['kind'], isLoop: boolean, body: (scope: Scope) => Result): [Result, Statement[]] {
    const outer = this.scope;
    const scope: Scope = { kind, loop: isLoop ? {} : outer?.loop, items: [], isOpen: true };
    this.scope = scope;
    try {
      const result = body(scope);
      return [result, scope.items.flatMap((item) => ('kind' in item ? item : this.settle(item)))];
    } finally {
      scope.isOpen = false;
      this.scope = outer;
    }
  }

  /** Runs a callback that gives one expression. */
  openValue(isLoop: boolean, body: () => Expression): Expression {
    const [result, lets] = this.open('value', isLoop, body);
    return (lets as Let[]).reduceRight<Expression>(
      (inner, { name, value }) => ({ op: 'let', name, value, body: inner, type: inner.type }),
      result,
    );
  }

  /** Calls a function of the game's author. */
  call(callback: unknown, ...args: unknown[]): unknown {
    if (typeof callback !== 'function') this.fail('expected a callback, such as (u) => u.health or () => { … }');
    const result: unknown = callback(...args);
    // Calling a generator runs none of its body, so nothing would be recorded.
    if (/Generator]$/.test(Object.prototype.toString.call(result)))
      this.fail('a callback cannot be a generator; a behavior waits with game.yield() and game.wait(n)');
    if (result instanceof Promise) {
      // Whatever it does after its first await fails, and this error says why.
      result.catch(() => {});
      this.fail('a callback cannot be async: it runs once, now, to describe the game');
    }
    return result;
  }

  /** `site` names the routine, for errors and for its draws. */
  routine<Result>(site: string, kind: Scope['kind'], body: () => Result): [Result, Statement[]] {
    if (this.scope) this.fail(`${site} cannot be declared inside another callback`);
    this.place = site;
    try {
      return this.within(site, () => this.open(kind, true, body));
    } finally {
      this.place = undefined;
    }
  }

  within<Result>(site: string, body: () => Result): Result {
    const outer = this.frame;
    this.frame = { site, calls: new Map() };
    try {
      return body();
    } finally {
      this.frame = outer;
    }
  }

  /** The site of the next call of this name, spelled as the SGL compiler spells it. */
  nextSite(name: string): string {
    if (!this.frame) this.fail(`a draw belongs to a script, an update or a command; call ${name} inside its callback`);
    const ordinal = this.frame.calls.get(name) ?? 0;
    this.frame.calls.set(name, ordinal + 1);
    return `${this.frame.site}/${name} ${ordinal}`;
  }

  /** Once its scope ends, all of a node's uses are known. They share one object, which becomes the variable. */
  private settle({ expression, isUsed, isOperand, needsLet, outlastsTick }: Node): Let[] {
    const { op, type } = expression;
    // JavaScript tests an object's truth without telling it, so the only trace is a value that nothing took.
    if (!isUsed && (type.kind === 'bool' || (type.kind === 'ref' && op === 'field'))) {
      const what =
        'name' in expression ? expression.name : `the result of ${'operator' in expression ? expression.operator : op}`;
      this.fail(
        `${what} is never used. JavaScript's if, ?:, &&, || and ! cannot test a value of the game; ` +
          'use game.if, game.choose, .and, .or and .not',
      );
    }
    const isSteady = ATOMS.includes(op) && !(op === 'tick' && outlastsTick);
    if (!isOperand || !needsLet || isSteady) return [];
    const [name, value] = [this.fresh('value'), { ...expression }];
    for (const key of Object.keys(expression)) Reflect.deleteProperty(expression, key);
    Object.assign(expression, { op: 'variable', name, type });
    return [{ kind: 'let', name, value }];
  }
}
