import type { GameCharts, GamesPage, GameSummary, ReplaySummary } from '../../src/monitoring/shapes.js';
import { call, streamUrl } from '../shared/api.js';
import { ChartGrid } from '../shared/charts.js';
import { button, element, fill, note, playerName, showProblem } from '../shared/dom.js';
import { clockTime, dateTime, lineUp, scenarioTitle } from '../shared/format.js';
import type { You } from '../shared/shell.js';

const WORLD = 'world';

const isLive = ({ status }: GameSummary): boolean => status === 'waiting' || status === 'running';
const download = (href: string, label: string) => element('a', { href, className: 'button', download: '' }, label);

const aboutReplay = ({ storedAtMs, ticks, tickrate }: ReplaySummary): string =>
  `Sampled ${dateTime(storedAtMs)} · ${clockTime(ticks / tickrate)}`;

function badgeOf(game: GameSummary): HTMLElement {
  const { status, winningTeam } = game;
  if (isLive(game)) return element('span', 'badge playing', 'Live');
  if (status === 'void') return element('span', 'badge void', 'Void');
  return element('span', `badge side-${winningTeam ?? 0}`, winningTeam === null ? 'Draw' : `Side ${winningTeam}`);
}

/** The list of games, and the charts of the one that the address names, or else of the newest. */
export class GamesPanel {
  readonly list: HTMLElement;
  readonly detail: HTMLElement;
  private readonly url: string;
  private readonly you: You;
  private readonly items = element('div', 'games');
  private readonly heading = element('div', 'row');
  private readonly grid = new ChartGrid();
  private games: readonly GameSummary[] = [];
  private replays: readonly ReplaySummary[] = [];
  /** The ids after which the pages before this one ended. */
  private readonly pages: string[] = [];
  private listed = '';
  private drawn = '';

  constructor(audience: string, you: You) {
    [this.url, this.you] = [`${streamUrl(audience)}/games`, you];
    const title = element('div', 'row', element('h2', {}, 'Games'), download(`${this.url}.csv`, 'Games CSV'));
    this.list = element('section', { className: 'card', ariaLabel: 'Games' }, title, this.items);
    this.detail = element('section', { className: 'card', ariaLabel: 'Charts' }, this.heading, this.grid.element);
    addEventListener('hashchange', () => void this.refresh().catch(showProblem));
  }

  private get chosen(): string | undefined {
    return (
      /^#([\w-]+)$/.exec(location.hash)?.[1] ?? this.games[0]?.id ?? (this.you.world ? WORLD : this.replays[0]?.id)
    );
  }

  /** Says whether the list has changed. */
  async refresh(): Promise<boolean> {
    const before = this.pages.length > 0 ? `?before=${this.pages.at(-1)}` : '';
    const { games, hasMore, replays } = await call<GamesPage>(`GET ${this.url}${before}`);
    const hasChanged = this.listed !== (this.listed = JSON.stringify([games, replays]));
    [this.games, this.replays] = [games, replays];
    if (hasChanged) this.showList(hasMore);
    for (const link of this.items.querySelectorAll('a')) link.ariaCurrent = String(link.hash === `#${this.chosen}`);
    await this.showCharts().catch((error: Error) => {
      this.drawn = '';
      fill(this.heading, note(error.message));
      fill(this.grid.element);
    });
    return hasChanged;
  }

  private showList(hasMore: boolean): void {
    const { games, replays, pages, you } = this;
    const item = (id: string, title: HTMLElement, badge: HTMLElement, about: string) =>
      element('a', { href: `#${id}` }, title, badge, note(about));
    fill(
      this.items,
      you.world &&
        item(
          WORLD,
          element('span', {}, 'The persistent world'),
          element('span', 'badge playing', 'Live'),
          'Always open',
        ),
      ...games.map((game) => item(game.id, lineUp(game.players, game.winningTeam), badgeOf(game), this.about(game))),
      games.length === 0 && note('No match has been played yet.'),
      pages.length > 0 && button('Newer games', 'link', () => (pages.pop(), this.refresh())),
      hasMore && button('Older games', 'link', () => (pages.push(games.at(-1)!.id), this.refresh())),
      ...replays.map((replay) =>
        item(replay.id, playerName(replay.title), element('span', 'badge', 'Replay'), aboutReplay(replay)),
      ),
    );
  }

  private about(game: GameSummary): string {
    const length = isLive(game) ? [] : [clockTime(game.ticks / this.you.tickrate)];
    return [scenarioTitle(this.you.offers, game.scenario), dateTime(game.createdAtMs), ...length].join(' · ');
  }

  private async showCharts(): Promise<void> {
    const id = this.chosen;
    if (id === undefined) return fill(this.heading, note('Charts appear once a game has begun.'));
    const game = this.games.find((each) => each.id === id);
    const charts = await call<GameCharts>(`GET ${this.url}/${id}`);
    // Drawing again would undo a zoom, so it waits for news, and for the pointer to leave.
    const isBeingRead = this.drawn.startsWith(id) && this.grid.element.matches(':hover');
    if (id !== this.chosen || isBeingRead || this.drawn === (this.drawn = id + JSON.stringify([game, charts]))) return;
    const replay = this.replays.find((each) => each.id === id);
    const title = game
      ? lineUp(game.players, game.winningTeam)
      : id === WORLD
        ? 'The persistent world'
        : (replay?.title ?? id);
    const ending = game?.reason ? ` · ended by ${game.reason}` : '';
    fill(
      this.heading,
      element(
        'div',
        {},
        element('h3', {}, title),
        game && note(this.about(game) + ending),
        replay && note(aboutReplay(replay)),
      ),
      download(`${this.url}/${id}/samples.csv`, 'Samples CSV'),
    );
    this.grid.show(charts);
  }
}
