import type { Reporter } from '../diagnostics/reporter.js';
import type { Arm, Assignment, Binder, Call, Expression, Name, Query } from './ast.js';
import { childOf, childrenOf, isExpression, type Node } from './tree.js';
import { textOf } from './source-file.js';

/** An accent may be typed as one character or as two, and is the same name. */
export const readName = (node: Node): Name => ({ text: textOf(node).normalize(), span: node });

/** The 2007 spellings. */
const SYNONYMS: Readonly<Record<string, string>> = { '=': '==', '<>': '!=', and: '&&', or: '||' };

/** Elsewhere a lone `=` is more likely a slip, such as `a.x = b.x = true`. */
function isInCondition(node: Node): boolean {
  for (let part = node; part.parent; part = part.parent) {
    const { type, children } = part.parent;
    if (/^(Condition|Query|RemoveRule|(WaitUntil|Require|Abort)Statement)$/.test(type)) return true;
    if (children[children.indexOf(part) - 1]?.type === 'Where') return true;
    if (type === 'ChooseExpression' && part === children[0]) return true;
  }
  return false;
}

/** Reads expressions that are free of syntax errors. */
export class ExpressionReader {
  protected readonly reporter: Reporter;

  constructor(reporter: Reporter) {
    this.reporter = reporter;
  }

  protected expressions(node: Node): Expression[] {
    return node.children.filter(isExpression).map((child) => this.expression(child));
  }

  /** `name = value`, with whatever keyword and punctuation. */
  protected assignment(node: Node): Assignment {
    const name = childOf(node, 'Definition') ?? childOf(node, 'FieldName')!;
    return { name: readName(name), value: this.expressions(node)[0]! };
  }

  protected binder(node: Node): Binder {
    const [from, where] = this.expressions(node);
    return { name: readName(node.children[0]!), from: from!, where };
  }

  protected call(node: Node): Call {
    const args = childrenOf(childOf(node, 'Arguments'), 'Argument').map((argument) => {
      const [value = { kind: 'star', span: argument } as const, where] = this.expressions(argument);
      return { value, where };
    });
    return { callee: readName(childOf(node, 'Callee') ?? childOf(node, 'Definition')!), args, span: node };
  }

  protected query(node: Node): Query {
    const items = childrenOf(node, 'Item').map((item) => ({
      value: this.expressions(item)[0]!,
      name: childrenOf(item, 'FieldName').map(readName).at(-1),
    }));
    const [alias] = childrenOf(node, 'Definition').map(readName);
    return { items, table: readName(childOf(node, 'TypeName')!), alias, where: this.expressions(node)[0] };
  }

  protected string(node: Node, written = textOf(node)): Name | undefined {
    try {
      return { text: JSON.parse(written.replaceAll('\t', '\\t')) as string, span: node };
    } catch {
      const fix = 'The escapes are those of JSON. Write `\\\\` for a backslash.';
      this.reporter.error(node, 'This string has an unknown escape or a control character.', fix);
      return undefined;
    }
  }

  private expression(span: Node): Expression {
    if (span.type === 'AllExpression') return { kind: 'all', binder: this.binder(childOf(span, 'Binder')!), span };
    if (span.type === 'CallExpression') return { kind: 'call', ...this.call(span) };
    const items = this.expressions(span);
    const [first, second, third] = items as [Expression, Expression, Expression];
    const operator = (place: number): Name => {
      const { text, span: at } = readName(span.children[place]!);
      return { text: SYNONYMS[text.toLowerCase()] ?? text.toLowerCase(), span: at };
    };
    switch (span.type) {
      case 'Number':
        return { kind: 'number', text: textOf(span), span };
      case 'String': {
        // As in a name. An import's path is left as it is, since a disk may tell the two spellings apart.
        const string = this.string(span, textOf(span).normalize());
        return string ? { kind: 'string', ...string } : { kind: 'damaged', span };
      }
      case 'VariableName':
        return { kind: 'name', ...readName(span) };
      case 'Keyword':
        return { kind: 'keyword', ...readName(span) };
      case 'ParenthesizedExpression':
        return { kind: 'group', inner: first, span };
      case 'VectorExpression':
        return { kind: 'vector', items, span };
      case 'SetExpression':
        return { kind: 'set', items, span };
      case 'ListExpression':
        return { kind: 'list', items, span };
      case 'IndexExpression':
        return { kind: 'index', list: first, place: second, span };
      case 'MatchExpression': {
        const arms = childrenOf(span, 'Case').map((arm): Arm<Expression> => {
          const parts = this.expressions(arm);
          return { patterns: parts.slice(0, -1), body: parts.at(-1)!, span: arm };
        });
        return { kind: 'match', subject: this.expressions(childOf(span, 'Subject')!)[0]!, arms, span };
      }
      case 'MemberExpression':
        return { kind: 'member', owner: first, name: readName(childOf(span, 'FieldName')!), span };
      case 'WithinExpression':
        return { kind: 'within', sum: first, percent: second, span };
      case 'UnaryExpression':
      case 'NotExpression':
        return { kind: 'unary', operator: operator(0), operand: first, span };
      case 'BinaryExpression':
        if (span.children[1]!.type === '=' && !isInCondition(span)) {
          const fix = 'Write `==` to compare, or give each value in a statement of its own.';
          this.reporter.error(span.children[1]!, 'A lone `=` compares only in a condition.', fix);
          return { kind: 'damaged', span };
        }
        return { kind: 'binary', operator: operator(1), left: first, right: second, span };
      case 'ChooseExpression':
        return { kind: 'choose', condition: first, then: second, else: third, span };
      default:
        throw new Error(`The grammar has a ${span.type}, which the compiler cannot read.`);
    }
  }
}
