import type { NewGame, Outcome } from '../client/index.js';
import { spell } from '../field/columns.js';
import type { Scenario, Slider } from '../interface/description.js';
import { box, button, el, fill } from './dom.js';
import { icon } from './icons.js';
import { problemOf } from './notices.js';
import type { Page } from './page.js';
import { saves } from './saves.js';

const ROUND_NUMBERS = [1, 1.5, 2, 3, 4, 6, 8];

/** Round numbers that grow about evenly, so that the slider is as fine at a hundred as at a hundred thousand. */
function stopsOf({ min, max, value }: Slider, present: number): number[] {
  const round = Array.from({ length: 10 }, (_, power) => ROUND_NUMBERS.map((each) => each * 10 ** power)).flat();
  const stops = [min, max, value, present, ...round].filter(
    (stop) => Number.isInteger(stop) && stop >= min && stop <= max,
  );
  return [...new Set(stops)].sort((a, b) => a - b);
}

/** The dialog that begins, saves and loads battles. The game is paused while it is open. */
export function menu(page: Page): { element: HTMLElement; open(): void } {
  const { client, field, notices } = page;
  const [title, trouble, newBattle] = [el('h1'), el('p', { className: 'trouble', role: 'alert' }), el('section')];
  const briefing = el('p', { className: 'briefing' });
  const close = button({ className: 'plain', ariaLabel: 'Close the menu' }, () => dialog.close(), icon('close'));
  const fog = el('input', { type: 'checkbox', checked: true, onchange: () => field.liftFog(!fog.checked) });
  const body = el(
    'fieldset',
    { className: 'columns' },
    newBattle,
    saves(page, attempt, (id) => void begin(client.load(id), false)),
  );
  const dialog = el(
    'dialog',
    { className: 'menu', ariaLabel: 'Menu' },
    box('sheet', el('header', {}, title, close), briefing, body, trouble),
  );
  let resumes = false;

  async function attempt(call: Promise<unknown>): Promise<boolean> {
    trouble.textContent = '';
    try {
      const outcome = (await call) as Outcome | undefined;
      if (outcome?.ok === false) trouble.textContent = problemOf(outcome);
    } catch (error) {
      trouble.textContent = (error as Error).message;
    }
    return trouble.textContent === '';
  }

  async function begin(call: Promise<unknown>, runs: boolean): Promise<void> {
    body.disabled = true;
    const isBegun = await attempt(call);
    body.disabled = false;
    if (!isBegun) return;
    resumes = runs;
    dialog.close();
  }

  function build(): void {
    const { game, canInvite, match } = client.state;
    const description = field.scene?.description;
    const plain = (start?: string): Scenario => ({
      name: start ?? 'From the start',
      start,
      hasSlider: true,
      values: [],
    });
    const scenarios = description?.scenarios.length
      ? description.scenarios
      : [undefined, ...(game?.scenarios ?? [])].map(plain);
    const { scenario: playing, start: given } = game?.options ?? {};
    const isPlaying = ({ start, values }: Scenario): boolean =>
      start === playing &&
      values.every(({ global, field, value }) => String(given?.[global]?.[field]) === String(value));
    let chosen = scenarios.findLast(isPlaying) ?? scenarios[0]!;

    const slider = description?.slider;
    const present = slider && ((given?.[slider.global]?.[slider.field] as number | undefined) ?? slider.value);
    const stops = slider ? stopsOf(slider, present!) : [];
    const range = el('input', {
      type: 'range',
      min: '0',
      max: String(stops.length - 1),
      ariaLabel: slider?.label ?? null,
    });
    const amount = el('output');
    range.valueAsNumber = Math.max(0, stops.indexOf(present!));
    const show = (): void => {
      range.disabled = !chosen.hasSlider;
      amount.textContent = range.ariaValueText = chosen.hasSlider ? spell(stops[range.valueAsNumber]) : '–';
    };
    range.oninput = show;
    show();

    function options(): NewGame {
      const values = [
        ...chosen.values,
        ...(slider && chosen.hasSlider ? [{ ...slider, value: stops[range.valueAsNumber]! }] : []),
      ];
      const fieldsOf = (name: string) =>
        Object.fromEntries(values.filter(({ global }) => global === name).map(({ field, value }) => [field, value]));
      return {
        scenario: chosen.start,
        start: Object.fromEntries(values.map(({ global }) => [global, fieldsOf(global)])),
      };
    }

    const choice = (scenario: Scenario): HTMLElement =>
      el(
        'label',
        { className: 'scenario' },
        el('input', {
          type: 'radio',
          name: 'scenario',
          checked: scenario === chosen,
          onchange: () => ((chosen = scenario), show()),
        }),
        box('what', el('b', {}, scenario.name), el('small', {}, scenario.about)),
      );
    title.textContent = description?.title ?? 'Tercio';
    briefing.textContent = field.scene?.briefing ?? '';
    const resign = !!match?.canResign && button({ className: 'danger' }, () => begin(client.resign(), false), 'Resign');
    if (match?.lobby) {
      const lobby = el('a', { className: 'button', href: match.lobby }, 'Back to the lobby');
      return fill(newBattle, el('h2', {}, 'On a server'), box('row actions', lobby, resign));
    }
    fill(
      newBattle,
      el('h2', {}, 'New battle'),
      box('scenarios', ...scenarios.map(choice)),
      slider && el('label', { className: 'row slider' }, el('span', {}, slider.label), range, amount),
      !!description?.terrain?.seen && el('label', { className: 'row' }, fog, 'Fog of war against the computer'),
      box(
        'row actions',
        button(
          { className: 'primary' },
          () => begin(client.newGame(options()), true),
          match ? 'Leave and start' : 'Start',
        ),
        canInvite && button({}, () => begin(client.invite(options()), false), 'Play a friend'),
        resign,
      ),
    );
  }

  dialog.addEventListener('close', () => {
    if (resumes && !client.state.match) notices.watch(client.setPaused(false));
    // The button that opened it would otherwise keep the focus, and Space would open it again.
    (document.activeElement as HTMLElement | null)?.blur();
  });
  dialog.addEventListener('pointerdown', ({ target }) => target === dialog && dialog.close());

  function open(): void {
    if (dialog.open) return;
    const { paused, match, game } = client.state;
    resumes = !paused && !match && !!game;
    if (resumes) notices.watch(client.setPaused(true));
    build();
    void attempt(client.refreshSaves());
    dialog.showModal();
  }

  return { element: dialog, open };
}
