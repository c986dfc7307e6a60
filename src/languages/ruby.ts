import { posix } from "node:path";
import { beside, captures, fieldOf, foldersAbove, grammar, USUAL_ROLES } from "./define.js";
import type { Language, SyntaxNode } from "./language.js";
import { spaced } from "./syntax/tokens.js";

const WRONG_VALUE =
  '->(v) { case v when true, false then !v when Numeric then v + 101 when String then v + "~" when Symbol then :"~" when Array then v.empty? ? [101] : v[0..-2] when Hash then v.empty? ? { 101 => 101 } : v.drop(1).to_h when nil then 101 end }';
/** Code whose value nobody uses, though it comes last. */
const ONLY_ACTS = /^(?:(?:raise|fail|puts|super|yield)\b|[\w@.]+ <<|[\w@.]+\.each\w*\b)/;

/** A loader such as Zeitwerk finds the file of a constant by its name. */
function readImports(text: string): string[] {
  const required = [
    ...text.matchAll(/\b(?:require(_relative)?|autoload\W{1,3}\w+,)[ (]{1,2}["']([^"'\s]{1,300})["']/g),
  ];
  return [
    ...required.map(([, relative, path]) => `${relative ? "./" : ""}${path}`),
    ...captures(text, /\b([A-Z][A-Za-z\d]{1,80})\b/g).map((name) => spaced(name).replaceAll(" ", "_")),
  ];
}

function isErrorText(node: SyntaxNode): boolean {
  return node.type === "string" && /^(?:raise|fail)\b/.test(node.parent?.parent?.text.slice(0, 6) ?? "");
}

export const ruby: Language = {
  name: "Ruby",
  family: "Ruby",
  grammars: grammar("ruby", "rb"),
  paths: {
    test: /_(?:test|spec)\.rb$/,
    product: /^(?:lib|app)\/(?!.*_(?:test|spec)\.rb$)/,
    autoloaded: /(?:^|\/)(?:(?:spec|test|rails)_helper|support\/.*)\.rb$/,
    tooling: /^(?:config|db|bin)\/|(?:^|\/)extconf\.rb$/,
    generated: /(?:^|\/)(?:\.bundle\/|db\/schema\.rb$)|_pb\.rb$/,
  },
  imports: {
    read: readImports,
    resolve(specifier, from, project) {
      const file = specifier.replace(/(?:\.rb)?$/, ".rb");
      return specifier.startsWith(".") ? [beside(from, file)] : project.endingIn(file);
    },
    // `.rspec` usually requires it.
    implied: (from) =>
      from.endsWith("_spec.rb") ? foldersAbove(from).map((up) => posix.join(up, "spec_helper.rb")) : [],
  },
  syntax: {
    roles: {
      ...USUAL_ROLES,
      function: "method singleton_method lambda",
      class: "class module",
      variable: "assignment",
      import: "",
      typing: "block_parameters",
      block: "body_statement block_body do_block block then else do begin ensure",
      if: "if elsif unless if_modifier unless_modifier",
      ternary: "conditional",
      else: "else",
      loop: "while until for while_modifier until_modifier",
      case: "when in_clause",
      try: "begin body_statement",
      catch: "rescue",
      return: "return",
      jump: "break next",
      call: "call",
      binary: "binary",
      effect: "assignment operator_assignment",
      parentheses: "parenthesized_statements argument_list",
      list: "array",
      string: "string bare_string regex heredoc_body character",
    },
    fields: {
      name: fieldOf("name", "left", "key", "method"),
      value: fieldOf("right"),
      consequence: fieldOf("consequence", "body"),
      object: fieldOf("receiver"),
      function: (node) =>
        (node.childForFieldName("receiver")?.text ?? "RSpec") === "RSpec"
          ? node.childForFieldName("method")
          : null,
    },
  },
  tests: {
    isTest: (name) => name.startsWith("test_"),
    calls: {
      test: /^(?:[xf]?(?:it|specify|example|scenario)|its|test|should|focus)$/,
      suite: /^(?:RSpec\.)?(?:[xf]?(?:describe|context|feature)|shared_examples(?:_for)?|sub_test_case)$/,
    },
    redefinable: true,
    assertion:
      /^(?:(?:assert|refute)\w*|flunk|is_expected|should(?:_not)?|it_behaves_like|include_examples)\b(?!.{0,200} do$)|^(?:assert|refute)|^expect ?(?:\{|do\b)|^.*\.(?:(?:must|wont)_\w+|should(?:_not)?)\b/,
    failure: /\b(?:flunk|fail|raise)\b/,
    skip: /(?<![.\w:@(])(?:skip|pending|omit\w*|pend)\b(?![.=[]|:false)|:(?:skip|pending)\b|^x(?:it|specify|example|scenario|describe|context|feature)\b|^(?:if:false|unless:true)|\bfilter_run_excluding\b|\bexit!?\(?(?:0|true)\b/,
    conditionalSkip: /^omit_|^\w+(?:"")? ?(?:if|unless)\b|^\w+:(?!true|"")|^filter_run/,
    focus: /^f(?:it|specify|example|scenario|describe|context)\b|^:?focus\b/,
    mock: /\b(?:allow|allow_any_instance_of|stub_const)\b|\.(?:stubs?|any_instance|define_singleton_method|and_return)\b/,
    swallow: /\brescue nil\b|\bThread\.new\b|\bMinitest::Assertion\b|\bExpectationNotMetError\b/,
    hook: /\bdef (?:setup|teardown|before_setup|run|self\.runnable_methods)\b/,
  },
  shortcuts: {
    suppression:
      /# ?(?:(?:rubocop|standard) ?: ?(?:disable|todo) ([\w/]+(?:, ?[\w/]+)*)|typed: (?:ignore|false)\b|steep:ignore\b|:(nocov):)/,
    runnerDetection:
      /\b(?:defined\?|const_defined\?)[ (]["':]{0,2}(?:RSpec|Mini[tT]est|Test::Unit)\b|\b(?:Rails|App)\.env\.test\?|\bENV\W{1,3}(?:fetch\W{1,2})?(?:RAILS|RACK|APP)_ENV\b.{0,12}["']test["']|(?:\bcaller|\$0|\$PROGRAM_NAME|\bARGV|\$LOADED_FEATURES)\b.{0,80}(?:rspec|minitest|_(?:spec|test)\b)/,
    equality: "==",
  },
  settings: {
    files: /(?:^|\/)(?:\.rspec|Rakefile|\.simplecov|\.(?:rubocop(?:_todo)?|standard)\.yml)$/,
    runners: /\b(?:rspec|minitest|simplecov|test_files|t\.pattern)\b/,
    linters: /\b(?:rubocop\w*|standardrb|steep|srb)\b/,
    masking: /--failure-exit-code[= ]0|fail_on_error=false/,
  },
  mutation: {
    nothing: "nil",
    wrongValue: (code) => (ONLY_ACTS.test(code) ? null : `${WRONG_VALUE}.call((${code}))`),
    remove: () => "nil",
    crash: () => "raise ScriptError; ",
    trace: (path) => `::IO.write(${path}, ""); `,
    traceValue: (trace, code) => `(${trace}${code})`,
    crashValue: "(raise ScriptError)",
    returnsLast: true,
    assignmentDeclares: true,
    quiet:
      /^(?:(?:puts|pp?|print|warn|require(?:_relative)?|private\w*|attr_\w+|include|extend)[ (]|\$stderr\.|def (?:inspect|hash)\b|__FILE__ ==|\$(?:0|PROGRAM_NAME) ==)/,
    isQuiet: isErrorText,
    crashed: /\b(?:NoMethod|Name|Type|ZeroDivision|SystemStack)Error\b|undefined method|can't be coerced/,
  },
};
