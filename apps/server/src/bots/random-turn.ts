import type { DataValue, Snapshot, Type } from '@tercio/core';
import type { BotView } from './bot.js';

const SMALL_NUMBERS = 10;
const MAX_ITEMS = 3;
/** How far from a row a point may be chosen, as a share of the spread of all that are seen, and at least. */
const REACH = { share: 0.25, least: 10 };

type Table = Snapshot['tables'][number];

/**
 * Gives one of the game's commands, with arguments of the declared types. Its first reference, and any set, names the bot's
 * own rows if it has some; later ones name any row that it sees. A point lies near a row that it sees.
 */
export function randomTurn({ program, snapshot, random, send }: BotView): void {
  const below = (count: number): number => Math.floor(random() * count);
  const pick = <Item>(items: ArrayLike<Item>): Item | undefined => items[below(items.length)];
  const command = pick(program.commands.filter(({ name }) => name !== 'Join' && name !== 'Leave'));
  if (!command) return;
  let hasActor = false;

  function keysOf(className: string, prefersOwn: boolean): Float64Array {
    const { keys, readOnly } = snapshot.tables.find(({ name }) => name === className)!;
    const own = prefersOwn ? keys.filter((_, row) => readOnly?.[row] === 0) : keys;
    hasActor = true;
    return own.length > 0 ? own : keys;
  }

  function point(kind: 'vec2' | 'vec3'): number[] {
    const lanesOf = ({ fields }: Table) => fields.find(({ type }) => type.kind === kind)?.lanes;
    const table = pick(snapshot.tables.filter((table) => table.keys.length > 0 && lanesOf(table)));
    const row = below(table?.keys.length ?? 0);
    const lanes = table ? lanesOf(table)! : Array.from({ length: kind === 'vec2' ? 2 : 3 }, () => Float64Array.of(0));
    return lanes.map((lane) => {
      const spread = lane.reduce((a, b) => Math.max(a, b)) - lane.reduce((a, b) => Math.min(a, b));
      return lane[row]! + (2 * random() - 1) * Math.max(REACH.least, REACH.share * spread);
    });
  }

  function valueOf(type: Type): DataValue {
    switch (type.kind) {
      case 'bool':
        return random() < 0.5;
      case 'int':
        return below(SMALL_NUMBERS);
      case 'number':
        return random() * SMALL_NUMBERS;
      case 'string':
        return `text ${below(SMALL_NUMBERS)}`;
      case 'enum':
        return pick(program.enums.find(({ name }) => name === type.name)!.members)!;
      case 'vec2':
      case 'vec3':
        return point(type.kind);
      case 'ref':
        return pick(keysOf(type.class, !hasActor)) ?? null;
      case 'list':
        return Array.from({ length: 1 + below(Math.min(MAX_ITEMS, type.capacity)) }, () => valueOf(type.element));
      case 'set': {
        const { element } = type;
        if (element.kind !== 'ref') return [...new Set(Array.from({ length: MAX_ITEMS }, () => valueOf(element)))];
        const keys = keysOf(element.class, true);
        const first = below(keys.length);
        return [...keys.subarray(first, first + 1 + below(keys.length - first))];
      }
    }
  }

  send(command.name, Object.fromEntries(command.parameters.map(({ name, type }) => [name, valueOf(type)])));
}
