import type { ChangeNote } from '@tercio/core';
import { placed, type Outcome, type Problem } from '../../client/state.js';
import { INTERFACE_FILE } from '../../interface/parse.js';
import type { Bench } from '../bench.js';
import { button, counted, download, fill, h, link, picker, type Child } from '../dom.js';
import type { Drafts } from './drafts.js';
import { fileTabs } from './file-tabs.js';
import { zipOf } from './folder.js';

/** With more rows than this in a table, a new quadratic query is applied only when the user insists. */
const MAX_ROWS_UNASKED = 5000;
const MAX_LISTED_PROBLEMS = 30;
const CHECK_DELAY_MS = 350;
const KEYS = /Mac|iP/.test(navigator.platform) ? '⌘ ↵' : 'Ctrl ↵';
const GOES_ON = 'The battle goes on as it was.';

interface Report {
  readonly tone: 'good' | 'bad' | 'plain';
  readonly text: string;
  /** Beyond those that checking the drafts finds. */
  readonly problems?: readonly Problem[];
  readonly offer?: Child;
}

const isError = ({ severity }: Problem): boolean => severity === 'error';

const NOTES = { added: 'Added', removed: 'Removed', reset: 'Restarted', renamed: 'Renamed to', converted: 'Converted' };
const noteText = ({ kind, name }: ChangeNote): string => ` ${NOTES[kind]} ${name}.`;

/** The compiler's messages put names between backticks. */
const withCode = (text: string): Child[] =>
  text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? h('code', '', part) : part));

/** All that surrounds the editor: its tabs, the actions on files, and what came of the last action. */
export class Desk {
  readonly actions: HTMLElement;
  readonly status = h('div', 'wb-status');
  readonly tabs: ReturnType<typeof fileTabs>;
  private readonly bench: Bench;
  private readonly drafts: Drafts;
  private readonly applyButton: HTMLButtonElement;
  private report: Report | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(bench: Bench, drafts: Drafts) {
    this.bench = bench;
    this.drafts = drafts;
    this.tabs = fileTabs(bench, drafts);
    const action = (label: string, title: string, work: () => unknown) =>
      button(label, () => bench.attempt(work), { title });
    this.applyButton = action('Apply', 'Go on with this battle under the edited files', () => this.apply());
    this.applyButton.append(h('kbd', { ariaHidden: 'true' }, KEYS));
    const restart = action('Restart', 'Begin this battle again under the edited files', () =>
      this.apply({ restart: true }),
    );
    const revert = action('Revert', 'Go back to the files that the game came with', () => this.revert());
    const save = action('Download', 'Save all the files as a ZIP archive', () => download('game.zip', zipOf(drafts)));
    const [open, input] = picker('Open folder', { webkitdirectory: true, ariaLabel: 'Game folder' }, (files) =>
      bench.attempt(() => this.openFolder(files)),
    );
    open.title = 'Play a folder with a game.sgl of your own. You can also drop it on the page';
    bench.soloOnly('Both players must run the same rules.', this.applyButton, restart, revert, open);
    this.actions = h('div', 'wb-actions', this.applyButton, restart, revert, save, open, input);
  }

  /** What the editor should mark beyond the compiler's errors. */
  get otherProblems(): readonly Problem[] {
    const { problems, analysis } = this.drafts;
    return [...problems.slice(analysis.diagnostics.length), ...(this.report?.problems ?? [])];
  }

