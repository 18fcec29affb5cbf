import { createWorld, type Executor, type TickResult, type World } from '@tercio/core';
import { replayWorld, type Place } from '@tercio/core/storage';
import { changedFiles, compiler, FUNCTIONS, memoryFiles, openGame, readRecording } from '../composition.js';
import type { MonitorPlan, Sample } from './plan.js';
import { Sampler } from './sampler.js';

/** What a live game's monitor would have taken of a recorded game, but for the tick times. */
export interface SampledReplay {
  readonly samples: readonly Sample[];
  readonly firstTick: number;
  readonly lastTick: number;
  readonly tickrate: number;
  /** Of the last state. */
  readonly hash: string;
  /** Damage that was passed over. */
  readonly warnings: readonly string[];
}

type OnTick = (world: World, result: TickResult) => Promise<void>;
type Played = { world: World; firstTick: number; warnings: readonly string[] };

async function sampled(plan: MonitorPlan, play: (onTick: OnTick) => Promise<Played>): Promise<SampledReplay> {
  const sampler = new Sampler(plan);
  try {
    const { world, ...played } = await play(async (world, result) => (await sampler.watch(world)).observe(result));
    // An edit may follow the last tick.
    (await sampler.watch(world)).finish();
    const end = { lastTick: world.tick, tickrate: world.program.tickrate, hash: world.hash() };
    world.close();
    return { samples: sampler.drain() ?? [], ...played, ...end };
  } finally {
    sampler.close();
  }
}

/** Plays a save from its oldest checkpoint. A server keeps each match as a save, whose slot is the match's id. */
export function sampleSave(plan: MonitorPlan, place: Place, executor?: Executor): Promise<SampledReplay> {
  return sampled(plan, async (onTick) => {
    const { world, recovery } = await replayWorld({ ...place, executor, functions: FUNCTIONS, onTick });
    return { world, firstTick: recovery.checkpointTick, warnings: recovery.warnings };
  });
}

function programOf(files: Readonly<Record<string, string>>) {
  try {
    return openGame(memoryFiles(files), 'game.sgl', { compiler, functions: FUNCTIONS }).program;
  } catch (cause) {
    throw new Error(`This replay holds scripts that this Tercio cannot compile. ${(cause as Error).message}`, {
      cause,
    });
  }
}

/** Plays a replay file of the game's page, under the scripts that it holds. It must end in the state that it recorded. */
export function sampleReplayFile(plan: MonitorPlan, bytes: Uint8Array, executor?: Executor): Promise<SampledReplay> {
  return sampled(plan, async (onTick) => {
    const { data, snapshot } = readRecording(bytes, 'This replay');
    let files = changedFiles(data.files, {});
    const world = await createWorld(programOf(files), { executor, functions: FUNCTIONS, onFault: 'keep' });
    const playTo = async (tick: number): Promise<void> => {
      while (world.tick < tick) await onTick(world, world.step());
    };
    try {
      world.restore(snapshot);
      for (const input of data.inputs) {
        await playTo(input.tick);
        if (!('files' in input)) world.send(input.sender, input.name, input.args);
        else {
          files = changedFiles(files, input.files);
          if (Object.keys(input.files).some((path) => path.endsWith('.sgl')))
            await world.changeProgram(programOf(files));
        }
      }
      await playTo(data.end.tick);
      if (world.hash() !== data.end.hash)
        throw new Error(
          'This replay does not end in the state that it recorded, so its samples would be of another game.',
        );
      return { world, firstTick: snapshot.tick, warnings: [] };
    } catch (error) {
      world.close();
      throw error;
    }
  });
}
