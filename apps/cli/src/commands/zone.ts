import os from 'node:os';
import { describeEvent, type ProcessEvent } from '../cluster/events.js';
import { checkPlayerFlags, withGateway, type PlayerFlags } from '../cluster/players.js';
import { checkServerFlags, withBus, type ServerFlags } from '../cluster/servers.js';
import { FUNCTIONS } from '../composition.js';
import { postgresDirectory, runNode, type NodeEvent } from '../composition/cluster.js';
import { executorFor, type ExecutorFlags } from '../executor.js';
import { withStore } from '../input/store.js';
import { FlagError, type Terminal } from '../report.js';
import { withStopSignal } from '../signals.js';

export interface ZoneFlags extends ServerFlags, PlayerFlags, ExecutorFlags {
  readonly json?: boolean;
}

/** One node of a cluster, until it is stopped. It needs no game files: the store has the program. */
export async function zone(flags: ZoneFlags, terminal: Terminal): Promise<void> {
  const { nats, store: url, name: cluster, leaseMs } = flags;
  if (nats === undefined || url === undefined)
    throw new FlagError('zone', 'A zone needs --nats and --store, or TERCIO_NATS and TERCIO_STORE.');
  checkServerFlags(flags);
  checkPlayerFlags(flags);
  const executor = await executorFor(flags);
  const holder = `${os.hostname()} ${process.pid}`;

  function tell(event: ProcessEvent): void {
    const line = flags.json ? JSON.stringify({ kind: event.kind, ...(event as object) }) : describeEvent(event);
    if (line) terminal.stdout.write(`${line}\n`);
  }
  const onEvent = (event: NodeEvent): void =>
    tell(event.kind === 'unreachable' ? { kind: event.kind, message: event.error.message } : event);

  await withStopSignal((signal) =>
    withStore(url, [], (store) =>
      withBus(nats, tell, async (bus) => {
        const directory = postgresDirectory(url);
        const plugins = { executor, functions: FUNCTIONS };
        try {
          await withGateway(flags, url, terminal, (gateway) =>
            runNode({ store, directory, bus, cluster, ...plugins, ...gateway, holder, leaseMs, signal, onEvent }),
          );
        } finally {
          await directory.close();
        }
      }),
    ),
  );
}
