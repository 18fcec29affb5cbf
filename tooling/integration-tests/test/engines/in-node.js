import { play, playPlanned } from './play.js';

console.log(JSON.stringify(process.argv[2] === 'reference' ? await play() : await playPlanned({ threaded: true })));
