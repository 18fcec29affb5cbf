// The statement in which someone is typing is seldom whole, and the compiler leaves out one that it cannot read. So the word
// at the cursor becomes a stand-in, and the statement is finished in whichever way first lets it parse.
import { TreeFragment, type SyntaxNode, type Tree } from '@lezer/common';
import { parser } from '../syntax/parser.generated.js';
import { tokensFrom } from '../syntax/slip.js';

const STAND_IN = 'cursor_';
const AFTER_NAME = ['', ' = 0', '()', ' x', '.x = 0', ' => 0', ' => {}'];
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']' };

export const NAME_NODES = /^(VariableName|Keyword|Callee|TypeName|FieldName|Combiner|Capacity|Definition)$/;

export interface Probe {
  readonly text: string;
  /** The stand-in. */
  readonly node: SyntaxNode;
}

/** What closes the brackets that the statement has opened so far. */
function closersAt(text: string): string {
  let open: string[] = [];
  for (const token of tokensFrom(text, 0)) {
    if (token.text === ';') open = [];
    else if (token.text === ')' || token.text === ']') open.pop();
    else if (token.text === '(' || token.text === '[') open.push(CLOSERS[token.text]!);
  }
  return open.reverse().join('');
}

/** The statement, rule or declaration that holds a node. */
export function unitOf(node: SyntaxNode): SyntaxNode {
  while (node.parent && !/(Declaration|Statement|Rule)$/.test(node.name)) node = node.parent;
  return node;
}

function hasError(node: SyntaxNode): boolean {
  let isFound = false;
  node.cursor().iterate(({ type }) => !(isFound ||= type.isError) && type.name !== 'Block');
  return isFound;
}

/** Whether the compiler will read the stand-in, and the parser has not split its statement to make it fit. */
function isReadable(node: SyntaxNode, text: string): boolean {
  const unit = unitOf(node);
  const before = unit.prevSibling;
  const isSplit = !!before && hasError(before) && !/[;}\r\n]/.test(text.slice(before.to - 1, unit.from));
  const isTarget =
    node.name === 'VariableName' && node.nextSibling?.name === '=' && node.parent!.name.endsWith('Statement');
  return NAME_NODES.test(node.name) && unit.name !== 'Program' && !hasError(unit) && !isSplit && !isTarget;
}

/** Puts the stand-in in place of the text from `from` to `to`. */
export function probe(text: string, tree: Tree, from: number, to: number): Probe | undefined {
  const before = text.slice(0, from);
  const [line] = /^(?:(?!\/\/)[^\r\n])*/.exec(text.slice(to))!;
  const closers = closersAt(before);
  const [statement] = /^[^;{}]*/.exec(line)!;
  /** What is put after the stand-in, and how much of the line it replaces. */
  const endings: [string, string][] = [
    ['', ''],
    ...[';', ' {}'].map((end): [string, string] => [statement + end, statement]),
    ...['', ';', ' {}'].map((end): [string, string] => [closers + end, statement]),
  ];
  for (const [ending, replaced] of endings) {
    for (const suffix of AFTER_NAME) {
      const inserted = STAND_IN + suffix + ending;
      const toA = to + replaced.length;
      const candidate = before + inserted + text.slice(toA);
      const change = { fromA: from, toA, fromB: from, toB: from + inserted.length };
      const node = parser
        .parse(candidate, TreeFragment.applyChanges(TreeFragment.addTree(tree), [change]))
        .resolve(from, 1);
      if (isReadable(node, candidate)) return { text: candidate, node };
    }
  }
  return undefined;
}
