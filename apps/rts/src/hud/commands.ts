import type { Scene } from '../field/scene.js';
import { teamOf } from '../field/teams.js';
import type { Button, Description } from '../interface/description.js';
import { box, button, el, fill } from './dom.js';
import { icon, portrait } from './icons.js';
import { valueFor, type Page, type Part } from './page.js';

/** The interface file's buttons. */
export function commands(page: Page): Part {
  const { commander, field } = page;
  const element = el('div', { className: 'commands panel', role: 'toolbar', ariaLabel: 'Commands' });
  let built: { description?: Description; player?: number; buttons: HTMLButtonElement[] } = { buttons: [] };

  function build(description: Description, each: Button): HTMLButtonElement {
    const { label, hint, key, column, row, icon: name = 'bolt' } = each;
    const isFigure = name === 'knight' || name === 'archer' || name === 'healer';
    const made = button(
      { className: 'command', ariaLabel: label, ariaKeyShortcuts: key ?? null },
      ({ shiftKey }) => commander.press(each, shiftKey),
      isFigure ? portrait(name, teamOf(description, field.player)) : icon(name),
      el('span', {}, label),
      key && el('kbd', {}, key),
      box('tip', el('b', {}, label), hint),
    );
    made.style.gridArea = `${row} / ${column}`;
    return made;
  }

  function refresh(scene: Scene): void {
    const { description } = scene;
    if (built.description !== description || built.player !== field.player) {
      built = {
        description,
        player: field.player,
        buttons: description.buttons.map((each) => build(description, each)),
      };
      fill(element, ...built.buttons);
      element.hidden = built.buttons.length === 0;
    }
    description.buttons.forEach((each, i) => {
      const value = each.shows && valueFor(page, scene, each.shows);
      const isChosen = each.order.args.some(
        (argument) =>
          argument.from === 'value' &&
          (argument.value === value || (typeof argument.value === 'boolean' && Number(argument.value) === value)),
      );
      built.buttons[i]!.ariaPressed = String(commander.armed === each || isChosen);
      built.buttons[i]!.ariaDisabled = String(!commander.canGive(each.order));
    });
  }

  return { element, refresh };
}
