import { posix } from "node:path";
import { beside, captures, fieldOf, grammar, USUAL_ROLES, wrongScalar } from "./define.js";
import type { Language, SyntaxNode } from "./language.js";
import { field, is, partsOf } from "./syntax/nodes.js";

const isTest = (path: string): boolean => path.endsWith("_test.go");
const isSource = (path: string): boolean => path.endsWith(".go") && !isTest(path);

function wrongValue(code: string, type: string): string | null {
  const keeping = (value: string): string => `func() ${type} { var _ ${type} = ${code}; return ${value} }()`;
  if (!type || code === "nil" || code.endsWith("{}")) return null;
  if (type.startsWith("[]")) return `append(make(${type}, 1), ${type}(${code})...)`;
  if (type.startsWith("map[")) return keeping(`${type}{}`);
  return keeping(
    type === "string" ? '"~"' : type.startsWith("*") ? `new(${type.slice(1)})` : `*new(${type})`,
  );
}

/** The error or the `false`, or else the first. */
function mainResult(list: SyntaxNode, result: SyntaxNode | null): [SyntaxNode, string] | null {
  const types = (result?.type === "parameter_list" ? partsOf(result) : [result]).flatMap((each): string[] =>
    Array(Math.max(1, each?.childrenForFieldName("name").length ?? 0)).fill(
      (result?.type === "parameter_list" ? field(each, "type") : each)?.text ?? "",
    ),
  );
  const values = partsOf(list);
  const last = values.at(-1)?.text;
  const index = last === "false" || (types.at(-1) === "error" && last !== "nil") ? values.length - 1 : 0;
  return values[index] && values.length === types.length ? [values[index], types[index] ?? ""] : null;
}

/** `if err != nil { return err }`, where a test can hardly make the call fail, or an exception would pass unseen. */
function passesOnSystemError(node: SyntaxNode): boolean {
  if (!is(node, "if") || field(node, "condition")?.text !== "err != nil" || field(node, "alternative"))
    return false;
  const call = (field(node, "initializer") ?? node.previousNamedSibling)?.text ?? "";
  const body = field(node, "consequence")?.text ?? "";
  if (
    /\b(?:os|io|ioutil|bufio|http|net|sql|exec|rand|filepath)\.|\.(?:Err|Write\w*|Flush|Close|Marshal\w*|Encode|Fprint\w*|Scan|Exec\w*|Query\w*)\(/.test(
      call,
    )
  )
    return /\breturn\b.*\berr\b/.test(body);
  return /^\{\s*return\b[^(\n]*\berr\s*\}$/.test(body) && !/strconv\.|parse|unmarshal/i.test(call);
}

export const go: Language = {
  name: "Go",
  family: "Go",
  grammars: grammar("go", "go"),
  paths: { test: /_test\.go$/, autoloaded: /_test\.go$/, generated: /(?:^|\/)go\.sum$/ },
  imports: {
    read: (text) =>
      captures(text, /^import ?(\([^)]{0,9999}|.*)/gm).flatMap((list) => captures(list, /"(.+?)"/g)),
    resolve: (specifier, _from, project) =>
      project.packages
        .filter(({ name }) => `${specifier}/`.startsWith(`${name}/`))
        .flatMap(({ name, folder }) =>
          project.inFolder(posix.join(folder, specifier.slice(name.length), ".")),
        )
        .filter(isSource),
    implied: (from, project) =>
      project.inFolder(beside(from)).filter((path) => isSource(path) || (isTest(from) && isTest(path))),
    manifest: {
      file: "go.mod",
      read: (text) => ({ name: captures(text, /^module "?([^\s"]+)/gm)[0] ?? "" }),
    },
  },
  syntax: {
    roles: {
      ...USUAL_ROLES,
      function: "function_declaration method_declaration func_literal",
      class: "type_spec",
      variable: "var_spec const_spec short_var_declaration range_clause",
      import: "import_declaration package_clause",
      typing: "type_declaration defer_statement",
      block: "block statement_list",
      case: "expression_case default_case type_case communication_case",
      member: "selector_expression",
      effect: "assignment_statement inc_statement dec_statement send_statement",
      entry: "keyed_element",
      string: "interpreted_string_literal raw_string_literal rune_literal",
    },
    fields: {
      name: fieldOf("name", "left", "field"),
      value: fieldOf("right"),
      type: fieldOf("result"),
      object: fieldOf("operand"),
    },
    directive: /^\/\/(?:(?:go:| \+)build(?: ignore)?| ?(?:unordered )?output:)/i,
  },
  tests: {
    // An example that states no output is only compiled.
    isTest: (name, _marks, node) =>
      /^(?:Test|Fuzz)(?![a-z]|Main$)/.test(name) ||
      (/^Example(?![a-z])/.test(name) && /\/[/*]\s*(?:unordered )?output:/i.test(node.text)),
    opener: /^func Test\w+\(t /,
    assertion: /^(?:(?:assert|require|is|s|suite)\.(?!New|Run|T\()[A-Z]\w*|Expect)\(/,
    failure: /\b\w+\.(?:Error|Fatal|Fail)\w*\(|\bpanic\(/,
    skip: /\.Skip(?:f|Now)?\(|\bos\.Exit\(0\)|(?:go:| \+)build/,
    conditionalSkip: /build(?! ignore)/,
    swallow: /\brecover\(\)|\bgo func/,
    hook: /\bfunc (?:TestMain|init)\(/,
  },
  shortcuts: {
    suppression: /\/\/ ?(?:nolint(?::([\w,-]+))?|lint:(?:file-)?ignore (\S+)|#nosec(?: (G\d+))?)/,
    runnerDetection:
      /\btesting\.Testing\(\)|\bflag\.Lookup\("test\.|\b(?:Args\[0\]|runtime\.Caller|debug\.Stack).{0,80}"[._/]*[tT]est/,
    equality: "Equal",
  },
  settings: {
    files: /(?:^|\/)\.golangci\.\w+$/,
    runners: /\bgotestsum\b/,
    linters: /\b(?:vet|golangci|staticcheck)\b/,
    lenient: /disable-all=true/,
  },
  mutation: {
    wrongValue: (code, type) => wrongScalar(code, type) ?? wrongValue(code, type),
    remove: (code) => `if false { ${code} }`,
    crash: () => "if true { panic(0) }; ",
    trace: (path) => `traceOS.Mkdir(${path}, 0700); `,
    withTraceImport: (text) => text.replace(/^package \w+/m, '$&; import traceOS "os"'),
    mainResult,
    quiet: /^(?:fmt\.(?:Print|Fprint\w*\(os\.Stderr)|s?log\.(?:New|Default)\(|func main\()/,
    isQuiet: passesOnSystemError,
    crashed: /runtime error/,
  },
};
