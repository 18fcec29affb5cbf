import { Dice } from '../planner/dice.js';

export const FRONTIER = new URL('./frontier.sgl', import.meta.url);

/** Commands that name rows anywhere on the map, and some rows that are gone or never were. */
export function frontierCommands(seed, ticks) {
  const dice = new Dice(seed);
  const rover = () => dice.between(4, 130);
  const command = () =>
    dice.choose(
      [5, () => ({ name: 'Pay', args: { from: rover(), to: rover(), gold: dice.between(1, 8) } })],
      [
        1,
        () => ({
          name: 'Summon',
          args: { player: dice.between(0, 2), to: [dice.between(0, 119), dice.between(0, 119)] },
        }),
      ],
      [1, () => ({ name: 'Curse', args: { rover: rover() } })],
      [2, () => ({ name: 'Enlist', args: { clan: dice.between(1, 3) } })],
      [0.3, () => ({ name: 'Pay', args: { from: 'nobody' } })],
    );
  return Array.from({ length: ticks }, (_, tick) =>
    dice.many(0, 3, () => ({ tick, sender: dice.between(0, 2), ...command() })),
  ).flat();
}
