import { connect, type ConnectionOptions } from '@nats-io/transport-node';
import { TercioError } from '@tercio/core';
import { checkBusMessage, checkBusPattern, MAX_BUS_MESSAGE_BYTES, type Bus } from '@tercio/core/network';
import { misuse, throwLater } from '../errors.js';

export interface NatsBusOptions {
  /** `nats://host:port`, with `token@` or `user:password@` if the servers ask for it. The first one's is used for all. */
  readonly servers: string | readonly string[];
  /** The deadline of one dial, of `flush` and of `close`. 5,000 unless given. */
  readonly timeoutMs?: number;
  /** Told when the connection is lost or back, and of what a server complains of. */
  readonly onStatus?: (status: NatsStatus) => void;
  /** Further options of the NATS client, such as `tls`, `name` or `authenticator`. */
  readonly client?: ConnectionOptions;
}

export type NatsStatus =
  | { readonly kind: 'disconnected' | 'reconnected'; readonly server: string }
  | { readonly kind: 'error'; readonly message: string };

/** A server that is frozen, or whose host is gone, closes no socket. It is left after this many unanswered pings. */
const LIVENESS = { pingInterval: 1000, maxPingOut: 3 };
/** Only the servers given are dialled: a cluster names its members even to a client it refuses, which would never give up. */
const FOR_EVER = {
  maxReconnectAttempts: -1,
  reconnectTimeWait: 250,
  ignoreAuthErrorAbort: true,
  ignoreClusterUpdates: true,
};

/** The client takes only the host and port from a URL, so the rest becomes its options. */
function parse(server: string): { host: string; credentials: ConnectionOptions } {
  try {
    const url = new URL(server.includes('://') ? server.trim() : `nats://${server.trim()}`);
    const [user, pass] = [url.username, url.password].map(decodeURIComponent);
    // After a bare / ? or # in a secret, the start of that secret would be dialled as a host.
    if (url.protocol === 'nats:' && url.hostname && url.pathname.length <= 1 && !/[?#]/.test(server))
      return { host: url.host, credentials: pass ? { user, pass } : user ? { token: user } : {} };
  } catch {
    // Such an error would show the text, which may hold a password.
  }
  return misuse(
    'Expected a NATS server as nats://host:port, with any % / ? or # in a token or password percent-encoded.',
  );
}

/** Connects to the first server that answers, or rejects if none does. From then on it dials again for ever. */
export async function natsBus({ servers, timeoutMs = 5000, onStatus, client }: NatsBusOptions): Promise<Bus> {
  const urls = [servers].flat().map(parse);
  if (!urls[0]) misuse('Expected at least one NATS server.');
  const hosts = urls.map(({ host }) => host);
  const options = { servers: hosts, timeout: timeoutMs, ...LIVENESS, ...FOR_EVER, ...urls[0].credentials, ...client };
  const connection = await connect(options).catch((error: Error) => {
    throw new TercioError(`Cannot connect to NATS at ${hosts.join(', ')}: ${error.message}.`, { code: 'network' });
  });
  const maxPayload = connection.info!.max_payload;
  if (maxPayload < MAX_BUS_MESSAGE_BYTES) {
    await connection.close();
    const message = `Expected NATS to have a max_payload of at least ${MAX_BUS_MESSAGE_BYTES}, but it has ${maxPayload}.`;
    throw new TercioError(message, { code: 'network' });
  }

  let connected = true;
  let closing: Promise<void> | undefined;
  void (async () => {
    for await (const status of connection.status()) {
      if (status.type === 'error') onStatus?.({ kind: 'error', message: status.error.message });
      if (status.type !== 'disconnect' && status.type !== 'reconnect') continue;
      connected = status.type === 'reconnect';
      onStatus?.({ kind: connected ? 'reconnected' : 'disconnected', server: status.server });
    }
  })();

  function flush(): Promise<boolean> {
    if (closing || !connected) return Promise.resolve(false);
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, timeoutMs, false);
      const answer = (taken: boolean) => () => {
        clearTimeout(timer);
        resolve(taken);
      };
      connection.flush().then(answer(true), answer(false));
    });
  }

  return {
    publish(subject, bytes) {
      checkBusMessage(subject, bytes);
      // The client would keep it only until its next dial.
      if (connected && !closing) connection.publish(subject, bytes);
    },
    subscribe(pattern, receive) {
      checkBusPattern(pattern);
      if (closing) return () => {};
      const subscription = connection.subscribe(pattern, {
        callback(error, message) {
          if (error || closing) return;
          try {
            receive(message.data, message.subject);
          } catch (thrown) {
            // Thrown from here, it would stop the client's reader and leave the connection open but deaf.
            throwLater(thrown);
          }
        },
      });
      return () => subscription.unsubscribe();
    },
    flush,
    close: () => (closing ??= flush().then(() => connection.close())),
  };
}
