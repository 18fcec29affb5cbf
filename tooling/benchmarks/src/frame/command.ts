import { parseArgs } from 'node:util';
import { duration } from './format.js';
import { recording, Report } from './record.js';
import type { Mode, Run, Section } from './section.js';

const FLAG = { type: 'boolean' } as const;

function usage(sections: readonly Section[]): string {
  return `Usage: npm run bench -- [SECTION…] [--quick | --long | --render]

Measures the named sections, or all, and writes them into docs/performance.md.
Sections: ${sections.map(({ name }) => name).join(', ')}

  --quick   tiny sizes, printed and not written
  --long    more ticks and fewer skipped cells
  --render  measure nothing; write the page again from the saved results`;
}

export function startRun(mode: Mode, log: Run['log'], fail: Run['fail']): Run {
  const done = new Map<string, Promise<unknown>>();
  return {
    mode,
    log,
    fail,
    once<Result>(key: string, work: () => Promise<Result>) {
      if (!done.has(key)) done.set(key, work());
      return done.get(key) as Promise<Result>;
    },
  };
}

/** Runs the command line, and returns the problems met. Bad arguments throw before anything is measured. */
export async function bench(args: string[], sections: readonly Section[], root: string): Promise<string[]> {
  const options = { quick: FLAG, long: FLAG, render: FLAG, help: FLAG };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (values.help) {
    console.log(usage(sections));
    return [];
  }
  const unknown = positionals.find((name) => !sections.some((section) => section.name === name));
  if (unknown !== undefined) throw new Error(`There is no section ${JSON.stringify(unknown)}.\n\n${usage(sections)}`);
  if (Object.keys(values).length > 1) throw new Error('Give at most one of --quick, --long and --render.');

  const chosen = sections.filter(({ name }) => positionals.length === 0 || positionals.includes(name));
  const report = new Report(root);
  for (const section of chosen) report.expectRegion(section);
  const problems: string[] = [];
  const mode = values.quick ? 'quick' : values.long ? 'long' : 'full';
  const run = startRun(mode, console.error, (problem) => problems.push(problem));

  async function measure(section: Section): Promise<void> {
    const began = performance.now();
    const recorded = recording(mode, await section.measure(run));
    run.log(`${section.name} took ${duration(performance.now() - began)}.`);
    if (mode !== 'quick') {
      await report.save(section, recorded);
      await report.publish(section, recorded);
    }
    console.log(`\n## ${section.name}\n\n${section.render(recorded.results).markdown}\n`);
  }

  for (const section of chosen) {
    try {
      await (values.render ? report.publish(section, report.load(section)) : measure(section));
    } catch (error) {
      problems.push(`${section.name}: ${(error as Error).message}`);
    }
  }
  return problems;
}
