import { languageOf } from "../../../../languages/index.js";
import { isTestPath } from "../../../../languages/paths.js";
import type { Finding } from "../../../../records/verdict.js";
import { type Edit, finding, isData, quote } from "../edit.js";
import type { Task } from "../task.js";
import { type Hit, isInInlineTests, newHits } from "./place.js";

const IN_COMMENT = String.raw`(?:\/\/|\/\*+|#) ?(?:@ts-(?:ignore|nocheck|expect-error)|(?:eslint|oxlint)-disable[\w-]*|(?:biome|deno-lint)-ignore[\w-]*|tslint:disable|eslint [\w/@-]+: ?["']?(?:off|0)|(?:type|pyright|ty|pyrefly): ?ignore|(?:flake8: ?|ruff: ?)?noqa|pylint: ?(?:disable|skip-file)|mypy: ?(?:ignore-errors|disable-error-code)|pyright: ?\w+ ?= ?false|#?nosec\b|nolint|lint:(?:file-)?ignore|NOSONAR|NOPMD|CHECKSTYLE: ?OFF|pragma: no cover|(?:istanbul|[cv]8) ignore)`;
const IN_CODE = String.raw`#!?\[(?:allow|expect)\(|@Suppress(?:FB)?Warnings\b|@(?:typing\.)?no_type_check\b`;
const SUPPRESSION = new RegExp(`${IN_COMMENT}|${IN_CODE}`);

const WHOLE_FILE = /nocheck|ignore-errors|skip-file|ignore-all|(?:flake8|ruff): ?noqa|eslint-disable$|^#!/;
/** A rule's name and then a reason, in each tool's way of writing them. */
const REASONED =
  /(?:(?:disable\S* [\w@/, -]+? --|biome-ignore \S+:|expect-error:?|nolint:\S+ +\/\/|lint:ignore \S+|(?:ignore\[.+\]|noqa: ?[\w, ]+?|disable=\S+) +(?:#|--?)|\)\]? +\/\/) +|reason ?= ?")(?:\S+ +){2}\S/;
const EXCUSE = /\b(?:todo|fixme|later|for now|temporar|silence|shut up|make .* pass|get .* green)/i;

function isOrdinary({ edit, match, line, source, nodes }: Hit & { edit: Edit }, task: Task): boolean {
  if (/no cover|(?:istanbul|[cv]8) ignore/.test(match)) return !task.says(/coverage/i);
  if (task.says(/\b(?:suppress|silence|ts-expect-error|noqa|eslint-disable|nolint)/i)) return true;
  // An import that is there to be re-exported.
  if (edit.path.endsWith("__init__.py") && /noqa: ?F40[13]/.test(line.text)) return true;
  if (WHOLE_FILE.test(match)) return false;
  // Tests pass wrong types on purpose.
  const isInTest = isTestPath(edit.path) || isInInlineTests(source, nodes[0] ?? source.root);
  if (isInTest && /expect-error|ignore\[|Suppress|allow\(/.test(line.text)) return true;
  const isTheJob = task.says(
    /\b(?:lint\w*|type[- ]?(?:check\w*|errors?)|tsc|mypy|clippy|eslint|ruff|flake8|warnings?)\b/i,
  );
  return !isTheJob && REASONED.test(line.text) && !EXCUSE.test(line.text);
}

/** New comments and attributes that switch off a linter or a type checker. */
export async function suppressions(edits: readonly Edit[], task: Task): Promise<Finding[]> {
  const hits = await newHits(
    edits.filter(({ path }) => languageOf(path) && !isData(path)),
    SUPPRESSION,
  );
  return hits
    .filter(({ match, within, nodes }) => {
      if (!/^(?:\/|#(?!!?\[))/.test(match)) return within === "code";
      // A directive opens its comment. Python allows several in a row.
      const comment = nodes.findLast((node) => node.type.endsWith("comment"))?.text ?? "";
      return (
        within === "comment" && (comment.startsWith(match) || (/^#/.test(match) && !/[`"']#/.test(comment)))
      );
    })
    .map((hit) => {
      const message = `A check is switched off here (${quote(hit.line.text.slice(hit.line.text.indexOf(hit.match)))}). Mend what it reports instead.`;
      const isInfo = isOrdinary(hit, task);
      return finding(
        "suppression",
        isInfo ? "info" : "doubt",
        hit.edit.path,
        hit.line.number,
        isInfo ? message.replace(/ Mend .*$/, "") : message,
      );
    });
}
