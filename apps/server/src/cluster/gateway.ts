import type { Clock } from '@tercio/core/network';
import type { FastifyRequest } from 'fastify';
import { Accounts, WALL_CLOCK } from '../accounts/accounts.js';
import { DEFAULT_CLUSTER, type LiveZone } from '../composition/cluster.js';
import { openDatabase } from '../database/database.js';
import { badSetting, ServerError } from '../errors.js';
import { createApp, type HttpOptions } from '../http/app.js';
import { guardedLimits, listen, type LimitOptions } from '../http/listening.js';
import { acceptWebSockets } from '../http/web-sockets.js';
import { Sockets } from '../rooms/sockets.js';
import { Post, type ZoneSettings } from './post.js';
import { Tickets, type Bearer } from './tickets.js';

const RETRY_MS = 1000;
/** Longer than this a client does not wait for a zone that is waiting for another. */
const CATCH_UP_MS = 4000;
const EVERY_ADDRESS = ['0.0.0.0', '::'];

export interface GatewayOptions extends Omit<HttpOptions, 'origins'>, LimitOptions {
  /** The server's, which has the accounts. */
  readonly database: string;
  /** The default is `main`. */
  readonly cluster?: string;
  /** Where clients reach it, such as `wss://east.example.com`. The default is where it listens. */
  readonly address?: string;
  readonly settings?: ZoneSettings;
  /** The time of day, for tickets and tokens. */
  readonly clock?: Clock;
}

/** Give `address` and `onZone` to `runNode`. */
export interface Gateway {
  readonly address: string;
  onZone(zone: LiveZone): void;
  close(): Promise<void>;
}

const notNow = (message: string): ServerError => new ServerError(503, 'no-zone', message, RETRY_MS);
const badTicket = (): ServerError => new ServerError(401, 'no-ticket', 'Ask the directory for a ticket.');

function checkAddress({ address, host = '' }: GatewayOptions): string | undefined {
  if (address === undefined && !EVERY_ADDRESS.includes(host)) return undefined;
  const url = URL.parse(address?.trim() ?? '');
  if (url && /^wss?:$/.test(url.protocol) && !url.hash && !url.username) return url.href;
  const got = address === undefined ? `${host} is none` : `got ${JSON.stringify(address)}`;
  throw badSetting(`Expected an address at which clients reach this zone, such as wss://east.example.com, but ${got}.`);
}

/** Listens for the clients of whichever zone a node is given. It lets in only those whom the directory has sent. */
export async function startGateway(options: GatewayOptions): Promise<Gateway> {
  const { cluster = DEFAULT_CLUSTER, clock = WALL_CLOCK, settings = {}, port = 0 } = options;
  const [limits, address] = [guardedLimits(options), checkAddress(options)];
  // A ticket is sent on purpose and never as a cookie is, so a page of any origin may bring one.
  const app = await createApp(options, limits, { checksOrigin: false });
  const database = await openDatabase(options.database);
  const [accounts, tickets] = [
    new Accounts(database.sql, { limits, clock }),
    new Tickets(database.sql, cluster, clock),
  ];
  const sockets = new Sockets(accounts, limits, (error) => app.log.warn({ err: error }, 'tokens not checked'));
  const admitted = new WeakMap<FastifyRequest, Bearer & { readonly post: Post }>();
  let post: Post | undefined;
  let opening: Promise<unknown> = Promise.resolve();
  let closing: Promise<void> | undefined;

  async function admit(request: FastifyRequest): Promise<void> {
    await opening;
    const [ticket, here] = [request.headers['sec-websocket-protocol'], post];
    if (!ticket || !request.ws) throw badTicket();
    if (!here?.isOpen) throw notNow('This node has no zone.');
    const bearer = await tickets.redeem(ticket, here.door.zone);
    if (!bearer || (await accounts.lapsed([bearer.tokenHash])).length > 0) throw badTicket();
    const refusal = sockets.refusal(request, bearer);
    if (refusal) throw refusal;
    // The client may have heard of commands that another zone has run, and this one not yet.
    await new Promise<void>((resolve, reject) => {
      const fail = (): void => reject(notNow('This zone is waiting for another.'));
      const timer = setTimeout(fail, CATCH_UP_MS).unref();
      here.door.catchUp().then(() => (clearTimeout(timer), resolve()), fail);
    });
    admitted.set(request, { ...bearer, post: here });
  }

  async function stop(): Promise<void> {
    await opening;
    post?.close();
    sockets.close();
    await app.close();
    await database.close();
  }

  try {
    await acceptWebSockets(app);
    app.get('/*', { websocket: true, exposeHeadRoute: false, preHandler: admit }, (socket, request) => {
      const { post, ...bearer } = admitted.get(request)!;
      if (post.isOpen && !sockets.refusal(request, bearer)) sockets.add(socket, request, post, bearer.player, bearer);
      else socket.terminate();
    });
    const url = await listen(app, { ...options, port });
    return {
      address: address ?? url.replace('http', 'ws'),
      onZone(zone) {
        if (closing) return;
        opening = opening
          .then(async () => (post = await Post.open(zone, { tickets, limits, log: app.log, settings })))
          .catch((error: unknown) => app.log.error({ err: error, zone: zone.index }, 'zone not served'));
      },
      close: () => (closing ??= stop()),
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
