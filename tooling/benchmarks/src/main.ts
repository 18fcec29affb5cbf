import path from 'node:path';
import { bench } from './frame/command.js';
import { SECTIONS } from './sections.js';

const root = path.join(import.meta.dirname, '../../..');
const problems = await bench(process.argv.slice(2), SECTIONS, root).catch((error: Error) => [error.message]);
for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
