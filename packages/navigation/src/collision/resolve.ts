import { gapSquared } from '../geometry.js';
import type { Walls } from '../walls.js';
import type { Crowd } from './crowd.js';
import { Mover } from './mover.js';

/** How often each undone disc tries to close up. */
const ROUNDS = 2;

/** Whether two discs overlap when their moves end, or on the way there. */
function clash(crowd: Crowd, a: number, b: number): boolean {
  const { x, y, moveX, moveY, radius } = crowd;
  if (!crowd.isClearOf(a, x[a]! + moveX[a]!, y[a]! + moveY[a]!, b)) return true;
  const nearest = gapSquared(x[b]! - x[a]!, y[b]! - y[a]!, 0, 0, moveX[a]! - moveX[b]!, moveY[a]! - moveY[b]!);
  return Math.sqrt(nearest) < radius[a]! + radius[b]!;
}

/**
 * Undoes every move that clashes, and then every move that clashes with an undone disc, until none does. That ends, since
 * the starts are apart, and it undoes the same discs in any order. Returns a mark for each.
 */
function undoClashes(crowd: Crowd): Uint8Array {
  const undone = new Uint8Array(crowd.count);
  const pending: number[] = [];
  for (let disc = 0; disc < crowd.count; disc++) {
    if (!crowd.isMoving(disc)) continue;
    const list = crowd.neighbours(disc);
    const { lists } = crowd;
    for (let i = list + lists[list]!; i > list && !undone[disc]; i--) {
      const other = lists[i]!;
      // An earlier disc that moves and is not marked has been tried against this one already.
      if (other < disc && !undone[other] && crowd.isMoving(other)) continue;
      if (!clash(crowd, Math.min(disc, other), Math.max(disc, other))) continue;
      undone[disc] = 1;
      pending.push(disc);
    }
  }
  const undo = (disc: number): void => {
    undone[disc] = 1;
    crowd.moveX[disc] = crowd.moveY[disc] = 0;
  };
  pending.forEach(undo);
  for (const disc of pending) {
    const list = crowd.neighbours(disc);
    const { lists } = crowd;
    for (let i = list + lists[list]!; i > list; i--) {
      const other = lists[i]!;
      if (!crowd.isMoving(other) || !clash(crowd, other, disc)) continue;
      undo(other);
      pending.push(other);
    }
  }
  return undone;
}

/** The undone discs in key order, except that each comes after those that it follows, so a queue closes up in one pass. */
function leadersFirst(crowd: Crowd, undone: Uint8Array): number[] {
  const { x, y, stepX, stepY } = crowd;
  const waiting = undone.slice();
  const order: number[] = [];
  const stack: number[] = [];
  for (let first = 0; first < crowd.count; first++) {
    if (waiting[first]) stack.push(first);
    while (stack.length > 0) {
      const disc = stack[stack.length - 1]!;
      waiting[disc] = 0;
      let leader = crowd.count;
      const list = crowd.neighbours(disc);
      const { lists } = crowd;
      for (let i = list + lists[list]!; i > list; i--) {
        const other = lists[i]!;
        if (!waiting[other] || other > leader) continue;
        const towardX = x[other]! - x[disc]!;
        const towardY = y[other]! - y[disc]!;
        const isAhead = towardX * stepX[disc]! + towardY * stepY[disc]! > 0;
        if (isAhead && towardX * stepX[other]! + towardY * stepY[other]! > 0) leader = other;
      }
      if (leader < crowd.count) stack.push(leader);
      else order.push(stack.pop()!);
    }
  }
  return order;
}

/** Fills the crowd's moves. After each of the three stages but the first, discs that began apart are apart. */
export function resolve(crowd: Crowd, walls: Walls): void {
  const mover = new Mover(crowd, walls);
  for (let disc = 0; disc < crowd.count; disc++) mover.advance(disc, 0);
  const order = leadersFirst(crowd, undoClashes(crowd));
  for (let round = 0; round < ROUNDS; round++) for (const disc of order) mover.advance(disc, crowd.neighbours(disc));
}
