// The functions that give a game its scripts, rules and commands, and `build`.
import { givenValues } from '../expand/combiners.js';
import type { DraftClass } from '../expand/draft.js';
import { expand } from '../expand/expand.js';
import type { FunctionSignature } from '../ports/function-plugin.js';
import { checkProgram } from '../program/check.js';
import type { Expression } from '../program/expression.js';
import type { Parameter, Program, Routine, Statement } from '../program/program.js';
import { INT } from '../program/typing.js';
import { show } from '../state/codec.js';
import type { Handles } from './handles.js';
import type { Let, Recorder } from './recorder.js';
import { manyByPlace } from './sets.js';

/** A name becomes part of a draw's site, where it must not be taken for an ordinal or for a longer path. */
export function checkName(recorder: Recorder, name: unknown): string {
  if (typeof name === 'string' && /^\p{L}[^/]*$/u.test(name)) return name;
  return recorder.fail(`expected a name that starts with a letter and has no "/", but got ${show(name)}`);
}

export function routines(handles: Handles, plugins: ReadonlyMap<string, FunctionSignature>) {
  const { recorder, declarations } = handles;
  const { program } = declarations;
  const classes = new Map<string, DraftClass>(program.classes.map((definition) => [definition.name, definition]));
  const commands = new Map<string, Routine>();
  const updated = new Set<string>();
  const start: Routine[] = [];

  const classNamed = (name: string): DraftClass => classes.get(name) ?? declarations.class(name);
  const amend = (name: string, change: Partial<DraftClass>): void =>
    void classes.set(name, { ...classNamed(name), ...change });
  const me = (name: string): object => handles.wrap({ op: 'me', type: { kind: 'ref', class: name } });
  const routine = (site: string, body: unknown, args = (): unknown[] => []): Routine => ({
    body: recorder.routine(site, 'block', () => recorder.call(body, ...args()))[1] as Statement[],
  });

  const expression = (site: string, noDraws: string, body: () => Expression): Expression =>
    recorder.routine(site, 'value', () => recorder.withoutDraws(noDraws, () => recorder.openValue(false, body)))[0];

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

    behavior(of: string, name: unknown, body: unknown): void {
      const { scripts } = classNamed(of);
      const made = routine(`behavior ${of} ${checkName(recorder, name)}`, body, () => [me(of)]);
      amend(of, { scripts: [...scripts, { name: name as string, isBehavior: true, ...made }] });
    },

    combine(of: string, name: string, body: unknown): void {
      const { effects } = classNamed(of);
      const old = declarations.find(effects, name, `effect of ${of}`);
      if (!declarations.ownCombiners.has(`${of}.${name}`))
        recorder.fail(`the effect ${of}.${name} needs combine: 'own' in the schema to take a combiner`);
      if ('formula' in old) recorder.fail(`the effect ${of}.${name} has a combiner already`);
      const { type } = old;
      const formula = expression(`the combiner of ${of}.${name}`, 'a combiner cannot draw', () => {
        const values = manyByPlace(handles, () => givenValues(type));
        return handles.expect(recorder.call(body, values), type, 'the result');
      });
      const own = { name, type, default: old.default, formula };
      amend(of, { effects: effects.map((effect) => (effect === old ? own : effect)) });
    },

    view(of: string, rule: { readonly fields?: readonly string[]; readonly where?: unknown } = {}): void {
      const { views = [] } = classNamed(of);
      declarations.entries(rule, 'a view', ['fields', 'where']);
      const viewer = () => handles.wrap({ op: 'variable', name: 'viewer', type: INT });
      const test = () => handles.condition(recorder.call(rule.where, me(of), viewer()));
      const where = rule.where === undefined ? undefined : expression(`view ${of}`, 'a view cannot draw', test);
      amend(of, { views: [...views, { fields: rule.fields, where }] });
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
      for (const { name, effects } of classes.values()) {
        const bare = effects.find(
          (each) => !('formula' in each) && declarations.ownCombiners.has(`${name}.${each.name}`),
        );
        if (bare) recorder.fail(`the effect ${name}.${bare.name} has no combiner; give it one with game.combine`);
      }
      const built = expand({
        ...program,
        classes: [...classes.values()],
        commands: program.commands.map((command) => ({ ...command, ...bodyOf(command.name) })),
        start: [...start],
      });
      checkProgram(built, [...plugins.values()]);
      return built;
    },
  };
}
