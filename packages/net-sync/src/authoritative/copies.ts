import type { Snapshot, World } from '@tercio/core';

const HEADROOM = 1.125;
/** Shorter columns cost little to make, and are left to the garbage collector. */
const LEAST_KEPT = 512;

/** Copies of a world's state. A large world's is megabytes in every tick, so the columns of spent ones are filled again. */
export class Copies {
  private readonly world: World;
  private taken: Snapshot[] = [];
  private spares: ArrayBufferLike[] = [];

  constructor(world: World) {
    this.world = world;
  }

  /** Every earlier copy but the one `inUse` is spoilt. The members of its sets are not, since sheets keep them. */
  take(inUse: Snapshot | undefined): Snapshot {
    const spent = this.taken.filter((copy) => copy !== inUse);
    const columns = spent.flatMap(({ tables }) =>
      tables.flatMap(({ keys, fields }) => [keys, ...fields.flatMap(({ lanes }) => lanes)]),
    );
    for (const { length, buffer } of columns) if (length >= LEAST_KEPT) this.spares.push(buffer);
    const copy = this.world.snapshot((length) => this.allocate(length));
    this.taken = [...this.taken.filter((copy) => !spent.includes(copy)), copy];
    return copy;
  }

  /** A copy in which the other fields have no columns. Nothing spoils it. */
  takePart(isWanted: (table: number, field: number, name: string) => boolean): Snapshot {
    const state = this.world.peek();
    const tables = state.tables.map((table, i) => ({
      ...table,
      keys: table.keys.slice(),
      fields: table.fields.map((field, j) => ({
        ...field,
        lanes: isWanted(i, j, field.name) ? field.lanes.map((lane) => lane.slice()) : [],
      })),
    }));
    return { ...state, tables };
  }

  private allocate(length: number): Float64Array {
    if (length < LEAST_KEPT) return new Float64Array(length);
    const { spares } = this;
    const place = spares.findIndex(({ byteLength }) => byteLength >= 8 * length && byteLength <= 16 * length);
    // A spare that fits nothing gives way to the new column.
    const [spare] = spares.splice(Math.max(place, 0), 1);
    return new Float64Array(place >= 0 ? spare! : new ArrayBuffer(8 * Math.ceil(length * HEADROOM)), 0, length);
  }
}
