/** Some rows of one class. It keeps a byte for each row of the table, since a tick has hundreds of such sets. */
export class RowSet {
  readonly class: string;
  readonly count: number;
  private readonly table: Float64Array;
  private readonly flags: Uint8Array;

  /** `table` has the key of every row, and `flags` a 1 for each member. */
  constructor(name: string, table: Float64Array, flags: Uint8Array) {
    this.class = name;
    this.table = table;
    this.flags = flags;
    let count = 0;
    for (let row = 0; row < flags.length; row++) count += flags[row]!;
    this.count = count;
  }

  /** Ascending. A global's is 0. */
  keys(): Float64Array {
    return this.table.filter((_, row) => this.flags[row]);
  }

  /** The other set is of the same class and tick. */
  union(other: RowSet): RowSet {
    if (other === this) return this;
    const flags = this.flags.map((flag, row) => flag | other.flags[row]!);
    return new RowSet(this.class, this.table, flags);
  }
}
