// Listings that need a page. Each project is built with Vite, and `says` is the first line that its page logs.
import { listing } from './pages.js';

const SCRIPT = 'event Ticked(int rows); class A {} script A { emit Ticked(COUNT(A)); } start { spawn A {}; }';
const RULES = `import { compileOrThrow } from '@tercio/sgl-lang'; export const game = compileOrThrow('${SCRIPT}');`;
const IMPORTS = `
  import { createWorld } from '@tercio/core';
  import { grid } from '@tercio/index-grid';
  import { planner } from '@tercio/planner';`;
const HEAR = 'worker.onmessage = ({ data }) => data.length > 0 && console.log(data[0].name);';

const [page, game, apart] = ['// page.js', 'withThreads', 'serveThread'].map((words) => listing('threads', words));
const [thread, ownGame] = apart.code.split('// game.js');
const [config, follow, editor] = ['vite.config.js', 'follow(world)', 'EditorView'].map((words) =>
  listing('tools', words),
);

export const IN_BROWSER = [
  {
    title: "a worker's threads load its own script",
    listings: [page, game],
    files: { 'page.js': page.code + HEAR, 'game.js': game.code, 'rules.js': RULES },
    says: 'Ticked',
  },
  {
    title: "a worker's threads have a script of their own",
    listings: [apart],
    files: {
      'page.js': page.code + HEAR,
      'thread.js': `${IMPORTS}\n${thread}`,
      'game.js': `${IMPORTS} import { game } from './rules.js';\n${ownGame}
        const world = await createWorld(game, { executor });
        setInterval(() => postMessage(world.step().events), 10);`,
      'rules.js': RULES,
    },
    says: 'Ticked',
  },
  {
    title: 'a page imports a script, and edits one in CodeMirror',
    listings: [config, follow, editor],
    files: {
      'vite.config.js': config.code,
      'game.sgl': SCRIPT,
      'page.js': `${IMPORTS} const source = 'class B {}';\n${follow.code.replace('grid()]', 'grid()], threads: 1')}${editor.code}
        world.step();
        console.log(world.count('A'), document.querySelector('.cm-content').textContent);`,
    },
    says: '1 class B {}',
  },
];
