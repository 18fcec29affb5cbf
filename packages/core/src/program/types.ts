/** What a set may hold. */
export type ElementType =
  | { readonly kind: 'number' }
  | { readonly kind: 'int' }
  | { readonly kind: 'enum'; readonly name: string }
  | { readonly kind: 'ref'; readonly class: string };

/** What a list may hold. */
export type ItemType = ElementType | { readonly kind: 'bool' } | { readonly kind: 'vec2' } | { readonly kind: 'vec3' };

export interface ListType {
  readonly kind: 'list';
  readonly element: ItemType;
  /** The most items that it holds. */
  readonly capacity: number;
}

export type Type =
  ItemType | ListType | { readonly kind: 'string' } | { readonly kind: 'set'; readonly element: ElementType };

/**
 * A value as hosts and data files spell it: a vector is an array, an enum member is its name, a reference is a key or
 * null, a set is an ascending array, and a list is an array.
 */
export type DataValue = number | boolean | string | null | readonly DataValue[];

/** How many numbers, and so how many columns, a value of this type takes. */
export function laneCount(type: Type): number {
  if (type.kind === 'list') return 1 + type.capacity * laneCount(type.element);
  return type.kind === 'vec2' ? 2 : type.kind === 'vec3' ? 3 : 1;
}

/** The type as SGL writes it. */
export function typeName(type: Type): string {
  if (type.kind === 'set') return `Set<${typeName(type.element)}>`;
  if (type.kind === 'list') return `List<${typeName(type.element)}, ${type.capacity}>`;
  return type.kind === 'enum' ? type.name : type.kind === 'ref' ? type.class : type.kind;
}
