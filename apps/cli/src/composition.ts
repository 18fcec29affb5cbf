import type { Executor, IndexPlugin, Program, Snapshot, WorldPlugin } from '@tercio/core';
import type { ExportOptions, Store } from '@tercio/core/storage';
import { bsp } from '@tercio/index-bsp';
import { potentialField } from '@tercio/index-potential-field';
import { navigation } from '@tercio/navigation';
import type { Backend, OperatorProfile, Plan } from '@tercio/planner';

export * as gameFiles from '@tercio/game-files';
export {
  FILE_LIMITS,
  InputError,
  LINE_BREAK,
  located,
  OptionError,
  refuse,
  startOf,
  type FiledCommand,
  type Game,
  type Schedule,
} from '@tercio/game-files';
export { causeOf, diskFiles, STANDARD_INPUT } from '@tercio/game-files/node';
export * as compiler from '@tercio/sgl-lang';
export { findPath, NAVIGATION_LIMITS } from '@tercio/navigation';
export {
  compileQuery,
  emitDeclarations,
  emitModule,
  format,
  formatDiagnostic,
  GENERATED,
  type Diagnostic,
} from '@tercio/sgl-lang';
export { Analysis, type AnalysisOptions, type SymbolKind } from '@tercio/sgl-lang/service';
export type { MeasuredOperator } from '@tercio/planner/debug';
export type { Backend, OperatorProfile };

/** What every script may call. A fingerprint covers only those that its program does call. */
export const FUNCTIONS: readonly WorldPlugin[] = [...bsp(), ...navigation, potentialField()];

// The planner and its indices load on first use, so that a reference run depends on none of them.
const INDICES = {
  'range-tree': async () => (await import('@tercio/index-range-tree')).rangeTree(),
  grid: async () => (await import('@tercio/index-grid')).grid(),
  'kd-tree': async () => (await import('@tercio/index-kd-tree')).kdTree(),
};

/** What `--index` may name. `partition` is the planner alone, with no plugin. */
export const INDEX_NAMES = [...Object.keys(INDICES), 'partition'];

export const BACKEND_NAMES: readonly Backend[] = ['wasm', 'js'];

export interface PlannerSettings {
  readonly backend?: Backend;
  readonly threads?: number;
  readonly force?: string;
  readonly profile?: (operators: readonly OperatorProfile[]) => void;
}

export async function plannedExecutor(
  settings: PlannerSettings,
  plugins: readonly IndexPlugin[] = [],
): Promise<Executor> {
  const { planner } = await import('@tercio/planner');
  const builtIn = await Promise.all(Object.values(INDICES).map((load) => load()));
  return planner({ indices: [...builtIn, ...plugins], ...settings });
}

export async function planOf(program: Program): Promise<Plan> {
  return (await import('@tercio/planner')).planProgram(program, FUNCTIONS);
}

export const measurer = async () => (await import('@tercio/planner/debug')).measure;

export async function slowQueryFinder() {
  const { quadraticQueries } = await import('@tercio/planner');
  return (program: Program) => quadraticQueries(program, FUNCTIONS);
}

export async function rtsSite() {
  return { ...(await import('@tercio/rts')), broker: (await import('@tercio/net-sync/node')).broker };
}

export const gameServer = () => import('@tercio/server');
export const zoneGateway = () => import('@tercio/server/gateway');
export const botTool = () => import('@tercio/server/bots');

export interface Database {
  open(target: string): Promise<Store>;
  export(snapshot: Snapshot, target: string, options: ExportOptions): Promise<void>;
}

// A driver loads only for a command that names its database.
export const DATABASES: Readonly<Record<'sqlite' | 'postgres', Database>> = {
  sqlite: {
    open: async (file) => (await import('@tercio/persist-sqlite')).sqliteStore(file),
    export: async (...args) => (await import('@tercio/persist-sqlite')).exportToSqlite(...args),
  },
  postgres: {
    open: async (url) => (await import('@tercio/persist-postgres')).postgresStore(url),
    export: async (...args) => (await import('@tercio/persist-postgres')).exportToPostgres(...args),
  },
};
