import { createWorld } from '@tercio/core';
import { navigation as functions } from '@tercio/navigation';
import { compileOrThrow } from '@tercio/sgl-lang';

/** Calls every function, among doors that open at random and discs of several sizes. */
export const MAZE = compileOrThrow(
  `
class Wall { State: vec2 a, b; int owner = -1; bool open; Update: open = owner >= 0 && random() < 0.3; }
class Unit {
  State: int team; number radius, toGo; vec2 pos, goal, next, end; bool ghost;
  Effects: vec2 step : SUM;
  Update:
    pos = pos + (ghost ? step : collide(me, u in Unit where !u.ghost, u.pos, u.step, u.radius, shut()));
    toGo = pathLength(pos, goal, radius, all (w in shut() where w.owner != team));
    next = waypoint(pos, goal, radius, Wall);
    remove when random() < 0.01;
}
function shut() = all (w in Wall where !w.open);
script Unit {
  let room = SUM(u in Unit where dist(u.pos, me.pos) < 1.5, me.pos - u.pos) * 0.1;
  me.step = flow(me.pos, me.goal, me.radius, shut()) * 0.6 + room;
}
command Send(vec2 to) {
  over u in Unit where u.team == sender { set u.goal = to; set u.end = nearestReachable(u.pos, to, u.radius, shut()); }
}
start {
  spawn Wall { a = (0, 0), b = (16, 0) };
  spawn Wall { a = (16, 16), b = (0, 16) };
  over i in range(8) { spawn Wall { a = (random(), random()) * 16, b = (random(), random()) * 16, owner = i % 3 - 1 }; }
  over i in range(30) {
    spawn Unit { team = i % 2, radius = roll(3) / 5, ghost = i % 9 == 0, pos = (random(), random()) * 16, goal = (8, 8) };
  }
}`,
  { functions },
);

const orders = (tick, guess = 0) =>
  tick % 4 === 1 ? [{ sender: (tick >> 2) % 2, name: 'Send', args: { to: [(tick * 5 + guess) % 19, 3] } }] : [];
export const play = (world, ticks, guess) =>
  Array.from({ length: ticks }, () => (world.step(orders(world.tick, guess)), world.hash()));

export async function hashes(seed, executor) {
  const world = await createWorld(MAZE, { seed, functions, executor });
  const played = play(world, 12);
  world.close();
  return played;
}
