import type { Frame } from '../../client/state.js';
import type { PlanOperator } from '../../composition/workbench.js';
import type { Bench, Pane } from '../bench.js';
import { button, counted, fill, h, milliseconds } from '../dom.js';
import type { LineNote } from '../editor/marks.js';
import type { Tally } from '../worker/steps.js';
import { Card, type Measured } from './card.js';
import { indexSwitch } from './index-switch.js';
import { runningPlan } from './plans.js';
import { gistOf, KINDS, placeName, placesOf } from './words.js';

const SLOWEST_LISTED = 15;
/** Counting the rows at every operator replays the tick, which in a larger battle would hold up the next click. */
const MAX_TALLIED_ROWS = 20_000;

/** The operators of the open file, or the slowest of all, with their live figures. */
export class PlanPane implements Pane {
  readonly element: HTMLElement;
  readonly indices: ReturnType<typeof indexSwitch>;
  private readonly bench: Bench;
  private readonly tickTime = h('b', '', '…');
  private readonly caption = h('p', 'wb-caption');
  private readonly list = h('div', { className: 'wb-scroll', ariaLabel: 'Operators' });
  private readonly orders: readonly HTMLButtonElement[];
  private operators: readonly PlanOperator[] = [];
  private figures: readonly Measured[] = [];
  /** Of the tick after a frame, while the battle stands there. */
  private tallied: { readonly frame?: Frame; readonly tallies: readonly Tally[] } = { tallies: [] };
  private seen: Frame | undefined;
  private cards: Card[] = [];
  private wantsSlowest = false;
  private areIndicesOff: boolean | undefined;
  /** What the list was last built from. */
  private listed: readonly unknown[] = [];

  constructor(bench: Bench) {
    this.bench = bench;
    this.indices = indexSwitch(bench);
    this.orders = ['This file', 'Slowest'].map((label, i) =>
      button(label, () => ((this.wantsSlowest = i === 1), (this.listed = []), this.draw())),
    );
    const tick = h(
      'span',
      { className: 'wb-tick', title: 'The time of all the steps together' },
      this.tickTime,
      ' a tick',
    );
    const bar = h('div', 'wb-row', h('span', 'wb-segments', ...this.orders), tick, this.indices.control);
    this.element = h('div', 'wb-pane', bar, this.indices.result, this.caption, this.list);
  }

  async refresh(): Promise<void> {
    const { client } = this.bench;
    const { game, match } = client.state;
    const operators = await runningPlan(client);
    const figures = match ? undefined : await client.workbench.figures();
    if (game !== client.state.game) return;
    if (figures) this.indices.follow(figures);
    [this.operators, this.figures, this.areIndicesOff] = [operators, figures?.operators ?? [], figures?.isOff];
    const queriesMs = this.figures.reduce((sum, each) => sum + (each?.timeMs ?? 0), 0);
    this.tickTime.textContent = milliseconds(match ? (client.frame?.tickMs ?? 0) : queriesMs);
    this.draw();
    await this.tally();
  }

  /** Points out the operators that a line of the open file gave rise to. */
  pointAt(line: number): void {
    const { file } = this.bench.editor;
    const isOwn = (operator: PlanOperator) => placesOf(operator).some((at) => at.file === file && at.line === line);
    this.bench.editor.mark([]);
    this.light(isOwn)?.scrollIntoView({ block: 'nearest' });
  }

