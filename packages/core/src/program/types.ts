/** What a set may hold. */
export type ElementType =
  | { readonly kind: 'number' }
  | { readonly kind: 'int' }
  | { readonly kind: 'enum'; readonly name: string }
  | { readonly kind: 'ref'; readonly class: string };

export type Type =
  | ElementType
  | { readonly kind: 'bool' }
  | { readonly kind: 'string' }
  | { readonly kind: 'vec2' }
  | { readonly kind: 'vec3' }
  | { readonly kind: 'set'; readonly element: ElementType };

/**
 * A value as hosts and data files spell it: a vector is an array, an enum member is its name, a reference is a key or
 * null, and a set is an ascending array.
 */
export type DataValue = number | boolean | string | null | readonly (number | string)[];

/** How many numbers, and so how many columns, a value of this type takes. */
export function laneCount(type: Type): number {
  return type.kind === 'vec2' ? 2 : type.kind === 'vec3' ? 3 : 1;
}

/** The type as SGL writes it. */
export function typeName(type: Type): string {
  if (type.kind === 'set') return `Set<${typeName(type.element)}>`;
  return type.kind === 'enum' ? type.name : type.kind === 'ref' ? type.class : type.kind;
}
