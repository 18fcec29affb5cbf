// Flat signs. Those in white are tinted as they are drawn.
import type { Badge } from '../../interface/description.js';
import type { Paint } from './pen.js';

const WHITE = '#ffffff';

export const BADGE_ART: Record<Badge, Paint> = {
  flag(pen) {
    pen.shape('M-20 -44 q16 -10 30 0 t32 0 v42 q-18 10 -32 0 t-30 0z', WHITE, 6);
    pen.line('M-22 -46 V48', '#c9a36a', 9, 5);
  },
  blood: (pen) => pen.shape('M0 -38 q28 38 28 52 a28 28 0 0 1 -56 0 q0 -14 28 -52z', '#ff5a52', 7),
  empty: (pen) => pen.line('M-24 0 a24 24 0 1 0 48 0 a24 24 0 1 0 -48 0 M-28 28 L28 -28', '#e6dfc8', 9, 6),
  shield: (pen) => pen.shape('M-28 -28 q28 -12 56 0 q2 44 -28 64 q-30 -20 -28 -64z', '#dfe7f0', 7),
  star: (pen) => pen.shape('M0 -42 l11 28 l30 2 l-23 19 l7 30 l-25 -17 l-25 17 l7 -30 l-23 -19 l30 -2z', '#ffd666', 6),
};

export const MARKS = {
  arrow(pen) {
    pen.line('M-46 0 H40', '#fff3d1', 5, 2);
    pen.shape('M54 0 l-17 -7 v14z', WHITE, 1.5);
    pen.line('M-52 -7 l10 7 l-10 7', WHITE, 5);
  },
  slash: (pen) => pen.patch('M-6 -50 q84 50 0 100 q50 -50 0 -100z', WHITE),
  spark(pen) {
    pen.glow(0, 0, 36, '#ffffff99');
    pen.patch(
      'M0 -54 l8 40 l28 -18 l-19 26 l37 6 l-38 8 l16 26 l-25 -18 l-7 38 l-8 -39 l-27 18 l18 -26 l-37 -7 l38 -7 l-17 -26 l25 17z',
      WHITE,
    );
  },
  cross: (pen) => pen.line('M0 -30 v60 M-30 0 h60', WHITE, 22),
  glow: (pen) => pen.glow(0, 0, 58, '#ffffffff'),
  chevron: (pen) => pen.shape('M-26 -38 L34 0 L-26 38 L-10 0z', WHITE, 5),
  /** The ring under a selected row. Its notch shows the way that the row faces. */
  ring(pen) {
    pen.line('M-40 0 a40 40 0 1 0 80 0 a40 40 0 1 0 -80 0', WHITE, 8);
    pen.patch('M58 0 l-20 -15 v30z', WHITE);
  },
} satisfies Record<string, Paint>;
