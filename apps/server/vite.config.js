import path from 'node:path';
import { defineConfig } from 'vite';

const inPages = (file) => path.join(import.meta.dirname, 'pages', file);

export default defineConfig({
  root: inPages('.'),
  base: '/lobby/',
  build: {
    outDir: inPages('../dist/pages'),
    emptyOutDir: true,
    assetsDir: '',
    // The pages' policy allows no data: URL.
    assetsInlineLimit: 0,
    rolldownOptions: { input: [inPages('index.html'), inPages('operator.html')] },
  },
});
