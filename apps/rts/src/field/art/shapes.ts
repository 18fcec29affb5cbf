import type { Shape } from '../../interface/description.js';
import type { Team } from '../teams.js';
import { upright, type Paint } from './pen.js';
import { BUILDINGS, TOKENS } from './props.js';
import { SOLDIERS, type Figure, type Pose } from './soldiers.js';

const UPRIGHT: Partial<Record<Shape, Figure>> = { ...SOLDIERS, ...BUILDINGS };

export const isUpright = (shape: Shape): boolean => shape in UPRIGHT;
export const isSoldier = (shape: Shape): boolean => shape in SOLDIERS;

export function pictureOf(shape: Shape, team: Team, pose: Pose): Paint {
  const figure = UPRIGHT[shape];
  if (figure) return upright((pen) => figure(pen, team, pose));
  return (pen) => (TOKENS[shape as keyof typeof TOKENS] ?? TOKENS.dot)(pen, team);
}
