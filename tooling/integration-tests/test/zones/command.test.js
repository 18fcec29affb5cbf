import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { findProgram } from '../support/programs.js';
import { temporaryFolder } from '../support/site.js';
import { TERCIO } from './site.js';

const [natsServer, initdb] = ['nats', 'postgres'].map((program) => findProgram(program, 'tercio cluster'));

const FILES = {
  'game.sgl': `
    class Unit {
      State: vec2 spot; int gold;
      Effects: int gifts : SUM;
      Update: spot = spot + (roll(3) - 2, 0); gold = gold + gifts;
    }
    script Unit { over u in Unit where dist(u.spot, me.spot) <= 3 { u.gifts = 1; } }
    command Tax(Unit unit) { set unit.gold = 0; }`,
  'zones.json': '\uFEFF{\r\n  "reach": 4,\r\n  "positions": { "Unit": "spot" }\r\n}\r\n',
  'first rows.json': JSON.stringify({ Unit: Array.from({ length: 40 }, (_, i) => ({ spot: [i, 0] })) }),
  'commands.jsonl': JSON.stringify({ tick: 7, sender: 0, name: 'Tax', args: { unit: 21 } }),
};

test.skipIf(!natsServer || !initdb)(
  'tercio cluster starts its servers, and writes the file that run does',
  async () => {
    const { folder: cwd, close } = temporaryFolder();
    onTestFinished(close);
    for (const [name, text] of Object.entries(FILES)) fs.writeFileSync(path.join(cwd, name), text);
    async function play(command, ...more) {
      const flags = ['--start', 'first rows.json', '--commands', 'commands.jsonl', '--ticks', '12', '--seed', '5'];
      const line = [TERCIO, command, '.', ...flags, '--out', `${command}.json`, '--json', ...more];
      const env = { ...process.env, TERCIO_NATS: undefined, TERCIO_STORE: undefined };
      const { stdout } = await promisify(execFile)(process.execPath, line, { cwd, env });
      return { ...JSON.parse(stdout), state: fs.readFileSync(path.join(cwd, `${command}.json`), 'utf8') };
    }
    const [alone, split] = [await play('run'), await play('cluster', '--zones', '2')];
    expect(split).toMatchObject({ state: alone.state, hash: alone.hash, reach: 4 });
    expect(JSON.parse(split.state).Unit).toHaveLength(40);
    expect(split.zones.map(({ rows, copies }) => rows > 10 && copies > 0)).toEqual([true, true]);
  },
);

test('tercio cluster names each server program that is missing', async () => {
  const { folder: cwd, close } = temporaryFolder();
  onTestFinished(close);
  fs.writeFileSync(path.join(cwd, 'game.sgl'), 'class Unit { State: vec2 pos; }');
  const env = { TERCIO_NATS_SERVER: 'no-nats', TERCIO_INITDB: 'no-initdb' };
  await expect(promisify(execFile)(process.execPath, [TERCIO, 'cluster', '.'], { cwd, env })).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/TERCIO_NATS_SERVER names no-nats, .*\n.*TERCIO_INITDB names no-initdb, /),
  });
});
