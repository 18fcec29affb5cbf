import type { Outcomes, WinRates } from '../../src/monitoring/shapes.js';
import { call, streamUrl } from '../shared/api.js';
import { card, element, note, table, type Child } from '../shared/dom.js';
import { scenarioTitle } from '../shared/format.js';
import type { You } from '../shared/shell.js';

const HEADINGS = ['#Games', '#Draws', '', '#Won'];

function cellsOf({ games, wins, draws }: Outcomes, className = ''): Child[] {
  const rate = `${Math.round((100 * wins) / games)}%`;
  return [games, draws, element('progress', { max: games, value: wins, className, ariaHidden: 'true' }), rate];
}

export async function winRateCards(audience: string, { offers }: You): Promise<HTMLElement[]> {
  const { sides, mixes } = await call<WinRates>(`GET ${streamUrl(audience)}/win-rates`);
  const bySide = sides.map((side) => [
    scenarioTitle(offers, side.scenario),
    `Side ${side.team}`,
    ...cellsOf(side, `side-${side.team}`),
  ]);
  const byMix = mixes.map((army) => [army.mix, ...cellsOf(army)]);
  return [
    card(
      'Win rate by side',
      sides.length > 0 ? table(['Scenario', 'Side', ...HEADINGS], bySide) : note('No match has finished yet.'),
    ),
    card(
      'Win rate by army mix',
      mixes.length > 0 ? table(['Army', ...HEADINGS], byMix) : note('This stream has no army mixes.'),
    ),
  ];
}
