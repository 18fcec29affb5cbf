import type { FunctionSignature } from '../ports/function-plugin.js';
import type { Program } from '../program/program.js';
import type {
  EffectsOf,
  ListName,
  MemberOf,
  Names,
  Only,
  Part,
  RuledOf,
  StateOf,
  TypeName,
  TypesOf,
} from './schema-types.js';
// prettier-ignore
import type {
  AllFit, Arithmetic, Bool, Condition, Fits, Input, Inputs, Int, Many, Num, Numeric, Row, SetOf, Typed, TypeOf, Value,
  Values, Vec2, Vec3, Whole, Widest,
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
  : T extends { readonly kind: 'list'; readonly element: infer E } ? ListName<NameOfType<E>>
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

/** A case for each member, or for some and `else`. */
type Cases<Member extends string, Case> =
  Readonly<Record<Member, Case>> | (Readonly<Partial<Record<Member, Case>>> & { readonly else: Case });
type Known<Member extends string, Given> = Only<Given, Partial<Record<Member | 'else', unknown>>>;
/** Constants take their type from the expressions among the cases. */
type CaseType<V> = Widest<
  [V] extends [Numeric]
    ? TypeOf<V>
    : [Extract<V, Typed<unknown>>] extends [never]
      ? TypeOf<V>
      : TypeOf<Extract<V, Typed<unknown>>>
>;

/** The type of each effect whose combiner is the game's own. */
type OwnEffects<S, Name, Effects = EffectsOf<S, Name>> = {
  [Key in keyof Effects as Effects[Key] extends { readonly combine: 'own' } ? Key : never]: Part<Effects[Key], 'type'>;
};

/** A game being written. Every function here works when it is taken off the object. */
export interface Game<S> {
  /** Every row of each class. */
  readonly classes: { readonly [Name in Names<S, 'classes'>]: SetOf<S, Name> };
  readonly globals: { readonly [Name in Names<S, 'globals'>]: Row<S, Name> };

  /** Runs for every row in each tick. */
  script<Name extends TableName<S>>(of: Name, body: (me: Row<S, Name>) => void): void;
  script<Name extends TableName<S>>(of: Name, name: string, body: (me: Row<S, Name>) => void): void;
  /** A coroutine for every row, which may wait. */
  behavior<Name extends TableName<S>>(of: Name, name: string, body: (me: Row<S, Name>) => void): void;
  /** Makes one value of all those given to an effect that has `combine: 'own'`. */
  combine<Name extends TableName<S>, Effect extends keyof OwnEffects<S, Name>>(
    of: Name,
    effect: Effect,
    body: (given: Many<S, OwnEffects<S, Name>[Effect]>) => Input<S, OwnEffects<S, Name>[Effect]>,
  ): void;
  /** What an authoritative server shows the player `viewer`: every field and every row, unless these say otherwise. */
  view<Name extends TableName<S>>(
    of: Name,
    rule?: {
      readonly fields?: readonly (keyof StateOf<S, Name>)[];
      readonly where?: (me: Row<S, Name>, viewer: Int) => Condition;
    },
  ): void;
  /** The rules: the next value of each field that the body returns, from the old state and the combined effects. */
  update<Name extends TableName<S>, const V extends Partial<Inputs<S, RuledOf<S, Name>>>>(
    of: Name,
    body: (me: Row<S, Name>, removeWhen: RemoveWhen<S, Name>) => (V & AllFit<RuledOf<S, Name>, V>) | undefined,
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
  /** Runs the callback for an enum's member. */
  match<T extends Names<S, 'enums'>>(subject: Typed<T>, cases: Cases<MemberOf<S, T>, () => void>): void;
  /** The value for an enum's member. */
  match<T extends Names<S, 'enums'>, const V extends Cases<MemberOf<S, T>, Input<S, TypeName<S>>>>(
    subject: Typed<T>,
    cases: V & Known<MemberOf<S, T>, V>,
  ): Value<S, CaseType<V[keyof V]>>;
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

  /** In a script or a behavior: runs the body if the condition holds and did not, or was not reached, a tick ago. */
  when(condition: Condition, body: () => void): void;
  /** Goes on in the next tick. This and the six that follow are for behaviors. */
  yield(): void;
  /** Goes on this many ticks later, and at least one. */
  wait<const V extends Whole>(ticks: V & Fits<'int', V>): void;
  /** Goes on in the first tick, this one included, in which the condition holds. */
  waitUntil(condition: () => Condition): void;
  /** Every path through the body of a `loop`, a `while` or a `for` must wait. */
  loop(body: () => void): void;
  while(condition: () => Condition, body: () => void): void;
  for<const V extends Whole>(count: V & Fits<'int', V>, body: (i: Int) => void): void;
  for<E extends string>(list: Typed<ListName<E>> & Pick<Many<S, E>, 'over'>, body: (item: Value<S, E>) => void): void;
  /** Leaves the body as soon as the condition holds: on entry, or at the start of any tick spent inside. */
  abortWhen(condition: () => Condition, body: () => void): void;

  readonly tick: Int;
  readonly dt: Num;
  /** A constant, a vector, a set or a list as an expression of this type. */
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
  /** A non-negative int that depends on the tick, the row and the stream, and not on who asks. */
  randomFor<const V extends Whole>(row: Typed<Names<S, 'classes'>>, stream: V & Fits<'int', V>): Int;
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

/** For the parameter of a game's own aggregate: `ManyOf<typeof game, 'number'>`. */
export type ManyOf<G, T extends (G extends Game<infer S> ? TypeName<S> : never)> =
  G extends Game<infer S> ? Many<S, T> : never;
