import type { Box, Place } from '../field/camera.js';
import { axesOf } from '../field/columns.js';
import type { Scene } from '../field/scene.js';
import { box, el } from './dom.js';
import type { Page, Part } from './page.js';

/** The longer side, in pixels of the canvas. */
const SIDE = 320;
/** For each of `COVERS`. */
const GROUND = [0x56743f, 0x7b8b52, 0x2c4c2e, 0x456a68];
const PAPER = 0x161b22;
/** Of more rows than this, a sample is drawn. */
const MOST_DOTS = 8000;
const MOST_FIGHTS = 40;

const css = (rgb: number): string => `#${rgb.toString(16).padStart(6, '0')}`;

/** The whole field in small. A click looks there, and a right click or an armed button sends the selection. */
export function minimap({ field, commander }: Page): Part & { follow(): void } {
  const { camera } = field;
  const canvas = el('canvas', { ariaLabel: 'Minimap' });
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  const frame = box('frame');
  const map = box('map', canvas, frame);
  const land = el('canvas');
  let bounds: Box | undefined;
  let drawn: { scene?: Scene; state?: string; camera?: number } = {};
  let isLooking = false;

  function placeOf({ clientX, clientY }: MouseEvent): Place {
    const [{ left, top, width, height }, to] = [canvas.getBoundingClientRect(), bounds!];
    return [
      to.left + ((clientX - left) / width) * (to.right - to.left),
      to.top + ((clientY - top) / height) * (to.bottom - to.top),
    ];
  }

  map.addEventListener('pointerdown', (event) => {
    if (!bounds) return;
    if (event.button === 2 || event.ctrlKey) return commander.rightClick(placeOf(event), event.shiftKey, false);
    if (commander.armed) return commander.fire(placeOf(event), event.shiftKey);
    isLooking = true;
    map.setPointerCapture(event.pointerId);
    camera.moveTo(...placeOf(event));
  });
  map.addEventListener('pointermove', (event) => isLooking && camera.moveTo(...placeOf(event)));
  map.addEventListener('lostpointercapture', () => (isLooking = false));
  map.addEventListener('contextmenu', (event) => event.preventDefault());

  function drawLand({ tiles, isMeadow }: Scene): void {
    const image = new ImageData((land.width = tiles.columns), (land.height = tiles.rows));
    tiles.covers.forEach((cover, tile) => {
      const rgb = isMeadow ? GROUND[cover]! : PAPER;
      const light = tiles.hasFog ? 0.5 + 0.5 * tiles.light[tile]! : 1;
      image.data.set(
        [(rgb >> 16) * light, ((rgb >> 8) & 255) * light, (rgb & 255) * (0.3 + 0.7 * light), 255],
        tile * 4,
      );
    });
    land.getContext('2d', { willReadFrequently: true })!.putImageData(image, 0, 0);
    context.drawImage(land, 0, 0, canvas.width, canvas.height);
  }

  function refresh(scene: Scene): void {
    const state = `${scene.version} ${field.selection.version}`;
    if (drawn.scene === scene && drawn.state === state) return;
    drawn = { scene, state };
    const { left, top, right, bottom } = (bounds = scene.bounds);
    const scale = SIDE / Math.max(right - left, bottom - top);
    canvas.width = Math.max(1, (right - left) * scale);
    canvas.height = Math.max(1, (bottom - top) * scale);
    drawLand(scene);
    const selected = new Set(field.selection.entities.length > MOST_DOTS ? [] : field.selection.entities);
    // Landmarks come last, so that no army hides them.
    for (const layer of scene.layers.toSorted((a, b) => Number(b.look.selectable) - Number(a.look.selectable))) {
      const { shown, look, component } = layer;
      const { x, y } = layer.floats;
      if (look.end) {
        const end = axesOf(component, look.end);
        context.beginPath();
        for (const entity of shown) {
          context.moveTo((x[entity]! - left) * scale, (y[entity]! - top) * scale);
          context.lineTo((end.x[entity]! - left) * scale, (end.y[entity]! - top) * scale);
        }
        Object.assign(context, { strokeStyle: '#c9c6b8', lineWidth: 2 }).stroke();
        continue;
      }
      const step = Math.max(1, shown.length / MOST_DOTS);
      const isLandmark = !look.selectable && shown.length < 100;
      const side = isLandmark ? 11 : shown.length > 3000 ? 2 : 3;
      let color = -1;
      for (let i = 0; i < shown.length; i += step) {
        const entity = shown[Math.floor(i)]!;
        const rgb = selected.has(entity) ? 0xffffff : layer.dressOf(entity).rgb;
        if (rgb !== color) context.fillStyle = css((color = rgb));
        const [atX, atY] = [(x[entity]! - left) * scale, (y[entity]! - top) * scale];
        if (!isLandmark) context.fillRect(Math.round(atX - side / 2), Math.round(atY - side / 2), side, side);
        else {
          context.beginPath();
          if (layer.dressOf(entity).team.isDark)
            for (const [dx, dy] of [
              [1, 0],
              [0, 1],
              [-1, 0],
              [0, -1],
              [1, 0],
            ] as const)
              context.lineTo(atX + dx * 7, atY + dy * 7);
          else context.arc(atX, atY, side / 2, 0, 2 * Math.PI);
          Object.assign(context, { strokeStyle: '#10131a', lineWidth: 4 }).stroke();
          context.fill();
        }
      }
    }
    context.fillStyle = '#ff4d45';
    for (const [x, y] of field.effects.fights.slice(-MOST_FIGHTS))
      context.fillRect((x - left) * scale - 2, (y - top) * scale - 2, 4, 4);
  }

  /** Moves the frame that shows where the camera looks. */
  function follow(): void {
    if (!bounds || drawn.camera === camera.version) return;
    drawn.camera = camera.version;
    const view = camera.box();
    const [width, height] = [bounds.right - bounds.left, bounds.bottom - bounds.top];
    const gaps = [
      (view.top - bounds.top) / height,
      (bounds.right - view.right) / width,
      (bounds.bottom - view.bottom) / height,
      (view.left - bounds.left) / width,
    ];
    frame.style.inset = gaps.map((gap) => `${Math.max(0, gap) * 100}%`).join(' ');
  }

  return { element: box('minimap panel', map), refresh, follow };
}
