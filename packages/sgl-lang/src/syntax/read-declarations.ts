import type { Reporter } from '../diagnostics/reporter.js';
import type { Block, Declaration, Expression, Fields, Game, Parameter, Statement, TypeSyntax } from './ast.js';
import { childOf, childrenOf, isUnit, type Node } from './tree.js';
import { ExpressionReader, readName } from './read-expression.js';
import type { Repaired } from './repair.js';

export function readDeclarations({ program, brokenHeads }: Repaired, game: Game, reporter: Reporter): Declaration[] {
  const reader = new DeclarationReader(brokenHeads, game, reporter);
  return program.children.filter(isUnit).flatMap((node) => reader.declaration(node) ?? []);
}

function readType(node: Node): TypeSyntax {
  const [name, element] = childrenOf(node, 'TypeName').map(readName);
  const [capacity] = childrenOf(node, 'Capacity').map((each): Expression => {
    return { kind: childOf(each, 'Number') ? 'number' : 'name', ...readName(each) };
  });
  return { name: name!, element, capacity };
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
          stats: readParameters(span),
          members: childrenOf(childOf(span, 'EnumBody'), 'EnumMember').map((member) => this.call(member)),
          span,
        };
      case 'ClassDeclaration':
        return this.class(span);
      case 'ScriptDeclaration':
        return { kind: 'script', class: owner!, name, body: body(), span };
      case 'OnRemoveDeclaration':
        return { kind: 'onRemove', class: owner!, body: body(), span };
      case 'BehaviorDeclaration':
        return { kind: 'behavior', class: owner!, name, body: body(), span };
      case 'MainDeclaration':
        return { kind: 'main', row: name!, body: body(), span };
      case 'SelectDeclaration':
        return { kind: 'select', query: this.query(childOf(span, 'Query')!), span };
      case 'AggregateDeclaration':
        return { kind: 'aggregate', ...this.assignment(span), parameters: readParameters(span), span };
      case 'FunctionDeclaration': {
        const query = childOf(span, 'Query');
        const value: Expression = query
          ? { kind: 'select', query: this.query(query), span: query }
          : this.expressions(span)[0]!;
        return { kind: 'function', name: name!, value, parameters: readParameters(span), span };
      }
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
        throw new Error(`The grammar has a ${span.type}, which the compiler cannot read.`);
    }
  }

  private class(span: Node): Declaration {
    const members = (section: string, type: string): Node[] =>
      childrenOf(childOf(span, 'ClassBody'), `${section}Section`).flatMap((each) => childrenOf(each, type));
    const fields = (['State', 'Effects'] as const).flatMap((section) =>
      members(section, 'FieldDeclaration').map((node): Fields => ({
        section,
        host: childOf(node, 'host'),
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
    return node?.children.filter(isUnit).map((child) => this.statement(child)) ?? [];
  }

  private statement(span: Node): Statement {
    // In the 2007 forms, one statement may stand for a block.
    const [body = [], otherwise = []] = span.children
      .filter((child) => child.type === 'Block' || isUnit(child))
      .map((child) => (isUnit(child) ? [this.statement(child)] : this.block(child)));
    const first = (): Expression =>
      this.brokenHeads.has(span.from)
        ? { kind: 'damaged', span }
        : this.expressions(childOf(span, 'Condition') ?? childOf(span, 'Subject') ?? span)[0]!;
    switch (span.type) {
      case 'IfStatement':
        return { kind: 'if', condition: first(), then: body, else: otherwise, span };
      case 'OverStatement':
        return { kind: 'over', binder: this.binder(childOf(span, 'Binder')!), body, span };
      case 'ForStatement':
        return { kind: 'for', binder: this.binder(childOf(span, 'Binder')!), body, span };
      case 'ScopeStatement':
        return { kind: 'block', body: [{ kind: 'let', ...this.assignment(span), span }, ...body], span };
      case 'MatchStatement': {
        const arms = childrenOf(childOf(span, 'MatchBody'), 'Arm').map((arm) => {
          return { patterns: this.expressions(arm), body: this.block(childOf(arm, 'Block')), span: arm };
        });
        return { kind: 'match', subject: first(), arms, span };
      }
      case 'WhenStatement':
        return { kind: 'when', condition: first(), body, span };
      case 'AbortStatement':
        return { kind: 'abort', condition: first(), body, span };
      case 'LoopStatement':
      case 'WhileStatement':
        return { kind: 'while', condition: first(), body, span };
      case 'YieldStatement':
      case 'WaitStatement':
        return { kind: 'wait', ticks: first(), span };
      case 'WaitUntilStatement':
        return { kind: 'until', condition: first(), span };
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
      default:
        throw new Error(`The grammar has a ${span.type}, which the compiler cannot read.`);
    }
  }
}
