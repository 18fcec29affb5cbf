// Random games, played on zones and alone. Zones may refuse a game for its reach, but may never give another result.
import assert from 'node:assert/strict';
import { compile } from '@tercio/sgl-lang';
import { planZones } from '@tercio/zones';
import { compileGame } from '../planner/compare.js';
import { Dice } from '../planner/dice.js';
import { randomGame } from '../planner/games.js';
import { FUNCTIONS } from '../planner/schema.js';
import { playAlone, playInZones } from './rig.js';

/** Conditions on a row `u` about a centre `c`, each of which lets it be at most `r` away. */
const RANGES = [
  (u, c, r) => `dist(${u}.pos, ${c}) <= ${r}`,
  (u, c, r) => `!(length(${c} - ${u}.pos) > ${r})`,
  (u, c, r) => `abs(${u}.pos.x - (${c}).x) <= ${r} && ${r} >= abs((${c}).y - ${u}.pos.y)`,
  (u, c, r) => `abs(${u}.pos.x - (${c}).x) + abs(${u}.pos.y - (${c}).y) <= ${r}`,
  (u, c, r) => `max(abs(${u}.pos.x - (${c}).x), abs(${u}.pos.y - (${c}).y)) / 2 <= ${r} / 2`,
  (u, c, r) => `dot(${u}.pos - ${c}, ${u}.pos - ${c}) <= ${r} * ${r}`,
  (u, c, r) => `${u}.pos.x >= (${c}).x - ${r} && ${u}.pos.x <= (${c}).x && ${u}.pos.y == (${c}).y`,
  (u, c, r) => `dist(${u}.pos, ${c}) - ${u}.size <= ${r} - 1`,
  (u, c, r) => `(dist(${u}.pos, ${c}) < 1 || ${u}.team == 0 && dist(${u}.pos, ${c}) <= ${r})`,
  (u, c, r) => `(${u}.team == 1 ? dist(${u}.pos, ${c}) <= ${r} : ${u}.pos == ${c} + (1, 0))`,
];

/** A game on whole coordinates, so that many rows lie exactly on a border or at the end of a range. */
function spatialGame(dice) {
  let names = 0;
  const radius = () => dice.pick(['1', '2', '2', '3', 'me.sight', '(me.team == 0 ? 1 : 3)', 'roll(3)']);
  const rows = (outer) => {
    const u = `u${names++}`;
    const centre =
      outer && dice.chance(0.7) ? `${outer}.pos` : dice.pick(['me.pos', 'me.pos', 'me.pos', '(me.pos + (1, -1))']);
    const range = dice.choose(
      [8, () => dice.pick(RANGES)(u, centre, radius())],
      [0.5, () => `me.pal != null && dist(${u}.pos, me.pal.pos) <= 2`],
      [0.4, () => dice.pick([`${u}.pal == me`, `${u} in me.band`, `${u} == me.pal`])],
    );
    const extra = dice.pick([
      'true',
      'true',
      `${u} != me`,
      `${u}.team != me.team`,
      'random() < 0.7',
      `${u}.pal.team == 0`,
    ]);
    return [u, `${u} in Unit where ${dice.shuffle([range, extra]).join(' && ')}`];
  };
  const number = (outer, isUpdate) => {
    const [u, binding] = rows(outer);
    const term = () =>
      !outer && dice.chance(0.25) ? number(u, isUpdate) : `${u}.${isUpdate && dice.chance(0.6) ? 'hurt' : 'score'}`;
    return dice
      .choose(
        [3, () => `SUM(${binding}, ${term()})`],
        [1, () => `COUNT(${binding})`],
        [2, () => `ARGMIN(${binding}, ${term()}).score`],
        [1, () => `SUM(w${u} in LOWEST(2, ${binding}, ${u}.score), w${u}.team)`],
        [1, () => `MAX(${u} in Unit where ${u}.team == 1, ${u}.${isUpdate ? 'hurt' : 'score'}) mod 5 > 2 ? 1 : 0`],
        [0.5, () => `me.pal.${isUpdate ? 'hurt' : 'score'}`],
      )
      .replace(/^.*$/, '($&)');
  };
  const statement = () => {
    const [u, binding] = rows();
    return dice.choose(
      [3, () => `over ${binding} { ${u}.hurt = ${dice.chance(0.3) ? number(u) : 'roll(3)'}; }`],
      [1, () => `over ${u} in Unit { if (${RANGES[0](u, 'me.pos', radius())}) { ${u}.suitor = me by roll(2); } }`],
      [1, () => `over ${binding} { let ${u}.c${u} = roll(5); if (${u}.c${u} > 3) { emit Seen(me, ${u}); } }`],
      [2, () => `me.hurt = ${number()};`],
      [1, () => `if (roll(20) == 1) { spawn Unit { pos = (roll(30), roll(30)), team = ${number()} mod 2 }; }`],
      [1, () => `ONEOF(all (${binding})).suitor = me;`],
    );
  };
  const keeps = dice.pick(['suitor', 'suitor', 'suitor', 'assigned(suitor) ? suitor : pal']);
  const source = `
event Seen(Unit by, Unit other);
class Unit {
  State: vec2 pos; int team, score, sight = 2; number size; Unit pal; Set<Unit> band;
  Effects: int hurt : SUM; Unit suitor : ARGMIN;
  Update:
    pos = ${dice.chance(0.15) ? 'roll(15) == 1 ? (roll(30), roll(30)) : ' : ''}pos + (roll(3) - 2, roll(3) - 2);
    score = (score + hurt + ${number(undefined, true)}) mod 1000;
    pal = ${keeps};
    band = {suitor};
    remove when score mod 41 == 7;
}
script Unit {
  ${dice.many(1, 3, statement).join('\n  ')}
}
on remove Unit { if (${number(undefined, true)} > 2) { emit Seen(me, me.suitor); } }`;
  const unit = () => ({
    pos: [dice.between(0, 24), dice.between(0, 24)],
    team: dice.between(0, 1),
    score: dice.between(0, 6),
  });
  const start = {
    Unit: dice.many(25, 45, () => ({ ...unit(), sight: dice.between(0, 4), size: dice.pick([0, 0.5, 1]) })),
  };
  // Some pals are far apart, so that a game which follows them must stop.
  if (dice.chance(0.4))
    start.Unit.forEach((row, i) =>
      Object.assign(row, { key: i + 1, pal: dice.chance(0.1) ? dice.between(1, 25) : null }),
    );
  const { program, diagnostics } = compile(source);
  assert.ok(program, `${diagnostics[0]?.message}\n${source}`);
  return { source, program, play: { start, ticks: 5, settings: { reach: dice.pick([4, 6, 6, 8]) } } };
}

