import type { Description } from '../interface/description.js';

/** How a player's rows are dressed. Neighbours in the list differ in outline as well as in colour. */
export interface Team {
  readonly color: string;
  /** Dark iron, horns, round shields and diamonds, in place of bright steel, plumes, kite shields and discs. */
  readonly isDark: boolean;
}

/** Blue and orange come first, since they stay apart under every common kind of colour blindness. */
const COLORS = ['#3d95ff', '#ff9420', '#f3ea6a', '#d871b4', '#19cfae', '#e0403a', '#f2f2f2', '#9478f0'];
const NOBODY = '#e6dfc8';

export function teamOf({ players }: Description, player: number): Team {
  const given = players.find(({ id }) => id === player)?.color;
  return { color: given ?? COLORS[(player - 1) % COLORS.length] ?? NOBODY, isDark: player > 0 && player % 2 === 0 };
}

export const rgbOf = (color: string): number => parseInt(color.slice(1), 16);

/** A colour that is `share` of the way from one to the other. */
export function blend(from: string, to: string, share: number): string {
  const channel = (shift: number): number => {
    const [a, b] = [(rgbOf(from) >> shift) & 255, (rgbOf(to) >> shift) & 255];
    return Math.round(a + (b - a) * share) << shift;
  };
  return `#${(channel(16) | channel(8) | channel(0)).toString(16).padStart(6, '0')}`;
}
