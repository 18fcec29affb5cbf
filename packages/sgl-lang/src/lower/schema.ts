import {
  LIMITS,
  typeName,
  typing,
  type Combiner,
  type EnumDefinition,
  type FunctionSignature,
  type Type,
} from '@tercio/core';
import { formatPosition } from '../diagnostics/diagnostic.js';
import type { Reporter } from '../diagnostics/reporter.js';
import { didYouMean, suggest } from '../diagnostics/suggest.js';
import type * as Ast from '../syntax/ast.js';
import { onlyClass } from '../syntax/queries.js';
import { positionOf, textOf, type Span } from '../syntax/source-file.js';
import { Budget } from './budget.js';
import { isBuiltIn } from './built-ins.js';
import { findTickrate, storedConstant } from './constants.js';
import type { Watcher } from './scope.js';
import { StatTable } from './stats.js';
import type { Term } from './term.js';

export const PLAIN_TYPES = ['number', 'int', 'bool', 'string', 'vec2', 'vec3'] as const;
/** `gather` is only for core's expansion. */
export const COMBINERS = Object.keys(typing.COMBINER_RULES).filter((name) => name !== 'gather') as Combiner[];

/** A type is undefined where the declaration's error is already reported. */
export interface TypedName {
  readonly name: Ast.Name;
  readonly type: Type | undefined;
}

export interface Member extends TypedName {
  readonly isEffect: boolean;
  readonly isHosts: boolean;
  readonly combiner: Combiner | undefined;
  /** In place of a combiner, one of the game's own aggregates. */
  readonly aggregate: Ast.Name | undefined;
  readonly default: Ast.Expression | undefined;
}

export interface ClassInfo {
  readonly name: string;
  readonly type: Extract<Type, { kind: 'ref' }>;
  readonly syntax: Ast.DeclarationOf<'class'>;
  readonly members: Map<string, Member>;
}

export interface Callable {
  readonly syntax: Ast.DeclarationOf<'function' | 'aggregate' | 'action'>;
  /** An untyped parameter has no `type`. One whose type is wrong has `broken`. */
  readonly parameters: readonly (TypedName & { readonly broken: boolean })[];
  isRecursive: boolean;
}

/** All that the top level declares. Values and types share one space of names, and functions and actions another. */
export class Schema {
  readonly game: Ast.Game;
  readonly reporter: Reporter;
  readonly watcher: Watcher | undefined;
  readonly budget: Budget;
  readonly plugins: ReadonlyMap<string, FunctionSignature>;
  readonly values: ReadonlyMap<string, Ast.DeclarationOf<'const' | 'enum' | 'class'>>;
  readonly enums = new Map<string, EnumDefinition>();
  readonly classes = new Map<string, ClassInfo>();
  /** The class that `E` names. */
  readonly onlyClass: ClassInfo | undefined;
  readonly stats = new Map<string, StatTable>();
  readonly callables = new Map<string, Callable>();
  readonly events = new Map<string, readonly TypedName[]>();
  /** Constants are worked out when first used. One that is being worked out is `pending`. */
  readonly constants = new Map<string, { readonly term: Term; readonly nodes: number } | 'pending'>();
  /** Temporary columns whose `let` had an error, and so whose class or type is not known. */
  readonly lostColumns = new Set<string>();
  /** Undefined while the `tickrate` declaration itself is worked out. */
  tickrate: number | undefined;
  private readonly aggregateNames: readonly string[];

  constructor(game: Ast.Game, plugins: readonly FunctionSignature[], reporter: Reporter, watcher?: Watcher) {
    this.watcher = watcher;
    this.game = game;
    this.reporter = reporter;
    this.budget = new Budget(reporter);
    this.plugins = new Map(plugins.map((plugin) => [plugin.name, plugin]));
    this.values = this.index(this.all('const', 'enum', 'class'));
    this.aggregateNames = this.all('aggregate').map(({ name }) => name.text);
    for (const syntax of this.all('class')) {
      if (this.values.get(syntax.name.text) === syntax) continue;
      // This class has a name that is taken, which is reported. Uses of its fields are no further errors.
      for (const { name } of syntax.fields.flatMap(({ names }) => names)) game.damagedNames.add(name.text);
    }
    for (const [name, syntax] of this.values) {
      if (syntax.kind === 'const') continue;
      if (name === 'Set' || PLAIN_TYPES.some((plain) => plain === name)) {
        reporter.error(syntax.name.span, `\`${name}\` is already a built-in type.`, 'Choose another name.');
      }
      if (syntax.kind === 'class')
        this.classes.set(name, { name, type: { kind: 'ref', class: name }, syntax, members: new Map() });
      else this.declareEnum(syntax);
    }
    this.onlyClass = this.classes.get(onlyClass(game)?.name.text ?? '');
    for (const [name, syntax] of this.index(this.all('function', 'aggregate', 'action'))) {
      if (syntax.kind === 'aggregate') this.checkAggregate(syntax);
      if (syntax.kind !== 'action' && isBuiltIn(name)) {
        reporter.error(syntax.name.span, `\`${name}\` is already a built-in function.`, 'Choose another name.');
      }
      const parameters = syntax.parameters.map(({ name, type: written }) => {
        const type = written && this.type(written);
        return { name, type, broken: !!written && !type };
      });
      this.callables.set(name, { syntax, parameters, isRecursive: false });
    }
    // The capacity of a list is a constant, which may use all that is declared above.
    for (const [name, syntax] of this.values)
      if (syntax.kind === 'enum') this.stats.set(name, new StatTable(syntax, this));
    this.tickrate = findTickrate(this);
    for (const info of this.classes.values()) this.declareMembers(info);
    for (const [name, { parameters }] of this.index(this.all('event')))
      this.events.set(name, this.storedParameters(parameters));
  }

