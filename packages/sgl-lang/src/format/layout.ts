// What goes between two tokens, and how deep a token stands when it starts a line.
import { textOf } from '../syntax/source-file.js';
import { isContainer, isUnit, type Node } from '../syntax/tree.js';

const spansLines = (node: Node): boolean => /[\r\n]/.test(textOf(node));

/** Braces that follow a head, on its line. */
const isBody = ({ type }: Node): boolean => /^(Block|ClassBody|MatchBody|EnumBody|SpawnFields)$/.test(type);
const isCloser = ({ type }: Node): boolean => /^[)\]}]$/.test(type);
const isBracketed = ({ children }: Node): boolean => children.some(isCloser);
const holdsLines = (node: Node): boolean => isContainer(node) || node.type === 'MatchBody';
const isLine = (node: Node): boolean => isUnit(node) || /Section$|^Arm$/.test(node.type);
const isWordOfStatement = ({ type, parent }: Node): boolean =>
  /^(else|abort)$/.test(type) && /^(If|Abort)Statement$/.test(parent!.type);

/** The greatest node that starts with this token. */
function startedBy(token: Node): Node {
  let node = token;
  while (node.parent!.from === token.from && node.parent!.type !== 'Program') node = node.parent!;
  return node;
}

export function needsSpace(before: Node, after: Node): boolean {
  const [left, right] = [before.parent!.type, after.parent!.type];
  if (/^[,;)\].]$/.test(after.type) || /^[([.]$/.test(before.type)) return false;
  if (before.type === '{') return left !== 'SetExpression' && after.type !== '}';
  if (after.type === '}') return right !== 'SetExpression';
  if (left === 'UnaryExpression' && before.from === before.parent!.from) return false;
  if (left === 'Type' && before.type === '<') return false;
  if (after.type === '(') return !/^(Arguments|Parameters|MainDeclaration)$/.test(right);
  return !/^(\[ IndexExpression|[<>] Type|% WithinExpression|: \w+Section)$/.test(`${after.type} ${right}`);
}

/** Whether the token must start a line, must not, or stays as it was written. */
export class Breaks {
  private readonly tall = new Map<Node, boolean>();

  before(token: Node, previous: Node): 'always' | 'never' | 'as written' {
    const node = startedBy(token);
    const parent = node.parent!;
    if (parent.type === 'Program') return 'always';
    if (holdsLines(parent) && (isLine(node) || token.type === '}') && this.isTall(parent)) return 'always';
    if (/^[,;]$/.test(token.type) || isBody(node)) return 'never';
    const followsBlock = isWordOfStatement(token) && previous.type === '}' && this.isTall(previous.parent!);
    return followsBlock ? 'never' : 'as written';
  }

  private isTall(node: Node): boolean {
    if (!this.tall.has(node)) this.tall.set(node, spansLines(node));
    return this.tall.get(node)!;
  }
}

/** The levels of the lines so far, by the offset of each token on them. */
export type Lines = ReadonlyMap<number, { readonly level: number; readonly isFirst: boolean }>;

/** One more than the line on which the enclosing bracket, statement or item began. */
export function levelOf(token: Node, lines: Lines): number {
  const node = startedBy(token);
  let anchor = node.parent!;
  const isAnchor = (each: Node): boolean =>
    isBracketed(each) || isLine(each) || /^(Program|Query|Case|SpawnField)$/.test(each.type);
  while (!isAnchor(anchor)) anchor = anchor.parent!;
  if (anchor.type === 'Program') return 0;
  const { level, isFirst } = lines.get((isBody(anchor) ? anchor.parent! : anchor).from)!;
  const isClause = anchor.type === 'Query' && isFirst && /^(From|Where)$/.test(token.type);
  return isCloser(token) || isBody(node) || isWordOfStatement(token) || isClause ? level : level + 1;
}

/** A comment stands as deep as the token after it, or inside the bracket which that closes. */
export const commentLevel = (token: Node, level: number): number => (isCloser(token) ? level + 1 : level);
