import type { SyntaxNode } from '@lezer/common';
import { typeName, type Type } from '@tercio/core';
import { COMBINERS, PLAIN_TYPES, type ClassInfo, type Schema } from '../lower/schema.js';
import type { Scope } from '../lower/scope.js';
import { isTyped, type Term } from '../lower/term.js';
import { textOf, type SourceFile } from '../syntax/source-file.js';
import type { Note, Notes } from './notes.js';
import { enumMembers, enumStats, ofDeclaration, ofLocal, ofMember, ofPlugin, word, type Meaning } from './symbols.js';
import { FUNCTIONS, WORLD_VALUES } from './vocabulary.js';

type Members = 'state' | 'effects' | 'all';

const KEY: Meaning = {
  name: 'key',
  kind: 'field',
  signature: 'number key',
  about: "The row's key, which no other row has.",
};

const BUILT_INS = FUNCTIONS.map(([signature, about]): Meaning => {
  return { name: signature.slice(0, signature.indexOf('(')), kind: 'function', signature, about };
});

function membersOf(info: ClassInfo | undefined, which: Members): Meaning[] {
  const members = [...(info?.members.values() ?? [])];
  return members
    .filter(({ isEffect }) => which === 'all' || isEffect === (which === 'effects'))
    .map((each) => ofMember(each, info!));
}

/** Says what a name could mean where it stands. Completion lists those; hover and go-to-definition pick the one written. */
export class Resolver {
  private readonly schema: Schema;
  private readonly notes: Notes;
  private readonly file: SourceFile;

  constructor(schema: Schema, notes: Notes, file: SourceFile) {
    this.schema = schema;
    this.notes = notes;
    this.file = file;
  }

  candidates(node: SyntaxNode): Meaning[] {
    const parent = node.parent!;
    switch (node.name) {
      case 'VariableName':
      case 'Keyword':
        return [...this.patterns(node), ...this.values(node)];
      case 'Callee':
        if (parent.name === 'CallExpression') return this.functions();
        return this.declared(parent.name === 'EmitStatement' ? 'event' : 'action');
      case 'TypeName': {
        if (/^(Rename|Remove)Declaration$/.test(parent.name)) return this.declared('class', 'enum');
        if (parent.name !== 'Type') return [...this.declared('class'), ...this.onlyClass()];
        return [
          ...[...PLAIN_TYPES, 'Set', 'List'].map((name) => word(name, 'type')),
          ...this.declared('class', 'enum'),
        ];
      }
      case 'Capacity':
        return this.declared('const');
      case 'Combiner':
        return [...COMBINERS.map((name) => word(name.toUpperCase())), ...this.declared('aggregate')];
      case 'FieldName':
        return parent.name === 'MemberExpression' ? this.members(parent) : this.fieldsNamedIn(parent);
      default:
        return [];
    }
  }

  meaningOf(node: SyntaxNode): Meaning | undefined {
    const local = this.notes.declarationAt(this.file.span(node));
    if (node.name === 'Definition')
      return (
        this.everyDeclared().find(({ span }) => span?.file === this.file && span.from === node.from) ??
        (local && ofLocal(local))
      );
    if (local) return ofLocal(local);
    const text = this.textOf(node);
    const known =
      node.name === 'FieldName' && node.parent!.name === 'MemberExpression'
        ? this.members(node.parent!, 'all')
        : this.candidates(node);
    // Aggregates and combiners may be written in any case.
    const isCaseless = node.name === 'Callee' || node.name === 'Combiner';
    const named = (wanted: string): Meaning | undefined => known.find(({ name }) => name === wanted);
    const hasTwoValues = node.nextSibling?.getChildren('Argument').length === 2 && !this.bindsIn(node.nextSibling);
    if (isCaseless && /^(min|max)$/i.test(text)) return named(hasTwoValues ? text.toLowerCase() : text.toUpperCase());
    return (
      named(text) ?? (isCaseless ? known.find(({ name, span }) => !span && name === text.toUpperCase()) : undefined)
    );
  }

