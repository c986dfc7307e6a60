import { type ReactNode, useRef, useState } from "react";
import { useSettled } from "../lib/use-api.js";
import { useKeys } from "../lib/use-keys.js";

/** A list's search box, which `/` goes to, and the words to search for once they have stood still. */
export function useSearch(label: string, onChange?: () => void): { text: string; box: ReactNode } {
  const [typed, setTyped] = useState("");
  const input = useRef<HTMLInputElement>(null);
  useKeys({ "/": () => input.current?.focus() });
  const box = (
    <input
      ref={input}
      type="search"
      aria-label={label}
      placeholder="Task, project, person"
      maxLength={200}
      value={typed}
      onChange={(event) => {
        setTyped(event.target.value);
        onChange?.();
      }}
      onKeyDown={(event) =>
        event.key === "Enter" &&
        event.currentTarget.closest(".list")?.querySelector<HTMLElement>(".rows a")?.focus()
      }
    />
  );
  return { text: useSettled(typed.trim()), box };
}
