// A job travels through shared memory as doubles, which unlike JSON keep infinities, NaN and -0.

const TAG = { number: 0, constant: 1, string: 2, array: 3, object: 4 } as const;
const CONSTANTS: readonly unknown[] = [undefined, null, false, true];

/** Past this many, V8 turns an object that is built by assignment into a dictionary, which is slow to read. */
const MAX_ASSIGNED_PROPERTIES = 16;

/** Recent strings, by hash. Jobs repeat their property names, and making one anew costs more than all else in a job. */
const recent = new Array<string>(1024).fill('');

function head(words: Float64Array, at: number, tag: number, value: number): number {
  words[at] = tag;
  words[at + 1] = value;
  return at + 2;
}

/** Writes plain data. Returns the end, which may be past the last word. */
export function pack(words: Float64Array, data: unknown, at = 0): number {
  if (typeof data === 'number') return head(words, at, TAG.number, data);
  if (typeof data === 'string') {
    at = head(words, at, TAG.string, data.length);
    for (let i = 0; i < data.length; i++) words[at++] = data.charCodeAt(i);
  } else if (Array.isArray(data)) {
    at = head(words, at, TAG.array, data.length);
    for (const item of data) at = pack(words, item, at);
  } else if (typeof data === 'object' && data !== null) {
    const keys = Object.keys(data);
    at = head(words, at, TAG.object, keys.length);
    for (const key of keys) at = pack(words, (data as Record<string, unknown>)[key], pack(words, key, at));
  } else return head(words, at, TAG.constant, CONSTANTS.indexOf(data));
  return at;
}

function readString(words: Float64Array, at: number, length: number): string {
  let hash = 0;
  for (let i = 0; i < length; i++) hash = (Math.imul(hash, 31) + words[at + i]!) | 0;
  const slot = hash & (recent.length - 1);
  const known = recent[slot]!;
  let isKnown = known.length === length;
  for (let i = 0; isKnown && i < length; i++) isKnown = known.charCodeAt(i) === words[at + i];
  return isKnown ? known : (recent[slot] = String.fromCharCode(...words.subarray(at, at + length)));
}

export function unpack(words: Float64Array): unknown {
  let at = 0;
  const next = (): unknown => {
    const tag = words[at++]!;
    const value = words[at++]!;
    // An int that is read from a Float64Array stays a boxed double, and would slow every loop that it bounds.
    if (tag === TAG.number) return Object.is(value | 0, value) ? value | 0 : value;
    if (tag === TAG.constant) return CONSTANTS[value];
    if (tag === TAG.string) return readString(words, (at += value) - value, value);
    if (tag === TAG.array) {
      const items = [];
      while (items.length < value) items.push(next());
      return items;
    }
    const record: Record<string, unknown> = {};
    for (let i = 0; i < value; i++) record[next() as string] = next();
    return value <= MAX_ASSIGNED_PROPERTIES ? record : Object.fromEntries(Object.entries(record));
  };
  return next();
}
