import type { ClassDefinition, DataRecord, PartialEffect, Snapshot, Statement } from '@tercio/core';
import type { TickResult, World, WorldData } from '@tercio/core';
import type { Command } from '@tercio/core/network';
import type { GameCodec, RowData } from './codec.js';
import { KEYS_PER_BLOCK } from './description.js';
import type { Keyed, Point, Published, Turn } from './messages.js';
import { byClass } from './neighbours.js';

interface Held {
  readonly class: string;
  readonly row: RowData;
  readonly at: Point | undefined;
  /** As last published. */
  readonly fields: Uint8Array | undefined;
  readonly isResting: boolean;
}

/** What a tick takes in from other owners. */
interface Inbound {
  readonly effects: readonly PartialEffect[];
  /** Keys, by class. */
  readonly removed: Readonly<Record<string, readonly number[]>>;
}

type Stepped = Omit<Turn, 'number' | 'applied' | 'boxes'> & { readonly result: TickResult };

const isSame = (a: Uint8Array, b: Uint8Array | undefined): boolean =>
  a.length === b?.length && a.every((byte, i) => byte === b[i]);

/** Whether any of these statements sets a field of this class. */
function sets(body: readonly Statement[], name: string): boolean {
  return body.some((statement) => {
    if (statement.kind === 'if') return sets([...statement.then, ...statement.else], name);
    if (statement.kind === 'over') return sets(statement.body, name);
    return statement.kind === 'set' && statement.row.type.kind === 'ref' && statement.row.type.class === name;
  });
}

/** An owner's world: its own rows, which it runs, among read-only scenery and copies of its neighbours. */
export class Holding {
  isSteward = false;
  private readonly world: World;
  private readonly codec: GameCodec;
  private readonly positionField: string;
  /** For each command, the classes that it may write. Checking the rest would cost as much as all the scenery. */
  private readonly written: ReadonlyMap<string, readonly ClassDefinition[]>;
  private held = new Map<number, Held>();
  private readonly copies = new Set<number>();
  private globals: Record<string, DataRecord> = {};
  private publishedGlobals: Uint8Array | undefined;
  private keys = { next: 0, end: 0 };

  constructor(world: World, codec: GameCodec, positionField: string) {
    this.world = world;
    this.codec = codec;
    this.positionField = positionField;
    const { commands, classes } = world.program;
    this.written = new Map(commands.map(({ name, body }) => [name, classes.filter((each) => sets(body, each.name))]));
  }

  get keysLeft(): number {
    return this.keys.end - this.keys.next;
  }

  get positions(): Point[] {
    return [...this.held.values()].flatMap(({ at }) => (at ? [at] : []));
  }

  /** Own rows and the globals. */
  get data(): WorldData {
    return { ...this.globals, ...byClass(this.held.values()) };
  }

  owns(key: number): boolean {
    return this.held.has(key);
  }

  grant(block: number): void {
    this.keys = { next: block * KEYS_PER_BLOCK, end: (block + 1) * KEYS_PER_BLOCK };
  }

  /** Starts again from the scenery and these rows. */
  reset(scenery: Snapshot, rows: readonly Keyed[]): void {
    const sightings = rows.map((row) => this.codec.decodeRow(row));
    this.world.restore(scenery);
    this.world.put(byClass(sightings));
    this.held = new Map(
      sightings.map((each) => [each.row.key, { ...each, at: this.placeOf(each.row), fields: undefined }]),
    );
    this.copies.clear();
    this.isSteward = false;
    this.globals = this.codec.decodeGlobals(this.codec.encodeGlobals(this.world.dump({ fromKey: Infinity })));
  }

  setGlobals(globals: Record<string, DataRecord> | undefined, isSteward: boolean): void {
    if (this.isSteward || (!globals && !isSteward)) return;
    this.globals = globals ?? this.globals;
    this.world.put(this.globals, { readOnly: !isSteward });
    this.publishedGlobals = this.codec.encodeGlobals(this.globals);
    this.isSteward = isSteward;
  }

