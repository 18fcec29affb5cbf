import type { PastGame } from '../../src/lobby/shapes.js';
import type { GameCharts } from '../../src/monitoring/shapes.js';
import { call, streamUrl } from '../shared/api.js';
import { button, card, element, fill, note, table, type Child } from '../shared/dom.js';
import { clockTime, dateTime, lineUp, pointsChange, scenarioTitle } from '../shared/format.js';
import type { You } from '../shared/shell.js';

export interface HistoryPage {
  readonly games: readonly PastGame[];
  readonly hasMore: boolean;
}

const OUTCOMES = { win: 'Won', loss: 'Lost', draw: 'Draw', void: 'Void', playing: 'Playing' };

async function review({ id, players, winningTeam }: PastGame): Promise<void> {
  const [{ ChartGrid }, charts] = await Promise.all([
    import('../shared/charts.js'),
    call<GameCharts>(`GET ${streamUrl('players')}/games/${id}`),
  ]);
  const grid = new ChartGrid();
  const dialog = element('dialog', {
    className: 'card',
    onclose: () => (grid.show({ ...charts, charts: [] }), dialog.remove()),
  });
  fill(
    dialog,
    element(
      'div',
      'row',
      element('h3', {}, lineUp(players, winningTeam)),
      button('Close', '', () => dialog.close()),
    ),
    grid.element,
  );
  document.body.append(dialog);
  dialog.showModal();
  grid.show(charts);
}

function cellsOf(game: PastGame, { offers, tickrate }: You): Child[] {
  const { outcome, change, players, player } = game;
  const { team } = players.find((each) => each.player === player)!;
  const length = outcome === 'playing' ? '' : ` · ${clockTime(game.ticks / tickrate)}`;
  return [
    element('span', `badge ${outcome}`, OUTCOMES[outcome]),
    lineUp(players.filter((each) => each.team !== team)),
    element('div', {}, scenarioTitle(offers, game.scenario), note(dateTime(game.createdAtMs) + length)),
    change ? pointsChange(change.after.points - change.before.points) : element('span', 'dim', '–'),
    game.status === 'finished' && button('Review', 'link', () => review(game)),
  ];
}

export function historyCard(first: HistoryPage, you: You): HTMLElement {
  const [list, games] = [element('div'), [] as PastGame[]];
  function add(page: HistoryPage): void {
    games.push(...page.games);
    const older = button('Older games', 'link', async () =>
      add(await call(`GET /api/history?before=${games.at(-1)!.id}`)),
    );
    const rows = games.map((game) => cellsOf(game, you));
    fill(
      list,
      rows.length > 0
        ? table(['Result', 'Against', 'Scenario', '#Rating', '#'], rows)
        : note('Your games will be listed here.'),
      page.hasMore && older,
    );
  }
  add(first);
  return card('Your games', list);
}
