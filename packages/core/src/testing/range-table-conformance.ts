import type { RangeCondition, RangeTable } from '../ports/range-table.js';
import { expectSame, type AsyncConformanceCheck } from './expectations.js';

/** An empty table with the number attributes `x` and `y`. */
export interface RangeTableRig {
  readonly table: RangeTable;
  /** Resolves when every event so far has been told. */
  settle(): Promise<void>;
  close(): void;
}

function watch({ table, settle }: RangeTableRig, condition: RangeCondition) {
  const events: string[] = [];
  const subscription = table.subscribe(condition, (event) =>
    events.push('key' in event ? `${event.kind} ${event.key} ${event.row?.x ?? 'removed'}` : event.kind),
  );
  async function expectEvents(...expected: string[]): Promise<void> {
    await settle();
    expectSame(events.splice(0), expected, 'The events');
  }
  return { subscription, expectEvents };
}

const CHECKS: Readonly<Record<string, (rig: RangeTableRig, table: RangeTable) => Promise<void>>> = {
  async 'tells of the current matches, and then of every enter, change and leave'(rig, table) {
    for (const x of [10, 15]) table.publish('a', { x, y: 0 });
    table.publish('b', { x: 20, y: 0 });
    await rig.settle();
    const { expectEvents } = watch(rig, 'x >= 10 && x < 20');
    await expectEvents('enter a 15', 'ready');
    for (const x of [10, 20, 900, 19]) table.publish('a', { x, y: 0 });
    for (const key of ['a', 'a', 'b', 'never there']) table.remove(key);
    await expectEvents('change a 10', 'leave a 20', 'enter a 19', 'leave a removed');
  },

  async 'tells only the difference when a subscription moves, and nothing once it is closed'(rig, table) {
    for (const x of [1, 2]) table.publish(x, { x, y: 0 });
    await rig.settle();
    const { subscription, expectEvents } = watch(rig, [['x', '==', 1]]);
    await expectEvents('enter 1 1', 'ready');
    subscription.move([['x', '<', 3]]);
    await expectEvents('enter 2 2', 'ready');
    subscription.move('x > 1');
    await expectEvents('leave 1 1', 'ready');
    subscription.close();
    table.publish(2, { x: 5, y: 0 });
    await expectEvents();
  },

  async 'carries fields that are no attributes, and lets a listener publish'(rig, table) {
    const seen: unknown[] = [];
    table.subscribe('', (event) => {
      if (!('row' in event)) return;
      if (event.kind === 'enter') table.publish(event.key, { x: 0, y: 0, bytes: Uint8Array.of(2) });
      seen.push(...(event.row!.bytes as Uint8Array));
    });
    await rig.settle();
    table.publish(1, { x: 0, y: 0, bytes: Uint8Array.of(1) });
    await rig.settle();
    expectSame(seen, [1, 2], 'The bytes seen');
  },
};

/** Checks of a range table, for any test runner. `open` makes a new rig for each. */
export function rangeTableConformance(open: () => RangeTableRig | Promise<RangeTableRig>): AsyncConformanceCheck[] {
  return Object.entries(CHECKS).map(([name, test]) => ({
    name,
    async run() {
      const rig = await open();
      try {
        await test(rig, rig.table);
      } finally {
        rig.close();
      }
    },
  }));
}
