export { drawSeldom, GAME_PAGE_FLAGS, launchChromium } from './chromium.js';
export { findProgram } from './programs.js';
export { bundle, FROM_SOURCE, ISOLATION_HEADERS, serve, temporaryFolder } from './site.js';
export { openInFirefox } from './firefox.js';
export { runNode, runProgram } from './node.js';
