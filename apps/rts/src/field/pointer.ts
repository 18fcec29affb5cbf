import type { Box, Place } from './camera.js';
import type { Commander } from './commander.js';
import type { Field } from './field.js';
import type { Layer } from './layer.js';
import { CHEST } from './scene.js';

/** A press that moves less than this is a click. Orders are given on the move, so the right button has more slack. */
const CLICK_PIXELS = 5;
const ORDER_PIXELS = 14;
const WHEEL_LINE_PIXELS = 33;

interface Press {
  readonly button: number;
  readonly isTouch: boolean;
  readonly start: Place;
  /** The place of the field that was pressed, which may since have been panned away. */
  readonly anchor: Place;
  last: Place;
  isDrag: boolean;
}

/** Lets the mouse select, order, pan and zoom. A finger pans, two zoom, and a tap selects or else orders. */
export function followPointer(canvas: HTMLElement, band: HTMLElement, field: Field, commander: Commander): () => void {
  const { camera, selection } = field;
  const presses = new Map<number, Press>();
  let hover: Place | undefined;
  let wasOrder = false;

  function pointOf({ clientX, clientY }: MouseEvent): Place {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  const inside =
    ({ left, top, right, bottom }: Box) =>
    (layer: Layer, entity: number) => {
      const { x, y, size } = layer.floats;
      const [reach, lift] = [size[entity]! / 3, layer.dressOf(entity).isUpright ? size[entity]! * CHEST : 0];
      return (
        x[entity]! > left - reach &&
        x[entity]! < right + reach &&
        y[entity]! > top - reach &&
        y[entity]! - lift < bottom + reach
      );
    };

  function boxTo([x, y]: Place, [otherX, otherY]: Place): Box {
    return {
      left: Math.min(x, otherX),
      top: Math.min(y, otherY),
      right: Math.max(x, otherX),
      bottom: Math.max(y, otherY),
    };
  }

  function click(place: Place, shift: boolean, isTouch: boolean): void {
    const row = field.scene?.pick(place, camera.zoom);
    const isOwn = !!row && row.layer.look.selectable && row.layer.isOwn(row.entity, field.player);
    if (isTouch && !isOwn && commander.orderAt(place)) return commander.rightClick(place, false);
    if (!shift) selection.set(isOwn ? [row.entity] : []);
    else if (isOwn && selection.entities.includes(row.entity)) selection.remove([row.entity]);
    else if (isOwn) selection.add([row.entity]);
    field.inspect(row?.layer.component.key[row.entity]);
  }

  function choose(entities: number[], shift: boolean): void {
    if (shift) selection.add(entities);
    else selection.set(entities);
  }

  canvas.addEventListener('pointerdown', (event) => {
    const start = pointOf(event);
    const isTouch = event.pointerType === 'touch';
    // On a Mac, a click with Control is a right click.
    const button = event.button === 0 && event.ctrlKey ? 2 : event.button;
    presses.set(event.pointerId, {
      button,
      isTouch,
      start,
      anchor: camera.toField(...start),
      last: start,
      isDrag: false,
    });
    if (presses.size > 1) for (const press of presses.values()) press.isDrag = true;
    canvas.setPointerCapture(event.pointerId);
    canvas.focus({ preventScroll: true });
  });

  canvas.addEventListener('pointermove', (event) => {
    const at = (hover = pointOf(event));
    const press = presses.get(event.pointerId);
    if (!press) return;
    const gap = (one: Place, other: Place): number => Math.hypot(one[0] - other[0], one[1] - other[1]);
    press.isDrag ||=
      gap(at, press.start) > (press.button === 2 || press.isTouch || commander.armed ? ORDER_PIXELS : CLICK_PIXELS);
    if (!press.isDrag) return;
    const other = [...presses.values()].find((each) => each !== press);
    if (other)
      camera.zoomBy(Math.max(1, gap(at, other.last)) / Math.max(1, gap(press.last, other.last)), ...other.last);
    else if (press.button !== 0 || press.isTouch) camera.panBy(press.last[0] - at[0], press.last[1] - at[1]);
    press.last = at;
  });

  canvas.addEventListener('pointerup', (event) => {
    const press = presses.get(event.pointerId);
    if (!press) return;
    presses.delete(event.pointerId);
    const { button, isDrag, isTouch, anchor } = press;
    const place = camera.toField(...pointOf(event));
    wasOrder = !!commander.armed;
    if (button === 2 && !isDrag) commander.rightClick(anchor, event.shiftKey);
    if (button !== 0 || (isTouch && isDrag)) return;
    if (commander.armed) commander.fire(place, event.shiftKey);
    else if (!isDrag) click(anchor, event.shiftKey, isTouch);
    else choose(field.scene?.own(field.player, inside(boxTo(anchor, place))) ?? [], event.shiftKey);
  });

  canvas.addEventListener('dblclick', (event) => {
    const row = wasOrder ? undefined : field.scene?.pick(camera.toField(...pointOf(event)), camera.zoom);
    if (!row?.layer.isOwn(row.entity, field.player)) return;
    const [{ name }, isInView] = [row.layer.dressOf(row.entity), inside(camera.box())];
    const isAlike = (layer: Layer, entity: number): boolean =>
      layer.dressOf(entity).name === name && isInView(layer, entity);
    choose(field.scene!.own(field.player, isAlike), event.shiftKey);
  });

  canvas.addEventListener('pointercancel', ({ pointerId }) => presses.delete(pointerId));
  canvas.addEventListener('pointerleave', () => (hover = undefined));
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  // The middle button would begin the browser's own scrolling.
  canvas.addEventListener('mousedown', (event) => event.button === 1 && event.preventDefault());
  canvas.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : WHEEL_LINE_PIXELS);
      // A pinch on a trackpad comes as small turns with Control.
      const turn = Math.max(-0.4, Math.min(0.4, pixels * (event.ctrlKey ? 0.01 : 0.0018)));
      camera.zoomBy(Math.exp(-turn), ...pointOf(event));
    },
    { passive: false },
  );

  let hovered: Place | undefined;
  let isOverTarget = false;
  /** Keeps the band and the cursor up to date. Call it every frame. */
  return () => {
    const [press] = presses.values();
    const isBand = !!press?.isDrag && press.button === 0 && !press.isTouch && !commander.armed;
    band.hidden = !isBand;
    if (isBand) {
      const { left, top, right, bottom } = boxTo(camera.toScreen(...press.anchor), press.last);
      Object.assign(band.style, {
        left: `${left}px`,
        top: `${top}px`,
        width: `${right - left}px`,
        height: `${bottom - top}px`,
      });
    }
    if (hover !== hovered) isOverTarget = !!hover && !press && !!commander.orderAt(camera.toField(...hover))?.row;
    hovered = hover;
    canvas.style.cursor = press?.isDrag && !isBand ? 'grabbing' : commander.armed || isOverTarget ? 'crosshair' : '';
  };
}
