import { expect, test } from 'vitest';
import { expectError, folderWith } from './harness.js';

const GAME = `class Unit { State: vec2 spot; int seen; Update: seen = COUNT(u in Unit where dist(u.spot, spot) <= 20); }`;

test.each([
  ['{\n  "positions": { "Unit": "place" }\n}', 'zones.json:2', 'Unit has no state field "place"'],
  ['{\n  "positions": { "unit": "spot" }\n}', 'zones.json:2', 'There is no class "unit"; the game has Unit.'],
  ['\uFEFF{\r\n\r\n  "reach": "20"\r\n}\r\n', 'zones.json:3', 'The reach must be a number'],
  ['{ "range": 20 }', 'zones.json:1', 'There is no setting "range"'],
  ['{ "reach": 5, "positions": { "Unit": "spot" } }', 'game.sgl:1', 'needs a reach of at least 20'],
])('the settings %j are refused before any server starts', async (settings, place, cause) => {
  const { tercio } = folderWith({ 'game.sgl': GAME, 'zones.json': settings });
  const result = await tercio('cluster @.');
  const [located] = /^[\w.]+:\d+:\d+/.exec(result.stderr) ?? [result.stderr];
  expect(located.replace(/:\d+$/, '')).toBe(place);
  expectError(result, located, cause);
});

test.each([
  ['cluster @. --zones 3 --processes 1', 'give --nats and --store'],
  ['cluster @. --store sqlite:a.db', 'Expected a postgres:// URL'],
  ['cluster @. --name a/b', "A cluster's name must be"],
])('%s is refused', async (line, cause) => {
  const { code, stderr } = await folderWith({ 'game.sgl': GAME }).tercio(line);
  expect([code, stderr]).toEqual([2, expect.stringContaining(cause)]);
});
