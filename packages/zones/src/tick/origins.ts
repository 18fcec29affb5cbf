import type { Command, Origin, Origins } from '@tercio/core';
import { compareOrders } from '@tercio/core/executor';

type Order = readonly number[];

/** An origin as it travels: a command is its place among the tick's. */
type Traced = Omit<Origin, 'command'> & { readonly command?: number; readonly order: Order };

/** Where one zone's spawns and events came from. */
export type Trace = Readonly<Record<'spawns' | 'events', readonly Traced[]>>;

/** `orders` are in source order, as the origins are. */
export function traceOf(
  origins: Origins,
  orders: Readonly<Record<keyof Trace, readonly Order[]>>,
  commands: readonly Command[],
): Trace {
  const places = new Map(commands.map((command, place) => [command, place]));
  const pack = (kind: keyof Trace): Traced[] =>
    origins[kind].map((origin, i) => ({
      ...origin,
      command: origin.command && places.get(origin.command),
      order: orders[kind][i]!,
    }));
  return { spawns: pack('spawns'), events: pack('events') };
}

/** The origins that one world would have given. */
export function joinTraces(traces: readonly Trace[], firstKey: number, commands: readonly Command[]): Origins {
  const join = (kind: keyof Trace): Origin[] =>
    traces
      .flatMap((trace) => trace[kind])
      .sort((a, b) => compareOrders(a.order, b.order))
      .map(({ order: _, command, ...rest }) =>
        command === undefined ? rest : { ...rest, command: commands[command]! },
      );
  return { firstKey, spawns: join('spawns'), events: join('events') };
}
