import { TercioError } from '../errors.js';
import { PROGRAM_VERSION } from '../program/program.js';
import { decodeSnapshot, SNAPSHOT_VERSION } from '../snapshot/binary.js';
import { hashSnapshot } from '../snapshot/capture.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import type { Setup } from '../world/journal.js';
import { damaged, newer, unseal, type Contents, type Flaw } from './envelope.js';
import { joinPages } from './pages.js';
import type { CheckpointHead, LogRecord, Summary } from './records.js';
import { describeSlot, storageError, type RecordKind, type Store, type StoredRecord } from './store.js';

const RECORDS_PER_READ = 64;

export interface Checkpoint {
  readonly head: CheckpointHead;
  readonly snapshot: Snapshot;
}

export async function readSummary(store: Store, slot: string): Promise<Summary | Flaw | undefined> {
  const [record] = await store.read(slot, { kind: 'summary', position: 0, part: 0 }, 1);
  const contents = record && unseal<Summary>(record.bytes);
  return contents && 'data' in contents ? contents.data : contents;
}

/** Reads one slot and checks all that it reads. It never writes. */
export class SlotReader {
  /** Damage that cost nothing, or only a write that never finished. */
  readonly warnings: string[] = [];
  /** Oldest first. */
  readonly heads: { readonly position: number; readonly head: CheckpointHead | Flaw }[] = [];
  readonly save: string;
  summary: Summary | undefined;
  private readonly store: Store;
  private readonly slot: string;

  constructor(store: Store, slot: string) {
    this.store = store;
    this.slot = slot;
    this.save = describeSlot(store, slot);
  }

  /** Reads the summary and the checkpoints' heads. Returns whether the slot holds a save. */
  async open(): Promise<boolean> {
    const summary = await readSummary(this.store, this.slot);
    if (summary && 'flaw' in summary) this.tolerate('its summary', summary);
    else this.summary = summary;
    for await (const { position, bytes } of this.records('checkpoint', 0)) {
      const head = this.readHead(position, bytes);
      if ('flaw' in head && head.flaw === 'newer') this.refuse(`its checkpoint ${position}`, head);
      // One past the summary is a running writer's, and its log may not have been there to read.
      if (position <= (this.summary?.position ?? Infinity)) this.heads.push({ position, head });
    }
    if (summary || this.heads.length > 0) return true;
    return (await this.store.read(this.slot, { kind: 'log', position: 0, part: 0 }, 1)).length > 0;
  }

  async checkpoint(which: 'newest' | 'oldest'): Promise<Checkpoint> {
    for (const { position, head } of which === 'oldest' ? this.heads : this.heads.toReversed()) {
      const checkpoint = 'flaw' in head ? head : await this.readPages(head);
      if (!('flaw' in checkpoint)) return checkpoint;
      this.tolerate('flaw' in head ? `its checkpoint ${position}` : `its checkpoint of tick ${head.tick}`, checkpoint);
    }
    return this.refuse('it', damaged('has no good checkpoint'));
  }

  /** Each record from this position to the end, with no gap. */
  async *log(position: number): AsyncGenerator<Contents<LogRecord>, void> {
    const end = this.summary?.position ?? Infinity;
    const name = (): string => `its log record ${position}`;
    let torn: Flaw | undefined;
    if (position >= end) return;
    for await (const record of this.records('log', position)) {
      if (torn || record.position !== position) this.refuse(name(), torn ?? damaged('is missing'));
      const contents = unseal<LogRecord>(record.bytes);
      if ('flaw' in contents) {
        torn = contents.flaw === 'torn' ? contents : this.refuse(name(), contents);
        continue;
      }
      if (contents.data.position !== position) this.refuse(name(), damaged('belongs elsewhere'));
      for (const input of contents.data.inputs) {
        const flaw = input.kind === 'program' && checkSetup(input.setup);
        if (flaw) this.refuse(name(), flaw);
      }
      yield contents;
      if ((position += contents.data.inputs.length) >= end) return;
    }
    // A checkpoint is written after the log that leads to it, and only the last write can have been left unfinished.
    const whole = (torn ? this.summary?.before : this.summary?.position) ?? 0;
    const reached = Math.max(this.heads.at(-1)!.position, whole);
    if (position < reached) this.refuse(name(), torn ?? damaged('is missing'));
    if (torn) this.warnings.push(`In the save ${this.save}, ${name()} ${torn.reason}. That last write is left out.`);
  }

  private async *records(kind: RecordKind, position: number, most = Infinity): AsyncGenerator<StoredRecord, void> {
    for (let from = { kind, position, part: 0 }; most > 0; most -= RECORDS_PER_READ) {
      const records = await this.store.read(this.slot, from, Math.min(most, RECORDS_PER_READ));
      yield* records;
      const last = records[RECORDS_PER_READ - 1];
      if (!last) return;
      from = { kind, position: last.position, part: last.part + 1 };
    }
  }

  private readHead(position: number, bytes: Uint8Array): CheckpointHead | Flaw {
    const contents = unseal<CheckpointHead>(bytes);
    if ('flaw' in contents) return contents;
    const head = contents.data;
    if (head.position !== position) return damaged('belongs elsewhere');
    if (head.snapshotVersion > SNAPSHOT_VERSION) return newer('snapshot', head.snapshotVersion, SNAPSHOT_VERSION);
    return checkSetup(head.setup) ?? head;
  }

  private async readPages(head: CheckpointHead): Promise<Checkpoint | Flaw> {
    const pages: Snapshot[] = [];
    for await (const { position, part, bytes } of this.records('page', head.position, head.pages)) {
      if (position !== head.position || part !== pages.length) break;
      try {
        pages.push(decodeSnapshot(bytes));
      } catch (error) {
        if (!(error instanceof TercioError)) throw error;
        return damaged(`has a bad page ${part} (${error.message.replace(/^.*?: |\.$/g, '')})`);
      }
      if (pages[part]!.fingerprint !== head.setup.fingerprint) return damaged(`has a page ${part} of another game`);
    }
    if (pages.length < head.pages) return damaged(`lacks page ${pages.length}`);
    const snapshot = joinPages(pages);
    return hashSnapshot(snapshot) === head.hash ? { head, snapshot } : damaged('does not match its hash');
  }

  private tolerate(part: string, flaw: Flaw): void {
    if (flaw.flaw === 'newer') this.refuse(part, flaw);
    this.warnings.push(`In the save ${this.save}, ${part} ${flaw.reason}. It is passed over.`);
  }

  private refuse(part: string, { flaw, reason }: Flaw): never {
    if (flaw === 'newer')
      throw storageError('newer', `The save ${this.save} is newer: ${part} ${reason}. Upgrade Tercio to open it.`);
    const message = `The save ${this.save} is damaged: ${part} ${reason}. It was left untouched.`;
    throw storageError('damaged', [message, ...this.warnings].join('\n'));
  }
}

function checkSetup({ program: { version } }: Setup): Flaw | undefined {
  return version > PROGRAM_VERSION ? newer('program', version, PROGRAM_VERSION) : undefined;
}
