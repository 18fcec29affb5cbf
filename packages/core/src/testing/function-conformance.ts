import type { FunctionArgument as Argument, FunctionParameter, FunctionPlugin } from '../ports/function-plugin.js';
import type { EnumDefinition } from '../program/program.js';
import { laneCount, typeName, type DataValue, type Type } from '../program/types.js';
import { expectSame, shown } from './expectations.js';
import type { ConformanceCheck } from './index-conformance.js';
import { Dice } from './index-dice.js';
import { indexedChecks } from './indexed-conformance.js';

export interface FunctionConformanceOptions {
  readonly seed?: number;
  /** How many random calls each check makes. */
  readonly rounds?: number;
  /** Needed if a parameter is of an enum. */
  readonly enums?: readonly EnumDefinition[];
}

const EXTREMES = [Number.MIN_VALUE, Number.MAX_VALUE, -Number.MAX_VALUE, 1e23];
/** Arithmetic can give these, even to an int, though no row can store them. */
const UNSTORABLE = [NaN, Infinity, -Infinity, -0];
const MAX_MEMBERS = 6;

function copyOf(data: unknown): unknown {
  if (Array.isArray(data)) return data.map(copyOf);
  if (typeof data !== 'object' || data === null) return data;
  return Object.fromEntries(Object.entries(data).map(([name, part]) => [name, copyOf(part)]));
}

/** Checks that a plugin's function is total, pure and true to its signature. It cannot tell if its math is portable. */
export function functionConformance(
  plugin: FunctionPlugin,
  { seed = 1, rounds = 300, enums = [] }: FunctionConformanceOptions = {},
): ConformanceCheck[] {
  function value(type: Type, dice: Dice, stored: boolean): DataValue {
    switch (type.kind) {
      case 'int':
      case 'number':
        if (!stored && dice.chance(0.1)) return dice.oneOf(UNSTORABLE);
        if (type.kind === 'int' || dice.chance(0.5)) return dice.below(9) - 4;
        return dice.chance(0.2) ? dice.oneOf(EXTREMES) : 8 * dice.fraction() - 4;
      case 'bool':
        return dice.chance(0.5);
      case 'string':
        return dice.oneOf(['', 'a', '__proto__', '\ud800']);
      case 'ref':
        return dice.below(MAX_MEMBERS) || null;
      case 'enum': {
        const definition = enums.find(({ name }) => name === type.name);
        if (!definition) throw new Error(`${plugin.name} takes a ${type.name}: give that enum in the enums option.`);
        return dice.oneOf(definition.members);
      }
      case 'set': {
        const drawn = new Set(Array.from({ length: dice.below(MAX_MEMBERS) }, () => value(type.element, dice, true)));
        const names = enums.find(({ name }) => name === typeName(type.element))?.members;
        if (names) return names.filter((name) => drawn.has(name));
        return [...drawn].filter((member) => typeof member === 'number').sort((a, b) => a - b);
      }
      default:
        return Array.from({ length: laneCount(type) }, () => value({ kind: 'number' }, dice, stored) as number);
    }
  }

  function argument(parameter: FunctionParameter, dice: Dice, members: number): Argument {
    if (parameter.kind === 'row') return dice.below(MAX_MEMBERS) || null;
    if (parameter.kind === 'members') return Array.from({ length: members }, (_, i) => i + 1);
    if (parameter.kind === 'column') return Array.from({ length: members }, () => value(parameter.type, dice, false));
    if (parameter.kind !== 'rows') return value(parameter, dice, false);
    const row = () => Object.fromEntries(parameter.fields.map(({ name, type }) => [name, value(type, dice, true)]));
    return Array.from({ length: dice.below(MAX_MEMBERS) }, row);
  }

  /** The same lists of arguments each time, in new objects. */
  function calls(): Argument[][] {
    const dice = new Dice(seed);
    return Array.from({ length: rounds }, () => {
      const members = dice.below(MAX_MEMBERS);
      return plugin.parameters.map((parameter) => argument(parameter, dice, members));
    });
  }

  const describe = (args: readonly Argument[]): string => `${plugin.name}(${args.map(shown).join(', ')})`;

  function evaluate(args: readonly Argument[]): DataValue {
    try {
      return plugin.evaluate(args);
    } catch (cause) {
      throw new Error(`${describe(args)} threw, but a function must return for any arguments.`, { cause });
    }
  }

  function isReturnable(result: unknown): boolean {
    const { returns } = plugin;
    if (returns.kind === 'bool') return typeof result === 'boolean';
    if (typeof result !== 'number') {
      const isVector = Array.isArray(result) && result.length > 1 && result.length === laneCount(returns);
      return isVector && result.every((lane) => typeof lane === 'number');
    }
    return returns.kind === 'number' || (returns.kind === 'int' && Object.is(Math.floor(result), result));
  }

  const checks: Record<string, () => void> = {
    'returns its declared type for any arguments'() {
      for (const args of calls()) {
        const result = evaluate(args);
        if (!isReturnable(result))
          throw new Error(`${describe(args)} gave ${shown(result)}, which is no ${typeName(plugin.returns)}.`);
      }
    },
    'leaves its arguments alone'() {
      const used = calls();
      used.forEach(evaluate);
      calls().forEach((args, i) => expectSame(used[i], args, `The arguments after ${describe(args)}`));
    },
    'gives the same results when it meets an array again'() {
      const { parameters } = plugin;
      const dice = new Dice(seed);
      const lengths = (args: Argument[]): string =>
        args.map((each, i) => (parameters[i]!.kind === 'members' ? (each as number[]).length : '')).join();
      const last = new Map<string, Argument[]>();
      for (const drawn of calls()) {
        const before = last.get(lengths(drawn)) ?? drawn;
        const args = drawn.map((each, i) => (dice.chance(0.7) ? before[i]! : each));
        last.set(lengths(drawn), args);
        expectSame(
          evaluate(args),
          evaluate(copyOf(args) as Argument[]),
          `With arrays that it had met, ${describe(args)}`,
        );
      }
    },
    'gives the same results in any order'() {
      const copy = (result: DataValue): DataValue => (Array.isArray(result) ? [...result] : result);
      const backwards = calls()
        .reverse()
        .map((args) => copy(evaluate(args)))
        .reverse();
      // These are held uncopied, as the engine holds them, so an array that is used again shows too.
      const forwards = calls().map(evaluate);
      calls().forEach((args, i) => expectSame(forwards[i], backwards[i], `A second ${describe(args)}`));
    },
  };
  if (plugin.evaluateAll) {
    checks['gives all members at once what it gives each, and others zero'] = () => {
      const lanesOf = (value: unknown): number[] => [value].flat().map(Number);
      for (const [, members, ...rest] of calls()) {
        const keys = members as readonly number[];
        const args = rest.map((argument, i) => {
          const parameter = plugin.parameters[i + 2]!;
          if (parameter.kind !== 'column') return argument;
          return Array.from({ length: laneCount(parameter.type) }, (_, lane) =>
            Float64Array.from(argument as DataValue[], (each) => lanesOf(each)[lane]!),
          );
        });
        const lanes = plugin.evaluateAll!(Float64Array.from(keys), args);
        for (const [place, row] of [...keys, keys.length + 1, null].entries()) {
          const each = [row, keys, ...rest];
          const all = lanes.map((lane) => (place < keys.length ? lane[place] : 0));
          expectSame(all, lanesOf(evaluate(each)), `For all members at once, ${describe(each)}`);
        }
      }
    };
  }
  return [
    ...Object.entries(checks).map(([name, run]) => ({ name, run })),
    ...indexedChecks(plugin, seed, rounds, value),
  ];
}
