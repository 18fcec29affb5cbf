// A list is lanes: its size, then each item's, then zeros. Every operator on lists is therefore a tree of selects.
import { laneCount, type ListOperator, type ListType, type Type } from '@tercio/core';
import type { Term } from '../terms/term.js';
import type { Terms } from '../terms/terms.js';
import type { Lanes } from './operators.js';

/** `args` and the result are as columns hold them. `from` is the first operand's type, or for `list` the result's. */
export function lowerList(terms: Terms, operator: ListOperator, args: Lanes[], from: ListType, type: Type): Lanes {
  const [a, b] = args as [Lanes, Lanes];
  const width = laneCount(from.element);
  const lanes = (size: Term, lane: (place: number) => Term | undefined): Lanes => [
    size,
    ...Array.from({ length: laneCount(type) - 1 }, (_, place) => lane(place) ?? terms.zero),
  ];
  const isBelow = (value: Term, limit: number): Term => terms.compare('lt', value, terms.number(limit));
  const holds = (place: number, size: Term): Term => terms.compare('lt', terms.number(Math.floor(place / width)), size);
  const clamped = (count: Term): Term =>
    terms.select(terms.compare('lt', terms.zero, count), terms.apply('min', count, a[0]!), terms.zero);

  /** Moves items by up to the capacity, one binary digit of the distance at a time. */
  function shifted(items: Lanes, distance: Term, direction: 1 | -1): Lanes {
    const length = laneCount(type) - 1;
    for (let step = 1 << (31 - Math.clz32(from.capacity)); step >= 1; step >>= 1) {
      const [stays, before] = [isBelow(distance, step), items];
      items = Array.from({ length }, (_, place) =>
        terms.select(stays, before[place] ?? terms.zero, before[place - direction * step * width] ?? terms.zero),
      );
      distance = terms.select(stays, distance, terms.apply('sub', distance, terms.number(step)));
    }
    return items;
  }

  function pick(index: Term, lane: number, first: number, end: number): Term {
    if (end - first === 1) return a[1 + first * width + lane] ?? terms.zero;
    const middle = (first + end) >> 1;
    return terms.select(isBelow(index, middle), pick(index, lane, first, middle), pick(index, lane, middle, end));
  }

  switch (operator) {
    case 'list': {
      const items = args.flat();
      return lanes(terms.number(args.length), (place) => items[place]);
    }
    case 'size':
      return [a[0]!];
    case 'item':
      // The places just outside the list are zero, and a NaN goes past the end.
      return Array.from({ length: width }, (_, lane) =>
        terms.select(isBelow(b[0]!, 0), terms.zero, pick(b[0]!, lane, 0, from.capacity + 1)),
      );
    case 'join': {
      const tail = shifted(b.slice(1), a[0]!, 1);
      const size = terms.apply('min', terms.apply('add', a[0]!, b[0]!), terms.number((type as ListType).capacity));
      return lanes(size, (place) =>
        place + 1 < a.length ? terms.select(holds(place, a[0]!), a[place + 1]!, tail[place]!) : tail[place],
      );
    }
    case 'take': {
      const size = clamped(b[0]!);
      return lanes(size, (place) => terms.select(holds(place, size), a[place + 1]!, terms.zero));
    }
    case 'drop': {
      const distance = b[0]!.op === 'const' ? terms.number(Math.max(b[0]!.value as number, 0) || 0) : clamped(b[0]!);
      const rest = shifted(a.slice(1), distance, -1);
      const isAll = distance.op === 'const' && (distance.value as number) >= from.capacity;
      const size = terms.apply('max', terms.apply('sub', a[0]!, distance), terms.zero);
      return lanes(size, (place) => (isAll ? undefined : rest[place]));
    }
    case 'fit':
      return lanes(terms.apply('min', a[0]!, terms.number((type as ListType).capacity)), (place) => a[place + 1]);
  }
}

/** `size` or `item` of a set in the heap. */
export function lowerMembers(terms: Terms, handle: Term, index: Term | undefined): Lanes {
  const size = terms.make('size', 'f64', [handle]);
  if (!index) return [size];
  const isInside = terms.all([terms.compare('le', terms.zero, index), terms.compare('lt', index, size)]);
  // A kernel may work out both sides of a select, so the place must be safe to read too.
  const place = terms.select(isInside, terms.apply('add', index, terms.one), terms.zero);
  return [terms.select(isInside, terms.make('member', 'f64', [handle, place]), terms.zero)];
}
