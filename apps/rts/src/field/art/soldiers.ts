// The figures face right, with their feet at the origin. Each kind has its own outline: a shield, a bow, a pale robe.
import { blend, type Team } from '../teams.js';
import { INK, type Pen } from './pen.js';

export const POSES = ['stand', 'left', 'right', 'strike', 'fallen'] as const;
export type Pose = (typeof POSES)[number];
export type Figure = (pen: Pen, team: Team, pose: Pose) => void;

const SKIN = '#f2c9a0';
const LEATHER = '#6b4526';
const WOOD = '#e2b877';
const GOLD = '#ffd666';
const LINEN = '#fbf6e9';
const MENDING = '#8dffb8';

const dark = (color: string): string => blend(color, INK, 0.32);
const metalOf = ({ isDark }: Team): string => (isDark ? '#555a66' : '#dfe7f0');

function legs(pen: Pen, pose: Pose, color: string): void {
  const stride = { left: 8, right: -7, strike: -5, stand: 0, fallen: -3 }[pose];
  pen.line(`M6 -17 L${6 - stride} ${pose === 'left' ? -6 : -3} h3`, dark(color), 7, 2.5);
  pen.line(`M-6 -17 L${-6 + stride} ${pose === 'right' ? -6 : -3} h3`, color, 7, 2.5);
}

function face(pen: Pen, x: number, y: number): void {
  pen.oval(x, y, 8.5, 8, SKIN);
  pen.oval(x - 1, y - 1, 1.5, 2.1, INK);
  pen.oval(x + 5, y - 1, 1.5, 2.1, INK);
}

const knight: Figure = (pen, team, pose) => {
  const { color, isDark } = team;
  const metal = metalOf(team);
  legs(pen, pose, blend(metal, INK, 0.25));
  pen.at(pose === 'strike' ? 4 : 0, 0, pose === 'strike' ? 7 : 0, () => {
    pen.shape('M-15 -44 h30 l2 29 q-17 6 -34 0z', color);
    pen.patch('M-16.3 -25 h32.6 l.3 4.5 h-33.2z', LEATHER);
    if (isDark) {
      pen.shape('M-11 -58 q-15 -3 -12 -21 q4 11 15 12z M12 -58 q15 -3 12 -21 q-4 11 -15 12z', '#f6ecd2', 2.4);
      pen.shape('M-13 -44 v-12 a14 14 0 0 1 28 0 v12 q-14 5 -28 0z', metal);
      pen.patch('M-2 -54 h17 v10 q-8 3 -17 2z', SKIN);
      pen.line('M-12 -57 h26', color, 4.5);
      pen.line('M7 -54 v7', metal, 3);
      pen.line('M2 -51 v1 M12 -51 v1', INK, 3);
    } else {
      pen.shape('M3 -68 q0 -16 -14 -14 q-13 3 -13 19 q9 -9 19 -4z', color, 2.6);
      pen.shape('M-12 -44 v-15 q0 -11 13 -11 t14 11 v15 q-13 5 -27 0z', metal);
      pen.patch('M-12 -44 v-15 q0 -9 8 -10.500 q-4 12 -1 27.500z', '#a7b4c6');
      pen.line('M0 -56 h14 M8 -56 v9', INK, 3.4);
    }
    pen.at(19, -30, pose === 'strike' ? 88 : 14, () => {
      pen.shape('M-3.300 -7 v-25 l3.300 -6 l3.300 6 v25z', '#f7fbff', 2.3);
      pen.line('M-7 -6 h14', GOLD, 3.2, 2);
      pen.oval(0, 0, 4.2, 4.2, metal, 2.3);
    });
    if (isDark) {
      pen.oval(-9, -27, 16, 16, dark(color), 2.8);
      pen.oval(-9, -27, 13, 13, color);
      pen.oval(-9, -27, 3.8, 3.8, metal, 1.8);
    } else {
      pen.shape('M-24 -42 q14 -5 28 0 q2 23 -14 34 q-16 -11 -14 -34z', color, 2.8);
      pen.line('M-10 -39 v24 M-19 -31 h18', '#ffffff', 4);
    }
  });
};

