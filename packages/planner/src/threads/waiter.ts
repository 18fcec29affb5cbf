/** A sleeping thread takes some 50 µs to wake, and the gaps between a tick's jobs are mostly shorter than this spin. */
const SPIN_MS = 1;
const LOADS_PER_CLOCK_READING = 64;
/** On a busy machine a thread that spins keeps out the one that it waits for. After this many vain spins in a row it stops… */
const MAX_VAIN_SPINS = 3;
/** …and tries again once in this many waits. */
const WAITS_PER_RETRY = 32;

/**
 * A deadline runs out in this many parts, and a pause counts as one part however long it was. So a process that was
 * suspended, by Ctrl-Z, a debugger or a closed lid, does not blame its workers when it wakes.
 */
export const DEADLINE_PARTS = 10;

function spin(ints: Int32Array, place: number, value: number): boolean {
  for (const endMs = performance.now() + SPIN_MS; performance.now() < endMs;) {
    for (let i = 0; i < LOADS_PER_CLOCK_READING; i++) if (Atomics.load(ints, place) !== value) return true;
  }
  return false;
}

/** How one thread waits for another: it spins, for as long as that has been paying, and then sleeps. */
export class Waiter {
  /** Waits since a spin last paid. */
  private misses = 0;

  /** Waits until the int is no longer `value`. Returns false if the time runs out first. */
  waitForChange(ints: Int32Array, place: number, value: number, timeoutMs: number): boolean {
    const spins = this.misses < MAX_VAIN_SPINS || this.misses % WAITS_PER_RETRY === 0;
    this.misses = spins && spin(ints, place, value) ? 0 : this.misses + 1;
    for (let parts = 0; Atomics.load(ints, place) === value;) {
      if (parts === DEADLINE_PARTS) return false;
      // A wake that was meant for an earlier value does not count.
      if (Atomics.wait(ints, place, value, timeoutMs / DEADLINE_PARTS) === 'timed-out') parts++;
    }
    return true;
  }
}
