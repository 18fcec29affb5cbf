// JSON that keeps NaN, the infinities and -0, which effects, events and the map's edges may hold.

/** No name in a game has a `#`. */
const ODD = '#number';

export function toJson(data: unknown): string {
  return JSON.stringify(data, (_name, value: unknown) => {
    if (typeof value !== 'number' || (Number.isFinite(value) && !Object.is(value, -0))) return value;
    return { [ODD]: value === 0 ? '-0' : String(value) };
  });
}

export function fromJson<Data>(text: string): Data {
  // A reviver makes parsing several times slower.
  if (!text.includes(ODD)) return JSON.parse(text) as Data;
  return JSON.parse(text, (_name, value: { [ODD]?: unknown } | null) =>
    typeof value?.[ODD] === 'string' ? Number(value[ODD]) : value,
  ) as Data;
}