  private bindsIn(args: SyntaxNode): boolean {
    return !!args.getChild('Argument')!.getChild('BinaryExpression')?.getChild('in');
  }

  private textOf(node: SyntaxNode): string {
    return textOf(this.file.span(node)).normalize();
  }

  private noteOn(node: SyntaxNode): Note | undefined {
    return this.notes.expressionAt(this.file.span(node));
  }

  private declared(...kinds: Parameters<typeof ofDeclaration>[0]['kind'][]): Meaning[] {
    return this.schema.all(...kinds).map(ofDeclaration);
  }

  private everyDeclared(): Meaning[] {
    const { classes, enums } = this.schema;
    return [
      ...this.declared('const', 'enum', 'class', 'function', 'aggregate', 'action', 'command', 'event'),
      ...[...classes.values()].flatMap((info) => [...membersOf(info, 'all'), ...this.updateLets(info)]),
      ...[...enums.keys()].flatMap((name) => [...enumMembers(this.schema, name), ...enumStats(this.schema, name)]),
    ];
  }

  /** `E`, which is offered only to a file that uses the 2007 forms. */
  private onlyClass(): Meaning[] {
    const { onlyClass } = this.schema;
    return onlyClass && /\bfrom\s+E\b/i.test(this.file.text) ? [{ ...ofDeclaration(onlyClass.syntax), name: 'E' }] : [];
  }

  private functions(): Meaning[] {
    return [
      ...this.declared('function', 'aggregate'),
      ...[...this.schema.plugins.values()].map(ofPlugin),
      ...BUILT_INS,
    ];
  }

  private updateLets({ syntax }: ClassInfo): Meaning[] {
    return syntax.lets.map(({ name, value }) => ofLocal({ name, term: this.notes.expressionAt(value.span)?.term }));
  }

  /** The scope of a name that is not evaluated by itself, such as the `Kind` of `Kind.Archer`, is that of what holds it. */
  private noteRound(node: SyntaxNode): Note | undefined {
    let note: Note | undefined;
    for (let each: SyntaxNode | null = node; each && !note; each = each.parent) note = this.noteOn(each);
    return note;
  }

  /** A pattern of a `match` on an enum may be a member's bare name. */
  private patterns({ parent, nextSibling }: SyntaxNode): Meaning[] {
    if (!/^(Arm|Case)$/.test(parent!.name) || !nextSibling) return [];
    const match = parent!.name === 'Arm' ? parent!.parent!.parent! : parent!.parent!;
    const subject = match.getChild('Subject')?.firstChild?.nextSibling;
    const term = subject && this.noteOn(subject)?.term;
    return term && isTyped(term) && term.type.kind === 'enum' ? enumMembers(this.schema, term.type.name) : [];
  }

  private values(node: SyntaxNode): Meaning[] {
    const note = this.noteRound(node);
    const { routine, frame, select } = note?.scope ?? {};
    const me = routine?.me;
    const bare = select
      ? [...membersOf(select.info, 'all'), KEY]
      : frame?.update
        ? [...this.updateLets(me!), ...membersOf(me, 'all'), KEY]
        : [];
    const mayHaveSender = routine?.kind === 'command' || routine?.kind === 'uncalled';
    const world = WORLD_VALUES.filter(([, name]) => name !== 'sender' || mayHaveSender);
    return [
      ...(note ? this.notes.localsAt(note).map((local) => ofLocal(local)) : []),
      ...bare,
      ...(me ? [{ ...word('me'), signature: `${me.name} me`, about: 'The row that is acting.' }] : []),
      ...world.map(([type, name, about]) => ({ ...word(name), signature: `${type} ${name}`, about })),
      ...this.declared('const', 'class', 'enum'),
      ...this.onlyClass(),
      ...(node.parent!.name === 'MemberExpression' && node.name === 'Keyword' ? [] : this.functions()),
    ];
  }

