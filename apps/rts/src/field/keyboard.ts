import type { Commander } from './commander.js';
import type { Field } from './field.js';

const PAN_PIXELS_A_SECOND = 900;
const DOUBLE_PRESS_MS = 400;
const ARROWS: Record<string, readonly [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** What the keys ask of the page round the field. */
export interface PageKeys {
  togglePause(): void;
  changeSpeed(direction: 1 | -1): void;
  toggleHelp(): void;
  openMenu(): void;
  toggleWorkbench(): void;
}

/** Whether a key is meant for an editor, a form or a panel with keys of its own. */
const isTaken = (target: EventTarget | null): boolean =>
  target instanceof HTMLElement &&
  (target.isContentEditable || target.closest('input, textarea, select, dialog, [data-own-keys]') !== null);

/** Listens for hot keys. Call what it returns every frame, to pan while an arrow is held. */
export function followKeyboard(field: Field, commander: Commander, page: PageKeys): (elapsedMs: number) => void {
  const { camera, selection } = field;
  const held = new Set<string>();
  let recalled = { squad: 0, atMs: 0 };

  function recall(squad: number, atMs: number): void {
    const members = commander.squads().get(squad);
    if (!members) return;
    selection.set(members);
    if (recalled.squad === squad && atMs - recalled.atMs < DOUBLE_PRESS_MS) field.showAll(members);
    recalled = { squad, atMs };
  }

  function actionFor({ key, code, shiftKey, ctrlKey, metaKey, altKey, timeStamp, target }: KeyboardEvent) {
    if (key === 'F2') return page.toggleWorkbench;
    if (altKey || isTaken(target)) return undefined;
    // By place and not by character: Shift, and some layouts, put other signs on the digits.
    const squad = Number(/^(?:Digit|Numpad)([1-9])$/.exec(code)?.[1]);
    // Many browsers keep Control with a digit for changing tabs, so Shift is the one that always works.
    if (squad && !metaKey && !ARROWS[key] && !(code.startsWith('Numpad') && key.length > 1))
      return () => (shiftKey || ctrlKey ? commander.setSquad(squad) : recall(squad, timeStamp));
    if (ctrlKey || metaKey)
      return key.toLowerCase() === 'a' ? () => selection.set(field.scene?.own(field.player) ?? []) : undefined;
    const buttons = field.scene?.description.buttons ?? [];
    const button =
      buttons.find((each) => each.key === key.toUpperCase()) ??
      // On a keyboard with another alphabet, the Latin letter in the same place.
      (/^\P{Script=Latin}$/u.test(key) && /\p{L}/u.test(key)
        ? buttons.find((each) => `Key${each.key}` === code)
        : undefined);
    if (button) return () => commander.press(button, shiftKey);
    if (ARROWS[key]) return () => held.add(key);
    // A button that was reached with Tab is pressed with Space.
    if (key === ' ') return target instanceof HTMLButtonElement ? undefined : page.togglePause;
    if (key === '+' || key === '=') return () => page.changeSpeed(1);
    if (key === '-') return () => page.changeSpeed(-1);
    if (key === 'PageUp' || key === 'PageDown') return () => camera.zoomBy(key === 'PageUp' ? 1.4 : 1 / 1.4);
    if (key === 'Home')
      return () =>
        field.showAll(selection.entities.length > 0 ? selection.entities : (field.scene?.own(field.player) ?? []));
    if (key === '?') return page.toggleHelp;
    if (key === '`') return page.toggleWorkbench;
    if (key !== 'Escape') return undefined;
    return () => {
      if (commander.armed) commander.armed = undefined;
      else if (selection.entities.length === 0 && !field.inspected) page.openMenu();
      else {
        selection.set([]);
        field.inspect(undefined);
      }
    };
  }

  addEventListener('keydown', (event) => {
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || event.key.startsWith('Page')) action();
  });
  addEventListener('keyup', ({ key }) => held.delete(key));
  addEventListener('blur', () => held.clear());

  return (elapsedMs) => {
    const pixels = (PAN_PIXELS_A_SECOND * Math.min(elapsedMs, 100)) / 1000;
    for (const key of held) camera.panBy(ARROWS[key]![0] * pixels, ARROWS[key]![1] * pixels);
  };
}
