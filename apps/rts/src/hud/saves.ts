import type { SaveInfo } from '../client/index.js';
import { box, button, clockText, el, fill } from './dom.js';
import { icon } from './icons.js';
import type { Page } from './page.js';

const MAX_NAME_LENGTH = 60;

/** The menu's list of saves. `attempt` runs a call and shows its failure, and `load` closes the menu if it succeeds. */
export function saves(
  { client, field }: Page,
  attempt: (call: Promise<unknown>) => Promise<boolean>,
  load: (id: string) => void,
) {
  const name = el('input', {
    type: 'text',
    placeholder: 'A name for this battle',
    maxLength: MAX_NAME_LENGTH,
    ariaLabel: 'Name of the save',
  });
  const form = el('form', { className: 'row' }, name, el('button', { type: 'submit' }, 'Save'));
  const list = el('ul', { className: 'saves' });
  const seconds = (tick: number): string => clockText(tick / (client.state.game?.program.tickrate ?? 1));

  form.onsubmit = async (event) => {
    event.preventDefault();
    if (await attempt(client.save(name.value.trim() || `Battle at ${seconds(client.view?.tick ?? 0)}`)))
      name.value = '';
  };

  function item({ id, name, isAutosave, savedAtMs, tick, scenario, flaw }: SaveInfo): HTMLElement {
    const label = isAutosave ? 'Autosave' : name;
    const battle = field.scene?.description.scenarios.find(({ start }) => start === scenario);
    const when = new Date(savedAtMs).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
    const confirm = button({ className: 'danger', hidden: true }, () => attempt(client.deleteSave(id)), 'Delete');
    const ask = (): void => {
      [remove.hidden, confirm.hidden] = [true, false];
      confirm.focus();
    };
    const remove = button({ className: 'plain', ariaLabel: `Delete ${label}`, title: 'Delete' }, ask, icon('close'));
    confirm.onblur = () => ([remove.hidden, confirm.hidden] = [false, true]);
    return el(
      'li',
      {},
      box(
        'what',
        el('b', {}, label),
        el('small', {}, flaw ?? `${seconds(tick)} into ${battle?.name ?? scenario ?? 'the battle'}`),
        !flaw && el('small', {}, when),
      ),
      button({ disabled: !!flaw, ariaLabel: `Load ${label}` }, () => load(id), 'Load'),
      remove,
      confirm,
    );
  }

  let listed = '';

  function refresh(): void {
    const { saves: all, match, game } = client.state;
    form.hidden = !!match || !game;
    // The saves are read again whenever the menu opens, and a button that is replaced loses the click that it was getting.
    const state = JSON.stringify([all, game?.program.tickrate, field.scene?.description.scenarios]);
    if (state === listed) return;
    listed = state;
    fill(
      list,
      ...all.map(item),
      all.length === 0 && el('li', { className: 'dim' }, 'None yet. Battles also save themselves.'),
    );
  }

  client.on(
    'state',
    (state, before) =>
      (state.saves !== before.saves || state.match !== before.match || state.game !== before.game) && refresh(),
  );
  refresh();
  return el('section', {}, el('h2', {}, 'Saved in this browser'), form, list);
}
