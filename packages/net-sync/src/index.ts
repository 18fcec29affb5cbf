export type * from './events.js';
export { NET_LIMITS } from './limits.js';
export { PROTOCOL_VERSION } from './wire/packet.js';
export type { CloseReason, Closure } from './wire/packet.js';
