import type { Client } from '../client/api.js';
import type { FieldApi } from '../field/api.js';
import type { Editor } from './editor/editor.js';

/** What the parts of the panel share. */
export interface Bench {
  readonly client: Client;
  readonly field: FieldApi;
  readonly editor: Editor;
  /** Runs the work, and tells the user if it fails. */
  attempt(work: () => unknown): Promise<void>;
  /** Disables these during a match, with the reason as their tip. */
  soloOnly(reason: string, ...controls: (HTMLButtonElement | HTMLInputElement)[]): void;
}

/** One of the tabs beside the editor. */
export interface Pane {
  readonly element: HTMLElement;
  /** Called when the pane is shown, and a few times a second while it is. A call waits for the one before. */
  refresh(): Promise<void> | void;
  hide?(): void;
}
