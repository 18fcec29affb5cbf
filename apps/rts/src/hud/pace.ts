import { SPEEDS } from '../client/index.js';
import { box, button, el, fill, setText } from './dom.js';
import { icon } from './icons.js';
import type { Page, Part } from './page.js';

export interface Pace extends Part {
  togglePause(): void;
  changeSpeed(direction: 1 | -1): void;
}

/** Pause and speed, and how the simulation and the network are doing. */
export function pace({ client, notices }: Page): Pace {
  const togglePause = (): void => notices.watch(client.setPaused(!client.state.paused));
  const changeSpeed = (direction: 1 | -1): void =>
    notices.watch(client.setSpeed(Math.max(SPEEDS.least, Math.min(SPEEDS.most, client.state.speed * 2 ** direction))));
  const pause = button({ className: 'plain', title: 'Pause (Space)' }, togglePause);
  const speed = el('output', { ariaLabel: 'Speed' });
  const controls = box(
    'speed',
    pause,
    button({ className: 'plain step', ariaLabel: 'Slower', title: 'Slower (−)' }, () => changeSpeed(-1), icon('minus')),
    speed,
    button({ className: 'plain step', ariaLabel: 'Faster', title: 'Faster (+)' }, () => changeSpeed(1), icon('plus')),
  );
  const tick = el('span', { className: 'meter tick', title: 'How long the simulation takes over one tick' });
  const net = el('span', {
    className: 'meter net',
    title: 'The round trip, and how many ticks the last rollback ran again',
  });

  function refresh(): void {
    const { state, frame } = client;
    const label = state.paused ? 'Resume' : 'Pause';
    if (pause.ariaLabel !== label) fill(pause, icon(state.paused ? 'play' : 'pause'));
    pause.ariaLabel = label;
    controls.hidden = !!state.match;
    setText(speed, state.speed < 1 ? `1/${Math.round(1 / state.speed)}×` : `${state.speed}×`);
    const { tickMs, net: stats, game } = frame!;
    tick.hidden = state.match?.kind === 'hosted';
    setText(tick, `tick ${tickMs.toFixed(tickMs < 10 ? 1 : 0)} ms`);
    tick.classList.toggle('late', tickMs * state.speed > 1000 / game.program.tickrate);
    net.hidden = !stats;
    const rollback = state.match?.kind === 'link' ? ` · rollback ${stats?.rollbackDepth}` : '';
    if (stats) setText(net, `ping ${Math.round(stats.pingMs)} ms${rollback}`);
  }

  return { element: box('pace', net, tick, controls), refresh, togglePause, changeSpeed };
}
