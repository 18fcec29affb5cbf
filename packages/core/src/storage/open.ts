import type { ChangeNote } from '../change/migrate.js';
import type { GameTypes, Program } from '../program/program.js';
import type { World, WorldOptions } from '../world/api.js';
import { createWorld } from '../world/world.js';
import { checkpointRecords } from './checkpoint.js';
import type { PlaybackOptions } from './playback.js';
import { recover, slotOf, stampOf, worldFrom, type Place, type Recovered, type Recovery } from './recovery.js';
import { checkSaverOptions, Saver, type SaverOptions } from './saver.js';
import { SlotReader } from './slot-reader.js';
import { SlotWriter } from './slot-writer.js';
import { slotError } from './store.js';

export interface OpenOptions<Types extends GameTypes = GameTypes>
  extends Place, WorldOptions, PlaybackOptions, SaverOptions {
  /** Loads the first rows. It is called only if the slot is empty. */
  readonly start?: (world: World<Types>) => unknown;
}

export interface OpenWorld<Types extends GameTypes = GameTypes> {
  readonly world: World<Types>;
  readonly saver: Saver<Types>;
  /** Absent for a new world. */
  readonly recovery?: Recovery;
  /** How the saved data was fitted to the program. */
  readonly notes: readonly ChangeNote[];
}

export interface SaveOptions extends Place, SaverOptions {
  /** Whether the slot may already hold a save. That one stays until the new one is whole. */
  readonly replace?: boolean;
}

const newWriter = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

const markOf = ({ tick, fingerprint }: Pick<World, 'tick' | 'fingerprint'>, position: number) => ({
  position,
  tick,
  fingerprint,
});

/** The first position past all that a slot holds. */
async function freePosition({ store, replace }: SaveOptions, slot: string): Promise<number> {
  const reader = new SlotReader(store, slot);
  if (!(await reader.open())) return 0;
  if (!replace) throw slotError('exists', store, slot);
  if (reader.summary) return reader.summary.position + 1;
  const { head } = await reader.checkpoint('newest');
  let end = head.position;
  for await (const { data } of reader.log(end)) end += data.inputs.length;
  return end + 1;
}

/** Claims a slot that is to start afresh. */
async function claimAfresh(options: SaveOptions) {
  checkSaverOptions(options);
  const { store } = options;
  const [slot, writer] = [slotOf(options), newWriter()];
  // A refusal must come before the claim, which would stop the slot's writer.
  await freePosition(options, slot);
  await store.claim(slot, writer);
  return { store, slot, writer, position: await freePosition(options, slot) };
}

/** Saves a world in a slot, and goes on saving all that it does. Resolves once its present state is durable. */
export async function startSaving<Types extends GameTypes>(
  world: World<Types>,
  options: SaveOptions,
): Promise<Saver<Types>> {
  const claim = await claimAfresh(options);
  return Saver.attach(world, { ...claim, mark: markOf(world, claim.position) }, options);
}

/** Saves the state that a world has now, and nothing after. The world may go on stepping meanwhile. */
export async function saveWorld<Types extends GameTypes>(world: World<Types>, options: SaveOptions): Promise<void> {
  const { tick, setup, fingerprint } = world;
  const frozen = world.freeze((length) => new Float64Array(length));
  const { position, ...claim } = await claimAfresh(options);
  const mark = markOf({ tick, fingerprint }, position);
  const writer = new SlotWriter({ ...claim, mark }, false, (event) => queueMicrotask(() => options.onEvent?.(event)));
  const records = checkpointRecords(frozen, { position, setup, record: false });
  await writer.within(writer.startCheckpoint(mark, records), options.timeoutMs);
}

async function prepare<Types extends GameTypes>(
  program: Program<Types>,
  options: OpenOptions<Types>,
  recovered: Recovered | undefined,
): Promise<Omit<OpenWorld<Types>, 'saver'>> {
  if (recovered) return worldFrom(program, recovered, options);
  const world = await createWorld(program, options);
  try {
    await options.start?.(world);
    if (!world.peek().started) world.load();
    return { world, notes: [] };
  } catch (error) {
    world.close();
    throw error;
  }
}

/**
 * Resumes the world in a slot under this program, or starts a new one there, and saves all that it does. This becomes the
 * slot's only writer. A save that cannot be opened is left untouched, and its writer undisturbed.
 */
export async function openWorld<Types extends GameTypes>(
  program: Program<Types>,
  options: OpenOptions<Types>,
): Promise<OpenWorld<Types>> {
  checkSaverOptions(options);
  const { store } = options;
  const [slot, writer] = [slotOf(options), newWriter()];
  let recovered = await recover(store, slot, options);
  let opened = await prepare(program, options, recovered);
  try {
    await store.claim(slot, writer);
    // The last writer may have acknowledged more since the reading. Now it cannot.
    if ((await stampOf(store, slot)) !== recovered?.reader.summary?.stamp) {
      opened.world.close();
      recovered = await recover(store, slot, options);
      opened = await prepare(program, options, recovered);
    }
    const { world } = opened;
    const place = { store, slot, writer };
    if (!recovered)
      return { ...opened, saver: await Saver.attach(world, { ...place, mark: markOf(world, 0) }, options) };

    const { reader, head, setup, position, recovery, memo } = recovered;
    const mark = { position, tick: world.tick, fingerprint: setup.fingerprint };
    const claim = { ...place, mark, checkpoints: { first: reader.heads[0]!.position, newest: head.position } };
    const record = options.record ?? head.record;
    const newest = { ticks: recovery.ticks, record: head.record, memo };
    return { ...opened, saver: await Saver.attach(world, claim, { ...options, record }, newest) };
  } catch (error) {
    opened.world.close();
    throw error;
  }
}
