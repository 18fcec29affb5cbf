import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { noNodeBuiltins, onlyCore, pluginsInComposition } from './rules/imports.js';
import { portableMath } from './rules/portable-math.js';

const CODE = '*.{js,mjs,cjs,ts,mts,cts,tsx}';
const SIMULATION_PACKAGES = ['core', 'planner', 'index-*', 'navigation', 'sgl-lang'];

const rules = {
  'only-core': onlyCore,
  'plugins-in-composition': pluginsInComposition,
  'no-node-builtins': noNodeBuiltins,
  'portable-math': portableMath,
};

/** The whole workspace's configuration. `root` is the folder that holds packages/, apps/ and tooling/. */
export function tercioConfig(root) {
  return [
    { ignores: ['**/dist/', 'bundle/', '**/.turbo/', '**/*.generated.ts'] },
    js.configs.recommended,
    ...typescript.configs.recommended,
    {
      plugins: { tercio: { rules } },
      settings: { tercioRoot: root },
      languageOptions: { globals: globals.nodeBuiltin, parserOptions: { tsconfigRootDir: root } },
      rules: { '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }] },
    },
    { files: [`packages/**/${CODE}`], rules: { 'tercio/only-core': 'error' } },
    {
      files: [`apps/*/{src,bin}/**/${CODE}`],
      ignores: ['apps/*/src/composition.ts', 'apps/*/src/composition/*.ts'],
      rules: { 'tercio/plugins-in-composition': 'error' },
    },
    {
      files: [`packages/*/src/**/${CODE}`],
      ignores: ['**/*.node.ts'],
      rules: { 'tercio/no-node-builtins': 'error' },
    },
    {
      files: SIMULATION_PACKAGES.map((name) => `packages/${name}/{src,assembly}/**/${CODE}`),
      rules: { 'tercio/portable-math': 'error' },
    },
    {
      files: ['packages/planner/src/threads/*.ts', 'packages/planner/src/runtime/execution.ts'],
      rules: { 'tercio/portable-math': ['error', 'may-time'] },
    },
    // AssemblyScript's integers are 64 bits wide where it says so.
    { files: ['packages/*/assembly/**/*.ts'], rules: { 'no-loss-of-precision': 'off' } },
  ];
}
