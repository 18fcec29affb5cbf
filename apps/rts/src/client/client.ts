import type { Snapshot } from '@tercio/core';
import { mirror, type View } from '@tercio/core/bitecs';
import { createWorld as createEcs } from 'bitecs';
import { transfer, wrap, type Endpoint } from 'comlink';
import type { HostApi } from '../worker/api.js';
import { invitationIn, linkTo, roomIn, type Invitation } from './address.js';
import type { Client, ClientEvents, Controls } from './api.js';
import { gameFilesAmong } from './folder.js';
import { FIRST_STATE, type Frame, type Outcome, type Push, type State } from './state.js';

/** What the client needs of the page around it. */
export interface Page {
  /** Rejects if the worker dies. */
  readonly failed: Promise<never>;
  address(): string;
  setAddress(address: string): void;
  close(): void;
}

const CONTROLS = [
  ...['newGame', 'openFiles', 'apply', 'resign', 'setPaused', 'setSpeed', 'step', 'seek', 'hash'],
  ...['save', 'load', 'deleteSave', 'refreshSaves', 'saveReplay', 'loadReplay'],
] as readonly (keyof Controls)[];

const schemaOf = ({ enums, tables }: Snapshot): string =>
  JSON.stringify([
    enums,
    tables.map(({ name, global, fields }) => [name, global, fields.map((f) => [f.name, f.type])]),
  ]);

export function connect(endpoint: Endpoint, page: Page): Client & { autosave(): void } {
  const host = wrap<HostApi>(endpoint);
  const ecs = createEcs();
  const listeners = { state: new Set(), frame: new Set(), notice: new Set() } as {
    readonly [Name in keyof ClientEvents]: Set<ClientEvents[Name]>;
  };
  let state = FIRST_STATE;
  let view: View | undefined;
  let shown: Frame | undefined;
  let waiting: Frame | undefined;

  const watched = <Result>(call: Promise<Result>): Promise<Result> =>
    new Promise((resolve, reject) => (call.then(resolve, reject), page.failed.catch(reject)));
  const notify = (message: string): void => listeners.notice.forEach((listener) => listener(message));
  const report = ({ message }: Error): void => notify(message);
  page.failed.catch(report);

  function change(changes: Partial<State>): void {
    const before = state;
    state = { ...state, ...changes };
    // Neither a finished match nor a new battle should be joined again by a reload.
    const isLinkSpent = before.match?.kind === 'link' && state.match?.phase !== 'waiting';
    if (isLinkSpent || (before.match && !state.match)) page.setAddress(page.address().replace(/#.*/, ''));
    for (const listener of listeners.state) listener(state, before);
  }

  endpoint.addEventListener('message', (event) => {
    const push = (event as MessageEvent<Push>).data;
    if (push.kind === 'state') change(push.changes);
    else if (push.kind === 'frame') waiting = { ...push.frame, game: state.game! };
    else if (push.kind === 'notice') notify(push.message);
  });

  function update(before?: (frame: Frame) => void): Frame | undefined {
    const [frame, last] = [waiting, shown];
    if (!frame) return undefined;
    before?.(frame);
    [waiting, shown] = [undefined, frame];
    const { snapshot, change, net } = frame;
    const isNewView = change === 'game' || (change === 'program' && schemaOf(snapshot) !== schemaOf(last!.snapshot));
    const spent = last?.snapshot.tables[0]?.keys.buffer as ArrayBuffer | undefined;
    void host.taken(spent && transfer(spent, [spent]));
    if (view && !isNewView) view.update(snapshot);
    else {
      view?.close();
      view = mirror(snapshot, ecs, { identify: net && ((_, key) => shown!.ids?.get(key) ?? key) });
    }
    for (const listener of listeners.frame) listener(frame);
    return frame;
  }

  async function meet(invitation: Invitation, link: string): Promise<Outcome> {
    const outcome = await watched(host.meet(invitation, link));
    if (!outcome.ok) throw new Error(`The match cannot begin. ${outcome.problems[0]!.message}`);
    return outcome;
  }

  const call =
    (name: keyof Controls) =>
    (...args: unknown[]) =>
      watched((host[name] as (...args: unknown[]) => Promise<unknown>)(...args));

  return {
    ...(Object.fromEntries(CONTROLS.map((name) => [name, call(name)])) as unknown as Controls),
    ecs,
    update,
    workbench: host.workbench as unknown as Client['workbench'],
    get state() {
      return state;
    },
    get view() {
      return view;
    },
    get frame() {
      return shown;
    },
    on(name, listener) {
      listeners[name].add(listener);
      return () => void listeners[name].delete(listener);
    },
    send: (name, args) => void host.send(name, args, shown?.ids).catch(report),
    autosave: () => void host.autosave(),
    openFolder: async (files) => watched(host.openFolder(gameFilesAmong(files))),
    async start(options) {
      const address = page.address();
      const room = roomIn(address);
      if (room !== undefined) return watched(host.enter(room, address));
      const fetched = await watched(host.fetchGame(address));
      if (!fetched.ok) return fetched;
      try {
        const invitation = invitationIn(address);
        if (invitation) return await meet(invitation, address);
      } catch (error) {
        report(error as Error);
      }
      return watched(host.newGame(options));
    },
    async invite(options = {}) {
      const [room, seed] = [crypto.getRandomValues(new Uint32Array(3)), crypto.getRandomValues(new Uint32Array(1))[0]!];
      const invitation = {
        room: Array.from(room, (word) => word.toString(36)).join(''),
        options: { ...options, seed: options.seed ?? seed },
      };
      const link = linkTo(page.address(), invitation);
      await meet(invitation, link);
      page.setAddress(link);
      return link;
    },
    close: page.close,
  };
}
