import { createWorld, type Program } from '@tercio/core';
import { connect, MODES, type Report } from './connect.js';
import { watchKeys } from './keys.js';
import { Scene } from './scene.js';
import type { Duel } from './types.js';

const element = (id: string): HTMLElement => document.getElementById(id)!;
const slider = element('delay') as HTMLInputElement;

function write(id: string, text: string | number): void {
  if (element(id).textContent !== String(text)) element(id).textContent = String(text);
}

/** Covers the arena with a message, or uncovers it. */
function notify(message: string | undefined, link?: 'invite' | 'again'): void {
  element('notice').hidden = !message;
  write('message', message ?? '');
  for (const id of ['invite', 'again']) element(id).hidden = id !== link;
}

async function play(): Promise<void> {
  const mode = MODES.find((name) => name === new URLSearchParams(location.search).get('mode')) ?? MODES[0];
  const isPeer = mode === 'webrtc' || mode === 'relay';
  document.querySelector(`nav a[href$="=${mode}"]`)!.setAttribute('aria-current', 'page');
  slider.addEventListener('input', () => write('added', `${slider.value} ms`));
  slider.addEventListener('pointerup', () => slider.blur());

  const program = (await (await fetch('/game.json')).json()) as Program<Duel>;
  const world = await createWorld(program, { onFault: 'keep' });
  const canvas = document.querySelector('canvas')!;
  world.load();
  new Scene(canvas, world).draw(0);
  if (isPeer) notify('Waiting for the other player.', 'invite');
  const { session, line, picture } = await connect(world, mode);
  const scene = new Scene(canvas, world, session.identify);
  let ending: string | undefined;
  let trouble: string | undefined = 'Connecting…';

  function heed(report: Report): void {
    // However often a rollback runs its tick, an event is first only once.
    if (report.kind === 'event' && report.first) scene.flash(report.event);
    else if (report.kind === 'started' || report.kind === 'resumed') trouble = undefined;
    else if (report.kind === 'interrupted') trouble = 'The other player has gone quiet…';
    else if (report.kind === 'dropped') trouble = 'Reconnecting…';
    else if (report.kind === 'left') ending = 'The other player has left.';
    else if (report.kind === 'ended' || report.kind === 'desync') ending = report.message;
  }

  function turn(): void {
    line.addedMs = slider.valueAsNumber;
    session.update().forEach(heed);
    scene.show(picture());
    const { scores } = scene;
    const isAlone = !isPeer && scores.length === 1;
    if (ending) notify(ending, 'again');
    else if (trouble || !isAlone) notify(trouble);
    else notify('Waiting for the other player.', 'invite');
    const { pingMs, rollbacks, lastDepth } = session.stats;
    const scoreOf = (isOwn: boolean) => scores.find(({ player }) => (player === session.player) === isOwn)?.score;
    write('score', scores.length === 2 ? `You ${scoreOf(true)}, the other player ${scoreOf(false)}` : '');
    write('ping', `${Math.round(pingMs)} ms`);
    write('predicted', session.tick - session.confirmedTick);
    write('rollbacks', rollbacks);
    write('depth', lastDepth);
  }

  let drawnAtMs = 0;
  function frame(): void {
    turn();
    scene.draw(session.player);
    drawnAtMs = performance.now();
    requestAnimationFrame(frame);
  }

  watchKeys((hold) => session.send('Hold', hold));
  const metronome = new Worker(new URL('./metronome.ts', import.meta.url), { type: 'module' });
  metronome.onmessage = () => performance.now() - drawnAtMs > 2 * (1000 / program.tickrate) && turn();
  frame();
}

// A page that comes back from the browser's cache has lost its connection.
addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
play().catch((error: Error) => notify(error.message, 'again'));
