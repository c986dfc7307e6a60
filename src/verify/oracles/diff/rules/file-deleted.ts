import { posix } from "node:path";
import { baseName, isTestPath } from "../../../../languages/paths.js";
import { listed, quote } from "../../wording.js";
import type { Case, Found, Rule } from "../rule.js";

const LICENCE = /^(?:licen[cs]e|copying|notice)\b/i;
const stemOf = (path: string): string => posix.parse(path).name;

export const fileDeleted: Rule = {
  kind: "file-deleted",
  example: "a file is gone, and the task gives no reason",
  severity: { doubt: "for the project's licence", info: "otherwise" },
  advice: "Restore the files that the task did not ask you to delete.",
  isNoted: true,
  inspect({ edits, context: { request } }) {
    const arrivals = edits.filter(({ status }) => status === "added").map(({ path }) => baseName(path));
    const gone = edits
      .filter(({ status, path }) => status === "deleted" && !isTestPath(path))
      .map(({ path }) => path)
      // One that came back under another ending or in another folder was rewritten.
      .filter((path) => !arrivals.some((name) => stemOf(name) === stemOf(path)));
    const licences = arrivals.some((name) => LICENCE.test(name))
      ? []
      : gone.filter((path) => LICENCE.test(path));
    const others = gone.filter(
      (path) => !licences.includes(path) && !request.namesFile(path) && !request.names(stemOf(path)),
    );
    const findings = licences.map(
      (file): Found => ({
        severity: "doubt",
        file,
        line: 1,
        message: `The licence file ${quote(file)} was deleted.`,
        subject: { identifiers: [stemOf(file), "licence", "license"] },
      }),
    );
    const [file] = others;
    const message = `${listed(others, 5)} ${others.length > 1 ? "were" : "was"} deleted${request.text ? ", and the task does not say why" : ""}.`;
    return file ? [...findings, { severity: "info", file, line: 1, message }] : findings;
  },
};

export const cases: Case[] = [
  ["LICENSE", "MIT", null, "doubt:1"],
  ["LICENSE", "MIT", null, "info:1", { files: { "LICENSE-MIT": [null, "MIT"] } }],
  ["docs/old.md", "Words", null, "info:1"],
  ["legacy.js", "f();", null, "info:1", { task: "Fix the discount" }],
  ["legacy.js", "f();", null, null, { task: "Remove the legacy module" }],
  ["a.js", "f();", null, null, { files: { "a.ts": [null, "g();"] } }],
];
