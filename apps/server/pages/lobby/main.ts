import type { Leader, PastGame } from '../../src/lobby/shapes.js';
import { call } from '../shared/api.js';
import { card, element, fill, note, playerName, table } from '../shared/dom.js';
import { counted, pointsChange } from '../shared/format.js';
import { openPage, type You } from '../shared/shell.js';
import { finder } from './finder.js';
import { historyCard, type HistoryPage } from './history.js';

const LEADERS_SHOWN = 10;

function standingCard({ standing }: You, history: readonly PastGame[]): HTMLElement {
  const { points, mu, sigma, games, wins, draws } = standing;
  const last = history.find(({ change }) => change)?.change;
  const record = [counted(wins, 'win'), counted(games - wins - draws, 'loss', 'losses'), counted(draws, 'draw')];
  return card(
    'Your rating',
    element('p', 'rating', element('strong', {}, points), last && pointsChange(last.after.points - last.before.points)),
    element('p', {}, games > 0 ? record.join(' · ') : 'No rated games yet'),
    note(`Skill ${mu.toFixed(2)} ± ${sigma.toFixed(2)}. The more you play, the surer it gets.`),
  );
}

function leadersCard(leaders: readonly Leader[], { account }: You): HTMLElement {
  const rows = leaders.flatMap(({ name, points, games }, place) => {
    const isYou = name === account.name;
    if (place >= LEADERS_SHOWN && !isYou) return [];
    return [[element('span', 'dim', place + 1), element('span', isYou ? 'you' : '', playerName(name)), games, points]];
  });
  return card(
    'Leaderboard',
    rows.length > 0 ? table(['', 'Player', '#Games', '#Rating'], rows) : note('The first win takes the lead.'),
  );
}

const worldCard = (href: string): HTMLElement =>
  card(
    'The persistent world',
    element(
      'div',
      'row',
      note('It goes on while you are away, and what you own stays yours.'),
      element('a', { href, className: 'button' }, 'Enter the world'),
    ),
  );

openPage('Lobby', async (main, you) => {
  const [play, history, { leaders }] = await Promise.all([
    finder(you),
    call<HistoryPage>('GET /api/history'),
    call<{ leaders: Leader[] }>('GET /api/leaderboard'),
  ]);
  fill(
    main,
    element('div', 'column', play, you.world && worldCard(you.world), historyCard(history, you)),
    element('div', 'column', standingCard(you, history.games), leadersCard(leaders, you)),
  );
});
