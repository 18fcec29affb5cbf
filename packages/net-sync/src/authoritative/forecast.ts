import { TercioError, type DataRecord, type GameEvent, type Snapshot, type World } from '@tercio/core';
import type { Command } from '@tercio/core/network';
import type { Entry, Happening, Outgoing } from '../game/game.js';
import { distrusting } from '../game/world-game.js';
import { nameOrigin, type OriginName } from '../rows/origin-names.js';
import { References } from '../rows/references.js';
import type { RowId } from '../rows/row-ids.js';
import type { Order } from '../wire/commands.js';
import { NAME_LANE, snapshotOf, type ClassLayout, type Sight } from './sight.js';

/** Predicted rows get keys from here up, so that none is ever taken for a row of the server's. */
const FIRST_PREDICTED_KEY = 2 ** 52;

/** A client's world: the latest sight, run ahead with the player's own commands. Only the player's own rows act in it. */
export class Forecast {
  /** What a snapshot of this world has beside its rows. */
  model: Snapshot;
  private readonly world: World;
  private readonly commandRows: References;
  private readonly eventRows: References;
  /** The rows that this player caused, confirmed or predicted. A row's name is its id; any other row's key is. */
  private readonly names = new Map<number, OriginName>();
  private readonly keys = new Map<OriginName, number>();

  constructor(world: World) {
    this.world = world;
    this.model = { ...world.snapshot(), started: true };
    this.commandRows = new References(world.program.commands);
    this.eventRows = new References(world.program.events);
  }

  readonly idOf = (key: number): RowId => this.names.get(key) ?? key;
  readonly keyOf = (id: RowId): number | undefined => (id < 0 ? this.keys.get(id) : id);

  outgoing(order: Order): Outgoing {
    return this.commandRows.outgoing(order, (key) => (key > this.model.lastKey ? this.names.get(key) : key));
  }

  commandOf({ sender, order: { name, args } }: Entry): Command {
    return { sender, name, args: { ...args, ...this.commandRows.map(name, args, this.keyOf) } };
  }

  rowsOf({ name, args }: GameEvent): DataRecord {
    return this.eventRows.map(name, args, this.idOf);
  }

  /**
   * Drops every prediction, and goes on from the last of these sights. Rows of the others keep their ids, since pictures
   * and events still have them. Throws a `Violation` if no world could hold the sight.
   */
  reset(film: readonly Sight[], layouts: readonly ClassLayout[]): void {
    const sight = film.at(-1)!;
    const lastKey = Math.max(FIRST_PREDICTED_KEY, ...sight.tables.map(({ keys }) => keys.at(-1) ?? 0));
    this.model = { ...this.model, lastKey, fingerprint: this.world.fingerprint };
    distrusting(() => this.world.restore(snapshotOf(sight, layouts, this.model)));
    this.names.clear();
    this.keys.clear();
    for (const { keys, lanes } of film.flatMap(({ tables }) => tables))
      lanes[NAME_LANE]!.forEach((name, row) => name && this.pair(keys[row]!, -name));
  }

  /** Runs a tick and returns its events, or nothing if it stopped at a fault that the server may never meet. */
  step(entries: readonly Entry[]): Happening[] | undefined {
    const { tick } = this.world;
    const marks = new Map(entries.map((entry) => [this.commandOf(entry), [entry.sender, entry.serial]]));
    const mark = (command: Command): number[] => marks.get(command) ?? [];
    try {
      const { events, origins } = this.world.step([...marks.keys()], { origins: true });
      origins!.spawns.forEach((origin, i) =>
        this.pair(origins!.firstKey + i, nameOrigin(origin, tick, mark, this.idOf)),
      );
      return events.map((event, i) => ({
        event,
        rows: this.rowsOf(event),
        name: nameOrigin(origins!.events[i]!, tick, mark, this.idOf),
        timelessName: nameOrigin(origins!.events[i]!, -1, mark, this.idOf),
      }));
    } catch (error) {
      if (error instanceof TercioError && error.problem.code === 'fault') return undefined;
      throw error;
    }
  }

  private pair(key: number, name: OriginName): void {
    this.names.set(key, name);
    this.keys.set(name, key);
  }
}
