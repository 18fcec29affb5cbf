import type { QueueStatus } from '../../src/lobby/shapes.js';
import { call, Refused } from '../shared/api.js';
import { button, card, element, fill, note, showProblem } from '../shared/dom.js';
import { clockTime, counted } from '../shared/format.js';
import type { You } from '../shared/shell.js';

const [POLL_MS, ROUND_TRIPS] = [1000, 4];

async function measureLatency(): Promise<void> {
  for (let trip = 0, echo: string | undefined; trip <= ROUND_TRIPS; trip++)
    echo = (await call<{ challenge: string }>('POST /api/latency', { echo })).challenge;
}

/** The card that finds a match, follows the search, and leads to the match. */
class Finder {
  readonly element: HTMLElement;
  private readonly boxes: HTMLInputElement[];
  private readonly insists = element('input', { type: 'checkbox' });
  private readonly wishes: HTMLFieldSetElement;
  private readonly actions = element('div', 'row actions');
  private readonly progress = element('p', 'note');
  private state: QueueStatus['state'] | undefined;
  private timer: number | undefined;
  /** Counts requests, so that a slow answer cannot undo a later one. */
  private asked = 0;

  constructor({ offers, teams, teamSize }: You) {
    this.boxes = offers.map(({ name }) => element('input', { type: 'checkbox', value: name }));
    const tiles = offers.map(({ title, about }, i) =>
      element('label', 'offer', this.boxes[i], element('strong', {}, title), element('span', 'note', about)),
    );
    this.wishes = element(
      'fieldset',
      { hidden: offers.length < 2 },
      element('legend', 'note', 'Pick the scenarios that you would like, or none if any will do.'),
      element('div', 'offers', ...tiles),
      element('label', 'insist', this.insists, 'Only these, however long it takes'),
    );
    const format =
      teams === 2 ? `${teamSize} v ${teamSize}` : teamSize === 1 ? `${teams} players` : `${teams} teams of ${teamSize}`;
    this.element = card(`Rated match · ${format}`, this.wishes, this.actions);
  }

  async ask(route: string, body?: object): Promise<void> {
    const turn = ++this.asked;
    clearTimeout(this.timer);
    try {
      const status = await call<QueueStatus>(route, body);
      if (turn === this.asked) this.show(status, route);
    } finally {
      if (turn === this.asked && this.state !== 'idle') this.timer = setTimeout(() => this.poll(), POLL_MS);
    }
  }

  private poll(): void {
    this.ask('GET /api/queue').then(() => showProblem(undefined), showProblem);
  }

  private async find(): Promise<void> {
    await measureLatency();
    const scenarios = this.boxes.filter(({ checked }) => checked).map(({ value }) => value);
    await this.ask('POST /api/queue', { scenarios, insists: this.insists.checked }).catch((error: unknown) => {
      // Another tab got there first.
      if (error instanceof Refused && ['waiting', 'playing'].includes(error.code)) return this.ask('GET /api/queue');
      throw error;
    });
  }

  private show(status: QueueStatus, route: string): void {
    const [before, { state }] = [this.state, status];
    const wasSearching = before === 'waiting' || before === 'starting';
    this.state = state;
    if (status.state === 'waiting') {
      const { waitedMs, waiting, skill, scenarios, insists, keepsPreferences } = status;
      for (const box of this.boxes) box.checked = scenarios.includes(box.value);
      this.insists.checked = insists;
      const anywhere = scenarios.length > 0 && !keepsPreferences ? ' · any scenario' : '';
      this.progress.textContent = `${clockTime(waitedMs / 1000)} · ${counted(waiting, 'player')} waiting · skill within ${skill.toFixed(1)} of yours${anywhere}`;
    }
    if (state === before) return;
    // The rating and the history have changed.
    if (before === 'playing') return location.reload();
    this.wishes.disabled = state !== 'idle';
    const line = (text: string, ...more: HTMLElement[]) =>
      element('div', { className: 'search' }, element('strong', { role: 'status' }, text), ...more);

    if (status.state === 'playing') {
      if (wasSearching) location.assign(status.page);
      const resign = () => confirm('Resign, and take the loss?') && call(`POST /api/rooms/${status.id}/resignation`);
      const rejoin = element('a', { href: status.page, className: 'button primary' }, 'Rejoin the match');
      fill(
        this.actions,
        line(wasSearching ? 'Match found' : 'Your match is still on'),
        button('Resign', '', resign),
        rejoin,
      );
    } else if (state === 'idle') {
      const hasLapsed = wasSearching && route.startsWith('GET');
      const hint = hasLapsed ? 'The search has ended without a match.' : 'You will meet someone near your own skill.';
      fill(
        this.actions,
        note(hint),
        button('Find a match', 'primary', () => this.find()),
      );
    } else {
      const cancel = state === 'waiting' && button('Cancel', '', () => this.ask('DELETE /api/queue'));
      fill(this.actions, element('div', 'spinner'), line(cancel ? 'Searching' : 'Match found', this.progress), cancel);
    }
  }
}

export async function finder(you: You): Promise<HTMLElement> {
  const made = new Finder(you);
  await made.ask('GET /api/queue');
  return made.element;
}
