import { gather, term, type Kit, type Simulation, type StartColumns, type Table } from './kit.js';

const SIGHT = 15;
const BITE = 2;
const ROOM = 10;
/** Columns are sized once, for a population this many times the start's. */
const MAX_GROWTH = 2.5;
const SPARE_ROWS = 100;

/** `life` is a sheep's age or a wolf's energy. */
type Field = 'x' | 'y' | 'vx' | 'vy' | 'life';
type Herd = Table<Field | 'key'>;

interface Birth {
  readonly herd: Herd;
  readonly parentKey: number;
  readonly x: number;
  readonly y: number;
  readonly vx: number;
  readonly vy: number;
  readonly life: number;
}

function birthFrom(herd: Herd, i: number, life: number): Birth {
  const { key, x, y, vx, vy } = herd.columns;
  const turnedX = 0.6 * vx[i]! - 0.8 * vy[i]!;
  const turnedY = 0.8 * vx[i]! + 0.6 * vy[i]!;
  return { herd, parentKey: key[i]!, x: x[i]!, y: y[i]!, vx: turnedX, vy: turnedY, life };
}

function inKeyOrder(herd: Herd): Float64Array[] {
  const { key, x, y, vx, vy, life } = herd.columns;
  const ids = Array.from(herd.ids()).sort((a, b) => key[a]! - key[b]!);
  return gather(ids, [x, y, vx, vy, life]);
}

/** predators.sgl. Ids are reused, so each animal also has a key, which settles ties and the order of births. */
export function predatorsPeer(
  kit: Kit,
  side: number,
  sheepStart: StartColumns<Field>,
  wolfStart: StartColumns<Field>,
): Simulation {
  const capacity = Math.ceil((sheepStart.x.length + wolfStart.x.length) * MAX_GROWTH) + SPARE_ROWS;
  let lastKey = 0;
  const herdOf = (start: StartColumns<Field>): Herd =>
    kit.table({ ...start, key: new Int32Array(start.x.length).map(() => ++lastKey) }, capacity);
  const [flock, pack] = [herdOf(sheepStart), herdOf(wolfStart)];
  const [sheep, wolf] = [flock.columns, pack.columns];
  const near = kit.neighbours(capacity, SIGHT);
  /** By sheep: the least key of a wolf that bites it, or 0. By wolf: the sheep that it bites, or -1. */
  const [eater, bitten] = [new Int32Array(capacity), new Int32Array(capacity)];

  function wrap(value: number): number {
    return value < 0 ? value + side : value < side ? value : value - side;
  }

  function crowdAt(px: number, py: number): number {
    const { rows, runs } = near;
    const { x, y } = sheep;
    let count = 0;
    for (let run = 0, last = near.find(px, py, ROOM); run < last; run += 2) {
      for (let k = runs[run]!, end = runs[run + 1]!; k < end; k++) {
        const dx = x[rows[k]!]! - px;
        const dy = y[rows[k]!]! - py;
        count += Number(Math.sqrt(dx * dx + dy * dy) <= ROOM);
      }
    }
    return count;
  }

  function hunt(i: number): void {
    const { rows, runs } = near;
    const { x, y, key } = sheep;
    const px = wolf.x[i]!,
      py = wolf.y[i]!;
    let prey = -1,
      least = SIGHT;
    for (let run = 0, last = near.find(px, py, SIGHT); run < last; run += 2) {
      for (let k = runs[run]!, end = runs[run + 1]!; k < end; k++) {
        const j = rows[k]!;
        const distance = Math.sqrt((x[j]! - px) * (x[j]! - px) + (y[j]! - py) * (y[j]! - py));
        if (distance < least || (distance === least && (prey < 0 || key[j]! < key[prey]!))) {
          least = distance;
          prey = j;
        }
      }
    }
    wolf.x[i] = wrap(px + (prey < 0 ? wolf.vx[i]! : least && term((x[prey]! - px) / least)));
    wolf.y[i] = wrap(py + (prey < 0 ? wolf.vy[i]! : least && term((y[prey]! - py) / least)));
    bitten[i] = least <= BITE ? prey : -1;
    if (least <= BITE && (eater[prey] === 0 || wolf.key[i]! < eater[prey]!)) eater[prey] = wolf.key[i]!;
  }

  /** Returns those that starve. */
  function feedWolves(ids: ArrayLike<number>): number[] {
    const { key, life } = wolf;
    const dead = [];
    for (let k = 0; k < ids.length; k++) {
      const i = ids[k]!;
      const meal = bitten[i]! >= 0 && eater[bitten[i]!] === key[i] ? 12 : 0;
      if ((life[i]! += meal - 1 - (life[i]! >= 60 ? 30 : 0)) <= 0) dead.push(i);
    }
    return dead;
  }

  /** Returns those that are eaten or old. */
  function moveSheep(ids: ArrayLike<number>): number[] {
    const { x, y, vx, vy, life } = sheep;
    const dead = [];
    for (let k = 0; k < ids.length; k++) {
      const i = ids[k]!;
      x[i] = wrap(x[i]! + vx[i]! * 0.5);
      y[i] = wrap(y[i]! + vy[i]! * 0.5);
      if (++life[i]! >= 100 || eater[i] !== 0) dead.push(i);
      eater[i] = 0;
    }
    return dead;
  }

  function deliver(birth: Birth): void {
    const { key, x, y, vx, vy, life } = birth.herd.columns;
    const i = birth.herd.add();
    if (i >= capacity) throw new Error(`The animals outgrew their ${capacity} rows. Raise MAX_GROWTH.`);
    key[i] = ++lastKey;
    x[i] = birth.x;
    y[i] = birth.y;
    vx[i] = birth.vx;
    vy[i] = birth.vy;
    life[i] = birth.life;
  }

  return {
    tick() {
      const [sheepIds, wolfIds] = [flock.ids(), pack.ids()];
      const births: Birth[] = [];
      near.build(sheepIds, sheep.x, sheep.y);
      for (let k = 0; k < sheepIds.length; k++) {
        const i = sheepIds[k]!;
        if (sheep.life[i]! % 20 === 19 && crowdAt(sheep.x[i]!, sheep.y[i]!) <= 4) births.push(birthFrom(flock, i, 0));
      }
      for (let k = 0; k < wolfIds.length; k++) {
        const i = wolfIds[k]!;
        if (wolf.life[i]! >= 60) births.push(birthFrom(pack, i, 30));
        hunt(i);
      }
      pack.remove(feedWolves(wolfIds));
      flock.remove(moveSheep(sheepIds));
      births.sort((a, b) => a.parentKey - b.parentKey).forEach(deliver);
    },
    state: () => [...inKeyOrder(flock), ...inKeyOrder(pack)],
  };
}
