export {
  deleteCluster,
  findClusterGame,
  foundCluster,
  type FoundingOptions,
  type ScheduledCommand,
} from './cluster/charter.js';
export { joinCluster, type ClusterClient, type JoinOptions } from './cluster/client.js';
export * from './cluster/directory.js';
export type { ClusterTick } from './cluster/ledger.js';
export { runNode, type NodeEvent, type NodeOptions } from './cluster/node.js';
export { readCluster, readZoneParts } from './cluster/read.js';
export { checkClusterName, DEFAULT_CLUSTER, type ClusterPlace } from './cluster/records.js';
export type { Receipt } from './cluster/submissions.js';
export type { LiveZone } from './cluster/tenure.js';
export { ZONE_LIMITS } from './limits.js';
export { planZones, type ZonePlan } from './reach/plan.js';
export type { Coordinate, Positions, ZoneSettings } from './settings.js';
export { joinParts } from './tick/snapshots.js';
export type { Area, ZoneMap } from './zone-map.js';
