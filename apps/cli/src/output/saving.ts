import type { ChangeNote } from '@tercio/core';
import type { Recovery, SaveEvent } from '@tercio/core/storage';
import { located, startOf, type Terminal } from '../report.js';

function describeNote(note: ChangeNote): string {
  if (note.kind === 'renamed') return `renamed ${note.was} to ${note.name}`;
  return note.kind === 'converted' ? `converted ${note.name} from ${note.was}` : `${note.kind} ${note.name}`;
}

/** Such as ": added Unit.mana", or nothing. */
export const describeChange = (notes: readonly ChangeNote[]): string =>
  notes.length > 0 ? `: ${notes.map(describeNote).join(', ')}` : '';

export function warn({ stderr }: Terminal, store: string, message: string): void {
  stderr.write(`${located(startOf(store), `warning: ${message}`)}\n`);
}

export function reportRecovery(terminal: Terminal, store: string, recovery: Recovery | undefined): void {
  for (const warning of recovery?.warnings ?? []) warn(terminal, store, warning);
}

/** A saver that stops is not reported here: it ends the run with its error. */
export function reportSaveEvent(terminal: Terminal, store: string, event: SaveEvent): void {
  if (event.kind === 'stalled') warn(terminal, store, `${event.error.message} Trying again.`);
  if (event.kind === 'checkpointFailed') warn(terminal, store, `A checkpoint failed. ${event.error.message}`);
  if (event.kind === 'resumed') terminal.stderr.write(`Saving to ${store} again.\n`);
}
