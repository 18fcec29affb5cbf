import { sliceStart } from '@tercio/core';
import { cursorOf, type Job } from './protocol.js';

// Each thread owns a stretch of a job's slices, and helps with the others' when its own is done. Job after job it thus
// works on the same rows, which are still in its processor's cache, and seldom touches a counter that another is using.

type Shape = Pick<Job, 'slices' | 'isDealt'>;

/** How many threads take part in a job, the caller included. */
export const teamFor = (threads: number, { slices }: Shape): number => Math.min(threads, slices);

export function openSlices(ints: Int32Array, team: number, { slices, isDealt }: Shape): void {
  for (let owner = 0; owner < team; owner++)
    Atomics.store(ints, cursorOf(owner), sliceStart(slices, owner, team) + (isDealt ? 1 : 0));
}

/** Withdraws the slices that nobody has begun. */
export function closeSlices(ints: Int32Array, team: number, { slices }: Shape): void {
  for (let owner = 0; owner < team; owner++) Atomics.store(ints, cursorOf(owner), slices);
}

/** Runs slices on this thread until none is left. */
export function takeSlices(
  ints: Int32Array,
  thread: number,
  team: number,
  { slices, isDealt }: Shape,
  runSlice: (slice: number) => void,
): void {
  if (isDealt) runSlice(sliceStart(slices, thread, team));
  for (let turn = 0; turn < team; turn++) {
    const owner = (thread + turn) % team;
    const end = sliceStart(slices, owner + 1, team);
    for (let slice; (slice = Atomics.add(ints, cursorOf(owner), 1)) < end;) runSlice(slice);
  }
}
