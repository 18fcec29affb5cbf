// How a plan shows an approximate sum.
import type { FieldShape, FieldValues, Operator } from '@tercio/core';
import { mapValues } from '@tercio/core/executor';
import type { Lowering } from '../lower/expressions.js';
import { siteOf } from '../lower/fields.js';
import type { Describer } from '../terms/describe.js';
import { constantOf, type Term } from '../terms/term.js';
import type { PlanOperator } from './plan.js';

type Text = Pick<PlanOperator, 'text' | 'details' | 'origins'>;

// prettier-ignore
const INFIX: Partial<Record<Operator, string>> = {
  add: '+', sub: '-', mul: '*', div: '/', lt: '<', le: '<=', gt: '>', ge: '>=', eq: '==', ne: '!=', and: '&&', or: '||',
};
/** Steps share their parts, so a kernel written out in full can be vast. */
const MAX_KERNEL_LENGTH = 200;

function kernelText({ kernel }: FieldShape, parameters: readonly string[]): string {
  const texts: { text: string; isCompound?: boolean }[] = [];
  const operand = (place: number): string =>
    texts[place]!.isCompound ? `(${texts[place]!.text})` : texts[place]!.text;
  for (const step of kernel) {
    if (step.kind !== 'apply') {
      texts.push({ text: step.kind === 'squared' ? 'distance²' : parameters[step.index]! });
      continue;
    }
    const { operator, args } = step;
    const [a, b, c] = args.map(operand);
    let text = `${operator}(${args.map((place) => texts[place]!.text).join(', ')})`;
    if (INFIX[operator]) text = `${a} ${INFIX[operator]} ${b}`;
    else if (operator === 'choose') text = `${a} ? ${b} : ${c}`;
    else if (operator === 'neg' || operator === 'not') text = (operator === 'neg' ? '-' : '!') + a;
    else if (operator === 'sqrt' && kernel[args[0]!]!.kind === 'squared') text = 'distance';
    const isCompound = operator in INFIX || operator === 'choose';
    texts.push({ text: text.length > MAX_KERNEL_LENGTH ? '…' : text, isCompound });
  }
  return texts.at(-1)!.text;
}

const valuesOf = (places: FieldValues<number>, { args }: Term): FieldValues<Term> =>
  mapValues(places, (place) => args[place]!);

const pointText = (describer: Describer, { position }: FieldValues<Term>): string =>
  describer.value(position, { kind: position.length === 2 ? 'vec2' : 'vec3' });

const line = (label: string, text: string | false | undefined): string[] => (text ? [`${label}: ${text}`] : []);

export function describeField(lowering: Lowering, describer: Describer, field: Term): Text {
  const site = siteOf(lowering, field);
  const [variable, condition] = field.args as [Term, Term];
  const rows = valuesOf(site.rows, field);
  const kernel = kernelText(
    site.shape,
    site.parameters.map((place) => describer.text(field.args[place]!)),
  );
  return {
    text: `the field of u in ${variable.table} at ${pointText(describer, rows)}`,
    details: [
      ...line('rows', condition !== lowering.terms.true && describer.conditions(lowering.terms.conjuncts(condition))),
      ...line('weight', constantOf(rows.weight) !== 1 && describer.text(rows.weight)),
      ...line(site.shape.directed ? 'kernel, times the offset to u' : 'kernel', kernel),
    ],
    origins: [{ text: 'field', at: field.at }],
  };
}

export function describeProbe(lowering: Lowering, describer: Describer, probe: Term): Text {
  const site = siteOf(lowering, probe);
  const { share, cutoff } = site.shape;
  const [field] = probe.args[0]!.args[0]!.args as [Term];
  const [rows, own] = [valuesOf(site.rows, field), valuesOf(site.probe, probe)];
  const compare = (row: Term, sign: string, value: Term): string =>
    `${describer.text(row)} ${sign} ${describer.text(value)}`;
  const partitions = [
    ...rows.keys.map((key, i) => compare(key, '==', own.keys[i]!)),
    ...(rows.side ? [compare(rows.side, '!=', own.side!)] : []),
  ];
  const reach = cutoff && (own.reach ?? field.args[site.parameters[cutoff.parameter!]!]!);
  const text = `SUM(${describer.text(probe.args[0]!)} at ${pointText(describer, own)}) within ${+(100 * share).toPrecision(12)}%`;
  return {
    text,
    details: [
      ...line('times', constantOf(own.weight) !== 1 && describer.text(own.weight)),
      ...line('partition', partitions.join(' && ')),
      ...line(
        'cut-off',
        reach && `distance${cutoff.rooted ? '' : '²'} ${cutoff.strict ? '<' : '<='} ${describer.text(reach)}`,
      ),
      ...line('leaving out one row', rows.id && compare(rows.id, '!=', own.id!)),
    ],
    origins: [{ text, at: probe.at }],
  };
}
