import type { Term } from './term.js';

// Terms are scalars. These find the vectors that a script wrote, so that a plan can be shown in its words.

const isSquare = ({ op, args }: Term): boolean => op === 'mul' && args[0] === args[1];

/** The lanes of `v`, if the term is `dot(v, v)`. */
export function squaredLanes(term: Term): Term[] | undefined {
  const parts = term.op === 'add' ? term.args.flatMap((arg) => (arg.op === 'add' ? arg.args : arg)) : [];
  const inOrder = term.args[1]?.op === 'add' ? [...parts.slice(1), parts[0]!] : parts;
  return parts.length > 0 && parts.length <= 3 && parts.every(isSquare)
    ? inOrder.map(({ args }) => args[0]!)
    : undefined;
}

/** The left and right vectors, if every lane has this operator. */
export function operands(lanes: readonly Term[], op: Term['op']): [Term[], Term[]] | undefined {
  if (!lanes.every((lane) => lane.op === op)) return undefined;
  return [lanes.map(({ args }) => args[0]!), lanes.map(({ args }) => args[1]!)];
}

/** The vector and the number, if the lanes are one times or over the other. */
export function scaling(lanes: readonly Term[], op: 'mul' | 'div'): [Term[], Term] | undefined {
  if (!lanes.every((lane) => lane.op === op)) return undefined;
  const factors = ({ args }: Term): readonly Term[] => (op === 'mul' ? args : args.slice(1));
  const factor = factors(lanes[0]!).find((arg) => lanes.every((lane) => factors(lane).includes(arg)));
  return factor && [lanes.map(({ args }) => (args[1] === factor ? args[0]! : args[1]!)), factor];
}

/** The lanes of `v`, if these are `normalize(v)`. */
export function normalized(lanes: readonly Term[]): Term[] | undefined {
  const test = lanes[0]!.args[0];
  const isChoice = ({ op, args }: Term): boolean =>
    op === 'select' && args[0] === test && args[1]!.op === 'const' && args[1]!.value === 0;
  if (!lanes.every(isChoice) || test!.op !== 'eq') return undefined;
  const [vector, length] =
    scaling(
      lanes.map(({ args }) => args[2]!),
      'div',
    ) ?? [];
  return length?.op === 'sqrt' && test!.args.includes(length) && squaredLanes(length.args[0]!) ? vector : undefined;
}

/** The lanes of `v` and the lane that is read, if the term is one lane of `normalize(v)`. */
export function directionLane(term: Term): { lanes: Term[]; lane: number } | undefined {
  const {
    op,
    args: [, , quotient],
  } = term;
  if (op !== 'select' || quotient!.op !== 'div' || !normalized([term])) return undefined;
  const [part, length] = quotient!.args as [Term, Term];
  const squared = squaredLanes(length.args[0]!)!;
  // A square keeps a difference in one order, whichever was written.
  const turned = (gap: Term): Term => (gap.op === 'sub' ? { ...gap, args: [...gap.args].reverse() } : gap);
  const isPart = (gap: Term): boolean =>
    gap.op === part.op && gap.value === part.value && gap.args.every((arg, i) => arg === part.args[i]);
  const lanes = [squared, squared.map(turned)].find((each) => each.some(isPart));
  return lanes && { lanes, lane: lanes.findIndex(isPart) };
}
