// Real servers on loopback, and `tercio zone` processes that use them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import readline from 'node:readline';
import { fileURLToPath } from 'node:url';
import { postgresStore } from '@tercio/persist-postgres';
import { temporaryPostgres } from '@tercio/persist-postgres/testing';
import { natsBus } from '@tercio/pubsub/nats';
import { temporaryNats } from '@tercio/pubsub/nats-server';
import { postgresDirectory } from '@tercio/zones/postgres';

export const TERCIO = fileURLToPath(new URL('../../../../apps/cli/bin/tercio.js', import.meta.url));

export class Site {
  /** Each has its `child`, and the `events` that it has printed. */
  processes = [];
  failures = [];

  static async start(natsServer, initdb, flags = []) {
    const site = new Site();
    site.flags = flags;
    try {
      site.nats = await temporaryNats(natsServer);
      site.postgres = await temporaryPostgres(initdb);
      site.url = await site.postgres.newDatabase();
      [site.store, site.directory] = [postgresStore(site.url), postgresDirectory(site.url)];
      site.bus = await natsBus({ servers: site.nats.urls });
      return site;
    } catch (error) {
      await site.close();
      throw error;
    }
  }

  addProcess() {
    const env = { ...process.env, TERCIO_NATS: this.nats.urls[0], TERCIO_STORE: this.url };
    const child = spawn(process.execPath, [TERCIO, 'zone', '--json', '--threads', '1', ...this.flags], {
      env,
      // It stops when this channel closes.
      stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
    });
    const added = { child, events: [] };
    readline.createInterface(child.stdout).on('line', (line) => added.events.push(JSON.parse(line)));
    child.on('exit', (code) => code === null || this.failures.push(`Process ${child.pid} ended with code ${code}.`));
    this.processes.push(added);
    return added;
  }

  /** By zone: its live lease, with the `process` that holds it. */
  async holders() {
    const leases = (await this.directory.leases('main')).filter(({ isLive }) => isLive);
    const processOf = (holder) => this.processes.find(({ child }) => holder.endsWith(` ${child.pid}`));
    return Object.fromEntries(leases.map((lease) => [lease.zone, { ...lease, process: processOf(lease.holder) }]));
  }

  async kill(victim) {
    this.processes = this.processes.filter((each) => each !== victim);
    if (victim.child.kill('SIGKILL')) await once(victim.child, 'exit');
  }

  async close() {
    await Promise.all(this.processes.map((each) => this.kill(each)));
    await Promise.all([this.bus?.close(), this.store?.close(), this.directory?.close()]);
    await Promise.all([this.nats?.close(), this.postgres?.close()]);
  }
}
