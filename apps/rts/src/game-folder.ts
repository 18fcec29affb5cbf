export const MAIN_SCRIPT = 'game.sgl';
export const MANIFEST_VERSION = 1;

/** What the page reads as `game/manifest.json`. */
export interface Manifest {
  readonly version: number;
  /** Paths inside `game/`, with forward slashes. */
  readonly files: readonly string[];
  /** Where two pages meet for a match, relative to the page. Without it there are no matches by link. */
  readonly broker?: string;
}

export const FOLDER_LIMITS = { files: 1000, bytes: 64 << 20, depth: 8 } as const;

const GAME_FILE =
  /\.(sgl|tmx|tmj|tsx|tsj|tx|tj)$|^(start\.(xml|json)|interface\.xml|map\.map)$|^scenarios\/[^/]+\.(xml|json|map)$/;

export const isSkippedFolder = (name: string): boolean =>
  name.startsWith('.') || ['node_modules', 'dist'].includes(name);

/** Whether a path inside a folder belongs to its game. Nothing else is served, read or saved. */
export function isGameFile(path: string): boolean {
  const parts = path.split('/');
  return GAME_FILE.test(path) && parts.length <= FOLDER_LIMITS.depth && !parts.some(isSkippedFolder);
}