  /** Replaces the copies of other owners' rows. */
  show(rows: Record<string, RowData[]>): void {
    const keys = new Set(Object.values(rows).flatMap((list) => list.map(({ key }) => key)));
    const gone = [...this.copies].filter((key) => !keys.has(key));
    if (gone.length > 0) this.world.drop(gone);
    if (keys.size > 0) this.world.put(rows, { readOnly: true });
    this.copies.clear();
    for (const key of keys) this.copies.add(key);
  }

  /** Whether these commands would `set` anything that is not this owner's. The world is left as it was. */
  trespasses(commands: readonly Command[]): boolean {
    const { world } = this;
    const written = [...new Set(commands.flatMap(({ name }) => this.written.get(name) ?? []))];
    if (written.length === 0) return false;
    const othersOf = ({ name, global }: ClassDefinition) =>
      global ? world.global(name) : world.rows(name).filter(({ key }) => !this.owns(key));
    const others = (): string => JSON.stringify(written.map(othersOf));
    const [before, tick] = [others(), this.world.begin()];
    try {
      tick.commands(commands);
      return others() !== before;
    } finally {
      tick.abort();
    }
  }

  step(commands: readonly Command[], inbound: Inbound): Stepped {
    const tick = this.world.begin({ origins: this.isSteward });
    tick.commands(commands);
    tick.query();
    const effects = tick.partialEffects().filter(({ key }) => (key === 0 ? !this.isSteward : this.copies.has(key)));
    tick.mergeEffects(inbound.effects);
    tick.combine();
    tick.update();
    tick.assignKeys([{ removed: inbound.removed, spawns: [] }]);
    const result = tick.commit();
    const state = this.world.dump({ fromKey: KEYS_PER_BLOCK });
    const [events, proclamations]: [Uint8Array[], Uint8Array[]] = [[], []];
    result.events.forEach((event, i) => {
      const origin = result.origins?.events[i];
      (origin?.actor === 0 && !origin.command ? proclamations : events).push(this.codec.encodeEvent(event));
    });
    return {
      result,
      events,
      proclamations,
      effects: effects.map((effect) => this.codec.encodeEffect(effect)),
      globals: this.isSteward ? this.takeGlobals(state) : undefined,
      ...this.takeRows(state),
    };
  }

  private placeOf(row: RowData): Point | undefined {
    const position = row[this.positionField];
    return Array.isArray(position) ? [position[0], position[1]] : undefined;
  }

  private takeGlobals(state: WorldData): Uint8Array | undefined {
    const bytes = this.codec.encodeGlobals(state);
    if (isSame(bytes, this.publishedGlobals)) return undefined;
    this.globals = this.codec.decodeGlobals(bytes);
    return (this.publishedGlobals = bytes);
  }

  private takeRows(state: WorldData): Pick<Turn, 'rows' | 'removed'> {
    const { codec, world, held: before } = this;
    const own = codec.classes.flatMap(({ name }, place) =>
      (state[name] as RowData[]).filter(({ key }) => !this.copies.has(key)).map((row) => ({ class: name, place, row })),
    );
    // Nothing can refer to a spawn in the tick that makes it, so it is free to move to a key of this owner's block.
    const born = own.filter(({ row }) => !before.has(row.key)).sort((a, b) => a.row.key - b.row.key);
    if (born.length > 0) {
      world.drop(born.map(({ row }) => row.key));
      for (const spawn of born) spawn.row = { ...spawn.row, key: this.keys.next++ };
      world.put(byClass(born));
    }
    const rows: Published[] = [];
    this.held = new Map();
    for (const { class: name, place, row } of own) {
      const [old, fields, at] = [before.get(row.key), codec.fieldsOf(place, row), this.placeOf(row)];
      const isResting = isSame(fields, old?.fields);
      if (!(isResting && old!.isResting))
        rows.push({ key: row.key, at, bytes: codec.stamp(fields, world.tick, isResting) });
      this.held.set(row.key, { class: name, row, at, fields, isResting });
    }
    return { rows, removed: [...before.keys()].filter((key) => !this.held.has(key)) };
  }
}
