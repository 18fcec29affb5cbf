import { createWorld } from '@tercio/core';
import { FUNCTIONS } from './schema.js';

const inAnyOrder = (items) => items.map((item) => JSON.stringify(item)).sort();
const byKey = (a, b) => a.key - b.key;

/** What a tick of a whole world gives, less the order of events, which each half keeps only among its own. */
export const asSeenByHalves = ({ result, state }) => ({ state, events: inAnyOrder(result.events) });

/**
 * Plays a game's ticks on two worlds. Each simulates the rows that `sideOf` gives it, and those that they spawn, and holds
 * read-only copies of the rest. Returns what the two hold together after each tick, and how many effects crossed over.
 */
export async function playInHalves({ seed, start, steps }, program, executors, sideOf) {
  const worlds = await Promise.all(
    executors.map((executor) => createWorld(program, { seed, executor, onFault: 'keep', functions: FUNCTIONS })),
  );
  const classes = program.classes.filter(({ global }) => !global).map(({ name }) => name);
  const sides = new Map(classes.flatMap((name) => start[name]).map((row) => [row.key, sideOf(row)]));
  const eachClass = (rowsOf) => Object.fromEntries(classes.map((name) => [name, rowsOf(name)]));
  const ownRows = (side, name) => worlds[side].rows(name).filter(({ key }) => (sides.get(key) ?? side) === side);
  let crossings = 0;

  function exchangeRows() {
    const owned = worlds.map((_, side) => eachClass((name) => ownRows(side, name)));
    owned.forEach((rows, side) => {
      for (const { key } of Object.values(rows).flat()) sides.set(key, side);
      worlds[1 - side].put(rows, { readOnly: true });
    });
    return eachClass((name) => owned.flatMap((rows) => rows[name]).sort(byKey));
  }

  function step() {
    const ticks = worlds.map((world) => world.begin());
    const partials = ticks.map((tick) => (tick.commands(), tick.query(), structuredClone(tick.partialEffects())));
    partials.forEach((given, side) => (crossings += given.filter(({ key }) => sides.get(key) === 1 - side).length));
    const outcomes = ticks.map((tick, side) => {
      tick.mergeEffects(partials[1 - side]);
      tick.combine();
      tick.update();
      return structuredClone(tick.outcome());
    });
    const events = ticks.flatMap((tick, side) => (tick.assignKeys([outcomes[1 - side]]), tick.commit().events));
    return { state: { ...exchangeRows(), G: worlds[1].global('G') }, events: inAnyOrder(events) };
  }

  try {
    for (const world of worlds) world.load(start);
    exchangeRows();
    return { ticks: steps.map(step), crossings };
  } finally {
    for (const world of worlds) world.close();
  }
}
