import type { Program } from '@tercio/core';
import type { Positions } from '../settings.js';
import { Extents } from './extent.js';
import { classOf, Graph, INT, isBinder, reachable } from './graph.js';
import type { Survey } from './guard.js';
import { Inliner } from './inline.js';

const VIEWER = { name: 'viewer', type: INT };
/** A view is no part of a tick, so nothing can be counted or checked for it as the game runs. */
const TEXT_ALONE = { strayOf: () => undefined, extreme: () => undefined };

/** The ranges that the view rules' text shows. A zone must hold that much of its neighbours to show players their due. */
export function viewRanges(game: Program, positions: Positions): Survey['ranges'] {
  const graph = new Graph();
  return game.classes.flatMap(({ name, views = [] }) =>
    views.flatMap(({ where, at }) => {
      if (!where || !positions.has(name)) return [];
      const me = graph.make({ op: 'me', type: { kind: 'ref', class: name } });
      const steps = new Inliner(graph, game, me).routine([{ kind: 'emit', event: '', args: [where] }], [VIEWER]);
      const parts = reachable(steps.flatMap((step) => (step.kind === 'use' ? step.values : [])));
      const extents = new Extents(graph, positions, me, TEXT_ALONE);
      // Outer queries come first, since the inner ones learn from them.
      return [...parts]
        .reverse()
        .filter(isBinder)
        .filter(({ from }) => positions.has(classOf(from.type)!))
        .flatMap((query) => extents.of(graph.selects(query), graph.memberOf(query)) ?? [])
        .flatMap(({ most }) => (most < Infinity ? { what: `this view of ${name}`, at, most } : []));
    }),
  );
}
