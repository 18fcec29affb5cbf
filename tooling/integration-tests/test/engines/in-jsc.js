import { playPlanned } from './play.js';

globalThis.print(JSON.stringify(await playPlanned({ threaded: false })));
