export { zoneGateway, type GatewayOptions, type ZoneGateway } from '@tercio/net-sync';
export { DEFAULT_CLUSTER, findClusterGame, type Directory, type LiveZone } from '@tercio/zones';
export { postgresDirectory } from '@tercio/zones/postgres';
export { FUNCTIONS, plannedExecutor } from './room.js';