  all<Kind extends Ast.Declaration['kind']>(...kinds: Kind[]): Ast.DeclarationOf<Kind>[] {
    return this.game.declarations.filter((each): each is Ast.DeclarationOf<Kind> => kinds.includes(each.kind as Kind));
  }

  /** By name. Of two with one name, the second is reported and left out. */
  index<Item extends { readonly name?: Ast.Name }>(items: readonly Item[], verb = 'declared'): Map<string, Item> {
    const found = new Map<string, Item>();
    for (const item of items) {
      if (!item.name) continue;
      const { text, span } = item.name;
      const first = found.get(text)?.name;
      if (first) {
        this.reporter.error(
          span,
          `\`${text}\` is already ${verb} at ${formatPosition(positionOf(first.span))}.`,
          'Remove or rename one of them.',
        );
        continue;
      }
      // Hosts hold rows and arguments in plain objects, where this name is not a property.
      if (text === '__proto__' && verb === 'declared')
        this.reporter.error(span, '`__proto__` cannot be declared.', 'Choose another name.');
      found.set(text, item);
    }
    return found;
  }

  /** Reports a name that is not declared, unless text that could not be read may have declared it. */
  missing({ text, span }: Ast.Name, message: string, fix: () => string, call?: Span, isMember = false): undefined {
    if ((this.game.incomplete && !isMember) || this.game.damagedNames.has(text)) return;
    // Looking for a likely name costs much more than a step, and a function with this slip may be inlined very often.
    this.reporter.error(span, message, this.reporter.has(span, call) ? undefined : fix(), call);
  }

  class(name: Ast.Name, call?: Span): ClassInfo | undefined {
    const fix = (): string => suggest(name.text, this.classes.keys(), `Declare it with \`class ${name.text} { … }\`.`);
    const only = name.text === 'E' && !this.values.has('E') ? this.onlyClass : undefined;
    return this.classes.get(name.text) ?? only ?? this.missing(name, `There is no class \`${name.text}\`.`, fix, call);
  }

  isGlobal(type: Type): boolean {
    return type.kind === 'ref' && this.classes.get(type.class)!.syntax.global;
  }

  /** The parameters of a command or an event, which hosts see, so each needs a type. */
  storedParameters(parameters: readonly Ast.Parameter[]): TypedName[] {
    this.index(parameters);
    return parameters.map(({ name, type }) => {
      if (!type)
        this.reporter.error(
          name.span,
          `The parameter \`${name.text}\` needs a type.`,
          `Write one before it, as in \`int ${name.text}\`.`,
        );
      return { name, type: type && this.storedType(type) };
    });
  }

  private checkAggregate({ name, parameters: [values] }: Ast.DeclarationOf<'function' | 'aggregate'>): void {
    if (COMBINERS.includes(name.text.toLowerCase() as Combiner) && !isBuiltIn(name.text))
      this.reporter.error(name.span, `\`${name.text}\` is already a combiner.`, 'Choose another name.');
    if (values && !values.type) return;
    const message = 'The first parameter of an aggregate stands for its values, and has no type.';
    this.reporter.error((values?.type?.name ?? name).span, message, `Write \`aggregate ${name.text}(values) = …;\`.`);
  }

  private listType({ name, element, capacity }: Ast.TypeSyntax): Type | undefined {
    const type = element && this.storedType({ name: element });
    if (element && !type) return undefined;
    if (!capacity || !type || !typing.isItem(type)) {
      const message = capacity ? `A list cannot hold ${typeName(type!)}.` : '`List` needs a type and a capacity.';
      const fix = 'Write `List<T, 8>`, where T is int, number, bool, a vector, an enum or a class.';
      return void this.reporter.error((capacity ? element! : name).span, message, fix);
    }
    const size = storedConstant(capacity, typing.INT, 'the capacity', this) as number | undefined;
    if (size === undefined) return undefined;
    if (size >= 1 && size <= LIMITS.listCapacity) return { kind: 'list', element: type, capacity: size };
    const message = `A list holds from 1 to ${LIMITS.listCapacity} items, not ${size}.`;
    return void this.reporter.error(capacity.span, message, 'For more, make a class with a row for each item.');
  }

