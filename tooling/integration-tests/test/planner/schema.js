export const KINDS = ['Red', 'Green', 'Blue'];
export const STRINGS = ['', 'a', 'b', '__proto__', '"`${0}*/\n'];

export const LISTS = [
  'List<int, 3>',
  'List<number, 5>',
  'List<vec2, 2>',
  'List<bool, 1>',
  'List<Kind, 4>',
  'List<A, 3>',
];

/** The state fields that every generated class and global has, with their types. */
export function fieldsOf(classes, hasLists = false) {
  return {
    ...(hasLists && Object.fromEntries(LISTS.map((type, i) => [`list${i}`, type]))),
    ...{ x: 'number', y: 'number', z: 'number', w: 'number', reach: 'number', mass: 'number' },
    ...{ team: 'int', n: 'int', lit: 'bool', tag: 'string', kind: 'Kind', pos: 'vec2', spot: 'vec3' },
    ...{ ints: 'Set<int>', numbers: 'Set<number>', kinds: 'Set<Kind>' },
    ...Object.fromEntries(classes.map((name) => [`to${name}`, name])),
    ...Object.fromEntries(classes.map((name) => [`some${name}`, `Set<${name}>`])),
  };
}

export const elementOf = (type) => /^Set<(.*)>$/.exec(type)?.[1];

export const itemOf = (type) => /^List<(.*), \d+>$/.exec(type)?.[1];
export const capacityOf = (type) => Number(/\d+(?=>$)/.exec(type));

/** Plugin functions that generated programs call: one of plain values, and one that depends on the order of its rows. */
export const FUNCTIONS = [
  {
    name: 'skew',
    version: 1,
    parameters: [{ kind: 'vec2' }, { kind: 'number' }],
    returns: { kind: 'vec2' },
    evaluate: ([[x, y], by]) => [x + y * by, y - by],
  },
  {
    name: 'weigh',
    version: 1,
    parameters: [{ kind: 'rows', fields: [{ name: 'x', type: { kind: 'number' } }] }, { kind: 'bool' }],
    returns: { kind: 'number' },
    evaluate: ([rows, flag]) => rows.reduce((total, { x }) => total / 2 + x, flag ? 1 : 0),
  },
];
