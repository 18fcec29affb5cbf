import { createWorld, type Program } from '@tercio/core';
import { authoritativeServer, FUNCTIONS } from '../composition.js';
import { badSetting } from '../errors.js';
import type { RoomSettings } from '../room/messages.js';

const NO_NETWORK = { transport: { send: () => undefined, receive: () => [] }, clock: { nowMs: () => 0 } };

/** Tries the settings on an empty world, since otherwise a mistake in them would show only when the first match failed. */
export async function checkSettings(program: Program, settings: RoomSettings): Promise<void> {
  const trial = await createWorld({ ...program, start: [] }, { functions: FUNCTIONS });
  try {
    (await authoritativeServer(trial, { ...settings, ...NO_NETWORK })).close();
  } catch (error) {
    throw badSetting((error as Error).message);
  } finally {
    trial.close();
  }
}
