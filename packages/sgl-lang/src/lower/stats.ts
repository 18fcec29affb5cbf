// Stat tables: `enum Kind(int cost) { Worker(50), Archer(80) }`. A stat is a constant, so it takes no column.
import type { DataValue, Expression, Type } from '@tercio/core';
import { byMember, constant } from '@tercio/core/expand';
import { suggest } from '../diagnostics/suggest.js';
import type * as Ast from '../syntax/ast.js';
import { storedConstant } from './constants.js';
import { checkArguments } from './inline.js';
import type { Schema, TypedName } from './schema.js';
import { Scope } from './scope.js';
import { UNKNOWN, type Step } from './term.js';

/** One enum's stats. Each is worked out when first used, so one may be written in terms of another. */
export class StatTable {
  private readonly syntax: Ast.DeclarationOf<'enum'>;
  private readonly schema: Schema;
  readonly stats: readonly TypedName[];
  private readonly values = new Map<Ast.Argument, Expression | 'pending'>();

  constructor(syntax: Ast.DeclarationOf<'enum'>, schema: Schema) {
    this.syntax = syntax;
    this.schema = schema;
    this.stats = schema.storedParameters(syntax.stats);
  }

  check(): void {
    const scope = Scope.root(this.schema, 'constant', 'constant');
    const names = this.stats.map(({ name }) => name.text);
    for (const member of this.syntax.members) {
      if (checkArguments(member, names, scope))
        this.stats.forEach(({ type }, i) => type && this.value(member, i, type));
    }
  }

  /** The step from a member to one of its stats. */
  step(name: Ast.Name, scope: Scope): Step | typeof UNKNOWN {
    const { members, name: owner } = this.syntax;
    const names = this.stats.map((stat) => stat.name.text);
    const place = names.indexOf(name.text);
    if (place < 0) {
      const declare = `Declare stats as in \`enum ${owner.text}(int ${name.text}) { … }\`.`;
      const message = `The enum ${owner.text} has no stat \`${name.text}\`.`;
      return scope.missing(name, message, () => suggest(name.text, names, declare), true);
    }
    const { type } = this.stats[place]!;
    if (!type || members.length === 0) return UNKNOWN;
    const of = (member: Expression): Expression => {
      const known = member.op === 'literal' && members.find(({ callee }) => callee.text === member.value);
      if (known) return this.value(known, place, type);
      this.schema.budget.spend(name.span, members.length);
      return byMember(
        member,
        members.map((each) => this.value(each, place, type)),
        type,
      );
    };
    return { op: 'value', name: name.text, of, type };
  }

  private value({ callee, args }: Ast.Call, place: number, type: Type): Expression {
    const { schema, values } = this;
    const argument = args[place];
    const what = `the stat \`${this.stats[place]!.name.text}\` of ${callee.text}`;
    const spell = (data?: DataValue) => constant(data, type, [...schema.enums.values()]);
    if (!argument) return spell();
    if (!values.has(argument)) {
      values.set(argument, 'pending');
      values.set(argument, spell(storedConstant(argument.value, type, what, schema)));
    }
    const value = values.get(argument)!;
    if (value !== 'pending') return value;
    schema.reporter.error(argument.value.span, `The value of ${what} depends on itself.`, 'Give it a plain value.');
    return spell();
  }
}
