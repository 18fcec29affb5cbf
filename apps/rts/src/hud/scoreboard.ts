import { spell } from '../field/columns.js';
import type { Scene } from '../field/scene.js';
import { teamOf } from '../field/teams.js';
import { box, clockText, el, fill, setText } from './dom.js';
import { byPlayer, valueFor, type Page, type Part } from './page.js';

const MOST_PLAYERS = 4;
const MOST_FACTS = 6;

interface Figure {
  readonly label: string;
  readonly text: string;
  readonly share?: number;
}

const figure = ({ label, text, share }: Figure): HTMLElement =>
  el(
    'span',
    { className: share === undefined ? 'figure' : 'figure gauge', title: label },
    el('small', {}, label),
    share !== undefined && el('progress', { value: share, ariaLabel: label }),
    el('b', {}, text),
  );

/** Each player's counters, round the clock. A game that names no counters gets the number of rows in each class. */
export function scoreboard(page: Page): Part {
  const [element, clock] = [box('scoreboard'), box('clock')];
  let shown = '';

  function refresh(scene: Scene): void {
    const { description, view } = scene;
    const { game, snapshot } = page.client.frame!;
    const seconds = view.tick / game.program.tickrate;
    const limit = description.victory?.limit;
    const most = limit ? (view.globals[limit.global]![limit.field] as number) : 0;
    setText(clock, clockText(seconds) + (seconds <= most && most > 0 ? ` / ${clockText(most)}` : ''));

    const sides = new Map<number, Figure[]>();
    const facts: Figure[] = [];
    for (const counter of description.counters) {
      const { label, max } = counter;
      const figureOf = (value: unknown): Figure =>
        max && typeof value === 'number'
          ? { label, text: spell(Math.floor(value)), share: Math.floor(value) / max }
          : { label, text: spell(value) };
      if (!counter.owner) facts.push(figureOf(valueFor(page, scene, counter)));
      else
        for (const [player, value] of byPlayer(page, scene, counter))
          sides.set(player, [...(sides.get(player) ?? []), figureOf(value)]);
    }
    if (description.counters.length === 0)
      for (const { name, global, keys } of snapshot.tables)
        if (!global) facts.push({ label: name, text: spell(keys.length) });

    const { player } = page.field;
    const players = [...sides]
      .sort(([a], [b]) => Number(b === player) - Number(a === player) || a - b)
      .slice(0, MOST_PLAYERS);
    const state = JSON.stringify([
      players,
      facts,
      player,
      description.players,
      players.map(([id]) => page.field.nameOf(id)),
    ]);
    if (state === shown) return;
    shown = state;
    const [own, ...others] = players.map(([id, figures]) => {
      const { color, isDark } = teamOf(description, id);
      const name = el(
        'strong',
        {},
        el('i', { className: isDark ? 'diamond' : 'disc' }),
        el('span', {}, page.field.nameOf(id)),
        id === player && el('small', {}, 'you'),
      );
      const side = box('side', name, ...figures.map(figure));
      side.style.setProperty('--team', color);
      return side;
    });
    fill(element, own, clock, ...others, facts.length > 0 && box('facts', ...facts.slice(0, MOST_FACTS).map(figure)));
  }

  return { element, refresh };
}
