import { gather, term, type Kit, type Simulation, type StartColumns } from './kit.js';

const SIGHT = 50;
const AURA = 12;
const ARCHER = 1;
const HEALER = 2;

/** battle.sgl as one fused pass over each unit's neighbours. */
export function battlePeer(kit: Kit, start: StartColumns<'player' | 'kind' | 'x' | 'y'>): Simulation {
  const count = start.x.length;
  const capacity = count + 1;
  const fresh = { health: new Float64Array(count).fill(100), cooldown: new Int32Array(count) };
  const units = kit.table({ ...start, ...fresh }, capacity);
  const { player, kind, x, y, health, cooldown } = units.columns;
  const effect = () => new Float64Array(capacity);
  const [stepX, stepY, damage, heal, reload] = [effect(), effect(), effect(), effect(), effect()];
  const near = kit.neighbours(capacity, SIGHT);

  function walk(i: number, dx: number, dy: number, speed: number): void {
    const length = Math.sqrt(dx * dx + dy * dy);
    if (length === 0) return;
    stepX[i] = term((dx / length) * speed);
    stepY[i] = term((dy / length) * speed);
  }

  function healAround(px: number, py: number, side: number): void {
    const { rows, runs } = near;
    for (let run = 0, last = near.find(px, py, AURA); run < last; run += 2) {
      for (let k = runs[run]!, end = runs[run + 1]!; k < end; k++) {
        const j = rows[k]!;
        if (Math.abs(x[j]! - px) <= AURA && Math.abs(y[j]! - py) <= AURA && player[j] === side) heal[j] = 2;
      }
    }
  }

  function decide(i: number): void {
    const { rows, runs } = near;
    const px = x[i]!,
      py = y[i]!,
      side = player[i]!;
    let foes = 0,
      foeX = 0,
      foeY = 0,
      foeHealth = 0;
    let friends = 0,
      friendX = 0,
      friendY = 0,
      friendHealth = 0;
    let closest = -1,
      least = Infinity;
    for (let run = 0, last = near.find(px, py, SIGHT); run < last; run += 2) {
      for (let k = runs[run]!, end = runs[run + 1]!; k < end; k++) {
        const j = rows[k]!;
        const dx = x[j]! - px;
        const dy = y[j]! - py;
        if (Math.abs(dx) > SIGHT || Math.abs(dy) > SIGHT) continue;
        // Health is always a multiple of a half, so it needs no rounding.
        if (player[j] === side) {
          friends++;
          friendX += term(x[j]!);
          friendY += term(y[j]!);
          friendHealth += health[j]!;
        } else {
          foes++;
          foeX += term(x[j]!);
          foeY += term(y[j]!);
          foeHealth += health[j]!;
          const distance = Math.sqrt(dx * dx + dy * dy);
          if (distance < least || (distance === least && j < closest)) {
            least = distance;
            closest = j;
          }
        }
      }
    }
    if (foeHealth > 1.25 * friendHealth) {
      walk(i, px - foeX / foes, py - foeY / foes, 1);
    } else if (kind[i] === HEALER) {
      walk(i, friendX / friends - px, friendY / friends - py, 0.5);
      healAround(px, py, side);
    } else if (foes > 0) {
      if (least > (kind[i] === ARCHER ? 30 : 3)) walk(i, x[closest]! - px, y[closest]! - py, 0.5);
      else if (cooldown[i] === 0) {
        damage[closest]! += kind[i] === ARCHER ? 3.5 : 8;
        reload[i] = 4;
      }
    }
  }

  return {
    tick() {
      const ids = units.ids();
      near.build(ids, x, y);
      for (const column of [stepX, stepY, damage, heal, reload]) column.fill(0);
      for (let k = 0; k < count; k++) decide(ids[k]!);
      for (let k = 0; k < count; k++) {
        const i = ids[k]!;
        x[i]! += stepX[i]!;
        y[i]! += stepY[i]!;
        health[i] = Math.min(Math.max(health[i]! - damage[i]! + heal[i]!, 1), 100);
        cooldown[i] = Math.max(cooldown[i]! - 1, reload[i]!);
      }
    },
    state: () => gather(units.ids(), [player, kind, x, y, health, cooldown]),
  };
}
