// The format of replays, and of saves, which are replays of no ticks. docs/formats.md describes it.
import { decodeSnapshot, encodeSnapshot, hashSnapshot, type DataRecord } from '@tercio/core';
import { sealRecord, unsealRecord } from '@tercio/core/storage';
import type { Files, NewGame } from '../client/state.js';
import { changed, changesBetween, type Changes } from './files.js';
import { compiled, edited, isRecord } from './games.js';
import { History } from './history.js';
import type { Solo } from './solo.js';

const FORMAT = 'tercio-replay';
export const REPLAY_VERSION = 1;
export const REPLAY_BYTES = 512 << 20;

type Input =
  | { readonly tick: number; readonly files: Changes }
  | { readonly tick: number; readonly sender: number; readonly name: string; readonly args: DataRecord };

interface Recording {
  readonly format: typeof FORMAT;
  readonly version: number;
  readonly files: Files;
  /** What turns `files` back into those that were opened. */
  readonly original: Changes;
  readonly options: NewGame;
  readonly winner?: number;
  readonly inputs: readonly Input[];
  readonly end: { readonly tick: number; readonly hash: string };
}

function encode(history: History, hash: string): Uint8Array {
  const { snapshot, game, winner } = history.origin;
  const inputs: Input[] = [];
  let { files } = game;
  for (const [tick, { edits, commands }] of history.entries) {
    // The first state is already past its own tick's edits.
    for (const edit of tick > history.first ? edits : []) {
      inputs.push({ tick, files: changesBetween(files, edit.files) });
      ({ files } = edit);
    }
    for (const command of commands) inputs.push({ tick, ...command });
  }
  const recording: Recording = {
    format: FORMAT,
    version: REPLAY_VERSION,
    files: game.files,
    original: changesBetween(game.files, game.original),
    options: game.options,
    winner,
    inputs,
    end: { tick: history.last, hash },
  };
  return sealRecord(JSON.stringify(recording), encodeSnapshot(snapshot));
}

export const encodeReplay = ({ history, endHash }: Solo): Uint8Array => encode(history, endHash);

/** The present state, with the commands that wait for its next tick. */
export function encodeSave({ world, game, head, history }: Solo): Uint8Array {
  const present = new History({ snapshot: world.peek(), game, winner: head.winner });
  for (const command of history.commandsAt(world.tick)) present.addCommand(world.tick, command);
  return encode(present, hashSnapshot(present.origin.snapshot));
}

const isChanges = (value: unknown): boolean =>
  isRecord(value) && Object.values(value).every((text) => text === null || typeof text === 'string');

function isWhole({ files, original, options, inputs, end }: Recording, first: number): boolean {
  if (![files, original].every(isChanges) || ![options, end].every(isRecord) || !Array.isArray(inputs)) return false;
  const ticks = [first, ...inputs.map((input) => input?.tick), end.tick];
  const isInput = (input: Input): boolean =>
    'files' in input ? isChanges(input.files) && input.tick > first : typeof input.name === 'string';
  return ticks.every((tick, i) => Number.isSafeInteger(tick) && !(tick < ticks[i - 1])) && inputs.every(isInput);
}

/** `what` begins the message of an error, as `This replay`. */
export function decode(bytes: Uint8Array, what: string): { history: History; hash: string } {
  const record = unsealRecord<Recording>(bytes);
  if ('flaw' in record) throw new Error(`${what} ${record.reason}.`);
  const { data, attachment } = record;
  if (data?.format !== FORMAT) throw new Error(`${what} is another kind of Tercio record.`);
  if (data.version > REPLAY_VERSION)
    throw new Error(`${what} has format version ${data.version}, and this Tercio reads up to ${REPLAY_VERSION}.`);
  const snapshot = decodeSnapshot(attachment);
  if (data.version !== REPLAY_VERSION || !isWhole(data, snapshot.tick))
    throw new Error(`${what} is damaged: its files or inputs are malformed.`);
  try {
    let game = compiled(changed(data.files, {}), changed(data.files, data.original), data.options);
    const history = new History({ snapshot, game, winner: data.winner });
    for (const { tick, ...input } of data.inputs) {
      if ('files' in input) history.addEdit(tick, game, (game = edited(game, input.files)));
      else history.addCommand(tick, input);
    }
    history.last = data.end.tick;
    return { history, hash: data.end.hash };
  } catch (cause) {
    throw new Error(`${what} holds scripts that this Tercio cannot compile. ${(cause as Error).message}`, { cause });
  }
}
