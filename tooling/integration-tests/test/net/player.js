// A player in a process of its own: `player.js MODE URL`. It sends its parent its state once both have moved.
import { createWorld } from '@tercio/core';
import { authoritativeClient, peerSession, sequencerClient } from '@tercio/net-sync';
import { relayRoom, webSocketClient } from '@tercio/net-sync/node';
import { shipsIn, skirmish } from './rig.js';

const MOVES = 20;
const [mode, url] = process.argv.slice(2);
const world = await createWorld(skirmish, { seed: 7 });
const line = mode === 'peer' ? await relayRoom(url, { room: 'test' }) : { transport: webSocketClient(url) };
const connect = { peer: peerSession, sequencer: sequencerClient, authoritative: authoritativeClient }[mode];
const session = connect(world, { ...line, clock: { nowMs: () => performance.now() }, joinArgs: { secret: 'x' } });
const reports = [];
let [moves, movedAtTick, isDone] = [0, 0, false];

/** An authoritative client hears of no commands, but sees both ships move. */
function finalState() {
  if (mode !== 'authoritative') {
    const lastMoves = reports.flatMap(({ commands = [] }) => commands).filter(({ args }) => args.stamp === MOVES);
    return lastMoves.length === 2 ? world.snapshot() : undefined;
  }
  const snapshot = session.confirmed();
  return moves === MOVES && shipsIn(snapshot).filter(({ pos }) => pos[1] > 0).length === 2 ? snapshot : undefined;
}

setInterval(() => {
  reports.push(...session.update());
  if (isDone || world.count('Ship') < 2) return;
  if (moves < MOVES && session.tick > movedAtTick) {
    [moves, movedAtTick] = [moves + 1, session.tick];
    session.send('Hold', { held: [0, moves < MOVES ? 0.001 * moves : 0], firing: true, stamp: moves });
  }
  const snapshot = finalState();
  if (snapshot) process.send({ player: session.player, snapshot, reports });
  isDone = snapshot !== undefined;
}, 4);
process.on('disconnect', () => process.exit());
