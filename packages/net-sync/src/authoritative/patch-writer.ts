import { ByteWriter } from '../wire/bytes.js';
import { writeColumn, writeFlags, zigzag } from '../wire/columns.js';
import { layersOf } from './layers.js';
import { Sheet, type Shown, type Stencil } from './sheet.js';
import { emptyBlob, sameBlob, WORD, type Blob, type ClassLayout } from './sight.js';

/** Encodes patches, as `decodePatch` and `readDelta` read them. One serves all viewers, and allocates only its results. */
export class PatchWriter {
  /** After `compare`, for each row of the later sheet: its row in the base or -1, and 1 if it is new or differs. */
  from = new Int32Array();
  changed = new Uint8Array();
  /** What every client knows at first. It is shared, so those who join together cost one delta of what all can see. */
  readonly nothing: Shown;
  private readonly layouts: readonly ClassLayout[];
  private readonly writer = new ByteWriter();
  private flags = new Uint8Array();
  private column = new Uint32Array();
  private added = new Float64Array();
  private addedCount = 0;
  /** For the changed rows, how far each word is from the base's: a column of `count` places for each word. */
  private steps = new Uint32Array();
  /** For each word, whether any row's has changed. */
  private moved = new Int32Array();
  private recutWords = new Int32Array();

  constructor(layouts: readonly ClassLayout[]) {
    this.layouts = layersOf(layouts);
    this.nothing = { tick: -1, sheets: this.layouts.map((layout) => Sheet.shared(layout)) };
  }

  encode(base: Shown, next: Shown, placedSerial: number, notes: readonly { readonly bytes: Uint8Array }[]): Uint8Array {
    const { writer, layouts } = this;
    writer.length = 0;
    writer.whole(next.tick).whole(next.tick - base.tick);
    writer.whole(placedSerial).whole(notes.length);
    for (const { bytes } of notes) writer.raw(bytes);
    for (let i = 0; i < layouts.length; i++) {
      const old = base.sheets[i]!;
      const sheet = next.sheets[i]!;
      if (old === sheet) {
        writer.byte(0);
        continue;
      }
      const deltas = old.deltas && sheet.deltas;
      const known = deltas?.get(old);
      const start = writer.length;
      if (known) writer.raw(known);
      else this.writeDelta(layouts[i]!, old, sheet);
      if (!known) deltas?.set(old, writer.finish(start));
    }
    return writer.finish();
  }

  /** Returns how many rows are new or differ. */
  compare(base: Sheet, next: Sheet): number {
    this.reserve(Math.max(base.count, next.count), next);
    this.match(base, next);
    const { from, changed, steps, moved } = this;
    const { count, width, starts, stencils, words } = next;
    const hasBlobs = next.blobs.length > 0;
    for (let i = 0; i < width; i++) moved[i] = 0;
    steps.fill(0, 0, count * width);
    let changes = 0;
    for (let row = 0; row < count; row++) {
      const old = from[row]!;
      const at = starts[row]!;
      const stencil = stencils[row]!;
      const places = stencil.words;
      const isAlike = old >= 0 && base.stencils[old] === stencil;
      const olds = isAlike ? base.words : this.recutWords;
      let differs = isAlike ? 0 : this.recut(base, old, stencil, count, changes);
      for (let j = 0, oldAt = isAlike ? base.starts[old]! : 0; j < places.length; j++) {
        const step = (words[at + j]! - olds[oldAt + j]!) | 0;
        if (step === 0) continue;
        const i = places[j]!;
        steps[i * count + changes] = (step << 1) ^ (step >> 31);
        moved[i] = differs = 1;
      }
      if (hasBlobs && differs === 0 && !sameBlobs(base, old, next, row)) differs = 1;
      changes += changed[row] = differs === 0 ? 0 : 1;
    }
    return changes;
  }

  private reserve(rows: number, { count, width }: Sheet): void {
    if (rows > this.from.length) {
      const size = 2 * rows;
      [this.from, this.changed, this.flags] = [new Int32Array(size), new Uint8Array(size), new Uint8Array(size)];
      [this.column, this.added] = [new Uint32Array(size), new Float64Array(size)];
    }
    if (count * width > this.steps.length) this.steps = new Uint32Array(2 * count * width);
    if (width > this.moved.length) [this.moved, this.recutWords] = [new Int32Array(width), new Int32Array(width)];
  }

