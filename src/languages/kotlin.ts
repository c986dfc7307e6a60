import { beside, captures, USUAL_ROLES, wrongScalar } from "./define.js";
import { java } from "./java.js";
import type { Declaration, Language, SyntaxNode } from "./language.js";
import { partsOf } from "./syntax/nodes.js";

const childOf =
  (...types: string[]) =>
  (node: SyntaxNode): SyntaxNode | undefined =>
    node.namedChildren.find(({ type }) => types.includes(type));

/** The arms of an `if` have no names. */
const armOf =
  (index: number) =>
  (node: SyntaxNode): SyntaxNode | undefined =>
    node.type === "if_expression" ? partsOf(node)[index] : undefined;

function nameOf(node: SyntaxNode): SyntaxNode | null | undefined {
  if (node.type === "navigation_expression") return node.lastNamedChild;
  return node.type === "property_declaration" ? childOf("variable_declaration")(node)?.firstNamedChild : null;
}

/** Kotest has `test("title") {}` and `"title" {}`. */
function declaration(node: SyntaxNode): Declaration | undefined {
  const [head, lambda] = node.type === "call_expression" ? partsOf(node) : [];
  if (!head || lambda?.type !== "annotated_lambda") return undefined;
  const title = /^(?:x?(?:test|it|should|then|expect|scenario)\()?"!?(?:f:)?(.{1,300}?)"/.exec(
    head.text.slice(0, 320),
  )?.[1];
  if (!title || (head.text.startsWith('"') && !/^"[^"]*"(?:\.config\(.*\))?$/s.test(head.text)))
    return undefined;
  // A title that begins with `!` is skipped, and one with `f:` is focused. Without its quotes it is read as code.
  const text = head
    .descendantsOfType("string_content")
    .slice(0, 1)
    .filter((each) => /^(?:!|f:)/.test(each.text));
  const options = head.descendantsOfType("value_argument").filter((each) => /^\w+ ?=/.test(each.text));
  const marks = [...head.descendantsOfType("identifier").slice(0, 1), ...options, ...text];
  return { name: title, marks, body: lambda.lastNamedChild };
}

export const kotlin: Language = {
  name: "Kotlin",
  family: java.family,
  grammars: { kt: "@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm" },
  paths: {
    test: /(?:Tests?|Spec|[a-z]IT)\.kt$|(?:^|\/)src\/\w+Test\//,
    product: /(?:^|\/)src\/(?:main|\w+Main)\//,
    tooling: /^(?:buildSrc|build-logic)\//,
  },
  imports: {
    read: (text) => [
      ...java.imports.read(text),
      ...captures(text, /^package ([\w.]+)|^import ([a-z\d_.]+)\.[\w*]+/gm).map((name) => `${name}.*`),
    ],
    // A function outside any class may be in any file of its package.
    resolve(name, from, project) {
      if (!name.endsWith("*")) return java.imports.resolve(name, from, project);
      const module = /^(.*\/)?src\//.exec(from)?.[1] ?? "";
      return ["main/kotlin", "main/java", "commonMain/kotlin", "jvmMain/kotlin"]
        .flatMap((top) => project.inFolder(`${module}src/${top}/${name.slice(0, -2).replaceAll(".", "/")}`))
        .filter((path) => path.endsWith(".kt"));
    },
    implied: (from, project) =>
      project
        .inFolder(beside(from.replace(/src\/test\//, "src/main/")))
        .filter((path) => path.endsWith(".kt")),
  },
  syntax: {
    roles: {
      ...USUAL_ROLES,
      function: "function_declaration secondary_constructor",
      class: "class_declaration object_declaration",
      variable: "property_declaration",
      import: "import package_header",
      mark: "modifiers",
      typing: "user_type nullable_type type_arguments type_parameters type_alias lambda_parameters",
      block: "block function_body lambda_literal",
      if: "if_expression",
      loop: "for_statement while_statement do_while_statement",
      case: "when_entry",
      try: "try_expression",
      catch: "catch_block",
      return: "return_expression",
      throw: "throw_expression",
      call: "call_expression infix_expression",
      member: "navigation_expression",
      effect: "assignment",
      string: "string_literal multiline_string_literal character_literal",
    },
    fields: {
      name: nameOf,
      parameters: childOf("function_value_parameters"),
      type: (node) =>
        partsOf(node).find(
          (part, at, all) => /_type$/.test(part.type) && all[at - 1]?.type === "function_value_parameters",
        ),
      body(node) {
        const body = childOf("function_body", "block")(node);
        return childOf("block")(body ?? node) ?? body;
      },
      consequence: armOf(1),
      alternative: armOf(2),
      function: (node) => (node.type === "call_expression" ? node.firstNamedChild : null),
      arguments: childOf("value_arguments"),
      block: childOf("annotated_lambda"),
      object: (node) => (node.type === "navigation_expression" ? node.firstNamedChild : null),
      value: (node) => (node.children.some(({ type }) => type === "=") ? node.lastNamedChild : null),
    },
  },
  tests: {
    ...java.tests,
    declaration,
    assertion:
      /^(?:\w+\.)*(?:assert\w*|verify|coVerify|fail|should(?:Not)?Throw\w*)\s*[({<]|^.*[ .]should(?:[A-Z]\w*)?[ (]/,
    failure: /throw |\bfail\(/,
    skip: new RegExp(
      `${java.tests.skip.source}|^x(?:test|it|should|then|expect|scenario)$|^!\\w|\\bexitProcess\\(0\\)`,
    ),
    focus: /^f:/,
    mock: /\b(?:mockk\w*|spyk|mock|spy)[(<]|\b(?:every|coEvery)\{|\.thenReturn\(/,
    swallow: /\brunCatching\b/,
  },
  shortcuts: {
    ...java.shortcuts,
    suppression:
      /@(?:file:)?Suppress(?:Warnings|Lint)?\b(?:\([^"]{0,20}("[^)]*"))?|\/\/ ?(?:NOSONAR|ktlint-disable(?: ([\w:-]+))?)/,
    runnerDetection:
      /\b(?:stackTrace|className|forName|getProperty)\b.{0,80}(?:junit|surefire|kotest|gradle\.test|"[tT]est")/,
  },
  settings: {
    files: /(?:^|\/)(?:detekt(?:-config)?\.ya?ml|kotest\.properties)$/,
    runners: /\bkotest\b/,
    linters: /\b(?:detekt|ktlint|allWarningsAsErrors)\b/,
    lenient: /\.active=false/,
    strict: /allWarningsAsErrors=true/,
  },
  mutation: {
    wrongValue: (code, type) =>
      type === "String"
        ? `((${code}) + "~")`
        : (wrongScalar(code, type) ?? (type.endsWith("?") && code !== "null" ? "null" : null)),
    remove: (code) => `if (false) { ${code} }`,
    // After `fun f() =` there is room for one expression.
    crash: (before) => `if (true) throw Error()${before.trim().endsWith("=") ? " else" : ";"} `,
    trace: (path) => `java.io.File(${path}).mkdir(); `,
    traceValue: (trace, code) => `kotlin.run { ${trace}${code} }`,
    crashValue: "throw Error()",
    returnsLast: true,
    quiet:
      /^(?:print(?:ln)?\(|System\.(?:out|err)\.|Log\.[vdiwe]\(|\w+\.printStackTrace|fun main\(|override fun hashCode\()/,
    crashed: java.mutation.crashed,
  },
};
