import type { DataValue } from '@tercio/core';
import type { Client } from '../client/index.js';
import type { Argument, Button, Order } from '../interface/description.js';
import type { Place } from './camera.js';
import type { Field, Notify } from './field.js';
import type { Row } from './scene.js';

/** A command that takes one row is given once for each selected row, up to this many. */
const MAX_REPEATS = 64;

interface Aim {
  readonly place?: Place;
  readonly row?: Row;
  readonly shift?: boolean;
  readonly squad?: number;
}

function classOf({ type }: Argument): string | undefined {
  const element = type.kind === 'set' ? type.element : type;
  return element.kind === 'ref' ? element.class : undefined;
}

const takesPlace = ({ args }: Order): boolean => args.some(({ from }) => from.startsWith('place'));

/** Turns what the player does into the commands that the interface file names. */
export class Commander {
  /** The button that is waiting for a click on the field. */
  armed: Button | undefined;
  /** Rises whenever the player makes a squad. */
  squadVersion = 0;
  private readonly client: Client;
  private readonly field: Field;
  private readonly notify: Notify;
  /** The squads' keys as they were given, for a game that keeps none, and until a paused game has heard of them. */
  private readonly given = new Map<number, { tick: number; keys: number[] }>();

  constructor(client: Client, field: Field, notify: Notify) {
    [this.client, this.field, this.notify] = [client, field, notify];
    client.on('frame', ({ change }) => {
      if (change === 'game') this.given.clear();
      if (change === 'game' || change === 'program') this.armed = undefined;
    });
  }

  /** Whether the selection has what an order needs. */
  canGive({ args }: Order): boolean {
    const { scene, selection } = this.field;
    return args.every((argument) => {
      if (argument.from !== 'selection') return true;
      const keys = scene?.view.components[classOf(argument)!]?.key;
      return !!keys && selection.entities.some((entity) => keys[entity]);
    });
  }

  press(button: Button, shift: boolean): void {
    const { order } = button;
    const wasArmed = this.armed === button;
    this.armed = undefined;
    if (!this.canGive(order)) this.notify(`Select whom "${button.label}" is for first.`);
    else if (!takesPlace(order) && !order.args.some(({ from }) => from === 'row')) this.give(order, { shift });
    else if (!wasArmed) this.armed = button;
  }

  /** Gives the armed button's order. With shift it stays armed, for the next waypoint. */
  fire(place: Place, shift: boolean): void {
    const { order } = this.armed!;
    const wanted = order.args.find(({ from }) => from === 'row');
    const className = wanted && classOf(wanted);
    const row = wanted && this.pick(place, ({ layer }) => layer.look.className === className);
    if (wanted && !row && !takesPlace(order)) return this.notify(`Click on a ${className}, or press Esc.`);
    this.give(order, { place, row, shift });
    if (!shift) this.armed = undefined;
  }

  /** The order that a right click would give there. On the minimap, where rows are too small to mean, it is the ground's. */
  orderAt(place: Place, findsRows = true): { order: Order; row?: Row } | undefined {
    const { scene, player } = this.field;
    const orders = scene?.description.rightClicks ?? {};
    const orderFor = ({ layer, entity }: Row): Order | undefined => {
      const order = layer.look.selectable ? orders[layer.isOwn(entity, player) ? 'friend' : 'enemy'] : undefined;
      return order?.args.every((each) => each.from !== 'row' || classOf(each) === layer.look.className)
        ? order
        : undefined;
    };
    const row = findsRows ? this.pick(place, (each) => orderFor(each) !== undefined) : undefined;
    const order = row ? orderFor(row) : orders.ground;
    return order && this.canGive(order) ? { order, row } : undefined;
  }

  rightClick(place: Place, shift: boolean, findsRows = true): void {
    if (this.armed) return void (this.armed = undefined);
    const found = this.orderAt(place, findsRows);
    if (found) this.give(found.order, { place, row: found.row, shift });
  }

  setSquad(squad: number): void {
    const { scene, selection } = this.field;
    if (!scene) return;
    const keys = selection.entities.map(scene.view.keyOf);
    this.given.set(squad, { tick: scene.view.tick, keys });
    this.squadVersion++;
    if (scene.description.squads) this.give(scene.description.squads.order, { squad });
  }

  /** The entities of each squad from 1 to 9 that has any. */
  squads(): Map<number, number[]> {
    const { scene, player } = this.field;
    const squads = new Map<number, number[]>();
    if (!scene) return squads;
    const kept = scene.description.squads;
    const className = kept && classOf(kept.order.args.find(({ from }) => from === 'selection')!);
    const layer = scene.layers.find(({ look }) => look.className === className);
    const join = (squad: number, entity: number): void => {
      if (squad >= 1 && squad <= 9 && layer!.isOwn(entity, player))
        (squads.get(squad) ?? squads.set(squad, []).get(squad)!).push(entity);
    };
    const column: ArrayLike<number | readonly number[]> = layer?.component[kept!.field];
    for (const entity of layer?.shown ?? []) {
      const value = column[entity]!;
      if (typeof value === 'number') join(value, entity);
      else for (let i = 0; i < value.length; i++) join(value[i]!, entity);
    }
    for (const [squad, { tick, keys }] of this.given)
      if (!kept || tick === scene.view.tick) squads.set(squad, keys.map(scene.view.entityOf).filter(Boolean));
    return new Map([...squads].filter(([, entities]) => entities.length > 0).sort(([a], [b]) => a - b));
  }

  private pick(place: Place, accepts: (row: Row) => boolean): Row | undefined {
    return this.field.scene?.pick(place, this.field.camera.zoom, accepts);
  }

  private give(order: Order, { place = [0, 0], row, shift = false, squad = 0 }: Aim): void {
    const { scene, selection } = this.field;
    const rowKey = row?.layer.component.key[row.entity] ?? null;
    const keysFor = (argument: Argument): number[] => {
      const keys = scene!.view.components[classOf(argument)!]!.key;
      return selection.entities
        .map((entity) => keys[entity]!)
        .filter(Boolean)
        .sort((a, b) => a - b);
    };
    const valueOf = (argument: Argument, oneKey: number): DataValue => {
      const { kind } = argument.type;
      switch (argument.from) {
        case 'value':
          return argument.value;
        case 'selection':
          return kind === 'set' ? keysFor(argument) : oneKey;
        case 'place':
          return kind === 'vec3' ? [...place, 0] : place;
        case 'place.x':
        case 'place.y': {
          const value = place[argument.from === 'place.x' ? 0 : 1];
          return kind === 'int' ? Math.round(value) : value;
        }
        case 'row':
          return rowKey;
        case 'shift':
          return shift;
        case 'squad':
          return squad;
      }
    };
    const single = order.args.find(({ from, type }) => from === 'selection' && type.kind === 'ref');
    const repeats = single ? keysFor(single) : [0];
    if (repeats.length > MAX_REPEATS)
      return this.notify(`${order.command} takes one row at a time, so select at most ${MAX_REPEATS}.`);
    for (const key of repeats)
      this.client.send(order.command, Object.fromEntries(order.args.map((each) => [each.name, valueOf(each, key)])));
    if (row || takesPlace(order)) this.field.mark(scene!.placeOf(rowKey) ?? place, order.marker);
  }
}
