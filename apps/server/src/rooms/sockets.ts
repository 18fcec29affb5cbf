import type { FastifyRequest } from 'fastify';
import type { WebSocket } from 'ws';
import { hashToken, type Accounts } from '../accounts/accounts.js';
import { ServerError } from '../errors.js';
import { networkOf } from '../http/addresses.js';
import type { Limits } from '../limits.js';
import type { Room } from './room.js';

/** Twice what a client's link sends at most. */
const PACKETS_PER_SECOND = 4000;
const WINDOW_MS = 1000;
/** A client speaks at least once a second, and dials again if it is dropped. */
const SILENT_WINDOWS = 30;

interface Connection {
  readonly socket: WebSocket;
  readonly tokenHash: string;
  /** What it is counted under: its account and its address. */
  readonly keys: readonly [string, string];
  readonly turnAway: (message: string) => void;
  /** It grows with time and falls with each packet. */
  allowance: number;
  silentWindows: number;
}

/** The game connections: how many there may be, how fast they may send, and that each one's token is still good. */
export class Sockets {
  private readonly limits: Limits;
  private readonly connections = new Set<Connection>();
  private readonly counts = new Map<string, number>();
  private readonly timers: readonly NodeJS.Timeout[];
  private filledAtMs = performance.now();

  constructor(accounts: Accounts, limits: Limits, onError: (error: unknown) => void) {
    this.limits = limits;
    accounts.on('revoked', (hashes) => this.revoke(hashes));
    // A token also ends by growing old, or in another process.
    const recheck = () =>
      accounts
        .lapsed([...this.connections].map(({ tokenHash }) => tokenHash))
        .then((hashes) => this.revoke(hashes), onError);
    this.timers = [setInterval(recheck, limits.recheckMs), setInterval(() => this.fill(), WINDOW_MS)];
  }

  refusal(request: FastifyRequest, holder = holderOf(request)): ServerError | undefined {
    const [ofAccount = 0, ofAddress = 0] = keysOf(request, holder).map((key) => this.counts.get(key));
    if (ofAccount < this.limits.socketsPerAccount && ofAddress < this.limits.socketsPerAddress) return undefined;
    const whose = ofAccount < this.limits.socketsPerAccount ? 'address' : 'account';
    return new ServerError(429, 'too-many-connections', `This ${whose} has too many game connections.`);
  }

  add(
    socket: WebSocket,
    request: FastifyRequest,
    room: Pick<Room, 'connect'>,
    player: number,
    holder = holderOf(request),
  ): void {
    const connection: Connection = {
      socket,
      tokenHash: holder.tokenHash,
      keys: keysOf(request, holder),
      turnAway: room.connect(socket, player, request.socket),
      allowance: PACKETS_PER_SECOND,
      silentWindows: 0,
    };
    const count = (change: number): void => {
      for (const key of connection.keys) {
        const total = (this.counts.get(key) ?? 0) + change;
        if (total > 0) this.counts.set(key, total);
        else this.counts.delete(key);
      }
    };
    const charge = (): void => {
      connection.silentWindows = 0;
      if (--connection.allowance < 0) socket.terminate();
    };
    this.connections.add(connection);
    count(1);
    socket.on('message', charge).on('ping', charge).on('pong', charge);
    socket.on('close', () => (this.connections.delete(connection), count(-1)));
  }

  close(): void {
    for (const timer of this.timers) clearInterval(timer);
  }

  private fill(): void {
    const nowMs = performance.now();
    const earned = (PACKETS_PER_SECOND * (nowMs - this.filledAtMs)) / WINDOW_MS;
    this.filledAtMs = nowMs;
    for (const connection of this.connections) {
      connection.allowance = earned;
      if (++connection.silentWindows > SILENT_WINDOWS) connection.socket.terminate();
    }
  }

  private revoke(hashes: readonly string[]): void {
    const revoked = new Set(hashes);
    for (const { tokenHash, turnAway } of this.connections)
      if (revoked.has(tokenHash)) turnAway('You have been signed out.');
  }
}

/** Whose a connection is. */
const holderOf = ({ account, token }: FastifyRequest) => ({ accountId: account.id, tokenHash: hashToken(token) });

const keysOf = (request: FastifyRequest, { accountId }: { accountId: number }) =>
  [`account ${accountId}`, `address ${networkOf(request)}`] as const;
