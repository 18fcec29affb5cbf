// The root's npm scripts. Only Node and npm are assumed: the workspace's own tools are installed on first use.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const root = path.dirname(import.meta.dirname);
const inRoot = (file) => path.join(root, file);
const readJson = (file) => JSON.parse(fs.readFileSync(inRoot(file), 'utf8'));
const callerFolder = process.env.INIT_CWD ?? process.cwd();

// turbo runs each package's script through the pnpm that it finds on the PATH: the one installed here.
process.env.PATH = `${inRoot('node_modules/.bin')}${path.delimiter}${process.env.PATH}`;
process.env.TURBO_TELEMETRY_DISABLED = '1';
process.env.TERCIO_NODE_VERSION = process.version;

/** Runs a program, and ends this one if it fails. Output that was held back is shown then. */
function run(program, args, options) {
  const { status, error, stdout, stderr } = spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options });
  if (status === 0) return;
  process.stderr.write(`${stdout ?? ''}${stderr ?? ''}${error ? `Cannot run ${program}: ${error.message}\n` : ''}`);
  process.exit(status ?? 1);
}

function node(script, args, options) {
  run(process.execPath, [inRoot(script), ...args], options);
}

/** Runs a tool's script directly, since Windows can start the shims in node_modules/.bin only through a shell. */
function tool(name, args, options) {
  const { bin } = readJson(`node_modules/${name}/package.json`);
  node(path.join('node_modules', name, typeof bin === 'string' ? bin : Object.values(bin)[0]), args, options);
}

function install() {
  const stamp = inRoot('node_modules/.tercio-installed-lock.yaml');
  const lock = fs.readFileSync(inRoot('pnpm-lock.yaml'), 'utf8');
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8') === lock) return;
  console.error('Installing dependencies…');
  const flags = ['--frozen-lockfile', '--prod=false', '--config.confirm-modules-purge=false'];
  run('npx', ['--yes', readJson('package.json').packageManager, 'install', ...flags], {
    // Standard output is kept for the task itself, which may print JSON.
    stdio: ['ignore', process.stderr, process.stderr],
    shell: process.platform === 'win32',
  });
  fs.writeFileSync(stamp, lock);
}

function build(args, options) {
  tool('turbo', ['run', 'build', '--output-logs=errors-only', ...args], options);
}

function buildQuietly() {
  if (!fs.existsSync(inRoot('apps/cli/dist'))) console.error('Building…');
  build([], { stdio: 'pipe' });
}

function lint(args) {
  tool('eslint', ['--max-warnings=0', ...args]);
}

const INTEGRATION = 'tooling/integration-tests/test';
const SOAKS = {
  planner: `${INTEGRATION}/planner`,
  kills: `${INTEGRATION}/storage`,
  network: `${INTEGRATION}/net`,
  zones: `${INTEGRATION}/zones`,
  scenarios: 'apps/rts/test/game',
};

const tasks = {
  build,
  lint,
  format: (args) => tool('prettier', ['--write', '--log-level=warn', ...(args.length > 0 ? args : ['.'])]),
  changeset: (args) => tool('@changesets/cli', args),
  test(args) {
    build([]);
    lint([]);
    tool('vitest', ['run', ...args]);
  },
  'test:slow'(args) {
    build([]);
    tool('vitest', ['run', '--mode=slow', ...args]);
  },
  start(args) {
    tasks.tercio(['play', ...args]);
  },
  serve(args) {
    tasks.tercio(['serve', ...args]);
  },
  battle(args) {
    buildQuietly();
    console.error('Two armies of 50,000 units each, scripted in examples/battle/game.sgl.\n');
    node('apps/cli/bin/tercio.js', ['run', 'examples/battle', '--ticks', '100', ...args]);
    console.error('\nTo see how it is planned: npm run tercio -- explain examples/battle');
  },
  tercio(args) {
    buildQuietly();
    node('apps/cli/bin/tercio.js', args, { cwd: callerFolder });
  },
  soak([name = 'planner', ...args]) {
    if (!Object.hasOwn(SOAKS, name)) {
      console.error(`Expected one of ${Object.keys(SOAKS).join(', ')}, but got ${name}.`);
      process.exit(2);
    }
    buildQuietly();
    node(`${SOAKS[name]}/soak.js`, args);
  },
  duel(args) {
    buildQuietly();
    node('examples/net-duel/serve.js', args);
  },
  api() {
    buildQuietly();
    node('tooling/integration-tests/test/packaging/update-api.js', []);
  },
  /** Packs each package as publishing would, for `npm install` elsewhere. */
  tarballs([folder = inRoot('tarballs')]) {
    buildQuietly();
    const destination = path.resolve(callerFolder, folder);
    const published = ['--filter=./packages/*', '--filter=./apps/*'];
    tool('pnpm', [...published, 'pack', '--pack-destination', destination], { stdio: 'pipe' });
    console.log(`The packages are in ${destination}. Give npm install those that you need, core among them.`);
  },
  /** Publishes each package whose version the registry lacks. */
  release(args) {
    build([]);
    tool('@changesets/cli', ['publish', ...args]);
  },
  /** npm runs this before it packs the root, as it does to install from a git URL: the command, with all that it needs. */
  prepare() {
    build(['--filter=@tercio/cli']);
    const [linked, bundle] = [inRoot('node_modules/.tercio-bundle'), inRoot('bundle')];
    for (const folder of [linked, bundle]) fs.rmSync(folder, { recursive: true, force: true });
    const flat = ['--config.inject-workspace-packages=true', '--config.node-linker=hoisted', '--prefer-offline'];
    tool('pnpm', ['deploy', '--filter=@tercio/cli', '--prod', ...flat, linked], { stdio: 'pipe' });
    // pnpm makes hard links, on which npm's packing can stall.
    fs.cpSync(linked, bundle, { recursive: true, verbatimSymlinks: true });
    fs.rmSync(linked, { recursive: true });
  },
  bench(args) {
    buildQuietly();
    node('tooling/benchmarks/dist/main.js', args);
  },
};

const [name, ...args] = process.argv.slice(2);
if (!Object.hasOwn(tasks, name)) {
  console.error(`Expected one of ${Object.keys(tasks).join(', ')}, but got ${name ?? 'nothing'}.`);
  process.exit(2);
}
// pnpm runs `prepare` too, at the end of the install that this script starts.
if (name === 'prepare' && process.env.npm_config_user_agent?.startsWith('pnpm')) process.exit(0);
install();
tasks[name](args);
