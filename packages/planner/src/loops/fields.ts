import { mapValues } from '@tercio/core/executor';
import type { Lowering } from '../lower/expressions.js';
import { siteOf } from '../lower/fields.js';
import type { FieldStep, ProbeStep } from '../plan/schedule.js';
import type { Term } from '../terms/term.js';
import type { CompiledField, CompiledPoints, CompiledProbe } from './compiled.js';
import { FillWriter } from './fill.js';
import type { Unit } from './unit.js';

function writePoints(
  unit: Unit,
  variable: Term,
  conditions: readonly Term[],
  values: CompiledPoints['values'],
  args: readonly Term[],
): CompiledPoints {
  const writer = new FillWriter(unit, variable);
  const columns = mapValues(values, (place) => writer.column(args[place]!));
  return { table: variable.table!, values: columns, state: writer.state(), fill: writer.finish(conditions) };
}

export function writeField(unit: Unit, lowering: Lowering, { definition }: FieldStep): CompiledField {
  const [field] = definition.args as [Term];
  const { args } = field;
  const { shape, parameters, rows } = siteOf(lowering, field);
  return {
    kind: 'field',
    shape,
    parameters: parameters
      .map((place) => args[place]!)
      .map((term) =>
        term.op === 'const' ? { value: term.value as number } : { register: unit.result(term.args[0]!) },
      ),
    rows: writePoints(unit, args[0]!, unit.terms.conjuncts(args[1]!), rows, args),
    result: { register: unit.result(definition), empty: 0 },
  };
}

export function writeProbe(unit: Unit, lowering: Lowering, { definitions, guard }: ProbeStep): CompiledProbe {
  const [{ table, args }] = definitions as [Term];
  const [probe] = args as [Term];
  return {
    kind: 'probe',
    field: unit.result(probe.args[0]!.args[0]!),
    probes: writePoints(unit, unit.terms.me(table!), guard, siteOf(lowering, probe).probe, probe.args),
    results: definitions.map((definition) => ({ register: unit.result(definition), empty: 0 })),
  };
}
