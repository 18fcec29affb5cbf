// Reads the view's components by the names in an interface file. An update may replace their arrays, so nothing is kept.
import type { Component } from '@tercio/core/bitecs';
import type { Point, Quantity } from '../interface/description.js';

export interface Axes {
  readonly x: Float64Array;
  readonly y: Float64Array;
}

export const axesOf = (component: Component, [first, second]: Point): Axes =>
  second === undefined ? component[first] : { x: component[first], y: component[second] };

export const numbersOf = (component: Component, field: Quantity | undefined): Float64Array | undefined =>
  typeof field === 'string' ? component[field] : undefined;

export const amountOf = (component: Component, quantity: Quantity, entity: number): number =>
  typeof quantity === 'number' ? quantity : component[quantity][entity];

/** A field's value as a player would write it. */
export function spell(value: unknown): string {
  if (typeof value === 'number') return value.toLocaleString('en', { maximumFractionDigits: 2 });
  if (Array.isArray(value)) return `(${value.map(spell).join(', ')})`;
  return value === null ? 'none' : String(value);
}
