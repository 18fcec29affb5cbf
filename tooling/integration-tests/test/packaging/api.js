import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { CompilerState, Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { PUBLISHED, ROOT } from './published.js';

const QUIET = { default: { logLevel: 'none', addToApiReportFile: false } };
const COMPILER_OPTIONS = { target: 'ES2022', module: 'NodeNext', strict: true, skipLibCheck: true, types: [] };

const LIBRARIES = PUBLISHED.filter(({ manifest }) => Object.keys(manifest.exports).length > 0);

const entryPointsOf = ({ folder, manifest }) =>
  Object.entries(manifest.exports).map(([subpath, { types }]) => ({
    specifier: path.posix.join(manifest.name, subpath),
    types: path.join(folder, types),
  }));

function configOf(library, { types }, scratch) {
  const files = LIBRARIES.flatMap(entryPointsOf).map((entry) => entry.types);
  const folders = { reportFolder: scratch, reportTempFolder: path.join(scratch, 'temporary') };
  return ExtractorConfig.prepare({
    packageJsonFullPath: path.join(library.folder, 'package.json'),
    configObject: {
      projectFolder: ROOT,
      mainEntryPointFilePath: types,
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions: COMPILER_OPTIONS, files } },
      apiReport: { enabled: true, includeForgottenExports: true, reportFileName: 'entry', ...folders },
      messages: { extractorMessageReporting: QUIET, tsdocMessageReporting: QUIET },
    },
  });
}

/** An entry point's declarations, with those of the types that it uses and does not export. */
function declarationsOf(config, compilerState) {
  const messageCallback = (message) => void (message.handled = true);
  Extractor.invoke(config, { compilerState, localBuild: true, messageCallback });
  const [, code] = /```ts\n(.*)```/s.exec(fs.readFileSync(path.join(config.reportFolder, 'entry.api.md'), 'utf8'));
  // Its comments say only what has no comment.
  const declarations = code.replace(/^ *\/\/ .*\n/gm, '').split(/\n\n+(?=\S)/);
  return declarations.map((declaration) => declaration.trim()).filter((text) => text && !text.startsWith('import '));
}

/** Each package's api.md, as its build would have it. */
export function apiReports() {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'tercio-api-'));
  try {
    const compilerState = CompilerState.create(configOf(LIBRARIES[0], entryPointsOf(LIBRARIES[0])[0], scratch));
    return LIBRARIES.map((library) => {
      const entries = entryPointsOf(library);
      const found = entries.map((entry) => declarationsOf(configOf(library, entry, scratch), compilerState));
      const isExported = (text) => text.startsWith('export ');
      const unexported = new Set(found.flat().filter((text) => !isExported(text)));
      for (const text of found.flat().filter(isExported)) unexported.delete(text.slice('export '.length));
      const sections = [
        ...entries.map(({ specifier }, i) => [specifier, found[i].filter(isExported)]),
        ['Types that those use', [...unexported]],
      ].flatMap(([title, texts]) =>
        texts.length > 0 ? `## ${title}\n\n\`\`\`ts\n${texts.join('\n\n')}\n\`\`\`\n` : [],
      );
      const opening = `# The API of ${library.manifest.name}\n\n\`npm run api\` writes this report, and a test compares it.\n`;
      return { file: path.join(library.folder, 'api.md'), text: [opening, ...sections].join('\n') };
    });
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}
