// Serves the page, and runs what its modes need: a broker for peers, a sequencer and an authoritative server.
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { createWorld } from '@tercio/core';
import { authoritativeServer, describeGame, sequencer } from '@tercio/net-sync';
import { broker, webSocketServer } from '@tercio/net-sync/node';
import { compileOrThrow } from '@tercio/sgl-lang';
import { preview } from 'vite';

const TURN_MS = 4;
const SEATS = [1, 2];

async function start() {
  const options = { port: { type: 'string', default: '5180' }, host: { type: 'string', default: '127.0.0.1' } };
  const { port, host } = parseArgs({ options }).values;
  if (!/^\d+$/.test(port) || port > 65_535) throw new Error(`--port must be from 0 to 65535, but got ${port}.`);
  const program = compileOrThrow(fs.readFileSync(new URL('game.sgl', import.meta.url), 'utf8'), { file: 'game.sgl' });
  const clock = { nowMs: () => performance.now() };
  const listeners = { broker: await broker({ host }) };

  const hosts = {
    sequencer: (world, ports) => sequencer(describeGame(world), ports),
    authoritative: authoritativeServer,
  };
  for (const [name, open] of Object.entries(hosts)) {
    const transport = (listeners[name] = await webSocketServer({ host }));
    const admit = () => {
      const player = SEATS.find((seat) => !server.players.includes(seat));
      return player ? { player } : { refuse: 'Two are playing here already.' };
    };
    const world = await createWorld(program, { onFault: 'keep' });
    const server = await open(world, { transport, clock, admit, rejoinMs: 3000 });
    setInterval(() => server.update(), TURN_MS);
  }

  const ports = Object.fromEntries(Object.entries(listeners).map(([name, { url }]) => [name, +new URL(url).port]));
  const files = new Map(Object.entries({ '/ports.json': ports, '/game.json': program }));
  const data = ({ url }, response, next) =>
    files.has(url)
      ? response.setHeader('Content-Type', 'application/json').end(JSON.stringify(files.get(url)))
      : next();
  const { resolvedUrls } = await preview({
    root: import.meta.dirname,
    logLevel: 'error',
    plugins: [{ name: 'data', configurePreviewServer: ({ middlewares }) => void middlewares.use(data) }],
    preview: { host, port: Number(port) },
  });
  console.log(`Open ${[...resolvedUrls.local, ...resolvedUrls.network].join(' or ')} in two tabs or windows.`);
}

start().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
