import type { Tree } from '@lezer/common';
import type { Reporter } from '../diagnostics/reporter.js';
import { SOURCE_LIMITS } from '../limits.js';
import { parser } from './parser.generated.js';
import type { SourceFile, Span } from './source-file.js';

/** A node of Lezer's tree, copied so that its children can be indexed. Comments are left out. */
export interface Node extends Span {
  readonly type: string;
  readonly parent: Node | undefined;
  readonly children: Node[];
}

export const ERROR = '⚠';

/** Nodes that only wrap others, and so are no level of nesting to the reader. */
const WRAPPERS =
  /^(Program|Block|Condition|Binder|Arguments?|SpawnFields?|ClassBody|MatchBody|Subject|Arm|Case|Item|.*Section)$/;

/** Copies a tree that starts at `offset` in the file, or refuses it as too deep. All later stages may therefore recurse. */
export function copyTree(tree: Tree, offset: number, file: SourceFile, reporter: Reporter): Node {
  const top: Node = { type: '', file, from: 0, to: 0, parent: undefined, children: [] };
  const isLevel = parser.nodeSet.types.map(({ name }) => /^[A-Z]/.test(name) && !WRAPPERS.test(name));
  let current = top;
  let depth = 0;
  tree.iterate({
    enter(cursor) {
      const { type } = cursor;
      const [from, to] = [offset + cursor.from, offset + cursor.to];
      if (type.name === 'BlockComment' && (to - from < 4 || !file.text.endsWith('*/', to))) {
        const fix = 'Add `*/` where the comment ends.';
        reporter.stop(file.span({ from, to: from + 2 }), 'This comment is never closed.', fix);
      }
      if (type.name.endsWith('Comment')) return false;
      const node: Node = { type: type.name, file, from, to, parent: current, children: [] };
      if ((isLevel[type.id] || type.isError) && ++depth > SOURCE_LIMITS.nesting) {
        reporter.stop(
          file.span({ from, to: from + 1 }),
          `This nests more than ${SOURCE_LIMITS.nesting} deep, counting each link of a chain of operators or \`else if\`s.`,
          'Name some parts with `let`, or split the chain.',
        );
      }
      current.children.push(node);
      current = node;
      return true;
    },
    leave({ type }) {
      if (isLevel[type.id] || type.isError) depth--;
      current = current.parent!;
    },
  });
  return top.children[0]!;
}

export const childrenOf = (node: Node | undefined, type: string): Node[] =>
  node?.children.filter((child) => child.type === type) ?? [];

export const childOf = (node: Node | undefined, type: string): Node | undefined =>
  node?.children.find((child) => child.type === type);

export const isExpression = ({ type }: Node): boolean =>
  /Expression$|^(VariableName|Keyword|Number|String)$/.test(type);

/** The parts that are read or left out as a whole. */
export const isUnit = ({ type }: Node): boolean => /(Declaration|Statement|Rule)$/.test(type);

/** The parts that hold units. */
export const isContainer = ({ type }: Node): boolean => /^(Program|Block|ClassBody)$|Section$/.test(type);
