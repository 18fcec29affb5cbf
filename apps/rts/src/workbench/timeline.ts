import type { State } from '../client/state.js';
import { clockText, setText } from '../hud/dom.js';
import type { Bench } from './bench.js';
import { button, download, fill, grouped, h, icon, iconButton, picker } from './dom.js';

export const REPLAY_EXTENSION = '.tercio-replay';

function replayText({ endTick, hash, status }: NonNullable<State['replay']>): string {
  if (status === 'playing') return `Playing a replay of ${grouped(endTick)} ticks. An order or an edit takes it over.`;
  return status === 'matched'
    ? `The replay ended in the state that was recorded, ${hash}.`
    : `The replay did not end in the state that was recorded, ${hash}.`;
}

/** Scrubs through the battle's history, and saves and loads it. */
export function timeline({ client, attempt, soloOnly }: Bench) {
  const now = (): number => client.frame?.snapshot.tick ?? 0;
  const slider = h('input', { type: 'range', step: '1', ariaLabel: 'Timeline' });
  const edits = h('div', 'wb-edits');
  const clock = h('span', 'wb-clock');
  const replay = h('p', { role: 'status', ariaLabel: 'Replay' });
  const back = iconButton('back', 'Back one tick', () => attempt(() => client.seek(now() - 1)));
  const forward = iconButton('forward', 'Forward one tick', () => attempt(() => client.step()));
  const play = iconButton('pause', 'Pause the battle', () => attempt(() => client.setPaused(!client.state.paused)));
  const save = button('Save replay', () =>
    attempt(async () => download(`battle${REPLAY_EXTENSION}`, await client.saveReplay())),
  );
  const [load, input] = picker('Load replay', { accept: REPLAY_EXTENSION, ariaLabel: 'Replay file' }, ([file]) =>
    attempt(() => client.loadReplay(file!)),
  );
  soloOnly('Both players share one clock.', back, play, forward, slider, save, load);

  /** While the thumb is held, or a seek is on its way, frames do not move it. */
  let [isHeld, seeks] = [false, 0];
  slider.onpointerdown = () => (isHeld = true);
  slider.onpointerup = slider.onpointercancel = () => (isHeld = false);
  slider.oninput = () => {
    seeks++;
    void attempt(() => client.seek(slider.valueAsNumber)).then(() => seeks--);
  };

  let wasPaused: boolean | undefined;
  function draw(): void {
    const { paused, game, replay: playing } = client.state;
    const { first = 0, last = now(), edits: ticks = [] } = client.frame?.history ?? {};
    if (!isHeld && seeks === 0) Object.assign(slider, { min: first, max: last, value: now() });
    fill(clock, h('b', '', clockText(now() / game!.program.tickrate)), ` tick ${grouped(now())}`);
    const marks = ticks.map((tick) => {
      const mark = h('i', { title: `Edited at tick ${grouped(tick)}` });
      mark.style.left = `${(100 * (tick - first)) / Math.max(last - first, 1)}%`;
      return mark;
    });
    fill(edits, ...marks);
    if (paused !== wasPaused) {
      fill(play, icon(paused ? 'play' : 'pause'));
      play.title = play.ariaLabel = paused ? 'Play the battle' : 'Pause the battle';
    }
    wasPaused = paused;
    setText(replay, playing ? replayText(playing) : '');
    replay.className = { playing: 'wb-dim', matched: 'wb-good', differs: 'wb-bad' }[playing?.status ?? 'playing'];
  }

  const track = h('div', 'wb-track', slider, edits);
  const element = h('footer', 'wb-timeline', back, play, forward, track, clock, save, load, input, replay);
  return { element, draw };
}
