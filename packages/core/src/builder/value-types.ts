// What the type checker knows of expressions. It mirrors program/typing.ts, which decides at run time.
// prettier-ignore
import type {
  EffectsOf, ElementName, IfWhole, ListName, MemberOf, Names, Only, RuledOf, StateOf, StatsOf, TypeName,
} from './schema-types.js';

/** An expression of the type `T`. */
export interface Typed<T> {
  /** Never present: it only carries `T` for inference. */
  readonly '~type': T;
}

export type Numeric = Typed<'int' | 'number'> | number;
export type Whole = Typed<'int'> | number;
export type Condition = Typed<'bool'>;

type Lanes<T> = T extends 'vec2' ? readonly [Numeric, Numeric] : readonly [Numeric, Numeric, Numeric];
type VectorName = 'vec2' | 'vec3';

/** What may be given where a `T` is wanted: an expression, or a constant as the host spells it. */
// prettier-ignore
export type Input<S, T> = Typed<T> | (
  T extends 'int' ? number
  : T extends 'number' ? Numeric
  : T extends 'bool' ? boolean
  : T extends 'string' ? string
  : T extends VectorName ? Lanes<T>
  : T extends `Set<${infer E}>` ? readonly Input<S, E>[] | (E extends 'number' ? Typed<'Set<int>'> : never)
  : T extends `List<${infer E}, ${string}>` ? readonly Input<S, E>[] | Typed<ListName<E extends 'number' ? E | 'int' : E>>
  : T extends Names<S, 'enums'> ? MemberOf<S, T>
  : null);

/** TypeScript has no int, so this looks at the digits of a literal. */
export type Fits<T, V> = T extends 'int' | 'Set<int>' | ListName<'int'>
  ? IfWhole<V, unknown, 'an int: a whole literal, floor(), or game.int(n)'>
  : unknown;

export type Inputs<S, Fields> = { readonly [Name in keyof Fields]: Input<S, Fields[Name]> };
export type AllFit<Fields, V> = Only<V, { readonly [Name in keyof Fields]?: Fits<Fields[Name], V[Name & keyof V]> }>;

/** The type that an input has by itself. */
// prettier-ignore
export type TypeOf<V> =
  V extends Typed<infer T> ? T
  : V extends number ? IfWhole<V, 'int', 'number'>
  : V extends Lanes<'vec2'> ? 'vec2'
  : V extends Lanes<'vec3'> ? 'vec3'
  : V extends boolean ? 'bool'
  : V extends string ? 'string'
  : never;

/** Ints give an int. */
export type Arithmetic<T> = [T] extends ['int'] ? Int : Num;
export type Widest<T> = [T] extends ['int'] ? 'int' : [T] extends ['int' | 'number'] ? 'number' : T;
/** What can be compared with a `T`. */
type Comparable<T> = T extends 'int' ? 'number' : T;

/** An expression of the type `T` in a game with the schema `S`. */
// prettier-ignore
export type Value<S, T> =
  [T] extends ['int' | 'number'] ? Arithmetic<T>
  : T extends 'bool' ? Bool
  : T extends VectorName ? Vector<T>
  : T extends `Set<${infer E}>` ? SetOf<S, E>
  : T extends `List<${infer E}, ${string}>` ? ListOf<S, E>
  : T extends Names<S, 'classes'> ? Row<S, T>
  : T extends Names<S, 'enums'> ? Typed<T> & Equality<Input<S, T>> & Values<S, StatsOf<S, T>>
  : Typed<T> & Equality<Input<S, T>>;

interface Equality<Other> {
  eq(other: Other): Bool;
  ne(other: Other): Bool;
}

