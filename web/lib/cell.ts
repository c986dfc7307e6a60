import { useSyncExternalStore } from "react";

/** One value that lives outside React and that components can follow. */
export interface Cell<T> {
  get(): T;
  set(value: T): void;
  subscribe(listener: () => void): () => void;
}

export function cell<T>(initial: T): Cell<T> {
  let value = initial;
  const listeners = new Set<() => void>();
  return {
    get: () => value,
    set(next) {
      value = next;
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

/** A cell that the browser remembers and shares between tabs. With storage blocked it lasts as long as the page. */
export function storedCell(key: string): Cell<string | null> {
  const inner = cell<string | null>(null);
  try {
    inner.set(localStorage.getItem(key));
  } catch {}
  addEventListener("storage", (event) => {
    if (event.key === key) inner.set(event.newValue);
  });
  return {
    ...inner,
    set(value) {
      try {
        if (value === null) localStorage.removeItem(key);
        else localStorage.setItem(key, value);
      } catch {}
      inner.set(value);
    },
  };
}

export function useCell<T>(source: Cell<T>): T {
  return useSyncExternalStore(source.subscribe, source.get);
}
