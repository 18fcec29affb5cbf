import type { StreamReader } from '../../src/monitoring/shapes.js';
import { call } from '../shared/api.js';
import { button, card, element, fill, note, playerName, showProblem, table } from '../shared/dom.js';

const read = () => call<{ audiences: string[]; readers: StreamReader[] }>('GET /api/readers');

/** Lets an operator say who reads each of the other streams. Nothing, if the game has no other. */
export async function readersCard(): Promise<HTMLElement | undefined> {
  const { audiences, readers } = await read();
  if (audiences.length === 0 && readers.length === 0) return undefined;
  const list = element('div');

  async function change(method: string, name: string, audience: string): Promise<void> {
    await call(`${method} /api/readers`, { name, audience });
    show((await read()).readers);
  }
  function show(all: readonly StreamReader[]): void {
    const rows = all.map(({ name, audience }) => [
      playerName(name),
      audience,
      button('Take away', 'link', () => change('DELETE', name, audience)),
    ]);
    fill(
      list,
      rows.length > 0 ? table(['Account', 'Stream', '#'], rows) : note('Nobody has been given another stream.'),
    );
  }
  show(readers);

  const name = element('input', { required: true, placeholder: "An account's name", ariaLabel: 'Account' });
  const stream = element(
    'select',
    { ariaLabel: 'Stream' },
    ...audiences.map((value) => element('option', { value }, value)),
  );
  const form = element('form', 'give', name, stream, element('button', { type: 'submit' }, 'Give the stream'));
  form.onsubmit = (event) => {
    event.preventDefault();
    showProblem(undefined);
    change('POST', name.value, stream.value).then(() => (name.value = ''), showProblem);
  };
  return card('Readers', list, form);
}
