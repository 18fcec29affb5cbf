import { count } from './format.js';

export interface Point {
  readonly x: number;
  readonly y: number;
  /** Drawn hollow, at the end of a dotted line. */
  readonly isEstimate?: boolean;
}

export interface Panel {
  readonly title: string;
  /** Points by ascending x, for each series by name. A log axis has no place for values of 0 or less. */
  readonly lines: Readonly<Record<string, readonly Point[]>>;
}

export interface Chart {
  readonly title: string;
  readonly xLabel: string;
  /** Writes a value of the y axis, with its unit. */
  readonly formatY: (value: number) => string;
  /** In the legend's order, which gives each its colour and shape. */
  readonly series: readonly string[];
  readonly panels: readonly Panel[];
  /** What a hollow point means. */
  readonly estimateLabel?: string;
}

/** From Okabe and Ito's palette for colour-blind readers, for a light and a dark page. Shapes repeat the distinction. */
const STYLES = [
  { light: '#0072b2', dark: '#3d9be0', shape: 'M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z' },
  { light: '#000000', dark: '#ffffff', shape: 'M-3.5-3.5h7v7h-7z' },
  { light: '#d55e00', dark: '#f0701a', shape: 'M0-5l5 8.5h-10z' },
  { light: '#009e73', dark: '#1fbf92', shape: 'M0-5l5 5l-5 5l-5-5z' },
  { light: '#cc79a7', dark: '#e79bc5', shape: 'M0 5l5-8.5h-10z' },
  { light: '#e69f00', dark: '#f0e442', shape: 'M-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z' },
];
const WIDTH = 840;
const MAX_COLUMNS = 3;
const MARGIN = { left: 68, right: 30, top: 34, bottom: 46 };
const LEGEND_LINE = 22;
/** An SVG file cannot measure its text, so the legend allows this much for a letter. */
const LETTER_WIDTH = 7.2;

function text(x: number, y: number, content: string, attributes = ''): string {
  return `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" ${attributes}>${escape(content)}</text>`;
}

function escape(content: string): string {
  return content.replaceAll(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

function marker(style: number, x: number, y: number, isHollow = false): string {
  const place = `translate(${x.toFixed(1)} ${y.toFixed(1)})`;
  return `<path class="s${style}${isHollow ? ' hollow' : ''}" transform="${place}" d="${STYLES[style]!.shape}"/>`;
}

function line(classes: string, ...ends: [number, number, number, number]): string {
  return `<path class="${classes}" d="M${ends.map((value) => value.toFixed(1)).join(' ')}"/>`;
}

/** An axis over whole powers of ten. */
function logAxis(values: readonly number[], from: number, to: number) {
  const low = Math.floor(Math.log10(Math.min(...values)));
  const high = Math.max(low + 1, Math.ceil(Math.log10(Math.max(...values))));
  return {
    marks: Array.from({ length: high - low + 1 }, (_, i) => Number(`1e${low + i}`)),
    place: (value: number) => from + ((Math.log10(value) - low) / (high - low)) * (to - from),
  };
}

function drawPanel(chart: Chart, panel: Panel, width: number, height: number): string[] {
  const lines = chart.series.map((name) => (panel.lines[name] ?? []).filter(({ x, y }) => x > 0 && y > 0));
  const [left, right, top, bottom] = [MARGIN.left, width - MARGIN.right, MARGIN.top, height - MARGIN.bottom];
  const parts = [text(left, top - 12, panel.title, 'font-weight="600"')];
  const all = lines.flat();
  if (all.length === 0) return parts;
  const [xs, ys] = [all.map(({ x }) => x), all.map(({ y }) => y)];
  const across = logAxis(xs, left, right);
  const up = logAxis(ys, bottom, top);
  for (const mark of across.marks) {
    const x = across.place(mark);
    const label = width < WIDTH / 2 ? mark.toLocaleString('en-US', { notation: 'compact' }) : count(mark);
    parts.push(line('rule', x, top, x, bottom), text(x, bottom + 18, label, 'text-anchor="middle"'));
  }
  for (const mark of up.marks) {
    const y = up.place(mark);
    parts.push(line('rule', left, y, right, y), text(left - 9, y + 4, chart.formatY(mark), 'text-anchor="end"'));
  }
  parts.push(text((left + right) / 2, bottom + 35, chart.xLabel, 'text-anchor="middle"'));
  // The first series goes on top.
  for (const [style, points] of [...lines.entries()].reverse()) {
    const placed = points.map((point) => ({ ...point, x: across.place(point.x), y: up.place(point.y) }));
    placed.slice(1).forEach(({ x, y, isEstimate }, i) => {
      parts.push(line(`s${style}${isEstimate ? ' dotted' : ''}`, placed[i]!.x, placed[i]!.y, x, y));
    });
    parts.push(...placed.map(({ x, y, isEstimate }) => marker(style, x, y, isEstimate)));
  }
  return parts;
}

function drawLegend({ series, estimateLabel }: Chart): { parts: string[]; bottom: number } {
  const parts: string[] = [];
  let [x, y] = [16, 50];
  for (const [style, label] of [...series, ...(estimateLabel ? [`Hollow: ${estimateLabel}`] : [])].entries()) {
    const width = 44 + label.length * LETTER_WIDTH;
    if (x + width > WIDTH) [x, y] = [16, y + LEGEND_LINE];
    const isSeries = style < series.length;
    if (isSeries) parts.push(line(`s${style}`, x, y - 4, x + 24, y - 4), marker(style, x + 12, y - 4));
    parts.push(text(isSeries ? x + 30 : x, y, label));
    x += width;
  }
  return { parts, bottom: y + 10 };
}

/** The chart paints its own background, so it is readable even on a page whose theme is not the system's. */
function theme(name: 'light' | 'dark', paper: string, ink: string, rule: string): string {
  const series = STYLES.map((style, i) => `.s${i}{stroke:${style[name]};fill:${style[name]}}`).join('');
  return `${series}rect,.hollow{fill:${paper}}text{fill:${ink}}.rule{stroke:${rule};stroke-width:1}`;
}

/** Lines on logarithmic axes, as the text of an SVG file. */
export function logChart(chart: Chart): string {
  if (chart.series.length > STYLES.length)
    throw new Error(`A chart can tell ${STYLES.length} series apart, but got ${chart.series.length}. Split it.`);
  const columns = Math.max(1, Math.min(chart.panels.length, MAX_COLUMNS));
  const [panelWidth, panelHeight] = [WIDTH / columns, columns === 1 ? 380 : 270];
  const legend = drawLegend(chart);
  const height = legend.bottom + Math.ceil(chart.panels.length / columns) * panelHeight + 6;
  const dark = `@media(prefers-color-scheme:dark){${theme('dark', '#0d1117', '#e6edf3', '#30363d')}}`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img" font-family="system-ui,sans-serif" font-size="13" stroke-width="1.8">`,
    `<title>${escape(chart.title)}</title>`,
    `<style>.dotted{stroke-dasharray:2 4}${theme('light', '#ffffff', '#1f2328', '#d8dee4')}${dark}</style>`,
    '<rect width="100%" height="100%" rx="6"/>',
    text(16, 26, chart.title, 'font-size="16" font-weight="600"'),
    ...legend.parts,
    ...chart.panels.flatMap((panel, i) => [
      `<g transform="translate(${(i % columns) * panelWidth} ${legend.bottom + Math.floor(i / columns) * panelHeight})">`,
      ...drawPanel(chart, panel, panelWidth, panelHeight),
      '</g>',
    ]),
    '</svg>\n',
  ].join('\n');
}
