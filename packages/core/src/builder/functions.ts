import { misuse } from '../errors.js';
import type { FunctionPlugin } from '../ports/function-plugin.js';
import { show } from '../state/codec.js';
import type { Data } from './schema-types.js';

const RESULTS = ['number', 'int', 'bool', 'vec2', 'vec3'] as const;
const PARAMETERS = [...RESULTS, 'string'] as const;

type Result = (typeof RESULTS)[number];
type Parameter = (typeof PARAMETERS)[number];

const isNumber = (data: unknown): data is number => typeof data === 'number';
const isVector = (size: number) => (data: unknown) =>
  Array.isArray(data) && data.length === size && data.every(isNumber);

/** As in a script, an int may be NaN or infinite until it is stored. */
const RETURNS: Readonly<Record<Result, (data: unknown) => boolean>> = {
  number: isNumber,
  int: (data) => isNumber(data) && Object.is(Math.floor(data), data),
  bool: (data) => typeof data === 'boolean',
  vec2: isVector(2),
  vec3: isVector(3),
};

type Arguments<Names extends readonly Parameter[]> = { [I in keyof Names]: Data<unknown, Names[I]> };

export interface FunctionDefinition<Parameters extends readonly Parameter[], Returns extends Result> {
  readonly name: string;
  /** Part of the fingerprint. Change it whenever any result changes. */
  readonly version: number;
  readonly parameters: Parameters;
  readonly returns: Returns;
  /** It must be pure, use only portable math, and return for any arguments, NaN included. */
  readonly evaluate: (...args: Arguments<Parameters>) => Data<unknown, Returns>;
}

export type HostFunction<Parameters, Returns> = Omit<FunctionPlugin, 'parameters' | 'returns'> & {
  readonly parameters: { readonly [I in keyof Parameters]: { readonly kind: Parameters[I] } };
  readonly returns: { readonly kind: Returns };
};

/** A host's pure function as a plugin, for `functions` in `compile` and `createWorld`, and for `game.plugin`. */
export function defineFunction<const Parameters extends readonly Parameter[], const Returns extends Result>({
  name,
  version,
  parameters,
  returns,
  evaluate,
}: FunctionDefinition<Parameters, Returns>): HostFunction<Parameters, Returns> {
  const refuse = (message: string): never => misuse(`The function ${show(name)} ${message}.`);
  const typed = (kind: string, known: readonly string[], verb: string) =>
    known.includes(kind) ? { kind } : refuse(`cannot ${verb} ${show(kind)}, only ${known.join(', ')}`);
  if (!Number.isInteger(version)) refuse(`needs a whole version, which saves record, but got ${show(version)}`);
  return {
    name,
    version,
    parameters: parameters.map((kind) => typed(kind, PARAMETERS, 'take')),
    returns: typed(returns, RESULTS, 'return'),
    evaluate(args: unknown) {
      const result = evaluate(...(args as Arguments<Parameters>));
      return RETURNS[returns](result) ? result : refuse(`must return ${returns}, but returned ${show(result)}`);
    },
  } as unknown as HostFunction<Parameters, Returns>;
}
