import fs from 'node:fs';
import path from 'node:path';
import { defineConfig } from 'vite';
import { GAME_FOLDER, gameManifest, ISOLATION_HEADERS, serveGame } from './src/serve/index.ts';

/** Puts the default game beside the page, so that any static server can serve the build. */
const game = {
  name: 'game',
  configureServer: ({ middlewares }) => void middlewares.use(serveGame(GAME_FOLDER)),
  generateBundle() {
    const emit = (file, source) => this.emitFile({ type: 'asset', fileName: `game/${file}`, source });
    const manifest = gameManifest(GAME_FOLDER);
    emit('manifest.json', JSON.stringify(manifest));
    for (const file of manifest.files) emit(file, fs.readFileSync(path.join(GAME_FOLDER, file)));
  },
};

export default defineConfig({
  base: './',
  plugins: [game],
  worker: { format: 'es' },
  server: { headers: ISOLATION_HEADERS },
  build: { outDir: 'dist/page', chunkSizeWarningLimit: 1024 },
});
