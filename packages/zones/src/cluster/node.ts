import type { Bus } from '@tercio/core/network';
import { storageCause, storageError } from '@tercio/core/storage';
import { LEAD } from '../zone-map.js';
import { checkWhole, findCharter } from './charter.js';
import { Course, type Plugins } from './course.js';
import type { Directory, Lease } from './directory.js';
import { findHead, nameOf, readZone, slotOf, type Checkpoint, type ClusterPlace } from './records.js';
import { Tenure, type LiveZone, type ZoneEvent } from './tenure.js';
import { persist, sleep, type Patience } from './waiting.js';

const DEFAULTS = { leaseMs: 3000, retryMs: 100, checkpointEveryTicks: 1000, checkpointEveryMs: 4000 } as const;
const MAX_TIMER_MS = 2 ** 31 - 1;
const RENEWALS_PER_LEASE = 4;
/** A renewal takes a few turns of the event loop, and a phase may run between any two. */
const PHASES_PER_LEASE = 5;
/** How long a node that is stopped goes on writing its log, in retries. */
const PARTING_RETRIES = 10;

export type NodeEvent =
  /** There is no such cluster yet. */
  | { readonly kind: 'unfounded' }
  /** Every zone has a holder. */
  | { readonly kind: 'standby' }
  /** The store or the directory does not answer. The node goes on trying. */
  | { readonly kind: 'unreachable'; readonly error: Error }
  | ((ZoneEvent | { readonly kind: 'acquired' | 'deposed' }) & Pick<Lease, 'zone' | 'epoch'>);

export interface NodeOptions extends ClusterPlace, Plugins {
  readonly bus: Bus;
  readonly directory: Directory;
  /** Stops the node, which hands back its zone. */
  readonly signal: AbortSignal;
  /** Its name in the directory. The default is random. */
  readonly holder?: string;
  /** Where it serves clients, for the directory to tell them. */
  readonly address?: string;
  /** A standby takes a zone whose node has been silent for this long, 3 s by default. Slow ticks lengthen it. */
  readonly leaseMs?: number;
  /** How often it asks again for what is lost, writes its log, and looks for a free zone. The default is 100 ms. */
  readonly retryMs?: number;
  /** A checkpoint is taken after this many ticks, 1,000 by default, or this much work, 4 s by default. */
  readonly checkpointEveryTicks?: number;
  readonly checkpointEveryMs?: number;
  /** Called each time that the node has become a zone. */
  readonly onZone?: (zone: LiveZone) => void;
  readonly onEvent?: (event: NodeEvent) => void;
}

type Settings = NodeOptions & Record<keyof typeof DEFAULTS, number> & Pick<Patience, 'onFailure'>;

const deposed = (): Error => storageError('conflict', 'Another node has taken over this zone.');

/** With a term shorter than a phase, nodes would depose each other for ever and no tick would end. */
const renew = (course: Course, lease: Lease, { directory, leaseMs }: Settings): Promise<boolean> =>
  directory.renew(lease, Math.max(leaseMs, Math.ceil(PHASES_PER_LEASE * course.longestPhaseMs)));

/** False once the cluster is deleted or replaced. A checkpoint names its cluster, and is far smaller than the charter. */
const isStanding = async ({ charter }: Course, place: ClusterPlace): Promise<boolean> =>
  (await findHead<Checkpoint>(place, LEAD))?.id === charter.id;

/** Repeats a check several times in each term, and throws once it fails. */
async function keepWhile(holds: () => Promise<boolean>, settings: Settings): Promise<never> {
  while (await persist(holds, settings)) await sleep(settings.leaseMs / RENEWALS_PER_LEASE, settings.signal);
  throw deposed();
}

