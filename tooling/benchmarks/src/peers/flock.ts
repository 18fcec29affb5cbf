import type { Moving } from '../workloads/scatter.js';
import { gather, term, type Kit, type Simulation } from './kit.js';

const VISION = 25;
const PERSONAL = 8;

/** flock.sgl as one fused pass over each bird's neighbours. */
export function flockPeer(kit: Kit, start: Moving): Simulation {
  const capacity = start.x.length + 1;
  const birds = kit.table(start, capacity);
  const { x, y, vx, vy } = birds.columns;
  const [steerX, steerY] = [new Float64Array(capacity), new Float64Array(capacity)];
  const near = kit.neighbours(capacity, VISION);

  function decide(i: number): void {
    const { rows, runs } = near;
    const px = x[i]!,
      py = y[i]!;
    let count = 0,
      sumX = 0,
      sumY = 0,
      sumVx = 0,
      sumVy = 0,
      awayX = 0,
      awayY = 0;
    for (let run = 0, last = near.find(px, py, VISION); run < last; run += 2) {
      for (let k = runs[run]!, end = runs[run + 1]!; k < end; k++) {
        const j = rows[k]!;
        const dx = px - x[j]!;
        const dy = py - y[j]!;
        const distance = Math.sqrt(dx * dx + dy * dy);
        if (distance > VISION || j === i) continue;
        count++;
        sumX += term(x[j]!);
        sumY += term(y[j]!);
        sumVx += term(vx[j]!);
        sumVy += term(vy[j]!);
        if (distance <= PERSONAL) {
          awayX += term(dx);
          awayY += term(dy);
        }
      }
    }
    steerX[i] = count && term((sumX / count - px) * 0.03) + term((sumVx / count) * 0.05) + term(awayX * 0.015);
    steerY[i] = count && term((sumY / count - py) * 0.03) + term((sumVy / count) * 0.05) + term(awayY * 0.015);
  }

  return {
    tick() {
      const ids = birds.ids();
      near.build(ids, x, y);
      for (let k = 0; k < ids.length; k++) decide(ids[k]!);
      for (let k = 0; k < ids.length; k++) {
        const i = ids[k]!;
        const headingX = vx[i]! + steerX[i]!;
        const headingY = vy[i]! + steerY[i]!;
        const length = Math.sqrt(headingX * headingX + headingY * headingY);
        x[i]! += vx[i] = length && headingX / length;
        y[i]! += vy[i] = length && headingY / length;
      }
    },
    state: () => gather(birds.ids(), [x, y, vx, vy]),
  };
}
