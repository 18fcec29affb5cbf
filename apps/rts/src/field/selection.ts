import { addComponent, query, removeComponent, type World as Ecs } from 'bitecs';

const Selected = {};

/** The chosen rows, as a component of their entities, so that the choice follows them through rollbacks and ends with them. */
export class Selection {
  /** Rises whenever the player chooses. */
  version = 0;
  private readonly ecs: Ecs;

  constructor(ecs: Ecs) {
    this.ecs = ecs;
  }

  get entities(): readonly number[] {
    return query(this.ecs, [Selected]) as readonly number[];
  }

  add(entities: Iterable<number>): void {
    for (const entity of entities) addComponent(this.ecs, entity, Selected);
    this.version++;
  }

  remove(entities: Iterable<number>): void {
    for (const entity of [...entities]) removeComponent(this.ecs, entity, Selected);
    this.version++;
  }

  set(entities: Iterable<number>): void {
    const wanted = new Set(entities);
    this.remove(this.entities.filter((entity) => !wanted.delete(entity)));
    this.add(wanted);
  }
}
