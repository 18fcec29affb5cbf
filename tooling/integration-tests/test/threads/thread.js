import { serveThread } from '@tercio/planner/worker';
import { moody } from './moody.js';

serveThread([moody()]);
