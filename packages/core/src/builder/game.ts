import type { FunctionSignature } from '../ports/function-plugin.js';
import { checkProgram } from '../program/check.js';
import type { Expression } from '../program/expression.js';
import type { ClassDefinition, Parameter, Program, Routine } from '../program/program.js';
import type { Type } from '../program/types.js';
import { INT, NUMBER } from '../program/typing.js';
import { show } from '../state/codec.js';
import { branch } from './branches.js';
import { Declarations } from './declarations.js';
import type { Game } from './game-api.js';
import { Handles } from './handles.js';
import { pluginArguments } from './plugin-arguments.js';
import { Recorder, type Let } from './recorder.js';
import type { Schema, Valid } from './schema-types.js';

/** The functions of a `Game` that this file's parts supply, with their types checked at run time. */
type Untyped = Partial<Record<keyof Game<Schema>, unknown>>;

/** Starts a game from its schema. docs/builder.md is the manual. */
export function defineGame<const S extends Valid<S>>(schema: S): Game<S> {
  const recorder = new Recorder();
  const handles = new Handles(recorder, new Declarations(schema as Schema, recorder));
  const plugins = new Map<string, FunctionSignature>();
  const game = { ...routines(handles, plugins), ...statements(handles), ...values(handles, plugins) };
  return game satisfies Required<Untyped> as unknown as Game<S>;
}

/** A name becomes part of a draw's site, where it must not be taken for an ordinal or for a longer path. */
function checkName(recorder: Recorder, name: unknown): string {
  if (typeof name === 'string' && /^\p{L}[^/]*$/u.test(name)) return name;
  return recorder.fail(`expected a name that starts with a letter and has no "/", but got ${show(name)}`);
}

function routines(handles: Handles, plugins: ReadonlyMap<string, FunctionSignature>) {
  const { recorder, declarations } = handles;
  const { program } = declarations;
  const classes = new Map(program.classes.map((definition) => [definition.name, definition]));
  const commands = new Map<string, Routine>();
  const updated = new Set<string>();
  const start: Routine[] = [];

  const classNamed = (name: string): ClassDefinition => classes.get(name) ?? declarations.class(name);
  const amend = (name: string, change: Partial<ClassDefinition>): void =>
    void classes.set(name, { ...classNamed(name), ...change });
  const me = (name: string): object => handles.wrap({ op: 'me', type: { kind: 'ref', class: name } });
  const routine = (site: string, body: unknown, args = (): unknown[] => []): Routine => ({
    body: recorder.routine(site, 'block', () => recorder.call(body, ...args()))[1],
  });

  /** Reads a command's arguments or the new values of fields, until the current callback ends. */
  function record(what: string, op: 'variable' | 'next', parameters: readonly Parameter[]): object {
    const { scope } = recorder;
    const read = ({ name, type }: Parameter): object => {
      recorder.expectOpen(scope, name);
      return handles.wrap({ op, name, type });
    };
    const members = new Map(parameters.map((parameter) => [parameter.name, () => read(parameter)]));
    return handles.record(what, () => members);
  }

  return {
    script(of: string, ...rest: unknown[]): void {
      const { scripts } = classNamed(of);
      const name = rest.length > 1 ? checkName(recorder, rest[0]) : undefined;
      const site = `script ${of} ${name ?? scripts.filter((script) => !script.name).length}`;
      amend(of, { scripts: [...scripts, { name, ...routine(site, rest.at(-1), () => [me(of)]) }] });
    },

    update(of: string, body: unknown): void {
      const { fields } = classNamed(of);
      if (updated.has(of)) recorder.fail(`${of} has an update already; return all its rules from one`);
      let remove: Expression | undefined;
      const [rules, lets] = recorder.routine(`update ${of}`, 'value', () => {
        const home = recorder.scope;
        const removeWhen = (condition: unknown): void => {
          if (recorder.scope !== home) recorder.fail('removeWhen must be called by the callback of its update');
          const test = recorder.openValue(false, () =>
            handles.condition(recorder.call(condition, record(`the next ${of}`, 'next', fields))),
          );
          remove = remove ? handles.operate('or', [remove, test]) : test;
        };
        return handles.assignments(recorder.call(body, me(of), removeWhen), fields, `state field of ${of}`);
      });
      updated.add(of);
      amend(of, { rules, remove, lets: (lets as Let[]).map(({ name, value }) => ({ name, value })) });
    },

    command(name: string, body: unknown): void {
      const { parameters } = declarations.find(program.commands, name, 'command');
      if (commands.has(name)) recorder.fail(`the command ${name} has a body already`);
      const args = () => [record(name, 'variable', parameters), handles.wrap({ op: 'sender', type: INT })];
      commands.set(name, routine(`command ${name}`, body, args));
    },

    start: (body: unknown): void => void start.push(routine(`start ${start.length}`, body)),

    onRemove(of: string, body: unknown): void {
      const { onRemove } = classNamed(of);
      amend(of, { onRemove: [...onRemove, routine(`on remove ${of} ${onRemove.length}`, body, () => [me(of)])] });
    },

    build(): Program {
      if (recorder.scope) recorder.fail('call build after the callbacks, not inside one');
      const bodyOf = (name: string): Routine =>
        commands.get(name) ?? recorder.fail(`the command ${name} has no body; give it one with game.command`);
      const built = {
        ...program,
        classes: [...classes.values()],
        commands: program.commands.map((command) => ({ ...command, ...bodyOf(command.name) })),
        start: [...start],
      };
      checkProgram(built, [...plugins.values()]);
      return built;
    },
  };
}