/** One of the planner's random games, which use every type and combiner, with some or none of its classes placed. */
function wildGame(dice, seed) {
  const isPlaced = dice.chance(0.6);
  const traits = {
    hasHostWrites: false,
    isDesigner: dice.chance(0.3),
    ...(isPlaced && { loops: 0, hasGlobalScripts: false }),
  };
  const game = randomGame(seed, traits);
  const program = compileGame(game);
  const classes = program.classes.filter(({ global }) => !global).map(({ name }) => name);
  const place = (name) =>
    isPlaced && (name === 'A' || dice.chance(0.7)) ? dice.pick(['pos', 'spot', ['x', 'y']]) : null;
  const settings = {
    reach: dice.pick([3, 30, 1e24]),
    positions: Object.fromEntries(classes.map((name) => [name, place(name)])),
  };
  const commands = game.steps.flatMap(({ commands }, tick) => commands.map((command) => ({ ...command, tick })));
  const play = {
    start: game.start,
    ticks: game.steps.length,
    commands,
    settings,
    functions: FUNCTIONS,
    onFault: game.onFault,
  };
  return game.start.A.length > 45 ? undefined : { source: game.source, program, play };
}

const isStray = (message) => /goes further than the reach/.test(message);

/** Returns how the seed's game came out: `same`, `strayed`, `refused` or `skipped`. It throws if zones got it wrong. */
export async function checkSeed(seed, executor) {
  const dice = new Dice(seed);
  const game = seed % 2 === 0 ? spatialGame(dice) : wildGame(dice, seed);
  if (!game) return 'skipped';
  const { program, source } = game;
  const play = { ...game.play, seed };
  try {
    planZones(program, play.settings);
  } catch (error) {
    if (error.problem?.code !== 'reach') throw error;
    return 'refused';
  }
  const zones = dice.between(2, 5);
  try {
    const alone = await playAlone(program, play);
    const split = await playInZones(program, { ...play, zones, executor });
    const stray = split.outputs.findIndex(({ faults }) => faults.some(isStray));
    if (stray < 0 && !isStray(split.error)) {
      assert.deepEqual(split, alone);
      return 'same';
    }
    // All is the same up to the tick that strays, and one zone strays there too, so the split does not matter.
    const tick = stray < 0 ? split.outputs.length : stray;
    assert.deepEqual(split.outputs.slice(0, tick), alone.outputs.slice(0, tick));
    const one = await playInZones(program, { ...play, zones: 1 });
    const strayed = ({ outputs, error }) =>
      (outputs[tick]?.faults ?? [error]).filter(isStray).map((text) => /key \d+/.exec(text)[0]);
    assert.deepEqual(strayed(split), strayed(one));
    return 'strayed';
  } catch (error) {
    error.message = `TERCIO_SEED=${seed} TERCIO_COUNT=1 fails on ${zones} zones with ${JSON.stringify(play.settings)}.\n${source}\n${error.message}`;
    throw error;
  }
}