/** Fences out the last holder, and reads what it wrote. */
async function takeOver(course: Course, lease: Lease, settings: Settings): Promise<Tenure> {
  const { store, onEvent, signal } = settings;
  const { zone, epoch } = lease;
  const writer = `${epoch} ${crypto.randomUUID()}`;
  const isHeld = () => renew(course, lease, settings);
  const saved = await persist(async () => {
    if ((await findCharter(settings))?.id !== course.charter.id || !(await isHeld())) throw deposed();
    await store.claim(slotOf(settings, zone), writer);
    // A node that was frozen may claim long after its lease. If the lease holds now, any later holder claims later.
    if (!(await isHeld())) throw deposed();
    return readZone(settings, zone);
  }, settings).catch(async (error: unknown) => {
    // A slot that seems damaged may have a new writer, who has replaced its checkpoint.
    const isLost = storageCause(error) === 'damaged' && !(await persist(isHeld, settings));
    throw isLost ? deposed() : error;
  });
  signal.throwIfAborted();
  if (saved.id !== course.charter.id) throw deposed();
  return new Tenure(course, saved, {
    ...settings,
    lease,
    writer,
    onEvent: (event) => onEvent?.({ ...event, zone, epoch }),
  });
}

/** Runs a zone until the lease is lost or the node is stopped. */
async function hold(course: Course, lease: Lease, settings: Settings): Promise<void> {
  const { directory, signal: stop, retryMs, onEvent } = settings;
  const { zone, epoch } = lease;
  const term = new AbortController();
  const inTerm = { ...settings, signal: term.signal };
  const end = (reason: unknown): void => term.abort(reason);
  const duties = [keepWhile(() => renew(course, lease, settings), inTerm).catch(end)];
  let tenure: Tenure | undefined;
  // What is logged now, the next holder need not ask the other zones for.
  const part = (): void => {
    const logged = [tenure?.ledger.reach(), sleep(PARTING_RETRIES * retryMs, term.signal)];
    duties.push(Promise.race(logged).then(() => end(stop.reason), end));
  };
  stop.addEventListener('abort', part);
  try {
    stop.throwIfAborted();
    onEvent?.({ kind: 'acquired', zone, epoch });
    tenure = await takeOver(course, lease, inTerm);
    duties.push(tenure.ledger.run().catch(end));
    // A zone that has ended or is waiting writes nothing, and so would never be fenced out.
    duties.push(keepWhile(() => isStanding(course, settings), inTerm).catch(end));
    await tenure.play();
    await duties[0];
  } catch (error) {
    end(error);
  }
  stop.removeEventListener('abort', part);
  await Promise.all(duties);
  // If this fails, the lease runs out by itself.
  await directory.release(lease).catch(() => undefined);
  if (storageCause(term.signal.reason) !== 'conflict') throw term.signal.reason;
  onEvent?.({ kind: 'deposed', zone, epoch });
}

/**
 * Makes this process a node of a cluster: a standby, until the directory gives it a zone. It resolves once the signal has
 * stopped it, and outlasts any failure of the bus, the store or the directory that may pass.
 */
export async function runNode(options: NodeOptions): Promise<void> {
  const { directory, signal, address, holder = crypto.randomUUID(), onEvent } = options;
  const cluster = nameOf(options);
  const timing = Object.entries(DEFAULTS).map(([name, usual]) => {
    return [name, checkWhole(name, options[name as keyof typeof DEFAULTS] ?? usual, 1, MAX_TIMER_MS)];
  });
  let lastTold: NodeEvent['kind'] | undefined;
  /** A state that lasts is told of once. */
  const tell = (event: NodeEvent): void => {
    if (event.kind !== lastTold || 'zone' in event) onEvent?.(event);
    lastTold = event.kind;
  };
  const onFailure = (error: Error): void => tell({ kind: 'unreachable', error });
  const settings = { ...options, ...Object.fromEntries(timing), onEvent: tell, onFailure } as Settings;
  const { leaseMs, retryMs } = settings;

  let course: Course | undefined;
  try {
    for (;;) {
      const charter = await persist(() => findCharter(options), settings);
      if (!charter) {
        tell({ kind: 'unfounded' });
        await sleep(retryMs, signal);
        continue;
      }
      if (charter.id !== course?.charter.id) {
        course?.shard.close();
        course = undefined;
        course = await Course.create(charter, options);
      }
      const request = { cluster, zones: charter.areas.length, holder, address, leaseMs };
      const ready = course;
      let lease;
      while (!(lease = await persist(() => directory.acquire(request), settings))) {
        tell({ kind: 'standby' });
        await sleep(retryMs, signal);
        if (!(await persist(() => isStanding(ready, settings), settings))) break;
      }
      if (lease) await hold(course, lease, settings);
    }
  } catch (error) {
    if (!signal.aborted || error !== signal.reason) throw error;
  } finally {
    course?.shard.close();
  }
}
