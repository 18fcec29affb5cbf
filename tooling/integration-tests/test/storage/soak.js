// `npm run soak kills`: kills a saving game 200 times on SQLite, and 200 times on PostgreSQL.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { findInitdb, temporaryPostgres } from '@tercio/persist-postgres/testing';
import { killRepeatedly } from './kills.js';

const KILLS = 200;
const PROGRESS_KILLS = 25;

async function soak(name, url) {
  const onKill = (kills) => kills % PROGRESS_KILLS === 0 && console.error(`${name}: ${kills} kills.`);
  const { ticks, withTail } = await killRepeatedly(url, KILLS, onKill);
  console.log(`${name}: ${KILLS} kills in ${ticks} ticks lost nothing. ${withTail} checked recoveries played a log.`);
}

const initdb = findInitdb();
if (!initdb) throw new Error("PostgreSQL is missing. Install Debian's postgresql, or set TERCIO_INITDB.");
const postgres = await temporaryPostgres(initdb);
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tercio-'));
try {
  await soak('SQLite', `sqlite:${path.join(folder, 'game.db')}`);
  await soak('PostgreSQL', await postgres.newDatabase());
} finally {
  await postgres.close();
  fs.rmSync(folder, { recursive: true });
}
