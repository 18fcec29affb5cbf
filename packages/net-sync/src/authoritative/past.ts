import type { DataRecord, GameTypes, Snapshot, World } from '@tercio/core';
import type { Command } from '@tercio/core/network';

/**
 * For each command that aims at something: given the command and the world as its sender saw it, the arguments that it
 * should run with. The arguments are as the client sent them, unchecked; if this throws, the command is refused. `past`
 * is a copy, which may be read, or stepped to ask it a question in SGL.
 */
export type Compensation<Types extends GameTypes = GameTypes> = {
  readonly [Name in keyof Types['commands']]?: (
    command: Command & { readonly args: Types['commands'][Name] },
    past: World<Types>,
  ) => Types['commands'][Name];
};

/** The last few states, for lag compensation. */
export class Past {
  private readonly world: World;
  private readonly compensation: Compensation;
  private readonly mostTicks: number;
  private readonly states: Snapshot[] = [];
  private shown: Snapshot | undefined;

  /** `world` is a spare one of the game's program. */
  constructor(world: World, compensation: Compensation, mostTicks: number) {
    this.world = world;
    this.compensation = compensation;
    this.mostTicks = mostTicks;
    world.subscribe(() => (this.shown = undefined));
  }

  /** Call it with the state in which each tick begins. */
  remember(state: Snapshot): void {
    if (this.states.push(state) > this.mostTicks + 1) this.states.shift();
  }

  /** A tick further back than the limit gives the oldest state, and one that has not come gives the newest. */
  argumentsOf(command: Command, seenTick: number): DataRecord {
    const answer = Object.hasOwn(this.compensation, command.name) && this.compensation[command.name];
    if (!answer) return command.args;
    const state = this.states.findLast(({ tick }) => tick <= seenTick) ?? this.states[0]!;
    if (state !== this.shown) this.world.restore(state);
    this.shown = state;
    return answer(command, this.world);
  }

  close(): void {
    this.world.close();
  }
}
