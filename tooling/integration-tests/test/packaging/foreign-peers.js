// A user's program: two peers play a simulation that is no Tercio world, over a bad network.
import { peerSession } from '@tercio/net-sync';
import { simulatedNetwork } from '@tercio/net-sync/simulated';

const { counterGame } = await import(process.argv[2]);
const network = simulatedNetwork({ seed: 1, delayMs: 100, loss: 0.2 });
const peers = { 1: 'left', 2: 'right' };
const games = [counterGame(), counterGame()];
const sessions = games.map((game, i) =>
  peerSession(game, { player: i + 1, peers, transport: network.transport(peers[i + 1]), clock: network }),
);
for (let frame = 0; frame < 200; frame++) {
  if (frame === 50) sessions[0].send('Add', { amount: 5 });
  if (frame === 60) sessions[1].send('Add', { amount: 7 });
  network.advance(16);
  for (const session of sessions) session.update();
}
console.log(JSON.stringify(games.map(({ simulation }) => simulation.snapshot().total)));
