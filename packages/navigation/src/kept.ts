/** The entry under this key, made if it is missing. Past `most` entries, the oldest goes. */
export function keep<Key, Value>(entries: Map<Key, Value>, most: number, key: Key, make: () => Value): Value {
  let value = entries.get(key);
  if (value === undefined) {
    if (entries.size >= most) entries.delete(entries.keys().next().value!);
    entries.set(key, (value = make()));
  }
  return value;
}
