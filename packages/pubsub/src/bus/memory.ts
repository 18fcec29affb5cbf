import { TercioError } from '@tercio/core';
import { mixDraw } from '@tercio/core/executor';
import { checkBusMessage, checkBusPattern, type Bus } from '@tercio/core/network';

/** Chances from 0 to 1, drawn for each message at each subscription. */
export interface Mishaps {
  readonly loss?: number;
  /** The chance that a message is held back behind those that are waiting, and again when its turn comes. */
  readonly reordering?: number;
}

export interface MemoryHubOptions extends Mishaps {
  /** The same seed and calls give the same deliveries. */
  readonly seed?: number;
  /** Messages wait for `deliver`, where otherwise they come in a microtask. */
  readonly manual?: boolean;
}

/** Joins buses in one process. It loses nothing unless asked to. */
export interface MemoryHub {
  connect(): Bus;
  /** Delivers what is waiting, and what that causes, until nothing is. */
  deliver(): void;
  setMishaps(mishaps: Mishaps): void;
}

interface Listener {
  readonly receive: (bytes: Uint8Array, subject: string) => void;
  ended: boolean;
}

/** Patterns, a word at each level. */
interface Branch {
  readonly listeners: Set<Listener>;
  readonly next: Map<string, Branch>;
}

const newBranch = (): Branch => ({ listeners: new Set(), next: new Map() });

function gather(branch: Branch | undefined, words: readonly string[], depth: number, found: Listener[]): void {
  if (!branch) return;
  if (depth === words.length) return branch.listeners.forEach((listener) => found.push(listener));
  gather(branch.next.get(words[depth]!), words, depth + 1, found);
  gather(branch.next.get('*'), words, depth + 1, found);
  gather(branch.next.get('>'), words, words.length, found);
}

function prune(branch: Branch, words: readonly string[], listener: Listener): void {
  if (words.length === 0) return void branch.listeners.delete(listener);
  const child = branch.next.get(words[0]!)!;
  prune(child, words.slice(1), listener);
  if (child.listeners.size + child.next.size === 0) branch.next.delete(words[0]!);
}

function checked({ loss = 0, reordering = 0 }: Mishaps): Required<Mishaps> {
  if (loss >= 0 && loss <= 1 && reordering >= 0 && reordering < 1) return { loss, reordering };
  throw new TercioError(`Expected a loss from 0 to 1 and a reordering below 1, but got ${loss} and ${reordering}.`, {
    code: 'usage',
  });
}

export function memoryHub({ seed = 0, manual = false, ...initial }: MemoryHubOptions = {}): MemoryHub {
  const root = newBranch();
  let mishaps = checked(initial);
  let waiting: { listener: Listener; subject: string; bytes: Uint8Array }[] = [];
  let next = 0;
  let scheduled = false;
  let draws = 0;
  const happens = (chance: number): boolean => chance > 0 && mixDraw(seed, draws++) < chance;

  function schedule(): void {
    if (manual || scheduled || waiting.length === 0) return;
    scheduled = true;
    queueMicrotask(deliver);
  }

  function deliver(): void {
    try {
      while (next < waiting.length) {
        const message = waiting[next++]!;
        if (happens(mishaps.reordering)) waiting.push(message);
        else if (!message.listener.ended) message.listener.receive(message.bytes, message.subject);
        // Two parties may answer each other for as long as they like, so what is done is let go on the way.
        if (next * 2 >= waiting.length) [waiting, next] = [waiting.slice(next), 0];
      }
    } finally {
      scheduled = false;
      schedule();
    }
  }

  function connect(): Bus {
    const stops = new Set<() => void>();
    let closed = false;
    return {
      publish(subject, bytes) {
        checkBusMessage(subject, bytes);
        if (closed) return;
        const found: Listener[] = [];
        gather(root, subject.split('.'), 0, found);
        for (const listener of found) if (!happens(mishaps.loss)) waiting.push({ listener, subject, bytes });
        schedule();
      },
      subscribe(pattern, receive) {
        checkBusPattern(pattern);
        if (closed) return () => {};
        const [words, listener] = [pattern.split('.'), { receive, ended: false }];
        let branch = root;
        for (const word of words) branch = branch.next.get(word) ?? branch.next.set(word, newBranch()).get(word)!;
        branch.listeners.add(listener);
        const stop = (): void => {
          listener.ended = true;
          if (stops.delete(stop)) prune(root, words, listener);
        };
        stops.add(stop);
        return stop;
      },
      flush: async () => !closed,
      async close() {
        closed = true;
        for (const stop of stops) stop();
      },
    };
  }

  return { connect, deliver, setMishaps: (changed) => void (mishaps = checked(changed)) };
}
