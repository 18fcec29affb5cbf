import { grouped } from '../report.js';

/** JSON has no NaN or infinity, and `null` would read as a reference. These are often the very thing looked for. */
export const toJson = (data: unknown): string =>
  JSON.stringify(data, (_, value: unknown) =>
    typeof value === 'number' && !Number.isFinite(value) ? String(value) : value,
  );

export const unlisted = (count: number): string[] =>
  count > 0 ? [`… and ${grouped(count)} more; --all lists them`] : [];
