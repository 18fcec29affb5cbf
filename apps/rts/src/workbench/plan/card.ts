import type { MeasuredOperator, PlanOperator } from '../../composition/workbench.js';
import { fill, grouped, h, milliseconds, type Child } from '../dom.js';
import { throughput } from '../step/legend.js';
import type { Tally } from '../worker/steps.js';
import { FORMS, KINDS, REWRITES } from './words.js';

export type Measured = MeasuredOperator['measured'];

/** The index that the planner has with no plugin. */
const OWN_INDEX = 'partition';

export const heading = ({ id, kind }: PlanOperator, ...more: Child[]): HTMLElement =>
  h('span', 'wb-heading', h('b', `wb-kind wb-${kind}`, KINDS[kind].name), h('span', 'wb-dim', `#${id}`), ...more);

/** How the planner serves an operator. */
export function workings({ details, rewrites, inputs }: PlanOperator): Child[] {
  return [
    details.length > 0 && h('ul', 'wb-details', ...details.map((detail) => h('li', '', detail))),
    rewrites.length > 0 && h('ul', 'wb-rewrites', ...rewrites.map((title) => h('li', { title }, REWRITES[title]))),
    inputs.length > 0 && h('p', 'wb-dim', `It reads ${inputs.map((id) => `#${id}`).join(', ')}.`),
  ];
}

/** The index that served a search. */
export function indexBadge(measured: Measured): Child {
  if (!measured?.index) return undefined;
  const { index, form } = measured;
  return index === OWN_INDEX
    ? h('span', { className: 'wb-index wb-none', title: 'Each row of the right group is tested.' }, 'no index')
    : h('span', { className: 'wb-index', title: form ? FORMS[form] : '' }, index);
}

/** One operator in the plan's list. */
export class Card {
  readonly operator: PlanOperator;
  readonly element: HTMLDetailsElement;
  private readonly time = h('span', 'wb-time');
  private readonly figures = h('span', 'wb-figures');
  private readonly warning = h('span', 'wb-warning');

  constructor(operator: PlanOperator, gist: string, place: string, onChoose: () => void) {
    this.operator = operator;
    const head = heading(operator, h('span', 'wb-dim wb-place', place), this.time);
    const summary = h('summary', { onclick: onChoose }, head, h('code', '', gist), this.figures, this.warning);
    const about = h('p', '', KINDS[operator.kind].about);
    this.element = h(
      'details',
      'wb-card',
      summary,
      about,
      gist !== operator.text && h('pre', '', operator.text),
      ...workings(operator),
    );
    this.element.dataset.operator = String(operator.id);
  }

  /** `share` is its part of the slowest operator's time. `tally` has the rows of one that is no kernel of its own. */
  show(measured: Measured, share: number, tally: Tally | undefined): void {
    const { rows, probes = 0, timeMs, quadratic = this.operator.quadratic } = measured ?? {};
    this.time.textContent = timeMs === undefined ? '' : milliseconds(timeMs);
    this.element.style.setProperty('--share', String(share));
    this.warning.textContent = quadratic ? `Slow in big battles: ${quadratic}.` : '';

    const actors =
      this.operator.class === undefined ? 'once' : `for ${grouped(probes)} ${probes === 1 ? 'row' : 'rows'}`;
    fill(
      this.figures,
      indexBadge(measured),
      measured && (rows === undefined ? actors : `${actors}, among ${grouped(rows)}`),
      !measured &&
        tally?.reached &&
        `${throughput(tally)} ${tally.passed!.count === 1 ? 'row' : 'rows'} in the next tick`,
    );
  }
}
