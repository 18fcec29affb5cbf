import { streamDraw } from '../expand/values.js';
import type { FunctionSignature } from '../ports/function-plugin.js';
import type { Expression } from '../program/expression.js';
import type { Type } from '../program/types.js';
import { INT, NUMBER } from '../program/typing.js';
import { timedStatements } from './behaviors.js';
import { branch, match } from './branches.js';
import { Declarations } from './declarations.js';
import type { Game } from './game-api.js';
import { Handles } from './handles.js';
import { pluginArguments } from './plugin-arguments.js';
import { Recorder } from './recorder.js';
import { checkName, routines } from './routines.js';
import type { Schema, Valid } from './schema-types.js';

/** The functions of a `Game` that this file's parts supply, with their types checked at run time. */
type Untyped = Partial<Record<keyof Game<Schema>, unknown>>;

/** Starts a game from its schema. docs/builder.md is the manual. */
export function defineGame<const S extends Valid<S>>(schema: S): Game<S> {
  const recorder = new Recorder();
  const handles = new Handles(recorder, new Declarations(schema as Schema, recorder));
  const plugins = new Map<string, FunctionSignature>();
  const game = {
    ...routines(handles, plugins),
    ...statements(handles),
    ...timedStatements(handles),
    ...values(handles, plugins),
    // Each read is a new value, so that a behavior can keep one across a wait.
    get tick() {
      return handles.wrap({ op: 'tick', type: INT });
    },
  };
  return game satisfies Required<Untyped> as unknown as Game<S>;
}

function statements(handles: Handles) {
  const { recorder, declarations } = handles;
  return {
    if: (condition: unknown, body: unknown, extra?: unknown) => {
      if (extra !== undefined) recorder.fail('if takes one callback; chain .else(…) for the other');
      return branch(handles, condition, body);
    },

    match: (subject: unknown, cases: unknown) => match(handles, subject, cases),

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

  function value(type: Type, input: unknown): object {
    const expression = handles.expect(input, type, 'the value');
    // Two nodes must not share one expression.
    return handles.nodes.get(input as object)?.expression === expression ? (input as object) : handles.wrap(expression);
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
    dt: handles.wrap({ op: 'dt', type: NUMBER }),
    value: (type: string, input: unknown) => value(declarations.type(type, 'the value'), input),
    int: (input: unknown) => value(INT, input),
    number: (input: unknown) => value(NUMBER, input),
    vec2: (...lanes: unknown[]) => value({ kind: 'vec2' }, lanes),
    vec3: (...lanes: unknown[]) => value({ kind: 'vec3' }, lanes),
    range: (count: unknown) => handles.wrap(handles.apply('range', [count])),
    random: () => handles.wrap(recorder.draw('random')),
    roll: (sides: unknown) =>
      handles.wrap(handles.operate('roll', [recorder.draw('roll'), handles.expect(sides, INT, 'the sides of roll')])),
    randomFor(row: unknown, stream: unknown): object {
      const key: Expression = { op: 'key', row: handles.lift(row, 'the row'), type: NUMBER };
      return handles.wrap(streamDraw(key, handles.expect(stream, INT, 'the stream')));
    },
    named: (name: unknown, body: unknown) =>
      recorder.within(recorder.nextSite(checkName(recorder, name)), () => recorder.call(body)),

    choose(condition: unknown, a: unknown, b: unknown): object {
      const choices = handles.alike([a, b], 'a choice');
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
