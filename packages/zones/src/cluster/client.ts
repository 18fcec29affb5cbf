import { TercioError, type Command, type Program } from '@tercio/core';
import type { Bus } from '@tercio/core/network';
import { storageError } from '@tercio/core/storage';
import { planZones } from '../reach/plan.js';
import type { Positions } from '../settings.js';
import { errorOf } from '../tick/shard.js';
import { LEAD, ZoneMap } from '../zone-map.js';
import { checkWhole, readCharter, subjectOf } from './charter.js';
import type { Bulletin, ClusterTick, Ending } from './ledger.js';
import { describeCluster, openRecord, readCheckpoint, recordsFrom, slotOf, type ClusterPlace } from './records.js';
import { Outbox, type Receipt } from './submissions.js';
import { Bell, persist } from './waiting.js';

const POLL_MS = 100;
/** The lead rings for each bulletin, so looking for one unasked only makes up for a lost ring. */
const BULLETIN_POLL_MS = 500;
const DEFAULT_TIMEOUT_MS = 60_000;

export interface JoinOptions extends ClusterPlace {
  readonly bus: Bus;
  /** Hears each tick once and in order, whatever fails meanwhile. */
  readonly onTick?: (tick: ClusterTick) => void;
  /** The first tick to hear. The default is a recent one, or the first if the cluster is new. */
  readonly fromTick?: number;
  /** With no tick for this long, `ended` and all waiting commands reject. The default is 60 s, and it may be Infinity. */
  readonly timeoutMs?: number;
}

/** A cluster as a process that is none of its zones sees it. */
export interface ClusterClient {
  readonly program: Program;
  /** Of the world that the cluster was founded on. */
  readonly fingerprint: string;
  readonly map: ZoneMap;
  readonly positions: Positions;
  readonly untilTick?: number;
  /** The next tick that it will hear. */
  readonly tick: number;
  /** Resolves when every zone has stored the last tick, or after `close`. A fault that stopped the game rejects it. */
  readonly ended: Promise<void>;
  /** Runs a command once. It resolves when that is durable. If it rejects, the command may still run. */
  submit(sender: number, name: string, args: Command['args']): Promise<Receipt>;
  close(): Promise<void>;
}

/** Follows a cluster's ticks, and gives it commands. The ticks are read from the store, so none is lost with the bus. */
export async function joinCluster(options: JoinOptions): Promise<ClusterClient> {
  const { store, bus, onTick, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  const charter = await readCharter(options);
  const { program, fingerprint, settings, areas, untilTick } = charter;
  const { positions, reach } = planZones(program, settings);
  let next = checkWhole('fromTick', options.fromTick ?? (await readCheckpoint(options, LEAD)).tick, 0);
  const [outbox, bell, closing] = [new Outbox(bus, charter), new Bell(), new AbortController()];
  const { signal } = closing;
  let [heardMs, hasNews] = [performance.now(), false];
  const stop = bus.subscribe(subjectOf(charter, 'bulletin'), () => ((hasNews = true), bell.ring()));

  function checkDeadline(cause?: Error): void {
    if (performance.now() - heardMs < timeoutMs) return;
    const reason = cause?.message ?? `Are all ${areas.length} zones running, and on the same NATS servers?`;
    const message = `No tick has come from ${describeCluster(options)} for ${timeoutMs / 1000} s; tick ${next} is due. ${reason}`;
    throw new TercioError(message, { code: 'network' });
  }

  async function poll<Result>(look: () => Promise<Result | undefined | false>, everyMs = POLL_MS): Promise<Result> {
    for (;;) {
      hasNews = false;
      const result = await persist(look, { retryMs: POLL_MS, signal, onFailure: checkDeadline });
      if (result) return result;
      checkDeadline();
      if (!hasNews) await bell.wait(everyMs, signal);
    }
  }

  async function readBulletins(): Promise<Ending | undefined> {
    for await (const record of recordsFrom(store, slotOf(options, LEAD), {
      kind: 'summary',
      position: next + 1,
      part: 0,
    })) {
      const { ticks, ending } = openRecord<Bulletin>(options, record).data;
      if ((ticks[0] ?? ending!).tick > next)
        throw storageError('missing', `Tick ${next} is no longer kept in ${describeCluster(options)}.`);
      for (const tick of ticks.filter(({ tick }) => tick >= next)) {
        signal.throwIfAborted();
        [next, heardMs] = [tick.tick + 1, performance.now()];
        onTick?.(tick);
        outbox.settle(tick);
      }
      if (ending) return ending;
    }
    return undefined;
  }

  async function follow(): Promise<void> {
    try {
      const { tick, fault } = await poll(readBulletins, BULLETIN_POLL_MS);
      if (fault) throw errorOf(fault);
      outbox.close(new TercioError(`The cluster ended after tick ${tick - 1}.`, { code: 'usage' }));
      for (const zone of areas.keys()) await poll(async () => (await readCheckpoint(options, zone)).tick === tick);
    } catch (error) {
      outbox.close(error);
      if (error !== signal.reason) throw error;
    } finally {
      stop();
    }
  }

  const ended = follow();
  // Whoever only submits hears of a failure there.
  const settled = ended.catch(() => undefined);
  return {
    program,
    fingerprint,
    map: new ZoneMap(areas, reach),
    positions,
    untilTick,
    get tick() {
      return next;
    },
    ended,
    submit: (...command) => outbox.submit(...command),
    close() {
      closing.abort(new TercioError("The cluster's client is closed.", { code: 'usage' }));
      return settled;
    },
  };
}
