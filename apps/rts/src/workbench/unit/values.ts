import type { DataValue, Type } from '@tercio/core';
import { spell } from '@tercio/core/debug';
import { h, link } from '../dom.js';

const MOST_MEMBERS = 12;
const DIGITS = 4;

function rounded(value: DataValue): DataValue {
  if (Array.isArray(value)) return value.map(rounded);
  if (typeof value !== 'number' || Number.isInteger(value)) return value;
  return Number(Math.abs(value) < 100 ? value.toPrecision(DIGITS) : value.toFixed(2));
}

export const brief = (value: DataValue, type: Type): string => spell(rounded(value), type, MOST_MEMBERS);

export const exact = (value: DataValue, type: Type): string => spell(value, type, MOST_MEMBERS);

/** A rounded value whose tip has all its digits. A row is a link to it. */
export function valueView(value: DataValue, type: Type, visit: (className: string, key: number) => void): HTMLElement {
  if (type.kind === 'ref' && value !== null) return link(brief(value, type), () => visit(type.class, value as number));
  return h('code', { title: exact(value, type) }, brief(value, type));
}
