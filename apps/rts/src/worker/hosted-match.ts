import type { Program, World } from '@tercio/core';
import type { Files, Game, Match } from '../client/state.js';
import { authoritativeClient, directoryClient, type webSocketClient } from '../composition/simulation.js';
import type { Engine } from './engine.js';
import { download, request, socketAddress } from './files.js';
import { CLOCK, MatchPlay, type Report, type Venue } from './match.js';

/** What the server tells of a match or of its world. docs/server.md has its routes. */
interface Room {
  readonly kind: 'match' | 'world';
  readonly status: 'waiting' | 'running' | 'finished' | 'void';
  /** 0 for an operator who watches. */
  readonly player: number;
  readonly players?: readonly { readonly player: number; readonly name: string; readonly team?: number }[];
  readonly game: string;
  /** A cluster has a directory, and any other room a socket. */
  readonly socket?: string;
  readonly directory?: string;
  readonly result?: { readonly winningTeam: number | null; readonly reason: string };
}

/** How often a player who is not playing asks whether the match is still on. */
const ASKING_MS = 5000;
/** Time enough for a server to restart. */
const GIVE_UP_MS = 600_000;
const SHUT_OUT: Readonly<Record<number, string>> = {
  401: 'You are not signed in. Go back to the lobby to sign in.',
  404: 'There is no such match, or you are not in it.',
};

export const hostedMatch = (page: string, phase: Match['phase'], message: string): Match => ({
  kind: 'hosted',
  phase,
  message,
  lobby: new URL('..', page).href,
});

/** The room, or why this player may not see it. The browser sends the sign-in cookie. */
async function askAbout(address: URL): Promise<Room | string> {
  const response = await request(address);
  if (response.ok) return (await response.json()) as Room;
  const reason = SHUT_OUT[response.status];
  if (!reason) throw new Error(`Cannot fetch ${address.pathname}: the server answers ${response.status}.`);
  return reason;
}

function winnerOf({ result, players = [], player: own }: Room): number | undefined {
  if (!result) return undefined;
  const winners = players.filter(({ team }) => team === result.winningTeam).map(({ player }) => player);
  return winners.includes(own) ? own : (winners[0] ?? 0);
}

/** A match or a persistent world on an authoritative server. */
export class HostedMatch extends MatchPlay {
  private readonly address: URL;

  private constructor(venue: Venue, world: World, game: Game, match: Match, address: URL) {
    super(venue, world, game, match);
    this.address = address;
  }

  static async enter(venue: Venue, engine: Engine, dial: typeof webSocketClient, id: string, page: string) {
    const address = new URL(`../api/rooms/${encodeURIComponent(id)}`, page);
    const room = await askAbout(address);
    if (typeof room === 'string') throw new Error(room);
    const response = await download(new URL(room.game, page));
    const { program, files } = (await response.json()) as { program: Program; files: Files };
    const game = { program, files, original: files, scenarios: [], options: {} };
    const names = Object.fromEntries((room.players ?? []).map(({ player, name }) => [player, name]));
    const canResign = room.kind === 'match' && room.player > 0;
    const match = {
      ...hostedMatch(page, 'waiting', room.kind === 'match' ? 'Waiting for the match to begin…' : 'Connecting…'),
      names,
      canResign,
    };
    const play = new HostedMatch(venue, await engine.create(program), game, match, address);
    if (play.conclude(room)) return play;
    const { socket, directory, player } = room;
    const transport = directory ? directoryClient(new URL(directory, page).href) : dial(socketAddress(socket!, page));
    play.connect(transport, player === 0);
    return play;
  }

  async resign(): Promise<void> {
    await download(new URL(`${this.address.href}/resignation`), 'POST');
    await this.ask();
  }

  protected heed(report: Report): void {
    if (report.kind === 'dropped') this.tell('interrupted', 'The connection is lost. Reconnecting…');
    if (report.kind === 'ended') this.stop(report.message);
    if (report.kind === 'dropped' || report.kind === 'ended') void this.ask();
  }

  private connect(transport: ReturnType<typeof webSocketClient>, spectator: boolean): void {
    this.session = authoritativeClient(this.world, { transport, spectator, clock: CLOCK, giveUpMs: GIVE_UP_MS });
    const asking = setInterval(() => this.match.phase !== 'playing' && this.ask(), ASKING_MS);
    this.closing.signal.addEventListener('abort', () => (clearInterval(asking), transport.close()));
  }

  private async ask(): Promise<void> {
    // A server that does not answer may yet come back.
    const room = await askAbout(this.address).catch(() => undefined);
    if (typeof room === 'string') this.stop(room);
    else if (room) this.conclude(room);
  }

  /** Returns whether the match is over. */
  private conclude(room: Room): boolean {
    if (room.status !== 'finished' && room.status !== 'void') return false;
    if (room.status === 'finished') this.winner = winnerOf(room) ?? this.winner;
    this.stop(room.status === 'void' ? 'The match was called off, and does not count.' : 'The match is over.');
    return true;
  }
}
