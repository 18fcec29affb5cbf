import type { Frame } from '../../client/state.js';
import type { PlanOperator } from '../../composition/workbench.js';
import type { Bench, Pane } from '../bench.js';
import { button, fill, grouped, h, iconButton, link, milliseconds } from '../dom.js';
import { heading, indexBadge, workings, type Measured } from '../plan/card.js';
import { runningPlan } from '../plan/plans.js';
import { gistOf, KINDS, placeName, placesOf } from '../plan/words.js';
import type { Role, Tally, Trace } from '../worker/steps.js';
import { COLORS, legendOf, stopsOf, throughput } from './legend.js';

/** How long each operator is on show while it walks by itself. */
const PACES_MS = { Slow: 2500, Medium: 1000, Fast: 300 };
const EVERY_STEP = 'Stop also where rows are only listed or worked out, and at filters that pass all or none';

interface Walk {
  readonly trace: Trace;
  readonly figures: readonly Measured[];
  /** In the order in which they run. */
  readonly stops: readonly PlanOperator[];
}

/** Walks the next tick operator by operator, and lights the rows at each. */
export class StepPane implements Pane {
  readonly element = h('div', { className: 'wb-pane', tabIndex: -1 });
  private readonly bench: Bench;
  private readonly intro: HTMLElement;
  private readonly controls: readonly HTMLElement[];
  private readonly progress = h('span', { className: 'wb-progress', role: 'status', ariaLabel: 'Progress' });
  private readonly current = h('section', { className: 'wb-current', ariaLabel: 'This step' });
  private readonly list = h('div', { className: 'wb-scroll wb-stops', ariaLabel: 'Steps' });
  private readonly follows = h('input', { type: 'checkbox', role: 'switch' });
  private readonly every = h('input', { type: 'checkbox', role: 'switch' });
  private readonly followed = h('span');
  private readonly pace = h('select', { className: 'wb-button', ariaLabel: 'Walk by itself' });
  private readonly scope = h('select', { className: 'wb-button wb-scope', ariaLabel: 'Steps of' });
  private isOn = false;
  private walk: Walk | undefined;
  private place = 0;
  private part: number | undefined;
  private only: Role | undefined;
  /** What the trace was asked of. */
  private asked: readonly unknown[] = [];
  private lastMoveMs = 0;

