import type { FieldSnapshot, Snapshot, TableSnapshot } from '../snapshot/snapshot.js';

// A checkpoint is cut into pages, each a whole snapshot of some of the rows, so that encoding and writing it can be spread
// between ticks, and the log need not wait behind one large write.

/** Small enough to encode in a fraction of a millisecond. A page holds one row at least, whatever its size. */
export const PAGE_BYTES = 256 * 1024;
/** What encoding one more string costs, as bytes of a column that would take as long. */
const STRING_COST_BYTES = 128;

/** Numbers strings in order of first use, as a snapshot does. */
class Strings {
  private readonly places = new Map([['', 0]]);

  get list(): string[] {
    return [...this.places.keys()];
  }

  renumber(lane: Float64Array, texts: readonly string[]): Float64Array {
    const { places } = this;
    return lane.map((old) => {
      const text = texts[old]!;
      if (!places.has(text)) places.set(text, places.size);
      return places.get(text)!;
    });
  }
}

/** Hands out a table's rows in order. */
class Cursor {
  private readonly table: TableSnapshot;
  private readonly texts: readonly string[];
  private readonly elementsTaken: number[];
  private row = 0;

  constructor(table: TableSnapshot, texts: readonly string[]) {
    this.table = table;
    this.texts = texts;
    this.elementsTaken = table.fields.map(() => 0);
  }

  get isDone(): boolean {
    return this.row === this.table.keys.length;
  }

  /** Takes rows until the budget is spent. */
  take(budget: { bytes: number }, strings: Strings): TableSnapshot {
    const { keys, readOnly, fields, name, global } = this.table;
    const [from, to] = [this.row, this.advance(budget)];
    const slices = fields.map((field, i): FieldSnapshot => {
      const lanes = field.lanes.map((lane) => lane.subarray(from, to));
      if (field.type.kind === 'string') return { ...field, lanes: [strings.renumber(lanes[0]!, this.texts)] };
      if (!field.elements) return { ...field, lanes };
      const first = this.elementsTaken[i]!;
      const end = (this.elementsTaken[i] = lanes[0]!.reduce((total, size) => total + size, first));
      return { ...field, lanes, elements: field.elements.subarray(first, end) };
    });
    return { name, global, keys: keys.subarray(from, to), readOnly: readOnly?.subarray(from, to), fields: slices };
  }

  private advance(budget: { bytes: number }): number {
    const { keys, fields } = this.table;
    const fixedBytes = fields.reduce((total, { lanes }) => total + 8 * lanes.length, 8);
    const varying = fields.filter(({ type }) => type.kind === 'set' || type.kind === 'string');
    let { row } = this;
    let { bytes } = budget;
    for (; row < keys.length && bytes > 0; row++) {
      bytes -= fixedBytes;
      for (let i = 0; i < varying.length; i++) {
        const { elements, lanes } = varying[i]!;
        const value = lanes[0]![row]!;
        bytes -= elements ? 8 * value : STRING_COST_BYTES + 2 * this.texts[value]!.length;
      }
    }
    budget.bytes = bytes;
    return (this.row = row);
  }
}

/** Every page has every class, since references name them. Only the first has the globals. */
export function* splitIntoPages(snapshot: Snapshot): Generator<Snapshot, void> {
  const cursors = snapshot.tables.map((table) => new Cursor(table, snapshot.strings));
  do {
    const budget = { bytes: PAGE_BYTES };
    const strings = new Strings();
    const tables = cursors.flatMap((cursor, i) => {
      if (!snapshot.tables[i]!.global) return cursor.take(budget, strings);
      return cursor.isDone ? [] : cursor.take({ bytes: Infinity }, strings);
    });
    yield { ...snapshot, strings: strings.list, tables };
  } while (!cursors.every(({ isDone }) => isDone));
}

function concatenate(parts: readonly ArrayLike<number>[]): Float64Array {
  const whole = new Float64Array(parts.reduce((total, { length }) => total + length, 0));
  let filled = 0;
  for (const part of parts) {
    whole.set(part, filled);
    filled += part.length;
  }
  return whole;
}

export function joinPages(pages: readonly Snapshot[]): Snapshot {
  const strings = new Strings();
  const byName = pages.map((page) => new Map(page.tables.map((table) => [table.name, { ...table, page }])));
  const tables = pages[0]!.tables.map(({ name, global, fields }): TableSnapshot => {
    const slices = byName.flatMap((tables) => tables.get(name) ?? []);
    const joined = fields.map(({ name, type, lanes, elements }, i): FieldSnapshot => {
      const lane = (place: number): Float64Array =>
        concatenate(
          slices.map(({ fields, page }) => {
            const values = fields[i]!.lanes[place]!;
            return type.kind === 'string' ? strings.renumber(values, page.strings) : values;
          }),
        );
      const members = elements && { elements: concatenate(slices.map(({ fields }) => fields[i]!.elements!)) };
      return { name, type, lanes: lanes.map((_, place) => lane(place)), ...members };
    });
    const flags = slices[0]!.readOnly && {
      readOnly: new Uint8Array(concatenate(slices.map((each) => each.readOnly!))),
    };
    return { name, global, keys: concatenate(slices.map(({ keys }) => keys)), ...flags, fields: joined };
  });
  return { ...pages[0]!, strings: strings.list, tables };
}