  /** What may follow the dot. Unless `which` says otherwise, that is only what may be read or written here. */
  private members(member: SyntaxNode, which?: Members): Meaning[] {
    let owner = member.firstChild!;
    while (owner.name === 'ParenthesizedExpression' && !this.noteOn(owner)) owner = owner.firstChild!.nextSibling!;
    const { term, scope } = this.noteOn(owner) ?? { scope: this.noteRound(member)?.scope };
    const text = this.textOf(owner);
    if (!term && this.schema.enums.has(text)) return enumMembers(this.schema, text);
    const unevaluated =
      text === 'me' ? scope?.routine.me : text === scope?.select?.table ? scope.select.info : undefined;
    if (term?.op === 'record')
      return [...term.columns].map(([name, { type }]) => ({
        ...word(name, 'field'),
        signature: `${typeName(type)} ${name}`,
      }));
    const type = term ? elementOf(term) : unevaluated?.type;
    if (type?.kind === 'enum') return enumStats(this.schema, type.name);
    if (type?.kind === 'vec2' || type?.kind === 'vec3')
      return [...(type.kind === 'vec2' ? 'xy' : 'xyz')].map((name) => ({
        ...word(name, 'field'),
        signature: `number ${name}`,
      }));
    if (type?.kind !== 'ref') return [];
    const info = this.schema.classes.get(type.class);
    const isTarget = member.nextSibling?.name === '=';
    if (!which && isTarget && member.parent!.name === 'SetStatement') return membersOf(info, 'state');
    // A statement that starts `me.` may yet go on, as in `me.target.damage = 1`.
    const seesEffects =
      /^(update|onRemove|uncalled)$/.test(scope!.routine.kind) || (isTarget && member.parent!.name === 'GiveStatement');
    return [...membersOf(info, which ?? (seesEffects ? 'all' : 'state')), ...this.columns(type, scope!, member), KEY];
  }

  /** The temporary columns in scope. Each is declared by the last `let row.name` before here, if that is in this file. */
  private columns(type: Extract<Type, { kind: 'ref' }>, scope: Scope, use: SyntaxNode): Meaning[] {
    const fills = new Map<string, SyntaxNode>();
    const root = use.cursor();
    while (root.parent());
    root.iterate((each) => {
      const name =
        each.name === 'GiveStatement' &&
        each.node.getChild('let') &&
        each.node.getChild('MemberExpression')?.getChild('FieldName');
      if (name && (name.from <= use.to || !fills.has(this.textOf(name)))) fills.set(this.textOf(name), name);
    });
    return [...fills].flatMap(([text, node]) => {
      const column = scope.column(type, text);
      return column
        ? [
            {
              ...ofLocal({ name: { text, span: this.file.span(node) }, term: column.sample }, 'field'),
              about: 'A temporary column.',
            },
          ]
        : [];
    });
  }

  /** The fields that a rule, a spawn, a view, a SELECT's `AS` or a `rename` may name. */
  private fieldsNamedIn(holder: SyntaxNode): Meaning[] {
    let owner: SyntaxNode | null = holder;
    while (owner && !/Declaration$|^(SpawnStatement|Query)$/.test(owner.name)) owner = owner.parent;
    const name = owner?.getChild(owner.name === 'ClassDeclaration' ? 'Definition' : 'TypeName');
    const text = name ? this.textOf(name) : '';
    const info = this.schema.classes.get(text) ?? (text === 'E' ? this.schema.onlyClass : undefined);
    return info ? membersOf(info, holder.name === 'Item' ? 'all' : 'state') : enumMembers(this.schema, text);
  }
}

/** The type whose members follow a dot: `S.field` reads a field of each member of `S`. */
function elementOf(term: Term): Type | undefined {
  if (term.op === 'bag') return term.steps.at(-1)!.type;
  if (!isTyped(term)) return undefined;
  return 'element' in term.type ? term.type.element : term.type;
}
