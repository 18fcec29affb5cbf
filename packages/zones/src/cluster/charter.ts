import { TercioError, type Command, type FaultPolicy, type Program, type World } from '@tercio/core';
import { storageError, type Store, type StoredRecord } from '@tercio/core/storage';
import { ZONE_LIMITS } from '../limits.js';
import { planZones } from '../reach/plan.js';
import type { ZoneSettings } from '../settings.js';
import { zonePart } from '../tick/snapshots.js';
import { splitByLoad, ZoneMap, type Area } from '../zone-map.js';
import { checkpointRecords, describeCluster, findHead, makeRecord, slotOf, type ClusterPlace } from './records.js';

export interface ScheduledCommand extends Command {
  readonly tick: number;
}

export interface FoundingOptions extends ClusterPlace {
  readonly zones: number;
  readonly settings?: ZoneSettings;
  /** Commands that are known now. In their tick they come before any that are submitted. */
  readonly commands?: readonly ScheduledCommand[];
  /** The cluster stops when this many ticks have run. Without it, it runs for ever. */
  readonly untilTick?: number;
  /** Whether ticks keep to the game's tickrate, or run as fast as they can. The default is true. */
  readonly isPaced?: boolean;
  /** Whether to delete a cluster of this name first. */
  readonly replace?: boolean;
}

/** All that a node needs to know of a cluster. It never changes. */
export interface Charter extends Pick<FoundingOptions, 'untilTick'> {
  /** Random, so that what an earlier cluster of this name sends is never heard. */
  readonly id: string;
  readonly program: Program;
  readonly onFault: FaultPolicy;
  /** Of the world that it was founded on. */
  readonly fingerprint: string;
  /** Of the program that its zones run. */
  readonly zoneFingerprint: string;
  readonly settings: ZoneSettings;
  readonly areas: readonly Area[];
  readonly commands: readonly ScheduledCommand[];
  readonly isPaced: boolean;
}

export const subjectOf = ({ id }: Charter, topic: string | number): string => `tercio.zones.${id}.${topic}`;

export function checkWhole(name: string, value: number, least: number, most = Number.MAX_SAFE_INTEGER): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new TercioError(`${name} must be a whole number from ${least} to ${most}, but got ${value}.`, {
    code: 'usage',
  });
}

/** Undefined if there is no such cluster. */
export const findCharter = (place: ClusterPlace): Promise<Charter | undefined> => findHead<Charter>(place);

/** The game that a cluster runs, if there is such a cluster. */
export async function findClusterGame(place: ClusterPlace): Promise<Program | undefined> {
  return (await findCharter(place))?.program;
}

export async function readCharter(place: ClusterPlace): Promise<Charter> {
  const charter = await findCharter(place);
  if (charter) return charter;
  throw storageError('missing', `Cannot find ${describeCluster(place)}.`);
}

/** Returns whether there was such a cluster. Its nodes lose their zones, and wait for a new one. */
export async function deleteCluster(place: ClusterPlace): Promise<boolean> {
  const wasThere = await place.store.delete(slotOf(place));
  for (const slot of await place.store.slots())
    if (slot.startsWith(`${slotOf(place)}/`)) await place.store.delete(slot);
  return wasThere;
}

async function fill(store: Store, slot: string, writer: string, records: readonly StoredRecord[]): Promise<void> {
  await store.claim(slot, writer);
  for (const [base, record] of records.entries())
    await store.write(slot, { writer, base, revision: base + 1, put: [record], drop: [] });
}

/** Splits a world into zones by load, and stores them for nodes to run. The world itself plays no further part. */
export async function foundCluster(world: World, options: FoundingOptions): Promise<ZoneMap> {
  const { store, zones, settings = {}, commands = [], untilTick, isPaced = true, replace } = options;
  checkWhole('zones', zones, 1, ZONE_LIMITS.zones);
  if (untilTick !== undefined) checkWhole('untilTick', untilTick, world.tick);
  const plan = planZones(world.program, settings);
  const trial = await world.sibling(plan.program);
  trial.close();
  if (!replace && (await findCharter(options)))
    throw storageError('exists', `There is already ${describeCluster(options)}. Replace it, or choose another name.`);
  await deleteCluster(options);

  if (!world.peek().started) world.load();
  const whole = world.snapshot();
  const map = new ZoneMap(splitByLoad(whole, plan, zones), plan.reach);
  const id = crypto.randomUUID();
  for (let zone = 0; zone < zones; zone++) {
    const part = zonePart(whole, plan, map, zone);
    await fill(
      store,
      slotOf(options, zone),
      id,
      checkpointRecords({ id, step: 0, tick: whole.tick, served: [] }, part),
    );
  }
  const { program, onFault, fingerprint } = world;
  const game = { program, onFault, fingerprint, zoneFingerprint: trial.fingerprint };
  const charter: Charter = { id, ...game, settings, areas: map.areas, commands, untilTick, isPaced };
  await fill(store, slotOf(options), id, [makeRecord('checkpoint', 0, charter)]);
  return map;
}
