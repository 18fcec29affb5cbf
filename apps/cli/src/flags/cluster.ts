import { Option, type Command } from 'commander';
import type { ClusterFlags } from '../commands/cluster.js';
import type { ZoneFlags } from '../commands/zone.js';
import { CLI_LIMITS } from '../limits.js';
import type { Terminal } from '../report.js';
import { executorOption, playCommand, withOutcomeFlags, withPlannerFlags } from './shared.js';
import { distance, repeated, wholeNumber } from './values.js';

export function addClusterCommands(tercio: Command, terminal: Terminal): void {
  const withServers = (command: Command): Command =>
    command
      .addOption(new Option('--nats <urls>', 'NATS servers, as nats://host:port, with commas').env('TERCIO_NATS'))
      .addOption(new Option('--store <url>', 'a postgres:// URL, for leases and logs').env('TERCIO_STORE'))
      .option('--name <name>', 'the name of the cluster in the store', 'main')
      .option(
        '--lease-ms <n>',
        'how long a silent process keeps its zone; 3000 unless given',
        wholeNumber(100, 3_600_000),
      );
  const withPlayers = (command: Command, help: string): Command =>
    command
      .option('--port <n>', `${help}; 0 takes any`, wholeNumber(0, 65_535))
      .option('--host <address>', 'where to listen; 127.0.0.1 unless given')
      .option('--limit <name=value>', 'change one of the limits in docs/server.md; may be repeated', repeated)
      .option('--load-test', 'let in any number of bots, with weak password hashes; loopback only')
      .option('--float32 <Class.field>', 'send this field rounded; may be repeated', repeated);

  const clusterCommand = withOutcomeFlags(playCommand(tercio, 'cluster', 'run a game as several zone processes'));
  withPlayers(withServers(clusterCommand), 'sign players in here, with --live and --on-fault keep')
    .option('--zones <n>', 'how many parts the map is cut into', wholeNumber(1, CLI_LIMITS.zones), 2)
    .option('--processes <n>', 'how many to start here; one a zone unless given', wholeNumber(0, CLI_LIMITS.processes))
    .option('--reach <distance>', 'the furthest that a row looks', distance(Number.MAX_SAFE_INTEGER))
    .option('--settings <file>', "the reach and each class's position, in place of the folder's zones.json")
    .option('--live', 'run in real time, until stopped unless --ticks is given')
    .option('--replace', 'delete a cluster of the same name from the store first')
    .action(async (game: string, given: ClusterFlags, command: Command) => {
      // Under `stop`, a fault that one player causes would end the game for all.
      const flags: ClusterFlags = given.port === undefined ? given : { live: true, onFault: 'keep', ...given };
      const isEndless = flags.live && command.getOptionValueSource('ticks') === 'default';
      const { cluster } = await import('../commands/cluster.js');
      await cluster(game, isEndless ? { ...flags, ticks: undefined } : flags, terminal);
    });

  const zoneCommand = tercio.command('zone').description('run one zone of a cluster, or stand by for one');
  withPlayers(withServers(withPlannerFlags(zoneCommand)), "serve the zone's players here")
    .option('--address <url>', 'where players reach this process, as ws:// or wss://; where it listens unless given')
    .option('--trust-proxy <addresses>', 'believe the X-Forwarded headers of these, with commas between')
    .addOption(executorOption())
    .option('--json', 'print what happens as JSON Lines')
    .action(async (flags: ZoneFlags) => (await import('../commands/zone.js')).zone(flags, terminal));
}
