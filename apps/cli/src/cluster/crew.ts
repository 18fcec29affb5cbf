import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import readline from 'node:readline';
import { CLI_LIMITS } from '../limits.js';
import { InputError } from '../report.js';
import type { ProcessEvent } from './events.js';
import type { Servers } from './servers.js';

const ENTRY = new URL('../../bin/tercio.js', import.meta.url);
/** How long a process has to write its log and hand back its zone. */
const PARTING_MS = 5000;
const MAX_ERROR_LENGTH = 4000;

interface CrewOptions {
  readonly count: number;
  /** Flags of `tercio zone`. */
  readonly flags: readonly string[];
  readonly servers: Servers;
  onEvent(pid: number, event: ProcessEvent): void;
  /** A line of a gateway's log. */
  onLog(pid: number, line: string): void;
  onReplaced(pid: number, how: string): void;
}

/** The `tercio zone` processes of a local cluster. One that is killed or stopped is replaced. */
export class Crew {
  /** Rejects when a process fails in a way that another would too. */
  readonly failed: Promise<never>;
  private fail!: (error: Error) => void;
  private readonly options: CrewOptions;
  private readonly children = new Set<ChildProcess>();
  private restarts = 0;
  private isClosing = false;

  constructor(options: CrewOptions) {
    this.options = options;
    this.failed = new Promise((_, reject) => (this.fail = reject));
    for (let i = 0; i < options.count; i++) this.start();
  }

  noteProgress(): void {
    this.restarts = 0;
  }

  async close(): Promise<void> {
    this.isClosing = true;
    const ends = [...this.children].map((child) => once(child, 'close'));
    for (const child of this.children) child.kill('SIGTERM');
    const timer = setTimeout(() => this.children.forEach((child) => child.kill('SIGKILL')), PARTING_MS);
    await Promise.allSettled(ends);
    clearTimeout(timer);
  }

  private start(): void {
    const { count, flags, servers, onEvent, onLog, onReplaced } = this.options;
    const child = fork(ENTRY, ['zone', '--json', ...flags], {
      // The URLs hold passwords, which other users could read in a list of processes.
      env: { ...process.env, TERCIO_NATS: servers.nats, TERCIO_STORE: servers.store },
      // A terminal's Ctrl-C reaches only this process, which stops the zones before their servers.
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    });
    let errors = '';
    this.children.add(child);
    child.stderr!.setEncoding('utf8').on('data', (text: string) => (errors = (errors + text).slice(-MAX_ERROR_LENGTH)));
    readline
      .createInterface(child.stderr!)
      .on('line', (line) => line.startsWith('{"level":') && onLog(child.pid!, line));
    readline.createInterface(child.stdout!).on('line', (line) => {
      // A plugin may print too.
      if (!this.isClosing && line.startsWith('{"kind":')) onEvent(child.pid!, JSON.parse(line) as ProcessEvent);
    });
    child.on('error', (error) => (errors += error.message));
    child.on('close', (code, signal) => {
      this.children.delete(child);
      if (this.isClosing) return;
      const how = signal ?? `code ${code}`;
      if (code || ++this.restarts > count * CLI_LIMITS.restarts)
        return this.fail(new InputError(`tercio cluster: A zone's process ended with ${how}.\n${errors}`.trimEnd()));
      onReplaced(child.pid!, how);
      this.start();
    });
  }
}
