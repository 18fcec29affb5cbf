import { paintAt } from '../field/art/pen.js';
import { isSoldier, pictureOf } from '../field/art/shapes.js';
import type { Team } from '../field/teams.js';
import type { Shape } from '../interface/description.js';

const SVG = 'http://www.w3.org/2000/svg';
const PORTRAIT_PIXELS = 96;

/** Strokes on a square of 24. */
const PATHS = {
  move: 'M4 19c5 0 4-7 9-7h7M16 7l5 5-5 5',
  sword: 'M8 13L18 3h3v3L11 16M5.500 11.500l7 7M9 15l-5.500 5.500',
  stop: 'M8.500 3h7L21 8.500v7L15.500 21h-7L3 15.500v-7zM8 12h8',
  shield: 'M12 3l8 2.500c0 8-2 12.500-8 15.500C6 18 4 13.500 4 5.500zM12 7v10',
  arrow: 'M4 20L20 4M14 4h6v6M3 16h5v5M6 13h5v5',
  heal: 'M9 4h6v5h5v6h-5v5H9v-5H4V9h5z',
  flag: 'M6 21V3M6 4h13l-3 4.500 3 4.500H6',
  retreat: 'M9 4L4 9l5 5M4 9h10.500a5.500 5.500 0 0 1 0 11H10',
  target: 'M12 5a7 7 0 1 0 .01 0M12 2v6M12 16v6M2 12h6M16 12h6',
  gather: 'M3 3l6 6M9 4v5H4M21 3l-6 6M15 4v5h5M3 21l6-6M9 20v-5H4M21 21l-6-6M15 20v-5h5',
  scatter: 'M10 10L4 4M4 9V4h5M14 10l6-6M20 9V4h-5M10 14l-6 6M4 15v5h5M14 14l6 6M20 15v5h-5',
  bolt: 'M13 2L5 14h6l-1 8 9-12h-6z',
  menu: 'M4 6h16M4 12h16M4 18h16',
  pause: 'M8 5v14M16 5v14',
  play: 'M7 4l13 8-13 8z',
  minus: 'M6 12h12',
  plus: 'M6 12h12M12 6v12',
  close: 'M6 6l12 12M18 6L6 18',
  help: 'M8 8.500a4 4 0 1 1 6.500 3.100c-1.500 1-2.500 1.700-2.500 3.400M12 19.500v.01',
  code: 'M8 7l-5 5 5 5M16 7l5 5-5 5M13.500 5l-3 14',
};

export function icon(name: keyof typeof PATHS): SVGElement {
  const [svg, path] = [document.createElementNS(SVG, 'svg'), document.createElementNS(SVG, 'path')];
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.setAttribute('class', 'icon');
  svg.ariaHidden = 'true';
  path.setAttribute('d', PATHS[name]);
  svg.append(path);
  return svg;
}

/** A row's picture, as it is on the field. */
export function portrait(shape: Shape, team: Team): HTMLCanvasElement {
  const side = PORTRAIT_PIXELS;
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side, className: 'portrait' });
  const paint = pictureOf(shape, team, 'stand');
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  paintAt(context, 0, 0, side, (pen) =>
    pen.at(0, isSoldier(shape) ? -3 : 0, 0, () => paint(pen), isSoldier(shape) ? 1.2 : 1),
  );
  return canvas;
}