  private type(syntax: Ast.TypeSyntax): Type | undefined {
    const { name, element, capacity } = syntax;
    if (name.text === 'List' && (element || !this.values.has('List'))) return this.listType(syntax);
    if (capacity) {
      const fix = `Did you mean \`List<${element!.text}, ${textOf(capacity.span)}>\`?`;
      return void this.reporter.error(name.span, `\`${name.text}\` takes no capacity.`, fix);
    }
    if (name.text === 'Set') {
      const type = element && this.storedType({ name: element });
      if (type && typing.isElement(type)) return { kind: 'set', element: type };
      if (element && !type) return undefined;
      const message = type ? `A set cannot hold ${typeName(type)}.` : '`Set` needs the type of its members.';
      this.reporter.error(
        (element ?? name).span,
        message,
        'Write `Set<T>`, where T is int, number, an enum or a class.',
      );
      return undefined;
    }
    if (element) {
      this.reporter.error(
        name.span,
        `\`${name.text}\` takes no type in \`<…>\`.`,
        `Did you mean \`Set<${element.text}>\`?`,
      );
      return undefined;
    }
    const kind = PLAIN_TYPES.find((plain) => plain === name.text);
    if (kind) return { kind };
    if (this.values.get(name.text)?.kind === 'enum') return { kind: 'enum', name: name.text };
    const fix = (): string =>
      (/^(float|double|real)$/.test(name.text) ? 'Did you mean `number`?' : undefined) ??
      didYouMean(name.text, [...PLAIN_TYPES, ...this.enums.keys(), ...this.classes.keys()]) ??
      `Use ${PLAIN_TYPES.join(', ')}, Set<…>, List<…>, an enum or a class.`;
    return this.classes.get(name.text)?.type ?? this.missing(name, `There is no type \`${name.text}\`.`, fix);
  }

  private storedType(syntax: Ast.TypeSyntax): Type | undefined {
    const type = this.type(syntax);
    if (!type || !this.isGlobal(type)) return type;
    const { text, span } = syntax.name;
    this.reporter.error(
      span,
      `The global ${text} cannot be stored in a reference.`,
      `Write \`${text}.field\` wherever it is needed.`,
    );
    return undefined;
  }

  private declareEnum({ name, members }: Ast.DeclarationOf<'enum'>): void {
    if (members.length === 0)
      this.reporter.error(name.span, `The enum ${name.text} has no members.`, 'Give it at least one.');
    this.enums.set(name.text, {
      name: name.text,
      members: [...this.index(members.map(({ callee }) => ({ name: callee }))).keys()],
    });
  }

  private declareMembers(info: ClassInfo): void {
    const members = info.syntax.fields.flatMap((fields) => {
      const type = this.storedType(fields.type);
      if (fields.host && fields.section === 'Effects')
        this.reporter.error(fields.host, 'The host can own only a state field.', 'Remove `host`.');
      const isOwn = fields.section === 'Effects' && this.aggregateNames.includes(fields.combiner?.text ?? '');
      const combiner = isOwn ? undefined : this.combiner(fields, type);
      return fields.names.map(({ name, value }) => ({
        name,
        type,
        combiner,
        aggregate: isOwn ? fields.combiner : undefined,
        isHosts: !!fields.host,
        isEffect: fields.section === 'Effects',
        default: value,
      }));
    });
    for (const [name, member] of this.index(members)) {
      if (name === 'key')
        this.reporter.error(member.name.span, 'Every row already has a `key`.', 'Choose another name.');
      info.members.set(name, member);
    }
  }

  private combiner({ section, combiner: written, names }: Ast.Fields, type: Type | undefined): Combiner | undefined {
    if (section === 'State') {
      if (written)
        this.reporter.error(
          written.span,
          'A state field has no combiner.',
          'Remove it, or move the field to `Effects:`.',
        );
      return undefined;
    }
    const fitting = COMBINERS.filter((each) => !type || typing.COMBINER_RULES[each](type));
    const combiner = COMBINERS.find((each) => each === written?.text.toLowerCase());
    if (combiner && fitting.includes(combiner)) return combiner;
    const words = fitting.map((each) => each.toUpperCase());
    const { text, span } = written ?? names.at(-1)!.name;
    if (!written)
      this.reporter.error(
        span,
        `The effect \`${text}\` needs a combiner.`,
        `Add one of ${words.join(', ')}, as in \`${text} : ${words[0]};\`.`,
      );
    else if (!combiner)
      this.missing(written, `There is no combiner \`${text}\`.`, () =>
        suggest(text, [...words, ...this.aggregateNames], ''),
      );
    else {
      const fix =
        type!.kind === 'int' && combiner === 'avg'
          ? 'Make the effect a `number`: an average need not be whole.'
          : `Use one of ${words.join(', ')}.`;
      this.reporter.error(span, `${combiner.toUpperCase()} cannot combine values of type ${typeName(type!)}.`, fix);
    }
    return undefined;
  }
}
