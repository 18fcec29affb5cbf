import { gather, type Kit, type Simulation } from './kit.js';

function nextState(board: Uint8Array, at: number, stride: number): number {
  const above = board[at - stride - 1]! + board[at - stride]! + board[at - stride + 1]!;
  const below = board[at + stride - 1]! + board[at + stride]! + board[at + stride + 1]!;
  // The cell's own bit turns 2 neighbours into 3, which is the whole rule with no branch.
  return Number(((above + board[at - 1]! + board[at + 1]! + below) | board[at]!) === 3);
}

/** life.sgl on a board of bytes with an empty border. No peer needs an index to find a lattice's neighbours. */
export function lifePeer(kit: Kit, width: number, start: Uint8Array): Simulation {
  const count = start.length;
  const stride = width + 2;
  const places = new Int32Array(count).map((_, i) => i);
  const across = places.map((i) => i % width);
  const down = places.map((i) => Math.floor(i / width));
  const placeOf = (x: number, y: number) => (y + 1) * stride + x + 1;
  let board = new Uint8Array(stride * (Math.ceil(count / width) + 2));

  if (kit.hasEntities) {
    const cells = kit.table({ x: across, y: down, alive: start }, count + 1);
    const { x, y, alive } = cells.columns;
    return {
      tick() {
        const ids = cells.ids();
        for (let k = 0; k < count; k++) board[placeOf(x[ids[k]!]!, y[ids[k]!]!)] = alive[ids[k]!]!;
        for (let k = 0; k < count; k++) alive[ids[k]!] = nextState(board, placeOf(x[ids[k]!]!, y[ids[k]!]!), stride);
      },
      state: () => gather(cells.ids(), [x, y, alive]),
    };
  }

  for (let i = 0; i < count; i++) board[placeOf(across[i]!, down[i]!)] = start[i]!;
  let spare = board.slice();
  return {
    tick() {
      const [old, next] = [board, spare];
      for (let y = 0; y * width < count; y++) {
        const first = placeOf(0, y);
        const end = first + Math.min(width, count - y * width);
        for (let at = first; at < end; at++) next[at] = nextState(old, at, stride);
      }
      [board, spare] = [next, old];
    },
    state: () => gather(places, [across, down, places.map((i) => board[placeOf(across[i]!, down[i]!)]!)]),
  };
}
