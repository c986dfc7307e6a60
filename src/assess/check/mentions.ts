import { PATH, PRODUCT_NAME } from "../../languages/file-names.js";
import type { Clause } from "../../text/task/clauses.js";
import { SUBORDINATORS } from "../../text/task/clauses.js";
import { type Token, wordSet } from "../../text/task/tokens.js";
import type { Request } from "./request.js";

/** Something in the project that a task names. */
export interface Mention {
  kind: "file" | "symbol" | "flag" | "table" | "command";
  name: string;
  /** `existing`: the task takes it to be there. `new`: the task makes it. `unsure`: it may come from anywhere. */
  role: "existing" | "new" | "unsure";
  /** It stands in an order, and not in the story of a report. */
  isOrdered?: boolean;
  /** Of `Cart.total`, the `Cart`. */
  owner?: string;
}

const MAX_MENTIONS = 30;
const WHOLE_PATH = new RegExp(`^${PATH.source}$`);
const IDENTIFIER = /^(?:([A-Za-z_]\w*)(?:\.|::|#))*([A-Za-z_]\w{2,})(?:\(.*\))?$/;
const FOREIGN = /^[A-Z\d]+s?$|(?:Error|Exception|Warning)$/;
/** Without marks, these are as often words and products as code: macOS, jQuery, GitHub, PostgreSQL, WebSockets. */
const MAY_BE_A_PRODUCT =
  /^[a-z]+\d*$|^[a-z]{1,3}[A-Z]{2}|^[a-z][A-Z]|^[A-Z](?![a-z]+[A-Z][a-z]{4}|\w*_)|^[A-Z]\w*(?:s|Script)$/;
const COMMAND = /\b(?:(?:npm|pnpm|yarn|mise) run|(?<=`)(?:make|just|task)) [a-z][\w:-]*/g;
const ABOUT_DATA =
  /\b(?:migrat\w+|drop|truncate|alter|backfill|columns?|index|keys?|schema|sql|database|db)\b/;

const PLACES = wordSet("in of for from inside within on");
const TARGETS = wordSet("to into as");
const NAMING = wordSet("called named new");
const MEANS = wordSet(
  "with using via by instead like use uses return returns throw throws call calls print show give raise emit",
);
const MAKES = wordSet("create add write generate introduce implement define scaffold");
const MOVES = wordSet("rename move copy extract split save export convert output");

/** The nearest word before a name that says what the name is to the clause. */
function roleOf({ tokens, mood, action, negated, rest }: Clause, at: number): Mention["role"] {
  const before = tokens.slice(0, at).map(({ key }) => key);
  const has = (words: ReadonlySet<string>): boolean => before.some((key) => words.has(key));
  const lead = before.findLast((key) => [PLACES, TARGETS, NAMING, MEANS].some((words) => words.has(key)));
  if (lead && NAMING.has(lead)) return "new";
  if (lead && TARGETS.has(lead) && has(MOVES)) return "new";
  if (
    negated ||
    has(SUBORDINATORS) ||
    (lead === "in" && before.includes("wrap")) ||
    (lead && MEANS.has(lead))
  )
    return "unsure";
  if (lead && PLACES.has(lead)) return "existing";
  if (lead) return has(MAKES) ? "existing" : "unsure";
  if (has(MAKES) || action === "stub" || (has(MOVES) && before.includes("extract"))) return "new";
  const isSubject = mood !== "order" && !rest.includes(tokens[at] as Token) && at <= 2;
  return isSubject || (mood === "order" && action !== "add") ? "existing" : "unsure";
}

/** A file or a table that an order speaks of is the project's own, unless the order makes it. */
function ownRoleOf(clause: Clause, at: number): Mention["role"] {
  const role = roleOf(clause, at);
  const isOrdered = clause.mood === "order" && !clause.negated;
  const isAside = clause.tokens.slice(0, at).some(({ key }) => SUBORDINATORS.has(key));
  return role === "unsure" && isOrdered && !isAside ? "existing" : role;
}

function mentionAt(clause: Clause, at: number, request: Request): Mention[] {
  const { kind, text } = clause.tokens[at] as Token;
  const [previous, next] = [clause.tokens[at - 1], clause.tokens[at + 1]];
  const isTable = next?.key === "table" && /^(?:the|our)$/.test(previous?.key ?? "") && /^\w{3,}$/.test(text);
  if (isTable && ABOUT_DATA.test(request.own))
    return [{ kind: "table", name: text, role: ownRoleOf(clause, at) }];
  // A path from the root, or in an address, is of another machine.
  if (kind !== "code" || previous?.text === "/" || PRODUCT_NAME.test(text)) return [];
  const path = text.replace(/^\.\//, "").replace(/:\d+$/, "");
  if (WHOLE_PATH.test(path)) return [{ kind: "file", name: path, role: ownRoleOf(clause, at) }];
  if (/^--[a-z][\w-]+$/.test(text)) return [{ kind: "flag", name: text, role: roleOf(clause, at) }];
  const [, owner, name] = IDENTIFIER.exec(text) ?? [];
  const isMarked = text.endsWith(")") || request.text.includes(`\`${text}\``);
  if (!name || FOREIGN.test(name) || (!isMarked && MAY_BE_A_PRODUCT.test(name))) return [];
  return [{ kind: "symbol", name, owner, role: roleOf(clause, at) }];
}

/** Each name once. One that the task makes is new wherever else it is mentioned. */
export function mentionsIn(request: Request): Mention[] {
  const commands = request.clauses.flatMap(({ words, tokens }) =>
    (words.match(COMMAND) ?? []).map(
      (name): Mention => ({
        kind: "command",
        name,
        role: tokens.some(({ key }) => MAKES.has(key)) ? "new" : "existing",
      }),
    ),
  );
  const all = request.clauses.flatMap((clause) =>
    clause.tokens
      .slice(0, 200)
      .flatMap((_, at) => mentionAt(clause, at, request))
      .map((mention) => ({ ...mention, isOrdered: clause.mood === "order" })),
  );
  const rank = ({ role }: Mention): number => ["unsure", "existing", "new"].indexOf(role);
  const distinct = new Map<string, Mention>();
  for (const mention of [...commands, ...all]) {
    const seen = distinct.get(mention.name);
    if (!seen || rank(seen) < rank(mention)) distinct.set(mention.name, mention);
  }
  return [...distinct.values()].slice(0, MAX_MENTIONS);
}
