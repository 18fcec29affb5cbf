import { counted, grouped, median, milliseconds, type Terminal } from '../report.js';
import type { Session } from '../session.js';

interface SummaryFlags {
  readonly executor: string;
  readonly out?: string;
  readonly json?: boolean;
}

/** What one command adds to the summary: labelled lines of text, and properties of the JSON. */
interface Additions {
  readonly lines?: Readonly<Record<string, string | undefined>>;
  readonly properties?: object;
}

function asJson(session: Session, { executor }: SummaryFlags, { properties }: Additions): string {
  const { world, resumedAt, rows, tally, tickMs } = session;
  const { tick, fingerprint, seed } = world.peek();
  const hash = world.hash();
  return JSON.stringify({ tick, hash, fingerprint, seed, executor, resumedAt, rows, ...tally, ...properties, tickMs });
}

function asText(session: Session, file: string, { executor, out }: SummaryFlags, additions: Additions): string {
  const { world, resumedAt, tickMs, tally } = session;
  const lines = [`Ran ${counted(tickMs.length, 'tick')} of ${file} on the ${executor} executor.`];
  const add = (label: string, text: string | undefined) => text && lines.push(`  ${label.padEnd(9)}${text}`);
  if (resumedAt !== undefined) add('Resumed', `at tick ${grouped(resumedAt)}`);
  add('World', session.describeRows());
  if (tickMs.length > 0) {
    const typicalMs = median(tickMs);
    const rate = `${counted(Number((1000 / typicalMs).toPrecision(2)), 'tick')} a second`;
    add('Tick', `${milliseconds(typicalMs)} (median), or ${rate}; the game asks for ${world.program.tickrate}`);
  }
  if (tally.events > 0) add('Events', grouped(tally.events));
  if (tally.refusals > 0) add('Refused', counted(tally.refusals, 'command'));
  if (tally.faults > 0) add('Faults', grouped(tally.faults));
  add('Hash', world.hash());
  for (const [label, text] of Object.entries(additions.lines ?? {})) add(label, text);
  add('Saved', out);
  return lines.join('\n');
}

export function printSummary(
  session: Session,
  file: string,
  flags: SummaryFlags,
  { stdout }: Terminal,
  additions: Additions,
): void {
  stdout.write(`${flags.json ? asJson(session, flags, additions) : asText(session, file, flags, additions)}\n`);
}
