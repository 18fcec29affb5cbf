/** What a server needs of the `Saver` of its world. */
export interface Durability {
  readonly durableTick: number;
  readonly hasRoom: boolean;
  remember(name: string, value: unknown): void;
  recall(name: string): unknown;
}

export interface Member {
  /** Whether the player has been given `Join`, and no `Leave` since. */
  readonly isIn: boolean;
  /** Of the last command that has a tick. */
  readonly serial: number;
  /** The last client to speak for the player. Only that one knows what the serials stand for. */
  readonly run: string;
}

type Stored = [version: number, isIn: boolean, serial: number, run: string];

const VERSION = 1;
const NEWCOMER: Stored = [VERSION, false, 0, ''];

/** What outlasts a seat and a restart. A change is saved with the next tick, so the two always agree. */
export class Members {
  private readonly saver: Durability;

  constructor(saver: Durability) {
    this.saver = saver;
  }

  get(player: number): Member {
    const [version, isIn, serial, run] = (this.saver.recall(`player ${player}`) as Stored | undefined) ?? NEWCOMER;
    if (version > VERSION) throw new Error(`The save's players have version ${version}. Upgrade Tercio to open it.`);
    return { isIn, serial, run };
  }

  change(player: number, change: Partial<Member>): void {
    const { isIn, serial, run } = { ...this.get(player), ...change };
    this.saver.remember(`player ${player}`, [VERSION, isIn, serial, run] satisfies Stored);
  }
}
