import type { DataRecord, DataValue, EventDefinition } from '@tercio/core';

/** Which arguments of a game's commands, or of its events, refer to rows. */
export class References {
  private readonly names: ReadonlyMap<string, readonly string[]>;

  constructor(definitions: readonly EventDefinition[]) {
    this.names = new Map(
      definitions.map(({ name, parameters }) => [
        name,
        parameters
          .filter(({ type }) => (type.kind === 'set' ? type.element : type).kind === 'ref')
          .map((it) => it.name),
      ]),
    );
  }

  /**
   * Those arguments alone, with each number replaced. One that has no replacement becomes null, or leaves its set, as a
   * removed row does. What is ill-typed stays, for the world to refuse.
   */
  map(name: string, args: DataRecord, replace: (key: number) => number | undefined): DataRecord {
    const one = <Item>(item: Item): Item | number | undefined => (typeof item === 'number' ? replace(item) : item);
    const mapValue = (value: DataValue): DataValue =>
      Array.isArray(value) ? value.map(one).filter((item) => item !== undefined) : (one(value) ?? null);
    const given = (this.names.get(name) ?? []).filter((parameter) => Object.hasOwn(args, parameter));
    return Object.fromEntries(given.map((parameter) => [parameter, mapValue(args[parameter]!)]));
  }
}
