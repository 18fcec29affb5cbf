import { createWorld } from '@tercio/core';
import { grid } from '@tercio/index-grid';
import { kdTree } from '@tercio/index-kd-tree';
import { rangeTree } from '@tercio/index-range-tree';
import { planner } from '@tercio/planner';
import { compileOrThrow } from '@tercio/sgl-lang';

export const PLUGINS = [rangeTree(), grid(), kdTree()];
const NAMES = PLUGINS.map(({ name }) => name);
const FORCED = [...NAMES, 'partition'];

/** How many seeds in a row share one set of workers. */
export const SEEDS_PER_CREW = 5;

const subsetOf = (bits) => NAMES.filter((_, i) => (bits >> i) & 1);
const backendOf = (turn) => (turn % 2 === 0 ? 'wasm' : 'js');

/** The planner's settings to try on one seed: each index forced, one subset of the plugins, and one with threads. */
export function setupsFor(seed) {
  const subset = subsetOf(seed);
  const crew = Math.floor(seed / SEEDS_PER_CREW);
  return [
    ...FORCED.map((force, i) => ({ indices: NAMES, force, backend: backendOf(seed + i), threads: 1 })),
    { indices: subset, force: subset[(seed >> 3) % 3], backend: backendOf(seed >> 3), threads: 1 },
    {
      indices: NAMES,
      force: [...FORCED, undefined][crew % 5],
      backend: backendOf(crew),
      threads: 2 + ((crew >> 1) & 1),
    },
  ];
}

/** No plugin, each index forced on each back end, and each back end on 2 and 3 threads. */
export const FIXED_SETUPS = [
  { indices: [], backend: 'wasm', threads: 1 },
  ...['wasm', 'js'].flatMap((backend) => FORCED.map((force) => ({ indices: NAMES, force, backend, threads: 1 }))),
  ...FORCED.map((force, i) => ({ indices: NAMES, force, backend: backendOf(i >> 1), threads: 2 + (i & 1) })),
];

/** Workers load built packages, so the thread that starts them must too. */
async function builtPackages() {
  const load = (name) => import(new URL(`../../../../packages/${name}/dist/index.js`, import.meta.url).href);
  const [planned, ranges, cells, nearest] = await Promise.all(
    ['planner', 'index-range-tree', 'index-grid', 'index-kd-tree'].map(load),
  );
  return { planner: planned.planner, plugins: [ranges.rangeTree(), cells.grid(), nearest.kdTree()] };
}

/** Makes executors, and keeps the latest threaded one's workers alive from one world to the next. */
export class Executors {
  /** Each index and form that has served a query, as `grid nearest`. */
  served = new Set();
  /** Each back end and number of threads that a search was split across, as `wasm 2`. */
  splits = new Set();
  #crew;

  async get(setup) {
    const make = (packages) =>
      packages.planner({
        ...setup,
        indices: packages.plugins.filter(({ name }) => setup.indices.includes(name)),
        threadedRows: 0,
        onSingleThread(reason) {
          throw new Error(reason);
        },
        profile: (operators) => {
          for (const { index, form, threads } of operators.filter(({ index }) => index)) {
            this.served.add(`${index} ${form}`);
            this.splits.add(`${setup.backend} ${threads}`);
          }
        },
      });
    if (setup.threads === 1) return make({ planner, plugins: PLUGINS });
    const key = JSON.stringify(setup);
    if (this.#crew?.key !== key) {
      this.close();
      const executor = make(await builtPackages());
      this.#crew = { key, executor, anchor: await createWorld(compileOrThrow('class A {}'), { executor }) };
    }
    return this.#crew.executor;
  }

  close() {
    this.#crew?.anchor.close();
    this.#crew = undefined;
  }
}

/** What `served` holds once every index has been used in every form that it offers. */
export const EVERY_FORM = [
  ...PLUGINS.flatMap((plugin) =>
    ['answers', 'candidates', 'nearest'].filter((form) => plugin[form]).map((form) => `${plugin.name} ${form}`),
  ),
  'partition answers',
  'partition candidates',
].sort();
export const EVERY_SPLIT = ['js 1', 'js 2', 'js 3', 'wasm 1', 'wasm 2', 'wasm 3'];
