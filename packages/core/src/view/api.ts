import type { DataRecord, GameTypes } from '../program/program.js';
import type { DataValue } from '../program/types.js';
import type { Snapshot } from '../snapshot/snapshot.js';

/** How a component holds a field, indexed by entity. A reference is a key, or 0 for null. */
export type Column<Value> = [Value] extends [boolean]
  ? Uint8Array
  : [Value] extends [number | null]
    ? Float64Array
    : [Value] extends [readonly [number, number]]
      ? { readonly x: Float64Array; readonly y: Float64Array }
      : [Value] extends [readonly [number, number, number]]
        ? { readonly x: Float64Array; readonly y: Float64Array; readonly z: Float64Array }
        : readonly Value[];

/** A class as a bitECS component. The object lasts as long as its view, but an update may replace its arrays. */
export type Component<Fields extends DataRecord = DataRecord> = { readonly key: Float64Array } & {
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- of a game without types, nothing is known
  readonly [Name in keyof Fields]: DataValue extends Fields[Name] ? any : Column<Fields[Name]>;
};

/** Compared with `===`. `undefined` says that the key alone names the row. */
export type RowIdentity = string | number | undefined;

export interface MirrorOptions {
  /**
   * Whether the view updates itself after each change of the world. The default is true. Turn it off to call `update`
   * once a frame, so that the states between a rollback and the end of its replay are never shown.
   */
  readonly follow?: boolean;
  /**
   * Names a row for as long as it lives, where its key does not: a predicted spawn may get another key when it is
   * replayed. An entity stays with its row's identity. It is called for every row in every update.
   */
  readonly identify?: (className: string, key: number) => RowIdentity;
}

export interface View<Types extends GameTypes = GameTypes> {
  readonly components: { readonly [Name in keyof Types['classes']]: Component<Types['classes'][Name]> };
  /** Each global's fields, as `world.global` spells them. */
  readonly globals: Readonly<Types['globals']>;
  /** How many ticks had run in the state that is shown. */
  readonly tick: number;
  /** The key of an entity's row, or 0 if it stands for none. */
  readonly keyOf: (entity: number) => number;
  /** The entity of a row, or 0, which bitECS never gives out, if there is no such row. */
  readonly entityOf: (key: number | null) => number;
  /** Shows a snapshot, or else the world's present state. It keeps none of the snapshot's memory. */
  update(snapshot?: Snapshot): void;
  /** Removes the view's entities and stops following the world. */
  close(): void;
}
