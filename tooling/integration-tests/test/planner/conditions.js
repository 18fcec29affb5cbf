// The conditions that a planner looks for, in many spellings. `u` is the row that is searched for.

const COORDINATES = ['x', 'y', 'z', 'w', 'pos.x', 'pos.y', 'spot.z', 'n'];
const FLIPPED = { '<': '>', '<=': '>=' };

function atMost({ dice }, low, high) {
  const op = dice.pick(['<=', '<=', '<']);
  return dice.choose(
    [6, () => `${low} ${op} ${high}`],
    [3, () => `${high} ${FLIPPED[op]} ${low}`],
    [0.5, () => `!(${high} ${op} ${low})`],
  );
}

function radius(writer, scope, from, u) {
  const { dice } = writer;
  return dice.choose(
    [12, () => dice.pick(['1', '2', '3', '5', '1.5', '0.1', '0.3', '0.5', '2.5', '0'])],
    [6, () => `${from}.reach`],
    [1, () => `${u}.reach`],
    [1.5, () => `(${u}.reach ${dice.pick(['+', '+', '-', '*', '/'])} ${from}.${dice.pick(['reach', 'reach', 'n'])})`],
    [0.5, () => `(${u}.team == ${from}.team ? ${dice.pick(['1', '(0 / 0)', `${u}.reach`])} : ${u}.n / ${from}.team)`],
    [1.5, () => dice.pick(['(-1)', '(1 / 0)', '(-1 / 0)', '(0 / 0)', '1e23', '1e200', '1e-200', '(-0.0)'])],
    [2, () => `(${from}.reach / ${from}.team)`],
    [1, () => `sqrt(${from}.reach - 1)`],
    [1.5, () => writer.value('number', scope, 1)],
  );
}

function interval(writer, a, b, r) {
  const below = (low, high) => atMost(writer, low, high);
  return writer.dice.choose(
    [5, () => below(`abs(${a} - ${b})`, r)],
    [2, () => below(`abs(${b} - ${a})`, r)],
    [4, () => `${below(`${b} - ${r}`, a)} && ${below(a, `${b} + ${r}`)}`],
    [2, () => `${below(`${a} - ${b}`, r)} && ${below(`${b} - ${a}`, r)}`],
    [1, () => `${below(`-${r}`, `${a} - ${b}`)} && ${below(`${a} - ${b}`, r)}`],
    [1, () => `${below(`${a} - ${r}`, b)} && ${below(b, `${r} + ${a}`)}`],
    [0.5, () => `!(${below(a, `${b} - ${r}`)} || ${below(`${b} + ${r}`, a)})`],
    [0.5, () => below(`abs(${a} + ${b})`, r)],
    [0.7, () => writer.dice.pick([`abs(${a} - ${b}) == ${r}`, `${a} - ${b} == ${r}`, `${r} == ${b} - ${a}`])],
    [0.7, () => `(${a} == ${b} + 1 || ${writer.dice.pick([`${a} == ${b} - 1`, below(`abs(${a} - ${b})`, r)])})`],
    [0.5, () => below(`abs(${a} - ${b}) / ${r}`, '1')],
    [0.5, () => writer.dice.pick([below(`abs(${a} - ${b}) - ${r}`, '0'), below('0', `${r} - abs(${a} - ${b})`)])],
    [0.5, () => below(`(${below(a, b)} ? ${b} - ${a} : ${a} - ${b})`, r)],
    [0.5, () => below(`max(${a} - ${b}, ${b} - ${a})`, r)],
    [0.5, () => below(`abs(${a} - ${b}) ${writer.dice.pick(['* 2', '/ 3', '+ 1', '- 0.1', '* -1'])}`, r)],
    [0.5, () => below(`abs(${a} - ${b} - 0.1)`, r)],
    [0.5, () => below(`(${a} - ${b}) * (${a} - ${b})`, r)],
    [1.5, () => writer.dice.pick([below(a, b), below(b, a), below(`${a} - ${b}`, r), below(r, `${a} + ${b}`)])],
  );
}

function coordinate({ dice }, row, name) {
  return dice.choose(
    [30, () => `${row}.${name}`],
    [1, () => `(${row}.${name} ${dice.pick(['* 2', '+ 0.1', `/ ${row}.team`, `+ ${row}.y`])})`],
  );
}

/** Two rows that each have a size meet on one axis. */
function overlap(writer, u, from, axis) {
  const size = writer.dice.pick(['#.reach', '#.reach', '#.n / 2', '#.n / #.team']);
  const edge = (row, sign) => `${row}.${axis} ${sign} ${size.replaceAll('#', row)}`;
  const start = writer.dice.chance(0.7) ? (row) => edge(row, '-') : (row) => `${row}.${axis}`;
  return `${atMost(writer, start(u), edge(from, '+'))} && ${atMost(writer, start(from), edge(u, '+'))}`;
}

function box(writer, scope, u, from) {
  const { dice } = writer;
  const shared = radius(writer, scope, from, u);
  if (dice.chance(0.08)) return atMost(writer, `max(abs(${u}.x - ${from}.x), abs(${u}.y - ${from}.y))`, shared);
  if (dice.chance(0.12)) return dice.many(1, 2, (i) => overlap(writer, u, from, 'xy'[i])).join(' && ');
  const names = dice.shuffle(COORDINATES).slice(0, dice.pick([1, 1, 2, 2, 2, 2, 2, 3, 3, 4, 4, 5]));
  const axis = (name) => {
    const r = dice.chance(0.7) ? shared : radius(writer, scope, from, u);
    return interval(writer, coordinate(writer, u, name), coordinate(writer, from, name), r);
  };
  return names.map(axis).join(' && ');
}

