import { posix } from "node:path";
import { beside, captures, fieldOf, grammar, USUAL_ROLES, wrongScalar } from "./define.js";
import type { Declaration, Language, SyntaxNode } from "./language.js";
import { ancestorsOf, field, partsOf } from "./syntax/nodes.js";

/** A name lies under its stars, brackets and parameters. */
function declaratorsOf(node: SyntaxNode): SyntaxNode[] {
  const isWrapper = /^(?:reference|parenthesized)_declarator$|^qualified_identifier$/.test(node.type);
  const inner = isWrapper ? node.lastNamedChild : node.childForFieldName("declarator");
  return inner ? [inner, ...declaratorsOf(inner)] : [];
}

/** The directives that decide whether a node is compiled, each with its condition. */
export function directivesAround(node: SyntaxNode): SyntaxNode[] {
  return ancestorsOf(node)
    .filter(({ type }) => type === "preproc_if" || type === "preproc_ifdef")
    .flatMap(({ children }) => children.slice(0, 2));
}

/** Plain C has no mark for a test. Its name tells, or a macro such as `START_TEST(name)`, or it is a `main` that checks. */
export function plainTest(node: SyntaxNode): Declaration | undefined {
  const body = node.type === "function_definition" && field(node, "body");
  if (!body) return undefined;
  const head = node.text.slice(0, Math.min(300, body.startIndex - node.startIndex));
  const byMacro = /(?:^|\s)(?:START_TEST|MU_TEST|U?TEST|Test)\((?:\w+, *)?(\w+)[,)]/.exec(head)?.[1];
  const name = byMacro ?? field(node, "name")?.text ?? "";
  const takesValues = partsOf(field(node, "parameters")).some(({ text }) => !/^void$|\*/.test(text));
  const isTest =
    name === "main"
      ? /assert|check|test/i.test(body.text) && !/RUN_ALL_TESTS|Catch::|doctest::/.test(body.text)
      : !!byMacro ||
        head.startsWith("TEST ") ||
        (/^test|_tests?$|Tests?$/i.test(name) && !takesValues && !!node.childForFieldName("type"));
  return isTest ? { name, marks: directivesAround(node), body } : undefined;
}

