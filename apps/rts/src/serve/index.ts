export type { Manifest } from '../game-folder.js';
export { GAME_FOLDER, gameManifest, PAGE_FOLDER } from './folders.js';
export { ISOLATION_HEADERS, serveGame, servePage, type Middleware } from './middleware.js';
