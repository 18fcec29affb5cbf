import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { relayRoom } from '@tercio/net-sync/node';
import { expect, onTestFinished, test } from 'vitest';
import { PLAY_PORT } from '../src/commands/play.js';
import { main } from '../src/main.js';
import { expectError, folderWith, ZOO } from './harness.js';

/** Returns the address that the command prints. A signal stops it after the test. */
function play(...args) {
  return new Promise<string>((resolve, reject) => {
    const code = main(['play', ...args], {
      stdout: { write: (text) => resolve(/http:\S+/.exec(text)[0]) },
      stderr: { write: reject },
    });
    onTestFinished(async () => {
      process.emit('SIGINT');
      expect(await code).toBe(0);
    });
  });
}

/** Unlike `fetch`, it sends the path as it is written. */
async function statusOf(address, path) {
  const [response] = await once(http.get(address, { path }), 'response');
  return response.resume().statusCode;
}

test('serves the isolated page, Knights and Archers and a broker on one port', async () => {
  const address = await play('--port', '0');
  const page = await fetch(address);
  const script = await fetch(new URL(/src="([^"]+\.js)"/.exec(await page.text())[1], address));
  for (const { headers } of [page, script]) {
    expect(headers.get('Cross-Origin-Opener-Policy')).toBe('same-origin');
    expect(headers.get('Cross-Origin-Embedder-Policy')).toBe('require-corp');
  }
  const { files, broker } = await (await fetch(`${address}game/manifest.json`)).json();
  expect(files).toEqual(expect.arrayContaining(['game.sgl', 'start.xml']));
  const rooms = await Promise.all(
    [1, 2].map(() => relayRoom(`${address.replace('http', 'ws')}${broker}`, { room: 'a' })),
  );
  expect(rooms.map(({ player }) => player).sort()).toEqual([1, 2]);
});

test("serves a folder's game as it is on disk, and none of its other files", async () => {
  const others = ['.env', 'keys.json', 'src/App.tsx', '.old/game.sgl', 'node_modules/a/b.sgl', '../outside.sgl'];
  const own = { 'game.sgl': ZOO, 'scenarios/a.tmx': '<tileset source="../rock.tsx"/>', 'rock.tsx': '' };
  const entries = [...others.map((file) => [file, 'secret']), ...Object.entries(own)];
  const { at } = folderWith(Object.fromEntries(entries.map(([file, text]) => [`mine/${file}`, text])));
  fs.symlinkSync(at('outside.sgl'), at('mine/link.sgl'));
  const address = await play(at('mine'), '--port', '0');
  expect((await (await fetch(`${address}game/manifest.json`)).json()).files).toEqual(Object.keys(own).sort());
  for (const file of [...others, 'link.sgl', '..%2Foutside.sgl', 'tactics.sgl', '../../index.js'])
    expect(await statusOf(address, `/game/${file}`), file).toBe(404);
  expect(await statusOf(address, '/%67ame/tactics.sgl/../../../serve/index.js')).toBe(404);
  expect(await statusOf(address, '/game/%')).toBe(400);
  fs.writeFileSync(at('mine/game.sgl'), '// é');
  expect(await (await fetch(`${address}game/game.sgl`)).text()).toBe('// é');
});

test('moves on from a usual port that is busy, but not from one that was asked for', async () => {
  const first = new URL(await play());
  const second = new URL(await play());
  expect(Number(first.port)).toBeGreaterThanOrEqual(PLAY_PORT);
  expect([first.hostname, second.port === first.port]).toEqual(['127.0.0.1', false]);
  expectError(await folderWith({}).tercio(`play --port ${first.port}`), '<command line>:1:13', 'is in use');
});

test.each([
  ['@broken', 'broken/game.sgl:1:6', 'Expected'],
  ['@zoo.sgl', 'zoo.sgl:1:1', 'The page plays a folder'],
  ['@far', 'zoo.sgl:1:1', 'only the .sgl files inside far'],
  ['--host=', '<command line>:1:13', 'Expected an address'],
])('refuses %s', async (argument, place, cause) => {
  const { tercio } = folderWith({ 'broken/game.sgl': 'class', 'zoo.sgl': ZOO, 'far/game.sgl': 'import "../zoo.sgl";' });
  expectError(await tercio(['play', argument]), place, cause);
});
