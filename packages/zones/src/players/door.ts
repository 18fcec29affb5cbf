import type { Command, TickResult } from '@tercio/core';
import type { Bus, ZoneDoor } from '@tercio/core/network';
import { subjectOf } from '../cluster/charter.js';
import type { Course } from '../cluster/course.js';
import type { Outbox } from '../cluster/submissions.js';
import { toJson } from '../json.js';
import { ZONE_LIMITS } from '../limits.js';
import { serialOf, type Play } from './roll.js';
import { Whereabouts } from './whereabouts.js';

const COUNTS_PER_SECOND = 10;
/** Room for what a submission has beside its command. */
const ENVELOPE_BYTES = 512;
const NO_COMMAND = { name: '', args: {} };

interface DoorParts {
  readonly course: Course;
  readonly outbox: Outbox;
  readonly bus: Bus;
  readonly zone: number;
  readonly signal: AbortSignal;
  onTick(listener: (tick: TickResult) => void): () => void;
}

/** `ownerField` is the int field that says whose a row is. */
export function openDoor({ course, outbox, bus, zone, signal, onTick }: DoorParts, ownerField: string): ZoneDoor {
  const { charter, shard, roll } = course;
  const subject = subjectOf(charter, 'players');
  const whereabouts = new Whereabouts({ bus, subject, zone, positions: shard.plan.positions, ownerField, signal });
  const countTicks = Math.ceil(charter.program.tickrate / COUNTS_PER_SECOND);
  onTick(({ tick }) => {
    if (tick % countTicks === 0 && charter.areas.length > 1 && !roll.isEmpty)
      whereabouts.count(shard.peek(), (player) => roll.get(player) !== undefined);
  });

  const post = async ({ sender, name, args }: Command, play: Play): Promise<void> =>
    void (await outbox.submit(sender, name, args, play));

  // One probe is out at a time. Whoever comes meanwhile shares the next, since this one may have been ordered already.
  let current: Promise<unknown> = Promise.resolve();
  let next: Promise<void> | undefined;
  function probe(): Promise<void> {
    const sent = post({ sender: 0, ...NO_COMMAND }, { kind: 'probe' });
    [current, next] = [sent.catch(() => undefined), undefined];
    return sent;
  }

  return {
    zone,
    onTick,
    serialOf,
    snapshot: () => shard.snapshot(),
    recordOf: (player) => roll.get(player),
    homeOf: (player) => whereabouts.homeOf(player),
    catchUp: () => (next ??= current.then(probe)),
    claim: (sender, run, args) =>
      post({ sender, name: 'Join', args }, { kind: 'claim', run, from: roll.get(sender)?.run }),
    submit(command, run, serial) {
      const fits = new TextEncoder().encode(toJson(command)).length + ENVELOPE_BYTES <= ZONE_LIMITS.commandBytes;
      if (fits) return post(command, { kind: 'command', run, serial });
      return post({ sender: command.sender, ...NO_COMMAND }, { kind: 'oversized', run, serial });
    },
  };
}
