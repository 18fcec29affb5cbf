import { createWorld, type Program, type World } from '@tercio/core';
import { directoryClient, FUNCTIONS, webSocketClient, type ClosableTransport } from '../composition/bots.js';
import { badSetting, ServerError } from '../errors.js';

const REQUEST_MS = 60_000;
const ROUND_TRIPS = 2;

export interface RoomInfo {
  readonly game: string;
  /** A cluster has a directory, and any other room a socket. */
  readonly socket?: string;
  readonly directory?: string;
}

/** A server's routes, as its bots use them. */
export class Site {
  readonly origin: string;
  private readonly worlds = new Map<string, Promise<World>>();

  constructor(url: string) {
    const parsed = URL.parse(url.trim());
    if (!parsed || !/^https?:$/.test(parsed.protocol))
      throw badSetting(`Expected a server's address such as http://127.0.0.1:8080, but got ${JSON.stringify(url)}.`);
    this.origin = parsed.origin;
  }

  /** `route` is such as `GET /api/rooms`. */
  async call<Answer>(route: string, token?: string, body?: object): Promise<Answer> {
    const [method, address] = route.split(' ');
    const headers = {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(body && { 'content-type': 'application/json' }),
    };
    const request = { method, headers, body: body && JSON.stringify(body), redirect: 'error' } as const;
    const response = await fetch(this.origin + address, { ...request, signal: AbortSignal.timeout(REQUEST_MS) }).catch(
      (error: Error) => {
        throw new ServerError(
          503,
          'unreachable',
          `Cannot reach ${this.origin}: ${((error.cause as Error) ?? error).message}.`,
        );
      },
    );
    const answer = await response.json().catch(() => undefined);
    if (response.ok && answer) return answer as Answer;
    const { code = 'unknown', message = 'Is it a Tercio server?' } = (answer ?? {}) as Partial<ServerError>;
    const hint = response.status === 429 ? ' For many bots, start the server with --load-test.' : '';
    throw new ServerError(
      response.status,
      code,
      `${this.origin} answered ${route} with ${response.status}. ${message}${hint}`,
    );
  }

  /** Registers the account, or signs in if it is there. */
  async tokenFor(name: string, password: string): Promise<string> {
    const signIn = (route: string) => this.call<{ token: string }>(route, undefined, { name, password });
    const { token } = await signIn('POST /api/accounts').catch(async (error: ServerError) => {
      // An attempt to register counts against its limit, whether the name is taken or not.
      if (error.code !== 'name-taken' && error.statusCode !== 429) throw error;
      return signIn('POST /api/session').catch((other) => Promise.reject(error.statusCode === 429 ? error : other));
    });
    return token;
  }

  /** One who has not been timed counts as far away, and a player nearby would wait minutes for them. */
  async joinQueue(token: string): Promise<void> {
    for (let trip = 0, echo: string | undefined; trip <= ROUND_TRIPS; trip++)
      echo = (await this.call<{ challenge: string }>('POST /api/latency', token, { echo })).challenge;
    await this.call('POST /api/queue', token, {});
  }

  dial({ socket, directory }: RoomInfo, token: string): ClosableTransport {
    if (directory) return directoryClient(this.origin + directory, { token });
    const headers = { authorization: `Bearer ${token}` };
    return { ...webSocketClient(this.origin.replace('http', 'ws') + socket, { headers }), seldomLoses: true };
  }

  /** All the bots of one game share a world, which never steps. */
  worldOf({ game }: RoomInfo, token: string): Promise<World> {
    if (!this.worlds.has(game)) {
      const made = this.call<{ program: Program }>(`GET ${game}`, token).then(({ program }) =>
        createWorld(program, { functions: FUNCTIONS }),
      );
      this.worlds.set(game, made);
      made.catch(() => this.worlds.delete(game));
    }
    return this.worlds.get(game)!;
  }
}
