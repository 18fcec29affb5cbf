import type { Scope, Watcher } from '../lower/scope.js';
import type { Term } from '../lower/term.js';
import type { Name } from '../syntax/ast.js';
import { keyOf, textOf, type Span } from '../syntax/source-file.js';

/** What a piece of text came to. `time` orders it among the declarations. */
export interface Note {
  readonly term: Term;
  readonly scope: Scope;
  readonly time: number;
}

export interface Local extends Note {
  readonly name: Name;
}

/** Keeps what the compiler works out. Of a function's text it keeps the first reading that knows the parameters' types. */
export class Notes implements Watcher {
  private readonly expressions = new Map<string, Note>();
  private readonly declarations = new Map<string, Local>();
  private readonly byScope = new WeakMap<Scope, Local[]>();
  private readonly written = new Map<string, Name>();
  private time = 0;

  declared(name: Name, term: Term, scope: Scope): void {
    if (name.text.includes('#')) return;
    // An aggregate in a SELECT declares the row's name again, at a place where it is not written.
    const isWritten = textOf(name.span).normalize() === name.text;
    if (isWritten) this.written.set(name.text, name);
    const local = { name: this.written.get(name.text) ?? name, term, scope, time: this.time++ };
    if (!this.byScope.get(scope)?.push(local)) this.byScope.set(scope, [local]);
    if (isWritten) this.keep(this.declarations, name.span, local);
  }

  lowered(span: Span, term: Term, scope: Scope): void {
    this.keep(this.expressions, span, { term, scope, time: this.time });
  }

  expressionAt(span: Span): Note | undefined {
    return this.expressions.get(keyOf(span));
  }

  declarationAt(span: Span): Local | undefined {
    return this.declarations.get(keyOf(span));
  }

  /** The names that were in scope at a note, innermost first. */
  localsAt({ scope, time }: Note): Local[] {
    const locals: Local[] = [];
    for (let each: Scope | undefined = scope; each; each = each.enclosing)
      locals.push(...(this.byScope.get(each) ?? []).filter((local) => local.time < time));
    return locals;
  }

  private keep<Kept extends Note>(notes: Map<string, Kept>, span: Span, note: Kept): void {
    const key = keyOf(span);
    if ((notes.get(key)?.term.op ?? 'unknown') === 'unknown') notes.set(key, note);
  }
}
