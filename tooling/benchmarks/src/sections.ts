import type { Section } from './frame/section.js';
import { crowds } from './sections/crowds.js';
import { gateways } from './sections/gateways.js';
import { inputDelay } from './sections/input-delay.js';
import { matchmaking } from './sections/matchmaking.js';
import { nestedLoops } from './sections/nested-loops.js';
import { networking } from './sections/networking.js';
import { ownedRows } from './sections/owned-rows.js';
import { paths } from './sections/paths.js';
import { potentialField } from './sections/potential-field.js';
import { pubsub } from './sections/pubsub.js';
import { rts } from './sections/rts.js';
import { saving } from './sections/saving.js';
import { server } from './sections/server.js';
import { sight } from './sections/sight.js';
import { sizes } from './sections/sizes.js';
import { targets } from './sections/targets.js';
import { workloads } from './sections/workloads.js';
import { zones } from './sections/zones.js';

/** In the order in which they run. Each has a pair of markers in docs/performance.md. */
export const SECTIONS: readonly Section[] = [
  workloads,
  targets,
  nestedLoops,
  potentialField,
  sight,
  paths,
  crowds,
  rts,
  inputDelay,
  sizes,
  saving,
  networking,
  server,
  ownedRows,
  pubsub,
  zones,
  gateways,
  matchmaking,
];
