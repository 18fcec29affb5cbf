// Where the camera stands until the player moves it.
import { clamp, type Box, type Camera, type Place } from './camera.js';
import type { Scene } from './scene.js';

/** No first view shows a row wider than this. */
const MOST_ROW_PIXELS = 22;
/** Of an army of up to this many, a part that can be made out is better than the whole as dots. */
const SMALL_ARMY = 2000;
const LEAST_ROW_PIXELS = 8;
const PART_ROW_PIXELS = 13;
const PART_ROWS = 10;
const MOST_MARGIN_PIXELS = 110;

type Viewpoint = readonly [x: number, y: number, zoom: number];

const middleOf = ({ left, top, right, bottom }: Box): Place => [(left + right) / 2, (top + bottom) / 2];

export function wholeView({ bounds, rowSize }: Scene, camera: Camera): Viewpoint {
  return [...middleOf(bounds), Math.min(camera.zoomFor(bounds) * 0.9, MOST_ROW_PIXELS / rowSize)];
}

/** Shows the army, and the ground between it and the middle of the field. */
export function armyView(scene: Scene, camera: Camera, army: readonly number[]): Viewpoint {
  let box = scene.boxOf(army);
  let zoom = Math.min(camera.zoomFor(box) * 0.85, MOST_ROW_PIXELS / scene.rowSize);
  if (army.length <= SMALL_ARMY && zoom * scene.rowSize < LEAST_ROW_PIXELS) {
    // The middle of an army in several parts may be empty ground, so the view goes by the soldiers nearest to it.
    const [x, y] = middleOf(box);
    const gap = ({ left, top }: Box): number => Math.hypot(left - x, top - y);
    const gaps = army.map((entity) => gap(scene.boxOf([entity])));
    const reach = Math.min(...gaps) + PART_ROWS * scene.rowSize;
    box = scene.boxOf(army.filter((_, i) => gaps[i]! <= reach));
    zoom = PART_ROW_PIXELS / scene.rowSize;
  }
  return [...placeNear(middleOf(scene.bounds), box, camera, zoom), zoom];
}

/** The place nearest to the goal from which the box is well in view. */
export function placeNear([goalX, goalY]: Place, box: Box, camera: Camera, zoom = camera.zoom): Place {
  const towards = (low: number, high: number, goal: number, pixels: number): number => {
    const slack = Math.max(0, (pixels / 2 - Math.min(pixels * 0.13, MOST_MARGIN_PIXELS)) / zoom - (high - low) / 2);
    return clamp(goal, (low + high) / 2 - slack, (low + high) / 2 + slack);
  };
  return [towards(box.left, box.right, goalX, camera.width), towards(box.top, box.bottom, goalY, camera.height)];
}
