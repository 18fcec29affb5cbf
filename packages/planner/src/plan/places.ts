import type { Plan } from './plan.js';

/**
 * Gives each operator its place in the script. One that no text gave rise to, such as a scan, joins its first reader. If
 * only the scripts of other classes read it, it joins the last of its own inputs instead.
 */
export function withPlaces({ operators }: Plan): Plan {
  const own = operators.map(({ origins }) => origins.find(({ at }) => at)?.at);
  const places = [...own];
  for (const reader of operators.toReversed()) {
    for (const input of reader.inputs) {
      const { kind, class: name = reader.class } = operators[input]!;
      if (kind === 'scan' || name === reader.class) places[input] = own[input] ?? places[reader.id] ?? places[input];
    }
  }
  for (const { id, inputs } of operators) places[id] ??= places[Math.max(...inputs)];
  return { operators: operators.map((operator) => ({ ...operator, at: places[operator.id] })) };
}
