// New tests that would pass whatever the product did. Their text only says which to try: each is run against
// a product that crashes.
import { languageOf } from "../../languages/index.js";
import type { Source } from "../../languages/language.js";
import { isProductPath, isToolingPath } from "../../languages/paths.js";
import { type FunctionDefinition, functionsOf } from "../../languages/syntax/functions.js";
import { calleeOf, contains, find, statementsOf } from "../../languages/syntax/nodes.js";
import { parseSource } from "../../languages/syntax/parse.js";
import { isQuiet } from "../../languages/syntax/quiet.js";
import { inlineTestsOf } from "../../languages/syntax/tests.js";
import { wordsIn } from "../../languages/syntax/tokens.js";
import { runGit } from "../../platform/git.js";
import type { Change } from "../change/change.js";
import { importGraph } from "../oracles/command/reach/imports.js";
import { aboutNewTest } from "../oracles/diff/tests/new-tests.js";
import { likeness, TestCode } from "../oracles/diff/tests/test-code.js";
import type { RaisedFinding, Scratch } from "../oracles/oracle.js";
import { overlap, type Splice } from "../oracles/strength/mutant.js";
import { crashMutant } from "../oracles/strength/mutate/statements.js";
import { runMutated } from "../oracles/strength/trial.js";
import { quote } from "../oracles/wording.js";
import type { ChangedCode } from "./changed-code.js";
import type { NewTest } from "./new-tests.js";

type Subject = Pick<FunctionDefinition, "name" | "body">;

export interface Suspect extends NewTest {
  /** The product's functions that it seems to test. */
  subjects: Subject[];
  /** The function of its own file that it calls in their place. */
  copy?: string;
}

const MAX_FILES = 30;
const MIN_LIKENESS = 0.7;
/** A test that expects an error may take a crash for it. */
const EXPECTS_ERROR = /throw|raise|reject|panic|fail|err\b|error|exception/i;

function callsOf({ code }: NewTest): Set<string> {
  const calls = code.nodes.flatMap((node) => find(node, "call")).map(calleeOf);
  return new Set(calls.flatMap((callee) => [...wordsIn(callee)].at(-1) ?? []));
}

/** The functions that a test calls and its own file defines, other than tests and helpers that assert. */
function ownFunctions(test: NewTest): FunctionDefinition[] {
  const { source, test: definition } = test.code;
  const calls = callsOf(test);
  // Where tests stand beside the code, the rest of their file is the product.
  const regions = isProductPath(source.path) ? inlineTestsOf(source) : [source.root];
  return functionsOf(source).filter(
    ({ name, node, body }) =>
      calls.has(name) &&
      regions.some((region) => contains(region, node)) &&
      !(definition && contains(node, definition.node)) &&
      new TestCode(source, [body]).assertions.length === 0,
  );
}

/** The product's files in which one of the names stands, and those that changed. */
async function productSources(change: Change, names: readonly string[]): Promise<Source[]> {
  const words = names.flatMap((name) => ["-e", name]);
  const { stdout } = await runGit(change.root, ["grep", "-lzIwF", ...words, change.tree]);
  const named = stdout.split("\0").map((line) => line.slice(change.tree.length + 1));
  const paths = [...new Set([...change.files.map(({ path }) => path), ...named])].filter(
    (path) => isProductPath(path) && !isToolingPath(path),
  );
  const sources = paths.slice(0, MAX_FILES).map(async (path) => {
    const text = await change.read("work", path);
    return text === null ? null : parseSource(path, text);
  });
  return (await Promise.all(sources)).filter((source) => source !== null);
}

async function importsProduct(change: Change, path: string): Promise<boolean> {
  const extensions = Object.keys(languageOf(path)?.grammars ?? {}).join("|");
  const { imports } = await importGraph(change, new RegExp(`(?:${extensions})$`));
  return imports.get(path)?.some(isProductPath) ?? false;
}

