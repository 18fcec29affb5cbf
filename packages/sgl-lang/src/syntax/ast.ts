// The syntax tree as the compiler wants it: typed, without punctuation, and with damaged parts left out.
import type { Span } from './source-file.js';

export interface Name {
  readonly text: string;
  readonly span: Span;
}

export interface TypeSyntax {
  readonly name: Name;
  readonly element?: Name;
  /** Of a list: a number or a constant's name. */
  readonly capacity?: Expression;
}

export interface Parameter {
  readonly name: Name;
  readonly type?: TypeSyntax;
}

/** `name in from where condition`. */
export interface Binder {
  readonly name: Name;
  readonly from: Expression;
  readonly where?: Expression;
}

export interface Argument {
  readonly value: Expression;
  readonly where?: Expression;
}

export interface Call {
  readonly callee: Name;
  readonly args: readonly Argument[];
  readonly span: Span;
}

/** `patterns => body`. `else` has no patterns. */
export interface Arm<Body> {
  readonly patterns: readonly Expression[];
  readonly body: Body;
  readonly span: Span;
}

export interface Match<Body> {
  readonly kind: 'match';
  readonly subject: Expression;
  readonly arms: readonly Arm<Body>[];
}

/** `SELECT items FROM table alias WHERE condition`. */
export interface Query {
  readonly items: readonly { readonly value: Expression; readonly name?: Name }[];
  readonly table: Name;
  readonly alias?: Name;
  readonly where?: Expression;
}

export type Expression = { readonly span: Span } & (
  | { readonly kind: 'damaged' }
  | { readonly kind: 'number' | 'string' | 'name' | 'keyword'; readonly text: string }
  | { readonly kind: 'group'; readonly inner: Expression }
  | { readonly kind: 'vector' | 'set' | 'list'; readonly items: readonly Expression[] }
  | { readonly kind: 'index'; readonly list: Expression; readonly place: Expression }
  | Match<Expression>
  /** The `*` of `Count(*)`. */
  | { readonly kind: 'star' }
  /** As read, any SELECT of a function. Once `resolveQueries` has run, one with aggregates. */
  | { readonly kind: 'select'; readonly query: Query }
  /** A part of the top-level SELECT, whose current row is `me`. */
  | { readonly kind: 'selected'; readonly query: Query; readonly value: Expression }
  | { readonly kind: 'all'; readonly binder: Binder }
  | { readonly kind: 'member'; readonly owner: Expression; readonly name: Name }
  | ({ readonly kind: 'call' } & Call)
  /** `sum within percent%`. */
  | { readonly kind: 'within'; readonly sum: Expression; readonly percent: Expression }
  | { readonly kind: 'unary'; readonly operator: Name; readonly operand: Expression }
  | { readonly kind: 'binary'; readonly operator: Name; readonly left: Expression; readonly right: Expression }
  | { readonly kind: 'choose'; readonly condition: Expression; readonly then: Expression; readonly else: Expression }
);

export interface Assignment {
  readonly name: Name;
  readonly value: Expression;
}

export type Block = readonly Statement[];

export type Statement = { readonly span: Span } & (
  | ({ readonly kind: 'let' } & Assignment)
  | { readonly kind: 'if'; readonly condition: Expression; readonly then: Block; readonly else: Block }
  /** With `let` before it, this may instead fill a temporary column. */
  | {
      readonly kind: 'give';
      readonly let: boolean;
      readonly target: Expression;
      readonly value: Expression;
      readonly rank?: Expression;
    }
  | { readonly kind: 'over'; readonly binder: Binder; readonly body: Block }
  | { readonly kind: 'spawn'; readonly class: Name; readonly fields: readonly Assignment[] }
  | ({ readonly kind: 'emit' | 'perform' } & Call)
  | { readonly kind: 'set'; readonly target: Expression; readonly value: Expression }
  | { readonly kind: 'require'; readonly condition: Expression; readonly reason?: Name }
  | Match<Block>
  /** `(let name = value) { … }` is a block that starts with a `let`. */
  | { readonly kind: 'block'; readonly body: Block }
  | { readonly kind: 'select'; readonly query: Query }
  /** `yield` has no ticks, and `loop` no condition. */
  | { readonly kind: 'wait'; readonly ticks?: Expression }
  | { readonly kind: 'until'; readonly condition: Expression }
  | { readonly kind: 'while'; readonly condition?: Expression; readonly body: Block }
  | { readonly kind: 'when' | 'abort'; readonly condition: Expression; readonly body: Block }
  | { readonly kind: 'for'; readonly binder: Binder; readonly body: Block }
);

export type ExpressionOf<Kind extends Expression['kind']> = Expression & { readonly kind: Kind };
export type StatementOf<Kind extends Statement['kind']> = Statement & { readonly kind: Kind };
export type DeclarationOf<Kind extends Declaration['kind']> = Declaration & { readonly kind: Kind };

/** `int a, b = 1 : SUM;` */
export interface Fields {
  readonly section: 'State' | 'Effects';
  /** The word `host`, if it is there. */
  readonly host?: Span;
  readonly type: TypeSyntax;
  readonly names: readonly { readonly name: Name; readonly value?: Expression }[];
  readonly combiner?: Name;
}

export type Declaration = { readonly span: Span } & (
  | { readonly kind: 'import'; readonly path: Name }
  | ({ readonly kind: 'const' } & Assignment)
  | { readonly kind: 'tickrate'; readonly value: Expression }
  | {
      readonly kind: 'enum';
      readonly name: Name;
      readonly stats: readonly Parameter[];
      readonly members: readonly Call[];
    }
  | {
      readonly kind: 'class';
      readonly name: Name;
      readonly global: boolean;
      readonly fields: readonly Fields[];
      readonly lets: readonly Assignment[];
      readonly rules: readonly Assignment[];
      readonly removes: readonly Expression[];
    }
  | { readonly kind: 'main'; readonly row: Name; readonly body: Block }
  | { readonly kind: 'select'; readonly query: Query }
  | {
      readonly kind: 'script' | 'behavior' | 'onRemove';
      readonly class: Name;
      readonly name?: Name;
      readonly body: Block;
    }
  | ({ readonly kind: 'function' | 'aggregate'; readonly parameters: readonly Parameter[] } & Assignment)
  | {
      readonly kind: 'action' | 'command';
      readonly name: Name;
      readonly parameters: readonly Parameter[];
      readonly body: Block;
    }
  | { readonly kind: 'event'; readonly name: Name; readonly parameters: readonly Parameter[] }
  /** A rename, or with no `to` a removal. `old` is a class or an enum, and perhaps one of its members. */
  | { readonly kind: 'change'; readonly old: readonly Name[]; readonly to?: Name }
  | { readonly kind: 'view'; readonly class: Name; readonly fields?: readonly Name[]; readonly where?: Expression }
  | { readonly kind: 'start'; readonly body: Block }
);

/** A file and its imports. */
export interface Game {
  readonly declarations: Declaration[];
  /** Words in text that was left out. That text may have declared them, so it is no further error to use them. */
  readonly damagedNames: Set<string>;
  /** Each `name` of a `let row.name`. */
  readonly columnNames: Set<string>;
  /** Whether a whole file is missing, which may have declared any top-level name. */
  incomplete: boolean;
}
