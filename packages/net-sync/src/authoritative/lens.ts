import type { ClassDefinition, Expression, FieldSnapshot, Program, Snapshot, World } from '@tercio/core';
import { and, apply, clausesOf, guarded, int, replaceNodes, someNode, VIEWER, type Clause } from './clauses.js';
import { excerptOf, startsOf } from './excerpt.js';

/** What one clause of the view rule at place `rule` says of each row of its class. */
export type Answer = { readonly rule: number } & (
  | /** 1 for each row that everyone sees. With no flags, everyone sees all. */
    { readonly kind: 'all'; readonly flags?: Float64Array }
  | { readonly kind: 'one'; readonly viewers: Float64Array }
  /** A row's viewers lie between its start and the next row's. */
  | { readonly kind: 'many'; readonly starts: Int32Array; readonly viewers: Float64Array }
  | { readonly kind: 'each'; flags(viewer: number): Float64Array }
);

/** For each class. */
export type Answers = readonly (readonly Answer[])[];

/** Up to this many viewers, a join is asked for each: the planner can then count, and need not list, what is near. */
const FEW_VIEWERS = 4;
// A space keeps these apart from any game's own names.
const LOOK = 'the look';
const fieldName = (clause: number, isAsked = false): string => `${isAsked ? 'asked' : 'view'} ${clause}`;
const [INT, NUMBER, BOOL] = [{ kind: 'int' }, { kind: 'number' }, { kind: 'bool' }] as const;
/** `player` is -1 in the pass that serves everyone. */
const LOOK_FIELDS = [
  { name: 'player', type: INT },
  { name: 'tick', type: NUMBER },
  { name: 'few', type: BOOL },
] as const;
const THE_LOOK: Expression = { op: 'global', class: LOOK, type: { kind: 'ref', class: LOOK } };
const [PLAYER, TICK, FEW] = LOOK_FIELDS.map((field): Expression => ({ op: 'field', row: THE_LOOK, ...field })) as [
  Expression,
  Expression,
  Expression,
];
const [FOR_ALL, FOR_ONE] = [apply('lt', BOOL, PLAYER, int(0)), apply('ge', BOOL, PLAYER, int(0))];
const BARE = { effects: [], lets: [], rules: [], scripts: [], onRemove: [] };

type RuleClause = Clause & { readonly rule: number };

function rulesFor(clause: Clause, place: number): { name: string; value: Expression }[] {
  const forOne = (body: Expression): Expression =>
    and(FOR_ONE, { op: 'let', name: VIEWER, value: PLAYER, body, type: BOOL });
  const name = fieldName(place);
  if (clause.kind === 'each') return [{ name, value: forOne(clause.value) }];
  if (clause.kind !== 'many' || !clause.asked) return [{ name, value: guarded(clause, FOR_ALL).value }];
  return [
    { name, value: guarded(clause, and(FOR_ALL, apply('not', BOOL, FEW))).value },
    { name: fieldName(place, true), value: and(FEW, forOne(clause.asked)) },
  ];
}

/** A program with the fields that the clauses read, whose only work is to store each clause's value in another. */
function lensProgram({ version, tickrate, enums, classes }: Program, clauses: readonly (readonly Clause[])[]): Program {
  // A plugin may read any field of the rows that it is given.
  const hasPlugin = someNode(clauses, (node) => node.op === 'call' || 'within' in node);
  const isRead = (field: { name: string }): boolean =>
    hasPlugin || someNode(clauses, ({ op, name }) => op === 'field' && name === field.name);
  const tables = classes.map(({ name, global, fields }, i): ClassDefinition => {
    const rules = clauses[i]!.flatMap(rulesFor);
    const results = rules.map(({ name, value }) => ({ name, type: value.type }));
    return { ...BARE, name, global, fields: [...fields.filter(isRead), ...results], rules };
  });
  const look = LOOK_FIELDS.map(
    ({ name, type }) => ({ kind: 'set', row: THE_LOOK, name, value: { op: 'variable', name, type } }) as const,
  );
  return {
    version,
    tickrate,
    enums,
    classes: [...tables, { ...BARE, name: LOOK, global: true, fields: LOOK_FIELDS }],
    commands: [{ name: 'Look', parameters: LOOK_FIELDS, body: look }],
    events: [],
    start: [],
  };
}

/** Whether the clauses can come upon a row of this class other than the one that they are asked about. */
function reaches(clauses: readonly (readonly Clause[])[], name: string): boolean {
  return someNode(clauses, (node) => {
    const { op, type } = node as Partial<Expression>;
    const element = type && 'element' in type ? type.element : type;
    return op !== undefined && op !== 'me' && element?.kind === 'ref' && element.class === name;
  });
}

/** Evaluates view rules in a world of their own, so that the game's executor plans them as it does any rule. */
export class Lens {
  private readonly classes: readonly ClassDefinition[];
  private readonly clauses: readonly (readonly RuleClause[])[];
  private readonly world: World | undefined;
  private readonly blank: Snapshot | undefined;
  /** For each class, whether the answers for its rows, and for all others, stay the same if other rows of it are absent. */
  private readonly standsAlone: readonly boolean[];
  private readonly known = new WeakMap<Snapshot, { few: boolean; answers: Answers }>();
  private loaded: Snapshot | undefined;
  private zeros = new Float64Array();

