import { c, directivesAround, plainTest } from "./c.js";
import { grammar } from "./define.js";
import type { Declaration, Language, SyntaxNode } from "./language.js";
import { calleeOf, field, find, is, partsOf } from "./syntax/nodes.js";

const WITH_NAMES = /^(?:(?:TYPED_)?TEST(?:_[FP])?|BOOST_(?:AUTO|FIXTURE|DATA)_TEST_CASE)$/;
const WITH_TITLE = /^(?:DOCTEST_|CATCH_|TEMPLATE_)?(?:TEST_CASE\w*|SCENARIO)$|^BOOST_\w+_TEST_CASE$/;

/** `TEST(Suite, Name) {}` reads as a function. `DISABLED_` is a mark, and no part of the name. */
function namedTest(node: SyntaxNode): Declaration | undefined {
  const macro = field(node, "name")?.text ?? "";
  if (!is(node, "function") || !WITH_NAMES.test(macro)) return undefined;
  const words = partsOf(field(node, "parameters")).slice(0, macro.startsWith("BOOST") ? 1 : 2);
  const names = words.map(({ text }) => text.replace("DISABLED_", ""));
  const marks = [...directivesAround(node), ...words.filter(({ text }) => text.startsWith("DISABLED_"))];
  return { name: names.at(-1) ?? "", suites: names.slice(0, -1), marks, body: field(node, "body") };
}

/** `TEST_CASE("title") {}` reads as a call that lacks its semicolon, and then a block. */
function titledTest(node: SyntaxNode): Declaration | undefined {
  const body = WITH_TITLE.test(calleeOf(node)) && node.parent?.nextNamedSibling;
  const list = field(node, "arguments");
  if (!body || !list || !is(body, "block")) return undefined;
  const [title] = find(list, "string");
  // Catch2 hides a test by a tag in a string. Its quotes are left off, so that the tag is read as code.
  const tags = find(list, "string")
    .slice(1)
    .flatMap((each) => (/\[(?:\.|!(?:hide|mayfail|shouldfail))/.test(each.text) ? partsOf(each) : []));
  const marks = [...directivesAround(node), ...find(list, "call"), ...tags];
  return { name: title?.text.slice(1, -1) ?? partsOf(list)[0]?.text ?? "", marks, body };
}

const either = (inC: RegExp | undefined, own: RegExp): RegExp => new RegExp(`${inC?.source}|${own.source}`);
const { roles } = c.syntax;

export const cpp: Language = {
  ...c,
  name: "C++",
  grammars: grammar("cpp", "cc", "cpp", "cxx", "hh", "hpp", "hxx"),
  syntax: {
    ...c.syntax,
    roles: {
      ...roles,
      class: "struct_specifier class_specifier",
      import: "preproc_include using_declaration",
      typing: `${roles.typing} alias_declaration template_argument_list template_parameter_list static_assert_declaration access_specifier`,
      loop: `${roles.loop} for_range_loop`,
      parentheses: "parenthesized_expression condition_clause",
      string: `${roles.string} raw_string_literal`,
    },
  },
  tests: {
    ...c.tests,
    declaration: (node) => namedTest(node) ?? titledTest(node) ?? plainTest(node),
    assertion: either(c.tests.assertion, /^(?:BOOST_TEST|Q(?:COMPARE|VERIFY2?))\s*\(/),
    failure: either(c.tests.failure, /throw /),
    skip: either(
      c.tests.skip,
      /\bDISABLED_\w+|\b(?:QSKIP|may_fail|should_fail|expected_failures|disabled)\(|\[(?:\.\w*|!(?:hide|mayfail|shouldfail))\]|\bGTEST_FLAG(?:_SET)?\(filter/,
    ),
    mock: either(c.tests.mock, /\b(?:MOCK_(?:CONST_)?METHOD\d*|ON_CALL)\(|\.Will(?:Once|Repeatedly)\(/),
    swallow: /\b(?:WARN(?:_\w+)?|BOOST_WARN\w*|CHECK_NOFAIL|EXPECT_(?:NON)?FATAL_FAILURE)\(/,
    hook: either(c.tests.hook, /\b(?:SetUp|TearDown)\w*\(|\bINSTANTIATE_/),
  },
  shortcuts: { ...c.shortcuts, equality: "operator==" },
  mutation: {
    ...c.mutation,
    wrongValue: (code, type) =>
      /^(?:std::)?string$/.test(type) ? `(std::string(${code}) + "~")` : c.mutation.wrongValue(code, type),
    quiet: either(c.mutation.quiet, /^(?:std::)?(?:cout|cerr|clog)\b|^delete\b/),
  },
};
