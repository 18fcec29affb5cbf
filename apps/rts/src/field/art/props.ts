// Whatever a row can look like but a soldier, and the scenery.
import { blend, type Team } from '../teams.js';
import { INK, upright, type Paint, type Pen } from './pen.js';
import type { Figure } from './soldiers.js';

const SHADOW = '#0a140c52';
const STONE = '#b9b6a8';

function oak(pen: Pen, leaf: string): void {
  pen.oval(7, 0, 38, 14, SHADOW);
  pen.shape('M-6 2 l2 -26 h9 l2 26z', '#5c4129', 1.6);
  const crown = [-22, -36, 20, 22, -37, 20, 0, -32, 21, -13, -60, 22, 14, -61, 21, 0, -72, 18];
  const lobes = (grow: number, lift: number, color: string): void => {
    for (let i = 0; i < crown.length; i += 3)
      pen.oval(crown[i]! - lift / 2, crown[i + 1]! - lift, crown[i + 2]! + grow, crown[i + 2]! + grow - 1, color);
  };
  lobes(2.4, 0, blend(leaf, INK, 0.62));
  lobes(0, 0, blend(leaf, INK, 0.26));
  lobes(-4, 4, leaf);
  pen.oval(-15, -68, 12, 9, blend(leaf, '#e8f2a0', 0.22));
  pen.oval(3, -79, 8, 6, blend(leaf, '#e8f2a0', 0.22));
}

function pine(pen: Pen, leaf: string): void {
  pen.oval(6, 0, 32, 12, SHADOW);
  pen.shape('M-4 2 v-18 h8 v18z', '#4d3624', 1.6);
  for (const [y, half] of [-12, -33, -54].map((y, i) => [y, 33 - i * 7] as const)) {
    const tier = `M0 ${y - 38} L${half} ${y} q${-half} 12 ${-2 * half} 0z`;
    pen.line(tier, blend(leaf, INK, 0.62), 4.5);
    pen.patch(tier, blend(leaf, INK, 0.22));
    pen.patch(`M0 ${y - 38} L3 ${y + 6} q${-half / 2} 0 ${-half - 3} -6z`, leaf);
  }
}

function rock(pen: Pen): void {
  pen.oval(4, 0, 29, 10, SHADOW);
  pen.shape('M-24 0 l5 -19 l15 -10 l19 6 l9 22 q-24 9 -48 1z', '#85887f', 1.8);
  pen.patch('M-19 -19 l15 -10 l19 6 l-9 11 l-17 2z', '#aeb0a4');
}

/** Upright, as the soldiers are. */
export const BUILDINGS: Record<'banner' | 'tower' | 'tent' | 'tree' | 'rock', Figure> = {
  banner(pen, { color, isDark }, pose) {
    const wave = { left: 4, right: -4, stand: 0, strike: 0, fallen: 0 }[pose];
    pen.oval(3, 1, 17, 6, SHADOW);
    pen.shape('M-10 1 l3 -8 h14 l3 8 q-10 4 -20 0z', STONE, 1.4);
    const fly = isDark ? 'l-11 15 l11 15' : 'l7 15 l-7 15';
    pen.shape(
      `M1 -84 q11 ${-4 - wave} 22 0 t22 ${wave / 2} ${fly} q-11 ${4 + wave} -22 0 t-22 ${-wave / 2}z`,
      color,
      1.5,
    );
    if (isDark) pen.patch('M18 -78 l8 9 l-8 9 l-8 -9z', INK);
    else pen.oval(20, -69, 7, 7, '#ffffffe0');
    pen.line('M0 -5 V-88', '#8a6337', 3, 1.3);
    pen.oval(0, -90, 3.2, 3.2, '#ffd666', 1.3);
  },
  tower(pen, { color }) {
    pen.oval(5, 0, 31, 11, SHADOW);
    pen.shape('M-22 0 l3 -52 h38 l3 52 q-22 9 -44 0z', STONE, 2.2);
    pen.patch('M8 -52 h11 l3 52 l-12 3.500z', '#8f8d82');
    pen.shape('M-26 -50 L0 -88 L26 -50 q-26 9 -52 0z', color, 2.2);
    pen.patch('M-7 4 v-14 a6 6 0 0 1 12 0 v14z M-3 -38 h4 v10 h-4z', INK);
  },
  tent(pen, { color }) {
    pen.oval(4, 0, 36, 11, SHADOW);
    pen.shape('M-31 1 L0 -48 L31 1 q-31 8 -62 0z', '#f1e8d0', 2.2);
    pen.patch('M0 -48 L-21 3 l11 1.500z M0 -48 L21 3 l-11 1.500z', color);
    pen.patch('M0 -24 l7 29 h-14z', INK);
  },
  tree: (pen) => oak(pen, '#4a7f3c'),
  rock,
};

