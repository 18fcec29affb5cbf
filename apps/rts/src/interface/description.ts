import type { DataValue, Type } from '@tercio/core';

export const INTERFACE_VERSION = 1;

// prettier-ignore
export const SHAPES = [
  'knight', 'archer', 'healer', 'banner', 'tower', 'tent', 'tree', 'rock',
  'dot', 'square', 'diamond', 'dart', 'star', 'wall', 'line', 'none',
] as const;
export const BADGES = ['flag', 'blood', 'empty', 'shield', 'star'] as const;
export const EFFECTS = ['arrow', 'blow', 'heal', 'fall', 'ring'] as const;
export const COVERS = ['grass', 'hill', 'forest', 'marsh'] as const;
// prettier-ignore
export const ICONS = [
  'move', 'sword', 'stop', 'shield', 'arrow', 'heal', 'flag', 'retreat', 'target', 'gather', 'scatter', 'bolt',
  'knight', 'archer', 'healer',
] as const;
export const SOURCES = ['selection', 'place', 'place.x', 'place.y', 'row', 'shift', 'squad'] as const;

export type Shape = (typeof SHAPES)[number];
export type Badge = (typeof BADGES)[number];
export type Cover = (typeof COVERS)[number];
export type Source = (typeof SOURCES)[number];

/** A vector field, or the number fields of x and y. */
export type Point = readonly [vector: string] | readonly [x: string, y: string];
/** A constant, or the name of a field. */
export type Quantity = number | string;

export interface GlobalField {
  readonly global: string;
  readonly field: string;
}

/** A field of a global, or of the row of a class that a player owns. */
export interface PlayerField {
  readonly className: string;
  readonly field: string;
  readonly owner?: string;
}

export interface Style {
  readonly shape?: Shape;
  readonly name?: string;
  readonly color?: string;
  readonly size?: Quantity;
  readonly maxHealth?: Quantity;
  readonly badge?: Badge;
  /** A word for the row's condition, such as "routed". */
  readonly note?: string;
  /** Where the row is going, drawn while it is selected. */
  readonly goal?: string;
}

export interface Variant {
  readonly field: string;
  readonly value: number | string;
  /** The bits of the variants that it stands inside, which must fit too. */
  readonly within?: number;
  readonly style: Style;
}

export interface Look {
  readonly className: string;
  /** Of a wall or a line, its first end. */
  readonly position: Point;
  readonly end?: Point;
  readonly owner?: string;
  readonly facing?: string;
  readonly health?: string;
  readonly radius?: Quantity;
  readonly route?: string;
  /** Fields for the selection summary. */
  readonly details: readonly string[];
  readonly selectable: boolean;
  readonly style: Style;
  /** Each that fits a row overrides the style so far. */
  readonly variants: readonly Variant[];
}

export interface Terrain {
  readonly className: string;
  readonly position: Point;
  readonly size: Quantity;
  /** The set of players who see a tile. Without it there is no fog. */
  readonly seen?: string;
  readonly covers: readonly { readonly field: string; readonly value: number | string; readonly cover: Cover }[];
}

/** Each string but `event` and `say` names one of the event's parameters. */
export interface Effect {
  readonly event: string;
  readonly shape: (typeof EFFECTS)[number];
  readonly from?: string;
  readonly at: string;
  readonly owner?: string;
  readonly hit?: string;
  /** A sentence for the player, in which `{owner}` stands for the owner's name. */
  readonly say?: string;
}

export type Argument = { readonly name: string; readonly type: Type } & (
  { readonly from: Source } | { readonly from: 'value'; readonly value: DataValue }
);

/** A command, and how to fill each of its parameters. */
export interface Order {
  readonly command: string;
  readonly args: readonly Argument[];
  readonly marker: 'move' | 'attack';
}

export interface Button {
  readonly label: string;
  readonly hint?: string;
  readonly icon?: (typeof ICONS)[number];
  /** One capital letter. */
  readonly key?: string;
  readonly column: number;
  readonly row: number;
  readonly order: Order;
  /** The button is lit while this field has the value that the button gives. */
  readonly shows?: PlayerField;
}

export interface Scenario {
  readonly name: string;
  readonly about?: string;
  /** The name of a start in `scenarios/`. Without it the game's own start is used. */
  readonly start?: string;
  readonly hasSlider: boolean;
  readonly values: readonly (GlobalField & { readonly value: DataValue })[];
}

export interface Slider extends GlobalField {
  readonly label: string;
  readonly min: number;
  readonly max: number;
  readonly value: number;
}

export interface Counter extends PlayerField {
  readonly label: string;
  /** With it, the counter is a bar. */
  readonly max?: number;
}

export interface Victory extends GlobalField {
  /** The field's value while the game goes on. Any other names the winner, or a draw if it is below 1. */
  readonly playing: number;
  /** How many seconds the game may last. */
  readonly limit?: GlobalField;
}

export interface Player {
  readonly id: number;
  readonly name: string;
  readonly color?: string;
}

/** An interface file, checked against a program: every name in it is there, with a type that fits. */
export interface Description {
  readonly title?: string;
  readonly briefing?: GlobalField;
  readonly players: readonly Player[];
  readonly terrain?: Terrain;
  readonly looks: readonly Look[];
  readonly effects: readonly Effect[];
  readonly buttons: readonly Button[];
  readonly rightClicks: Readonly<Partial<Record<'ground' | 'enemy' | 'friend', Order>>>;
  /** Without it, the page remembers the squads. */
  readonly squads?: { readonly field: string; readonly order: Order };
  readonly scenarios: readonly Scenario[];
  readonly slider?: Slider;
  readonly counters: readonly Counter[];
  readonly victory?: Victory;
}
