import type { NatsStatus, NodeEvent } from '../composition/cluster.js';
import { counted, grouped } from '../report.js';

/** What a zone process tells of. */
export type ProcessEvent = Exclude<NodeEvent, { kind: 'unreachable' }> | NatsStatus | Unreachable;

interface Unreachable {
  readonly kind: 'unreachable';
  readonly message: string;
}

/** As a line for people. Undefined for what is routine. */
export function describeEvent(event: ProcessEvent): string | undefined {
  switch (event.kind) {
    case 'unfounded':
      return 'Waiting for `tercio cluster` to found the cluster.';
    case 'standby':
      return 'Every zone is taken. Standing by.';
    case 'acquired':
      return `Took zone ${event.zone}, in epoch ${event.epoch}.`;
    case 'resumed': {
      const replayed = event.replayedTicks > 0 ? `, after replaying ${counted(event.replayedTicks, 'tick')}` : '';
      return `Running zone ${event.zone} from tick ${grouped(event.tick)}${replayed}.`;
    }
    case 'stalled':
      return `Zone ${event.zone} is waiting in tick ${grouped(event.tick)} for zone ${event.waitingFor.join(', ')}.`;
    case 'deposed':
      return `Lost zone ${event.zone}, of epoch ${event.epoch}.`;
    case 'ended':
      return `Zone ${event.zone} has ended at tick ${grouped(event.tick)}. ${event.fault?.message ?? ''}`.trimEnd();
    case 'unreachable':
      return `${event.message} Trying again.`;
    case 'disconnected':
      return `Lost NATS at ${event.server}. Trying again.`;
    case 'reconnected':
      return `Reached NATS at ${event.server}.`;
    case 'error':
      return `NATS says: ${event.message}`;
    case 'checkpoint':
      return undefined;
  }
}
