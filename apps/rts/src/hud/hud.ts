import { placed, type Frame } from '../client/index.js';
import type { PageKeys } from '../field/keyboard.js';
import type { Scene } from '../field/scene.js';
import { teamOf } from '../field/teams.js';
import { announcer } from './announcer.js';
import { commands } from './commands.js';
import { dock } from './dock.js';
import { box, button, el, setText } from './dom.js';
import { help } from './help.js';
import { icon } from './icons.js';
import { menu } from './menu.js';
import { minimap } from './minimap.js';
import { pace } from './pace.js';
import type { Page } from './page.js';
import { scoreboard } from './scoreboard.js';
import { summary } from './summary.js';

const REFRESH_MS = 250;
/** With very many rows the HUD is refreshed less often, so that it takes no more than this share of the page's time. */
const MOST_LOAD = 0.05;

export interface Hud extends PageKeys {
  /** Call it every animation frame, with the worker's frame if one has come. */
  update(frame: Frame | undefined, nowMs: number): void;
}

function modeOf({ client, commander: { armed } }: Page): string {
  const { paused, replay } = client.state;
  if (armed) return `${armed.label}: click on the field. Esc cancels.`;
  if (replay?.status === 'matched') return 'The replay has ended as the battle did.';
  if (replay?.status === 'differs') return 'The replay has ended in another state than the battle did.';
  if (paused) return 'Paused';
  return replay ? 'Replay. An order takes it over.' : '';
}

/** Puts everything that is not the field's canvas round it and over it. */
export function mountHud(stage: HTMLElement, page: Page): Hud {
  const { client, field, commander, notices } = page;
  const [scores, speed, map, chosen, buttons] = [
    scoreboard(page),
    pace(page),
    minimap(page),
    summary(page),
    commands(page),
  ];
  const [controls, dialog] = [help(), menu(page)];
  const card = announcer(page, dialog.open);
  const bench = dock(page, (isOpen) => {
    benchButton.ariaPressed = String(isOpen);
    // The card would cover much of what is left of the field.
    controls.element.hidden ||= isOpen;
  });
  const benchButton = button(
    {
      className: 'labelled',
      ariaLabel: 'Workbench',
      ariaPressed: 'false',
      title: 'Edit the rules and see their query plans (F2)',
    },
    bench.toggle,
    icon('code'),
    el('span', {}, 'Workbench'),
  );
  const mode = box('mode');
  const bar = el(
    'header',
    { className: 'bar' },
    box(
      'start',
      button(
        { className: 'labelled', ariaLabel: 'Menu', title: 'New battle, army size, saves (Esc)' },
        dialog.open,
        icon('menu'),
        el('span', {}, 'Battles'),
      ),
      button({ className: 'plain', ariaLabel: 'Controls', title: 'Controls (?)' }, controls.toggle, icon('help')),
    ),
    scores.element,
    box('end', speed.element, benchButton),
  );
  stage.prepend(bar);
  stage
    .querySelector('.field')!
    .append(
      controls.element,
      box('messages', mode, notices.element),
      box('deck', map.element, chosen.element, buttons.element),
      card.element,
    );
  stage.after(bench.element, dialog.element);
  client.on('notice', (message) => notices.show(message));
  client.on('state', () => field.scene || card.refresh(undefined));

  function tell({ change, events, refusals, faults }: Frame, { description, briefing }: Scene): void {
    if (change === 'game') {
      notices.clearNews();
      if (briefing) notices.show(briefing, { kind: 'briefing' });
    }
    for (const { reason } of refusals) notices.show(reason);
    if (faults[0]) notices.show(placed(faults[0]));
    for (const { event, say, owner } of description.effects) {
      for (const { args } of say ? events.filter(({ name }) => name === event) : []) {
        const player = owner ? (args[owner] as number) : 0;
        const message = say!.replaceAll('{owner}', () => field.nameOf(player));
        notices.show(message, { kind: 'news', color: teamOf(description, player).color });
      }
    }
  }

  let shown: { inputs: unknown[]; version: number; dueMs: number } = { inputs: [], version: 0, dueMs: 0 };
  function update(frame: Frame | undefined, nowMs: number): void {
    const { scene, selection, inspected } = field;
    if (!scene) return;
    if (frame) tell(frame, scene);
    const inputs = [
      scene,
      client.state,
      selection.version,
      inspected,
      commander.armed,
      commander.squadVersion,
      field.winner,
    ];
    const isAsked = inputs.some((input, i) => input !== shown.inputs[i]);
    if (isAsked || (scene.version !== shown.version && nowMs >= shown.dueMs)) {
      const startMs = performance.now();
      for (const part of [scores, speed, map, chosen, buttons, card]) part.refresh(scene);
      document.title = scene.description.title ?? 'Tercio';
      setText(mode, modeOf(page));
      const waitMs = Math.min(1000, Math.max(REFRESH_MS, (performance.now() - startMs) / MOST_LOAD));
      shown = { inputs, version: scene.version, dueMs: nowMs + waitMs };
    }
    map.follow();
  }

  return {
    update,
    togglePause: speed.togglePause,
    changeSpeed: speed.changeSpeed,
    toggleHelp: controls.toggle,
    openMenu: dialog.open,
    toggleWorkbench: bench.toggle,
  };
}
