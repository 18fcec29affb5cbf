// What an editor offers and says of the language's own words.
import { SECTION_WORDS } from '../syntax/slip.js';

export const SECTIONS = SECTION_WORDS.map((word) => `${word}:`);
export const IN_UPDATE = ['let', 'remove when'];
// prettier-ignore
export const STATEMENTS = [
  'let', 'if', 'else', 'over', 'spawn', 'emit', 'perform', 'set', 'require', 'when', 'match', 'yield', 'wait', 'wait until',
  'loop', 'while', 'for', 'do', 'abort when',
];
export const IN_EXPRESSIONS = ['true', 'false', 'null', 'all', 'match'];
export const BETWEEN_VALUES = ['where', 'in', 'mod', 'by', 'within', 'UNION', 'SETMINUS', 'INTERSECT'];

export const WORLD_VALUES = [
  ['int', 'tick', 'The number of this tick. The first is 0.'],
  ['number', 'dt', 'The seconds in one tick.'],
  ['int', 'sender', 'The player who sent this command.'],
] as const;

/** Each function's signature and meaning. */
export const FUNCTIONS: readonly (readonly [signature: string, meaning: string])[] = [
  ['COUNT(u in set where condition)', 'How many members there are.'],
  ['ANY(u in set where condition)', 'Whether there is a member.'],
  ['SUM(u in set, value)', 'The exact sum, with each term rounded to a multiple of 2⁻²⁰.'],
  ['AVG(u in set, value)', 'SUM divided by COUNT, or 0 for no members.'],
  ['MIN(u in set, value)', 'The least value, or infinity for no members.'],
  ['MAX(u in set, value)', 'The greatest value, or minus infinity for no members.'],
  ['PRODUCT(u in set, value)', 'The product, or 1 for no members.'],
  ['ARGMIN(u in set, value)', 'The member with the least value, or null. A tie goes to the lowest key.'],
  ['ARGMAX(u in set, value)', 'The member with the greatest value, or null. A tie goes to the lowest key.'],
  ['ONEOF(set)', 'The member with the lowest key, or null.'],
  ['LOWEST(k, u in set, value)', 'The k members with the least values.'],
  ['abs(x)', 'The size of a number, without its sign.'],
  ['floor(x)', 'The greatest int that is at most x.'],
  ['ceil(x)', 'The least int that is at least x.'],
  ['round(x)', 'The nearest int. A half goes up.'],
  ['sqrt(x)', 'The square root.'],
  ['sin(x)', 'The sine of an angle in radians.'],
  ['cos(x)', 'The cosine of an angle in radians.'],
  ['tan(x)', 'The tangent of an angle in radians.'],
  ['atan2(y, x)', 'The angle of (x, y), in radians.'],
  ['exp(x)', 'e to the power x.'],
  ['log(x)', 'The natural logarithm.'],
  ['pow(a, b)', 'a to the power b.'],
  ['min(a, b)', 'The lesser of two numbers.'],
  ['max(a, b)', 'The greater of two numbers.'],
  ['clamp(x, low, high)', 'x, kept between low and high.'],
  ['vec2(x, y)', 'A vector of two numbers.'],
  ['vec3(x, y, z)', 'A vector of three numbers.'],
  ['dot(a, b)', 'The dot product of two vectors.'],
  ['length(v)', 'The length of a vector.'],
  ['dist(a, b)', 'The distance between two points.'],
  ['normalize(v)', 'The vector scaled to length 1, or zero if it is zero.'],
  ['random()', 'A number from 0 up to 1. Every run of the game draws the same.'],
  ['roll(n)', 'An int from 1 to n. Every run of the game draws the same.'],
  ['Random(row, stream)', 'A random int, 0 or more, for this row, stream and tick.'],
  ['range(n)', 'The set of ints from 0 to n - 1.'],
  ['assigned(effect)', 'Whether anything gave the effect a value in this tick.'],
  ['take(list, n)', 'The first n items.'],
  ['drop(list, n)', 'All but the first n items.'],
];