  constructor(bench: Bench) {
    this.bench = bench;
    const { attempt, soloOnly } = bench;
    const start = button('Step through the next tick', () => attempt(() => this.start()));
    start.classList.add('wb-primary');
    soloOnly('It would stop the match and show hidden rows.', start);
    const about =
      'A script says what one unit does, but a tick runs one step at a time, each for all the units at once. Walk through those steps, and watch who passes each light up on the field.';
    this.intro = h('div', 'wb-empty', h('h3', '', 'See a tick in slow motion'), h('p', '', about), start);
    this.pace.append(h('option', { value: '' }, 'By hand'));
    for (const [name, ms] of Object.entries(PACES_MS)) this.pace.append(h('option', { value: String(ms) }, name));
    const back = iconButton('back', 'Previous step', () => attempt(() => this.move(-1)));
    const next = iconButton('forward', 'Next step', () => attempt(() => this.move(1)));
    const done = button('Done', () => this.hide());
    this.controls = [
      h('div', 'wb-row', back, next, this.pace, this.scope),
      h('div', 'wb-row', this.progress, done),
      h('div', 'wb-row', h('label', { className: 'wb-switch', title: EVERY_STEP }, this.every, 'Every step')),
      h('div', 'wb-row', h('label', 'wb-switch', this.follows, this.followed)),
    ];
    this.element.onkeydown = (event) => {
      const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!direction || event.target instanceof HTMLSelectElement) return;
      event.preventDefault();
      void attempt(() => this.move(direction));
    };
    this.scope.hidden = true;
    fill(this.element, this.intro);
  }

  async refresh(): Promise<void> {
    const { client, field } = this.bench;
    if (!this.isOn) return;
    if (!client.state.paused || client.state.match) return this.hide();
    const { inspected } = field;
    const name = inspected && `${inspected.className} ${inspected.key}`;
    this.followed.textContent = name ? `Follow only ${name}` : 'Click a unit to follow it alone';
    this.follows.disabled = !inspected;
    const row = this.follows.checked ? inspected?.key : undefined;
    const asked = [client.state.game, client.frame?.snapshot.tick, row, this.scope.value, this.every.checked];
    if (asked.some((part, i) => part !== this.asked[i])) await this.trace((this.asked = asked), row);
    else if (this.pace.value && performance.now() - this.lastMoveMs >= Number(this.pace.value)) await this.move(1);
  }

  /** A frame that is of another battle ends the walk. */
  follow({ change }: Frame): void {
    if (change === 'game') this.hide();
  }

  hide(): void {
    if (!this.isOn) return;
    const { client, field, editor, attempt } = this.bench;
    [this.isOn, this.walk, this.asked, this.pace.value] = [false, undefined, [], ''];
    field.highlight([]);
    editor.mark([]);
    fill(this.element, this.intro);
    void attempt(() => client.workbench.endSteps());
  }

  private async start(): Promise<void> {
    await this.bench.client.setPaused(true);
    this.isOn = true;
    this.progress.textContent = '';
    fill(this.current, h('p', 'wb-dim', 'Replaying the tick…'));
    fill(this.list);
    fill(this.element, ...this.controls, this.current, this.list);
    this.element.focus();
  }

  private async trace(asked: readonly unknown[], row: number | undefined): Promise<void> {
    const { client, editor } = this.bench;
    const [operators, { operators: figures }, trace] = await Promise.all([
      runningPlan(client),
      client.workbench.figures(),
      client.workbench.trace(row),
    ]);
    if (asked !== this.asked || asked[0] !== client.state.game) return;
    const file = this.listFiles(operators);
    const chosen = operators.filter(({ at }) => !file || at?.file === file);
    const stops = stopsOf(chosen, trace, this.every.checked);
    const id = this.walk?.stops[this.place]?.id ?? 0;
    this.walk = { trace, figures, stops };
    const line = (operator: PlanOperator, place: number) => {
      const count = h('span', 'wb-time', throughput(trace.operators[operator.id]!.whole));
      const go = () => this.bench.attempt(() => this.goTo(place));
      const gist = gistOf(operator, (at) => editor.quote(at));
      return button(heading(operator, h('code', '', gist), count), go, { className: 'wb-stop', tabIndex: -1 });
    };
    fill(this.list, ...stops.map(line));
    const place = stops.findIndex((operator) => operator.id >= id);
    await this.goTo(Math.max(place, 0));
  }

  /** Offers the files that have operators, and returns the chosen one. */
  private listFiles(operators: readonly PlanOperator[]): string {
    const { scope } = this;
    const chosen = scope.value;
    const files = [...new Set(operators.flatMap(({ at }) => at?.file ?? []))].sort();
    if (
      files.join() !==
      Array.from(scope.options, ({ value }) => value)
        .slice(1)
        .join()
    ) {
      fill(scope, new Option('All files', ''), ...files.map((file) => new Option(file, file)));
      scope.value = files.includes(chosen) ? chosen : '';
    }
    scope.hidden = files.length < 2;
    return scope.value;
  }

  /** Past the last operator the tick is played, and the walk goes on with the next. */
  private async move(direction: number): Promise<void> {
    const { walk } = this;
    if (!walk) return;
    if (this.place + direction < walk.stops.length) return this.goTo(Math.max(this.place + direction, 0));
    this.walk = undefined;
    await this.bench.client.step();
  }

  private goTo(place: number, part?: number, only?: Role): Promise<void> {
    [this.place, this.part, this.only, this.lastMoveMs] = [place, part, only, performance.now()];
    return this.show();
  }

  private async show(): Promise<void> {
    const { walk, place, part, only } = this;
    const { client, field, editor } = this.bench;
    if (!walk) return;
    const operator = walk.stops[place];
    this.progress.textContent = `${operator ? place + 1 : 0} of ${walk.stops.length} in tick ${grouped(walk.trace.tick)}`;
    if (!operator) {
      field.highlight([]);
      return fill(this.current, h('p', 'wb-dim', 'No row reaches any of these steps in this tick.'));
    }
    const { whole, parts } = walk.trace.operators[operator.id]!;
    const tally = part === undefined ? whole : parts[part]!;
    const places = part === undefined ? placesOf(operator) : [operator.origins[part]!.at ?? []].flat();
    const [[at], measured] = [places, walk.figures[operator.id]];
    if (this.current.contains(document.activeElement)) this.element.focus();
    fill(
      this.current,
      heading(operator, at && link(placeName(at), () => editor.mark(places))),
      h('p', 'wb-dim', KINDS[operator.kind].about),
      this.legend(operator, tally),
      measured && h('p', 'wb-figures', indexBadge(measured), `${milliseconds(measured.timeMs)} a tick`),
      parts.length > 0 ? this.parts(operator, parts) : h('code', '', operator.text),
      ...workings({ ...operator, inputs: [] }),
    );
    Array.from(this.list.children).forEach((line, i) => line.classList.toggle('wb-lit', i === place));
    this.list.children[place]!.scrollIntoView({ block: 'nearest' });
    editor.mark(places);

    const rows = await client.workbench.tracedRows(operator.id, part);
    if (walk !== this.walk) return;
    const shown = legendOf(operator, tally).map(({ role }) => role);
    const roles = (Object.keys(COLORS) as Role[]).filter((role) => (only ? role === only : shown.includes(role)));
    field.highlight(roles.map((role) => ({ keys: rows[role] ?? [], color: COLORS[role] })));
    const key = only && rows[only]?.[0];
    if (key) field.lookAt(key);
  }

  private legend(operator: PlanOperator, tally: Tally): HTMLElement {
    const entries = legendOf(operator, tally).map(({ role, count, class: name, label }) => {
      const choose = () => this.goTo(this.place, this.part, this.only === role ? undefined : role);
      const entry = button(h('i'), () => this.bench.attempt(choose), {
        className: 'wb-role',
        title: 'Light only these, and look at the first',
        ariaPressed: String(this.only === role),
      });
      entry.append(h('b', '', grouped(count)), ` ${name} ${count === 1 ? 'row' : 'rows'} ${label}`);
      entry.dataset.role = role;
      entry.style.setProperty('--color', `#${COLORS[role].toString(16)}`);
      return entry;
    });
    return h('div', 'wb-legend', ...entries);
  }

  /** The pieces of the script that were fused into the operator. */
  private parts({ kind, origins }: PlanOperator, parts: readonly Tally[]): HTMLElement {
    const lines = parts.map((tally, i) => {
      const choose = () => this.bench.attempt(() => this.goTo(this.place, this.part === i ? undefined : i));
      const text = h('span', 'wb-heading', h('code', '', origins[i]!.text), h('span', 'wb-time', throughput(tally)));
      return button(text, choose, { className: 'wb-stop', ariaPressed: String(this.part === i) });
    });
    const what = kind === 'update' ? `It runs ${parts.length} rules.` : `It answers ${parts.length} questions at once.`;
    return h('div', 'wb-parts', h('p', '', `${what} Choose one to see its rows.`), ...lines);
  }
}
