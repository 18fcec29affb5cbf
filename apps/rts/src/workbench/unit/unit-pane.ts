import { isHidden, typeName, type Field } from '@tercio/core';
import { rowName } from '@tercio/core/debug';
import type { RowName } from '../../field/api.js';
import type { Bench, Pane } from '../bench.js';
import { button, fill, grouped, h, link, type Child } from '../dom.js';
import type { Sighting } from '../worker/watch.js';
import { story } from './story.js';
import { valueView } from './values.js';

const REMOVE = 'remove';

interface Line {
  readonly field: Field;
  readonly element: HTMLElement;
  readonly value: HTMLElement;
  readonly changed: HTMLElement;
  shown?: string;
}

/** One row's state, and why each field changed. */
export class UnitPane implements Pane {
  readonly element = h('div', 'wb-pane');
  private readonly bench: Bench;
  private readonly gone = h('p', 'wb-caption');
  private readonly answer = h('section', { className: 'wb-current wb-story', ariaLabel: 'Why', hidden: true });
  private row: RowName | undefined;
  private readonly trail: RowName[] = [];
  private lines: Line[] = [];
  private sighting: Sighting | undefined;
  /** What the pane was last built from. */
  private built: readonly unknown[] = [];
  private questions = 0;

  constructor(bench: Bench) {
    this.bench = bench;
    this.row = bench.field.inspected;
  }

  /** Shows a row, or none. */
  choose(row: RowName | undefined): void {
    if (row?.className === this.row?.className && row?.key === this.row?.key) return;
    this.trail.length = 0;
    this.show(row);
  }

  async refresh(): Promise<void> {
    const { client } = this.bench;
    const { row } = this;
    const { game, match } = client.state;
    const built = [row, game, Boolean(match)];
    if (built.some((part, i) => part !== this.built[i])) this.build();
    this.built = built;
    if (!row || match) return;
    const sighting = await client.workbench.watch(row.className, row.key);
    if (row !== this.row || game !== client.state.game) return;
    const { tick, fields, changedAt } = sighting;
    const wasRemoved = (each?: Sighting) => (each?.fields ? 'there' : each?.changedAt.get(REMOVE));
    if (!this.sighting || wasRemoved(sighting) !== wasRemoved(this.sighting)) this.drawAbsence(sighting);
    this.sighting = sighting;
    for (const line of this.lines) {
      const { name, type } = line.field;
      const [value, at] = [fields?.[name], changedAt.get(name)];
      line.element.hidden = value === undefined;
      line.element.classList.toggle('wb-fresh', at === tick - 1);
      line.changed.textContent = at === undefined ? '' : at === tick - 1 ? 'last tick' : `tick ${grouped(at)}`;
      const shown = JSON.stringify(value);
      if (value !== undefined && shown !== line.shown) fill(line.value, valueView(value, type, this.visit));
      line.shown = shown;
    }
  }

  private readonly visit = (className: string, key: number): void => {
    if (this.row) this.trail.push(this.row);
    this.goTo({ className, key });
  };

  private goTo(row: RowName): void {
    const { field } = this.bench;
    this.show(row);
    if (row.key === 0) return;
    field.inspect(row.key);
    field.lookAt(row.key);
  }

  private show(row: RowName | undefined): void {
    this.row = row;
    this.closeAnswer();
  }

  private closeAnswer(): void {
    this.questions++;
    this.answer.hidden = true;
  }

