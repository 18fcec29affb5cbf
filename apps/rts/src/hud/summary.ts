import { spell } from '../field/columns.js';
import type { Dress } from '../field/layer.js';
import type { Row, Scene } from '../field/scene.js';
import { box, button, el, fill, setText } from './dom.js';
import { portrait } from './icons.js';
import type { Page, Part } from './page.js';

const MOST_KINDS = 6;
const MOST_DETAILS = 6;

interface Kind {
  readonly dress: Dress;
  readonly entities: number[];
  health: number;
  fullHealth: number;
}

function detailsOf({ layer: { look, component }, entity }: Row): string[][] {
  return look.details.slice(0, MOST_DETAILS).map((name) => {
    const column = component[name];
    return [
      name,
      spell('x' in column ? Object.values<Float64Array>(column).map((axis) => axis[entity]) : column[entity]),
    ];
  });
}

/** The squads, and what is selected: a card for each kind, or the fields of one row. */
export function summary({ field, commander }: Page): Part {
  const [squadBar, cards, notes, details] = [box('squads'), box('cards'), box('notes'), el('dl')];
  const panel = box('selection panel', cards, box('about', notes, details));
  let kinds: Kind[] = [];
  let shown = { squads: '', cards: '', details: '' };

  function card({ dress }: Kind, place: number): HTMLElement {
    const keep = ({ shiftKey }: MouseEvent): void =>
      field.selection[shiftKey ? 'remove' : 'set'](kinds[place]!.entities);
    const title = 'Select only these. With Shift, leave them out.';
    const parts = [
      portrait(dress.shape, dress.team),
      el('b'),
      el('span', {}, dress.name),
      el('progress', { ariaLabel: 'Health' }),
    ];
    return field.selection.entities.length > 0
      ? button({ className: 'card', title }, keep, ...parts)
      : box('card', ...parts);
  }

  function squadButton(squad: number): HTMLElement {
    const recall = ({ detail }: MouseEvent): void => {
      const members = commander.squads().get(squad) ?? [];
      field.selection.set(members);
      if (detail > 1) field.showAll(members);
    };
    const title = `Squad ${squad}. Double-click to go there.`;
    return button(
      { className: 'squad', title, ariaLabel: `Squad ${squad}` },
      recall,
      el('kbd', {}, String(squad)),
      el('span'),
    );
  }

  function refresh(scene: Scene): void {
    const squads = [...commander.squads()];
    const numbers = squads.map(([squad]) => squad);
    if (shown.squads !== numbers.join()) fill(squadBar, ...numbers.map(squadButton));
    squads.forEach(([, members], i) => setText(squadBar.children[i]!.lastElementChild!, spell(members.length)));

    const selected = field.selection.entities;
    const inspected = scene.rowOf(field.inspected?.key);
    const isInSight = inspected?.layer.shown.includes(inspected.entity);
    const entities = selected.length === 0 && isInSight ? [inspected!.entity] : selected;
    const byName = new Map<string, Kind>();
    const counts = new Map<string, number>();
    let only: Row | undefined;
    for (const layer of scene.layers) {
      const { health, fullHealth } = layer.floats;
      for (const entity of entities) {
        if (!layer.component.key[entity]) continue;
        const dress = layer.dressOf(entity);
        let kind = byName.get(dress.name);
        if (!kind) byName.set(dress.name, (kind = { dress, entities: [], health: 0, fullHealth: 0 }));
        kind.entities.push(entity);
        kind.health += health[entity]!;
        kind.fullHealth += layer.look.selectable ? fullHealth[entity]! : 0;
        if (dress.note) counts.set(dress.note, (counts.get(dress.note) ?? 0) + 1);
        if (entities.length === 1) only = { layer, entity };
      }
    }
    kinds = [...byName.values()].sort((a, b) => a.dress.name.localeCompare(b.dress.name)).slice(0, MOST_KINDS);
    panel.hidden = kinds.length === 0;
    const rows = only ? detailsOf(only) : [];
    const now = {
      squads: numbers.join(),
      cards: JSON.stringify([selected.length > 0, kinds.map(({ dress }) => [dress.name, dress.shape, dress.team])]),
      details: JSON.stringify(rows),
    };
    if (now.cards !== shown.cards) fill(cards, ...kinds.map(card));
    kinds.forEach(({ entities: { length }, health, fullHealth }, i) => {
      setText(cards.children[i]!.querySelector('b')!, only ? '' : spell(length));
      Object.assign(cards.children[i]!.querySelector('progress')!, {
        hidden: !(fullHealth > 0),
        value: fullHealth > 0 ? health / fullHealth : 0,
      });
    });
    const owner = only?.layer.look.owner && only.layer.dressOf(only.entity).owner;
    const heading = only ? (owner ? field.nameOf(owner) : '') : `${spell(entities.length)} selected`;
    setText(
      notes,
      [heading, ...(only ? [] : [...counts].map(([note, count]) => `${spell(count)} ${note}`))].join('\n'),
    );
    if (now.details !== shown.details)
      fill(details, ...rows.flatMap(([name, value]) => [el('dt', {}, name), el('dd', {}, value)]));
    shown = now;
  }

  return { element: box('summary', squadBar, panel), refresh };
}
