// What the plugin adds to a game's module. It is text because it runs in the page, as part of that module: Vite looks for
// `import.meta.hot.accept` in the source of the module that is to be replaced.

/** The page sends this event, with a list of core's `Conflict`s, when a world cannot take a new program. */
export const REFUSED = 'tercio:refused';

export const FOLLOW_DECLARATION = `
/** In development, gives the world each new version of the script, and keeps its rows. Returns a function that stops it. */
export declare function follow(world: import('@tercio/core').World<Types>): () => void;
`;

export const FOLLOW_NOTHING = 'export const follow = () => () => {};\n';

/** Importers keep the first version's exports, so all that lasts is in `hot.data`, which the versions share. */
export const FOLLOW_EDITS = `
const kept = import.meta.hot?.data ?? {};
kept.worlds ??= new Set();

async function update(world) {
  try {
    await world.changeProgram(kept.newest);
  } catch (error) {
    const { conflicts, at } = error.problem ?? {};
    if (world.closed) kept.worlds.delete(world);
    else import.meta.hot.send(${JSON.stringify(REFUSED)}, conflicts ?? [{ message: error.message, at }]);
  }
}

export function follow(world) {
  kept.worlds.add(world);
  if (kept.newest) update(world);
  return () => void kept.worlds.delete(world);
}

if (import.meta.hot) {
  import.meta.hot.accept((next) => {
    if (!next) return;
    kept.newest = next.default;
    if (kept.worlds.size === 0) import.meta.hot.invalidate('No world follows this script.');
    for (const world of kept.worlds) update(world);
  });
}
`;
