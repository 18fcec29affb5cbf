import type { ClassDefinition, Expression, Program, Snapshot, World } from '@tercio/core';

/** For each of a class's view rules, 1 for each row that it shows, or nothing if it shows them all. */
export type Shown = readonly (Float64Array | undefined)[];

// A space keeps these apart from any game's own names.
const VIEWER = 'the viewer';
const flagName = (rule: number): string => `view ${rule}`;
const INT = { kind: 'int' } as const;
const NUMBER = { kind: 'number' } as const;
const VIEWER_FIELDS = [
  { name: 'player', type: NUMBER },
  { name: 'tick', type: NUMBER },
] as const;
const THE_VIEWER: Expression = { op: 'global', class: VIEWER, type: { kind: 'ref', class: VIEWER } };
const BARE = { effects: [], lets: [], rules: [], scripts: [], onRemove: [] };

function read(name: string): Expression {
  return { op: 'apply', operator: 'floor', type: INT, args: [{ op: 'field', row: THE_VIEWER, name, type: NUMBER }] };
}

function flagRules({ views = [] }: ClassDefinition): { name: string; value: Expression }[] {
  return views.flatMap(({ where }, rule) => {
    if (!where) return [];
    // The lens steps once for each viewer, so its own tick is not the game's.
    const body = JSON.parse(JSON.stringify(where), (_key, node) => (node?.op === 'tick' ? read('tick') : node));
    return {
      name: flagName(rule),
      value: { op: 'let', name: 'viewer', value: read('player'), body, type: where.type },
    };
  });
}

/** A program with the game's tables, whose only work is to set one flag for each view rule's condition. */
export function lensProgram({ version, tickrate, enums, classes }: Program): Program {
  const tables = classes.map((definition): ClassDefinition => {
    const { name, global, fields } = definition;
    const rules = flagRules(definition);
    const flags = rules.map((rule) => ({ name: rule.name, type: { kind: 'bool' } as const }));
    return { ...BARE, name, global, fields: [...fields, ...flags], rules };
  });
  const look = VIEWER_FIELDS.map(
    ({ name, type }) => ({ kind: 'set', row: THE_VIEWER, name, value: { op: 'variable', name, type } }) as const,
  );
  return {
    version,
    tickrate,
    enums,
    classes: [...tables, { ...BARE, name: VIEWER, global: true, fields: VIEWER_FIELDS }],
    commands: [{ name: 'Look', parameters: VIEWER_FIELDS, body: look }],
    events: [],
    start: [],
  };
}

/** Evaluates view rules in a world of their own, so that the game's executor plans them as it does any rule. */
export class Lens {
  private readonly classes: readonly ClassDefinition[];
  private readonly world: World | undefined;
  private readonly blank: Snapshot | undefined;
  private loaded: Snapshot | undefined;
  private readonly answers = new Map<number, Shown[]>();

  static async of(game: World): Promise<Lens> {
    const { program } = game;
    const hasConditions = program.classes.some(({ views }) => views?.some(({ where }) => where));
    return new Lens(program.classes, hasConditions ? await game.sibling(lensProgram(program)) : undefined);
  }

  private constructor(classes: readonly ClassDefinition[], world: World | undefined) {
    this.classes = classes;
    this.world = world;
    this.blank = world?.snapshot();
  }

  /** What each class's rules show this player of this state. */
  look(state: Snapshot, viewer: number): Shown[] {
    if (state !== this.loaded) this.load(state);
    const known = this.answers.get(viewer);
    if (known) return known;
    this.world?.step([{ sender: 0, name: 'Look', args: { player: viewer, tick: state.tick } }]);
    const tables = this.world?.peek().tables;
    const shown = this.classes.map(({ views = [] }, i) =>
      views.map((_, rule) => tables?.[i]!.fields.find(({ name }) => name === flagName(rule))?.lanes[0]!.slice()),
    );
    this.answers.set(viewer, shown);
    return shown;
  }

  close(): void {
    this.world?.close();
  }

  private load(state: Snapshot): void {
    this.loaded = state;
    this.answers.clear();
    const tables = this.blank?.tables.map((blank, i) => {
      if (i === state.tables.length) return blank;
      const { name, global, keys, fields } = state.tables[i]!;
      const flags = blank.fields
        .slice(fields.length)
        .map((flag) => ({ ...flag, lanes: [new Float64Array(keys.length)] }));
      return { name, global, keys, fields: [...fields, ...flags] };
    });
    this.world?.restore({ ...state, tables: tables! });
  }
}
