import type { FunctionSignature } from '../ports/function-plugin.js';
import type { Program } from '../program/program.js';
import type { Names, Part, StateOf, TypeName, TypesOf } from './schema-types.js';
// prettier-ignore
import type {
  AllFit, Arithmetic, Bool, Condition, Fits, Input, Inputs, Int, Num, Numeric, Row, SetOf, Typed, TypeOf, Value, Values,
  Vec2, Vec3, Whole,
} from './value-types.js';

type TableName<S> = Names<S, 'classes'> | Names<S, 'globals'>;

/** What may follow an `if`, straight after it. */
export interface Branches {
  elseIf(condition: Condition, body: () => void): Branches;
  else(body: () => void): void;
}

/** Removes `me` where the condition holds. `next` has the values that the rules give. */
type RemoveWhen<S, Name> =
  Name extends Names<S, 'classes'> ? (condition: (next: Values<S, StateOf<S, Name>>) => Condition) => void : never;

// prettier-ignore
type NameOfType<T> =
  T extends { readonly kind: 'enum'; readonly name: infer Name } ? Name
  : T extends { readonly kind: 'ref'; readonly class: infer Name } ? Name
  : T extends { readonly kind: 'set'; readonly element: infer E } ? `Set<${NameOfType<E> & string}>`
  : T extends { readonly kind: infer Kind } ? Kind
  : never;

/** `Members` is the class of the rows that the function's columns are computed for. */
// prettier-ignore
type PluginArguments<S, Parameters, Members extends Names<S, 'classes'>> = {
  [I in keyof Parameters]:
    Parameters[I] extends { readonly kind: 'column'; readonly type: infer T } ? (member: Row<S, Members>) => Input<S, NameOfType<T>>
    : Parameters[I] extends { readonly kind: 'members' } ? Typed<`Set<${Members}>`>
    : Parameters[I] extends { readonly kind: 'row' } ? Input<S, Names<S, 'classes'>>
    : Parameters[I] extends { readonly kind: 'rows' } ? Input<S, `Set<${Names<S, 'classes'>}>`>
    : Input<S, NameOfType<Parameters[I]>>;
} & readonly unknown[];

/** A game being written. Every function here works when it is taken off the object. */
export interface Game<S> {
  /** Every row of each class. */
  readonly classes: { readonly [Name in Names<S, 'classes'>]: SetOf<S, Name> };
  readonly globals: { readonly [Name in Names<S, 'globals'>]: Row<S, Name> };

  /** Runs for every row in each tick. */
  script<Name extends TableName<S>>(of: Name, body: (me: Row<S, Name>) => void): void;
  script<Name extends TableName<S>>(of: Name, name: string, body: (me: Row<S, Name>) => void): void;
  /** The rules: the next value of each field that the body returns, from the old state and the combined effects. */
  update<Name extends TableName<S>, const V extends Partial<Inputs<S, StateOf<S, Name>>>>(
    of: Name,
    body: (me: Row<S, Name>, removeWhen: RemoveWhen<S, Name>) => (V & AllFit<StateOf<S, Name>, V>) | undefined,
  ): void;
  command<Name extends Names<S, 'commands'>>(
    name: Name,
    body: (args: Values<S, Part<S, 'commands'>[Name]>, sender: Int) => void,
  ): void;
  /** Spawns rows once, in a new world. */
  start(body: () => void): void;
  /** Runs for each removed row. It may only spawn and emit. */
  onRemove<Name extends Names<S, 'classes'>>(of: Name, body: (me: Row<S, Name>) => void): void;
  /** Checks all that is written so far, and gives it as a program for `createWorld`. */
  build(): Program<TypesOf<S>>;

  if(condition: Condition, body: () => void): Branches;
  spawn<Name extends Names<S, 'classes'>, const V extends Partial<Inputs<S, StateOf<S, Name>>>>(
    of: Name,
    fields?: V & AllFit<StateOf<S, Name>, V>,
  ): void;
  emit<Name extends Names<S, 'events'>, const V extends Inputs<S, Part<S, 'events'>[Name]>>(
    name: Name,
    args: V & AllFit<Part<S, 'events'>[Name], V>,
  ): void;
  /** In a command: undoes it, and tells its sender why, unless the condition holds. */
  require(condition: Condition, reason?: string): void;

  readonly tick: Int;
  readonly dt: Num;
  /** A constant, a vector or a set as an expression of this type. */
  value<T extends TypeName<S>>(type: T, input: Input<S, T>): Value<S, T>;
  int(value: number): Int;
  number(value: Numeric): Num;
  vec2(x: Numeric, y: Numeric): Vec2;
  vec3(x: Numeric, y: Numeric, z: Numeric): Vec3;
  /** The ints from 0 to `count` - 1. */
  range<const V extends Whole>(count: V & Fits<'int', V>): SetOf<S, 'int'>;
  /** `condition ? a : b`. */
  choose<const A extends Numeric, const B extends Numeric>(condition: Condition, a: A, b: B): Arithmetic<TypeOf<A | B>>;
  choose<T, const V extends Input<S, T>>(condition: Condition, a: Typed<T>, b: V & Fits<T, V>): Value<S, T>;
  choose<T, const V extends Input<S, T>>(condition: Condition, a: V & Fits<T, V>, b: Typed<T>): Value<S, T>;
  choose(condition: Condition, a: string, b: string): Value<S, 'string'>;
  choose(condition: Condition, a: boolean, b: boolean): Bool;
  choose(condition: Condition, a: Input<S, 'vec2'>, b: Input<S, 'vec2'>): Vec2;
  choose(condition: Condition, a: Input<S, 'vec3'>, b: Input<S, 'vec3'>): Vec3;

  /** Uniform in [0, 1). Each call is another draw. */
  random(): Num;
  /** Uniform in 1 to `sides`. */
  roll<const V extends Whole>(sides: V & Fits<'int', V>): Int;
  /** Counts the body's draws apart from those around it, as a call of an SGL function of this name does. */
  named<Result>(name: string, body: () => Result): Result;
  /** A function that calls a plugin's. `createWorld` needs the plugin too. */
  plugin<const F extends FunctionSignature>(
    signature: F,
  ): <Members extends Names<S, 'classes'>>(
    ...args: PluginArguments<S, F['parameters'], Members>
  ) => Value<S, F['returns']['kind']>;
}

/** For the parameters of helper functions: `RowOf<typeof game, 'Unit'>`. */
export type RowOf<G, Name extends (G extends Game<infer S> ? TableName<S> : never)> =
  G extends Game<infer S> ? Row<S, Name> : never;
