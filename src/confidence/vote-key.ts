/** Text that is equal for values of equal structure, whatever the order of their keys or members. */
export function voteKey(value: unknown, ancestors: readonly object[] = []): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" || value === null) return String(value);
  if (ancestors.includes(value)) return `cycle(${ancestors.indexOf(value)})`;
  const key = (item: unknown): string => voteKey(item, [...ancestors, value]);
  const pairs = (entries: Iterable<[unknown, unknown]>): string =>
    Array.from(entries, ([name, item]) => `${key(name)}:${key(item)}`)
      .sort()
      .join();
  if (Array.isArray(value)) return `[${value.map(key).join()}]`;
  if (value instanceof Set) return `Set(${[...value].map(key).sort().join()})`;
  if (value instanceof Map) return `Map(${pairs(value)})`;
  if (value instanceof Date) return `Date(${value.getTime()})`;
  // Such objects keep their content out of their keys.
  if (value instanceof RegExp || value instanceof Error || value instanceof URL)
    return `Text(${key(String(value))})`;
  return `{${pairs(Object.entries(value))}}`;
}
