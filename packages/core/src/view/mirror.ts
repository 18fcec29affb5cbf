import { $internal, addComponent, addEntity, observe, onRemove, removeEntity } from 'bitecs';
import type { InternalWorld, World as EcsWorld } from 'bitecs';
import { misuse, TercioError } from '../errors.js';
import { isHidden, type GameTypes } from '../program/program.js';
import type { DataValue } from '../program/types.js';
import { schemaDifference, whyNoSnapshot, type StateSchema } from '../snapshot/schema.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import { isRecord } from '../state/codec.js';
import type { World } from '../world/api.js';
import type { MirrorOptions, View } from './api.js';
import { ClassMirror } from './class-mirror.js';
import { columnFor } from './columns.js';

export type * from './api.js';

/** bitECS abandons a removal when an observer throws. Each further attempt gets past one more query. */
const MAX_REMOVAL_ATTEMPTS = 64;

function refuse(reason: string | undefined): void {
  if (reason) throw new TercioError(`This snapshot cannot be shown: ${reason}.`, { code: 'snapshot' });
}

/** Keeps the caller's bitECS world in step with a world, or with snapshots: a class is a component, a row an entity. */
export function mirror<Types extends GameTypes = GameTypes>(
  source: World<Types> | Snapshot,
  ecs: EcsWorld,
  options: MirrorOptions = {},
): View<Types> {
  const context = (ecs as Partial<InternalWorld> | undefined)?.[$internal];
  if (!context) misuse("mirror expected a bitECS world as its second argument. Make one with bitECS's createWorld().");
  if (context.entityIndex.versioning)
    misuse('mirror needs entity ids that can index arrays. Create the bitECS world without withVersioning.');
  if (source instanceof Promise) misuse('mirror expected a world, but got a promise. Put await before createWorld.');
  if (!isRecord(source) || !source.peek) refuse(whyNoSnapshot(source));
  return new Mirror(source, ecs, options);
}

class Mirror<Types extends GameTypes> implements View<Types> {
  readonly components: View<Types>['components'];
  readonly globals: Record<string, Record<string, DataValue>> & View<Types>['globals'];
  tick = 0;
  private readonly world: World<Types> | undefined;
  private readonly ecs: EcsWorld;
  private readonly identify: MirrorOptions['identify'];
  private readonly schema: StateSchema;
  private readonly fingerprint: string;
  private readonly classes: readonly ClassMirror[];
  private readonly globalWriters: readonly ((snapshot: Snapshot) => void)[];
  private readonly subscriptions: (() => void)[];
  private phase: 'idle' | 'updating' | 'closed' = 'idle';
  private removing = 0;
  /** What observers threw. An update runs to its end first, so that the view stays whole. */
  private failures: unknown[] = [];

