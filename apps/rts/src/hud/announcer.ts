import type { Scene } from '../field/scene.js';
import { box, button, clockText, el, fill } from './dom.js';
import type { Page } from './page.js';

/** The card in the middle of the field: for the end of a battle, and for a match that is waiting or has broken off. */
export function announcer({ client, field, notices }: Page, openMenu: () => void) {
  const element = el('div', { className: 'announcer panel', role: 'alert', hidden: true });
  let shown = '';

  function invitation(link: string): HTMLElement {
    const text = el('input', {
      type: 'text',
      readOnly: true,
      value: link,
      ariaLabel: 'Link for your friend',
      onfocus: () => text.select(),
    });
    const copy = button(
      { className: 'primary' },
      async () => {
        // The clipboard is there only on secure pages, and only if the browser allows it.
        const isCopied = await navigator.clipboard?.writeText(link).then(
          () => true,
          () => false,
        );
        if (isCopied) copy.textContent = 'Copied';
        else text.focus();
      },
      'Copy',
    );
    return box('row', text, copy);
  }

  function result({ view }: Scene, winner: number): [heading: string, line: string] {
    const after = `after ${clockText(view.tick / client.frame!.game.program.tickrate)}`;
    if (winner <= 0) return ['Draw', `Neither side has the field ${after}.`];
    const heading = winner === field.player ? 'Victory' : field.player === 0 ? 'Game over' : 'Defeat';
    return [heading, `${field.nameOf(winner)} has the field ${after}.`];
  }

  function refresh(scene: Scene | undefined): void {
    const { match, game } = client.state;
    const winner = scene && field.winner;
    const state = JSON.stringify([winner, match]);
    if (state === shown) return;
    shown = state;
    const [heading, line] = winner !== undefined ? result(scene!, winner) : [];
    element.hidden = !heading && (!match || match.phase === 'playing');
    element.dataset.result = heading ?? '';
    const isOver = !!heading || match?.phase === 'ended';
    const again = (): void => notices.watch(client.newGame({ ...game?.options, seed: undefined }));
    const watch = (): void => notices.watch(client.saveReplay().then(client.loadReplay));
    fill(
      element,
      heading && el('h2', {}, heading),
      line && el('p', {}, line),
      !!match?.message && el('p', {}, match.message),
      !isOver && match?.phase === 'waiting' && !!match.link && invitation(match.link),
      box(
        'row actions',
        !!match?.lobby &&
          el('a', { href: match.lobby, className: isOver ? 'button primary' : 'button' }, 'Back to the lobby'),
        isOver && !match && button({ className: 'primary' }, again, 'Play again'),
        isOver && !match?.lobby && button({}, openMenu, 'New battle'),
        isOver && !match && button({}, watch, 'Watch the replay'),
        !isOver && match?.kind === 'link' && button({}, again, 'Play the computer instead'),
        isOver && button({}, () => (element.hidden = true), 'See the field'),
      ),
    );
  }

  return { element, refresh };
}
