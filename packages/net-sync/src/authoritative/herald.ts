import type { GameEvent, Origin, Program, Snapshot } from '@tercio/core';
import type { CommandMark } from '../rows/origin-names.js';
import { References } from '../rows/references.js';
import type { EncodedNote, Feed } from './feed.js';
import { encodeNote } from './patch.js';
import type { Patrons } from './patrons.js';
import type { Views, Watchers } from './views.js';

/** The feeds of each viewer who is connected. Only spectators have several. */
export type Feeds = ReadonlyMap<number, readonly Feed[]>;

export type ShowEvent = (event: GameEvent, viewer: number, usual: boolean) => boolean;

const has = (watchers: Watchers, viewer: number): boolean => watchers === 'everyone' || watchers.has(viewer);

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
    const { views, patrons, eventRows, showEvent } = this;
    const { tick } = before;
    const viewers = [...feeds.keys()];
    events.forEach((event, i) => {
      const origin = origins[i]!;
      const patron = patrons.patronOf(origin, before);
      const named = new Map<number, Watchers>();
      eventRows.map(event.name, event.args, (key) => (named.set(key, views.watchers(before, viewers, key)), key));
      const rows = [...named.values()];
      const seesAll = (viewer: number): boolean => rows.every((watchers) => has(watchers, viewer));
      const actor = origin.command ? undefined : views.watchers(before, viewers, origin.actor, origin.class);
      const isUsual = (viewer: number): boolean =>
        actor ? has(actor, viewer) : views.hidesNothing || viewer === patron || (rows.length > 0 && seesAll(viewer));
      const noteFor = (viewer: number, isPatron: boolean): EncodedNote => {
        const seen = eventRows.map(event.name, event.args, (key) => (has(named.get(key)!, viewer) ? key : undefined));
        const [name, timelessName] = [false, true].map((timeless) =>
          isPatron ? patrons.name(origin, patron, tick, mark, timeless) : 0,
        ) as [number, number];
        const shown = { ...event, args: { ...event.args, ...seen } };
        return { tick, bytes: encodeNote({ kind: 'event', tick, name, timelessName, event: shown }) };
      };
      const likely = actor ?? rows[0] ?? (views.hidesNothing ? 'everyone' : []);
      let plain: EncodedNote | undefined;
      for (const viewer of showEvent || likely === 'everyone'
        ? viewers
        : actor
          ? likely
          : new Set([patron, ...likely])) {
        const own = feeds.get(viewer);
        if (!own || !(showEvent ? showEvent(event, viewer, isUsual(viewer)) : isUsual(viewer))) continue;
        const isPatron = viewer > 0 && viewer === patron;
        const note = isPatron || !seesAll(viewer) ? noteFor(viewer, isPatron) : (plain ??= noteFor(viewer, false));
        for (const feed of own) feed.note(note);
      }
    });
  }
}
