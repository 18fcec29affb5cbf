import type { Plan } from './plan.js';

/** Gives each operator its place in the script. One that no text gave rise to, such as a scan, joins its first reader. */
export function withPlaces({ operators }: Plan): Plan {
  const own = operators.map(({ origins }) => origins.find(({ at }) => at)?.at);
  const places = [...own];
  for (const { id, inputs } of operators.toReversed()) {
    for (const input of inputs) places[input] = own[input] ?? places[id] ?? places[input];
  }
  return { operators: operators.map((operator) => ({ ...operator, at: places[operator.id] })) };
}
