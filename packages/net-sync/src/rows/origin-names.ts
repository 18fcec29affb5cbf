import type { Origin, Origins } from '@tercio/core';
import type { Command } from '@tercio/core/network';
import { NET_LIMITS } from '../limits.js';
import type { ByteReader, ByteWriter } from '../wire/bytes.js';

/**
 * A hash of an origin that every machine agrees on, whatever keys its predictions gave. It is a negative whole number,
 * so it can stand where a key would.
 */
export type OriginName = number;

/** The rows that one tick spawned, whose keys count up from `firstKey`. */
export interface Brood {
  readonly tick: number;
  readonly firstKey: number;
  readonly names: readonly OriginName[];
}

/** Numbers that tell a command from all others of the session, whichever tick it is finally given. */
export type CommandMark = (command: Command) => readonly number[];

const HIGH_BITS = 18;
const MAX_NAME = 2 ** (32 + HIGH_BITS);
const float = new Float64Array(1);
const words = new Int32Array(float.buffer);

function mix(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

function hash(numbers: readonly number[]): OriginName {
  let [low, high] = [numbers.length, 0x13198a2e];
  for (const number of numbers) {
    float[0] = number + 0;
    low = mix((low ^ words[1]!) + high);
    high = mix((high ^ words[0]!) + low);
    low = mix(low + high + 0x9e3779b9);
  }
  return -(1 + (high >>> (32 - HIGH_BITS)) * 2 ** 32 + (low >>> 0));
}

/** `row` gives a number for a row that is the same wherever the name must be. A command's origin leaves out the tick. */
export function nameOrigin(
  { command, actor, statement, path, isRow }: Origin,
  tick: number,
  mark: CommandMark,
  row: (key: number) => number,
): OriginName {
  const source = command ? mark(command) : [tick, row(actor)];
  return hash([statement, ...source, ...path.map((member, i) => (isRow[i] ? row(member) : member))]);
}

/** The names of recently spawned rows. Peers resolve names with it, so its hash and its horizon are protocol. */
export class OriginNames {
  private broods: Brood[] = [];
  private readonly keys = new Map<OriginName, number>();

  /** Names a tick's spawns. Ticks come in order; `rewind` first to run one again. */
  record(tick: number, { firstKey, spawns }: Origins, mark: CommandMark): Brood | undefined {
    if (spawns.length === 0) return undefined;
    return this.add({ tick, firstKey, names: spawns.map((origin) => this.name(origin, tick, mark)) });
  }

  /** With `timeless`, the name leaves out the tick in which a script acted. */
  name(origin: Origin, tick: number, mark: CommandMark, timeless = false): OriginName {
    return nameOrigin(origin, timeless ? -1 : tick, mark, (key) => {
      const brood = this.broodOf(key);
      return brood && isVisible(brood, tick) ? brood.names[key - brood.firstKey]! : key;
    });
  }

  /** The key that a name has as a tick begins, if its row was spawned within the horizon. */
  keyOf(name: OriginName, tick: number): number | undefined {
    const key = this.keys.get(name);
    return key !== undefined && isVisible(this.broodOf(key)!, tick) ? key : undefined;
  }

  broodOf(key: number): Brood | undefined {
    let [low, high] = [0, this.broods.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.broods[middle]!.firstKey <= key) low = middle + 1;
      else high = middle;
    }
    const brood = this.broods[low - 1];
    return brood && key < brood.firstKey + brood.names.length ? brood : undefined;
  }

  /** Forgets the spawns of this tick and later ones, and returns them. */
  rewind(tick: number): Brood[] {
    return this.remove(this.broods.splice(this.broods.findLastIndex((brood) => brood.tick < tick) + 1));
  }

  /** Forgets what no tick from this one on can see. */
  expire(tick: number): void {
    const kept = this.broods.findIndex((brood) => isVisible(brood, tick));
    this.remove(this.broods.splice(0, kept < 0 ? this.broods.length : kept));
  }

  /** Writes what a joiner needs to resolve names from this tick on. */
  write(writer: ByteWriter, tick: number): void {
    const visible = this.broods.filter((brood) => brood.tick < tick && isVisible(brood, tick));
    writer.list(visible, (brood) => {
      writer.whole(brood.tick).whole(brood.firstKey);
      writer.list(brood.names, (name) => writer.whole(-name));
    });
  }

  replace(broods: readonly Brood[]): void {
    this.broods = [];
    this.keys.clear();
    for (const brood of broods) this.add(brood);
  }

  private add(brood: Brood): Brood {
    this.broods.push(brood);
    brood.names.forEach((name, i) => this.keys.set(name, brood.firstKey + i));
    return brood;
  }

  private remove(broods: Brood[]): Brood[] {
    for (const { names } of broods) for (const name of names) this.keys.delete(name);
    return broods;
  }
}

const isVisible = (brood: Brood, tick: number): boolean => tick - brood.tick <= NET_LIMITS.originTicks;

/** Reads what `OriginNames.write` wrote for this tick, given the greatest key of that state. */
export function readBroods(reader: ByteReader, tick: number, lastKey: number): Brood[] | undefined {
  const broods = reader.list(
    () => ({ tick: reader.whole(), firstKey: reader.whole(), names: reader.list(() => -reader.whole(MAX_NAME)) }),
    NET_LIMITS.originTicks,
  );
  const inOrder = broods.every((brood, i) => {
    const next = broods[i + 1] ?? { tick, firstKey: lastKey + 1 };
    return brood.tick < next.tick && brood.firstKey + brood.names.length <= next.firstKey;
  });
  return inOrder ? broods : undefined;
}
