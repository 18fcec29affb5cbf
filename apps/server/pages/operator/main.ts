import { card, element, fill, note, showProblem } from '../shared/dom.js';
import { openPage } from '../shared/shell.js';
import { GamesPanel } from './games.js';
import { readersCard } from './readers.js';
import { winRateCards } from './win-rates.js';

const REFRESH_MS = 5000;

openPage('Monitor', async (main, you) => {
  const { streams, account } = you;
  if (streams.length === 0)
    return fill(main, card('Monitor', note('Your account may read no stream. An operator can give you one.')));
  const audience = streams.find((name) => name === new URLSearchParams(location.search).get('stream')) ?? streams[0]!;
  const tabs = streams.map((name) =>
    element(
      'a',
      { href: `?${new URLSearchParams({ stream: name })}`, ariaCurrent: name === audience ? 'page' : null },
      name,
    ),
  );
  const [games, rates] = [new GamesPanel(audience, you), element('div', 'pair')];
  fill(
    main,
    element('nav', { className: 'tabs', ariaLabel: 'Streams' }, element('span', 'note', 'Stream'), ...tabs),
    element('div', 'split', games.list, games.detail),
    rates,
    account.role === 'operator' && (await readersCard()),
  );

  // Win rates cost a pass over every match, so they are read again only when the list has changed.
  async function refresh(): Promise<void> {
    try {
      if (!document.hidden && (await games.refresh())) fill(rates, ...(await winRateCards(audience, you)));
    } catch (error) {
      showProblem(error);
    }
    setTimeout(refresh, REFRESH_MS);
  }
  await refresh();
});
