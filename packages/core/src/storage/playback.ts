import { migrate } from '../change/migrate.js';
import { TercioError } from '../errors.js';
import type { WorldPlugin } from '../ports/function-plugin.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import type { TickResult, World, WorldOptions } from '../world/api.js';
import type { Setup } from '../world/journal.js';
import { createWorld } from '../world/world.js';
import { playTick, playWrite, type LoggedInput } from './inputs.js';
import type { Checkpoint } from './slot-reader.js';
import { storageError } from './store.js';

export interface PlaybackOptions extends Omit<WorldOptions, 'seed'> {
  /** Earlier versions of function plugins, for a log that was written under them. */
  readonly retiredFunctions?: readonly WorldPlugin[];
}

/** Plays a log from a checkpoint, each input under the program that it first met. With no log it runs no program. */
export class Playback {
  setup: Setup;
  position: number;
  ticks = 0;
  hashes = 0;
  readonly memo: Map<string, unknown>;
  private readonly save: string;
  private readonly options: PlaybackOptions;
  private state: { readonly snapshot: Snapshot } | { readonly world: World };

  constructor({ head, snapshot }: Checkpoint, save: string, options: PlaybackOptions) {
    this.setup = head.setup;
    this.position = head.position;
    this.memo = new Map(head.memo);
    this.state = { snapshot };
    this.save = save;
    this.options = options;
  }

  get tick(): number {
    return ('world' in this.state ? this.state.world : this.state.snapshot).tick;
  }

  snapshot(): Snapshot {
    return 'world' in this.state ? this.state.world.snapshot() : this.state.snapshot;
  }

  async world(): Promise<World> {
    if ('world' in this.state) return this.state.world;
    const { snapshot } = this.state;
    const world = await this.createWorld();
    this.state = { world };
    world.restore(snapshot);
    return world;
  }

  async play(input: LoggedInput, attachment: Uint8Array): Promise<TickResult | undefined> {
    this.position++;
    if (input.kind === 'program') {
      const { snapshot } = migrate(this.snapshot(), input.setup.program);
      this.close();
      this.setup = input.setup;
      this.state = { snapshot: { ...snapshot, fingerprint: input.setup.fingerprint } };
      return undefined;
    }
    const world = await this.world();
    if (input.kind !== 'tick') return void playWrite(world, input, attachment);
    const result = playTick(world, input);
    this.ticks++;
    for (const [name, value] of input.memo ?? []) this.memo.set(name, value);
    if (input.hash !== undefined) await this.expect(input.hash);
    return result;
  }

  async expect(hash: string): Promise<void> {
    const actual = (await this.world()).hash();
    this.hashes++;
    if (actual === hash) return;
    throw storageError(
      'diverged',
      `The save ${this.save} does not play as it did: after ${this.tick} ticks the hash is ${actual}, and it was ${hash}. Check that each function plugin is pure and has a new version for each change.`,
    );
  }

  close(): void {
    if ('world' in this.state) this.state.world.close();
  }

  private async createWorld(): Promise<World> {
    const { program, onFault, functions: wanted, fingerprint } = this.setup;
    const { functions: current = [], retiredFunctions = [] } = this.options;
    const offered = [...current, ...retiredFunctions];
    const found = wanted.map(({ name, version }) =>
      offered.find((each) => each.name === name && each.version === version),
    );
    const missing = wanted.filter((_, i) => !found[i]).map(({ name, version }) => `${name} version ${version}`);
    const refuse = (): never => {
      const need = `it was written with ${missing.join(' and ')}. Give that in \`retiredFunctions\``;
      const other = `its fingerprint is ${fingerprint}, and its program now has another. Open it with the options and the Tercio that wrote it`;
      throw storageError(
        'diverged',
        `The log of the save ${this.save} cannot be played: ${missing.length > 0 ? need : other}.`,
      );
    };
    const functions = found.filter((plugin) => plugin !== undefined);
    const world = await createWorld(program, { ...this.options, onFault, functions }).catch((error: unknown) => {
      if (missing.length > 0 && error instanceof TercioError && error.problem.code === 'program') refuse();
      throw error;
    });
    if (world.fingerprint === fingerprint) return world;
    world.close();
    return refuse();
  }
}
