import type { Dialect } from "../platform/store/database.js";
import type { Conditions } from "./where.js";

const MAX_WORDS = 12;
/** A shorter word would be found in random ids by chance. */
const MIN_ID_PART = 6;
const IDS = ["id", "run"];

/**
 * SQL for one string member of a JSON column, still as JSON, or NULL. On PostgreSQL it is cut out of the text,
 * since the `json` type refuses a whole row for one NUL or half a character in it.
 */
export function jsonMember(dialect: Dialect, column: string, path: string): string {
  return dialect === "sqlite"
    ? `CASE WHEN json_valid(${column}) THEN ${column} -> '$.${path}' END`
    : String.raw`substring(${column} from '"${path.split(".").at(-1)}":("([^"\\]|\\.)*")')`;
}

/** Both cases of each letter are spelled out, because SQLite folds only ASCII. */
function patternOf(dialect: Dialect, word: string): string {
  const parts = [...word].map((sign) => {
    const cases = new Set(
      [sign, sign.toLowerCase(), sign.toUpperCase()].filter((one) => [...one].length === 1),
    );
    if (cases.size > 1) return `[${[...cases].join("")}]`;
    if (dialect === "sqlite") return "*?[".includes(sign) ? `[${sign}]` : sign;
    return /[^\w\P{ASCII}]/u.test(sign) ? `\\${sign}` : sign;
  });
  return dialect === "sqlite" ? `*${parts.join("")}*` : parts.join("");
}

/** SQL for the values of `expression` in some rows of another table, as one text. */
export function gathered(dialect: Dialect, expression: string, from: string): string {
  return `(SELECT ${dialect === "sqlite" ? "group_concat" : "string_agg"}(${expression}, ' ') FROM ${from})`;
}

/** Each word of `text` must stand in one of the `fields`, in any order and any letter case. */
export function matching(dialect: Dialect, fields: readonly string[], text: string | undefined): Conditions {
  const words = [...new Set(text?.match(/[^\s\p{Cc}"\\]+/gu))].slice(0, MAX_WORDS);
  if (words.length === 0) return {};
  const test = (word: string): string => {
    const all = fields
      .filter((field) => word.length >= MIN_ID_PART || !IDS.includes(field))
      .map((field) => `COALESCE(${field}, '')`);
    return `(${all.join(" || ' ' || ")}) ${dialect === "sqlite" ? "GLOB" : "~"} ?`;
  };
  return { [words.map(test).join(" AND ")]: words.map((word) => patternOf(dialect, word)) };
}
