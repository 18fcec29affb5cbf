// A player in a process of its own: `player.js MODE URL`. It sends its parent its state once both have made their last move.
import { createWorld } from '@tercio/core';
import { authoritativeClient, peerSession, sequencerClient } from '@tercio/net-sync';
import { relayRoom, webSocketClient } from '@tercio/net-sync/node';
import { skirmish } from './rig.js';

const MOVES = 20;
const [mode, url] = process.argv.slice(2);
const world = await createWorld(skirmish, { seed: 7 });
const line = mode === 'peer' ? await relayRoom(url, { room: 'test' }) : { transport: webSocketClient(url) };
const connect = { peer: peerSession, sequencer: sequencerClient, authoritative: authoritativeClient }[mode];
const session = connect(world, { ...line, clock: { nowMs: () => performance.now() }, joinArgs: { secret: 'x' } });
const reports = [];
let [moves, movedAtTick, restingFrom, isDone] = [0, 0, Infinity, false];

setInterval(() => {
  reports.push(...session.update());
  const ships = world.rows('Ship');
  if (ships.length < 2) return;
  if (moves < MOVES && session.tick > movedAtTick) {
    [moves, movedAtTick] = [moves + 1, session.tick];
    session.send('Hold', { held: [0, moves < MOVES ? 0.25 : 0], firing: true, stamp: moves });
  }
  const hasLast = ({ args }) => args.stamp === MOVES;
  const finished = reports.flatMap(({ commands = [] }) => commands).filter(hasLast).length;
  if (finished === 2 || (mode === 'authoritative' && moves === MOVES)) restingFrom = Math.min(restingFrom, session.tick);
  if (isDone || session.confirmedTick < restingFrom) return;
  const snapshot = mode === 'authoritative' ? session.confirmed() : world.snapshot();
  process.send({ player: session.player, snapshot, reports });
  isDone = true;
}, 4);
process.on('disconnect', () => process.exit());
