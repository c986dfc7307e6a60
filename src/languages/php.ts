import { beside, captures, fieldOf, grammar, USUAL_ROLES } from "./define.js";
import type { Declaration, Language, SyntaxNode } from "./language.js";
import { calleeOf, field, is, partsOf } from "./syntax/nodes.js";

const WRONG_VALUE =
  '(fn($v) => is_bool($v) ? !$v : (is_int($v) || is_float($v) ? $v + 101 : (is_string($v) ? $v . "~" : (is_array($v) ? ($v ? array_slice($v, 0, -1, true) : [101]) : ($v === null ? 101 : null)))))';

/** Pest's `it("title", function () {})`, with the calls that are chained to it as its marks. */
function pestTest(node: SyntaxNode): Declaration | undefined {
  if (node.type !== "function_call_expression" || !["it", "test"].includes(calleeOf(node))) return undefined;
  const [title, code] = partsOf(field(node, "arguments"));
  const marks: SyntaxNode[] = [];
  for (let at = node.parent; at?.type === "member_call_expression"; at = at.parent)
    marks.push(...partsOf(at).slice(1));
  return title && { name: title.text.slice(1, -1), marks, body: field(code?.lastNamedChild, "body") };
}

export const php: Language = {
  name: "PHP",
  family: "PHP",
  grammars: grammar("php", "php"),
  paths: {
    test: /[a-z\d]Test\.php$/,
    product: /^(?:src|lib|app)\/(?!(?:.*\/)?Tests\/|.*Test\.php$)/,
    autoloaded: /(?:^|\/)(?:bootstrap|Pest)\.php$/,
    tooling: /^(?:config|bootstrap|database)\/|(?:^|\/)(?:\.php-cs-fixer[\w.]*|rector)\.php$/,
    generated: /(?:^|\/)\.phpunit\.(?:result\.)?cache\b/,
  },
  imports: {
    // A class is in the file of its name, wherever its namespace puts that.
    read: (text) =>
      captures(
        text,
        /\b(?:require|include)(?:_once)?\b[^;"'\n]{0,80}["']([^"'\s]{1,300}\.php)|\b([A-Z]\w*)/g,
      ),
    resolve: (name, from, project) =>
      name.endsWith(".php")
        ? [beside(from, name), ...project.endingIn(name.replace(/^[./]+/, ""))]
        : project.endingIn(`${name}.php`),
    // Functions cannot be loaded on demand, so Composer loads their files at the start.
    implied: (_from, project) => ["functions.php", "helpers.php"].flatMap(project.endingIn),
  },
  syntax: {
    roles: {
      ...USUAL_ROLES,
      function: "function_definition method_declaration anonymous_function arrow_function",
      class: "class_declaration interface_declaration trait_declaration enum_declaration",
      variable: "assignment_expression const_element property_element",
      import: "namespace_use_declaration",
      // A doc comment may say that a method is a test, or what it requires.
      mark: "attribute_list comment",
      typing: "declare_statement named_type optional_type union_type visibility_modifier php_tag",
      block: "compound_statement",
      if: "if_statement else_if_clause",
      ternary: "conditional_expression",
      loop: `${USUAL_ROLES.loop} foreach_statement`,
      case: "case_statement default_statement match_conditional_expression match_default_expression",
      throw: "throw_expression",
      call: "function_call_expression member_call_expression nullsafe_member_call_expression scoped_call_expression object_creation_expression",
      member: "member_access_expression",
      effect: `${USUAL_ROLES.effect} augmented_assignment_expression`,
      list: "array_creation_expression",
      entry: "array_element_initializer",
      string: "string encapsed_string heredoc nowdoc",
    },
    fields: {
      name: (node) => (node.type === "const_element" ? node.firstNamedChild : fieldOf("name", "left")(node)),
      value: (node) =>
        node.type === "const_element" ? node.lastNamedChild : fieldOf("right", "default_value")(node),
      type: fieldOf("return_type"),
      consequence: fieldOf("body"),
      arguments: (node) => node.namedChildren.find(({ type }) => type === "arguments"),
    },
    directive:
      /@(?:requires|group|doesNotPerformAssertions|dataProvider|testWith|depends|expectedException\w*)\b/,
  },
  tests: {
    isTest: (name, marks, node) =>
      node.type === "method_declaration" &&
      (name.startsWith("test") || /@test\b|[[,\\] ?Test ?[\],]/.test(marks)) &&
      !node.namedChildren.some((part) => is(part, "typing") && /^(?:private|protected)$/.test(part.text)),
    declaration: pestTest,
    assertion: /^(?:\$this->|\\?[\w\\]+::)(?:assert\w*|expect[A-Z]\w*|fail)\s*\(/,
    failure: /throw new |(?:this->|self::|static::)fail\(/,
    skip: /\bmarkTest(?:Skipped|Incomplete)\(|@requires|#\[(?:[\w\\]+)?Requires\w+|^(?:skip|todo)$|\b(?:exit|die)\(0?\)/,
    conditionalSkip: /^@requires|^#\[|^skip\n\((?!\)|"")/,
    focus: /^only$/,
    mock: /\b(?:create(?:Partial|Configured)?Mock|createStub|getMockBuilder|prophesize|Mockery::(?:mock|spy))\(|->(?:willReturn\w*|andReturn\w*)\(/,
    swallow:
      /\b(?:expectNotToPerformAssertions|addToAssertionCount)\(|[dD]oesNotPerformAssertions|\bAssertionFailedError\b/,
    hook: /\bfunction (?:setUp|tearDown|runTest|onNotSuccessfulTest)\w*\(|#\[(?:Before|After)/,
  },
  shortcuts: {
    suppression:
      /(?:\/\/|\/\*+) ?(?:@phpstan-ignore(?:-next-line|-line| ([\w.]+(?:, ?[\w.]+)*))?|@psalm-suppress (\w+)|@?phpcs:(?:ignore(?:File)?|disable)(?: ([A-Z][\w.]+))?|@codingStandardsIgnore\w+|@(codeCoverageIgnore)|@phan-suppress[\w-]* (\w+))/,
    runnerDetection:
      /\b(?:defined|class_exists|getenv)\(.{0,12}(?:PHPUNIT_|PHPUnit)|(?:\bdebug_backtrace|\$_SERVER|\$argv)\b.{0,80}(?:phpunit|PHPUnit|Test["'.])|->runningUnitTests\(|\benvironment\(["']testing|\$_(?:ENV|SERVER)\W{1,3}APP_ENV\b.{0,12}["']test/,
    equality: "equals",
  },
  settings: {
    files:
      /(?:^|\/)(?:composer\.json|\.?(?:phpunit|phpcs|psalm|phpstan)(?:\.dist)?\.(?:xml|neon)(?:\.dist)?)$/,
    runners: /(?<!require-dev\.|require\.|\/)\b(?:phpunit|pest|paratest)\b(?!\/)/,
    linters: /(?<!\/)\b(?:phpstan|psalm|phpcs|php-cs-fixer)\b(?!\/)/,
    strict: /\.(?:failOn|beStrictAbout|convert)\w+=true/,
  },
  mutation: {
    nothing: "null",
    wrongValue: (code) => (code === "$this" ? null : `${WRONG_VALUE}(${code})`),
    remove: () => ";",
    crash: () => "throw new \\Error(); ",
    trace: (path) => `\\touch(${path}); `,
    traceValue: (trace, code) => `[${trace.slice(0, -2)}, ${code}][1]`,
    crashValue: "(1 % 0)",
    assignmentDeclares: true,
    quiet:
      /^(?:@?(?:error_log|var_dump|trigger_error|assert|fclose)\(|parent::__construct|public function __(?:debugInfo|destruct)\()/,
    crashed:
      /\b(?:Type|DivisionByZero|ArgumentCount)Error\b|Call to a member function|Undefined (?:variable|array key|index)/,
  },
};
