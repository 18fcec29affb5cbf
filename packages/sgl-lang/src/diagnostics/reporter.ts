import { SOURCE_LIMITS } from '../limits.js';
import { keyOf, type SourceFile, type Span } from '../syntax/source-file.js';
import { formatPosition, type Diagnostic } from './diagnostic.js';

/** Thrown to abandon a compilation whose reason is already reported. */
export class Stopped extends Error {}

interface Report {
  readonly span: Span;
  readonly message: string;
  readonly fix: string | undefined;
  readonly call: Span | undefined;
  readonly severity?: Diagnostic['severity'];
}

/** Gathers errors and warnings, one for each piece of text however often that text is inlined. */
export class Reporter {
  private readonly reports = new Map<string, Report>();
  private readonly warnings = new Map<string, Report>();

  get failed(): boolean {
    return this.reports.size > 0;
  }

  /** Whether an error here would add nothing. */
  has(span: Span, call?: Span): boolean {
    const earlier = this.reports.get(keyOf(span));
    return !!earlier && (!!call || !earlier.call);
  }

  /** `call` is where the text was inlined. It is named only if the text is not also wrong by itself. */
  error(span: Span, message: string, fix?: string, call?: Span): void {
    if (this.has(span, call)) return;
    if (this.reports.size >= SOURCE_LIMITS.errors) {
      this.stop(span, `There are more than ${SOURCE_LIMITS.errors} errors.`, 'Mend these, and compile again.');
    }
    this.reports.set(keyOf(span), { span, message, fix, call });
  }

  warn(span: Span, message: string, fix: string): void {
    this.warnings.set(keyOf(span), { span, message, fix, call: undefined, severity: 'warning' });
  }

  stop(span: Span, message: string, fix: string): never {
    this.reports.set('stop', { span, message, fix, call: undefined });
    throw new Stopped();
  }

  /** The work's result, unless it reports an error. */
  attempt<Result>(work: () => Result): Result | undefined {
    try {
      const result = work();
      return this.failed ? undefined : result;
    } catch (error) {
      if (error instanceof Stopped) return undefined;
      throw error;
    }
  }

  diagnostics(files: readonly SourceFile[]): Diagnostic[] {
    return [...this.reports.values(), ...this.warnings.values()]
      .sort((a, b) => files.indexOf(a.span.file) - files.indexOf(b.span.file) || a.span.from - b.span.from)
      .map(({ span: { file, from, to }, message, fix, call, severity = 'error' }) => ({
        severity,
        message: call
          ? `${message} It comes from the call at ${formatPosition(call.file.position(call.from))}.`
          : message,
        at: file.position(from),
        length: to - from,
        excerpt: file.excerpt(from, to),
        ...(fix && { fix }),
      }));
  }
}