function statements(handles: Handles) {
  const { recorder, declarations } = handles;
  return {
    if: (condition: unknown, body: unknown, extra?: unknown) => {
      if (extra !== undefined) recorder.fail('if takes one callback; chain .else(…) for the other');
      return branch(handles, condition, body);
    },

    spawn(of: string, inputs: unknown): void {
      const fields = handles.assignments(inputs, declarations.class(of).fields, `state field of ${of}`);
      recorder.add({ kind: 'spawn', class: of, fields });
    },

    emit(event: string, inputs: unknown): void {
      const { parameters } = declarations.find(declarations.program.events, event, 'event');
      const given = handles.assignments(inputs, parameters, `parameter of ${event}`);
      const args = parameters.map(
        ({ name }) => given.find((each) => each.name === name)?.value ?? recorder.fail(`${event} needs ${name}`),
      );
      recorder.add({ kind: 'emit', event, args });
    },

    require: (condition: unknown, reason?: string): void =>
      recorder.add({ kind: 'require', condition: handles.condition(condition), reason }),
  };
}

function values(handles: Handles, plugins: Map<string, FunctionSignature>) {
  const { recorder, declarations } = handles;
  const draw = (name: string): Expression => ({ op: 'draw', site: recorder.nextSite(name), type: NUMBER });

  function value(type: Type, input: unknown): object {
    // A handle is only checked: two nodes must not share one expression.
    if (!handles.typeOf(input)) return handles.wrap(handles.expect(input, type, 'the value'));
    handles.expect(input, type, 'the value');
    return input as object;
  }

  function tables(global: boolean): object {
    const table = (name: string): Expression => {
      const element = { kind: 'ref', class: name } as const;
      return global
        ? { op: 'global', class: name, type: element }
        : { op: 'table', class: name, type: { kind: 'set', element } };
    };
    const chosen = declarations.program.classes.filter((definition) => definition.global === global);
    return Object.fromEntries(chosen.map(({ name }) => [name, handles.wrap(table(name))]));
  }

  return {
    classes: tables(false),
    globals: tables(true),
    tick: handles.wrap({ op: 'tick', type: INT }),
    dt: handles.wrap({ op: 'dt', type: NUMBER }),
    value: (type: string, input: unknown) => value(declarations.type(type, 'the value'), input),
    int: (input: unknown) => value(INT, input),
    number: (input: unknown) => value(NUMBER, input),
    vec2: (...lanes: unknown[]) => value({ kind: 'vec2' }, lanes),
    vec3: (...lanes: unknown[]) => value({ kind: 'vec3' }, lanes),
    range: (count: unknown) => handles.wrap(handles.apply('range', [count])),
    random: () => handles.wrap(draw('random')),
    roll: (sides: unknown) =>
      handles.wrap(handles.operate('roll', [draw('roll'), handles.expect(sides, INT, 'the sides of roll')])),
    named: (name: unknown, body: unknown) =>
      recorder.within(recorder.nextSite(checkName(recorder, name)), () => recorder.call(body)),

    choose(condition: unknown, a: unknown, b: unknown): object {
      const hint = handles.typeOf(a) ?? handles.typeOf(b);
      const choices = [a, b].map((input) => handles.lift(input, 'a choice', hint));
      return handles.wrap(handles.operate('choose', [handles.condition(condition), ...choices]));
    },

    plugin(signature: FunctionSignature) {
      const { name, returns } = signature;
      plugins.set(name, signature);
      return (...inputs: unknown[]): object => {
        const args = pluginArguments(handles, signature, inputs);
        return handles.wrap({ op: 'call', name, args, type: returns });
      };
    },
  };
}
