// An aggregate over a whole class, such as a global's SUM(Unit.gold), is taken as a census: each zone counts its own
// rows, and the exact total is put in a hidden field that stands in the aggregate's place.
import { laneCount, type AggregateFunction, type Expression, type Field } from '@tercio/core';
import type { Positions } from '../settings.js';
import { classOf, INT, isBinder, isQuery, ME, NUMBER, reachable, type Graph, type Node } from './graph.js';
import { spellWhole } from './spell.js';

/** The global that holds each result that is the same for all actors. */
export const CENSUS_GLOBAL = 'census#';

const FUNCTIONS = ['count', 'sum', 'avg', 'min', 'max', 'product', 'argmin', 'argmax'] as const;
const VEC2 = { kind: 'vec2' } as const;

export interface Census {
  readonly function: (typeof FUNCTIONS)[number];
  /** The class whose rows are counted. `where` and `value` see each as `variable`. */
  readonly class: string;
  readonly variable: string;
  readonly where: Expression;
  readonly value: Expression;
  /** The class or global that holds the result. It is taken for each of its rows, as `me`. */
  readonly host: string;
  /** A reference, or a fraction for each lane, since state holds no infinity or NaN. */
  readonly fields: readonly Field[];
  /** Whether it reads effects, and so waits for them to be combined. */
  readonly isLate: boolean;
  /** Greater than that of each census that it reads. */
  readonly round: number;
}

export class CensusOffice {
  readonly censuses: Census[] = [];
  /** What the censuses evaluate. */
  readonly parts = new Set<Expression>();
  private readonly reads = new Map<Expression, Expression | undefined>();
  private readonly graph: Graph;
  private readonly positions: Positions;

  constructor(graph: Graph, positions: Positions) {
    this.graph = graph;
    this.positions = positions;
  }

  /** What to read in the aggregate's place, if it can be a census. */
  take(node: Node<'aggregate'>, me: Expression): Expression | undefined {
    if (!this.reads.has(node)) this.reads.set(node, this.register(node, me));
    return this.reads.get(node);
  }

  private register(node: Node<'aggregate'>, me: Expression): Expression | undefined {
    const { graph } = this;
    const name = classOf(node.from.type)!;
    const isCountable = (FUNCTIONS as readonly AggregateFunction[]).includes(node.function) && !node.within;
    if (!this.positions.has(name) || !isQuery(node.from) || !isCountable) return undefined;
    const free = graph.freeIn(node);
    if ([...free].some((each) => each !== ME || this.isPlaced(me))) return undefined;
    const [member, where, value] = [graph.memberOf(node), graph.selects(node), node.value ?? graph.zero];
    const parts = [...reachable([where, value])];
    const looksFurther = (part: Expression): boolean =>
      part.op === 'table'
        ? this.isPlaced(part)
        : isBinder(part)
          ? this.isPlaced(part.from)
          : part.op === 'call'
            ? part.args.some((each) => each.type.kind === 'set' && this.isPlaced(each))
            : 'row' in part && part.op !== 'key' && part.row !== member && this.isPlaced(part.row);
    if (parts.some(looksFurther)) return undefined;

    const host = free.has(ME) ? classOf(me.type)! : CENSUS_GLOBAL;
    const inner = this.censuses.filter(({ fields }) =>
      parts.some((part) => part.op === 'field' && part.name === fields[0]!.name),
    );
    const fields = Array.from({ length: laneCount(node.type) }, (_, lane) => ({
      name: `census#${this.censuses.length} ${lane}`,
      type: node.type.kind === 'ref' ? node.type : VEC2,
    }));
    this.censuses.push({
      function: node.function as Census['function'],
      class: name,
      variable: member.name,
      where: spellWhole(graph, where),
      value: spellWhole(graph, value),
      host,
      fields,
      isLate: inner.some(({ isLate }) => isLate) || parts.some(({ op }) => op === 'effect' || op === 'assigned'),
      round: Math.max(0, ...inner.map(({ round }) => round + 1)),
    });
    for (const part of parts) this.parts.add(part);

    const row = free.has(ME) ? me : graph.make({ op: 'global', class: host, type: { kind: 'ref', class: host } });
    const reads = fields.map((field) => graph.make({ op: 'field', row, ...field }));
    if (node.type.kind === 'ref') return reads[0];
    const lanes = reads.map((read) =>
      graph.apply('div', NUMBER, graph.apply('x', NUMBER, read), graph.apply('y', NUMBER, read)),
    );
    if (lanes.length > 1) return graph.apply('vector', node.type, ...lanes);
    return node.type.kind === 'int' ? graph.apply('floor', INT, lanes[0]!) : lanes[0];
  }

  private isPlaced({ type }: Expression): boolean {
    return this.positions.has(classOf(type)!);
  }
}
