/** Whether two pieces of plain data are the same, down to NaN and the sign of zero. */
function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return Object.is(a, b);
  const names = Object.keys(a);
  return (
    names.length === Object.keys(b).length && names.every((name) => isSame(Reflect.get(a, name), Reflect.get(b, name)))
  );
}

const MAX_SHOWN_LENGTH = 400;

export function shown(data: unknown): string {
  const spell = (_: string, value: unknown) =>
    typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value)) ? String(value) : value;
  return String(JSON.stringify(data, spell)).slice(0, MAX_SHOWN_LENGTH);
}

export function expectSame(actual: unknown, expected: unknown, what: string): void {
  if (!isSame(actual, expected)) throw new Error(`${what}: expected ${shown(expected)}, but got ${shown(actual)}.`);
}

/** Like `ConformanceCheck`, for a port whose checks must be awaited. */
export interface AsyncConformanceCheck {
  readonly name: string;
  run(): Promise<void>;
}
