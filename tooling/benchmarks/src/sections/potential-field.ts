import { createWorld } from '@tercio/core';
import { potentialField as fieldPlugin } from '@tercio/index-potential-field';
import { planner } from '@tercio/planner';
import { compileOrThrow } from '@tercio/sgl-lang';
import { forceManyBody, forceSimulation } from 'd3-force';
import { inChild } from '../frame/child.js';
import { count, duration, figure, median, table } from '../frame/format.js';
import type { Section } from '../frame/section.js';
import { generator, scatter, type Layout } from '../workloads/scatter.js';
import { verdict } from './cells.js';

const PERCENTS = [1, 5];
/** Errors are measured at this many bodies, against every pair. */
const SAMPLES = 500;
const SETTINGS = {
  quick: { bodies: 2000, rounds: 2 },
  full: { bodies: 100_000, rounds: 7 },
  long: { bodies: 100_000, rounds: 31 },
};
const WARM_ROUNDS = 2;

/** d3's force falls as 1 / distance, and is level within `distanceMin`, which is 1 by default. */
const KERNELS = {
  default: { distanceMin: 1, term: 'normalize(u.pos - pos) / max(dist(u.pos, pos), 1)' },
  plain: { distanceMin: 0, term: '(u.pos - pos) / dot(u.pos - pos, u.pos - pos)' },
};

interface Trial {
  readonly kernel: keyof typeof KERNELS;
  readonly layout: Layout;
  readonly bodies: number;
  readonly rounds: number;
}

/** Errors are shares of the sum of the terms' magnitudes. */
interface Outcome {
  readonly timeMs: number;
  readonly meanError: number;
  readonly worstError: number;
}

interface Row extends Trial {
  readonly percent: number;
  readonly tercio: Outcome;
  readonly d3: Outcome;
}

function bodiesOf({ bodies, layout }: Trial) {
  const random = generator();
  const { x, y } = scatter(bodies, layout, random);
  return Array.from(x, (_, i) => ({ x: x[i]!, y: y[i]!, mass: 0.5 + random(), vx: 0, vy: 0 }));
}

function outcomeOf(trial: Trial, round: () => void, forces: () => (readonly number[])[]): Outcome {
  const timesMs = Array.from({ length: WARM_ROUNDS + trial.rounds }, () => {
    const began = performance.now();
    round();
    return performance.now() - began;
  });
  const [bodies, found] = [bodiesOf(trial), forces()];
  const errors = Array.from({ length: SAMPLES }, (_, sample) => {
    const place = Math.floor((sample * bodies.length) / SAMPLES);
    const me = bodies[place]!;
    let [x, y, magnitude] = [0, 0, 0];
    for (const other of bodies) {
      if (other === me) continue;
      const [dx, dy] = [other.x - me.x, other.y - me.y];
      const distance = Math.sqrt(dx * dx + dy * dy);
      const size = other.mass / Math.max(distance, KERNELS[trial.kernel].distanceMin);
      x += (size * dx) / distance;
      y += (size * dy) / distance;
      magnitude += size;
    }
    return Math.hypot(found[place]![0]! - x, found[place]![1]! - y) / magnitude;
  });
  return {
    timeMs: median(timesMs.slice(WARM_ROUNDS)),
    meanError: errors.reduce((total, error) => total + error) / SAMPLES,
    worstError: Math.max(...errors),
  };
}

export async function runTercio(trial: Trial & { percent: number }): Promise<Outcome> {
  const game = compileOrThrow(`class Body {
    State: vec2 pos, force; number mass;
    Update: force = SUM(u in Body where u != me, u.mass * ${KERNELS[trial.kernel].term}) within ${trial.percent}%;
  }`);
  const world = await createWorld(game, { executor: planner({ threads: 1 }), functions: [fieldPlugin()] });
  world.load({ Body: bodiesOf(trial).map(({ x, y, mass }) => ({ pos: [x, y], mass })) });
  return outcomeOf(
    trial,
    () => world.step(),
    () => world.rows('Body').map(({ force }) => force as number[]),
  );
}

export function runD3(trial: Trial): Outcome {
  const nodes = bodiesOf(trial);
  const force = forceManyBody<(typeof nodes)[number]>()
    .strength(({ mass }) => mass)
    .distanceMin(KERNELS[trial.kernel].distanceMin);
  forceSimulation(nodes).force('charge', force).stop();
  function round(): void {
    for (const node of nodes) node.vx = node.vy = 0;
    force(1);
  }
  return outcomeOf(trial, round, () => nodes.map(({ vx, vy }) => [vx, vy]));
}

const errorText = ({ meanError, worstError }: Outcome): string =>
  `${figure(100 * meanError)}%, ${figure(100 * worstError)}%`;

export const potentialField: Section<Row[]> = {
  name: 'potential-field',

  async measure(run) {
    const rows: Row[] = [];
    for (const kernel of ['default', 'plain'] as const) {
      for (const layout of ['spread', 'massed'] as const) {
        const common = { kernel, layout, ...SETTINGS[run.mode] };
        run.log(`${kernel} kernel, ${layout}`);
        const d3 = await inChild<Outcome>(import.meta.url, 'runD3', common);
        for (const percent of PERCENTS) {
          const tercio = await inChild<Outcome>(import.meta.url, 'runTercio', { ...common, percent });
          if (!(tercio.worstError <= percent / 100))
            run.fail(`A sum within ${percent}% was off by ${errorText(tercio)}.`);
          rows.push({ ...common, percent, tercio, d3 });
        }
      }
    }
    return rows;
  },

  render(rows) {
    const header = [
      'Kernel',
      'Layout',
      'Bodies',
      'Within',
      'Tercio',
      'd3-force',
      'Ratio',
      'Tercio’s error',
      'd3-force’s error',
    ];
    const cells = rows.map(({ kernel, layout, bodies, percent, tercio, d3 }) => [
      ...[kernel, layout, count(bodies), `${percent}%`, duration(tercio.timeMs), duration(d3.timeMs)],
      ...[verdict(tercio.timeMs, d3.timeMs), errorText(tercio), errorText(d3)],
    ]);
    return { markdown: table(header, cells, 2) };
  },
};
