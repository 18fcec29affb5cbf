/** `quick` tries everything at tiny sizes and writes nothing. `long` may take as long as it needs. */
export type Mode = 'quick' | 'full' | 'long';

export interface Run {
  readonly mode: Mode;
  /** A line of progress. */
  log(line: string): void;
  /** Reports a wrong result. The run goes on, so that the other figures are kept, and then exits with an error. */
  fail(problem: string): void;
  /** Does the work once in a run, however many sections ask for it under this key. */
  once<Result>(key: string, work: () => Promise<Result>): Promise<Result>;
}

export interface Rendering {
  readonly markdown: string;
  /** SVG text by name. The markdown shows one as `![…](charts/NAME.svg)`. */
  readonly charts?: Readonly<Record<string, string>>;
}

/** One marked region of docs/performance.md. Results pass through JSON between `measure` and `render`. */
export interface Section<Results = unknown> {
  readonly name: string;
  measure(run: Run): Promise<Results>;
  render(results: Results): Rendering;
}