interface Scalar<T extends 'int' | 'number'> extends Typed<T>, Equality<Numeric> {
  add<const V extends Numeric>(other: V): Arithmetic<T | TypeOf<V>>;
  sub<const V extends Numeric>(other: V): Arithmetic<T | TypeOf<V>>;
  mul<const V extends Numeric | Input<unknown, VectorName>>(other: V): Value<unknown, Product<T, TypeOf<V>>>;
  div(other: Numeric): Num;
  /** JavaScript's `%`. */
  rem<const V extends Numeric>(other: V): Arithmetic<T | TypeOf<V>>;
  /** The remainder with the sign of `other`. */
  mod<const V extends Numeric>(other: V): Arithmetic<T | TypeOf<V>>;
  min<const V extends Numeric>(other: V): Arithmetic<T | TypeOf<V>>;
  max<const V extends Numeric>(other: V): Arithmetic<T | TypeOf<V>>;
  clamp<const A extends Numeric, const B extends Numeric>(least: A, most: B): Arithmetic<T | TypeOf<A | B>>;
  neg(): Arithmetic<T>;
  abs(): Arithmetic<T>;
  floor(): Int;
  ceil(): Int;
  round(): Int;
  sqrt(): Num;
  sin(): Num;
  cos(): Num;
  tan(): Num;
  exp(): Num;
  log(): Num;
  /** `y.atan2(x)`. */
  atan2(x: Numeric): Num;
  pow(exponent: Numeric): Num;
  lt(other: Numeric): Bool;
  le(other: Numeric): Bool;
  gt(other: Numeric): Bool;
  ge(other: Numeric): Bool;
}

type Product<T, Other> = [Other] extends [VectorName] ? Other : T | Other;

export type Int = Scalar<'int'>;
/** An `Int` is one too. */
export type Num = Scalar<'int' | 'number'>;

export interface Bool extends Condition, Equality<Condition | boolean> {
  and(other: Condition): Bool;
  or(other: Condition): Bool;
  not(): Bool;
}

interface VectorMethods<T extends VectorName> extends Typed<T>, Equality<Input<unknown, T>> {
  readonly x: Num;
  readonly y: Num;
  add(other: Input<unknown, T>): Vector<T>;
  sub(other: Input<unknown, T>): Vector<T>;
  mul(factor: Numeric): Vector<T>;
  div(divisor: Numeric): Vector<T>;
  neg(): Vector<T>;
  dot(other: Input<unknown, T>): Num;
  dist(other: Input<unknown, T>): Num;
  length(): Num;
  normalize(): Vector<T>;
}

export type Vec2 = VectorMethods<'vec2'>;
export interface Vec3 extends VectorMethods<'vec3'> {
  readonly z: Num;
}
type Vector<T> = T extends 'vec2' ? Vec2 : Vec3;

interface StateMethods<S, T> {
  /** In a command: writes this field now. */
  set<const V extends Input<S, T>>(value: V & Fits<T, V>): void;
}

interface EffectMethods<S, T, Combine> {
  /** In a script or a command: gives this effect a value. Only `argmin`, `argmax` and `append` take a rank. */
  give<const V extends Input<S, T>>(
    value: V & Fits<T, V>,
    ...by: Combine extends 'argmin' | 'argmax' | 'append' ? [rank?: Numeric] : []
  ): void;
  /** In an update or `onRemove`: whether this effect was given a value. */
  assigned(): Bool;
}

export type Values<S, Fields> = { readonly [Name in keyof Fields]: Value<S, Fields[Name]> };

type State<S, Fields, Ruled> = {
  readonly [Name in keyof Fields]: Value<S, Fields[Name]> &
    (Name extends Ruled ? StateMethods<S, Fields[Name]> : unknown);
};
type Effects<S, Fields> = {
  readonly [Name in keyof Fields]: Fields[Name] extends { readonly type: infer T; readonly combine: infer Combine }
    ? Value<S, T> & EffectMethods<S, T, Combine>
    : never;
};

/** A row of a class, or null; or a global's row. */
export type Row<S, Name> = State<S, StateOf<S, Name>, keyof RuledOf<S, Name>> &
  Effects<S, EffectsOf<S, Name>> & { readonly key: Num } & (Name extends Names<S, 'classes'>
    ? Typed<Name> & Equality<Typed<Name> | null>
    : unknown);

/** A temporary column: a function from a row to its value, which is zero until it is filled. */
export interface Column<S, Name, T> {
  (row: Typed<Name>): Value<S, T>;
  /** Fills it for the current row of its `over`. */
  fill<const V extends Input<S, T>>(value: V & Fits<T, V>): void;
}
type Columns<S, Name, Types> = { readonly [Key in keyof Types]: Column<S, Name, Types[Key]> };

