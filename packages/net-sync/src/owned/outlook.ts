import type { RangeCondition, RangeEvent, RangeSubscription, RangeTable } from '@tercio/core/network';
import type { Box, Keyed, News } from './messages.js';

/** An owned row in the range table. */
export type Posted = { readonly x: number; readonly y: number; readonly owner: number; readonly bytes: Uint8Array };

const conditionOf = ([left, top, right, bottom]: Box): RangeCondition => [
  ['x', '>=', left],
  ['x', '<=', right],
  ['y', '>=', top],
  ['y', '<=', bottom],
];

interface Near {
  row: Posted;
  /** Which boxes it is in, a bit each. */
  boxes: number;
  told: Uint8Array | undefined;
  isRemoved: boolean;
}

/** What is near one client, and what of that it has not been told. A slow client skips to each row's latest state. */
export class Outlook {
  private readonly table: RangeTable<Posted>;
  private readonly player: number;
  private readonly onOwner: (owner: number, isNear: boolean) => void;
  private readonly subscriptions: RangeSubscription[] = [];
  private readonly near = new Map<number, Near>();
  private readonly untold = new Set<number>();
  private readonly rowsByOwner = new Map<number, number>();

  /** `onOwner` is told when the first of an owner's rows comes near, and when the last goes. */
  constructor(table: RangeTable<Posted>, player: number, onOwner: Outlook['onOwner']) {
    this.table = table;
    this.player = player;
    this.onOwner = onOwner;
  }

  get hasNews(): boolean {
    return this.untold.size > 0;
  }

  aim(boxes: readonly Box[]): void {
    const { subscriptions } = this;
    boxes.map(conditionOf).forEach((condition, i) => {
      if (subscriptions[i]) subscriptions[i].move(condition);
      else subscriptions[i] = this.table.subscribe(condition, (event) => this.hear(1 << i, event));
    });
    if (subscriptions.length === boxes.length) return;
    for (const subscription of subscriptions.splice(boxes.length)) subscription.close();
    for (const [key, near] of this.near) this.place(key, near, near.boxes & ((1 << boxes.length) - 1));
  }

  take(): Pick<News, 'rows' | 'gone' | 'removed'> {
    const [rows, gone, removed]: [Keyed[], number[], number[]] = [[], [], []];
    for (const key of this.untold) {
      const near = this.near.get(key)!;
      if (near.boxes === 0) {
        if (near.told) (near.isRemoved ? removed : gone).push(key);
        this.near.delete(key);
      } else if (near.told !== near.row.bytes) rows.push({ key, bytes: (near.told = near.row.bytes) });
    }
    this.untold.clear();
    return { rows, gone, removed };
  }

  private hear(box: number, event: RangeEvent<Posted>): void {
    if (!('key' in event)) return;
    const key = event.key as number;
    const known = this.near.get(key);
    const row = event.row ?? known?.row;
    if (!row || row.owner === this.player) return;
    const near = Object.assign(known ?? { boxes: 0, told: undefined }, { row, isRemoved: !event.row });
    this.near.set(key, near);
    this.place(key, near, event.kind === 'leave' ? near.boxes & ~box : near.boxes | box);
  }

  private place(key: number, near: Near, boxes: number): void {
    const change = Number(boxes > 0) - Number(near.boxes > 0);
    near.boxes = boxes;
    this.untold.add(key);
    if (change === 0) return;
    const { owner } = near.row;
    const count = (this.rowsByOwner.get(owner) ?? 0) + change;
    if (count > 0) this.rowsByOwner.set(owner, count);
    else this.rowsByOwner.delete(owner);
    if (count === Math.max(change, 0)) this.onOwner(owner, count > 0);
  }
}
