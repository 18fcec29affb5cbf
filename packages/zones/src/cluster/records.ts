// A cluster in a store. docs/formats.md gives the layout.
import { decodeSnapshot, encodeSnapshot, TercioError, type Snapshot } from '@tercio/core';
import {
  sealRecord,
  storageError,
  unsealRecord,
  type RecordKey,
  type RecordKind,
  type Store,
  type StoredRecord,
} from '@tercio/core/storage';
import { fromJson, toJson } from '../json.js';
import { ZONE_LIMITS } from '../limits.js';
import type { SavedPlayer } from '../players/roll.js';
import { squeeze, unsqueeze } from '../squeeze.js';

/** Of every record of a cluster, and of what its zones send each other. */
export const CLUSTER_VERSION = 1;
export const DEFAULT_CLUSTER = 'main';

const PAGE_BYTES = 1 << 20;
const RECORDS_PER_READ = 8;

/** Where a cluster is kept. */
export interface ClusterPlace {
  readonly store: Store;
  /** Letters, digits, `_` and `-`. The default is `main`. */
  readonly cluster?: string;
}

/** A zone at a tick's edge. Steps count the rounds of all ticks since the cluster was founded. */
export interface Checkpoint {
  /** The charter's. */
  readonly id: string;
  readonly step: number;
  readonly tick: number;
  /** For each party that has submitted commands, how many have run. Only the lead needs it. */
  readonly served: readonly (readonly [party: string, count: number])[];
  /** Those who have played through a gateway. */
  readonly players?: readonly SavedPlayer[];
}

/** What a zone was sent in one step, by zone. `tick` is how many ticks it had finished after it. */
export interface LogEntry {
  readonly packets: readonly Uint8Array[];
  tick: number;
}

/** A zone as its slot has it. The log begins at the checkpoint's step. */
export interface SavedZone extends Checkpoint {
  readonly snapshot: Snapshot;
  readonly log: readonly LogEntry[];
}

export function checkClusterName(cluster: string): string {
  if (typeof cluster === 'string' && /^[\w-]+$/.test(cluster) && cluster.length <= ZONE_LIMITS.nameLength)
    return cluster;
  const expected = `1 to ${ZONE_LIMITS.nameLength} letters, digits, _ or -`;
  throw new TercioError(`A cluster's name must be ${expected}, but got ${JSON.stringify(cluster)}.`, { code: 'usage' });
}

export const nameOf = ({ cluster = DEFAULT_CLUSTER }: Pick<ClusterPlace, 'cluster'>): string =>
  checkClusterName(cluster);

/** With no zone, the slot of the charter. */
export const slotOf = (place: ClusterPlace, zone?: number): string =>
  `cluster/${nameOf(place)}${zone === undefined ? '' : `/${zone}`}`;

export const describeCluster = (place: ClusterPlace): string => `the cluster "${nameOf(place)}" in ${place.store.name}`;

export function damaged(place: ClusterPlace, reason: string): TercioError {
  return storageError('damaged', `Cannot read ${describeCluster(place)}: ${reason}. It was left untouched.`);
}

export function concatenate(pieces: readonly Uint8Array[]): Uint8Array {
  if (pieces.length === 1) return pieces[0]!;
  const whole = new Uint8Array(pieces.reduce((total, { length }) => total + length, 0));
  pieces.reduce((filled, piece) => (whole.set(piece, filled), filled + piece.length), 0);
  return whole;
}

export function makeRecord(kind: RecordKind, position: number, data: unknown, attachment?: Uint8Array): StoredRecord {
  return {
    kind,
    position,
    part: 0,
    bytes: sealRecord(JSON.stringify({ clusterVersion: CLUSTER_VERSION, text: toJson(data) }), attachment),
  };
}

