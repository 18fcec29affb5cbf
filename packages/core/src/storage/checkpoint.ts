import { encodeSnapshot, SNAPSHOT_VERSION } from '../snapshot/binary.js';
import { hashInSteps, type Allocate } from '../snapshot/capture.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import { seal } from './envelope.js';
import { PAGE_BYTES, splitIntoPages } from './pages.js';
import type { CheckpointHead } from './records.js';
import type { StoredRecord } from './store.js';

/** Room for a world to grow before a column needs new memory. */
const HEADROOM = 1.25;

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

/** A checkpoint's pages and then its head, each made only when it is asked for. The hash is taken a little at each page. */
export function* checkpointRecords(
  snapshot: Snapshot,
  { position, record, setup }: Pick<CheckpointHead, 'position' | 'record' | 'setup'>,
): Generator<StoredRecord, void> {
  const hashing = hashInSteps(snapshot);
  let hash: string | undefined;
  let creditBytes = 0;
  function hashMore(bytes: number): void {
    for (creditBytes += bytes; hash === undefined && creditBytes > 0;) {
      const step = hashing.next();
      if (step.done) hash = step.value;
      else creditBytes -= step.value;
    }
  }

  let pages = 0;
  for (const page of splitIntoPages(snapshot)) {
    hashMore(1.5 * PAGE_BYTES);
    yield { kind: 'page', position, part: pages++, bytes: encodeSnapshot(page) };
  }
  hashMore(Infinity);
  const { tick } = snapshot;
  const head: CheckpointHead = { position, tick, hash: hash!, pages, snapshotVersion: SNAPSHOT_VERSION, record, setup };
  yield { kind: 'checkpoint', position, part: 0, bytes: seal(JSON.stringify(head)) };
}
