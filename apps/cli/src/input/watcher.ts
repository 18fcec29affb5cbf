import fs from 'node:fs';
import type { World } from '@tercio/core';
import { compiler, diskFiles, FUNCTIONS, gameFiles } from '../composition.js';
import { describeChange } from '../output/saving.js';
import { explained, grouped, InputError, type Terminal } from '../report.js';
import type { Game } from './game.js';

const POLL_MS = 100;

/** Polling sees a file that an editor replaces, one that is not there yet, and one on a network drive. */
function stampOf(file: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = fs.statSync(file);
    return [ino, size, mtimeMs, ctimeMs].join();
  } catch {
    return 'unreadable';
  }
}

/** Gives a world each edit of its script, or of a file that the script imports. */
export class Watcher {
  private readonly file: string;
  private readonly world: World;
  private readonly terminal: Terminal;
  /** Each file as it was just before it was last read. The first poll reads all again, in case one was edited meanwhile. */
  private stamps: Map<string, string>;
  private running: string;
  private lastSeen = '';
  private polledAtMs = -Infinity;
  private hasFailed = false;

  constructor({ file, program, sources }: Game, world: World, terminal: Terminal) {
    this.file = file;
    this.running = JSON.stringify({ ...program, map: undefined });
    this.world = world;
    this.terminal = terminal;
    this.stamps = new Map([...sources.keys()].map((source) => [source, '']));
  }

  async poll(): Promise<void> {
    if (performance.now() - this.polledAtMs < POLL_MS) return;
    this.polledAtMs = performance.now();
    const [before, seen] = [this.lastSeen, [...this.stamps.keys()].map(stampOf).join(' ')];
    this.lastSeen = seen;
    // A file that is still changing may be half written.
    if (seen === before && seen !== [...this.stamps.values()].join(' ')) await this.apply();
  }

  private async apply(): Promise<void> {
    const { file, world, stamps, hasFailed } = this;
    const print = (line: string): void => void this.terminal.stderr.write(`${line}\n`);
    this.stamps = new Map();
    const read: typeof diskFiles.read = (source, limitBytes) => {
      this.stamps.set(source, stampOf(source));
      return diskFiles.read(source, limitBytes);
    };
    try {
      const { program, warnings } = gameFiles.openGame({ ...diskFiles, read }, file, {
        compiler,
        functions: FUNCTIONS,
      });
      this.hasFailed = false;
      const text = JSON.stringify(program);
      if (text === this.running) return void (hasFailed && print(`${file} is as it was.`));
      warnings.forEach(print);
      const notes = await world.changeProgram(program);
      this.running = text;
      print(`Applied ${file} at tick ${grouped(world.tick)}${describeChange(notes)}.`);
    } catch (error) {
      const failure = explained(error, file);
      if (!(failure instanceof InputError)) throw failure;
      this.hasFailed = true;
      print(`${failure.message}\nThe old script goes on running.`);
      // A script that cannot be read names no imports.
      for (const source of stamps.keys()) if (!this.stamps.has(source)) this.stamps.set(source, stampOf(source));
    }
  }
}
