// One zone process of a benchmark's cluster. It runs until it is killed.
import type { Bus } from '@tercio/core/network';
import { postgresStore } from '@tercio/persist-postgres';
import { natsBus } from '@tercio/pubsub/nats';
import { runNode } from '@tercio/zones';
import { postgresDirectory } from '@tercio/zones/postgres';
import { executorFor } from '../trials/tercio.js';
import type { NodeReport, Servers } from './cluster.js';

const { nats, url } = JSON.parse(process.argv[2]!) as Servers;
const connection = await natsBus({ servers: nats });
let sentBytes = 0;
const bus: Bus = {
  ...connection,
  publish(subject, bytes) {
    sentBytes += bytes.length;
    connection.publish(subject, bytes);
  },
};
process.on('disconnect', () => process.exit());
await runNode({
  bus,
  store: postgresStore(url),
  directory: postgresDirectory(url),
  executor: executorFor({}),
  signal: new AbortController().signal,
  onEvent(event) {
    const zone = 'zone' in event ? event.zone : undefined;
    const peakBytes = process.resourceUsage().maxRSS * 1024;
    process.send!({ kind: event.kind, zone, sentBytes, peakBytes } satisfies NodeReport);
  },
});
