import { transportConformance } from '@tercio/core/testing';
import { peerSession, spectate } from '@tercio/net-sync';
import { webRtcRoom } from '@tercio/net-sync/webrtc';
import { counterGame } from '../counter.js';

const pause = () => new Promise((resolve) => setTimeout(resolve, 5));
const clock = { nowMs: () => performance.now() };
const enter = (url, room, spectator) => webRtcRoom(url, { room, players: 3, spectator, iceServers: [] });
const fill = (url, room) => Promise.all([0, 1, 2].map(() => enter(url, room)));

/** Returns the names of the checks that passed. */
async function conform(url) {
  const checks = transportConformance(async () => {
    const rooms = await fill(url, 'conformance');
    const [hub, ...others] = rooms;
    const spokes = others.map(({ transport }) => ({ transport, hubAddress: hub.peers[hub.player] }));
    return { hub: hub.transport, spokes, pause, close: () => rooms.forEach((room) => room.close()) };
  });
  for (const { run } of checks) await run();
  return checks.map(({ name }) => name);
}

/** Three players add their numbers. Returns the total that each has, and then a spectator's. */
async function playAndWatch(url) {
  const rooms = [...(await fill(url, 'game')), await enter(url, 'game', true)];
  const games = rooms.map(() => counterGame());
  const sessions = rooms.map((room, i) =>
    (room.player > 0 ? peerSession : spectate)(games[i], { ...room, clock, maxSpectators: 1 }),
  );
  for (const session of sessions.slice(0, 3)) session.send('Add', { amount: session.player });
  while (sessions.some(({ confirmedTick }) => confirmedTick < 20)) {
    for (const session of sessions) session.update();
    await pause();
  }
  for (const room of rooms) room.close();
  return games.map(({ simulation }) => simulation.snapshot().total);
}

globalThis.tercio = { conform, playAndWatch };
