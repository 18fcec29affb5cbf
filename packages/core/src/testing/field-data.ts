// Random fields for the conformance suite, and their plain meaning.
import type { FieldShape, FieldValues, KernelStep } from '../ports/field-plugin.js';
import type { Operator } from '../program/expression.js';
import { OPERATORS } from '../reference/operators.js';
import type { Dice } from './index-dice.js';

export type Point = FieldValues<number>;

export interface FieldCase {
  readonly name: string;
  readonly shape: FieldShape;
  readonly parameters: readonly number[];
  readonly rows: readonly Point[];
  readonly probes: readonly Point[];
}

type Formula = 'squared' | number | readonly [Operator, ...Formula[]];

const DISTANCE: Formula = ['sqrt', 'squared'];
const KERNELS: Readonly<Record<string, Formula>> = {
  '1 / d': ['div', 1, DISTANCE],
  '1 / d² apart from 0': ['choose', ['gt', 'squared', 0], ['div', 1, 'squared'], 0],
  '(d² + 1)^-1.5': ['pow', ['add', 'squared', 1], -1.5],
  '1 / max(d, 3)': ['div', 1, ['max', DISTANCE, 3]],
  'max(0, 1 - d / 30)': ['max', 0, ['sub', 1, ['div', DISTANCE, 30]]],
  'exp(-d² / 200)': ['exp', ['div', 'squared', -200]],
  'log(d + 0.5)': ['log', ['add', DISTANCE, 0.5]],
  '|d - 20|^0.3': ['pow', ['abs', ['sub', DISTANCE, 20]], 0.3],
  'd < 10 ? -2 : 1 / d': ['choose', ['lt', DISTANCE, 10], -2, ['div', 1, DISTANCE]],
  '2': 2,
};

const PLACES = {
  spread: (dice: Dice) => 100 * dice.fraction(),
  massed: (dice: Dice, _axis: number, group: number) =>
    70 * group + dice.fraction() * dice.fraction() * [0.01, 3, 50][group]!,
  collinear: (_dice: Dice, axis: number, _group: number, along: number) => (axis + 1) * 100 * along,
  coincident: (dice: Dice) => 3 * dice.below(3),
  // Some pairs are exactly at a cutoff, and a few values are vast or no numbers at all.
  odd: (dice: Dice) => (dice.chance(0.001) ? dice.oneOf([1e12, -1e200, Infinity, NaN]) : dice.below(25)),
};

export type FieldLayout = keyof typeof PLACES;
export const FIELD_LAYOUTS = Object.keys(PLACES) as FieldLayout[];

function compile(formula: Formula, steps: KernelStep[], parameters: number[]): number {
  if (formula === 'squared') return steps.push({ kind: 'squared' }) - 1;
  if (typeof formula === 'number') return steps.push({ kind: 'parameter', index: parameters.push(formula) - 1 }) - 1;
  const [operator, ...operands] = formula;
  const args = operands.map((operand) => compile(operand, steps, parameters));
  return steps.push({ kind: 'apply', operator, args }) - 1;
}

