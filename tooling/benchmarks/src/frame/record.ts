import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { replaceRegion } from './regions.js';
import type { Mode, Section } from './section.js';

/** What one section measured, and where. */
export interface Recording {
  readonly mode: Mode;
  readonly date: string;
  readonly machine: string;
  readonly node: string;
  readonly results: unknown;
}

export function recording(mode: Mode, results: unknown): Recording {
  const processor = os.cpus()[0]?.model.trim() ?? 'unknown processor';
  const memory = `${Math.round(os.totalmem() / 2 ** 30)} GiB`;
  return {
    mode,
    date: new Date().toISOString().slice(0, 10),
    machine: `${processor}, ${os.availableParallelism()} logical cores, ${memory}, ${os.type()} ${os.arch()}`,
    node: process.version,
    // A section then renders the same from a run as from its file.
    results: JSON.parse(JSON.stringify(results)),
  };
}

async function writeFormatted(file: string, text: string): Promise<void> {
  const { format, resolveConfig } = await import('prettier');
  const formatted = await format(text, { ...(await resolveConfig(file)), filepath: file });
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, formatted);
}

/** The files that a run writes, under the workspace's root. */
export class Report {
  private readonly root: string;
  private readonly page: string;

  constructor(root: string) {
    this.root = root;
    this.page = path.join(root, 'docs/performance.md');
  }

  /** Throws if the page has no place for the section, which is better learnt before measuring than after. */
  expectRegion({ name }: Section): void {
    replaceRegion(fs.readFileSync(this.page, 'utf8'), name, '');
  }

  load({ name }: Section): Recording {
    const file = this.resultsFile(name);
    if (!fs.existsSync(file)) throw new Error(`${name} has no results to render. Run: npm run bench -- ${name}`);
    try {
      return JSON.parse(fs.readFileSync(file, 'utf8')) as Recording;
    } catch (cause) {
      throw new Error(`${file} is not JSON. Measure it again: npm run bench -- ${name}`, { cause });
    }
  }

  save({ name }: Section, recorded: Recording): Promise<void> {
    return writeFormatted(this.resultsFile(name), JSON.stringify(recorded));
  }

  async publish(section: Section, { mode, date, machine, node, results }: Recording): Promise<void> {
    const { markdown, charts = {} } = section.render(results);
    const folder = path.join(this.root, 'docs/charts');
    for (const [name, svg] of Object.entries(charts)) {
      fs.mkdirSync(folder, { recursive: true });
      fs.writeFileSync(path.join(folder, `${name}.svg`), svg);
    }
    const command = `npm run bench -- ${section.name}${mode === 'full' ? '' : ` --${mode}`}`;
    const content = `${markdown}\n\nMeasured by \`${command}\` on ${date}: ${machine}, Node ${node}.`;
    await writeFormatted(this.page, replaceRegion(fs.readFileSync(this.page, 'utf8'), section.name, content));
  }

  private resultsFile(name: string): string {
    return path.join(this.root, 'tooling/benchmarks/results', `${name}.json`);
  }
}
