import type { DataRecord, DataValue, EventDefinition } from '@tercio/core';
import type { Outgoing } from '../game/game.js';
import { misuse } from '../options.js';
import { expectRecord, type Order } from '../wire/commands.js';

/** Which arguments of a game's commands, or of its events, refer to rows. */
export class References {
  private readonly parameters: ReadonlyMap<string, EventDefinition['parameters']>;

  constructor(definitions: readonly EventDefinition[]) {
    this.parameters = new Map(
      definitions.map(({ name, parameters }) => [
        name,
        parameters.filter(({ type }) => ('element' in type ? type.element : type).kind === 'ref'),
      ]),
    );
  }

  /** `nameOf` gives a confirmed row's key back, and an unconfirmed row's name, which is negative. */
  outgoing({ name, args }: Order, nameOf: (key: number) => number | undefined): Outgoing {
    expectRecord(args);
    let namesUnconfirmed = false;
    const named = this.map(name, args, (key) => {
      if (key < 0) misuse(`${name} takes keys of rows, but got ${key}. Turn a row's id into its key with keyOf.`);
      const travelling = Number.isInteger(key) ? nameOf(key) : key;
      namesUnconfirmed ||= travelling !== undefined && travelling < 0;
      return travelling;
    });
    return { order: { name, args: { ...args, ...named } }, namesUnconfirmed };
  }

  /**
   * Those arguments alone, with each number replaced. One that has no replacement becomes null, or leaves its set, as a
   * removed row does. What is ill-typed stays, for the world to refuse.
   */
  map(name: string, args: DataRecord, replace: (key: number) => number | undefined): DataRecord {
    const parameters = this.parameters.get(name);
    if (!parameters?.length) return {};
    const one = (item: DataValue): DataValue => (typeof item === 'number' ? (replace(item) ?? null) : item);
    const given = parameters.filter((parameter) => Object.hasOwn(args, parameter.name));
    return Object.fromEntries(
      given.map(({ name: parameter, type }) => {
        const value = args[parameter]!;
        if (!Array.isArray(value)) return [parameter, one(value)];
        const items = value.map(one);
        return [parameter, type.kind === 'set' ? items.filter((item, i) => item !== null || value[i] === null) : items];
      }),
    );
  }
}