  draw(): void {
    const { operators, figures } = this;
    const { editor, client } = this.bench;
    const lineOf = (operator: PlanOperator) => placesOf(operator).find(({ file }) => file === editor.file)?.line;
    const timeOf = ({ id }: PlanOperator): number => figures[id]?.timeMs ?? 0;
    const own = operators.filter(lineOf).sort((a, b) => lineOf(a)! - lineOf(b)!);
    const isMeasured = figures.some(Boolean);
    const isSlowest = this.wantsSlowest || (own.length === 0 && operators.length > 0);
    // The order stays as it was made, so that nothing moves under the pointer.
    const listed = isSlowest ? [operators, isMeasured, this.areIndicesOff] : [operators, editor.file];
    if (listed.some((part, i) => part !== this.listed[i])) {
      this.listed = listed;
      const slowest = operators.filter(({ id }) => figures[id]).sort((a, b) => timeOf(b) - timeOf(a));
      this.cards = (isSlowest ? slowest.slice(0, SLOWEST_LISTED) : own).map((operator) => {
        const place = isSlowest ? operator.at && placeName(operator.at) : `line ${lineOf(operator)}`;
        return new Card(
          operator,
          gistOf(operator, (at) => editor.quote(at)),
          place ?? '',
          () => this.choose(operator, isSlowest),
        );
      });
      fill(this.list, ...this.cards.map(({ element }) => element));
      this.list.scrollTop = 0;
    }
    this.orders.forEach((order, i) => (order.ariaPressed = String(isSlowest === (i === 1))));
    const waiting = client.state.match ? 'Nothing is measured during a match.' : 'Measuring…';
    const what = isSlowest
      ? `The slowest of the ${counted(operators.length, 'step')} in a tick.`
      : `This file is ${own.length} of the ${counted(operators.length, 'step')} in a tick.`;
    const how = isMeasured ? 'Each step handles all its rows at once.' : waiting;
    this.caption.textContent = operators.length > 0 ? `${what} ${how}` : 'Planning…';
    const most = Math.max(...operators.map(timeOf), Number.MIN_VALUE);
    const tallies = this.tallied.frame === client.frame ? this.tallied.tallies : [];
    for (const card of this.cards)
      card.show(figures[card.operator.id], timeOf(card.operator) / most, tallies[card.operator.id]);
    editor.annotate(this.notes(own, lineOf, most));
  }

  /** Waits for a paused battle to stand still, as it does not while the timeline is dragged. */
  private async tally(): Promise<void> {
    const { frame, state, workbench } = this.bench.client;
    const isStill = state.paused && !state.match && frame === this.seen;
    this.seen = frame;
    if (!frame || !isStill || !this.element.isConnected || frame === this.tallied.frame) return;
    if (frame.game !== state.game || frame.snapshot.tables.some(({ keys }) => keys.length > MAX_TALLIED_ROWS)) return;
    this.tallied = { frame, tallies: [] };
    this.tallied = { frame, tallies: await workbench.tallies() };
  }

  private notes(own: readonly PlanOperator[], lineOf: (operator: PlanOperator) => number | undefined, most: number) {
    const notes = new Map<number, LineNote>();
    for (const line of new Set(own.map(lineOf))) {
      const here = own.filter((operator) => lineOf(operator) === line);
      const times = here.flatMap(({ id }) => this.figures[id]?.timeMs ?? []);
      const timeMs = times.reduce((a, b) => a + b, 0);
      const label = times.length > 0 ? timeMs.toFixed(timeMs < 10 ? 1 : 0) : '';
      const names = here.map(({ kind, id }) => `${KINDS[kind].name} #${id}`).join(', ');
      const title = times.length > 0 ? `${milliseconds(timeMs)}: ${names}` : names;
      notes.set(line!, { label, title, heat: Math.round(10 * Math.min(timeMs / most, 1)) / 10 });
    }
    return notes;
  }

  private choose(operator: PlanOperator, isSlowest: boolean): void {
    const { editor } = this.bench;
    this.wantsSlowest = isSlowest;
    this.light((other) => other === operator);
    editor.mark(placesOf(operator).filter(({ file }) => isSlowest || file === editor.file));
  }

  /** Returns the first card that it lit. */
  private light(isLit: (operator: PlanOperator) => boolean): HTMLElement | undefined {
    const lit = this.cards.filter(({ element, operator }) => element.classList.toggle('wb-lit', isLit(operator)));
    return lit[0]?.element;
  }
}
