import type { NewGame } from './state.js';

export interface Invitation {
  readonly room: string;
  readonly options: NewGame;
}

/** All is in the fragment, which no server logs. */
export function linkTo(page: string, { room, options: { seed, scenario, start } }: Invitation): string {
  const fields = new URLSearchParams({ match: room });
  if (scenario !== undefined) fields.set('scenario', scenario);
  if (start !== undefined) fields.set('start', JSON.stringify(start));
  // The seed comes last, so that a link which is cut short is noticed.
  fields.set('seed', String(seed));
  return new URL(`#${fields}`, page).href;
}

export function invitationIn(address: string): Invitation | undefined {
  const fields = new URLSearchParams(new URL(address).hash.slice(1));
  const [room, seed, scenario, start] = ['match', 'seed', 'scenario', 'start'].map(
    (name) => fields.get(name) ?? undefined,
  );
  if (room === undefined) return undefined;
  const broken = new Error('This link to a match is not whole. Ask for it again.');
  if (!room || !/^\d{1,15}$/.test(seed ?? '')) throw broken;
  try {
    return { room, options: { seed: Number(seed), scenario, start: start && JSON.parse(start) } };
  } catch {
    throw broken;
  }
}

/** A server's lobby opens the page as `/play/?room=ID`. */
export const roomIn = (address: string): string | undefined => new URL(address).searchParams.get('room') ?? undefined;