  /** A text has changed. Checking waits for a pause in the typing. */
  edited(): void {
    this.report = undefined;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.draw(), CHECK_DELAY_MS);
  }

  tell(report: Report | undefined): void {
    this.report = report;
    this.bench.editor.recheck();
    this.draw();
  }

  draw(): void {
    clearTimeout(this.timer);
    const { editor } = this.bench;
    const { unapplied, trouble } = this.drafts;
    const problems = [...this.drafts.problems, ...(this.report?.problems ?? [])];
    const { tone, text, offer } = this.report ?? this.standing(problems.filter(isError).length);
    this.applyButton.classList.toggle('wb-primary', unapplied.length > 0);
    this.tabs.draw(problems);
    const line = ({ severity, message, fix, at }: Problem) =>
      h(
        'li',
        `wb-${severity}`,
        at && link(`${at.file}:${at.line}`, () => editor.goTo(at)),
        ' ',
        ...withCode(message),
        ' ',
        fix && h('span', 'wb-dim', ...withCode(fix)),
      );
    fill(
      this.status,
      h('p', { className: `wb-${tone}`, role: 'status' }, h('span', '', text), offer),
      trouble && h('p', 'wb-bad', trouble),
      problems.length > 0 && h('ul', { ariaLabel: 'Problems' }, ...problems.slice(0, MAX_LISTED_PROBLEMS).map(line)),
    );
  }

  async apply({ restart = false, isInsisted = false } = {}): Promise<void> {
    const { drafts } = this;
    const { client, attempt } = this.bench;
    if (client.state.match) throw new Error('Edits cannot be applied during a match. They are kept for afterwards.');
    const errors = drafts.problems.filter(isError).length;
    if (errors > 0) return this.tell({ tone: 'bad', text: `Not applied: ${counted(errors, 'error')}. ${GOES_ON}` });
    const { unapplied, analysis } = drafts;
    if (unapplied.length === 0 && !restart) return this.tell({ tone: 'plain', text: 'There is no edit to apply.' });
    const changes = Object.fromEntries(unapplied.map((path) => [path, drafts.saved(path)]));
    const offer = (label: string, options: object) => button(label, () => attempt(() => this.apply(options)));

    this.tell({ tone: 'plain', text: 'Applying…' });
    const rows = Math.max(...(client.frame?.snapshot.tables.map(({ keys }) => keys.length) ?? []));
    const slow = rows > MAX_ROWS_UNASKED && !isInsisted ? await client.workbench.newQuadratics(analysis.program!) : [];
    if (slow.length > 0) {
      const text = `Not applied: with ${counted(rows, 'row')}, each tick could take seconds. ${GOES_ON}`;
      const problems = slow.map((warning): Problem => ({ severity: 'warning', ...warning }));
      return this.tell({ tone: 'bad', text, problems, offer: offer('Apply anyway', { restart, isInsisted: true }) });
    }
    const { ok, problems, notes } = await client.apply(changes, { restart });
    if (!ok) {
      const again = !restart && offer('Restart with these files', { restart: true, isInsisted });
      return this.tell({ tone: 'bad', text: `Not applied. ${GOES_ON}`, problems, offer: again });
    }
    const waits = !restart && unapplied.some((path) => !path.endsWith('.sgl') && path !== INTERFACE_FILE);
    const text = restart
      ? 'The battle has begun again under these files.'
      : `Applied.${notes.map(noteText).join('')}${waits ? ' Starts and maps take effect at the next restart.' : ''}`;
    this.tell({ tone: 'good', text });
  }

  async openFolder(files: readonly File[]): Promise<void> {
    const { client } = this.bench;
    if (client.state.match) throw new Error('Another game cannot be opened during a match.');
    this.tell({ tone: 'plain', text: 'Opening…' });
    const { ok, problems }: Outcome = await client.openFolder(files);
    if (ok) return this.tell({ tone: 'good', text: 'Your game is running.' });
    // Their places are in files that the editor does not have.
    const unlinked = problems.map((problem) => ({ ...problem, at: undefined, message: placed(problem) }));
    this.tell({ tone: 'bad', text: `That folder was not opened. ${GOES_ON}`, problems: unlinked });
  }

  private async revert(): Promise<void> {
    const { modified } = this.drafts;
    if (modified.length === 0) return this.tell({ tone: 'plain', text: 'These are the original files.' });
    if (!confirm(`Discard your edits of ${modified.join(', ')}?`)) return;
    this.drafts.revert();
    this.bench.editor.sync();
    if (this.drafts.unapplied.length > 0) await this.apply();
    else this.tell({ tone: 'good', text: 'These are the original files.' });
  }

  private standing(errors: number): Report {
    const { unapplied, modified } = this.drafts;
    if (errors > 0) return { tone: 'bad', text: `${counted(errors, 'error')}. ${GOES_ON}` };
    if (unapplied.length > 0) return { tone: 'plain', text: `Not applied yet: ${unapplied.join(', ')}.` };
    if (modified.length > 0) return { tone: 'plain', text: 'The battle is running your edits.' };
    return { tone: 'plain', text: 'These are the running rules. Change a number, and press Apply.' };
  }
}
