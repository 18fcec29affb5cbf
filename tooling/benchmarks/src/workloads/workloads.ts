import { battlePeer } from '../peers/battle.js';
import { flockPeer } from '../peers/flock.js';
import { lifePeer } from '../peers/life.js';
import { predatorsPeer } from '../peers/predators.js';
import { generator, scatter, scatterMoving, sideOf, type Moving } from './scatter.js';
import type { Start, Workload } from './workload.js';

const KINDS = ['Knight', 'Archer', 'Healer'];
const KIND_CYCLE = [0, 1, 0, 1, 2];
const WOLF_SHARE = 0.1;
const ALIVE_SHARE = 0.3;

function movers({ x, y, vx, vy }: Moving) {
  return { count: x.length, row: (i: number) => ({ pos: [x[i], y[i]], vel: [vx[i], vy[i]] }) };
}

function ints(length: number, value: (i: number) => number): Int32Array {
  return new Int32Array(length).map((_, i) => value(i));
}

/** The start of each script in the workloads folder. */
export const WORKLOADS = {
  battle(rows, layout) {
    const { x, y } = scatter(rows, layout, generator());
    const player = ints(rows, (i) => i & 1);
    const kind = new Uint8Array(rows).map((_, i) => KIND_CYCLE[i % KIND_CYCLE.length]!);
    const row = (i: number) => ({ player: player[i], kind: KINDS[kind[i]!], pos: [x[i], y[i]] });
    return { classes: { Unit: { count: rows, row } }, peer: (kit) => battlePeer(kit, { player, kind, x, y }) };
  },

  flock(rows, layout) {
    const birds = scatterMoving(rows, layout, generator());
    return { classes: { Bird: movers(birds) }, peer: (kit) => flockPeer(kit, birds) };
  },

  predators(rows, layout) {
    const random = generator();
    const side = sideOf(rows, layout);
    function herd(count: number, field: string, lifeOf: () => number) {
      const { x, y, vx, vy } = scatterMoving(count, layout, random, side);
      for (let i = 0; i < count; i++) {
        const length = Math.sqrt(vx[i]! * vx[i]! + vy[i]! * vy[i]!);
        vx[i]! /= length;
        vy[i]! /= length;
      }
      const life = ints(count, lifeOf);
      const row = (i: number) => ({ pos: [x[i], y[i]], heading: [vx[i], vy[i]], [field]: life[i] });
      return { count, row, columns: { x, y, vx, vy, life } };
    }
    const wolves = Math.ceil(rows * WOLF_SHARE);
    const Sheep = herd(rows - wolves, 'age', () => Math.floor(random() * 100));
    const Wolf = herd(wolves, 'energy', () => 1 + Math.floor(random() * 60));
    return {
      globals: { Field: { side } },
      classes: { Sheep, Wolf },
      peer: (kit) => predatorsPeer(kit, side, Sheep.columns, Wolf.columns),
    };
  },

  life(rows) {
    const random = generator();
    const width = Math.ceil(Math.sqrt(rows));
    const alive = new Uint8Array(rows).map(() => Number(random() < ALIVE_SHARE));
    const row = (i: number) => ({ x: i % width, y: Math.floor(i / width), alive: alive[i] === 1 });
    return { classes: { Cell: { count: rows, row } }, peer: (kit) => lifePeer(kit, width, alive) };
  },

  particles(rows, layout) {
    const particles = scatterMoving(rows, layout, generator());
    return { classes: { Particle: movers(particles) }, peer: (kit) => kit.particles(particles) };
  },

  armour(rows, layout) {
    const { x, y, vx, vy } = scatterMoving(rows, layout, generator());
    const row = (i: number) => ({ pos: [x[i], y[i]], armour: 50 + 100 * vx[i]!, health: 50 + 100 * vy[i]! });
    return { classes: { Unit: { count: rows, row } } };
  },

  bank: (rows): Start => ({ classes: { Account: { count: rows, row: () => ({}) } } }),

  heroes(rows, layout) {
    const { row } = movers(scatterMoving(rows, layout, generator()));
    const items = (i: number) => Array.from({ length: i % 5 }, (_, place) => (i + 7 * place) % 100);
    const hero = (i: number) => ({ ...row(i), name: `Hero ${i}`, leader: 1 + i - (i % 10), items: items(i) });
    return { classes: { Hero: { count: rows, row: hero } } };
  },
} satisfies Record<string, Workload>;

export type WorkloadName = keyof typeof WORKLOADS;