const token =
  (path: string) =>
  (pen: Pen, { color, isDark }: Team): void => {
    pen.shape(path, color, 2);
    if (isDark) pen.oval(0, 0, 6, 6, INK);
  };

/** Flat, and pointing right. */
export const TOKENS = {
  dot: token('M-23 0 a23 23 0 1 0 46 0 a23 23 0 1 0 -46 0'),
  square: token('M-23 -23 h46 v46 h-46z'),
  diamond: token('M0 -27 L27 0 L0 27 L-27 0z'),
  dart: token('M34 0 L-24 22 L-12 0 L-24 -22z'),
  star: token('M0 -30 l8 20 l21 1 l-16 14 l5 21 l-18 -12 l-18 12 l5 -21 l-16 -14 l21 -1z'),
};

export const SCENERY = {
  oak: upright((pen) => oak(pen, '#4a7f3c')),
  beech: upright((pen) => oak(pen, '#668c3a')),
  pine: upright((pen) => pine(pen, '#33694a')),
  rock: upright(rock),
  tuft: upright((pen) => {
    pen.line('M-8 0 q-3 -14 -13 -21 M0 0 q1 -18 -3 -31 M8 0 q3 -14 13 -23', '#3f6034', 5.5);
    pen.line('M-3 0 q-3 -10 -7 -16 M4 0 q2 -13 5 -20', '#8aa85e', 4.5);
  }),
  flowers: upright((pen) => {
    pen.line('M-20 0 v-14 M2 6 v-24 M22 -4 v-12', '#3f6034', 4);
    for (const [x, y] of [
      [-20, -17],
      [2, -22],
      [22, -19],
    ] as const) {
      pen.oval(x, y, 7, 6, '#eeead6');
      pen.oval(x, y, 2.6, 2.4, '#d9b545');
    }
  }),
  reeds: upright((pen) => {
    pen.oval(0, 0, 26, 7, '#b9dcd633');
    pen.line('M-10 0 q-2 -24 -10 -42 M0 0 v-56 M10 0 q2 -22 11 -38', '#87a05a', 4);
    pen.line('M0 -58 v12 M-21 -45 l4 10', '#5c4129', 7);
  }),
  /** The top of a wall, which fills the picture's width and the middle half of its height. */
  wall(pen) {
    pen.patch('M-62 -30 h124 v60 h-124z', '#4a4943');
    pen.patch('M-62 -26 h124 v52 h-124z', '#a3a093');
    pen.line('M-30 -12 v24 M30 -12 v24', '#85837a', 2.5);
    for (const x of [-50, 10]) {
      pen.patch(`M${x} -26 h38 v19 h-38z M${x} 11 h38 v15 h-38z`, '#77756c');
      pen.patch(`M${x} -27 h38 v14 h-38z M${x} 8 h38 v14 h-38z`, '#d8d4c3');
    }
  },
  /** Where a wall ends. */
  post: upright((pen) => {
    pen.oval(7, 3, 40, 17, SHADOW);
    pen.shape('M-32 -40 v40 a32 17 0 0 0 64 0 v-40z', '#7f7d73', 1.8);
    pen.patch('M12 -40 h20 v40 a32 17 0 0 1 -20 15.700z', '#66655e');
    pen.line('M-31 -10 a32 17 0 0 0 62 0', '#5c5b55', 1.6);
    pen.oval(0, -40, 33, 22, '#d8d4c3', 1.8);
    pen.oval(0, -39, 22, 13, '#97958a');
  }),
} satisfies Record<string, Paint>;
