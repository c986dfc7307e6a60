import type { Reader, Span } from "../local-models.js";
import { lazyModel } from "./model.js";

const MAX_TOKENS = 384;
const MAX_QUESTION_CHARS = 400;
const MAX_ANSWER_TOKENS = 50;
const SPANS = 5;

type Word = Pick<Span, "start" | "end">;

/** `words` gives each token's word, and has none for the question's tokens. Token 0 stands for "no answer". */
function bestSpans(starts: Float32Array, ends: Float32Array, words: readonly (Word | undefined)[]): Span[] {
  const abstain = (starts[0] as number) + (ends[0] as number);
  const all = words.flatMap((first, from) =>
    words.slice(from, from + MAX_ANSWER_TOKENS).flatMap((last, length) => {
      const margin = (starts[from] as number) + (ends[from + length] as number) - abstain;
      return first && last ? [{ start: first.start, end: last.end, margin }] : [];
    }),
  );
  const best: Span[] = [];
  for (const span of all.sort((a, b) => b.margin - a.margin)) {
    if (best.every(({ start, end }) => span.end <= start || span.start >= end)) best.push(span);
    if (best.length === SPANS) break;
  }
  return best;
}

/** An extractive model that was trained to abstain, as on SQuAD 2.0. */
export function openReader(root: string, folder: string, name: string): Reader {
  const model = lazyModel(root, folder);
  return {
    name,
    async read(question, text) {
      const { tokenizer, session } = await model();
      const empty = tokenizer.encode(question.slice(0, MAX_QUESTION_CHARS), {
        text_pair: ".",
        return_token_type_ids: true,
      });
      // The tokenizer gives no offsets, so the text goes in word by word, in the place of that full stop.
      const frame = empty.ids.length - 1 - tokenizer.tokenize(".").length;
      const ids: number[] = empty.ids.slice(0, frame);
      const words: (Word | undefined)[] = ids.map(() => undefined);
      for (const { 0: word, index: start } of text.matchAll(/\S{1,100}/g)) {
        const tokens = tokenizer.encode(start === 0 ? word : ` ${word}`, { add_special_tokens: false }).ids;
        if (ids.length + tokens.length >= MAX_TOKENS) break;
        ids.push(...tokens);
        words.push(...tokens.map(() => ({ start, end: start + word.length })));
      }
      ids.push(...empty.ids.slice(-1));
      const types = ids.map((_, at) => empty.token_type_ids?.[Math.min(at, frame)] ?? 0);
      const [first = new Float32Array(), second] = await session(ids, types);
      // Published exports give starts and ends apart, and ours gives them in pairs.
      const column = (which: number): Float32Array => first.filter((_, at) => at % 2 === which);
      return second ? bestSpans(first, second, words) : bestSpans(column(0), column(1), words);
    },
  };
}
