import type { Duel } from './types.js';

const KEYS = {
  left: ['KeyA', 'ArrowLeft'],
  right: ['KeyD', 'ArrowRight'],
  up: ['KeyW', 'ArrowUp'],
  down: ['KeyS', 'ArrowDown'],
  fire: ['Space'],
};

/** Tells of the held keys whenever they change. Between changes nothing is sent, and others predict that they stay held. */
export function watchKeys(changed: (hold: Duel['commands']['Hold']) => void): void {
  const held = new Set<string>();
  const is = (action: keyof typeof KEYS): number => Number(KEYS[action].some((code) => held.has(code)));
  const tell = (): void =>
    changed({ direction: [is('right') - is('left'), is('down') - is('up')], firing: is('fire') === 1 });

  addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !Object.values(KEYS).flat().includes(event.code)) return;
    // The arrows belong to the slider while the keyboard has it.
    if (event.target instanceof HTMLInputElement && event.code.startsWith('Arrow')) return;
    event.preventDefault();
    if (held.has(event.code)) return;
    held.add(event.code);
    tell();
  });
  addEventListener('keyup', ({ code }) => held.delete(code) && tell());
  // A key that is let go in another tab is never reported here.
  addEventListener('blur', () => {
    held.clear();
    tell();
  });
}
