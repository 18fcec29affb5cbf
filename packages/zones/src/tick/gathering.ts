// Every zone runs every command, on the same copies of all the rows that it can touch. So all come to the same end, and a
// command that spans zones is one transaction with no vote.
import type { Command, Type } from '@tercio/core';
import { bind, KEY_SLOT, READ_ONLY_SLOT, type Scope, type Table, type Value } from '@tercio/core/executor';
import { holdsRows, type Footprint } from '../reach/footprint.js';
import { LEAD } from '../zone-map.js';
import type { Holdings } from './holdings.js';
import type { Trade, Trading } from './packet.js';
import { joinBatches } from './rows.js';
import { Sieve } from './sieve.js';

export class Gathering {
  private readonly holdings: Holdings;
  private readonly tables: readonly Table[];
  /** Keys of all classes that need not be asked for again. */
  private readonly known = new Set<number>();
  /** Keys of own rows to offer in the next round. */
  private readonly offers: Map<Table, Set<number>>;
  /** Keys of the rows that every zone now has. */
  private readonly gathered: Map<Table, number[]>;
  /** Whether a round is due. It depends on nothing that differs between zones. */
  private isDue = false;

  constructor(holdings: Holdings) {
    this.holdings = holdings;
    this.tables = [...holdings.state.tables.values()];
    this.offers = new Map(this.tables.map((table) => [table, new Set()]));
    this.gathered = new Map(this.tables.map((table) => [table, table.layout.definition.global ? [0] : []]));
  }

  /** Call it before the tick begins. */
  *gather(commands: readonly Command[], footprints: ReadonlyMap<string, Footprint>, trade: Trade): Trading {
    const used = [...new Set(commands.flatMap((command) => this.aim(command, footprints) ?? []))];
    const follows = new Set(used.flatMap((footprint) => footprint.follows));
    // A command that changes a reference can make a longer chain for the next.
    const isRewired = used.some(({ sets }) => sets.some((field) => follows.has(field)));
    const depth = isRewired ? Infinity : Math.max(0, ...used.map((footprint) => footprint.depth));
    for (const table of this.tables) this.follow(table, this.gathered.get(table)!, follows);
    for (let round = 0; this.isDue && round <= depth; round++) {
      const arrived = yield* this.share(trade);
      for (const [table, keys] of arrived) this.follow(table, keys, follows);
    }
  }

  /** Call it after the commands. A row that they moved changes owner, and only its owner keeps what they gave it. */
  settle(): void {
    const { holdings } = this;
    const { state } = holdings;
    for (const [table, keys] of this.gathered) {
      const rows = Int32Array.from(new Set(keys), (key) => table.find(key)).sort();
      for (const row of holdings.within(table, rows, holdings.zone, 'areas')) table.setReadOnly(row, false);
      for (const row of holdings.beyond(table, rows, 'areas')) {
        table.setReadOnly(row, true);
        for (const layout of table.layout.effects.values()) state.effects.get(layout)!.forget(row);
      }
    }
    if (holdings.zone !== LEAD) state.outputs.clear(state.tick);
  }

  /** Asks for the rows that a command names or searches for. One that will be refused as malformed touches none. */
  private aim({ sender, name, args }: Command, footprints: ReadonlyMap<string, Footprint>): Footprint | undefined {
    const { state } = this.holdings;
    const footprint = footprints.get(name);
    if (!footprint || typeof args !== 'object' || args === null || typeof sender !== 'number') return undefined;
    let scope: Scope = { actor: { state, keys: [sender + 0] }, path: [] };
    for (const parameter of state.program.commands.find((each) => each.name === name)!.parameters) {
      const value = state.codec.parse(parameter.type, args[parameter.name]);
      if (typeof value === 'string') return undefined;
      this.ask(parameter.type, value);
      scope = bind(scope, parameter.name, value);
    }
    for (const { class: searched, variable, where } of footprint.scans) {
      const table = state.tables.get(searched)!;
      const offers = this.offers.get(table)!;
      this.isDue = true;
      for (const row of new Sieve(table, variable, scope).rows(where)) offers.add(table.at(KEY_SLOT, row));
    }
    return footprint;
  }

  private ask(type: Type, value: Value): void {
    if (!holdsRows({ type })) return;
    const table = this.holdings.state.tableOf('element' in type ? type.element : type);
    // The first lane of a list is its size.
    for (const key of [value].flat().slice(type.kind === 'list' ? 1 : 0)) {
      if (key === 0 || this.known.has(key)) continue;
      const row = table.find(key);
      this.isDue = true;
      if (row >= 0 && table.at(READ_ONLY_SLOT, row) === 0) this.offers.get(table)!.add(key);
    }
  }

  private follow(table: Table, keys: readonly number[], follows: ReadonlySet<string>): void {
    for (const { field, slot } of table.layout.fields.values()) {
      if (!follows.has(`${table.layout.definition.name}.${field.name}`)) continue;
      for (const key of keys) this.ask(field.type, table.read(field.type, slot, table.find(key)));
    }
  }

  /** One round. Returns the keys of the rows that any zone offered. */
  private *share(trade: Trade): Trading<Map<Table, number[]>> {
    const { holdings, tables } = this;
    const packets = yield* trade(
      (packet) => {
        for (const [table, keys] of this.offers)
          holdings.write(packet, table, Int32Array.from(keys, (key) => table.find(key)).sort());
      },
      { isSame: true },
    );
    this.isDue = false;
    const arrived = new Map<Table, number[]>();
    for (const table of tables) {
      const batches = packets.map((packet) => holdings.read(packet, table));
      table.insert(batches.filter((_, zone) => zone !== holdings.zone).reduce(joinBatches));
      const keys = batches.flatMap((batch) => Array.from(batch[KEY_SLOT]!));
      for (const key of keys) this.known.add(key);
      arrived.set(table, keys);
      this.gathered.set(table, this.gathered.get(table)!.concat(keys));
      this.offers.get(table)!.clear();
    }
    return arrived;
  }
}
