export type { Manifest } from '../game-folder.js';
export { changed as changedFiles, readRecording, REPLAY_BYTES } from '../replay-file.js';
export { GAME_FOLDER, gameManifest, PAGE_FOLDER } from './folders.js';
export { ISOLATION_HEADERS, serveGame, servePage, type Middleware } from './middleware.js';
