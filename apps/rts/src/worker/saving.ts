import type { SaveInfo } from '../client/state.js';
import { encodeSave } from './recording.js';
import { newSaveId, SAVE_LIMITS, type Saves } from './saves.js';
import type { Solo } from './solo.js';

export const AUTOSAVE_MS = 30_000;

interface Listener {
  listed(saves: readonly SaveInfo[]): void;
  notice(message: string): void;
}

/** A battle's own autosave. `mark` tells how far the battle had come. */
interface Autosave {
  readonly solo: Solo;
  readonly id: string;
  readonly release: () => void;
  mark: string;
  atMs: number;
  hasFailed: boolean;
}

const markOf = ({ world, inputs }: Solo): string => `${world.tick} ${inputs}`;

/** When and how a battle is saved. The state is copied at once, and the game goes on while it is written. */
export class Saving {
  readonly saves: Saves;
  private readonly listener: Listener;
  private autosave: Autosave | undefined;

  constructor(saves: Saves, listener: Listener) {
    this.saves = saves;
    this.listener = listener;
  }

  async refresh(): Promise<void> {
    this.listener.listed(await this.saves.list());
  }

  async save(solo: Solo, given: string): Promise<SaveInfo> {
    const name = String(given ?? '').trim();
    if (name === '' || name.length > SAVE_LIMITS.nameLength)
      throw new Error(`A save needs a name of 1 to ${SAVE_LIMITS.nameLength} characters.`);
    const info = await this.write(solo, { id: newSaveId(), name, isAutosave: false });
    await this.refresh();
    return info;
  }

  /** From now on it is this battle that is autosaved, in a slot of its own. */
  follow(solo: Solo | undefined): void {
    this.autosave?.release();
    const id = newSaveId();
    this.autosave = solo && {
      solo,
      id,
      release: this.saves.hold(id),
      mark: markOf(solo),
      atMs: performance.now(),
      hasFailed: false,
    };
  }

  async autosaveIfDue(): Promise<void> {
    if (this.autosave && performance.now() - this.autosave.atMs >= AUTOSAVE_MS) await this.autosaveIfChanged();
  }

  /** A battle that was only glanced at must not push out the autosaves of those that were played. */
  async autosaveIfPlayed(): Promise<void> {
    if (this.autosave?.solo.inputs) await this.autosaveIfChanged();
  }

  private async autosaveIfChanged(): Promise<void> {
    const autosave = this.autosave!;
    const { solo, id } = autosave;
    autosave.atMs = performance.now();
    if (solo.state.replay || autosave.mark === markOf(solo)) return;
    autosave.mark = markOf(solo);
    try {
      await this.write(solo, { id, name: 'Autosave', isAutosave: true });
      await this.saves.pruneAutosaves();
      await this.refresh();
      autosave.hasFailed = false;
    } catch (error) {
      if (!autosave.hasFailed) this.listener.notice(`The battle was not autosaved. ${(error as Error).message}`);
      Object.assign(autosave, { mark: '', hasFailed: true });
    }
  }

  private async write(solo: Solo, label: Pick<SaveInfo, 'id' | 'name' | 'isAutosave'>): Promise<SaveInfo> {
    const info = { ...label, savedAtMs: Date.now(), tick: solo.world.tick, scenario: solo.game.options.scenario };
    await this.saves.write(info, encodeSave(solo));
    return info;
  }
}
