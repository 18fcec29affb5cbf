import type { Type } from '@tercio/core';
import type { DraftStatement } from '@tercio/core/expand';
import type { Name } from '../syntax/ast.js';
import type { Span } from '../syntax/source-file.js';
import type { ClassInfo, Schema } from './schema.js';
import { UNKNOWN, type Term } from './term.js';

/** `uncalled` is a function or an action checked by itself, which may do whatever any caller may. */
export type RoutineKind =
  'script' | 'update' | 'onRemove' | 'command' | 'start' | 'view' | 'constant' | 'combiner' | 'query' | 'uncalled';

/** One script, rule, command or the like, with all that is inlined into it. */
export interface Routine {
  readonly kind: RoutineKind;
  readonly me?: ClassInfo;
  /** The function or action that an `uncalled` routine checks. */
  readonly checks?: string;
  namesMade: number;
  /** A behavior is a script that has this. */
  behavior?: Behavior;
}

export interface Behavior {
  readonly loops: Map<DraftStatement, Span>;
  /** By their names in the IR, the `let`s and temporary columns that no hidden field could hold. */
  readonly fleeting: Map<string, Name>;
}

/** In a SELECT, a bare name or `table.name` is a field of the current row. */
export interface Select {
  readonly kind: 'aggregates' | 'action' | 'update';
  readonly info: ClassInfo;
  readonly table: string;
  /** The current row's name. Outside the aggregates of a SELECT that has some, it is not in scope. */
  readonly row: string;
}

/** One body of text: a routine's own, or a function's or action's at one call. */
export interface Frame {
  /** The routine and the path of calls to here. */
  readonly site: string;
  /** How many times this body has called each name so far. */
  readonly calls: Map<string, number>;
  readonly caller?: { readonly frame: Frame; readonly callee: Name; readonly depth: number };
  /** In the text of `Update:`, where a bare name may be one of its `let`s or a field. */
  readonly update?: Update;
}

export interface Update {
  readonly lets: ReadonlyMap<string, (use: Span) => Term>;
  /** In `remove when`, the state fields of `me` are the new values. */
  readonly readsNext: boolean;
}

export interface Column {
  /** Its name in the IR. */
  readonly name: string;
  readonly class: string;
  /** A value of its type. It is `null` or `empty` while only such have been filled in. */
  sample: Term;
  wasRead: boolean;
}

/** The innermost `over` of the same body. */
export interface Over {
  readonly variable: string;
  readonly visitsRows: boolean;
  readonly columns: Map<string, Column>;
  /** The block that holds it, to whose end its columns last. */
  readonly home: Scope;
  /** The columns filled on the way to the statement being lowered. */
  filled: Set<string>;
}

/** Hears what each piece of text means, for an editor. It hears of a function's text again at each call. */
export interface Watcher {
  declared(name: Name, term: Term, scope: Scope): void;
  lowered(span: Span, term: Term, scope: Scope): void;
}

/** Where a piece of text stands, and so what it may name and do. */
export class Scope {
  readonly schema: Schema;
  readonly routine: Routine;
  readonly frame: Frame;
  over: Over | undefined;
  select: Select | undefined;
  private readonly outer: Scope | undefined;
  private readonly values = new Map<string, Term>();
  private readonly columns = new Map<string, Column>();

  constructor(schema: Schema, routine: Routine, frame: Frame, outer?: Scope) {
    this.schema = schema;
    this.routine = routine;
    this.frame = frame;
    this.outer = outer;
    this.over = outer?.frame === frame ? outer.over : undefined;
    this.select = outer?.frame === frame ? outer.select : undefined;
  }

  /** Whether any `over` encloses this, through calls too. */
  get isInOver(): boolean {
    return !!this.over || !!this.outer?.isInOver;
  }

  /** The scope round this one in the same body. */
  get enclosing(): Scope | undefined {
    return this.outer?.frame === this.frame ? this.outer : undefined;
  }

  static root(schema: Schema, kind: RoutineKind, site: string, me?: ClassInfo, update?: Update): Scope {
    return new Scope(schema, { kind, me, namesMade: 0 }, { site, calls: new Map(), update });
  }

  nested(frame = this.frame): Scope {
    return new Scope(this.schema, this.routine, frame, this);
  }

  error(span: Span, message: string, fix?: string): typeof UNKNOWN {
    this.schema.reporter.error(span, message, fix, this.frame.caller?.callee.span);
    return UNKNOWN;
  }

  /** Reports a name that is not declared, unless text with a syntax error may have declared it. */
  missing(name: Name, message: string, fix: () => string, isMember = false): typeof UNKNOWN {
    this.schema.missing(name, message, fix, this.frame.caller?.callee.span, isMember);
    return UNKNOWN;
  }

  /** A name for the IR that no other in this routine has, so that inlining captures nothing. */
  fresh(name: string): string {
    return `${name}#${++this.routine.namesMade}`;
  }

  /** The site of the next call of this name. It holds no position, so moving text about changes no draw. */
  nextSite(name: string): string {
    const ordinal = this.frame.calls.get(name) ?? 0;
    this.frame.calls.set(name, ordinal + 1);
    return `${this.frame.site}/${name} ${ordinal}`;
  }

  /** Whether the name was free. */
  declare(name: Name, term: Term): boolean {
    const { text } = name;
    const { update } = this.frame;
    const hidden =
      this.local(text) || update?.lets.has(text)
        ? 'a name in this scope'
        : update && this.routine.me!.members.has(text)
          ? `a field of ${this.routine.me!.name}`
          : this.schema.values.has(text) && 'a top-level name';
    if (hidden)
      this.error(name.span, `\`${text}\` is already ${hidden}.`, 'Choose another name: one cannot shadow another.');
    // Later uses might mean either, so they are not checked.
    this.values.set(text, hidden ? UNKNOWN : term);
    this.schema.watcher?.declared(name, term, this);
    return !hidden;
  }

  /** Lets another term stand for a name that this scope has declared without error. */
  rebind(name: string, term: Term): void {
    if (this.values.get(name) !== UNKNOWN) this.values.set(name, term);
  }

  local(name: string): Term | undefined {
    return this.values.get(name) ?? this.enclosing?.local(name);
  }

  localNames(): string[] {
    return [...this.values.keys(), ...(this.enclosing?.localNames() ?? [])];
  }

  /** Notes a temporary column whose `let` has failed. In an uncalled action that may be no error, only an unknown row. */
  loseColumn(name: string): void {
    if (this.routine.kind !== 'uncalled') this.schema.lostColumns.add(name);
  }

  addColumn(name: string, column: Column): void {
    this.columns.set(`${column.class}.${name}`, column);
  }

  /** A column belongs to its rows, so a function that is given one of them sees it too. */
  column(row: Extract<Type, { kind: 'ref' }>, name: string, throughCalls = true): Column | undefined {
    const goesOn = throughCalls || this.outer?.frame === this.frame;
    return (
      this.columns.get(`${row.class}.${name}`) ?? (goesOn ? this.outer?.column(row, name, throughCalls) : undefined)
    );
  }
}
