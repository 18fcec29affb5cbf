import type { GameEvent, Origin, Program, Snapshot } from '@tercio/core';
import type { CommandMark } from '../rows/origin-names.js';
import { References } from '../rows/references.js';
import type { EncodedNote, Feed } from './feed.js';
import { encodeNote, nameNote } from './patch.js';
import type { Patrons } from './patrons.js';
import type { Views, Watchers, WatchersOf } from './views.js';

/** The feeds of each viewer who is connected. Only spectators have several. */
export type Feeds = ReadonlyMap<number, readonly Feed[]>;

type ShowEvent = (event: GameEvent, viewer: number, usual: boolean) => boolean;

const has = (watchers: Watchers, viewer: number): boolean => watchers === 'everyone' || watchers.has(viewer);
const hasAll = (rows: readonly Watchers[], viewer: number): boolean => rows.every((watchers) => has(watchers, viewer));
const noteOf = (tick: number, event: GameEvent): EncodedNote => ({
  tick,
  bytes: encodeNote({ kind: 'event', tick, name: 0, timelessName: 0, event }),
});

/** What the events of one tick have in common. */
interface Occasion {
  readonly before: Snapshot;
  readonly mark: CommandMark;
  readonly feeds: Feeds;
  readonly viewers: readonly number[];
  readonly watchersOf: WatchersOf;
}

/** Tells of each event whoever saw the row that acted, or gave the command, or saw every row that a command's event names. */
export class Herald {
  private readonly views: Views;
  private readonly patrons: Patrons;
  private readonly eventRows: References;
  private readonly showEvent: ShowEvent | undefined;

  constructor({ events }: Program, views: Views, patrons: Patrons, showEvent: ShowEvent | undefined) {
    this.views = views;
    this.patrons = patrons;
    this.eventRows = new References(events);
    this.showEvent = showEvent;
  }

  /** `before` is the state in which the tick began. */
  announce(
    events: readonly GameEvent[],
    origins: readonly Origin[],
    before: Snapshot,
    mark: CommandMark,
    feeds: Feeds,
  ): void {
    const { eventRows } = this;
    const viewers = [...feeds.keys()];
    const keys = new Set(origins.map(({ actor }) => actor));
    for (const { name, args } of events) eventRows.map(name, args, (key) => (keys.add(key), key));
    const watchersOf = this.views.watchersOf(before, viewers, keys);
    const occasion = { before, mark, feeds, viewers, watchersOf };
    for (let i = 0; i < events.length; i++) this.tell(events[i]!, origins[i]!, occasion);
  }

  private tell(event: GameEvent, origin: Origin, { before, mark, feeds, viewers, watchersOf }: Occasion): void {
    const { patrons, eventRows, showEvent } = this;
    const { hidesNothing } = this.views;
    const { tick } = before;
    const patron = patrons.patronOf(origin, before);
    let named: Map<number, Watchers> | undefined;
    eventRows.map(event.name, event.args, (key) => ((named ??= new Map()).set(key, watchersOf(key)), key));
    const rows = named ? [...named.values()] : [];
    const actor = origin.command ? undefined : watchersOf(origin.actor, origin.class);
    const likely = actor ?? rows[0] ?? (hidesNothing ? 'everyone' : []);
    let plain: EncodedNote | undefined;
    for (const viewer of showEvent || likely === 'everyone' ? viewers : actor ? likely : new Set([patron, ...likely])) {
      const own = feeds.get(viewer);
      if (!own) continue;
      const seesAll = hasAll(rows, viewer);
      const isUsual = actor ? has(actor, viewer) : hidesNothing || viewer === patron || (rows.length > 0 && seesAll);
      if (!(showEvent ? showEvent(event, viewer, isUsual) : isUsual)) continue;
      let note = seesAll
        ? (plain ??= noteOf(tick, event))
        : noteOf(
            tick,
            this.cutDown(event, (key) => has(named!.get(key)!, viewer)),
          );
      if (viewer > 0 && viewer === patron) {
        const name = patrons.name(origin, patron, tick, mark);
        note = { tick, bytes: nameNote(note.bytes, name, patrons.name(origin, patron, tick, mark, true)) };
      }
      for (const feed of own) feed.note(note);
    }
  }

  private cutDown({ name, args }: GameEvent, isSeen: (key: number) => boolean): GameEvent {
    return { name, args: { ...args, ...this.eventRows.map(name, args, (key) => (isSeen(key) ? key : undefined)) } };
  }
}
