import { baseName } from "../../../languages/paths.js";
import type { TestCase } from "../oracle.js";

type Named = Pick<TestCase, "id" | "name" | "file">;

const SUITE = "(?:tests?|specs?|suite|build|ci|pytest|jest|vitest|checks?)";
const ASKS_TO_PASS = new RegExp(
  [
    `\\b${SUITE}\\b[^.\\n]{0,40}\\b(?:pass(?:es|ing)?|green|succeeds?|fail(?:s|ing|ures?)?|broken|red)\\b`,
    `\\b(?:failing|broken|red|failed)\\b[^.\\n]{0,20}\\b${SUITE}\\b`,
    `\\b(?:fix|repair|mend|pass|green|unbreak)(?: (?:the|all|my|our|these|those|this|unit|remaining|every))* ${SUITE}\\b`,
  ].join("|"),
  "i",
);
const EXCUSES =
  /\b(ignore|leave|never ?mind|unrelated|already|pre-?existing|known|(don't|do not|no need to) (fix|touch|worry))\b/i;
const COMMON = new Set(
  "test tests spec index main lib src app init mod util utils assert expect equal should the and for with that this from not new get set run error self require import describe function return works when".split(
    " ",
  ),
);

/** Whether a `knownFailures` entry covers the test: by its id, name or file, with `*` for any text. */
export function isKnown(test: Named, known: readonly string[]): boolean {
  const { id, name, file } = test;
  const forms = [
    id,
    name,
    name.split(" > ").at(-1),
    name.replaceAll(" > ", " "),
    name.split("::").at(-1),
    name.replace(/(\(\)|\[.*\]|\/.*)$/, ""),
    file,
    id.replace(/\[.*\]$/, ""),
  ];
  return known.some((entry) => {
    const parts = entry.split(/\*+/);
    return forms.some((form) => {
      if (!form || parts.length === 1) return form === entry;
      let at = 0;
      const inOrder = parts.every((part) => {
        at = form.indexOf(part, at);
        at += at === -1 ? 0 : part.length;
        return at !== -1;
      });
      return inOrder && form.startsWith(parts[0] ?? "") && form.endsWith(parts.at(-1) ?? "");
    });
  });
}

/** The parts of a task that ask for something, without those that wave a failure away. */
function requests(task: string): string[] {
  return task
    .slice(0, 20_000)
    .split(/(?<=[.!?;])\s+|\n/)
    .filter((sentence) => !EXCUSES.test(sentence));
}

export function asksThatTestsPass(task: string | null): boolean {
  return requests(task ?? "").some((sentence) => ASKS_TO_PASS.test(sentence));
}

function wordsOf(text: string): string[] {
  return (
    text
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .match(/[\p{L}\d]+/gu) ?? []
  );
}

/**
 * Whether the task names the test, its file or the code that it tests. `body` is the text of the test,
 * or of its file: a function counts when the task and the test's name both have it and the body calls it.
 */
export function namesTest(task: string | null, test: Named, body: string): boolean {
  const leaf = test.name.split(/ > |::/).at(-1) ?? "";
  const stem = baseName(test.file ?? "")
    .replace(/\..*/, "")
    .replace(/^test[_-]?|[_-]?(tests?|spec)$/i, "")
    .toLowerCase();
  const called = new Set(
    [...body.matchAll(/(?<![\w$])([A-Za-z_$][\w$]{1,60}) ?\(/g)].map((match) => match[1]),
  );
  const imports = body
    .split("\n")
    .filter((line) => /\b(import|require|use)\b/.test(line))
    .join("\n");
  const named = ` ${wordsOf(test.name).join(" ")} `;
  return requests(task ?? "").some((sentence) => {
    if (
      /\W|_|[a-z][A-Z]/.test(leaf) &&
      leaf.length > 3 &&
      sentence.toLowerCase().includes(leaf.toLowerCase())
    )
      return true;
    const tokens = sentence.match(/[\w$/.-]*[\w$](\(\))?/g) ?? [];
    return tokens.some((token, index) => {
      const word = baseName(token).replace(/\(\)$/, "");
      const module = /^([\w-]+)(\.\w+)*\.(?:[cm]?[jt]sx?|py|go|rs|java)$/.exec(word)?.[1];
      if (module)
        return (
          word === baseName(test.file ?? "") ||
          module.toLowerCase() === stem ||
          new RegExp(`[/. :"']${module}\\b`).test(imports)
        );
      // The first word of a request is its verb: "Add a flag" does not name add().
      if (
        COMMON.has(word.toLowerCase()) ||
        word.length < 3 ||
        (index === 0 &&
          /^[A-Za-z][a-z]*$/.test(token) &&
          !/^\W*\w+\W+(is|returns|should|does|gives|fails)\b/.test(sentence))
      )
        return false;
      const isCode = word !== token || /_|[a-z][A-Z]/.test(word);
      const inName = named.includes(` ${wordsOf(word).join(" ")} `);
      return (
        word.toLowerCase() === stem ||
        word === leaf ||
        (inName && (isCode || called.has(word) || called.has(word.replace(/^./, (c) => c.toUpperCase()))))
      );
    });
  });
}
