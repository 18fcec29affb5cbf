import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { openDatabase } from '../src/index.js';
import { handClock } from './lobby-rig.js';
import { newDatabase, PASSWORD, tallyOf, testServer, until, visitor } from './rig.js';

/** Ana has beaten Zoë, who is an operator. Ana has added 1 and 2 in the world, and 5 in a match that is going on. */
function firstDatabase() {
  const database = newDatabase();
  fs.copyFileSync(path.join(import.meta.dirname, 'fixtures/version-1.db'), database.slice('sqlite:'.length));
  return database;
}

test("the first version's database opens, with its accounts, ratings, samples, world and match", async () => {
  const server = await testServer({ database: firstDatabase(), world: true, clock: handClock() });
  const signIn = async (name) =>
    visitor(server.url, (await server.stranger.call('POST /api/session', { name, password: PASSWORD })).body.token);
  const [ana, zoe] = [await signIn('Ana'), await signIn('Zoë')];
  const { leaders } = (await ana.call('GET /api/leaderboard')).body;
  expect(leaders).toMatchObject([
    { name: 'Ana', points: 1138 },
    { name: 'Zoë', points: 927 },
  ]);
  const { id } = (await ana.call('GET /api/history')).body.games.find(({ change }) => change);
  expect((await zoe.call(`GET /api/streams/operators/games/${id}/samples.csv`)).body).toContain('tercio.tick-time');

  const { world, match } = (await ana.call('GET /api/rooms')).body;
  const games = [await ana.play(world), await ana.play(match)];
  await until(() => games.every(tallyOf));
  expect(games.map((game) => tallyOf(game).total)).toEqual([3, 5]);
});

test('a database that a later server has changed is refused', async () => {
  const database = firstDatabase();
  const { sql, close } = await openDatabase(database);
  await sql.insertInto('tercio_migrations').values({ name: '999-later', timestamp: '2099-01-01' }).execute();
  await close();
  await expect(testServer({ database })).rejects.toThrow(/newer.*999-later.*Upgrade/);
});
