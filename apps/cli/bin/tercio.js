#!/usr/bin/env node
import { main } from '../dist/main.js';

// A reader such as `head` may close its end early, which is no failure of the run.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

process.exitCode = await main(process.argv.slice(2), process);
