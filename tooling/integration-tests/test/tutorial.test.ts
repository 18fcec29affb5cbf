// Follows docs/tutorial.md as a reader would. The words before each listing say which file it goes in.
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { main } from '../../../apps/cli/src/main.js';

const page = fs
  .readFileSync(path.join(import.meta.dirname, '../../../docs/tutorial.md'), 'utf8')
  .replaceAll('\r\n', '\n');
const LISTING = /(?:(save this as|add this to)\s+`([^`]+)`:\n\n)?```(\w+)\n([^]*?)```/gi;

/** Each `…` stands for any text. */
const patternOf = (shown) =>
  new RegExp(
    `^${shown
      .split(/…\n?/)
      .map((part) => part.replace(/[^\w\s]/g, '\\$&'))
      .join('[^]*')}$`,
  );

test('the tutorial can be followed, and shows what its commands print', async () => {
  // The folder is inside this package, so that the program's imports resolve.
  const folder = fs.mkdtempSync(path.join(import.meta.dirname, '../.snippets-'));
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => (log.mockRestore(), fs.rmSync(folder, { recursive: true })));
  fs.mkdirSync(path.join(folder, 'meadow'));

  async function run(line) {
    const [command, ...args] = line
      .split(' ')
      .map((word) => (word.startsWith('meadow') ? path.join(folder, word) : word));
    if (command === 'cat') return fs.readFileSync(args[0], 'utf8');
    let printed = '';
    const stream = { write: (text) => (printed += text.replaceAll(folder + path.sep, '').replaceAll('\\', '/')) };
    expect([command, await main(args, { stdout: stream, stderr: stream })], printed).toEqual(['tercio', 0]);
    return printed;
  }

  const languages = new Set();
  for (const [, verb, name, language, text] of page.matchAll(LISTING)) {
    languages.add(language);
    if (language === 'console') {
      for (const [, line, shown] of text.matchAll(/^\$ (.*)\n((?:(?!\$).*\n)*)/gm))
        expect(await run(line), line).toMatch(patternOf(shown));
      continue;
    }
    const file = path.join(folder, name);
    fs.writeFileSync(file, text, { flag: /add/i.test(verb) ? 'a' : 'w' });
    if (language !== 'ts') continue;
    await import(file);
    const wanted = Array.from(text.matchAll(/console\.log.*\/\/ (.*)/g), ([, line]) => line);
    expect(log.mock.calls.map((args) => args.join(' '))).toEqual(wanted);
  }
  expect([...languages]).toEqual(['sgl', 'console', 'json', 'ts']);
});
