import type { DataRecord } from '@tercio/core';
import type { View } from '@tercio/core/bitecs';
import type { World as Ecs } from 'bitecs';
import type { Remote } from 'comlink';
import type { workbenchWorker } from '../workbench/worker.js';
import type { Files, Frame, NewGame, Outcome, SaveInfo, State } from './state.js';

export interface ClientEvents {
  /** A part that did not change is the same object as before, so compare with `===`. */
  state(state: State, before: State): void;
  /** After `update` has shown a frame. */
  frame(frame: Frame): void;
  /** A sentence for the player about trouble that no call caused, such as an autosave that failed. */
  notice(message: string): void;
}

/** What the worker does for the page. Calls run in the order made. A rejection's message is fit to show to the player. */
export interface Controls {
  /** Begins a battle under the present files, and leaves any match. */
  newGame(options?: NewGame): Promise<Outcome>;
  /** Begins a battle of another game. */
  openFiles(files: Files): Promise<Outcome>;
  /**
   * Goes on with these files replaced, or deleted where null. Scripts take effect at once; starts and maps at the next
   * `newGame`. The interface is only kept: check it first. With `restart`, the same battle begins again under them.
   */
  apply(changes: Readonly<Record<string, string | null>>, options?: { readonly restart?: boolean }): Promise<Outcome>;
  /** Gives up a hosted match, if `Match.canResign`. */
  resign(): Promise<void>;

  setPaused(paused: boolean): Promise<void>;
  /** From 1/8 to 16. */
  setSpeed(speed: number): Promise<void>;
  /** Pauses, and runs this many ticks, or one. */
  step(ticks?: number): Promise<void>;
  /**
   * Pauses at the nearest tick of `Frame.history`. A later call overtakes one that is still on its way. From there the
   * game plays as it did, until a command or an edit replaces its future.
   */
  seek(tick: number): Promise<void>;
  hash(): Promise<{ readonly tick: number; readonly hash: string }>;

  /** Saves the battle and its files in this browser. */
  save(name: string): Promise<SaveInfo>;
  /** Loads a save, paused. */
  load(id: string): Promise<void>;
  deleteSave(id: string): Promise<void>;
  /** Reads `State.saves` again, to see other tabs' too. */
  refreshSaves(): Promise<void>;

  /** The whole history as a file. Name it `*.tercio-replay`. */
  saveReplay(): Promise<Blob>;
  /** Plays a replay from its start. `State.replay` tells how it ends. */
  loadReplay(file: Blob): Promise<void>;
}

export interface Client extends Controls {
  readonly state: State;
  /** Lasts as long as the client. */
  readonly ecs: Ecs;
  /**
   * Absent before the first frame. An entity stays with its row through rollbacks, so keep a selection as a component.
   * A new battle or a new schema closes it and brings another.
   */
  readonly view: View | undefined;
  /** The frame that the view shows. */
  readonly frame: Frame | undefined;
  /** The functions of the workbench's worker side. */
  readonly workbench: Remote<ReturnType<typeof workbenchWorker>>;

  /** Returns a function that stops the listener. */
  on<Name extends keyof ClientEvents>(name: Name, listener: ClientEvents[Name]): () => void;
  /**
   * Call it every animation frame. If a frame has come, it calls `before` while the view still shows the old one, updates
   * the view and returns the frame. The worker sends no other until then, and plays on meanwhile.
   */
  update(before?: (frame: Frame) => void): Frame | undefined;
  /** Gives the local player's command, naming rows by their keys in the view. While paused it waits for the next tick. */
  send(name: string, args: DataRecord): void;

  /** Fetches the game beside the page. Then it joins the match that the address names, or begins a battle with these options. */
  start(options?: NewGame): Promise<Outcome>;
  /** `openFiles` for what an `<input type="file" webkitdirectory>` gives. */
  openFolder(files: Iterable<File>): Promise<Outcome>;
  /** Waits for another player in a battle of the game beside the page, unedited. Resolves with the link for them. */
  invite(options?: NewGame): Promise<string>;
  close(): void;
}
