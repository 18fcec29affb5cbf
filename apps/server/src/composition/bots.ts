export { thinClient, type ThinClient } from '@tercio/net-sync';
export { directoryClient, webSocketClient, type ClosableTransport } from '@tercio/net-sync/node';
export { seededRandom } from '@tercio/net-sync/simulated';
export { FUNCTIONS } from './functions.js';