/** Undefined if the plugin declines the shape that was drawn. */
export function drawField(
  dice: Dice,
  layout: FieldLayout,
  accepts: (shape: FieldShape) => boolean,
): FieldCase | undefined {
  const name = dice.oneOf(Object.keys(KERNELS));
  const [kernel, parameters]: [KernelStep[], number[]] = [[], []];
  compile(KERNELS[name]!, kernel, parameters);
  const reach = (): number => dice.oneOf([-1, 0, 5, 13, 25, 25, 169, Infinity, NaN]);
  const parameter = dice.chance(0.5) ? parameters.push(reach()) - 1 : undefined;
  const shape: FieldShape = {
    kernel,
    directed: dice.chance(0.5),
    share: dice.oneOf([0.0001, 0.01, 0.01, 0.2]),
    cutoff: dice.chance(0.35) ? { rooted: dice.chance(0.7), strict: dice.chance(0.5), parameter } : undefined,
    batched: dice.chance(0.8),
  };
  if (!accepts(shape)) return undefined;

  const [axes, keys, sides] = [dice.oneOf([2, 2, 3]), dice.oneOf([0, 0, 1, 2]), dice.oneOf([0, 0, 1, 2, 5, 40])];
  const [hasIds, isSigned] = [dice.chance(0.7), dice.chance(0.5)];
  const label = (count: number): number => (dice.chance(0.02) ? NaN : dice.below(count));
  const point = (id: number): Point => {
    const [group, along] = [dice.below(3), dice.fraction()];
    return {
      position: Array.from({ length: axes }, (_, axis) => PLACES[layout](dice, axis, group, along)),
      weight: dice.chance(0.02) ? dice.oneOf([0, 1000]) : dice.fraction() - (isSigned ? 0.5 : 0),
      keys: Array.from({ length: keys }, () => label(2)),
      side: sides > 0 ? label(sides) : undefined,
      id: hasIds ? id : undefined,
    };
  };
  const rows = Array.from({ length: dice.oneOf([0, 1, 20, 300, 1500, 1500]) }, (_, i) => point(3 * i + 1));
  const strangers = Array.from({ length: 1 + (rows.length >> 2) }, () => {
    const stranger = point(dice.below(3 * rows.length));
    return dice.chance(0.2) ? { ...stranger, position: stranger.position.map((value) => 9 * value - 400) } : stranger;
  });
  const hasReach = shape.cutoff !== undefined && parameter === undefined;
  const probes = [...rows, ...strangers].map((probe) => ({ ...probe, reach: hasReach ? reach() : undefined }));
  return { name, shape, parameters, rows, probes };
}

function kernelAt({ kernel }: FieldShape, parameters: readonly number[], squared: number): number {
  const values: number[] = [];
  for (const step of kernel) {
    if (step.kind !== 'apply') values.push(step.kind === 'squared' ? squared : parameters[step.index]!);
    else {
      const [a, b, c] = step.args.map((place) => values[place]!) as [number, number, number];
      const operate = OPERATORS[step.operator as keyof typeof OPERATORS] as (a: number, b: number) => number;
      values.push(step.operator === 'choose' ? (a ? b : c) : step.args.length > 1 ? operate(a, b) : operate(a, 0));
    }
  }
  return values.at(-1)!;
}

/** The sum over every matching row, and the total of its terms' magnitudes. */
export function totalOf({ shape, parameters, rows }: FieldCase, probe: Point): { lanes: number[]; magnitude: number } {
  const { cutoff, directed } = shape;
  const lanes = directed ? probe.position.map(() => 0) : [0];
  let magnitude = 0;
  for (const row of rows) {
    if (row.keys.some((key, i) => key !== probe.keys[i])) continue;
    if ((row.side !== undefined && row.side === probe.side) || (row.id !== undefined && row.id === probe.id)) continue;
    const offset = row.position.map((value, axis) => value - probe.position[axis]!);
    const squared = OPERATORS.dot(offset, offset);
    if (cutoff) {
      const [near, reach] = [
        cutoff.rooted ? Math.sqrt(squared) : squared,
        probe.reach ?? parameters[cutoff.parameter!]!,
      ];
      if (!(cutoff.strict ? near < reach : near <= reach)) continue;
    }
    const size = row.weight * kernelAt(shape, parameters, squared);
    const term = directed ? offset.map((value) => value * size) : [size];
    term.forEach((value, lane) => (lanes[lane]! += value));
    const longest = Math.max(...term.map(Math.abs));
    if (longest !== 0) magnitude += longest * OPERATORS.length(term.map((value) => value / longest));
  }
  return { lanes: lanes.map((lane) => lane * probe.weight), magnitude: magnitude * Math.abs(probe.weight) };
}
