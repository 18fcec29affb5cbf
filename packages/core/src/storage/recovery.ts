import { migrate, type ChangeNote } from '../change/migrate.js';
import type { Command } from '../ports/simulation.js';
import type { GameTypes, Program } from '../program/program.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import type { TickResult, World } from '../world/api.js';
import type { Setup } from '../world/journal.js';
import { createWorld } from '../world/world.js';
import { commandsOf } from './inputs.js';
import { Playback, type PlaybackOptions } from './playback.js';
import type { CheckpointHead } from './records.js';
import { readSummary, SlotReader } from './slot-reader.js';
import { checkSlotName, slotError, storageCause, storageError, type Store } from './store.js';

export const DEFAULT_SLOT = 'main';
/** A running writer may prune what a reader is about to read. */
const READ_ATTEMPTS = 8;

export interface Place {
  readonly store: Store;
  /** The name of the save. The default is `main`. */
  readonly slot?: string;
}

export const slotOf = ({ slot = DEFAULT_SLOT }: Place): string => checkSlotName(slot);

/** How a save was brought back. */
export interface Recovery {
  readonly checkpointTick: number;
  /** Ticks played from the log, and how many hashes were checked on the way. */
  readonly ticks: number;
  readonly hashes: number;
  /** Damage that was passed over. */
  readonly warnings: readonly string[];
}

/** A world as it was last saved, and what it ran under. */
export interface Save {
  readonly snapshot: Snapshot;
  readonly setup: Setup;
  readonly recovery: Recovery;
}

export interface Recovered extends Save {
  readonly reader: SlotReader;
  readonly head: CheckpointHead;
  readonly position: number;
  readonly memo: Map<string, unknown>;
}

/** Changes whenever the slot is written. */
export async function stampOf(store: Store, slot: string): Promise<string | undefined> {
  const summary = await readSummary(store, slot);
  return summary && 'stamp' in summary ? summary.stamp : undefined;
}

function reportOf({ warnings }: SlotReader, head: CheckpointHead, { ticks, hashes }: Playback): Recovery {
  return { checkpointTick: head.tick, ticks, hashes, warnings };
}

async function readTail(store: Store, slot: string) {
  for (let attempt = 1; ; attempt++) {
    const reader = new SlotReader(store, slot);
    const isOvertaken = async () => attempt < READ_ATTEMPTS && (await stampOf(store, slot)) !== reader.summary?.stamp;
    try {
      if (!(await reader.open())) return undefined;
      const checkpoint = await reader.checkpoint('newest');
      const tail = [];
      for await (const record of reader.log(checkpoint.head.position)) tail.push(record);
      if (reader.warnings.length === 0 || !(await isOvertaken())) return { reader, checkpoint, tail };
    } catch (error) {
      if (storageCause(error) !== 'damaged' || !(await isOvertaken())) throw error;
    }
  }
}

/** The newest good checkpoint, with the log played on it. Undefined for an empty slot. */
export async function recover(store: Store, slot: string, options: PlaybackOptions): Promise<Recovered | undefined> {
  const found = await readTail(store, slot);
  if (!found) return undefined;
  const { reader, checkpoint, tail } = found;
  const playback = new Playback(checkpoint, reader.save, options);
  try {
    for (const { data, attachment } of tail) for (const input of data.inputs) await playback.play(input, attachment);
    const { head } = checkpoint;
    const { setup, position, memo } = playback;
    return {
      snapshot: playback.snapshot(),
      setup,
      recovery: reportOf(reader, head, playback),
      reader,
      head,
      position,
      memo,
    };
  } finally {
    playback.close();
  }
}

/** Reads a save with no need of its program's source, and without disturbing a writer. */
export async function readSave(options: Place & PlaybackOptions): Promise<Save> {
  const slot = slotOf(options);
  const recovered = await recover(options.store, slot, options);
  if (!recovered) throw slotError('missing', options.store, slot);
  const { snapshot, setup, recovery } = recovered;
  return { snapshot, setup, recovery };
}

export interface LoadedWorld<Types extends GameTypes> {
  readonly world: World<Types>;
  readonly recovery: Recovery;
  /** How the saved data was fitted to the program. */
  readonly notes: readonly ChangeNote[];
}

export async function worldFrom<Types extends GameTypes>(
  program: Program<Types>,
  { snapshot, setup, recovery }: Save,
  options: PlaybackOptions,
): Promise<LoadedWorld<Types>> {
  const { map } = setup.program;
  if ((program.map ?? map) !== map) {
    const began = map === undefined ? 'with no map' : `on the map ${map}`;
    const message = `This save began ${began} and holds its own walls, so it cannot go on with the map ${program.map}. Give the map that it began with, or start anew in another slot.`;
    throw storageError('map', message);
  }
  const world = await createWorld({ ...program, map }, { ...options, onFault: options.onFault ?? setup.onFault });
  try {
    const migrated = migrate(snapshot, world.program);
    world.restore(migrated.snapshot);
    return { world, recovery, notes: migrated.notes };
  } catch (error) {
    world.close();
    throw error;
  }
}

/** A world that goes on from a save, under this program, and is not itself saved. The slot is only read. */
export async function loadWorld<Types extends GameTypes>(
  program: Program<Types>,
  options: Place & PlaybackOptions,
): Promise<LoadedWorld<Types>> {
  return worldFrom(program, await readSave(options), options);
}

export interface ReplayOptions extends Place, PlaybackOptions {
  /** Stop before running this tick. What lies further on in the log is not read, so it may be damaged. */
  readonly untilTick?: number;
  /** Called before each tick, with its commands. */
  readonly beforeTick?: (world: World, commands: readonly Command[]) => void | Promise<void>;
  /** Called after each tick. The world is for reading, and a new program brings another. */
  readonly onTick?: (world: World, result: TickResult) => void | Promise<void>;
}

/** Plays a save from its oldest checkpoint, and checks every hash that it holds. The caller closes the world. */
export async function replayWorld(options: ReplayOptions): Promise<{ world: World; recovery: Recovery }> {
  const { store, untilTick = Infinity, beforeTick, onTick } = options;
  const slot = slotOf(options);
  const reader = new SlotReader(store, slot);
  if (!(await reader.open())) throw slotError('missing', store, slot);
  const checkpoint = await reader.checkpoint('oldest');
  const { tick: first } = checkpoint.head;
  if (untilTick < first) {
    const message = `The save ${reader.save} reaches back to tick ${first}, not to ${untilTick}. Only a recorded game keeps every tick.`;
    throw storageError('missing', [message, ...reader.warnings].join('\n'));
  }
  const hashes = new Map(reader.heads.map(({ position, head }) => [position, 'hash' in head ? head.hash : undefined]));
  const playback = new Playback(checkpoint, reader.save, options);

  async function playLog(): Promise<void> {
    for await (const { data, attachment } of reader.log(checkpoint.head.position)) {
      for (const input of data.inputs) {
        if (input.kind === 'tick') await beforeTick?.(await playback.world(), commandsOf(input));
        const result = await playback.play(input, attachment);
        const hash = hashes.get(playback.position);
        if (hash !== undefined) await playback.expect(hash);
        if (result) await onTick?.(await playback.world(), result);
        if (playback.tick >= untilTick) return;
      }
    }
  }

  try {
    if (playback.tick < untilTick) await playLog();
    return { world: await playback.world(), recovery: reportOf(reader, checkpoint.head, playback) };
  } catch (error) {
    playback.close();
    throw error;
  }
}
