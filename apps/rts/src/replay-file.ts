// The format of replays, and of saves, which are replays of no ticks. docs/formats.md describes it.
import { decodeSnapshot, type DataRecord, type Snapshot } from '@tercio/core';
import { unsealRecord } from '@tercio/core/storage';

export const REPLAY_FORMAT = 'tercio-replay';
export const REPLAY_VERSION = 1;
export const REPLAY_BYTES = 512 << 20;

/** New text by path, and null for a file that is deleted. */
export type Changes = Readonly<Record<string, string | null>>;

export type Input =
  | { readonly tick: number; readonly files: Changes }
  | { readonly tick: number; readonly sender: number; readonly name: string; readonly args: DataRecord };

export interface Recording<Options> {
  readonly format: typeof REPLAY_FORMAT;
  readonly version: number;
  readonly files: Readonly<Record<string, string>>;
  /** What turns `files` back into those that were opened. */
  readonly original: Changes;
  readonly options: Options;
  readonly winner?: number;
  readonly inputs: readonly Input[];
  readonly end: { readonly tick: number; readonly hash: string };
}

export const isRecord = (value: unknown): value is Readonly<Record<string, unknown>> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function changed(files: Readonly<Record<string, string>>, changes: Changes): Record<string, string> {
  return Object.fromEntries(
    Object.entries({ ...files, ...changes }).filter((entry): entry is [string, string] => entry[1] !== null),
  );
}

const isChanges = (value: unknown): boolean =>
  isRecord(value) && Object.values(value).every((text) => text === null || typeof text === 'string');

function isWhole({ files, original, options, inputs, end }: Recording<unknown>, first: number): boolean {
  if (![files, original].every(isChanges) || ![options, end].every(isRecord) || !Array.isArray(inputs)) return false;
  const ticks = [first, ...inputs.map((input) => input?.tick), end.tick];
  const isInput = (input: Input): boolean =>
    'files' in input ? isChanges(input.files) && input.tick > first : typeof input.name === 'string';
  return ticks.every((tick, i) => Number.isSafeInteger(tick) && !(tick < ticks[i - 1])) && inputs.every(isInput);
}

/** `snapshot` is the first state. `what` begins the message of an error, as `This replay`. */
export function readRecording<Options>(
  bytes: Uint8Array,
  what: string,
): { data: Recording<Options>; snapshot: Snapshot } {
  const record = unsealRecord<Recording<Options>>(bytes);
  if ('flaw' in record) throw new Error(`${what} ${record.reason}.`);
  const { data, attachment } = record;
  if (data?.format !== REPLAY_FORMAT) throw new Error(`${what} is another kind of Tercio record.`);
  if (data.version > REPLAY_VERSION)
    throw new Error(`${what} has format version ${data.version}, and this Tercio reads up to ${REPLAY_VERSION}.`);
  const snapshot = decodeSnapshot(attachment);
  if (data.version !== REPLAY_VERSION || !isWhole(data, snapshot.tick))
    throw new Error(`${what} is damaged: its files or inputs are malformed.`);
  return { data, snapshot };
}
