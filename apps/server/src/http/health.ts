import { monitorEventLoopDelay } from 'node:perf_hooks';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import { WORLD_ID } from '../rooms/world.js';
import type { Services } from '../server.js';

const TICK_SECONDS = [0.001, 0.002, 0.005, 0.01, 0.02, 0.035, 0.05, 0.1, 0.25, 1];
const DATABASE_MS = 3000;

const kindOf = (id: string): string => (id === WORLD_ID ? 'world' : 'match');

/** No label holds a name, an id or anything else that a player chooses. */
function measure({ app, rooms, matches }: Services): Registry {
  const registers = [new Registry()];
  const about = (name: string, help: string, ...labelNames: string[]) => ({ name, help, labelNames, registers });
  const ticks = new Histogram({
    ...about('tercio_tick_seconds', 'The time to run a tick and encode its patches.', 'kind'),
    buckets: TICK_SECONDS,
  });
  const commands = new Counter(about('tercio_commands_total', 'Commands that have run.', 'kind'));
  const faults = new Counter(about('tercio_faults_total', 'Values that a script could not store.', 'kind'));
  const failures = new Counter(about('tercio_room_failures_total', 'Rooms that failed.', 'kind'));
  const results = new Counter(about('tercio_matches_total', 'Matches that have ended.', 'reason'));
  const responses = new Counter(about('tercio_http_responses_total', 'HTTP responses.', 'route', 'status'));
  rooms.on('beat', (id, beat) => {
    const labels = { kind: kindOf(id) };
    for (const tickMs of beat.tickMs) ticks.observe(labels, tickMs / 1000);
    commands.inc(labels, beat.commands);
    faults.inc(labels, beat.faults);
  });
  rooms.on('failed', (id) => failures.inc({ kind: kindOf(id) }));
  matches.on('ended', ({ result }) => results.inc({ reason: result!.reason }));
  app.addHook('onResponse', async ({ routeOptions }, { statusCode }) =>
    responses.inc({ route: routeOptions.url ?? 'none', status: statusCode }),
  );

  function reading(Kind: typeof Counter | typeof Gauge, name: string, help: string, read: () => number): void {
    const metric: Counter | Gauge = new Kind({
      ...about(name, help),
      collect: () => (metric.reset(), metric.inc(read())),
    });
  }
  const total = (read: (room: (typeof rooms.all)[number]) => number | undefined) => () =>
    rooms.all.reduce((sum, room) => sum + (read(room) ?? 0), 0);
  const delay = monitorEventLoopDelay({ resolution: 20 });
  app.addHook('onListen', async () => void delay.enable());
  app.addHook('onClose', async () => void delay.disable());
  reading(Gauge, 'tercio_rooms', 'Open rooms.', () => rooms.all.length);
  reading(
    Gauge,
    'tercio_connections',
    'Game connections.',
    total((room) => room.connections),
  );
  reading(
    Gauge,
    'tercio_rows',
    'Rows in all rooms.',
    total((room) => room.lastBeat?.rows),
  );
  reading(
    Gauge,
    'tercio_room_memory_bytes',
    'Resident memory of all rooms.',
    total((room) => room.lastBeat?.memoryBytes),
  );
  reading(Counter, 'tercio_sent_bytes_total', 'Bytes of game packets sent.', () => rooms.traffic.sentBytes);
  reading(Counter, 'tercio_received_bytes_total', 'Bytes of game packets received.', () => rooms.traffic.receivedBytes);
  reading(Gauge, 'process_resident_memory_bytes', 'Resident memory of the main process.', () =>
    process.memoryUsage.rss(),
  );
  reading(Counter, 'process_cpu_seconds_total', 'Processor time of the main process.', () => {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1e6;
  });
  reading(Gauge, 'tercio_event_loop_delay_seconds', "The main process's longest pause since the last scrape.", () => {
    const { max } = delay;
    delay.reset();
    return max / 1e9;
  });
  return registers[0]!;
}

/** Call it before any other route is added, so that all are counted. */
export function healthRoutes(services: Services): void {
  const { app, database, rooms, world } = services;
  const registry = measure(services);

  app.get('/health', { config: { access: 'public' }, logLevel: 'warn' }, async (_request, reply) => {
    const hasDatabase = await new Promise<boolean>((resolve) => {
      setTimeout(resolve, DATABASE_MS, false).unref();
      const asked = database.sql.selectFrom('accounts').select('id').limit(1).execute();
      asked.then(
        () => resolve(true),
        () => resolve(false),
      );
    });
    const checks = { database: hasDatabase, ...(world && { world: rooms.get(WORLD_ID)?.isReady ?? false }) };
    const isWell = !Object.values(checks).includes(false);
    return reply.code(isWell ? 200 : 503).send({ status: isWell ? 'ok' : 'failing', checks });
  });

  app.get('/metrics', { config: { access: 'metrics' }, logLevel: 'warn' }, async (_request, reply) =>
    reply.type(registry.contentType).send(await registry.metrics()),
  );
}
