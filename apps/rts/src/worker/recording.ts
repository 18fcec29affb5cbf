// From a battle's history to a replay or a save, and back.
import { encodeSnapshot, hashSnapshot } from '@tercio/core';
import { sealRecord } from '@tercio/core/storage';
import type { NewGame } from '../client/state.js';
import { changed, readRecording, REPLAY_FORMAT, REPLAY_VERSION, type Input, type Recording } from '../replay-file.js';
import { changesBetween } from './files.js';
import { compiled, edited } from './games.js';
import { History } from './history.js';
import type { Solo } from './solo.js';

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
  const recording: Recording<NewGame> = {
    format: REPLAY_FORMAT,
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

/** `what` begins the message of an error, as `This replay`. */
export function decode(bytes: Uint8Array, what: string): { history: History; hash: string } {
  const { data, snapshot } = readRecording<NewGame>(bytes, what);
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
