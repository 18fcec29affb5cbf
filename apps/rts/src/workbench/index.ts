import type { Client } from '../client/api.js';
import type { FieldApi } from '../field/api.js';
import type { Bench, Pane } from './bench.js';
import { button, fill, h } from './dom.js';
import { Desk } from './editor/desk.js';
import { Drafts } from './editor/drafts.js';
import { Editor } from './editor/editor.js';
import { droppedFiles } from './editor/folder.js';
import { PlanPane } from './plan/plan-pane.js';
import { StepPane } from './step/step-pane.js';
import { REPLAY_EXTENSION, timeline } from './timeline.js';
import { UnitPane } from './unit/unit-pane.js';
import './workbench.css';
import './panes.css';

const REFRESH_MS = 200;
const MATCH_NOTE =
  'A match is on, so applying edits, stepping, the inspector, the timeline and the index switch are off: they would change the shared battle or show what the fog hides. You can still read the scripts and draft edits.';

interface Page {
  readonly client: Client;
  readonly field: FieldApi;
}

/** Fills the element with the workbench, as soon as there is a game. It rests while the element is hidden. */
export function mountWorkbench(element: HTMLElement, page: Page): void {
  const stop = page.client.on('state', begin);
  function begin(): void {
    if (!page.client.state.game) return;
    stop();
    mount(element, page);
  }
  begin();
}

function mount(parent: HTMLElement, { client, field }: Page): void {
  const drafts = new Drafts(client.state.game!);
  const paper = h('div', 'wb-paper');
  const guarded: { control: HTMLButtonElement | HTMLInputElement; title: string; reason: string }[] = [];
  const editor = new Editor(paper, drafts, {
    edited: () => desk.edited(),
    opened: () => (desk.draw(), plan.draw()),
    pointed: (line) => pane === plan && plan.pointAt(line),
    problems: () => desk.otherProblems,
  });
  const bench: Bench = {
    client,
    field,
    editor,
    async attempt(work) {
      try {
        await work();
      } catch (error) {
        desk.tell({ tone: 'bad', text: (error as Error).message });
      }
    },
    soloOnly: (reason, ...controls) =>
      guarded.push(...controls.map((control) => ({ control, title: control.title, reason }))),
  };
  const desk: Desk = new Desk(bench, drafts);
  const [plan, steps, unit, time] = [new PlanPane(bench), new StepPane(bench), new UnitPane(bench), timeline(bench)];

  const panes = Object.entries<Pane>({ Plan: plan, Steps: steps, Inspector: unit });
  const tabs = panes.map(([name, each]) => button(name, () => select(each), { className: 'wb-tab', role: 'tab' }));
  const holder = h('div', { className: 'wb-holder', role: 'tabpanel' });
  const note = h('p', { className: 'wb-match', role: 'note' }, MATCH_NOTE);
  const side = h(
    'section',
    'wb-side',
    h('div', { className: 'wb-tabs', role: 'tablist', ariaLabel: 'Tools' }, ...tabs),
    holder,
  );
  const body = h('div', 'wb-body', h('section', 'wb-script', paper, desk.status), side);
  const header = h('header', 'wb-header', h('h2', '', 'Workbench'), desk.actions);
  const root = h('div', 'wb', header, note, desk.tabs.element, body, time.element);
  let pane: Pane = plan;

  function select(next: Pane): void {
    if (next !== pane) pane.hide?.();
    pane = next;
    tabs.forEach((tab, i) => (tab.ariaSelected = String(panes[i]![1] === pane)));
    fill(holder, pane.element);
    void refresh();
  }

  let isRefreshing = false;
  async function refresh(): Promise<void> {
    if (root.offsetWidth === 0) return rest();
    time.draw();
    if (isRefreshing) return;
    isRefreshing = true;
    const { game, match } = client.state;
    try {
      // The gutter shows the plan's times beside every pane.
      for (const each of new Set([pane, plan])) await each.refresh();
    } catch (error) {
      // A question that another battle overtook needs no answer.
      if (game === client.state.game && match === client.state.match) await bench.attempt(() => Promise.reject(error));
    }
    isRefreshing = false;
  }

  /** Leaves the battle as a player expects it. */
  function rest(): void {
    steps.hide();
    plan.indices.reset();
  }

  function guard(): void {
    const isMatch = client.state.match !== undefined;
    note.hidden = !isMatch;
    for (const { control, title, reason } of guarded)
      Object.assign(control, { disabled: isMatch, title: isMatch ? `Off during a match. ${reason}` : title });
  }

  function onKey(event: KeyboardEvent): void {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !['Enter', 's'].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    void bench.attempt(() => desk.apply());
  }

  function onDrag(event: DragEvent): void {
    const { dataTransfer, type } = event;
    if (!dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.stopPropagation();
    root.classList.toggle('wb-dropping', type === 'dragover');
    if (type !== 'drop') return;
    const entries = Array.from(dataTransfer.items).flatMap((item) => item.webkitGetAsEntry() ?? []);
    const replay = Array.from(dataTransfer.files).find(({ name }) => name.endsWith(REPLAY_EXTENSION));
    void bench.attempt(async () => {
      if (client.state.match) throw new Error('Nothing can be opened during a match.');
      await (replay ? client.loadReplay(replay) : desk.openFolder(await droppedFiles(entries)));
    });
  }

  client.on('state', ({ game, match }, before) => {
    if (match !== before.match) guard();
    if (!game || game === before.game) return;
    if (drafts.follow(game)) editor.reset();
    else editor.sync();
    desk.tell(undefined);
  });
  client.on('frame', (frame) => {
    steps.follow(frame);
    if (frame.change !== 'game') return;
    plan.indices.reset();
    unit.choose(undefined);
  });
  field.onInspect((row) => {
    if (row) unit.choose(row);
    if (row && pane === plan && !client.state.match) select(unit);
  });
  setInterval(() => void refresh(), REFRESH_MS);
  root.addEventListener('keydown', onKey, { capture: true });
  for (const type of ['dragover', 'dragleave', 'drop'] as const)
    window.addEventListener(type, onDrag, { capture: true });

  parent.append(root);
  guard();
  editor.reset();
  select(plan);
}
