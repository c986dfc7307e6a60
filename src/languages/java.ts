import { captures, grammar, USUAL_ROLES, wrongScalar } from "./define.js";
import type { Language } from "./language.js";

/** Classes of its own package, and of one that is imported whole, are used by their bare names. */
function readImports(text: string): string[] {
  const named = captures(text, /^import (?:static )?([a-z][\w.]*?\.[A-Z]\w*)/gm);
  const prefixes = [
    "",
    ...captures(text, /^package ([\w.]+)|^import ([\w.]+)\.\*/gm).map((name) => `${name}.`),
  ];
  const classes = [...new Set(text.match(/\b[A-Z]\w*/g))];
  return [
    ...named,
    ...prefixes.slice(prefixes.length > 1 ? 1 : 0).flatMap((prefix) => classes.map((name) => prefix + name)),
  ];
}

function wrongValue(code: string, type: string): string | null {
  // With no other value at hand, the empty one would be swapped for itself.
  if (!type || /^null$|(?:empty\w*|\.of|<>)\(\)$/.test(code)) return null;
  const kind = ["List", "Set", "Map", "Optional"].find((name) => type.startsWith(`${name}<`));
  if (kind)
    return kind === "Optional" ? "java.util.Optional.empty()" : `java.util.Collections.empty${kind}()`;
  return type === "String" ? '"~"' : "null";
}

export const java: Language = {
  name: "Java",
  family: "JVM",
  grammars: grammar("java", "java"),
  paths: {
    test: /(?:Tests?|TestCase|[a-z]IT)\.java$/,
    product: /(?:^|\/)src\/main\//,

    generated: /\.class$/,
  },
  imports: {
    read: readImports,
    resolve: (name, _from, project) =>
      ["java", "kt"].flatMap((ending) => project.endingIn(`${name.replaceAll(".", "/")}.${ending}`)),
  },
  syntax: {
    roles: {
      ...USUAL_ROLES,
      class: "class_declaration interface_declaration enum_declaration record_declaration",
      import: "import_declaration package_declaration",
      mark: "modifiers",
      typing: "type_arguments type_parameters throws explicit_constructor_invocation",
      block: "block constructor_body",
      loop: `${USUAL_ROLES.loop} enhanced_for_statement`,
      case: "switch_rule switch_block_statement_group",
      try: "try_statement try_with_resources_statement",
      call: "method_invocation object_creation_expression",
      member: "field_access",
      string: "string_literal character_literal",
    },
  },
  tests: {
    isTest: (name, marks, node) =>
      /@(?:[\w.]+\.)?(?:\w*Test|TestFactory|TestTemplate|Property|Theory)\b/.test(marks) ||
      (name.startsWith("test") &&
        !!node.parent?.parent?.childForFieldName("superclass")?.text.endsWith("TestCase")),
    opener: /^\s*@Test$/,
    assertion: /^(?:[A-Z]\w*\.|org\.[\w.]+\.)?(?:assert\w*|verify|fail)\(/,
    failure: /throw new /,
    skip: /@(?:[\w.]+\.)?(?:Disabled\w*|Ignore|Enabled\w+)|\b(?:assume(?:True|False|That|NotNull)|assumingThat|Assumptions\.abort)\(|enabled=false|\bSystem\.exit\(0\)/,
    conditionalSkip: /abled(?:On|If|For|In)|^assum(?!eTrue\(false)/,
    mock: /\b(?:mock|mockStatic|spy|doReturn)\(|\.thenReturn\(/,
    hook: /@(?:Before|After|Rule|Mock|Register)|\bset[uU]p\(/,
  },
  shortcuts: {
    suppression:
      /@Suppress(?:FB)?Warnings\b(?:\([^"]{0,20}("[^)}]*"))?|\/\/ ?(?:NOSONAR|NOPMD|CHECKSTYLE: ?OFF)/,
    runnerDetection:
      /\b(?:[sS]tackTrace\(|getClassName|forName|getProperty).{0,80}(?:junit|surefire|testng|"[tT]est")/,
    equality: "equals",
  },
  settings: {
    files:
      /(?:^|\/)(?:pom\.xml|maven\.config|testng\.xml|(?:junit-platform|gradle)\.properties|(?:build|settings)\.gradle(?:\.kts)?)$/,
    runners: /surefire|failsafe|testng|junit|jacoco|maven\.config|skipTests/,
    linters: /checkstyle|spotbugs|\bpmd\b|compilerArg|failOnWarning/,
    masking:
      /(?:skipTests|test\.skip|skipExec|testFailureIgnore|failure\.ignore|ignoreFailures|configuration\.skip)\b(?!=false|=\$)|--fail-never|-x test\b/,
    lenient: /\.skip=true/,
    strict: /\.failOn\w+=true|-Werror/,
  },
  mutation: {
    wrongValue: (code, type) => wrongScalar(code, type) ?? wrongValue(code, type),
    remove: (code) => `{ if (false) ${code} }`,
    crash: () => "if (true) throw new Error(); ",
    trace: (path) => `new java.io.File(${path}).mkdir(); `,
    quiet:
      /^(?:System\.(?:out|err)\.print|\w+\.printStackTrace|Objects\.requireNonNull\(\w+[^.]*\)$|public (?:static void main|int hashCode)\(|throw new (?:Runtime|IllegalState|UncheckedIO)Exception\((?:.*, )?e\w?\))/,
    crashed: /(?:NullPointer|OutOfBounds|Arithmetic)Exception/,
  },
};
