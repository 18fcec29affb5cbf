// Writes each package's api.md anew. `npm run api` runs it.
import fs from 'node:fs';
import { apiReports } from './api.js';

for (const { file, text } of apiReports()) fs.writeFileSync(file, text);
