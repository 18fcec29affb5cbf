import { randomBytes } from 'node:crypto';
import { createHistogram } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { seededRandom } from '../composition/bots.js';
import { ServerError } from '../errors.js';
import { Bot, type Tally, type Turn } from './bot.js';
import { randomTurn } from './random-turn.js';
import { Site, type RoomInfo } from './site.js';

/** A server hashes few passwords at once. Other requests spend their time waiting for the turns of a busy process. */
const REQUESTS_AT_ONCE = { signingIn: 4, later: 32 };
const SLICE_MS = 10;
const POLL_MS = 2000;
const SETTLE_MS = 5000;

export interface BotOptions {
  /** Such as `http://127.0.0.1:8080`. */
  readonly url: string;
  readonly count: number;
  /** The accounts are this, a hyphen and a number from 1. They are registered if need be. The default is a new name. */
  readonly name?: string;
  readonly password?: string;
  /** Queue for matches, one after another. That is the default on a server with no world. */
  readonly matches?: boolean;
  /** The default is `randomTurn`. */
  readonly turn?: Turn;
  /** The time between a bot's turns. The default is 1,000. */
  readonly thinkMs?: number;
  /** The time between its looks at the network, at which it decodes the newest patch. The default is 200, or `thinkMs`. */
  readonly lookMs?: number;
  readonly seed?: number;
}

export interface BotStats extends Omit<Tally, 'waited'> {
  readonly playing: number;
  /** From a command to its acknowledgement, which includes the wait for the bot's next look. */
  readonly medianWaitMs: number;
  readonly p99WaitMs: number;
}

export interface Bots {
  stats(): BotStats;
  /** Rejects if a turn throws, or if a bot is shut out. */
  readonly failed: Promise<never>;
  /** Takes no more turns, and waits a while for the answers to those taken. */
  settle(mostMs?: number): Promise<void>;
  stop(): void;
}

interface Member {
  readonly token: string;
  readonly random: () => number;
  bot?: Bot;
  turnAtMs: number;
}

/** Signs bots in, and sets them playing. They dial again by themselves when a server restarts. */
export async function startBots(options: BotOptions): Promise<Bots> {
  const { count, seed = 0, turn = randomTurn, thinkMs = 1000, lookMs = Math.min(200, thinkMs) } = options;
  const { name = `bot-${randomBytes(3).toString('hex')}`, password = randomBytes(16).toString('hex') } = options;
  const [site, politely, waits] = [new Site(options.url), pLimit(REQUESTS_AT_ONCE.signingIn), createHistogram()];
  const counts = { sent: 0, acknowledged: 0, refused: 0, unanswered: 0, drops: 0, games: 0 };
  const waited = (waitMs: number): void => waits.record(Math.max(1, Math.round(waitMs)));
  const tally: Tally = { ...counts, receivedBytes: 0, sentBytes: 0, playedSeconds: 0, waited };
  const members = await politely
    .map(Array.from({ length: count }), async (_, i): Promise<Member> => {
      const token = await site.tokenFor(`${name}-${i + 1}`, password);
      return { token, random: seededRandom(seed * count + i + 1), turnAtMs: 0 };
    })
    .finally(() => politely.clearQueue());
  politely.concurrency = REQUESTS_AT_ONCE.later;
  let state: 'playing' | 'settling' | 'stopped' = 'playing';
  let fail!: (error: unknown) => void;
  const failed = new Promise<never>((_, reject) => (fail = (error) => (stop(), reject(error))));
  failed.catch(() => undefined);

  /** Returns whether the bot has a game. */
  async function look(member: Member): Promise<boolean> {
    const { token } = member;
    const { world, match } = await site.call<Record<'world' | 'match', string | null>>('GET /api/rooms', token);
    const id = match ?? (options.matches ? null : world);
    if (id === null) {
      const { state } = await site.call<{ state: string }>('GET /api/queue', token);
      if (state === 'idle') await site.joinQueue(token);
      return false;
    }
    const room = await site.call<RoomInfo>(`GET /api/rooms/${id}`, token);
    const game = await site.worldOf(room, token);
    if (state !== 'playing') return true;
    member.bot = new Bot(game, site.dial(room, token), tally);
    tally.games++;
    return true;
  }

  async function findGame(member: Member): Promise<void> {
    const isPassing = ({ statusCode }: ServerError): boolean =>
      statusCode === 409 || statusCode === 429 || statusCode >= 500;
    const attempt = () =>
      politely(() => look(member)).catch((error) => (isPassing(error) ? false : Promise.reject(error)));
    while (state === 'playing' && !(await attempt())) await sleep(POLL_MS, undefined, { ref: false });
  }

  function visit(member: Member, index: number): void {
    const { bot, random } = member;
    if (!bot) return;
    const nowMs = performance.now();
    if (bot.isPlaying && state === 'playing' && nowMs >= member.turnAtMs) {
      const isFirst = member.turnAtMs === 0;
      member.turnAtMs = isFirst ? nowMs + random() * thinkMs : Math.max(member.turnAtMs + thinkMs, nowMs);
      if (!isFirst) bot.play(turn, index, random);
    }
    bot.update();
    if (!bot.ending) return;
    if (!['left', 'expelled', 'timeout'].includes(bot.ending.reason))
      throw new ServerError(403, bot.ending.reason, `${name}-${index + 1} was shut out. ${bot.ending.message}`);
    member.bot = undefined;
    findGame(member).catch(fail);
  }

  // Each bot is visited once in `lookMs`, and they are spread evenly over that time. A crowd that is too large for
  // its processor looks less often. Visits get as long as the sockets and requests have just had, so neither starves the other.
  let [visited, owed, lastMs, restedAtMs] = [0, 0, performance.now(), performance.now()];
  const timer = setInterval(() => {
    const nowMs = performance.now();
    owed = Math.min(count, owed + (count * (nowMs - lastMs)) / lookMs);
    lastMs = nowMs;
    const untilMs = nowMs + Math.max(SLICE_MS, nowMs - restedAtMs);
    try {
      for (; owed >= 1 && performance.now() < untilMs; owed--, visited = (visited + 1) % count)
        visit(members[visited]!, visited);
    } catch (error) {
      fail(error);
    }
    restedAtMs = performance.now();
  }, SLICE_MS);

  function stop(): void {
    state = 'stopped';
    clearInterval(timer);
    for (const { bot } of members) bot?.close();
  }

  for (const member of members) findGame(member).catch(fail);
  return {
    failed,
    stop,
    stats() {
      const { waited: _, ...rest } = tally;
      const playing = members.filter(({ bot }) => bot?.isPlaying).length;
      return { playing, ...rest, medianWaitMs: waits.percentile(50), p99WaitMs: waits.percentile(99) };
    },
    async settle(mostMs = SETTLE_MS) {
      if (state === 'playing') state = 'settling';
      const endMs = performance.now() + mostMs;
      while (members.some(({ bot }) => bot?.isWaiting) && performance.now() < endMs) await sleep(SLICE_MS);
    },
  };
}
