import type { ChangeNote, TickResult, World } from '@tercio/core';
import type { Game } from '../client/state.js';
import type { Engine } from './engine.js';
import type { History, Keyframe } from './history.js';
import { winnerIn } from './play.js';

/** A world that moves along a history. */
export class Playhead {
  world: World;
  game: Game;
  winner: number | undefined;
  private engine: Engine;

  constructor(engine: Engine, world: World, game: Game, winner?: number) {
    this.engine = engine;
    this.world = world;
    this.game = game;
    this.winner = winner;
  }

  static async at({ snapshot, game, winner }: Keyframe, engine: Engine): Promise<Playhead> {
    return new Playhead(engine, await engine.resume(game.program, snapshot), game, winner);
  }

  keyframe(): Keyframe {
    return { snapshot: this.world.snapshot(), game: this.game, winner: this.winner };
  }

  async jumpTo({ snapshot, game, winner }: Keyframe, engine = this.engine): Promise<void> {
    if (game.program === this.game.program && engine === this.engine) this.world.restore(snapshot);
    else {
      const world = await engine.resume(game.program, snapshot);
      this.world.close();
      this.world = world;
    }
    Object.assign(this, { game, winner, engine });
  }

  async adopt(game: Game): Promise<readonly ChangeNote[]> {
    const notes = game.program === this.game.program ? [] : await this.world.changeProgram(game.program);
    this.game = game;
    return notes;
  }

  /** Runs a tick with the commands that the history has for it, and applies the edits that followed. */
  async advance(history: History): Promise<TickResult> {
    const result = this.world.step(history.commandsAt(this.world.tick));
    this.winner ??= winnerIn(result.events);
    for (const game of history.entries.get(this.world.tick)?.edits ?? []) await this.adopt(game);
    return result;
  }
}
