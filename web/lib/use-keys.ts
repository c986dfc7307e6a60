import { useEffectEvent, useLayoutEffect } from "react";

const TYPING_MS = 1000;
let typedAt = Number.NEGATIVE_INFINITY;

// A letter that no shortcut took means that somebody is typing, and believes a field to be in focus.
addEventListener("keydown", (event) => {
  if (/^\p{L}$/u.test(event.key) && !event.defaultPrevented && isFree(event)) typedAt = event.timeStamp;
});

function isFree(event: KeyboardEvent): boolean {
  const inField = (event.target as Element).closest("input, textarea, select, dialog");
  return !inField && !event.ctrlKey && !event.metaKey && !event.altKey;
}

/** Single-key shortcuts. They rest while the user types, in a field or not, or a dialog is open. */
export function useKeys(keys: Record<string, ((event: KeyboardEvent) => void) | undefined>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const handler = keys[event.key];
    if (!handler || !isFree(event) || event.timeStamp - typedAt < TYPING_MS) return;
    event.preventDefault();
    handler(event);
  });
  useLayoutEffect(() => {
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);
}