  /**
   * Puts a row of the base, or zeros for row -1, into `recutWords` as another stencil has it. Words that this one hides get
   * their steps back to zero. Returns 1 if there were any, or if the row is new.
   */
  private recut(base: Sheet, old: number, { words, slots }: Stencil, count: number, change: number): number {
    const { recutWords, steps, moved } = this;
    for (let j = 0; j < words.length; j++) recutWords[j] = 0;
    if (old < 0) return 1;
    let differs = 0;
    for (let j = 0, places = base.stencils[old]!.words; j < places.length; j++) {
      const i = places[j]!;
      const word = base.words[base.starts[old]! + j]!;
      if (slots[i]! >= 0) recutWords[slots[i]!] = word;
      else if (word !== 0) {
        steps[i * count + change] = zigzag(-word | 0);
        moved[i] = differs = 1;
      }
    }
    return differs;
  }

  /** Fills `from` and `added`, and `flags` with the rows of the base that are gone. */
  private match({ keys: oldKeys, count: oldCount }: Sheet, { keys, count }: Sheet): void {
    const { from, flags, added } = this;
    let old = 0;
    let addedCount = 0;
    for (let row = 0; row < count; row++) {
      const key = keys[row]!;
      while (old < oldCount && oldKeys[old]! < key) flags[old++] = 1;
      if (old < oldCount && oldKeys[old] === key) flags[(from[row] = old++)] = 0;
      else {
        from[row] = -1;
        added[addedCount++] = key;
      }
    }
    while (old < oldCount) flags[old++] = 1;
    this.addedCount = addedCount;
  }

  private writeDelta({ blobKinds }: ClassLayout, base: Sheet, next: Sheet): void {
    const changes = this.compare(base, next);
    const { writer, flags, column, changed, from } = this;
    const { count, width } = next;
    const isSame = changes === 0 && count === base.count;
    writer.byte(isSame ? 0 : 1);
    if (isSame) return;
    writeFlags(writer, flags, base.count, column);
    writeKeys(writer, this.added, this.addedCount, column);
    writeFlags(writer, changed, count, column);
    if (changes === 0) return;
    // Most words are hidden or at rest, and a column of zeros is the same at any length.
    for (let i = 0; i < width; i++)
      if (this.moved[i] === 0) writer.byte(0);
      else writeColumn(writer, this.steps, i * count, i * count + changes);
    for (let i = 0; i < blobKinds.length; i++) {
      const [blobs, olds, empty] = [next.blobs[i]!, base.blobs[i]!, emptyBlob(blobKinds[i]!)];
      const news: Blob[] = [];
      for (let row = 0, place = 0; row < count; row++) {
        if (changed[row] === 0) continue;
        const isNew = !sameBlob(blobs[row]!, from[row]! < 0 ? empty : olds[from[row]!]!);
        flags[place++] = Number(isNew);
        if (isNew) news.push(blobs[row]!);
      }
      writeFlags(writer, flags, changes, column);
      for (const blob of news) writeBlob(writer, blob, column);
    }
  }
}

function sameBlobs(base: Sheet, old: number, { blobs }: Sheet, row: number): boolean {
  for (let i = 0; i < blobs.length; i++) if (!sameBlob(blobs[i]![row]!, base.blobs[i]![old]!)) return false;
  return true;
}

function writeKeys(writer: ByteWriter, keys: Float64Array, count: number, scratch: Uint32Array): void {
  const column = count > scratch.length ? new Uint32Array(count) : scratch;
  writer.whole(count);
  for (let scale = 1; scale <= WORD; scale *= WORD) {
    for (let i = 0; i < count; i++) column[i] = zigzag(((keys[i]! - (i > 0 ? keys[i - 1]! : -1)) / scale) | 0);
    writeColumn(writer, column, 0, count);
  }
}

function writeBlob(writer: ByteWriter, blob: Blob, scratch: Uint32Array): void {
  // JSON keeps half of a surrogate pair, which UTF-8 cannot.
  if (typeof blob === 'string') return void writer.text(JSON.stringify(blob));
  const areKeys = blob.every((member) => Number.isSafeInteger(member) && member >= 0);
  writer.byte(Number(areKeys));
  if (areKeys) writeKeys(writer, blob, blob.length, scratch);
  else writer.list([...blob], (member) => writer.float(member));
}