/** A distance between two rows, and whether it is squared. */
export function distance(writer, u, from) {
  const { dice } = writer;
  const [a, b] = dice.shuffle([u, from]);
  const vector = dice.pick(['pos', 'pos', 'pos', 'spot']);
  const gap = `${a}.${vector} - ${b}.${vector}`;
  const squares = () =>
    dice
      .shuffle(COORDINATES)
      .slice(0, dice.pick([1, 2, 2, 2, 3, 4]))
      .map((name) => `(${coordinate(writer, a, name)} - ${b}.${name})`)
      .map((side) => (dice.chance(0.1) ? `pow(${side}, 2)` : `${side} * ${side}`))
      .join(' + ');
  return dice.choose(
    [6, () => ({ text: `dist(${a}.${vector}, ${b}.${vector})` })],
    [1, () => ({ text: `length(${gap})` })],
    [1, () => ({ text: `dist((${a}.x, ${a}.y), ${b}.pos)` })],
    [0.5, () => ({ text: `length(${gap} + ${b}.${vector} * 0.5)` })],
    [1, () => ({ text: `sqrt(${squares()})` })],
    [1.5, () => ({ text: `dot(${gap}, ${gap})`, squared: true })],
    [1.5, () => ({ text: `(${squares()})`, squared: true })],
    [0.3, () => ({ text: `(abs(${a}.x - ${b}.x) + abs(${a}.y - ${b}.y))` })],
    [0.3, () => ({ text: `abs(${a}.x - ${b}.x)` })],
  );
}

function disc(writer, scope, u, from, { text, squared }) {
  const r = radius(writer, scope, from, u);
  const limit = squared && writer.dice.chance(0.8) ? `${r} * ${r}` : r;
  return writer.dice.choose(
    [17, () => atMost(writer, text, limit)],
    [1, () => atMost(writer, limit, text)],
    [0.7, () => `${text} == ${limit}`],
    [1, () => atMost(writer, `${text} - ${radius(writer, scope, u, u)}`, limit)],
    [0.7, () => atMost(writer, limit, `${radius(writer, scope, u, u)} - ${text}`)],
    [1, () => atMost(writer, '0', `${limit} - ${text}`)],
    [1, () => atMost(writer, `${text} / ${limit}`, '1')],
  );
}

function partition(writer, scope, u, type, from) {
  const { dice } = writer;
  const field = dice.pick(['team', 'team', 'team', 'team', 'kind', 'tag', 'lit', 'n', 'x', 'pos', 'toA', 'ints']);
  const compare = (...sides) => dice.shuffle(sides).join(dice.pick([' == ', ' != ']));
  return dice.choose(
    [12, () => compare(`${u}.${field}`, `${from}.${field}`)],
    [1, () => compare(`${u}.n / ${u}.team`, `${from}.n / ${from}.team`)],
    [1, () => compare(`${u}.team * -1.0`, writer.value('number', scope, 1))],
    [1, () => compare(`floor(${u}.x / 2)`, `floor(${from}.x / 2)`)],
    [1, () => compare(u, `${from}.to${type}`)],
    [1.5, () => `(${u}.toA == ${writer.value('A', scope, 0)} || ${u} == ${from}.to${type} && ${u}.lit)`],
    [0.5, () => compare(`${u}.key`, `${from}.${dice.pick(['n', 'x', 'key + 1'])}`)],
    [1, () => compare(`${u}.toA`, writer.value('A', scope, 0))],
    [1, () => `(${u} in ${from}.some${type})`],
    [1, () => `(${writer.value('A', scope, 0)} in ${u}.someA)`],
    [
      2,
      () => dice.pick([`(${u}.team in ${from}.ints)`, `(${from}.team in ${u}.ints)`, `(${u}.kind in ${from}.kinds)`]),
    ],
    [0.5, () => dice.pick([`(${u}.x in ${from}.numbers)`, `(${u}.toA in ${from}.someA)`, `!(${u}.n in ${from}.ints)`])],
    [0.5, () => `(${u}.team in {${from}.team, ${from}.n})`],
  );
}

export function rowFilter({ dice }, u) {
  return dice.pick([`${u}.lit`, `!${u}.lit`, `${u}.n > 1`, `${u}.kind == Kind.Red`, `${u}.team != 0`, `${u}.x < 3`]);
}

/** Conditions on `u`, a row of class `type`, seen from the row `from`. `inner` is the scope that has `u` in it. */
export function conditions(writer, { scope, inner, u, type, from, metric }) {
  const { dice } = writer;
  const region = () => (dice.chance(0.7) ? disc(writer, scope, u, from, metric) : box(writer, scope, u, from));
  const parts = dice.choose(
    [5, () => [box(writer, scope, u, from)]],
    [4, () => [disc(writer, scope, u, from, metric)]],
    [0.5, () => [box(writer, scope, u, from), disc(writer, scope, u, from, metric)]],
    [0.5, () => [disc(writer, scope, u, from, distance(writer, u, from)), disc(writer, scope, u, from, metric)]],
    [0.8, () => [dice.pick([`(${region()} || ${region()})`, `(${u}.lit ? ${region()} : ${region()})`])]],
    [3, () => []],
  );
  for (let i = dice.pick([0, 0, 0, 1, 1, 1, 1, 2, 3]); i > 0; i--) parts.push(partition(writer, scope, u, type, from));
  if (dice.chance(0.25)) parts.push(`${u} != ${writer.value(type, scope, 0)}`);
  if (dice.chance(0.25)) parts.push(rowFilter(writer, u));
  if (dice.chance(0.07)) parts.push(rowFilter(writer, from));
  if (dice.chance(0.15)) parts.push(writer.value('bool', inner, 2));
  if (parts.length > 1 && dice.chance(0.05)) parts.push(`(${parts.pop()} || ${parts.pop()})`);
  return dice.shuffle(parts);
}
