import path from 'node:path';
import { createWorld, type World, type WorldData } from '@tercio/core';
import { loadStart, openGame } from '@tercio/game-files';
import { diskFiles } from '@tercio/game-files/node';
import { bsp } from '@tercio/index-bsp';
import { navigation, type Point } from '@tercio/navigation';
import { GAME_FOLDER } from '@tercio/rts';
import * as compiler from '@tercio/sgl-lang';
import { executorFor } from './tercio.js';

/** These ticks are not timed, since the first compile much and the frontier's raise every army. */
const WARM_UP_TICKS = 20;
const FRONTIER_ARMY = 20;
const TICKS_BETWEEN_ORDERS = 100;
const ORDER_PACES = 150;
/** In tiles: the middle of the field, and how far from it two companies of the largest armies stand in sight of each other. */
const [MIDDLE, FACE_TO_FACE] = [32, 5.7];

export interface Battle {
  readonly scenario: 'start' | 'met' | 'frontier';
  readonly units: number;
  readonly threads: number;
  readonly ticks: number;
  readonly stretchTicks: number;
}

export interface Stretch {
  readonly meanMs: number;
  readonly longestMs: number;
  readonly attacks: number;
}

/** Three Banners without its march. */
function drawnTogether(data: WorldData): WorldData {
  const companies = (data.CompanySketch as readonly { at: Point }[]).map((company) => {
    const [x, y] = company.at;
    return { ...company, at: [MIDDLE + Math.sign(x - MIDDLE) * FACE_TO_FACE, y] };
  });
  return { ...data, CompanySketch: companies };
}

/** Each player of the frontier in turn sends its whole army on a raid, a golden angle round from the last. */
function raiders(world: World): () => void {
  const armies = new Map<number, { key: number; pos: Point }[]>();
  return () => {
    if (world.tick % TICKS_BETWEEN_ORDERS === WARM_UP_TICKS) {
      armies.clear();
      for (const { key, player, pos } of world.rows('Unit')) {
        if (!armies.has(player as number)) armies.set(player as number, []);
        armies.get(player as number)!.push({ key, pos: pos as Point });
      }
    }
    for (const [player, army] of armies) {
      if ((player + world.tick) % TICKS_BETWEEN_ORDERS !== 0) continue;
      const [[x, y], angle] = [army[0]!.pos, 2.4 * (player + world.tick / TICKS_BETWEEN_ORDERS)];
      const to = [x + ORDER_PACES * Math.cos(angle), y + ORDER_PACES * Math.sin(angle)];
      world.send(player, 'AttackMove', { units: army.map(({ key }) => key), to, queue: false });
    }
  };
}

export async function playBattle({ scenario, units, threads, ticks, stretchTicks }: Battle): Promise<Stretch[]> {
  const isFrontier = scenario === 'frontier';
  const functions = [...bsp(), ...navigation];
  const start = path.join(GAME_FOLDER, isFrontier ? 'scenarios/frontier.xml' : 'start.xml');
  const game = openGame(diskFiles, GAME_FOLDER, { compiler, functions, start });
  const world = await createWorld(game.program, { seed: 1, functions, executor: executorFor({ threads }) });
  loadStart(world, game, {
    adjust: (data) => ({
      ...(scenario === 'met' ? drawnTogether(data) : data),
      Battle: { ...(data.Battle as object), units: isFrontier ? FRONTIER_ARMY : units },
    }),
  });
  if (isFrontier) for (let player = 1; player <= units / FRONTIER_ARMY; player++) world.send(player, 'Join', {});
  const giveOrders = isFrontier ? raiders(world) : undefined;
  while (world.tick < WARM_UP_TICKS) world.step();

  const stretches = Array.from({ length: ticks / stretchTicks }, () => {
    let [totalMs, longestMs, attacks] = [0, 0, 0];
    for (let i = 0; i < stretchTicks; i++) {
      giveOrders?.();
      const beganMs = performance.now();
      const { events } = world.step();
      const tickMs = performance.now() - beganMs;
      [totalMs, longestMs] = [totalMs + tickMs, Math.max(longestMs, tickMs)];
      attacks += events.filter(({ name }) => name === 'Shot' || name === 'Blow').length;
    }
    return { meanMs: totalMs / stretchTicks, longestMs, attacks };
  });
  world.close();
  return stretches;
}
