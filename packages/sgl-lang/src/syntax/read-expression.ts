import type { Reporter } from '../diagnostics/reporter.js';
import type { Assignment, Binder, Call, Expression, Name } from './ast.js';
import { childOf, childrenOf, isExpression, type Node } from './tree.js';
import { textOf } from './source-file.js';

/** An accent may be typed as one character or as two, and is the same name. */
export const readName = (node: Node): Name => ({ text: textOf(node).normalize(), span: node });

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
      const [value, where] = this.expressions(argument);
      return { value: value!, where };
    });
    return { callee: readName(childOf(node, 'Callee')!), args, span: node };
  }

  protected string(node: Node): Name | undefined {
    try {
      return { text: JSON.parse(textOf(node).replaceAll('\t', '\\t')) as string, span: node };
    } catch {
      const fix = 'The escapes are those of JSON. Write `\\\\` for a backslash.';
      this.reporter.error(node, 'This string has an unknown escape or a control character.', fix);
      return undefined;
    }
  }

  protected unsupported(node: Node, what: string, fix: string): void {
    this.reporter.error(node, `${what} not supported yet.`, fix);
  }

  private expression(span: Node): Expression {
    if (span.type === 'AllExpression') return { kind: 'all', binder: this.binder(childOf(span, 'Binder')!), span };
    if (span.type === 'CallExpression') return { kind: 'call', ...this.call(span) };
    const items = this.expressions(span);
    const [first, second, third] = items as [Expression, Expression, Expression];
    const operator = (place: number): Name => {
      const { text, span: at } = readName(span.children[place]!);
      return { text: text.toLowerCase(), span: at };
    };
    switch (span.type) {
      case 'Number':
        return { kind: 'number', text: textOf(span), span };
      case 'String': {
        const string = this.string(span);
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
      case 'MemberExpression':
        return { kind: 'member', owner: first, name: readName(childOf(span, 'FieldName')!), span };
      case 'WithinExpression':
        this.unsupported(
          childOf(span, 'within')!,
          'Approximate sums with `within` are',
          'Leave it out for an exact sum.',
        );
        return first;
      case 'UnaryExpression':
      case 'NotExpression':
        return { kind: 'unary', operator: operator(0), operand: first, span };
      case 'BinaryExpression':
        return { kind: 'binary', operator: operator(1), left: first, right: second, span };
      case 'ChooseExpression':
        return { kind: 'choose', condition: first, then: second, else: third, span };
      default:
        throw new Error(`The grammar has a ${span.type}, which the compiler cannot read.`);
    }
  }
}
