export { memoryHub, type MemoryHub, type MemoryHubOptions, type Mishaps } from './bus/memory.js';
export { PUBSUB_LIMITS } from './limits.js';
export { rangeTable } from './local-table.js';
export type { AttributeType, AttributeTypes, RowOf } from './model/attributes.js';
export type { AxisOptions } from './model/grid.js';
export type { SchemaOptions } from './model/schema.js';
export { rangeKeeper, type Keeper, type KeeperOptions } from './shared/keeper.js';
export { sharedTable, type SharedTable, type SharedTableOptions } from './shared/shared-table.js';