  static async of(game: World): Promise<Lens> {
    const { program } = game;
    // The lens may step many times for one state, so its own tick is not the game's.
    const timed = (where: Expression) => replaceNodes(where, ({ op }) => op === 'tick', apply('floor', INT, TICK));
    const clauses = program.classes.map(({ views = [] }) =>
      views.flatMap(({ where }, rule) => (where ? clausesOf(timed(where)).map((clause) => ({ ...clause, rule })) : [])),
    );
    const world = clauses.flat().length > 0 ? await game.sibling(lensProgram(program, clauses)) : undefined;
    return new Lens(program.classes, clauses, world);
  }

  private constructor(classes: readonly ClassDefinition[], clauses: Lens['clauses'], world: World | undefined) {
    this.classes = classes;
    this.clauses = clauses;
    this.world = world;
    this.blank = world?.snapshot();
    this.standsAlone = classes.map(({ name, global }) => !global && !reaches(clauses, name));
  }

  /** Whether any rule's condition reads this field. */
  reads(table: number, field: string): boolean {
    return this.blank?.tables[table]!.fields.some(({ name }) => name === field) ?? false;
  }

  /** A state that has the same answers for the rows with these keys, and that may cost far less to look at. */
  narrow(state: Snapshot, keys: Iterable<number>): Snapshot {
    if (!this.world || this.known.has(state)) return state;
    const sorted = new Float64Array([...keys]).sort();
    const tables = state.tables.map((table, i) =>
      this.standsAlone[i] ? excerptOf(table, sorted, (field) => this.reads(i, field)) : table,
    );
    return { ...state, tables };
  }

  /** Whether all viewers see the same of this class. */
  isCommon(table: number): boolean {
    return this.clauses[table]!.every(({ kind }) => kind === 'all');
  }

  /** Who sees what of this state. The number of viewers only chooses how it is worked out. */
  look(state: Snapshot, viewerCount: number): Answers {
    const known = this.known.get(state);
    const few = viewerCount <= FEW_VIEWERS;
    if (known && (few || !known.few)) return known.answers;
    const askedName = (clause: Clause, place: number): string | undefined =>
      clause.kind === 'each'
        ? fieldName(place)
        : few && clause.kind === 'many' && clause.asked
          ? fieldName(place, true)
          : undefined;
    const asked = new Map<number, (Float64Array | undefined)[][]>();
    const ask = (viewer: number) => {
      if (!asked.has(viewer)) {
        const read = this.pass(state, viewer, few);
        const names = this.clauses.map((clauses) => clauses.map(askedName));
        asked.set(
          viewer,
          names.map((own, i) => own.map((name) => (name ? read(i, name).lanes[0]!.slice() : undefined))),
        );
      }
      return asked.get(viewer)!;
    };
    let read: ReturnType<Lens['pass']> | undefined;
    const answers = this.classes.map(({ views = [] }, i): Answer[] => [
      ...views.flatMap(({ where }, rule) => (where ? [] : ({ kind: 'all', rule } as const))),
      ...this.clauses[i]!.map((clause, place): Answer => {
        const { kind, rule } = clause;
        if (askedName(clause, place)) return { kind: 'each', rule, flags: (viewer) => ask(viewer)[i]![place]! };
        const { lanes, elements } = (read ??= this.pass(state, -1, few))(i, fieldName(place));
        if (kind === 'many') return { kind, rule, starts: startsOf(lanes[0]!), viewers: elements!.slice() };
        return kind === 'one'
          ? { kind, rule, viewers: lanes[0]!.slice() }
          : { kind: 'all', rule, flags: lanes[0]!.slice() };
      }),
    ]);
    this.known.set(state, { few, answers });
    return answers;
  }

  close(): void {
    this.world?.close();
  }

  /** What it returns reads the lens's own memory, which the next pass overwrites. */
  private pass(state: Snapshot, player: number, few: boolean): (table: number, name: string) => FieldSnapshot {
    const world = this.world!;
    if (state !== this.loaded) world.restore({ ...(this.loaded = state), tables: this.tablesOf(state) });
    world.step([{ sender: 0, name: 'Look', args: { player, tick: state.tick, few } }]);
    const { tables } = world.peek();
    return (table, name) => tables[table]!.fields.find((field) => field.name === name)!;
  }

  private tablesOf(state: Snapshot): Snapshot['tables'] {
    return this.blank!.tables.map((blank, i) => {
      if (i === state.tables.length) return blank;
      const { name, global, keys, fields } = state.tables[i]!;
      if (keys.length > this.zeros.length) this.zeros = new Float64Array(2 * keys.length);
      const lanes = [this.zeros.subarray(0, keys.length)];
      const own = (field: FieldSnapshot) => fields.find(({ name }) => name === field.name) ?? { ...field, lanes };
      return { name, global, keys, fields: blank.fields.map(own) };
    });
  }
}
