import { openClient } from './client/index.js';
import { clamp } from './field/camera.js';
import { Commander } from './field/commander.js';
import { Field } from './field/field.js';
import { followKeyboard } from './field/keyboard.js';
import { Painter } from './field/painter.js';
import { followPointer } from './field/pointer.js';
import { clockText } from './hud/dom.js';
import { mountHud } from './hud/hud.js';
import { Notices, problemOf } from './hud/notices.js';

/** Where WebGL runs on the CPU, a picture holds up input and the simulation, so a rest as long as it took follows each. */
const SOFTWARE_REST_MS = { least: 64, most: 1000 };
/** An autosave of less than this is not worth an offer. */
const LEAST_CONTINUED_SECONDS = 10;

const find = <Found extends HTMLElement>(selector: string): Found => document.querySelector<Found>(selector)!;
const [canvas, curtain] = [find<HTMLCanvasElement>('.field > canvas'), find('.curtain')];
const client = openClient();
const notices = new Notices();
const field = new Field(client, notices.show);
const commander = new Commander(client, field, notices.show);
const hud = mountHud(find('.stage'), { client, field, commander, notices });
const pointAnew = followPointer(canvas, find('.band'), field, commander);
const pan = followKeyboard(field, commander, hud);
let painter: Painter | undefined;
// For the browser's console, and for tests.
Object.assign(window, { tercio: { client, field } });

const resize = (): void => field.resize(canvas.parentElement!.clientWidth, canvas.parentElement!.clientHeight);
resize();
new ResizeObserver(resize).observe(canvas.parentElement!);
canvas.addEventListener('webglcontextrestored', () => field.invalidate());

let [lastMs, drawnMs, dueMs] = [0, 0, 0];
function animate(nowMs: number): void {
  requestAnimationFrame(animate);
  const frame = field.update(nowMs);
  const gapMs = nowMs - lastMs;
  if (painter?.isSoftware && drawnMs === lastMs)
    dueMs = nowMs + clamp(gapMs, SOFTWARE_REST_MS.least, SOFTWARE_REST_MS.most);
  pan(gapMs);
  lastMs = nowMs;
  pointAnew();
  hud.update(frame, nowMs);
  if (!painter || nowMs < dueMs || !field.draw(painter, nowMs)) return;
  drawnMs = nowMs;
  curtain.hidden = true;
}
requestAnimationFrame(animate);

function offerAutosave(openedMs: number): void {
  const { saves, game, match } = client.state;
  const last = saves.find(({ isAutosave, savedAtMs, flaw }) => isAutosave && !flaw && savedAtMs < openedMs);
  const seconds = last && game ? last.tick / game.program.tickrate : 0;
  if (match || seconds < LEAST_CONTINUED_SECONDS) return;
  const action = { label: 'Continue', act: () => notices.watch(client.load(last!.id)) };
  notices.show(`Your last battle was saved at ${clockText(seconds)}.`, { kind: 'news', action });
}

async function start(): Promise<void> {
  const openedMs = Date.now();
  const started = client.start();
  const opening = Painter.open(canvas).then(
    (opened) => void (painter = opened),
    (cause) =>
      Promise.reject(new Error('This page needs WebGL 2, which the browser lacks or has turned off.', { cause })),
  );
  const [outcome] = await Promise.all([started, opening]);
  if (!outcome.ok) throw new Error(problemOf(outcome));
  // A match may have nothing to draw until the other player comes.
  if (client.state.match) curtain.hidden = true;
  notices.watch(client.refreshSaves().then(() => requestAnimationFrame(() => offerAutosave(openedMs))));
}

start().catch(({ message }: Error) => {
  curtain.textContent = message;
  curtain.classList.add('trouble');
  // A match's own card tells what went wrong, and leads back to the lobby.
  curtain.hidden = client.state.match?.phase === 'ended';
});
