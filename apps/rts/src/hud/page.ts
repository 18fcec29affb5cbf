import { query } from 'bitecs';
import type { Client } from '../client/index.js';
import type { Commander } from '../field/commander.js';
import type { Field } from '../field/field.js';
import type { Scene } from '../field/scene.js';
import type { PlayerField } from '../interface/description.js';
import type { Notices } from './notices.js';

/** What the parts of the HUD share. */
export interface Page {
  readonly client: Client;
  readonly field: Field;
  readonly commander: Commander;
  readonly notices: Notices;
}

/** A piece of the HUD. It is refreshed a few times a second, and at once after the player has done something. */
export interface Part {
  readonly element: HTMLElement;
  refresh(scene: Scene): void;
}

/** A field's value for each player who has a row of its class. */
export function byPlayer(
  { client }: Page,
  { view }: Scene,
  { className, field, owner }: PlayerField,
): Map<number, unknown> {
  const component = view.components[className]!;
  const rows = Array.from(query(client.ecs, [component]));
  return new Map(rows.map((entity) => [component[owner!][entity], component[field][entity]]));
}

export function valueFor(page: Page, scene: Scene, target: PlayerField): unknown {
  if (target.owner) return byPlayer(page, scene, target).get(page.field.player);
  return scene.view.globals[target.className]![target.field];
}
