import { box, button, el } from './dom.js';
import { icon } from './icons.js';

const SEEN = 'tercio.seenControls';

const BASICS = [
  ['Drag', 'Select units'],
  ['Right-click', 'Move, or attack an enemy'],
  ['Wheel', 'Zoom'],
  ['Right-drag', 'Pan, as the arrows do'],
  ['Space', 'Pause'],
];
const MORE = [
  ['Shift', 'Add to the selection, or queue an order'],
  ['Double-click', 'Select all of a kind in view'],
  ['Ctrl A', 'Select everyone'],
  ['1 to 9', 'Select a squad; twice to go there'],
  ['Shift 1 to 9', 'Make the selection a squad'],
  ['Home', 'Look at the selection'],
  ['+ and −', 'Faster and slower'],
  ['Esc', 'Cancel, or open the menu'],
  ['F2', 'Workbench: edit the running game'],
];

const list = (rows: string[][]): HTMLElement =>
  el('dl', {}, ...rows.flatMap(([keys, meaning]) => [el('dt', {}, el('kbd', {}, keys)), el('dd', {}, meaning)]));

/** Browsers throw at any use of storage where the user has blocked it. The card is then shown at every visit. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** A card of the controls. A first visit shows the few that matter most. */
export function help(): { element: HTMLElement; toggle(): void } {
  const more = list(MORE);
  const showAll = button({ className: 'link' }, () => ([more.hidden, showAll.hidden] = [false, true]), 'All controls');
  const heading = el(
    'header',
    {},
    el('h2', {}, 'Controls'),
    button({ className: 'plain', ariaLabel: 'Close the controls' }, toggle, icon('close')),
  );
  const element = box('help panel', heading, list(BASICS), more, showAll);
  element.hidden = withStorage((storage) => storage.getItem(SEEN)) === '1';
  more.hidden = true;

  function toggle(): void {
    element.hidden = !element.hidden;
    [more.hidden, showAll.hidden] = [false, true];
    withStorage((storage) => storage.setItem(SEEN, '1'));
  }

  return { element, toggle };
}