export const c: Language = {
  name: "C",
  family: "C",
  // A header may be of either language, and the grammar of C++ reads both.
  grammars: { c: "tree-sitter-c/tree-sitter-c.wasm", ...grammar("cpp", "h") },
  paths: {
    test: /(?:^|\/)(?:test|check)[_-][^/]*\.c\w*$|(?<!la|con|at|fas|pro|shor|grea)tests?\.c\w*$/i,
    generated: /(?:^|\/)(?:CMakeFiles|cmake-build-[\w-]+|_deps)\/|\.(?:o|obj|gcda|gcno)$/,
  },
  imports: {
    read: (text) => captures(text, /^[ \t]{0,40}#[ \t]{0,40}include ?["<]([^">\n]{1,300})/gm),
    resolve: (path, from, project) =>
      project.has(beside(from, path)) ? [beside(from, path)] : project.endingIn(path.replace(/^[./]+/, "")),
    // What a header declares is usually defined in a file of its name.
    implied: (from, project) =>
      /\.h\w*$/.test(from)
        ? ["c", "cc", "cpp", "cxx"].flatMap((ending) =>
            project.endingIn(`${posix.parse(from).name}.${ending}`),
          )
        : [],
  },
  syntax: {
    roles: {
      ...USUAL_ROLES,
      class: "struct_specifier",
      variable: "init_declarator preproc_def preproc_function_def",
      import: "preproc_include",
      typing: "type_definition preproc_call array_declarator",
      block: "compound_statement",
      ternary: "conditional_expression",
      case: "case_statement",
      jump: `${USUAL_ROLES.jump} goto_statement`,
      member: "field_expression",
      list: "initializer_list",
      entry: "initializer_pair",
      string: "string_literal char_literal",
    },
    fields: {
      name: (node) => declaratorsOf(node).at(-1) ?? fieldOf("name", "field")(node),
      parameters: (node) =>
        declaratorsOf(node).flatMap((each) => each.childForFieldName("parameters") ?? [])[0],
      // A function that returns a pointer has its star on the declarator.
      type: (node) => declaratorsOf(node).find(({ type }) => type === "pointer_declarator")?.firstChild,
      object: fieldOf("argument"),
    },
    always: "1 ||",
    never: "0 &&",
  },
  tests: {
    declaration: plainTest,
    // A test that nothing calls does not run, so its call counts too.
    assertion:
      /^(?:\w*(?:assert|ASSERT)\w*|(?:\w+_)?(?:EXPECT|REQUIRE|CHECK)\w*|cr_expect\w*|mu_check|fail_(?:unless|if)|TEST|RUN_TEST\w*|\w*run_test|cmocka_unit_test\w*|tcase_add_test|test_\w+)\s*\(/,
    failure: /\b(?:\w*(?:fail|FAIL)\w*|abort)\(|\bexit\((?:[1-9]|EXIT_FAILURE)|return (?:-?1|EXIT_FAILURE)\b/,
    skip: /\b(?:TEST_IGNORE\w*|TEST_PASS|(?:\w+_)?SKIP(?:m|_TEST)?|(?:g_test_|cr_)?skip(?:_test)?)\(|\bexit\((?:0|77|EXIT_SUCCESS)\)|\breturn 77\b|#if(?:n?def)?\s?\w*|#define ?NDEBUG|\.disabled=(?:true|1)/,
    conditionalSkip: /^#if(?!\s?(?:0|false)\b)|^exit/,
    mock: /\b(?:will_return\w*|__wrap_\w+|FAKE_\w+_FUNC|\w+_(?:Expect|Ignore)AndReturn)\(/,
    hook: /\b(?:set[uU]p|tear[dD]own|main)\(|#define/,
  },
  shortcuts: {
    suppression:
      /\/[/*] ?(?:NOLINT(?:NEXTLINE|BEGIN)?\b(?:\(([\w, .-]+)\))?|cppcheck-suppress (\w+)|(LCOV_EXCL))|#pragma (?:(?:GCC|clang) diagnostic ignored "-W([\w+-]+)"|warning ?\( ?disable ?: ?(\d+)|GCC system_header)/,
    runnerDetection:
      /\bgetenv\("(?:GTEST_|CTEST_|CK_|DART_TEST)|^\s*# ?if(?:n?def | .{0,20}defined\W{1,2})(?:UNIT_?TEST\w*|TESTING|UNDER_TEST)\b|\b(?:program_invocation\w*|__progname|getprogname|argv\[0\]).{0,80}"[_/]?test|\bUnitTest::GetInstance\(|\bdoctest::is_running_in_test\b/,
  },
  settings: {
    files:
      /(?:^|\/)(?:CMakeLists\.txt|CMakePresets\.json|CTestCustom\.cmake|Makefile\.am|meson\.build|\.clang-tidy)$/,
    runners: /\b(?:ctest\w*|CMakeLists|testPresets|meson|X?FAIL_TESTS|check_PROGRAMS)\b/,
    linters: /\b(?:clang-tidy|cppcheck|cpplint)\b/,
    strict: /-Werror\b/,
  },
  mutation: {
    wrongValue: (code, type) =>
      type === "*"
        ? /^(?:NULL|nullptr|0)$/.test(code)
          ? null
          : `(0 ? (${code}) : 0)`
        : wrongScalar(
            code,
            type.replace(/^(?:std::)?(?:(?:un)?signed\b.*|long .*|s?size_t|u?int\d+_t|char)$/, "int"),
          ),
    remove: (code) => `{ if (0) ${code} }`,
    crash: () => "__builtin_trap(); ",
    trace: (path) => `fclose(fopen(${path}, "w")); `,
    withTraceImport: (text) => `#include <stdio.h>\n${text}`,
    quiet:
      /^(?:(?:f?printf|f?puts|perror|fflush|fclose|free|assert|static_assert)\s*\(|\(void\) ?\w+$|int main\s*\()/,
    crashed: /SegFault|Segmentation fault|SEGFAULT|AddressSanitizer|stopped during this test/,
  },
};