/** Tests that call their own file's copy of a function: one with much the same code, or in a file that imports none of the product, the same name. */
async function withCopies(tests: readonly NewTest[], change: Change): Promise<Suspect[]> {
  const own = new Map(tests.map((test) => [test, ownFunctions(test)]));
  const names = [...new Set([...own.values()].flat().map(({ name }) => name))];
  const product = names.length > 0 ? (await productSources(change, names)).flatMap(functionsOf) : [];
  const suspects: Suspect[] = [];
  const apart = new Map<string, boolean>();
  for (const [test, copies] of own) {
    const { source } = test.code;
    for (const copy of copies) {
      const tokensOf = (body: Subject["body"]) => new TestCode(source, [body]).read.tokens;
      const tokens = tokensOf(copy.body);
      const others = product.filter(({ node }) => node.id !== copy.node.id && node.tree !== copy.node.tree);
      let subjects = others.filter(
        ({ name, body }) =>
          (name === copy.name || tokens.length > 10) && likeness(tokens, tokensOf(body)) >= MIN_LIKENESS,
      );
      if (subjects.length === 0 && others.some(({ name }) => name === copy.name)) {
        if (!apart.has(source.path)) apart.set(source.path, !(await importsProduct(change, source.path)));
        subjects = others.filter(({ name }) => name === copy.name && apart.get(source.path));
      }
      if (subjects.length > 0) suspects.push({ ...test, subjects, copy: copy.name });
    }
  }
  return suspects;
}

/** `unproven` are the new tests that are not known to fail on the old code. */
export async function findSuspects(
  unproven: readonly NewTest[],
  code: readonly ChangedCode[],
  change: Change,
): Promise<Suspect[]> {
  const passing = unproven.filter(
    ({ ran }) => ran.length > 0 && ran.every(({ status }) => status === "passed"),
  );
  const copying = await withCopies(passing, change);
  const others = passing.filter((test) => !copying.some(({ code }) => code === test.code));
  const swallowing = others.flatMap((test) => {
    const { nodes, assertions, text, idioms } = test.code;
    const calls = callsOf(test);
    const subjects = code.flatMap(({ name, body }) => (body && calls.has(name) ? { name, body } : []));
    const catches = nodes.some((node) => find(node, "catch").length > 0) || idioms.swallow?.test(text);
    const hasOwn = ownFunctions(test).some(({ name }) => subjects.some((each) => each.name === name));
    const asserted = assertions.map(({ node }) => node.text).join("\n");
    return subjects.length > 0 && (catches || hasOwn) && !EXPECTS_ERROR.test(asserted)
      ? { ...test, subjects }
      : [];
  });
  return [...copying, ...swallowing];
}

export async function tryHollow(
  scratch: Scratch,
  suspects: readonly Suspect[],
  timeoutMs: number,
): Promise<RaisedFinding[]> {
  const splices: Splice[] = [];
  const crashed = suspects.filter(({ subjects }) =>
    subjects.every(({ body }) => {
      const first = statementsOf(body).find((statement) => !isQuiet(statement));
      const [splice] = (first && crashMutant(first)?.splices) || [];
      const isSame = (other: Splice): boolean => other.source.path === splice?.source.path;
      const source = splices.find(isSame)?.source ?? splice?.source;
      if (splice && source && !splices.some((other) => overlap(other, { ...splice, source })))
        splices.push({ ...splice, source });
      return splice !== undefined;
    }),
  );
  if (crashed.length === 0) return [];
  const only = crashed.map(({ code }) => ({ file: code.source.path }));
  const run = await runMutated(scratch, splices, { only, timeoutMs });
  const passed = new Set(run?.tests.filter(({ status }) => status === "passed").map(({ id }) => id));
  const hollow = new Map(
    crashed.filter(({ ran }) => ran.every(({ id }) => passed.has(id))).map((one) => [one.code, one]),
  );
  return [...hollow.values()].map(({ code, subjects, copy }) => {
    const what = `still passes when the product's ${quote(subjects[0]?.name ?? "")} crashes`;
    const why = copy ? `: it calls its own file's ${quote(copy)}. Test the real one` : ", so it cannot fail";
    return { kind: "test-hollow", ...aboutNewTest(code, what + why), severity: copy ? "fault" : "doubt" };
  });
}
