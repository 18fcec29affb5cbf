import {
  PROGRAM_VERSION,
  type Change,
  type CommandDefinition,
  type Effect,
  type Field,
  type Parameter,
  type Routine,
  type Statement,
} from '@tercio/core';
import type { CustomEffect, Draft, DraftClass, DraftScript } from '@tercio/core/expand';
import type * as Ast from '../syntax/ast.js';
import { positionOf } from '../syntax/source-file.js';
import { lowerBehavior } from './behaviors.js';
import { constantNamed, storedConstant } from './constants.js';
import { lowerExpression } from './expression.js';
import { lowerCombiner } from './own-aggregates.js';
import type { Callable, ClassInfo, Schema, TypedName } from './schema.js';
import { Scope } from './scope.js';
import { lowerBlock } from './statements.js';
import { UNKNOWN, variable } from './term.js';
import { lowerUpdate, refuseRemoval } from './update.js';
import { lowerViews } from './views.js';

type Attached = Ast.DeclarationOf<'script' | 'behavior' | 'onRemove'>;

/** Checks a game and lowers it. If any error is reported, the program has holes and must not be used. */
export function lowerProgram(schema: Schema): Draft {
  for (const value of schema.values.values())
    if (value.kind === 'const') constantNamed(value, value.name.span, { schema });
  for (const table of schema.stats.values()) table.check();
  for (const callable of schema.callables.values()) checkUncalled(callable, schema);

  const attached = new Map([...schema.classes.values()].map((info) => [info, [] as Attached[]]));
  for (const node of schema.all('script', 'behavior', 'onRemove')) {
    const info = schema.class(node.class);
    if (info) attached.get(info)!.push(node);
    else (node.kind === 'behavior' ? lowerBehavior : lowerBlock)(node.body, Scope.root(schema, 'uncalled', ''));
  }
  const views = lowerViews(schema);
  const commands = schema.all('command');
  schema.index(commands);
  const changes = schema.all('change').map(lowerChange);
  return {
    version: PROGRAM_VERSION,
    tickrate: schema.tickrate!,
    enums: [...schema.enums.values()],
    classes: [...attached].map(([info, routines]) => ({
      ...lowerClass(info, routines, schema),
      views: views.get(info),
    })),
    commands: commands.map((node) => lowerCommand(node, schema)),
    events: [...schema.events].map(([name, parameters]) => ({ name, parameters: plain(parameters) })),
    start: schema
      .all('start')
      .map((node, ordinal) => lowerRoutine(node, Scope.root(schema, 'start', `start ${ordinal}`))),
    changes: changes.length > 0 ? changes : undefined,
  };
}

/** Core checks these against the schema. */
function lowerChange({ old, to, span }: Ast.DeclarationOf<'change'>): Change {
  const change = { name: old.map(({ text }) => text).join('.'), at: positionOf(span) };
  return to ? { kind: 'rename', ...change, to: to.text } : { kind: 'remove', ...change };
}

const plain = (parameters: readonly TypedName[]): Parameter[] =>
  parameters.map(({ name, type }) => ({ name: name.text, type: type! }));

function declareParameters(parameters: readonly TypedName[], scope: Scope): void {
  for (const { name, type } of parameters) scope.declare(name, type ? variable(name.text, type) : UNKNOWN);
}

/** Finds the errors that a function or an action has whatever its arguments, even if nothing calls it. */
function checkUncalled({ syntax, parameters }: Callable, schema: Schema): void {
  const scope = new Scope(
    schema,
    { kind: 'uncalled', checks: syntax.name.text, namesMade: 0 },
    { site: '', calls: new Map() },
  );
  declareParameters(parameters, scope);
  if ('value' in syntax) lowerExpression(syntax.value, scope);
  else lowerBlock(syntax.body, scope);
}

function lowerRoutine({ body, span }: Pick<Attached, 'body' | 'span'>, scope: Scope): Routine {
  return { body: lowerBlock(body, scope) as Statement[], at: positionOf(span) };
}

function lowerCommand(node: Ast.DeclarationOf<'command'>, schema: Schema): CommandDefinition {
  const parameters = schema.storedParameters(node.parameters);
  const scope = Scope.root(schema, 'command', `command ${node.name.text}`);
  declareParameters(parameters, scope);
  return { name: node.name.text, parameters: plain(parameters), ...lowerRoutine(node, scope) };
}

function lowerClass(info: ClassInfo, routines: readonly Attached[], schema: Schema): DraftClass {
  const { name, syntax } = info;
  const fields: Field[] = [];
  const effects: (Effect | CustomEffect)[] = [];
  for (const [text, member] of info.members) {
    const value = member.default && storedConstant(member.default, member.type, `the default of \`${text}\``, schema);
    const field = { name: text, type: member.type!, default: value, at: positionOf(member.name.span) };
    if (member.aggregate) effects.push({ ...field, formula: lowerCombiner(member, schema)! });
    else if (member.isEffect) effects.push({ ...field, combiner: member.combiner! });
    else fields.push(member.isHosts ? { ...field, host: true } : field);
  }

  const scripts: DraftScript[] = [];
  const onRemove: Routine[] = [];
  let unnamed = 0;
  schema.index(routines);
  for (const node of routines) {
    if (node.kind === 'script') {
      const scope = Scope.root(schema, 'script', `script ${name} ${node.name?.text ?? unnamed++}`, info);
      scripts.push({ name: node.name?.text, ...lowerRoutine(node, scope) });
    } else if (node.kind === 'behavior') {
      const body = lowerBehavior(node.body, Scope.root(schema, 'script', `behavior ${name} ${node.name!.text}`, info));
      scripts.push({ name: node.name!.text, isBehavior: true, body, at: positionOf(node.span) });
    } else {
      if (syntax.global) refuseRemoval(info, node.class.span, schema);
      onRemove.push(lowerRoutine(node, Scope.root(schema, 'onRemove', `on remove ${name} ${onRemove.length}`, info)));
    }
  }
  return {
    name,
    global: syntax.global,
    fields,
    effects,
    ...lowerUpdate(info, schema),
    scripts,
    onRemove,
    at: positionOf(syntax.span),
  };
}
