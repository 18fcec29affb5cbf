import type { Reporter } from '../diagnostics/reporter.js';
import { SOURCE_LIMITS } from '../limits.js';
import type { Span } from '../syntax/source-file.js';

/** Stops a compilation before a small text can take long or overflow the stack. */
export class Budget {
  private readonly reporter: Reporter;
  private depth = 0;
  private steps = 0;
  private constantSteps = 0;

  constructor(reporter: Reporter) {
    this.reporter = reporter;
  }

  /** Goes one level down. A matching `leave` must follow. */
  enter(span: Span): void {
    this.spend(span, 1);
    if (++this.depth <= SOURCE_LIMITS.inlinedNesting) return;
    this.reporter.stop(
      span,
      `This nests more than ${SOURCE_LIMITS.inlinedNesting} deep once calls and constants are inlined.`,
      'Shorten the chain of definitions that leads here.',
    );
  }

  leave(): void {
    this.depth--;
  }

  spend(span: Span, steps: number): void {
    if ((this.steps += steps) <= SOURCE_LIMITS.inliningSteps) return;
    this.reporter.stop(
      span,
      `Inlining calls and constants takes more than ${SOURCE_LIMITS.inliningSteps} steps.`,
      'Each call is a copy of the body. Call once, and name the result with `let`.',
    );
  }

  spendOnConstant(span: Span, steps: number): void {
    if ((this.constantSteps += steps) <= SOURCE_LIMITS.constantSteps) return;
    this.reporter.stop(
      span,
      `Working out the constants may take more than ${SOURCE_LIMITS.constantSteps} steps.`,
      'Use smaller sets here, or make this a function.',
    );
  }
}