export function openRecord<Data>(
  place: ClusterPlace,
  { kind, bytes }: StoredRecord,
): { data: Data; attachment: Uint8Array } {
  const opened = unsealRecord<{ clusterVersion: number; text: string }>(bytes);
  if ('flaw' in opened ? opened.flaw === 'newer' : opened.data.clusterVersion > CLUSTER_VERSION)
    throw storageError('newer', `A later Tercio wrote ${describeCluster(place)}. Upgrade Tercio to open it.`);
  if ('flaw' in opened) throw damaged(place, `a ${kind} record ${opened.reason}`);
  if (opened.data.clusterVersion !== CLUSTER_VERSION) throw damaged(place, "its slot holds a world's save");
  return { data: fromJson(opened.data.text), attachment: opened.attachment };
}

/** The pages, and then the record that makes them the checkpoint. */
export function checkpointRecords(checkpoint: Checkpoint, snapshot: Snapshot): StoredRecord[] {
  const whole = squeeze(encodeSnapshot(snapshot));
  const pages = Array.from({ length: Math.ceil(whole.length / PAGE_BYTES) }, (_, part): StoredRecord => {
    const bytes = whole.subarray(part * PAGE_BYTES, (part + 1) * PAGE_BYTES);
    return { kind: 'page', position: checkpoint.step, part, bytes };
  });
  return [...pages, makeRecord('checkpoint', 0, { ...checkpoint, pages: pages.length })];
}

/** Its position is the step after its last entry. */
export function logRecord(end: number, entries: readonly LogEntry[]): StoredRecord {
  const outline = entries.map(({ tick, packets }) => [tick, ...packets.map(({ length }) => length)]);
  return makeRecord('log', end, outline, concatenate(entries.flatMap(({ packets }) => packets)));
}

export async function* recordsFrom(store: Store, slot: string, first: RecordKey): AsyncGenerator<StoredRecord> {
  for (let from = first; ;) {
    const records = await store.read(slot, from, RECORDS_PER_READ);
    yield* records;
    if (records.length < RECORDS_PER_READ) return;
    from = { ...first, position: records.at(-1)!.position, part: records.at(-1)!.part + 1 };
  }
}

/** What a slot begins with: a zone's checkpoint, or with no zone the charter. Undefined if there is none. */
export async function findHead<Head>(place: ClusterPlace, zone?: number): Promise<Head | undefined> {
  const [record] = await place.store.read(slotOf(place, zone), { kind: 'checkpoint', position: 0, part: 0 }, 1);
  return record && openRecord<Head>(place, record).data;
}

export async function readCheckpoint(
  place: ClusterPlace,
  zone: number,
): Promise<Checkpoint & { readonly pages: number }> {
  const checkpoint = await findHead<Checkpoint & { pages: number }>(place, zone);
  if (!checkpoint) throw damaged(place, `zone ${zone} has no checkpoint`);
  return checkpoint;
}

/** It is `damaged` if the zone's writer replaces the checkpoint meanwhile. */
export async function readZone(place: ClusterPlace, zone: number): Promise<SavedZone> {
  const [{ store }, slot] = [place, slotOf(place, zone)];
  const { pages: count, ...checkpoint } = await readCheckpoint(place, zone);
  const pages = await store.read(slot, { kind: 'page', position: checkpoint.step, part: 0 }, count);
  if (pages.filter(({ position }) => position === checkpoint.step).length < count)
    throw damaged(place, `the checkpoint of zone ${zone} lacks a page`);
  const log: LogEntry[] = [];
  for await (const record of recordsFrom(store, slot, { kind: 'log', position: checkpoint.step + 1, part: 0 })) {
    const { data, attachment } = openRecord<[tick: number, ...lengths: number[]][]>(place, record);
    const known = checkpoint.step + log.length - (record.position - data.length);
    if (known < 0) throw damaged(place, `the log of zone ${zone} has a gap`);
    let used = 0;
    const entries = data.map(([tick, ...lengths]) => ({
      tick,
      packets: lengths.map((length) => attachment.subarray(used, (used += length))),
    }));
    log.push(...entries.slice(known));
  }
  const snapshot = decodeSnapshot(unsqueeze(concatenate(pages.map(({ bytes }) => bytes))));
  return { ...checkpoint, snapshot, log };
}
