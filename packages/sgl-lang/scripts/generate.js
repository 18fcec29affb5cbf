import { writeFileSync } from 'node:fs';
import { parserFiles } from './parser-files.js';

for (const { url, text } of parserFiles()) writeFileSync(url, text);
