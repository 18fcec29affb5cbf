import type { ChangeNote } from '@tercio/core';
import type { Store } from '@tercio/core/storage';
import { expose, type Endpoint } from 'comlink';
import type { Files, NewGame, Outcome } from '../client/state.js';
import type { PlannerOptions, relayRoom, webSocketClient } from '../composition/simulation.js';
import { REPLAY_BYTES } from '../replay-file.js';
import { workbenchWorker } from '../workbench/worker.js';
import type { HostApi, Hook } from './api.js';
import { Engine } from './engine.js';
import { changesBetween, fetchGame, readBlobs, type Served } from './files.js';
import { begin, edited, problemsOf } from './games.js';
import { HostedMatch, hostedMatch } from './hosted-match.js';
import { LinkMatch } from './link-match.js';
import type { Play } from './play.js';
import { Playhead } from './playhead.js';
import { decode, encodeReplay } from './recording.js';
import { Saves } from './saves.js';
import { Saving } from './saving.js';
import { Solo, SOLO_PLAYER } from './solo.js';
import { Stage } from './stage.js';

/** What differs between a browser and Node. */
export interface Platform {
  readonly planner: PlannerOptions;
  readonly store: Store;
  readonly locks?: LockManager;
  readonly relayRoom: typeof relayRoom;
  readonly webSocketClient: typeof webSocketClient;
}

const NOT_SERVED =
  'Your friend would get the game that this server has, and this is another. Reload the page, or serve your folder with tercio play.';
const WITHOUT_EDITS = 'The match is played without your edits, as your friend does not have them.';

const differ = (some: Files, others: Files): boolean => Object.keys(changesBetween(some, others)).length > 0;

type Success = { readonly warnings?: readonly string[]; readonly notes?: readonly ChangeNote[] };

