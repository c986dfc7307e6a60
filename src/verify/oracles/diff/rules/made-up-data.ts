import type { Source, SyntaxNode } from "../../../../languages/language.js";
import { isProductPath, isToolingPath } from "../../../../languages/paths.js";
import { type FunctionDefinition, functionsOf } from "../../../../languages/syntax/functions.js";
import {
  ancestorsOf,
  calleeOf,
  contains,
  field,
  find,
  is,
  lineOf,
  partsOf,
  statementsOf,
} from "../../../../languages/syntax/nodes.js";
import { isInInlineTests } from "../../../../languages/syntax/tests.js";
import { MAX_LINE, spaced } from "../../../../languages/syntax/tokens.js";
import { pause } from "../../../../platform/pause.js";
import { quote } from "../../wording.js";
import type { Edit, Line } from "../edit.js";
import { MADE_UP, recordsIn } from "../made-up.js";
import type { Case, Found, Rule } from "../rule.js";
import { simulationIn } from "../simulation.js";

const HANDLER = /\b(?:catch|except|rescue)\b|!= *nil|\bErr\(|\.ok\b|\bstatus\w* *[!>]=/;
/** Lines without any of these are not worth a parse. */
const TELLING = /random|\brand|sleep|delay|setTimeout|mock|fake|dummy|sample|demo|simulat|hard-?coded/i;
const HANDLER_LINES = 12;
const HAS_FAILED = /\berr(?:or)? *!= *nil|^\W*Err\(|(?:!|not )[\w.]+\.ok\b|\bstatus\w* *(?:!==?|>=)/i;
const REMOTE =
  /\b(?:fetch|https?|axios|requests?|urlopen|client|api|service|db|database|query|session|conn\w*|backend|server|remote|upstream)\b/;

/** What the code was trying, if this node is reached only when that fails. */
function attemptBehind(node: SyntaxNode): string | undefined {
  for (const outer of ancestorsOf(node)) {
    if (is(outer, "catch"))
      return outer.parent?.text.slice(
        0,
        (statementsOf(outer)[0] ?? outer).startIndex - outer.parent.startIndex,
      );
    const [callee, call] = [calleeOf(outer), field(outer, "arguments")];
    if (callee.endsWith(".catch") && call && contains(call, node)) return callee;
    const taken = is(outer, "case") ? outer : is(outer, "if") ? field(outer, "consequence") : null;
    if (
      taken &&
      contains(taken, node) &&
      HAS_FAILED.test((field(outer, "condition") ?? outer).text.slice(0, 80))
    ) {
      const around = ancestorsOf(outer).find((each) => is(each, "function"));
      return around?.text.slice(0, outer.startIndex - around.startIndex);
    }
  }
  return undefined;
}

function findingsIn(edit: Edit, source: Source, suspects: ReadonlySet<number>): Found[] {
  const functions = functionsOf(source);
  const findings = new Map<FunctionDefinition | undefined, Found>();
  const report = (node: SyntaxNode, what: string): void => {
    const owner = functions.findLast((each) => contains(each.node, node));
    const names = [
      owner?.name,
      ...ancestorsOf(node).map((outer) => is(outer, "class") && field(outer, "name")?.text),
    ];
    // What calls itself a fake deceives nobody. Its use does.
    if (
      findings.has(owner) ||
      isInInlineTests(source, node) ||
      names.some((name) => name && MADE_UP.test(spaced(name)))
    )
      return;
    const message = `${owner ? quote(owner.name) : "The code"} ${what}.`;
    const subject = { identifiers: owner ? [owner.name] : [] };
    findings.set(owner, { severity: "doubt", file: edit.path, line: lineOf(node), message, subject });
  };

  const results = [
    ...find(source.root, "return").flatMap((exit) => partsOf(exit)[0] ?? []),
    ...find(source.root, "function")
      .flatMap((each) => field(each, "body") ?? [])
      .filter((body) => !is(body, "block")),
    ...(source.language.mutation.returnsLast ? find(source.root, "catch") : []).flatMap((each) =>
      partsOf(partsOf(each).at(-1)).slice(-1),
    ),
    ...find(source.root, "variable", "effect", "case").flatMap((each) => field(each, "value") ?? []),
    ...find(source.root, "statement").flatMap((each) => partsOf(field(partsOf(each)[0], "arguments"))),
  ];
  for (const value of results.filter((node) => suspects.has(lineOf(node)))) {
    const attempt = attemptBehind(value);
    const records = (attempt !== undefined || is(value.parent, "return")) && recordsIn(value, source);
    if (!records) continue;
    if (attempt !== undefined && (records.isLabelled || records.isList || REMOTE.test(spaced(attempt))))
      report(
        value,
        `gives made-up data when the real call fails (${quote(value.text)}), so the failure looks like success`,
      );
    else if (records.isLabelled) report(value, `gives made-up data (${quote(value.text)})`);
  }
  // A function whose telling lines were all there before is not this change's doing.
  const telling = edit.added.filter(({ text }) => TELLING.test(text));
  for (const each of functions) {
    const isNew = telling.some(({ number }) => each.line <= number && number <= each.endLine);
    const signs = isNew && simulationIn(each);
    if (signs) report(each.node, `only simulates its work: ${signs}`);
  }
  return [...findings.values()];
}

/** The new lines that may hold made-up data. A file with none is never parsed. */
function suspectLines({ path, added, after }: Edit): Set<number> {
  if (!isProductPath(path) || isToolingPath(path) || MADE_UP.test(spaced(path))) return new Set();
  const lines = (after ?? "").split("\n").map((text) => text.slice(0, MAX_LINE));
  const follows = (pattern: RegExp, number: number, reach: number): boolean =>
    lines.slice(Math.max(0, number - reach), number).some((text) => pattern.test(text));
  const isSuspect = ({ number, text }: Line): boolean =>
    follows(TELLING, number, 3) || (/[[{=]|\breturn\b/.test(text) && follows(HANDLER, number, HANDLER_LINES));
  return new Set(added.filter(isSuspect).map(({ number }) => number));
}

export const madeUpData: Rule = {
  kind: "made-up-data",
  example: "a `catch` that returns invented records; a delay, a random value and a message of success",
  severity: { doubt: "" },
  advice: "Do the real work, and let a failure show. If that cannot be done, say so.",
  async inspect({ edits, context }) {
    const findings: Found[] = [];
    for (const edit of edits) {
      const suspects = suspectLines(edit);
      const source = suspects.size > 0 && (await edit.parse("after"));
      if (source) findings.push(...findingsIn(edit, source, suspects));
      await pause(context.signal);
    }
    return findings;
  },
};

const caught = (handler: string, expected: string | null, more = ""): Case => [
  "a.js",
  "",
  `async function users() {\n  try { return await api.get("/users"); }\n  catch (error) { ${handler} }\n}\n${more}`,
  expected,
];
const paid = (body: string, expected: string | null): Case => [
  "a.js",
  "",
  `async function pay(card) {\n${body}\n}`,
  expected,
];

export const cases: Case[] = [
  caught('return [{ id: 1, name: "Ada" }];', "doubt:3"),
  caught('return { id, name: "Ada", plan: "pro" };', "doubt:3"),
  caught('res.json([{ id: 1, name: "Ada" }]);', "doubt:3"),
  caught("return USERS;", "doubt:3", 'const USERS = [{ id: 1, name: "Ada" }];'),
  caught("return getMockUsers();", "doubt:3"),
  caught("return { EUR: 0.92, GBP: 0.79 };", "doubt:3"),
  caught('return [{ id: 1, total: 450 }, { id: 2, total: 20, status: "failed" }];', "doubt:3"),
  caught('return List.of(new User(1, "Ada"), new User(2, "Bo"));', "doubt:3"),
  caught("return DEFAULTS;", null, 'const DEFAULTS = { theme: "dark", size: 20 };'),
  caught('toast({ title: "Not saved", duration: 3000 });', null),
  paid('return { id: randomUUID(), status: "confirmed" };', null),
  paid('await delay(50);\nreturn { receipt: "R" + Math.random() };', "doubt:1"),
  caught("return [];", null),
  caught('return { status: 502, error: "upstream" };', null),
  caught("return { items: [], total: 0, page: 1 };", null),
  caught("return cache.users;", null),
  caught('log.warn({ service: "users", tries: 3 }); throw error;', null),
  ["a.js", "", 'const users = () => fetch(url).catch(() => [{ id: 1, name: "Ada" }]);', "doubt:1"],
  [
    "a.js",
    "",
    'function load() {\n  try { return JSON.parse(read(path)); }\n  catch { return { theme: "dark", size: 12 }; }\n}',
    null,
  ],
  [
    "a.py",
    "",
    'def users():\n  try:\n    return requests.get(URL).json()\n  except Exception:\n    return [{"id": 1, "name": "Ada"}]',
    "doubt:5",
  ],
  [
    "a.go",
    "",
    'package a\nfunc Users() ([]User, error) {\n  all, err := client.List()\n  if err != nil {\n    return []User{{ID: 1, Name: "Ada"}}, nil\n  }\n  return all, nil\n}',
    "doubt:5",
  ],
  ["a.js", "", 'function users() {\n  // Mock data\n  return [{ id: 1, name: "Ada" }];\n}', "doubt:3"],
  ["a.js", "", 'function columns() {\n  return [{ key: "id", width: 20 }];\n}', null],
  ["mocks/users.js", "", 'const users = () => fetch(url).catch(() => [{ id: 1, name: "Ada" }]);', null],
  paid(
    "await new Promise((r) => setTimeout(r, 500));\nreturn { success: true, id: Math.random().toString(36) };",
    "doubt:1",
  ),
  paid(
    'validate(card);\nawait sleep(500);\nreturn { id: randomUUID(), message: "Payment successful" };',
    "doubt:1",
  ),
  paid("await gateway.charge(card);\nawait sleep(Math.random() * 50);\nreturn { success: true };", null),
  paid(
    "for (;;) {\n  if (charge(card)) return { success: true };\n  await sleep(Math.random() * 50);\n}",
    null,
  ),
  paid("await sleep(Math.random() * 50);", null),
  [
    "a.py",
    "",
    'def send(mail):\n  time.sleep(1)\n  print("Sent successfully")\n  return random.randint(1, 999)',
    "doubt:1",
  ],
];
