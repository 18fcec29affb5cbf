import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith } from './harness.js';

/** An editor that frames its messages by hand, so that it shares no code with the server. */
function connect() {
  const bin = path.join(import.meta.dirname, '../bin/tercio.js');
  const server = spawn(process.execPath, [bin, 'lsp', '--stdio', `--clientProcessId=${process.pid}`]);
  onTestFinished(() => void server.kill());
  const replies = new Map();
  const diagnostics = new Map();
  let unread = Buffer.alloc(0);
  let lastId = 0;
  server.stdout.on('data', (bytes) => {
    unread = Buffer.concat([unread, bytes]);
    for (let head; (head = /^Content-Length: (\d+)\r\n\r\n/.exec(unread.toString('latin1')));) {
      const end = head[0].length + Number(head[1]);
      if (unread.length < end) break;
      const message = JSON.parse(unread.subarray(head[0].length, end).toString());
      unread = unread.subarray(end);
      if (message.method === 'textDocument/publishDiagnostics')
        diagnostics.set(message.params.uri, message.params.diagnostics);
      else replies.get(message.id)?.(message.error ?? message.result);
    }
  });
  function notify(method, params?, id?) {
    const body = JSON.stringify({ jsonrpc: '2.0', id, method, params });
    server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }
  function request(method, params?) {
    notify(method, params, ++lastId);
    return new Promise((resolve) => replies.set(lastId, resolve));
  }
  return {
    server,
    notify,
    request,
    diagnosticsOf: (uri) => expect.poll(() => diagnostics.get(uri), { timeout: 60_000 }),
  };
}

const range = (line, from, to) => ({ start: { line, character: from }, end: { line, character: to } });

const GAME =
  'import "règles/my units.sgl";\nclass Unit {\n  State:\n    number x; // How far *east*\n  Effects: int hit : SUM;\n}\n';
const UNITS = '\uFEFFscript Unit { /* 🐑 */ me.hit = COUNT(u in Unit where u.y < me.x);\r\n}\r\n';

test('an editing session, in a file that the game imports', async () => {
  const { at } = folderWith({ 'game.sgl': GAME, 'règles/my units.sgl': '' });
  const [game, uri] = ['game.sgl', 'règles/my units.sgl'].map((name) => pathToFileURL(at(name)).href);
  const { server, notify, request, diagnosticsOf } = connect();
  const capabilities = { textDocument: { hover: { contentFormat: ['markdown'] } } };
  expect(await request('initialize', { processId: null, rootUri: null, capabilities })).toMatchObject({
    capabilities: { hoverProvider: true, definitionProvider: true, completionProvider: { triggerCharacters: ['.'] } },
  });
  notify('initialized', {});
  let version = 1;
  const open = (uri, text) =>
    notify('textDocument/didOpen', { textDocument: { uri, languageId: 'sgl', version, text } });
  const edit = (range, text) =>
    notify('textDocument/didChange', { textDocument: { uri, version: ++version }, contentChanges: [{ range, text }] });
  const ask = (method, character) =>
    request(`textDocument/${method}`, { textDocument: { uri }, position: { line: 0, character } });
  const slip = UNITS.indexOf('u.y') + 2;

  open(uri, UNITS);
  await diagnosticsOf(uri).toMatchObject([
    { severity: 1, range: range(0, slip, slip + 1), message: expect.stringMatching(/^Unit has no field `y`/) },
  ]);
  expect(await ask('completion', slip)).toMatchObject([
    { label: 'x', detail: 'number x', textEdit: { range: range(0, slip, slip + 1) } },
    { label: 'key' },
  ]);

  edit(range(0, slip, slip + 1), 'x');
  await diagnosticsOf(uri).toEqual([]);
  expect(await ask('hover', slip)).toEqual({
    contents: { kind: 'markdown', value: '```sgl\nnumber x\n```\nHow far \\*east\\*\n\nA state field of Unit.' },
    range: range(0, slip, slip + 1),
  });
  expect(await ask('definition', slip)).toEqual({ uri: game, range: range(3, 11, 12) });
  expect(await ask('hover', UNITS.indexOf('🐑'))).toBeNull();

  edit(range(0, slip - 2, slip + 1), 'sin(u.x * me.x)');
  const count = { start: { line: 0, character: UNITS.indexOf('COUNT') } };
  await diagnosticsOf(uri).toMatchObject([
    { severity: 2, range: count, message: expect.stringMatching(/^This query is quadratic: /) },
  ]);
  const [{ newText }] = await request('textDocument/formatting', {
    textDocument: { uri },
    options: { tabSize: 2, insertSpaces: true },
  });
  expect(newText).toBe('script Unit { /* 🐑 */\r\n  me.hit = COUNT(u in Unit where sin(u.x * me.x) < me.x);\r\n}\r\n');

  fs.writeFileSync(at('game.sgl'), `${GAME}const A = B;`);
  notify('workspace/didChangeWatchedFiles', { changes: [{ uri: game, type: 2 }] });
  await diagnosticsOf(game).toMatchObject([{ range: range(6, 10, 11) }]);
  notify('textDocument/didClose', { textDocument: { uri } });
  await diagnosticsOf(game).toEqual([]);

  open('untitled:Untitled-1', 'import "a.sgl";');
  await diagnosticsOf('untitled:Untitled-1').toMatchObject([{ message: expect.stringMatching(/not saved yet/) }]);
  expect(await request('shutdown')).toBeNull();
  notify('exit');
  expect(await once(server, 'exit')).toEqual([0, null]);
});
