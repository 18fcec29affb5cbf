// Ratings and streams, on each database.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { temporaryPostgres } from '@tercio/persist-postgres/testing';
import { beforeAll, describe, expect, test } from 'vitest';
import { findProgram } from '../../../tooling/integration-tests/test/support/programs.js';
import { readMonitorPlan, sampleSave, storeReplay } from '../src/index.js';
import { pruneSamples } from '../src/monitoring/store.js';
import { insertMatch } from '../src/rooms/match-records.js';
import { handClock, SKIRMISH, startMatch, suiteCleanUp, victory } from './lobby-rig.js';
import { newDatabase, testServer, until } from './rig.js';

const initdb = findProgram('postgres', "the lobby's tests on PostgreSQL");
const BUILT = new URL('../dist/index.js', import.meta.url).href;
const standingOf = async (player) => (await player.call('GET /api/lobby')).body.you.standing;
const recordsOf = (...players) =>
  Promise.all(players.map((player) => standingOf(player).then(({ mu, games }) => [mu.toFixed(4), games])));
const ONE_GAME = [
  ['27.6354', 1],
  ['22.3646', 1],
];

describe.each(['SQLite', ...(initdb ? ['PostgreSQL'] : [])])('on %s', (kind) => {
  const [clock, whenDone] = [handClock(), suiteCleanUp()];
  let database,
    server,
    signedUp = 0,
    failures = 0;
  const newPlayers = (count) => Promise.all(Array.from({ length: count }, () => server.signUp(`Player ${++signedUp}`)));
  /** A match in the tables alone, since ratings need no room. */
  async function recordMatch(teams, { details = { rated: true } } = {}) {
    const seats = teams.flatMap((team, i) => [team].flat().map(({ id }) => ({ accountId: id, team: i + 1 })));
    const match = { id: randomUUID(), scenario: null, details, createdAtMs: clock.pass(1000) };
    await insertMatch(
      server.database.sql,
      match,
      seats.map((seat, i) => ({ ...seat, player: i + 1 })),
    );
    return match;
  }
  async function play(teams, result, more) {
    const { id } = await recordMatch(teams, more);
    await server.matches.end(id, result);
    return id;
  }

  beforeAll(async () => {
    const postgres = kind === 'PostgreSQL' && (await temporaryPostgres(initdb));
    if (postgres) whenDone(() => postgres.close());
    database = postgres ? await postgres.newDatabase() : newDatabase(whenDone);
    server = await testServer({ game: SKIRMISH, database, clock }, whenDone);
    server.matches.onResult(async () => {
      if (failures-- > 0) throw new Error('The disk is full.');
    });
  });

  describe('a result', () => {
    test('counts once, though two servers each give it twice at the same moment', async () => {
      const other = await testServer({ game: SKIRMISH, database, clock });
      const players = await newPlayers(2);
      const { id } = await startMatch(server, players);
      await Promise.all([server, other, server, other].map(({ matches }) => matches.end(id, victory(1))));
      await server.matches.end(id, victory(2));
      expect(await recordsOf(...players)).toEqual(ONE_GAME);
      const { body } = await players[0].call('GET /api/history');
      expect(body.games).toMatchObject([
        { id, outcome: 'win', change: { before: { points: 1000 }, after: { points: 1138 } } },
      ]);

      // One player, in a match on each server: the second result must build on the first.
      const [a, b] = [await startMatch(server, players), await startMatch(other, players.toReversed())];
      await Promise.all([server.matches.end(a.id, victory(1)), other.matches.end(b.id, victory(2))]);
      const changes = await server.database.sql
        .selectFrom('ratingChanges')
        .selectAll()
        .where('accountId', '=', players[0].id)
        .orderBy('mu')
        .execute();
      expect(changes.map(({ muBefore }) => muBefore)).toEqual([25, changes[0].mu, changes[1].mu]);
      expect(await standingOf(players[0])).toMatchObject({ mu: changes[2].mu, games: 3, wins: 3 });
    });

    test('counts once after its transaction has failed', async () => {
      const players = await newPlayers(2);
      failures = 1;
      await play(players, victory(1));
      expect([failures, await recordsOf(...players)]).toEqual([-1, ONE_GAME]);
    });

    test('counts once after the server was killed between rating it and the commit', async () => {
      const players = await newPlayers(2);
      const { id } = await recordMatch(players);
      const script = `
        const server = await (await import(process.argv[1])).startServer(JSON.parse(process.argv[2]));
        server.matches.onResult(async (match, sql) => {
          const rated = await sql.selectFrom('ratingChanges').selectAll().where('matchId', '=', match.id).execute();
          process.kill(process.pid, rated.length === 2 ? 'SIGKILL' : 'SIGHUP');
        });
        await server.matches.end('${id}', { winningTeam: 1, reason: 'victory' });`;
      const options = JSON.stringify({ game: SKIRMISH, database, port: 0, isolation: 'none', logLevel: 'silent' });
      const { signal, stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', script, BUILT, options], {
        timeout: 100_000,
      });
      expect([signal, String(stderr)]).toEqual(['SIGKILL', '']);
      expect(await recordsOf(...players)).toEqual([
        ['25.0000', 0],
        ['25.0000', 0],
      ]);
      await server.matches.end(id, victory(1));
      expect(await recordsOf(...players)).toEqual(ONE_GAME);
    });

    test('does not count if the match is void or unrated, and a draw counts as one', async () => {
      const players = await newPlayers(2);
      await play(players, { winningTeam: null, reason: 'abandoned' });
      await play(players, victory(2), { details: null });
      expect((await standingOf(players[0])).games).toBe(0);
      await play(players, victory(null));
      expect(await standingOf(players[0])).toMatchObject({ mu: 25, games: 1, wins: 0, draws: 1 });
      const { games } = (await players[0].call('GET /api/history')).body;
      expect(games.map(({ outcome, change }) => [outcome, change !== null])).toEqual([
        ['draw', true],
        ['loss', false],
        ['void', false],
      ]);
    });

    test('is a loss for one who left a team that went on to win', async () => {
      const [stayer, leaver, ...losers] = await newPlayers(4);
      const { id } = await recordMatch([[stayer, leaver], losers]);
      await server.database.sql
        .updateTable('matchPlayers')
        .set({ forfeited: 1 })
        .where('accountId', '=', leaver.id)
        .execute();
      await server.matches.end(id, victory(1));
      const [won, left, lost] = await Promise.all([stayer, leaver, losers[0]].map(standingOf));
      expect([won.wins, won.mu > 25, lost.mu < 25]).toEqual([1, true, true]);
      expect(left).toEqual(lost);
    });

    test("is in its players' history alone, a page at a time, and on the leaderboard", async () => {
      const [champion, rival, outsider] = await newPlayers(3);
      const ids = [];
      for (let game = 0; game < 11; game++) ids.unshift(await play([champion, rival], victory(1)));
      const first = (await rival.call('GET /api/history')).body;
      const second = (await rival.call(`GET /api/history?before=${first.games.at(-1).id}`)).body;
      expect([first.hasMore, second.hasMore, [...first.games, ...second.games].map(({ id }) => id)]).toEqual([
        true,
        false,
        ids,
      ]);
      expect((await outsider.call(`GET /api/history?before=${ids[0]}&accountId=${rival.id}`)).body.games).toEqual([]);
      const { leaders } = (await outsider.call('GET /api/leaderboard')).body;
      expect([leaders[0], leaders.at(-1)]).toMatchObject([
        { name: champion.name, wins: 11 },
        { name: rival.name, games: 11 },
      ]);
    });
  });

  describe('streams', () => {
    const NAMES = [`=1+1","<b>é`, `'; DROP TABLE samples; --`];
    const ROUTES = ['games', 'games.csv', 'win-rates', 'games/ID', 'games/ID/samples.csv'];
    let operator, designer, outsider, players, id, whilePlaying;
    const read = (reader, audience, route) => reader.call(`GET /api/streams/${audience}/${route.replace('ID', id)}`);
    const statuses = (reader, audience) =>
      Promise.all(ROUTES.map(async (route) => (await read(reader, audience, route)).status));
    const namesIn = async (reader, audience) =>
      (await read(reader, audience, 'games/ID')).body.charts.map(({ name }) => name);

    beforeAll(async () => {
      operator = await server.signUp('Operator', 'operator');
      [designer, outsider] = await newPlayers(2);
      players = [await server.signUp(NAMES[0]), await server.signUp(NAMES[1])];
      await operator.call('POST /api/readers', { name: designer.name, audience: 'designers' });
      clock.pass(1000);
      ({ id } = await startMatch(server, players, { scenario: 'hill' }));
      const [first] = await Promise.all(players.map((player) => player.play(id)));
      await until(() => server.rooms.get(id).lastBeat?.tick > 8);
      await first.heard('started');
      whilePlaying = await statuses(players[0], 'players');
      first.session.send('Declare', { winner: 1 });
      await first.heard('ended');
      await server.recorder.settled();
    });

    test('are each read only by their own audience', async () => {
      const [ALL, NONE] = [Array(5).fill(200), Array(5).fill(403)];
      for (const audience of ['operators', 'designers', 'players', 'nobody', '%00']) {
        expect(await statuses(server.stranger, audience)).toEqual(Array(5).fill(401));
        expect(await statuses(outsider, audience)).toEqual(NONE);
        expect(await statuses(operator, audience)).toEqual(audience === 'operators' ? ALL : NONE);
        expect(await statuses(designer, audience)).toEqual(audience === 'designers' ? ALL : NONE);
        expect(await statuses(players[1], audience)).toEqual(audience === 'players' ? [403, 403, 403, 200, 200] : NONE);
      }
      expect(whilePlaying).toEqual([403, 403, 403, 409, 409]);
      expect((await read(players[0], 'players', 'games/world')).status).toBe(403);
      expect((await read(operator, 'operators', 'games/%00')).status).toBe(404);
      expect(await namesIn(operator, 'operators')).toEqual(['army', 'wounds', 'tercio.tick-time']);
      expect(await namesIn(designer, 'designers')).toEqual(['health', 'wounds']);
      expect(await namesIn(players[0], 'players')).toEqual(['army']);
    });

    test('are given and taken away by operators', async () => {
      const reader = { name: outsider.name, audience: 'players' };
      expect((await operator.call('POST /api/readers', { ...reader, audience: 'operators' })).body.code).toBe(
        'no-audience',
      );
      await operator.call('POST /api/readers', reader);
      expect((await operator.call('GET /api/readers')).body.readers).toMatchObject([{ name: designer.name }, reader]);
      expect(await namesIn(outsider, 'players')).toEqual(['army']);
      await operator.call('DELETE /api/readers', reader);
      expect((await read(outsider, 'players', 'games/ID')).status).toBe(403);
    });

    test('give win rates by side, and by army mix to the audiences of the mix', async () => {
      const { sides, mixes } = (await read(operator, 'operators', 'win-rates')).body;
      expect(sides.filter(({ scenario }) => scenario === 'hill')).toEqual([
        { scenario: 'hill', team: 1, games: 1, wins: 1, draws: 0 },
        { scenario: 'hill', team: 2, games: 1, wins: 0, draws: 0 },
      ]);
      expect(mixes).toEqual([
        { mix: 'Archer 100%', games: 1, wins: 0, draws: 0 },
        { mix: 'Archer 30%, Knight 70%', games: 1, wins: 1, draws: 0 },
      ]);
      expect((await read(designer, 'designers', 'win-rates')).body).toEqual({ sides, mixes: [] });
      expect((await read(designer, 'designers', 'games.csv')).body).not.toContain('Archer');
    });

    test('keep names as text, and numbers as numbers, in CSV', async () => {
      expect((await read(operator, 'operators', 'games')).body.games[0]).toMatchObject({
        id,
        players: NAMES.map((name) => ({ name })),
      });
      const samples = (await read(operator, 'operators', 'games/ID/samples.csv')).body.split('\r\n');
      expect(samples.slice(1, 4)).toEqual([
        `2,"army",1,"'=1+1"",""<b>é","Archer",1`,
        `2,"army",1,"'=1+1"",""<b>é","Knight",3`,
        `2,"army",2,"'; DROP TABLE samples; --","Archer",4`,
      ]);
      expect((await read(operator, 'operators', 'games.csv')).body).toContain(
        `,1,1,1,"'=1+1"",""<b>é","Archer 30%, Knight 70%"\r\n`,
      );
      expect((await read(designer, 'designers', 'games/ID/samples.csv')).body).toMatch(
        /\n3,"health",0,,"",-10\.0\d+\r/,
      );
    });

    test('that a crash has lost come back from the replay as they were, and mixes at the next start', async () => {
      const { sql, store } = server.database;
      const csv = async () => (await read(operator, 'operators', 'games/ID/samples.csv')).body;
      const mixes = async () => (await read(operator, 'operators', 'win-rates')).body.mixes;
      const [liveCsv, liveMixes] = [await csv(), await mixes()];
      await sql.deleteFrom('armyMixes').execute();
      await (await testServer({ game: SKIRMISH, database, clock })).recorder.settled();
      expect(await mixes()).toEqual(liveMixes);

      await until(() => !server.rooms.get(id));
      await sql.deleteFrom('samples').where('name', '=', 'wounds').execute();
      expect(await csv()).not.toBe(liveCsv);
      const plan = readMonitorPlan(server.game.opened);
      const replay = await sampleSave(plan, { store, slot: id });
      expect(await storeReplay(sql, plan, replay, { title: 'Again', slot: id, nowMs: clock.nowMs() })).toBe(id);
      expect([await csv(), await mixes()]).toEqual([liveCsv, liveMixes]);
    });

    test('of a long game are merged for a chart, whole in CSV, and cut from the oldest end', async () => {
      const { sql } = server.database;
      const samples = Array.from({ length: 5200 }, (_, i) => ({
        name: 'wounds',
        tick: 4 * (i + 1),
        player: 0,
        label: '',
        value: 1,
      }));
      clock.pass(1000);
      for (const again of [samples, samples.slice(-10)])
        server.rooms.emit('beat', 'world', { samples: again, tickMs: [], events: [], commands: 0, faults: 0 });
      await server.recorder.settled();
      const [{ ticks, series }] = (await read(designer, 'designers', 'games/world')).body.charts;
      expect([ticks.length, ticks.at(-1), new Set(series[0].values)]).toEqual([400, 20_800, new Set([13])]);
      expect((await read(designer, 'designers', 'games/world/samples.csv')).body.trim().split('\n')).toHaveLength(5201);

      const kept = async (limits) => {
        await pruneSamples(sql, ['world'], { ...server.limits, ...limits }, clock.nowMs());
        const columns = ({ fn }) => ['gameId', fn.min('tick').as('from')];
        const rows = await sql.selectFrom('samples').select(columns).groupBy('gameId').execute();
        return Object.fromEntries(rows.map(({ gameId, from }) => [gameId, from]));
      };
      expect(await kept({ samplesPerGame: 100 })).toEqual({ [id]: 2, world: 20_604 });
      expect(await kept({ samples: 101 })).toEqual({ world: 20_604 });
      clock.pass(5000);
      expect([await kept({ sampleMs: 5001 }), await kept({ sampleMs: 5000 })]).toEqual([{ world: 20_604 }, {}]);
      expect((await read(operator, 'operators', 'win-rates')).body.mixes).toHaveLength(2);
    });
  });
});
