import { TercioError, type ClassDefinition, type Expression, type Program } from '@tercio/core';
import { eachStatement } from '@tercio/core/executor';
import { rewrite } from '@tercio/core/expand';
import { findPositions, type Positions, type ZoneSettings } from '../settings.js';
import { CENSUS_GLOBAL, CensusOffice, type Census } from './census.js';
import { findFootprints, type Footprint } from './footprint.js';
import { classOf, Graph, INT, NUMBER } from './graph.js';
import { Guards, type Site, type Survey } from './guard.js';
import { Inliner } from './inline.js';
import { viewRanges } from './sight.js';
import { spell } from './spell.js';

/** The hidden field that a class's guard is the rule of. */
export const GUARD_FIELD = 'guard#';
const REACH_NAME = 'reach#';
/** A range may pass the reach by this share, which is far more than its rounding. Zones hold a wider margin still. */
const TOLERANCE = 2 ** -30;

/** An effect whose partial results cross borders. */
export interface Crossing {
  readonly class: string;
  readonly effect: string;
  /** Whether rules read it of other rows, so that every copy of a row needs it, and not only the owner. */
  readonly isRead: boolean;
}

/** How a game runs as zones. It follows from the program and the settings alone. */
export interface ZonePlan {
  readonly game: Program;
  /** The game with hidden fields for its guards and censuses. It computes the same. */
  readonly program: Program;
  readonly reach: number;
  readonly positions: Positions;
  /** What the text does not show to be within reach. */
  readonly sites: readonly Site[];
  readonly censuses: readonly Census[];
  readonly crossings: readonly Crossing[];
  readonly footprints: ReadonlyMap<string, Footprint>;
  /** Whether any tick can spawn or remove. */
  readonly hasTurnover: boolean;
}

function chooseReach({ ranges, sites }: Survey, given: number | undefined): number {
  const tidy = (most: number): number => Number(most.toPrecision(12));
  const widest = tidy(ranges.reduce((widest, { most }) => Math.max(widest, most), 0));
  const [site] = sites;
  if (given === undefined && widest === 0 && site) {
    const message = `Nothing shows how far ${site.what} goes. Set the reach: the furthest that any row looks.`;
    throw new TercioError(message, { code: 'reach', at: site.at });
  }
  const reach = given ?? widest;
  const wide = ranges.find(({ most }) => most > reach * (1 + TOLERANCE));
  if (!wide) return reach;
  const message = `The reach is ${reach}, but ${wide.what} can go ${tidy(wide.most)} from the row that acts. The game needs a reach of at least ${widest}.`;
  throw new TercioError(message, { code: 'reach', at: wide.at });
}

function hasTurnover({ classes, commands }: Program): boolean {
  let found = classes.some(({ remove }) => remove);
  for (const { body } of [...commands, ...classes.flatMap(({ scripts }) => scripts)])
    eachStatement(body, ({ kind }) => (found ||= kind === 'spawn'));
  return found;
}

/** COUNT passes over the rows that a zone lacks. A stored set has the keys of all its members, so its size needs no reach. */
function countByKeys(_name: string, part: Expression | null): Expression | null {
  const isCount = part?.op === 'aggregate' && part.function === 'count' && !part.where && part.from.op === 'field';
  return isCount ? { op: 'apply', operator: 'size', args: [part.from], type: INT, at: part.at } : part;
}

/** Works out how a game runs as zones. It throws a `reach` error for what cannot, and a `data` error for bad settings. */
export function planZones(given: Program, settings: ZoneSettings = {}): ZonePlan {
  // In a copy no node stands in two places, so each can be replaced by itself.
  const game = JSON.parse(JSON.stringify(given), countByKeys) as Program;
  const positions = findPositions(game, settings);
  const graph = new Graph();
  const office = new CensusOffice(graph, positions);
  const found = { sites: [], ranges: viewRanges(game, positions), given: new Set<string>(), read: new Set<string>() };
  const reachName = graph.variable(NUMBER, REACH_NAME);
  const survey: Survey = { graph, positions, office, reach: reachName, ...found, leashes: new Set() };
  const replaced = new Map<object, Expression>();

  const surveyed = game.classes.map((definition) => {
    const me = graph.make({ op: 'me', type: { kind: 'ref', class: definition.name } });
    const inliner = new Inliner(graph, game, me, (made, original) => {
      const read = office.take(made, me);
      return read && replaced.set(original, read).get(original);
    });
    const steps = [...definition.scripts.flatMap(({ body }) => inliner.routine(body)), ...inliner.update(definition)];
    const guards = new Guards(survey, me);
    return { me, guards, guard: guards.steps(steps) };
  });
  const wholeGuards = surveyed.map(({ me, guards, guard }) => {
    const leashes = [...survey.leashes].filter((held) => 'row' in held && held.row === me);
    return guards.any([guard, ...leashes.map((held) => guards.leash(held))]);
  });
  const reach = chooseReach(survey, settings.reach);
  for (const part of office.parts)
    if (part.op === 'effect' || part.op === 'assigned') survey.read.add(`${classOf(part.row.type)}.${part.name}`);

  const { censuses } = office;
  const censusFields = (name: string) => censuses.flatMap(({ host, fields }) => (host === name ? fields : []));
  const classes = game.classes.map((original, place): ClassDefinition => {
    const definition = rewrite(original, (part) => replaced.get(part));
    const fields = [...definition.fields, ...censusFields(definition.name)];
    if (wholeGuards[place] === graph.zero) return { ...definition, fields };
    const { lets, value } = spell(graph, wholeGuards[place]!);
    return {
      ...definition,
      fields: [...fields, { name: GUARD_FIELD, type: INT }],
      lets: [...definition.lets, { name: REACH_NAME, value: graph.literal(reach * (1 + TOLERANCE)) }, ...lets],
      rules: [...definition.rules, { name: GUARD_FIELD, value }],
    };
  });
  const fields = censusFields(CENSUS_GLOBAL);
  if (fields.length > 0)
    classes.push({
      name: CENSUS_GLOBAL,
      global: true,
      fields,
      effects: [],
      lets: [],
      rules: [],
      scripts: [],
      onRemove: [],
    });

  const crossings = game.classes.flatMap(({ name, effects }) =>
    effects.flatMap(({ name: effect }) => {
      const isRead = survey.read.has(`${name}.${effect}`);
      return isRead || survey.given.has(`${name}.${effect}`) ? { class: name, effect, isRead } : [];
    }),
  );
  const facts = { sites: survey.sites, footprints: findFootprints(game), hasTurnover: hasTurnover(game) };
  return { game, program: { ...game, classes }, reach, positions, censuses, crossings, ...facts };
}