const archer: Figure = (pen, { color, isDark }, pose) => {
  legs(pen, pose, LEATHER);
  pen.at(-14, -34, -22, () => {
    pen.line('M-2 -12 v-10 M3 -12 v-12', LINEN, 3, 1.8);
    pen.shape('M-4 -13 h9 v25 h-9z', '#a06c38', 1.8);
  });
  pen.shape('M-9 -41 h18 l4 25 q-13 5 -26 0z', blend(color, LINEN, 0.3));
  pen.line('M-7 -39 L9 -23 M-10 -22 h21', LEATHER, 3.6);
  if (isDark) {
    pen.oval(1, -50, 11, 11, '#3b2a20', 2.8);
    face(pen, 4, -48);
    pen.shape('M-12 -55 L1 -74 L14 -55 q-13 -3 -26 0z', color, 2.6);
    pen.line('M-12 -55 q13 -3 26 0', '#3b2a20', 4.5);
  } else {
    pen.shape('M-11 -40 q-4 -10 -1 -17 l-8 -10 q32 -4 33 17 q0 7 -3 10 q-10 4 -21 0z', color, 2.4);
    face(pen, 4, -49);
  }
  const isDrawn = pose === 'strike';
  pen.at(isDrawn ? 22 : 18, -35, isDrawn ? -22 : 4, () => {
    pen.line(`M-2 -29 L${isDrawn ? -19 : -2} 0 L-2 29`, LINEN, 1.6);
    pen.line('M-2 -29 q24 29 0 58', WOOD, 5, 1.6);
    pen.line('M-10 1 L8 0', color, 5, 1.4);
    pen.oval(10, 0, 3.4, 3.4, SKIN, 2);
  });
};

const healer: Figure = (pen, { color, isDark }, pose) => {
  const sway = { left: 3, right: -3, strike: 0, stand: 0, fallen: 0 }[pose];
  pen.shape(`M-9 -43 h18 L${18 + sway} -3 q-18 7 -36 0z`, LINEN);
  pen.patch(`M-9 -43 h5 L${-9 + sway} -.5 l-9 -2.500z`, '#d9d0bb');
  pen.patch(`M-2 -43 h9 L${10 + sway} -.5 h-12z`, color);
  pen.shape('M-10 -44 h20 l4 10 q-14 7 -28 0z', color, 2.2);
  if (isDark) pen.shape('M-11 -44 q-5 -14 9 -30 q19 14 14 30 q-11 5 -23 0z', LINEN, 2.8);
  else pen.oval(1, -53, 12.5, 12.5, LINEN, 2.8);
  face(pen, 4, -51);
  pen.at(23, pose === 'strike' ? -39 : -31, pose === 'strike' ? 16 : 3, () => {
    pen.line('M0 28 V-28', WOOD, 3.4, 2.2);
    pen.glow(0, -34, pose === 'strike' ? 24 : 17, `${MENDING}cc`);
    pen.line('M0 -41 v14 M-7 -34 h14', MENDING, 5.4, 2);
    pen.oval(-1, 0, 3.6, 3.6, SKIN, 2);
  });
};

/** Adds the shadow, and lays the figure down when it has fallen. */
const grounded =
  (figure: Figure): Figure =>
  (pen, team, pose) => {
    if (pose !== 'fallen') {
      pen.oval(1, 0, 24, 9, '#0a120a59');
      return figure(pen, team, pose);
    }
    pen.oval(0, -4, 33, 14, '#3a171266');
    pen.context.scale(1, 0.72);
    const faded = { ...team, color: blend(team.color, '#59544a', 0.5) };
    pen.at(30, -8, -84, () => figure(pen, faded, pose), 0.85);
  };

export const SOLDIERS = { knight: grounded(knight), archer: grounded(archer), healer: grounded(healer) };
