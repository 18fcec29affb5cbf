import { DesignerWriter } from './designer.js';
import { Dice } from './dice.js';
import { randomProgram } from './programs.js';
import { capacityOf, elementOf, fieldsOf, itemOf, KINDS, STRINGS } from './schema.js';

const HALF_STEP = 1 / 2097152;
const TERMS = [0.1, -0.1, 1, 3, HALF_STEP, 3 * HALF_STEP, 1e-9, 0.7];
const GREAT_TERMS = [4294967296.1, -8589934591.7, 1e15 + 0.5, -1e15, 1e23, -1e23, 1e300, 1.7e308];
const FAR = [1e23, 1e23, -1e23, 1e160, -1.7e308, 1.7e308];

/** How coordinates are spread. Whole numbers and tenths put many points on one another and on the edges of ranges. */
function spread(dice, rows) {
  const side = Math.ceil(Math.sqrt(rows) * dice.pick([0.5, 1, 2])) + 1;
  return dice.choose(
    [5, () => () => dice.between(-2, side)],
    [3, () => () => dice.between(-10, side * 3) / 10],
    [3, () => () => (dice.next() - 0.3) * side],
    [1, () => () => dice.pick([0, 100]) + dice.between(0, 4) / 2],
    [0.5, () => () => 1],
    [0.5, () => () => 9007199254740990 + dice.between(0, side)],
    [0.5, () => () => dice.between(-side, side) * dice.pick([5e-324, 1e-200, 1e-162])],
  );
}

/** Makes random values and rows for a world that has these keys in each class. */
function valueMaker(dice, keys, hasLists) {
  const coordinate = spread(dice, keys.A.length);
  const teams = dice.pick([1, 2, 2, 2, 3, 5, 9]);
  const terms = dice.chance(0.3) ? [...TERMS, ...TERMS, ...dice.many(1, 3, () => dice.pick(GREAT_TERMS))] : TERMS;
  const makers = {
    number: coordinate,
    int: () => dice.between(-1, 4),
    bool: () => dice.chance(0.6),
    string: () => dice.pick(STRINGS),
    Kind: () => dice.pick(KINDS),
    vec2: () => [coordinate(), coordinate()],
    vec3: () => [coordinate(), coordinate(), coordinate()],
  };
  const value = (type) => {
    if (itemOf(type)) return dice.many(0, capacityOf(type), () => value(itemOf(type)));
    const element = elementOf(type);
    if (element) return [...new Set(dice.many(0, 3, () => value(element)))].filter((member) => member !== null);
    return makers[type] ? makers[type]() : (dice.chance(0.8) && dice.pick(keys[type])) || null;
  };
  const record = () => ({
    ...Object.fromEntries(
      Object.entries(fieldsOf(Object.keys(keys), hasLists)).map(([name, type]) => [name, value(type)]),
    ),
    team: dice.between(0, teams - 1),
    reach: dice.pick([0, 1, 1, 2, 2, 3, 5, 0.1, 0.3, 1.5, -1, dice.chance(0.2) ? 1e23 : 1]),
    mass: dice.pick(terms),
  });
  return { value, record };
}

function randomKeys(dice, classes, rows) {
  const sizes = classes.map((name) => (dice.chance(0.07) ? 0 : name === 'A' ? rows : dice.between(1, rows)));
  const owners = dice.shuffle(classes.flatMap((name, i) => Array(sizes[i]).fill(name)));
  const keys = Object.fromEntries(classes.map((name) => [name, []]));
  const gap = dice.pick([0, 0, 2, 1000]);
  let key = dice.chance(0.1) ? 5e12 : 0;
  for (const owner of owners) keys[owner].push((key += 1 + dice.between(0, gap)));
  return keys;
}

/**
 * A random program, its start, and the steps that a host then takes. `overrides` replace the traits that the seed gives.
 * Larger worlds get shallower queries, since the reference executor nests a loop for each.
 */
export function randomGame(seed, overrides = {}) {
  const dice = new Dice(seed);
  const [rows, loops] = dice.choose(
    [3, () => [dice.between(1, 6), 3]],
    [6, () => [dice.between(5, 16), 2]],
    [5, () => [dice.between(17, 45), 1]],
    [2.5, () => [dice.between(65, 90), 1]],
    [0.3, () => [dice.between(200, 400), 1]],
  );
  const isStill = dice.chance(rows > 64 ? 0.6 : 0.2);
  const traits = {
    ...{ loops, isStill, changesRows: !isStill && dice.chance(0.5), faults: dice.chance(0.15) },
    ...{ hasCommands: true, hasGlobalScripts: true, hasHostWrites: true, ...overrides },
  };
  const classes = ['A', 'B', 'C'].slice(0, dice.pick([1, 1, 2, 2, 3]));
  const { source, commands } = randomProgram(dice, classes, traits, traits.isDesigner ? DesignerWriter : undefined);

  const keys = randomKeys(dice, classes, rows);
  const { value, record } = valueMaker(dice, keys, traits.isDesigner);
  const start = { G: record() };
  for (const name of classes) start[name] = keys[name].map((key) => ({ key, ...record() }));
  for (const row of dice.chance(0.25) ? dice.shuffle(start.A).slice(0, dice.pick([1, 1, 2])) : []) {
    const far = dice.pick(FAR);
    Object.assign(row, { x: far, pos: [far, row.y], spot: [row.x, far, far] });
  }

  const send = ({ name, parameters }) => ({
    name,
    sender: dice.between(0, 2),
    args: Object.fromEntries(parameters.map((parameter) => [parameter.name, value(parameter.type)])),
  });
  const someKeys = () => dice.shuffle(keys.A).slice(0, dice.between(1, 3));
  const hostWrite = () =>
    dice.choose(
      [2, () => ({ kind: 'restore' })],
      [3, () => ({ kind: 'put', readOnly: dice.chance(0.4), rows: someKeys().map((key) => ({ key, ...record() })) })],
      [1, () => ({ kind: 'drop', keys: someKeys() })],
    );
  const tickCount = rows >= 200 ? 3 : traits.isDesigner ? 7 : isStill ? 5 : 4;
  const steps = Array.from({ length: tickCount }).flatMap((_, tick) => [
    ...(traits.hasHostWrites && tick > (isStill ? 2 : 0) && dice.chance(0.4) ? [hostWrite()] : []),
    { kind: 'tick', commands: commands.flatMap((command) => dice.many(0, 2, () => send(command))) },
  ]);
  return { seed, source, start, steps, onFault: dice.chance(0.7) ? 'keep' : 'stop' };
}