type Summed = Numeric | Input<unknown, VectorName>;
type Each<S, E, Result> = (member: Value<S, E>) => Result;
/** A set of numbers may leave it out. */
type Measure<S, E, Result> = E extends 'int' | 'number' ? [value?: Each<S, E, Result>] : [value: Each<S, E, Result>];
type SetInput<S, E> = Input<S, `Set<${Comparable<E> & string}>`>;
// prettier-ignore
type ElementOf<V> = V extends readonly (infer Item)[] ? TypeOf<Item> : V extends Typed<`Set<${infer E}>`> ? E : never;

/** What sets, lists and values made from them have in common. `Some` is what a selection gives. */
interface Visited<S, E, Some> {
  where(condition: Each<S, E, Condition>): Some;
  has(member: Input<S, Comparable<E>>): Bool;
  count(condition?: Each<S, E, Condition>): Int;
  any(condition?: Each<S, E, Condition>): Bool;
  sum<const V extends Summed = Extract<Value<S, E>, Summed>>(...of: Measure<S, E, V>): Value<S, TypeOf<V>>;
  /** `SUM(…) within percent%`: an approximate sum, for which the world needs a field plugin. */
  sumWithin<const V extends Summed = Num>(percent: number, ...of: Measure<S, E, V>): Value<S, Comparable<TypeOf<V>>>;
  avg<const V extends Summed = Num>(...of: Measure<S, E, V>): Value<S, Comparable<TypeOf<V>>>;
  min<const V extends Numeric = Extract<Value<S, E>, Numeric>>(...of: Measure<S, E, V>): Arithmetic<TypeOf<V>>;
  max<const V extends Numeric = Extract<Value<S, E>, Numeric>>(...of: Measure<S, E, V>): Arithmetic<TypeOf<V>>;
  product(...of: Measure<S, E, Numeric>): Num;
  /** Ties go to the lowest key. */
  argmin(rank: Each<S, E, Numeric>): Value<S, E>;
  argmax(rank: Each<S, E, Numeric>): Value<S, E>;
  /** The member with the lowest key. */
  oneOf(): Value<S, E>;
  /** The members with the least ranks. */
  lowest<const V extends Whole>(count: V & Fits<'int', V>, rank: Each<S, E, Numeric>): Some;
  /** The distinct values, as a set. */
  collect<const V extends Typed<ElementName<S>>>(value: Each<S, E, V>): SetOf<S, Widest<TypeOf<V>>>;
  /** One value for each, repeats kept. The callback runs wherever the result is read, and cannot draw. */
  map<const V extends Typed<TypeName<S>> | Summed>(value: Each<S, E, V>): Many<S, Widest<TypeOf<V>>>;
  /** Runs the body for all at once; in a command, one by one in key order. */
  over(body: Each<S, E, void>): void;
}

/** Values of the type `E` that may repeat: SGL's `S.field`, and what a game's own aggregate takes. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- an alias could not name itself
export interface Many<S, E> extends Visited<S, E, Many<S, E>> {}

/** A list of `E`, of any capacity. An item's place serves as its key. */
export interface ListOf<S, E>
  extends Visited<S, E, Many<S, E>>, Typed<ListName<E>>, Equality<Input<S, ListName<Comparable<E>>>> {
  /** Counts from 0, and gives the type's zero past either end. */
  at<const V extends Whole>(place: V & Fits<'int', V>): Value<S, E>;
  take<const V extends Whole>(count: V & Fits<'int', V>): ListOf<S, E>;
  drop<const V extends Whole>(count: V & Fits<'int', V>): ListOf<S, E>;
  concat<const V extends Input<S, ListName<E>>>(other: V & Fits<ListName<E>, V>): ListOf<S, E>;
}

/** A set of `E`. It is a query, not a list that must be built. */
export interface SetOf<S, E> extends Visited<S, E, SetOf<S, E>>, Typed<`Set<${E & string}>`>, Equality<SetInput<S, E>> {
  union<const V extends SetInput<S, E>>(other: V): SetOf<S, E extends 'int' ? Widest<E | ElementOf<V>> : E>;
  setminus(other: SetInput<S, E>): SetOf<S, E>;
  intersect(other: SetInput<S, E>): SetOf<S, E>;
  over(body: Each<S, E, void>): void;
  /** With temporary columns, which last to the end of the enclosing block. */
  over<const Types extends Readonly<Record<string, TypeName<S>>>>(
    columns: E extends Names<S, 'classes'> ? Types : never,
    body: (row: Value<S, E>, columns: Columns<S, E, Types>) => void,
  ): Columns<S, E, Types>;
}
