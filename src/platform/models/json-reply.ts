const MAX_REPLY_CHARS = 1_000_000;
/** Each bracket that opens no value costs a scan of the rest. This bounds their sum. */
const MAX_WASTED_CHARS = 4_000_000;
const CLOSERS: Readonly<Record<string, string>> = { "{": "}", "[": "]" };

/** A reply without the model's thinking, including thinking that was cut off or whose opening tag was in the prompt. */
export function withoutThinking(reply: string): string {
  const end = [...reply.matchAll(/<\/(?:think|thinking|reasoning)>/gi)].at(-1);
  const rest = end ? reply.slice(end.index + end[0].length) : reply;
  return rest.split(/<(?:think|thinking|reasoning)>/i)[0] ?? "";
}

/** The index after the bracket that closes the one at `start`, or -1. */
function closingIndex(text: string, start: number): number {
  const open: string[] = [];
  let quote: string | undefined;
  for (let index = start; index < text.length; index++) {
    const char = text.charAt(index);
    if (quote) {
      if (char === "\\") index++;
      else if (char === quote) quote = undefined;
    } else if (char === '"' || char === "'") quote = char;
    else if (char === "{" || char === "[") open.push(CLOSERS[char] ?? "");
    else if (char === "}" || char === "]") {
      if (open.pop() !== char) return -1;
      if (open.length === 0) return index + 1;
    }
  }
  return -1;
}

/** Mends what models commonly get wrong: single quotes, bare keys, trailing commas and line breaks in strings. */
function repair(text: string): string {
  return text.replace(
    /"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|,(?=\s*[}\]])|\b([A-Za-z_]\w*)(?=\s*:)/gs,
    (_all, double?: string, single?: string, key?: string) => {
      const content = double ?? single?.replace(/\\'/g, "'").replace(/(?<!\\)"/g, '\\"') ?? key;
      return content === undefined ? "" : `"${content.replaceAll("\n", "\\n").replaceAll("\t", "\\t")}"`;
    },
  );
}

function parse(text: string): unknown {
  for (const attempt of [() => text, () => repair(text)]) {
    try {
      return JSON.parse(attempt());
    } catch {
      // Not JSON as it stands.
    }
  }
  return undefined;
}

/** Each outermost JSON object or array in a model's reply, in order, whatever prose or fences surround it. */
export function jsonValues(reply: string): unknown[] {
  const text = withoutThinking(reply.slice(-MAX_REPLY_CHARS));
  const values: unknown[] = [];
  const opener = /\{\s*["'\w}]|\[\s*["'{[\d\]]/g;
  let wasted = 0;
  for (let match = opener.exec(text); match && wasted < MAX_WASTED_CHARS; match = opener.exec(text)) {
    const end = closingIndex(text, match.index);
    const value = end === -1 ? undefined : parse(text.slice(match.index, end));
    if (value === undefined) wasted += text.length - match.index;
    else values.push(value);
    opener.lastIndex = value === undefined ? match.index + 1 : end;
  }
  return values;
}

/** The last JSON value in a reply that fits the schema, or undefined. Nothing is ever made up. */
export function extractJson<T>(
  reply: string,
  schema: { safeParse(value: unknown): { success: true; data: T } | { success: false } },
): T | undefined {
  for (const value of jsonValues(reply).reverse()) {
    const parsed = schema.safeParse(value);
    if (parsed.success) return parsed.data;
  }
  return undefined;
}
