import { encodeSnapshot, SNAPSHOT_VERSION } from '../snapshot/binary.js';
import { hashInSteps, type Allocate } from '../snapshot/capture.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import { seal } from './envelope.js';
import { PAGE_BYTES, splitIntoPages } from './pages.js';
import type { CheckpointHead } from './records.js';
import type { StoredRecord } from './store.js';

/** Room for a world to grow before a column needs new memory. */
const HEADROOM = 1.25;
/** What is hashed in one step. It keeps ahead of the pages in most worlds. */
const HASH_BYTES = 1.5 * PAGE_BYTES;

/** Memory for one snapshot at a time. Copying into pages that the process already has is what keeps the pause short. */
export class ColumnPool {
  private readonly columns: Float64Array[] = [];

  /** Overwrites the snapshot that the last allocator served. */
  allocator(): Allocate {
    const { columns } = this;
    let next = 0;
    return (length) => {
      const place = next++;
      if (!(columns[place] && columns[place].length >= length))
        columns[place] = new Float64Array(Math.ceil(length * HEADROOM));
      return columns[place].subarray(0, length);
    };
  }
}

/**
 * A checkpoint's pages and then its head, each made only when it is asked for. The hash is taken a little at each page. A
 * step that only gathers or hashes yields nothing.
 */
export function* checkpointRecords(
  frozen: Generator<void, Snapshot>,
  head: Pick<CheckpointHead, 'position' | 'record' | 'setup' | 'memo'>,
): Generator<StoredRecord | void, void> {
  const { position } = head;
  const snapshot = yield* frozen;
  const hashing = hashInSteps(snapshot);
  let hash: string | undefined;
  let creditBytes = 0;
  function hashMore(): void {
    for (creditBytes += HASH_BYTES; hash === undefined && creditBytes > 0;) {
      const step = hashing.next();
      if (step.done) hash = step.value;
      else creditBytes -= step.value;
    }
  }

  let pages = 0;
  for (const page of splitIntoPages(snapshot)) {
    hashMore();
    yield { kind: 'page', position, part: pages++, bytes: encodeSnapshot(page) };
  }
  for (hashMore(); hash === undefined; hashMore()) yield;
  const { tick } = snapshot;
  const whole: CheckpointHead = { ...head, tick, hash, pages, snapshotVersion: SNAPSHOT_VERSION };
  yield { kind: 'checkpoint', position, part: 0, bytes: seal(JSON.stringify(whole)) };
}