  constructor(source: World<Types> | Snapshot, ecs: EcsWorld, { follow = true, identify }: MirrorOptions) {
    const first = 'peek' in source ? source.peek() : source;
    const { enums, tables } = first;
    this.world = 'peek' in source ? source : undefined;
    this.ecs = ecs;
    this.identify = identify;
    this.fingerprint = first.fingerprint;
    this.schema = {
      enums,
      tables: tables.map(({ name, global, fields }) => ({
        name,
        global,
        fields: fields.map(({ name, type }) => ({ name, type })),
      })),
    };
    this.classes = tables.flatMap((table, place) => (table.global ? [] : new ClassMirror(table, place, enums)));
    const components = Object.fromEntries(this.classes.map(({ name, component }) => [name, component]));
    this.components = components as View<Types>['components'];
    const globals = tables.filter(({ global }) => global).map(({ name }) => [name, {}]);
    this.globals = Object.fromEntries(globals);
    this.globalWriters = this.schema.tables.flatMap(({ name, global, fields }, place) =>
      (global ? fields : []).flatMap((field, i) => {
        if (isHidden(field.name)) return [];
        const [column, only] = [columnFor(field.type, enums), new Uint32Array(1)];
        const record: Record<string, DataValue> = this.globals[name]!;
        column.grow(1);
        return ({ tables, strings }: Snapshot) => {
          column.write(tables[place]!.fields[i]!, only, strings);
          record[field.name] = column.read(0);
        };
      }),
    );
    // bitECS gives a removed entity's id out again at once, so the view must hear of removals that are not its own.
    this.subscriptions = this.classes.map((mirrored) =>
      observe(ecs, onRemove(mirrored.component), (entity) => this.lose(mirrored, entity)),
    );
    if (follow && this.world) this.subscriptions.push(this.world.subscribe(() => this.update()));
    try {
      this.update(first);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  readonly keyOf = (entity: number): number => {
    for (const { component } of this.classes) if (component.key[entity]) return component.key[entity];
    return 0;
  };

  readonly entityOf = (key: number | null): number => {
    for (const { rows } of this.classes) {
      const entity = key ? rows.entityOf(key) : 0;
      if (entity !== 0) return entity;
    }
    return 0;
  };

  update(given?: Snapshot): void {
    if (this.phase === 'closed') misuse('Cannot update: the view is closed.');
    const snapshot = given ?? this.world?.peek() ?? misuse('This view has no world, so update() needs a snapshot.');
    refuse(whyNoSnapshot(snapshot));
    if (snapshot.fingerprint !== this.fingerprint) refuse(schemaDifference(snapshot, this.schema, 'view'));
    this.change('idle', () => {
      this.removeRows((place) => snapshot.tables[place]!.keys);
      const added = this.classes.map((mirrored) => this.addEntities(mirrored));
      for (const mirrored of this.classes) mirrored.write(snapshot);
      for (const write of this.globalWriters) write(snapshot);
      this.tick = snapshot.tick;
      // Last, so that an observer finds every value in place and can follow every reference.
      this.classes.forEach((mirrored, i) => this.announce(mirrored, added[i]!));
    });
  }

  close(): void {
    if (this.phase === 'closed') return;
    this.change('closed', () => {
      this.removeRows(() => new Float64Array());
      for (const stop of this.subscriptions) stop();
    });
  }

  private change(then: 'idle' | 'closed', work: () => void): void {
    if (this.phase === 'updating')
      misuse('An observer cannot change the world or the view during an update. Queue a command with send() instead.');
    this.phase = 'updating';
    try {
      work();
    } finally {
      this.phase = then;
    }
    const { failures } = this;
    if (failures.length === 0) return;
    this.failures = [];
    throw failures[0];
  }

  /** Matches rows with entities, and removes the entities left over while their last values can still be read. */
  private removeRows(keysAt: (place: number) => Float64Array): void {
    const { classes, identify } = this;
    const gone = classes.map(({ name, place, rows }) => {
      const entities: number[] = [];
      rows.match(keysAt(place), identify && ((key) => identify(name, key)), entities);
      return entities;
    });
    classes.forEach((mirrored, i) => {
      // An observer or a relation may have removed an entity already, and its id may be another's by now.
      for (const entity of gone[i]!) if (mirrored.component.key[entity] !== 0) this.remove(mirrored, entity);
    });
    for (const { rows, component } of classes) rows.advance(component.key);
  }

  private remove({ component }: ClassMirror, entity: number): void {
    this.removing = entity;
    for (let attempt = 0; attempt < MAX_REMOVAL_ATTEMPTS; attempt++) {
      try {
        removeEntity(this.ecs, entity);
        break;
      } catch (error) {
        this.failures.push(error);
      }
    }
    this.removing = 0;
    component.key[entity] = 0;
  }

  /** An entity was removed by another hand. If its row lives on, it gets a new one. */
  private lose({ component, rows }: ClassMirror, entity: number): void {
    if (entity === this.removing || !component.key[entity]) return;
    rows.forget(component.key[entity]);
    component.key[entity] = 0;
  }

  /** Gives an entity to each row that has none, and returns them. */
  private addEntities(mirrored: ClassMirror): number[] {
    const { entities, count } = mirrored.rows.shown;
    const added = [];
    let greatest = 0;
    for (let row = 0; row < count; row++) {
      if (entities[row] !== 0) continue;
      const entity = addEntity(this.ecs);
      entities[row] = entity;
      added.push(entity);
      greatest = Math.max(greatest, entity);
    }
    mirrored.reserve(greatest);
    return added;
  }

  private announce({ component }: ClassMirror, entities: readonly number[]): void {
    // Wrapped, or bitECS would take a class with a field named `component` or `data` for such a wrapper.
    const wrapped = { component };
    for (const entity of entities) {
      try {
        addComponent(this.ecs, entity, wrapped);
      } catch (error) {
        this.failures.push(error);
      }
    }
  }
}
