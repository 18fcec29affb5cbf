import type { Reporter } from '../diagnostics/reporter.js';
import type { Block, Declaration, Expression, Fields, Game, Parameter, Statement, TypeSyntax } from './ast.js';
import { childOf, childrenOf, isUnit, type Node } from './tree.js';
import { ExpressionReader, readName } from './read-expression.js';
import type { Repaired } from './repair.js';

const KEEP_STATE = 'Use a script, and keep its progress in a state field.';

export function readDeclarations({ program, brokenHeads }: Repaired, game: Game, reporter: Reporter): Declaration[] {
  const reader = new DeclarationReader(brokenHeads, game, reporter);
  return program.children.filter(isUnit).flatMap((node) => reader.declaration(node) ?? []);
}

function readType(node: Node): TypeSyntax {
  const [name, element] = childrenOf(node, 'TypeName').map(readName);
  return { name: name!, element };
}

function readParameters(node: Node): Parameter[] {
  return childrenOf(childOf(node, 'Parameters'), 'Parameter').map((parameter) => ({
    name: readName(childOf(parameter, 'Definition')!),
    type: childrenOf(parameter, 'Type').map(readType)[0],
  }));
}

class DeclarationReader extends ExpressionReader {
  private readonly brokenHeads: ReadonlySet<number>;
  private readonly game: Game;

  constructor(brokenHeads: ReadonlySet<number>, game: Game, reporter: Reporter) {
    super(reporter);
    this.brokenHeads = brokenHeads;
    this.game = game;
  }

  declaration(span: Node): Declaration | undefined {
    const [name] = childrenOf(span, 'Definition').map(readName);
    const [owner] = childrenOf(span, 'TypeName').map(readName);
    const body = (): Block => this.block(childOf(span, 'Block'));
    switch (span.type) {
      case 'ImportDeclaration': {
        const path = this.string(childOf(span, 'String')!);
        if (!path) this.game.incomplete = true;
        return path && { kind: 'import', path, span };
      }
      case 'ConstDeclaration':
        return { kind: 'const', ...this.assignment(span), span };
      case 'TickrateDeclaration':
        return { kind: 'tickrate', value: this.expressions(span)[0]!, span };
      case 'EnumDeclaration':
        return {
          kind: 'enum',
          name: name!,
          members: childrenOf(childOf(span, 'EnumBody'), 'Definition').map(readName),
          span,
        };
      case 'ClassDeclaration':
        return this.class(span);
      case 'ScriptDeclaration':
        return { kind: 'script', class: owner!, name, body: body(), span };
      case 'OnRemoveDeclaration':
        return { kind: 'onRemove', class: owner!, body: body(), span };
      case 'FunctionDeclaration':
        return { kind: 'function', ...this.assignment(span), parameters: readParameters(span), span };
      case 'ActionDeclaration':
        return { kind: 'action', name: name!, parameters: readParameters(span), body: body(), span };
      case 'CommandDeclaration':
        return { kind: 'command', name: name!, parameters: readParameters(span), body: body(), span };
      case 'EventDeclaration':
        return { kind: 'event', name: name!, parameters: readParameters(span), span };
      case 'RenameDeclaration':
      case 'RemoveDeclaration':
        return { kind: 'change', old: [owner!, ...childrenOf(span, 'FieldName').map(readName)], to: name, span };
      case 'ViewDeclaration': {
        const list = childOf(span, 'ViewFields');
        const fields = list && childrenOf(list, 'FieldName').map(readName);
        return { kind: 'view', class: owner!, fields, where: this.expressions(span)[0], span };
      }
      case 'StartDeclaration':
        return { kind: 'start', body: body(), span };
      default:
        this.unsupported(span.children[0]!, 'Behaviors are', KEEP_STATE);
        return undefined;
    }
  }

  private class(span: Node): Declaration {
    const members = (section: string, type: string): Node[] =>
      childrenOf(childOf(span, 'ClassBody'), `${section}Section`).flatMap((each) => childrenOf(each, type));
    const fields = (['State', 'Effects'] as const).flatMap((section) =>
      members(section, 'FieldDeclaration').map((node): Fields => ({
        section,
        type: readType(childOf(node, 'Type')!),
        names: childrenOf(node, 'Declarator').map((declarator) => this.assignment(declarator)),
        combiner: childrenOf(node, 'Combiner').map(readName)[0],
      })),
    );
    return {
      kind: 'class',
      name: readName(childOf(span, 'Definition')!),
      global: span.children[0]!.type === 'global',
      fields,
      lets: members('Update', 'LetStatement').map((node) => this.assignment(node)),
      rules: members('Update', 'Rule').map((node) => this.assignment(node)),
      removes: members('Update', 'RemoveRule').flatMap((node) => this.expressions(node)),
      span,
    };
  }

  private block(node: Node | undefined): Block {
    return node?.children.filter(isUnit).flatMap((child) => this.statement(child) ?? []) ?? [];
  }

  private statement(span: Node): Statement | undefined {
    if (span.type === 'IfStatement') {
      const [then, otherwise] = childrenOf(span, 'Block').map((block) => this.block(block));
      const condition: Expression = this.brokenHeads.has(span.from)
        ? { kind: 'damaged', span }
        : this.expressions(childOf(span, 'Condition')!)[0]!;
      return { kind: 'if', condition, then: then!, else: otherwise ?? this.block(span), span };
    }
    if (span.type === 'OverStatement') {
      const binder = this.binder(childOf(span, 'Binder')!);
      return { kind: 'over', binder, body: this.block(childOf(span, 'Block')), span };
    }
    switch (span.type) {
      case 'LetStatement':
        return { kind: 'let', ...this.assignment(span), span };
      case 'GiveStatement': {
        const [target, value, rank] = this.expressions(span);
        const isLet = span.children[0]!.type === 'let';
        if (isLet && target!.kind === 'member') this.game.columnNames.add(target!.name.text);
        return { kind: 'give', let: isLet, target: target!, value: value!, rank, span };
      }
      case 'SetStatement': {
        const [target, value] = this.expressions(span);
        return { kind: 'set', target: target!, value: value!, span };
      }
      case 'SpawnStatement': {
        const fields = childrenOf(childOf(span, 'SpawnFields'), 'SpawnField').map((field) => this.assignment(field));
        return { kind: 'spawn', class: readName(childOf(span, 'TypeName')!), fields, span };
      }
      case 'EmitStatement':
        return { kind: 'emit', ...this.call(span) };
      case 'PerformStatement':
        return { kind: 'perform', ...this.call(span) };
      case 'RequireStatement': {
        const [condition, reason] = this.expressions(span);
        return { kind: 'require', condition: condition!, reason: reason?.kind === 'string' ? reason : undefined, span };
      }
      default: {
        const word = span.children[0]!;
        const what = word.type === 'when' ? '`when` is' : `\`${word.type}\` belongs in a behavior, and behaviors are`;
        this.unsupported(word, what, word.type === 'when' ? 'Use `if`, with a state field for last tick.' : KEEP_STATE);
        return undefined;
      }
    }
  }
}
