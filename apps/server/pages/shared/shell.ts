import type { LobbyView } from '../../src/lobby/shapes.js';
import { call } from './api.js';
import { button, element, fill, playerName, showProblem } from './dom.js';
import { signInForm } from './sign-in.js';

export type You = NonNullable<LobbyView['you']>;

const PAGES = {
  Lobby: { href: '/', purpose: 'Sign in to find an opponent.' },
  Monitor: { href: '/operator', purpose: 'The monitor is for operators, and those whom they let in.' },
};

async function signOut(): Promise<void> {
  await call('DELETE /api/queue');
  await call('DELETE /api/session');
  location.reload();
}

function header(title: string, current: string, { account, streams }: You): HTMLElement {
  const links = Object.entries(PAGES).map(([name, { href }]) =>
    element('a', { href, ariaCurrent: name === current ? 'page' : null }, name),
  );
  return element(
    'header',
    {},
    element('div', 'emblem'),
    element('h1', {}, title),
    element('nav', {}, ...(streams.length > 0 || current !== 'Lobby' ? links : [])),
    element('span', 'account', playerName(account.name)),
    button('Sign out', '', signOut),
  );
}

/** Shows the sign-in form to a stranger, and otherwise has `show` fill the page under its header. */
export function openPage(name: keyof typeof PAGES, show: (main: HTMLElement, you: You) => Promise<unknown>): void {
  // The back button would bring the page back as it was before the match.
  addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
  call<LobbyView>('GET /api/lobby')
    .then(({ title, you }) => {
      document.title = `${name} · ${title}`;
      if (!you) return fill(document.body, signInForm(title, PAGES[name].purpose, name === 'Lobby'));
      const main = element('main', name.toLowerCase());
      fill(document.body, header(title, name, you), main);
      return show(main, you);
    })
    .catch(showProblem);
}