/** Answers a client at the other end. Returns a function that ends the battle. */
export function serveHost(endpoint: Endpoint, platform: Platform): () => Promise<void> {
  const stage = new Stage(endpoint);
  const notice = (message: string): void => stage.notice(message);
  const saving = new Saving(new Saves(platform.store, platform.locks), {
    notice,
    listed: (saves) => stage.update({ saves }),
  });
  const usualEngine = new Engine(platform.planner);
  let engine = usualEngine;
  let served: Served | undefined;
  /** The files of the last battle played alone. */
  let own: { readonly files: Files; readonly original: Files } | undefined;
  /** Grows whenever something overtakes a seek or a run of steps. */
  let errand = 0;
  stage.onTurn = () => void saving.autosaveIfDue();

  function attempt(work: () => Promise<Success>): Promise<Outcome> {
    return stage.exclusive(work).then(
      ({ warnings = [], notes = [] }) => ({
        ok: true,
        notes,
        problems: warnings.map((message) => ({ severity: 'warning', message })),
      }),
      (error: unknown) => ({ ok: false, notes: [], problems: problemsOf(error) }),
    );
  }

  function show(play: Play | undefined): void {
    void saving.autosaveIfPlayed();
    if (stage.play instanceof Solo) own = stage.play.game;
    stage.show(play);
    saving.follow(play instanceof Solo ? play : undefined);
  }

  async function newGame(files: Files, original: Files, options: NewGame = {}): Promise<Success> {
    const { world, game, faults, warnings } = await begin(engine, files, original, options);
    const solo = new Solo(stage, new Playhead(engine, world, game));
    if (game.program.commands.some(({ name }) => name === 'Join'))
      solo.history.addCommand(world.tick, { sender: SOLO_PLAYER, name: 'Join', args: {} });
    show(solo);
    stage.frames.add({ faults });
    return { warnings };
  }

  async function resume(bytes: Uint8Array, what: string): Promise<{ solo: Solo; hash: string }> {
    const { history, hash } = decode(bytes, what);
    const solo = new Solo(stage, await Playhead.at(history.origin, engine), history);
    show(solo);
    return { solo, hash };
  }

  /** Runs the work in its turn, and lets it go on until it is overtaken. */
  function longWork(work: (goesOn: () => Promise<boolean>) => Promise<void>): Promise<void> {
    const mine = errand;
    return stage.exclusive(() => work(async () => (await stage.breathe(), errand === mine)));
  }

  /** The work copies the battle in its turn, and need not hold up the next while it is written. */
  async function aside<Result>(work: () => Promise<Result>): Promise<Result> {
    const [result] = await stage.exclusive(() => [work()] as const);
    return result;
  }

  const hook: Hook = {
    get state() {
      return stage.state;
    },
    get world() {
      return (stage.play ?? stage.solo).world;
    },
    get commands() {
      return stage.play instanceof Solo ? stage.play.history.commandsAt(stage.play.world.tick) : [];
    },
    get snapshots() {
      return stage.solo.history.snapshots;
    },
    exclusive: (work) => stage.exclusive(work),
    recall: async (tick) => stage.solo.recall(tick, usualEngine),
    async setPlanner(options) {
      const { head } = stage.solo;
      const next = Object.keys(options).length === 0 ? usualEngine : new Engine({ ...platform.planner, ...options });
      await head.jumpTo(head.keyframe(), next);
      const { profile, ...others } = options;
      engine = Object.keys(others).length === 0 ? next : new Engine({ ...platform.planner, profile });
    },
    onTick: (listener) => void stage.tickListeners.add(listener),
  };

  const api: HostApi = {
    workbench: workbenchWorker(hook),
    taken: (spent) => stage.taken(spent),
    send: (name, args, ids) => stage.exclusive(() => stage.play?.send(name, args, ids)),
    fetchGame: (page) =>
      attempt(async () => {
        await saving.refresh().catch(({ message }: Error) => notice(`Saves cannot be read. ${message}`));
        served = await fetchGame(page);
        own = { files: served.files, original: served.files };
        stage.update({ canInvite: served.broker !== undefined });
        return {};
      }),

    newGame(options) {
      errand++;
      return attempt(async () => {
        const present = stage.play instanceof Solo ? stage.play.game : own;
        if (!present) throw new Error('There is no game here to play alone. Go back to the lobby, or open a folder.');
        return newGame(present.files, present.original, options);
      });
    },
    openFiles: (files) => (errand++, attempt(() => newGame(files, files))),
    openFolder: (blobs) => (errand++, attempt(() => readBlobs(blobs).then((files) => newGame(files, files)))),
    apply: (changes, { restart = false } = {}) =>
      attempt(async () => {
        const { game } = stage.solo;
        if (restart) return newGame(edited(game, changes).files, game.original, game.options);
        const notes = await stage.solo.apply(changes);
        void saving.autosaveIfPlayed();
        return { notes };
      }),

    setPaused: (paused) =>
      stage.exclusive(() => {
        stage.solo.paused = Boolean(paused);
        if (paused) void saving.autosaveIfPlayed();
      }),
    setSpeed: (speed) => stage.exclusive(() => stage.solo.setSpeed(speed)),
    step: (ticks = 1) =>
      longWork(async (goesOn) => {
        const { solo } = stage;
        solo.paused = true;
        for (let left = ticks; left > 0 && (left === ticks || (await goesOn())); left--) await solo.step();
      }),
    seek: (tick) => (
      errand++,
      longWork(async (goesOn) => void ((await goesOn()) && (await stage.solo.seek(tick, goesOn))))
    ),
    hash: () => stage.exclusive(() => ({ tick: hook.world.tick, hash: hook.world.hash() })),

    save: (name) => aside(() => saving.save(stage.solo, name)),
    autosave: () => aside(() => saving.autosaveIfPlayed()),
    refreshSaves: () => saving.refresh(),
    deleteSave: (id) => saving.saves.delete(id).then(() => saving.refresh()),
    load(id) {
      errand++;
      return stage.exclusive(async () => {
        const { solo } = await resume(await saving.saves.read(id), 'This save');
        solo.paused = true;
      });
    },
    saveReplay: () => stage.exclusive(() => new Blob([encodeReplay(stage.solo) as Uint8Array<ArrayBuffer>])),
    loadReplay(file) {
      errand++;
      return stage.exclusive(async () => {
        if (file.size > REPLAY_BYTES)
          throw new Error(`This replay is larger than the limit of ${REPLAY_BYTES >> 20} MiB.`);
        const { solo, hash } = await resume(new Uint8Array(await file.arrayBuffer()), 'This replay');
        solo.expect(hash);
      });
    },

    meet({ room, options }, link) {
      errand++;
      return attempt(async () => {
        if (!served?.broker)
          throw new Error('This server cannot bring two players together. Serve the game with tercio play.');
        const present = stage.play instanceof Solo ? stage.play.game : undefined;
        if (present && differ(present.original, served.files)) throw new Error(NOT_SERVED);
        const beginning = await begin(engine, served.files, served.files, options);
        const match = new LinkMatch(stage, beginning, link);
        show(match);
        if (present && differ(present.files, served.files)) notice(WITHOUT_EDITS);
        void match.meet(platform.relayRoom, served.broker, room);
        return beginning;
      });
    },
    async resign() {
      if (!(stage.play instanceof HostedMatch)) throw new Error('Only a hosted match can be resigned.');
      await stage.play.resign();
    },
    enter: (room, page) =>
      attempt(async () => {
        try {
          show(await HostedMatch.enter(stage, engine, platform.webSocketClient, room, page));
          return {};
        } catch (error) {
          stage.update({ match: hostedMatch(page, 'ended', (error as Error).message) });
          throw error;
        }
      }),
  };
  expose(api, endpoint);
  return () => (errand++, stage.exclusive(() => show(undefined)));
}
