import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { logChart } from '../src/frame/chart.js';
import { bench } from '../src/frame/command.js';
import { duration, size, table } from '../src/frame/format.js';
import { Report } from '../src/frame/record.js';
import { SECTIONS } from '../src/sections.js';

const PAGE = ['# Page', 'one', 'two']
  .map((name, i) => (i === 0 ? name : `About ${name}.\n\n<!-- bench:${name} -->\n<!-- /bench:${name} -->`))
  .join('\n\n');
let root;
const read = (file) => fs.readFileSync(path.join(root, file), 'utf8');
const section = (name, measure = async () => 7) => ({
  name,
  measure: vi.fn(measure),
  render: (value) => ({ markdown: `${name} is ${value} $&`, charts: { [name]: `<svg>${value}</svg>` } }),
});

beforeEach(() => {
  root = fs.mkdtempSync(path.join(os.tmpdir(), 'tercio-bench-'));
  fs.mkdirSync(path.join(root, 'docs'));
  fs.writeFileSync(path.join(root, 'docs/performance.md'), PAGE);
  for (const stream of ['log', 'error'] as const) vi.spyOn(console, stream).mockImplementation(() => {});
});
afterEach(() => {
  vi.restoreAllMocks();
  fs.rmSync(root, { recursive: true });
});

test('a named section is measured and written alone, and can be rendered again from its results', async () => {
  const sections = [section('one'), section('two')];
  expect(await bench(['two'], sections, root)).toEqual([]);
  const page = read('docs/performance.md');
  expect(page).toContain('About one.\n\n<!-- bench:one -->\n<!-- /bench:one -->');
  expect(page).toContain('<!-- bench:two -->\n\ntwo is 7 $&');
  expect(page).toContain(`Node ${process.version}`);
  expect(read('docs/charts/two.svg')).toBe('<svg>7</svg>');

  fs.writeFileSync(path.join(root, 'docs/performance.md'), PAGE);
  expect(await bench(['--render'], sections, root)).toEqual([expect.stringContaining('one has no results')]);
  expect(read('docs/performance.md')).toBe(page);
  expect(sections.map(({ measure }) => measure.mock.calls.length)).toEqual([0, 1]);
});

test('a quick run writes nothing', async () => {
  await bench(['--quick'], [section('one')], root);
  expect(console.log).toHaveBeenCalledWith(expect.stringContaining('one is 7'));
  expect(fs.readdirSync(root, { recursive: true })).toHaveLength(2);
  expect(read('docs/performance.md')).toBe(PAGE);
});

test('a section that throws is reported, and the next still runs', async () => {
  const broken = section('one', () => Promise.reject(new Error('no server')));
  expect(await bench([], [broken, section('two')], root)).toEqual(['one: no server']);
  expect(read('docs/performance.md')).toContain('two is 7');
});

test.each([
  [['four'], /no section "four"[^]*one, three/],
  [['--quick', '--long'], /at most one/],
  [[], /<!-- bench:three -->/],
])('%j is refused before anything is measured', async (args, message) => {
  const sections = [section('one'), section('three')];
  await expect(bench(args, sections, root)).rejects.toThrow(message);
  expect(sections[0].measure).not.toHaveBeenCalled();
});

test('the real page has a region for every section', () => {
  const report = new Report(path.join(import.meta.dirname, '../../..'));
  expect(() => SECTIONS.forEach((each) => report.expectRegion(each))).not.toThrow();
});

test('figures take the unit that suits them after rounding', () => {
  expect([0.0123, 0.9999, 45.67, 999.9].map(duration)).toEqual(['12.3 µs', '1 ms', '45.7 ms', '1 s']);
  expect([0, 999_999, 1.5e9].map(size)).toEqual(['0 B', '1 MB', '1.5 GB']);
  expect(table(['a', 'b'], [['x|\ny']])).toBe('| a | b |\n| --- | --: |\n| x\\| y |  |');
});

test('a chart spaces powers of ten evenly, keeps labels as text and leaves out zero', () => {
  const points = [0, 1, 10, 100].map((x) => ({ x, y: x }));
  const panels = [{ title: '<b>', lines: { a: points } }];
  const svg = logChart({ title: 't', xLabel: 'x', formatY: String, series: ['a'], panels });
  const [, a, b, c, ...rest] = [...svg.matchAll(/class="s0" transform="translate\((\S+)/g)].map(([, x]) => Number(x));
  expect(rest).toEqual([]);
  expect(b - a).toBeGreaterThan(0);
  expect(c - b).toBeCloseTo(b - a);
  expect(svg).not.toMatch(/<b>|NaN|Infinity/);
});
