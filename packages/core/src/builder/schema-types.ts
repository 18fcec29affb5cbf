// What the type checker makes of a schema. A type is the string that SGL writes for it, such as `Set<Unit>`.
import type { Combiner, DataRecord, GameTypes } from '../program/program.js';
import type { DataValue } from '../program/types.js';

export interface FieldSchema {
  readonly type: string;
  readonly default?: DataValue;
  /** For a state field: only the host changes it, with `world.write`. */
  readonly host?: boolean;
}

export interface EffectSchema extends FieldSchema {
  /** `own` leaves it to `game.combine`. */
  readonly combine: Combiner | 'own';
}

/** The members, or a table with the type of each stat and each member's values. */
export type EnumSchema =
  readonly string[] | { readonly stats: ParameterSchema; readonly members: Readonly<Record<string, DataRecord>> };

export interface ClassSchema {
  readonly state?: Readonly<Record<string, string | FieldSchema>>;
  readonly effects?: Readonly<Record<string, EffectSchema>>;
}

export type ParameterSchema = Readonly<Record<string, string>>;

export interface Schema {
  /** Ticks a second. The default is 20. */
  readonly tickrate?: number;
  readonly enums?: Readonly<Record<string, EnumSchema>>;
  readonly classes?: Readonly<Record<string, ClassSchema>>;
  readonly globals?: Readonly<Record<string, ClassSchema>>;
  readonly commands?: Readonly<Record<string, ParameterSchema>>;
  readonly events?: Readonly<Record<string, ParameterSchema>>;
  /** For data from an earlier program: each old name, such as `Unit.hp`, with its new one, or null to let it go. */
  readonly changes?: Readonly<Record<string, string | null>>;
}

/** A section that may have been left out. */
export type Part<Whole, Key> = Key extends keyof Whole ? NonNullable<Whole[Key]> : Record<never, never>;
export type Names<S, Section> = keyof Part<S, Section> & string;

type TableOf<S, Name> = Part<Part<S, 'classes'> & Part<S, 'globals'>, Name>;
type TypeOfField<Field> = Field extends { readonly type: infer T } ? T : Field;
type TypesOfFields<Fields> = { [Name in keyof Fields]: TypeOfField<Fields[Name]> };

export type StateOf<S, Name> = TypesOfFields<Part<TableOf<S, Name>, 'state'>>;
export type EffectsOf<S, Name> = Part<TableOf<S, Name>, 'effects'>;
/** The state fields that rules and commands may write. */
export type RuledOf<S, Name, Fields = Part<TableOf<S, Name>, 'state'>> = TypesOfFields<{
  [Key in keyof Fields as Fields[Key] extends { readonly host: true } ? never : Key]: Fields[Key];
}>;
export type MemberOf<S, Name, Table = Part<Part<S, 'enums'>, Name>> = Table extends readonly (infer M extends string)[]
  ? M
  : Names<Table, 'members'>;
export type StatsOf<S, Name> = Part<Part<Part<S, 'enums'>, Name>, 'stats'>;

export type ElementName<S> = 'int' | 'number' | Names<S, 'enums'> | Names<S, 'classes'>;
type ItemName<S> = ElementName<S> | 'bool' | 'vec2' | 'vec3';
export type ListName<E> = `List<${E & string}, ${number}>`;
export type TypeName<S> = ItemName<S> | 'string' | `Set<${ElementName<S>}>` | ListName<ItemName<S>>;

/** A value as the host spells it. */
// prettier-ignore
export type Data<S, T> =
  T extends 'int' | 'number' ? number
  : T extends 'bool' ? boolean
  : T extends 'string' ? string
  : T extends 'vec2' ? readonly [number, number]
  : T extends 'vec3' ? readonly [number, number, number]
  : T extends `Set<${infer E}>` ? readonly NonNullable<Data<S, E>>[]
  : T extends `List<${infer E}, ${string}>` ? readonly Data<S, E>[]
  : T extends Names<S, 'enums'> ? MemberOf<S, T>
  : number | null;

type DataOf<S, Fields> = { readonly [Name in keyof Fields]: Data<S, Fields[Name]> } & {};

