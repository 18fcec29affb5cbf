import { rangeTree, tasks as treeTasks } from '@tercio/index-range-tree';

/** Places among the ints that the `late` mood shares with its test. */
export const [GO, DONE] = [0, 1];

export function scribble({ i32 }, flags) {
  i32.fill(0x40404040, 0, flags);
  i32.fill(0x40404040, flags + 2);
}

const MOODS = {
  calm() {},
  throw() {
    throw new RangeError('no more patience');
  },
  exit: () => process.exit(3),
  hang() {
    for (;;);
  },
  /** Sleeps past the deadline, until it is woken, and then ruins all the memory that it can reach. */
  late(memory, flags) {
    Atomics.wait(memory.i32, flags + GO, 0);
    scribble(memory, flags);
    Atomics.store(memory.i32, flags + DONE, 1);
    Atomics.notify(memory.i32, flags + DONE);
  },
  /** Stops the whole process, as Ctrl-Z does, with the job half done. */
  suspend({ i32 }, flags) {
    Atomics.wait(i32, flags + GO, 0, 50);
    process.getBuiltinModule('node:fs').writeSync(2, 'Suspending.\n');
    process.kill(process.pid, 'SIGSTOP');
    Atomics.wait(i32, flags + GO, 0, 50);
  },
};

/** With `threadedRows` at 0, slice 1 is always the first worker's. */
function act(memory, { mood, flags }, slice) {
  if (slice === 1) MOODS[mood](memory, flags);
}

export const tasks = { ...treeTasks, act };

/** The range tree, with a task before each probe in which a worker acts out `control.mood`. */
export function moody(control = {}) {
  const { answers } = rangeTree();
  function probe(context, ...rest) {
    const flags = context.ints(2);
    const { i32 } = context.memory;
    i32.fill(0, flags, flags + 2);
    Object.assign(control, { i32, flags });
    context.run(act, { mood: control.mood ?? 'calm', flags }, context.threads);
    answers.probe(context, ...rest);
  }
  return { name: 'moody', module: import.meta.url, tasks, answers: { ...answers, probe } };
}
