import type { Fault, GameEvent, Snapshot } from '@tercio/core';
import type { Frame } from '../client/state.js';
import type { Play } from './play.js';

/** What waits for a page that takes no frames, as a hidden one does. */
const WAITING = { eventsOfOneName: 2048, refusals: 16, faults: 16 } as const;
/** Each says all that those before it do. */
const CHANGES: readonly Frame['change'][] = ['tick', 'jump', 'program', 'game'];
/** Room for a growing army, so that a buffer is not outgrown in every frame. */
const HEADROOM = 1.25;

export function columnsOf({ tables }: Snapshot): Float64Array[] {
  return tables.flatMap(({ keys, fields }) => [
    keys,
    ...fields.flatMap(({ lanes, elements }) => (elements ? [...lanes, elements] : lanes)),
  ]);
}

function packed(snapshot: Snapshot, memory: Float64Array): Snapshot {
  let used = 0;
  function copy(column: Float64Array): Float64Array {
    memory.set(column, used);
    return memory.subarray(used, (used += column.length));
  }
  const tables = snapshot.tables.map((table) => ({
    ...table,
    keys: copy(table.keys),
    fields: table.fields.map(({ lanes, elements, ...field }) => ({
      ...field,
      lanes: lanes.map(copy),
      ...(elements && { elements: copy(elements) }),
    })),
  }));
  return { ...snapshot, tables };
}

function latestOfEachName(events: readonly GameEvent[]): GameEvent[] {
  const counts = new Map<string, number>();
  const isKept = ({ name }: GameEvent) =>
    counts.set(name, (counts.get(name) ?? 0) + 1).get(name)! <= WAITING.eventsOfOneName;
  return events.toReversed().filter(isKept).reverse();
}

/** Gathers what the next frame has to tell. One frame at a time is on its way, in one buffer that later comes back. */
export class Frames {
  private change: Frame['change'] | undefined;
  private events: readonly GameEvent[] = [];
  private refusals: Frame['refusals'] = [];
  private faults: readonly Fault[] = [];
  private isAwaited = true;
  private spare: ArrayBuffer | undefined;

  mark(change: Frame['change']): void {
    if (change === 'game' || change === 'jump') this.forget();
    if (CHANGES.indexOf(change) > CHANGES.indexOf(this.change!)) this.change = change;
  }

  add({ events = [], refusals = [], faults = [] }: Partial<Pick<Frame, 'events' | 'refusals' | 'faults'>>): void {
    this.mark('tick');
    if (events.length > 0) this.events = this.events.concat(events);
    if (this.events.length > WAITING.eventsOfOneName) this.events = latestOfEachName(this.events);
    this.refusals = this.refusals.concat(refusals).slice(0, WAITING.refusals);
    this.faults = this.faults.concat(faults).slice(0, WAITING.faults);
  }

  taken(spent: ArrayBuffer | undefined): void {
    this.isAwaited = true;
    this.spare = spent;
  }

  /** Nothing unless there is news and the page has taken the last frame. */
  next(play: Play): { frame: Omit<Frame, 'game'>; buffer: ArrayBuffer } | undefined {
    const { change, events, refusals, faults, spare } = this;
    if (!change || !this.isAwaited) return undefined;
    const picture = play.picture();
    const length = columnsOf(picture.snapshot).reduce((total, column) => total + column.length, 0);
    const fits = spare && spare.byteLength >= 8 * length && spare.byteLength <= 32 * length;
    const memory = fits ? new Float64Array(spare) : new Float64Array(Math.ceil(HEADROOM * length));
    const frame = { ...picture, snapshot: packed(picture.snapshot, memory), change, events, refusals, faults };
    Object.assign(this, { change: undefined, spare: undefined, isAwaited: false });
    this.forget();
    return { frame, buffer: memory.buffer };
  }

  private forget(): void {
    this.events = this.refusals = this.faults = [];
  }
}
