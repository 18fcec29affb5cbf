// What the worker is made of.
import { grid } from '@tercio/index-grid';
import { kdTree } from '@tercio/index-kd-tree';
import { rangeTree } from '@tercio/index-range-tree';
import { compile, formatDiagnostic } from '@tercio/sgl-lang';

export { InputError, loadStart, memoryFiles, openGame, readSource } from '@tercio/game-files';
export { authoritativeClient, peerSession, type ClientEvent, type PeerEvent, type Session } from '@tercio/net-sync';
export { directoryClient, relayRoom, webSocketClient } from '@tercio/net-sync/websocket';
export { indexedDbStore } from '@tercio/persist-indexeddb';
export { planner, type PlannerOptions } from '@tercio/planner';
export { withThreads } from '@tercio/planner/worker';
export { FUNCTIONS } from './functions.js';

export const INDICES = [rangeTree(), grid(), kdTree()];
export const COMPILER = { compile, formatDiagnostic };