/** The `Types` of the program that a schema gives. */
export type TypesOf<S> = {
  readonly classes: { readonly [Name in Names<S, 'classes'>]: DataOf<S, StateOf<S, Name>> };
  readonly globals: { readonly [Name in Names<S, 'globals'>]: DataOf<S, StateOf<S, Name>> };
  readonly commands: { readonly [Name in Names<S, 'commands'>]: DataOf<S, Part<S, 'commands'>[Name]> };
  readonly events: { readonly [Name in Names<S, 'events'>]: DataOf<S, Part<S, 'events'>[Name]> };
} extends infer Types extends GameTypes
  ? Types
  : never;

/** `Then`, unless `V` holds a JavaScript number that is not a whole literal. */
// prettier-ignore
export type IfWhole<V, Then, Else> =
  (V extends readonly (infer Item)[] ? Item : V) extends infer Each
    ? `${Extract<Each, number>}` extends `${bigint}` ? Then : Else
    : never;

// prettier-ignore
type CombinerOf<T> = 'argmin' | 'argmax' | 'own' | (
  T extends 'int' ? 'sum' | 'min' | 'max' | 'product'
  : T extends 'number' ? 'sum' | 'avg' | 'min' | 'max' | 'product'
  : T extends 'vec2' | 'vec3' ? 'sum' | 'avg'
  : T extends 'bool' ? 'or' | 'and'
  : T extends `Set<${string}>` ? 'union'
  : T extends `List<${string}>` ? 'append'
  : never);

// prettier-ignore
type DefaultOf<S, T, Given> =
  T extends Names<S, 'classes'> ? null
  : T extends `Set<${Names<S, 'classes'>}>` | ListName<Names<S, 'classes'>> ? readonly []
  : T extends 'int' | 'Set<int>' | ListName<'int'> ? (number extends Given ? Data<S, T> : IfWhole<Given, Data<S, T>, 'a whole number'>)
  : Data<S, T>;

/** `Wanted`, and no other property that `Given` has. */
export type Only<Given, Wanted> = Wanted & { readonly [Key in Exclude<keyof Given, keyof Wanted>]: never };

type ValidField<S, Field, More = unknown> = Only<
  Field,
  { readonly type: TypeName<S>; readonly default?: DefaultOf<S, TypeOfField<Field>, Part<Field, 'default'>> } & More
>;
type ValidState<S, Fields> = {
  readonly [Name in keyof Fields]: Fields[Name] extends string
    ? TypeName<S>
    : ValidField<S, Fields[Name], { readonly host?: boolean }>;
};
type ValidEffects<S, Fields> = {
  readonly [Name in keyof Fields]: ValidField<S, Fields[Name], { combine: CombinerOf<TypeOfField<Fields[Name]>> }>;
};
type ValidTables<S, Tables> = {
  readonly [Name in keyof Tables]: Only<
    Tables[Name],
    {
      readonly state?: ValidState<S, Part<Tables[Name], 'state'>>;
      readonly effects?: ValidEffects<S, Part<Tables[Name], 'effects'>>;
    }
  >;
};
type ValidStats<S, Types, Given> = Only<
  Given,
  { readonly [Name in keyof Types]: DefaultOf<S, Types[Name], Part<Given, Name>> }
>;
type ValidEnum<S, Table, Members = Part<Table, 'members'>> = Table extends readonly unknown[]
  ? readonly string[]
  : Only<
      Table,
      {
        readonly stats: Readonly<Record<string, TypeName<S>>>;
        readonly members: { readonly [Name in keyof Members]: ValidStats<S, Part<Table, 'stats'>, Members[Name]> };
      }
    >;
type ValidEnums<S, Enums> = { readonly [Name in keyof Enums]: ValidEnum<S, Enums[Name]> };
type ValidParameters<S> = Readonly<Record<string, Readonly<Record<string, TypeName<S>>>>>;

/** What the schema must be, given the names that it declares. */
export type Valid<S> = Only<
  S,
  Pick<Schema, 'tickrate' | 'changes'> & {
    readonly enums?: ValidEnums<S, Part<S, 'enums'>>;
    readonly classes?: ValidTables<S, Part<S, 'classes'>>;
    readonly globals?: ValidTables<S, Part<S, 'globals'>>;
    readonly commands?: ValidParameters<S>;
    readonly events?: ValidParameters<S>;
  }
>;
