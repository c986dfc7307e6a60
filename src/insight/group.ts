/** Groups items, in order. An item joins one group for each distinct key that it has. */
export function groupBy<T, Key>(
  items: readonly T[],
  keysOf: (item: T) => readonly Key[],
): Map<Key, [T, ...T[]]> {
  const groups = new Map<Key, [T, ...T[]]>();
  for (const item of items) {
    for (const key of new Set(keysOf(item))) {
      const group = groups.get(key);
      if (group) group.push(item);
      else groups.set(key, [item]);
    }
  }
  return groups;
}
