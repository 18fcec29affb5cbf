import type { Program } from '@tercio/core';
import type { Hook } from '../worker/api.js';

/** The workbench's side of the worker. The page calls what it returns as `client.workbench`. */
export function workbenchWorker(hook: Hook) {
  let loading: ReturnType<typeof load> | undefined;

  async function load() {
    const { Meter, Steps, Watch } = await import('./worker/index.js');
    return { meter: new Meter(hook), steps: new Steps(hook), watch: new Watch(hook) };
  }

  async function inTurn<Result>(work: (parts: Awaited<ReturnType<typeof load>>) => Result | Promise<Result>) {
    const parts = await (loading ??= load());
    return hook.exclusive(() => work(parts));
  }

  const alone: typeof inTurn = (work) =>
    inTurn((parts) => {
      if (hook.state.match) throw new Error('This is off during a match.');
      return work(parts);
    });

  return {
    plan: () => inTurn(({ meter }) => meter.plan()),
    newQuadratics: (program: Program) => alone(({ meter }) => meter.newQuadratics(program)),
    figures: () => alone(({ meter }) => meter.figures()),
    turnIndicesOff: () => alone(({ meter }) => meter.turnIndicesOff()),
    turnIndicesOn: () => inTurn(({ meter }) => meter.turnIndicesOn()),
    trace: (row?: number) => alone(({ steps }) => steps.trace(row)),
    tallies: () => alone(({ steps }) => steps.tallies()),
    tracedRows: (operator: number, part?: number) => alone(({ steps }) => steps.rows(operator, part)),
    endSteps: () => inTurn(({ steps }) => steps.end()),
    watch: (className: string, key: number) => alone(({ watch }) => watch.row(className, key)),
    lastChange: (className: string, key: number, field: string) =>
      alone(({ watch }) => watch.lastChange(className, key, field)),
    why: (row: number | string, field: string, tick: number) => alone(({ watch }) => watch.why(row, field, tick)),
  };
}