  private build(): void {
    const { client, field } = this.bench;
    const { game, match } = client.state;
    const { row } = this;
    const definition = game!.program.classes.find(({ name }) => name === row?.className);
    [this.lines, this.sighting] = [[], undefined];
    this.closeAnswer();
    if (match) return this.empty('Off during a match', "It would show your opponent's orders.");
    if (!row || !definition) {
      const globals = game!.program.classes.filter(({ global }) => global);
      const links = globals.flatMap(({ name }) => [' ', link(name, () => this.visit(name, 0))]);
      const about = 'You will see all its fields, and can ask of each why it changed.';
      return this.empty('Click a unit on the field', about, links.length > 0 && h('p', '', 'Or look at', ...links));
    }
    this.lines = definition.fields.filter(({ name }) => !isHidden(name)).map((each) => this.line(each));
    const name = h('h3', '', rowName({ class: row.className, key: row.key }));
    const back = this.trail.length > 0 && button('Back', () => this.goTo(this.trail.pop()!));
    const find = row.key !== 0 && button('Show on the field', () => field.lookAt(row.key));
    const head = h('tr', '', ...['Field', 'Value', 'Changed', ''].map((text) => h('th', '', text)));
    const table = h('table', { className: 'wb-fields', ariaLabel: 'Fields' }, head);
    table.append(...this.lines.map(({ element }) => element));
    fill(this.gone);
    fill(this.element, h('div', 'wb-row', name, back, find), this.gone, this.answer, h('div', 'wb-scroll', table));
  }

  private empty(title: string, about: string, more?: Child): void {
    fill(this.element, h('div', 'wb-empty', h('h3', '', title), h('p', '', about), more));
  }

  private line(field: Field): Line {
    const [value, changed] = [h('td'), h('td', 'wb-dim')];
    const name = h('th', { scope: 'row', title: typeName(field.type) }, field.name);
    const element = h('tr', { hidden: true }, name, value, changed, h('td', '', this.whyLink(field.name)));
    return { field, element, value, changed };
  }

  private whyLink(field: string): HTMLElement {
    return Object.assign(
      link('Why?', () => this.explain(field)),
      { ariaLabel: `Why ${field}` },
    );
  }

  private drawAbsence({ fields, changedAt }: Sighting): void {
    const at = changedAt.get(REMOVE);
    if (fields) fill(this.gone);
    else if (at === undefined) fill(this.gone, 'This row is not in the battle at this tick. ', this.whyLink(REMOVE));
    else fill(this.gone, `It was removed in tick ${grouped(at)}. `, this.whyLink(REMOVE));
  }

  /** About the last tick in which the field changed, or else the last of all. */
  private async explain(field: string): Promise<void> {
    const { client, editor, attempt } = this.bench;
    const { row, answer } = this;
    const question = ++this.questions;
    const tell = (...children: Child[]): void => {
      if (question !== this.questions) return;
      const close = button('×', () => this.closeAnswer(), { className: 'wb-close', ariaLabel: 'Close' });
      fill(answer, close, ...children);
      answer.hidden = false;
    };
    const { className, key } = row!;
    tell(h('p', 'wb-dim', 'Looking back…'));
    try {
      await client.setPaused(true);
      const { tick: now, fields, changedAt } = await client.workbench.watch(className, key);
      const changed = changedAt.get(field) ?? (await client.workbench.lastChange(className, key, field));
      if (changed === undefined && !fields) return tell(h('p', '', 'The history has no earlier sight of this row.'));
      const tick = changed ?? now - 1;
      if (tick < (client.frame?.history?.first ?? 0)) return tell(h('p', '', 'It was so when the history began.'));
      const { explanation, program, most } = await client.workbench.why(key || className, field, tick);
      const telling = { program: program ?? client.state.game!.program, most, visit: this.visit };
      const [lead, ...rest] = story(explanation, { ...telling, editor: program ? undefined : editor });
      const goBack = () => attempt(() => client.seek(tick + 1));
      const aside =
        changed === undefined
          ? 'No earlier change was found.'
          : tick < now - 1 && link('Go back to that moment', goBack);
      tell(lead, aside && h('p', 'wb-dim', aside), ...rest);
      const at = explanation.sets.at(-1)?.at ?? explanation.rule?.at ?? explanation.spawn?.at;
      if (question === this.questions && !program) editor.mark(at ? [at] : []);
    } catch (error) {
      tell(h('p', 'wb-bad', (error as Error).message));
    }
  }
}
