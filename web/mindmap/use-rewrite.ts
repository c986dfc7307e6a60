import { useDraft } from "../lib/use-draft.js";

/** A box that opens with `original`, and keeps a change to it until `forget`. A change to an older original is dropped. */
export function useRewrite(
  about: string,
  original: string,
): [text: string, set: (text: string) => void, forget: () => void] {
  const [kept, keep] = useDraft(about);
  const [from, to] = JSON.parse(kept || "[]") as string[];
  return [
    from === original ? (to ?? "") : original,
    (text) => keep(JSON.stringify([original, text])),
    () => keep(""),
  ];
}
