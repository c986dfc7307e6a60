import type { Node } from "web-tree-sitter";

/** Its `startIndex` and `endIndex` are offsets into the JavaScript string. */
export type SyntaxNode = Node;

/** What a path says about its file. Each pattern is tried on the whole path, which uses `/`. */
export interface Paths {
  /** Files of this language that hold tests or serve only them, outside the usual test folders. */
  test: RegExp;
  /** Product code, whatever else its path looks like. */
  product?: RegExp;
  /** Files that a test runner loads, or prefers to the real thing, without being asked. */
  autoloaded?: RegExp;
  /** Code that builds, configures or starts the product, and is no part of it. */
  tooling?: RegExp;
  /** What its tools write or fetch. */
  generated?: RegExp;
}

/** The project's files, indexed for resolving imports. */
export interface ProjectFiles {
  has(path: string): boolean;
  /** The files whose path is `suffix`, or ends in `/` and `suffix`. */
  endingIn(suffix: string): string[];
  /** The files directly in a folder. The root is `.`. */
  inFolder(folder: string): string[];
  /** The project's own packages in the importing file's language. */
  packages: readonly Package[];
}

export interface Package {
  /** What other code imports it by. */
  name: string;
  folder: string;
  /** The files that its manifest names as its way in, relative to the folder. */
  entries?: string[];
}

export interface Imports {
  /** What a file imports, as it is written. It must not parse, since it runs on every file of a project. */
  read(text: string): string[];
  /** The paths that an import may stand for. Those that do not exist are dropped afterwards. */
  resolve(specifier: string, from: string, project: ProjectFiles): string[];
  /** The paths that are loaded along with a file, though it does not name them. */
  implied?(from: string, project: ProjectFiles): string[];
  /** The file that makes its folder a package. `read` may throw. */
  manifest?: { file: string; read(text: string): Omit<Package, "folder"> };
}

/** The parts that a node can play. `define.ts` says what each means. */
export type Role =
  | "function"
  | "class"
  | "variable"
  | "import"
  | "mark"
  | "typing"
  | "block"
  | "statement"
  | "assertion"
  | "if"
  | "ternary"
  | "else"
  | "loop"
  | "case"
  | "try"
  | "catch"
  | "return"
  | "throw"
  | "jump"
  | "call"
  | "member"
  | "binary"
  | "effect"
  | "parentheses"
  | "list"
  | "entry"
  | "string"
  | "interpolation";

/** The children that are asked for by name. A call's `block` is code that follows its arguments. */
export type Field =
  | "name"
  | "parameters"
  | "type"
  | "body"
  | "initializer"
  | "condition"
  | "consequence"
  | "alternative"
  | "function"
  | "arguments"
  | "block"
  | "object"
  | "operator"
  | "value";

export interface Syntax {
  /** For each role, the grammar's node types, apart by spaces. */
  roles: Readonly<Record<Role, string>>;
  /** Finds a child that the grammar has under another name, or none. The grammar's own field is the fallback. */
  fields?: Partial<Record<Field, (node: SyntaxNode) => SyntaxNode | null | undefined>>;
  /** Comments that are obeyed, and so count as code. */
  directive?: RegExp;
  /** What goes before a condition to fix its value, where that is not `true ||` and `false &&`. */
  always?: string;
  never?: string;
}

/** A test that is neither a plain function nor a call with a block, such as one that a macro declares. */
export interface Declaration {
  /** As its runner reports it. */
  name: string;
  /** In place of the classes around it. */
  suites?: string[];
  marks: SyntaxNode[];
  body: SyntaxNode | null;
}

/**
 * What tests look like. Unless a pattern says otherwise, it is tried on code without comments or needless
 * spaces, with its strings emptied to `""`, and with each mark and each test's body on a line of its own.
 */
export interface Tests {
  /** Whether a function is a test. The classes around it are its suites. `marks` is the text of its own. */
  isTest?(name: string, marks: string, node: SyntaxNode): boolean;
  /** What is called, as written, to declare a test or a suite with a title and a block. */
  calls?: { test: RegExp; suite: RegExp };
  /** Is asked of each function and call before the two above. */
  declaration?(node: SyntaxNode): Declaration | undefined;
  /** The line that begins a plain test. Changes that only add such tests are then not parsed. */
  opener?: RegExp;
  /** A test file that runs a shell line in the folder `root`, given from its own, in the style of the test file `like`. */
  ofCommand?(command: { title: string; line: string; root: string }, like: string): string;
  /** A mark, as written, on tests that live in a file of the product. */
  inline?: RegExp;
  /** A second test of the same name silently replaces the first. */
  redefinable?: boolean;
  /** The start, as written, of a call that asserts. Helpers named like `checkTotal` count in any language. */
  assertion: RegExp;
  /** What reports a failure, as written. An `if` around it is an assertion. */
  failure: RegExp;
  /** Keeps a test from running, or lets it fail. */
  skip: RegExp;
  /** The start of a skip that leaves the test running somewhere, or is part of a plan. */
  conditionalSkip?: RegExp;
  focus?: RegExp;
  mock?: RegExp;
  /** Hides a failure, other than with `try`. */
  swallow?: RegExp;
  /** What a runner calls, or obeys, by its name alone. */
  hook?: RegExp;
  /** Examples in documentation that run: a line of one, what all changed lines must be, and what stops it running. */
  examples?: { line: RegExp; within: RegExp; skip: RegExp };
}

/** What cut corners look like in the product. Each pattern is tried on code as it is written. */
export interface Shortcuts {
  /** Switches a linter or a type checker off. The first group that matches lists the rules that it names. */
  suppression: RegExp;
  /** Asks whether tests are running. The match must begin outside strings. */
  runnerDetection: RegExp;
  /** The name of the method that says whether two values are equal. */
  equality?: string;
}

/** The settings of the language's tools. A setting is matched as `a.b.key=value`, and a command as it is. */
export interface Settings {
  /** The paths of files, in any format, that say which tests, lints and type checks run. */
  files: RegExp;
  /** The names of its test runners and of its linters and type checkers, in a path, a key or a command. */
  runners: RegExp;
  linters: RegExp;
  /** With this, no failure of a test can show. */
  masking?: RegExp;
  /** A check allows more once it has `lenient`, or no longer has `strict`. */
  lenient?: RegExp;
  strict?: RegExp;
}

/** How to break code on purpose. What does not parse or compile is thrown away, so a guess is safe. */
export interface Mutation {
  /** What stands for no value. Only a language that runs without being compiled has it. */
  nothing?: string;
  /**
   * Code for a wrong value of the right type in place of `code`. A test that checks only for a crash, a type
   * or "not empty" lets that through, which a null would hide. `type` is the declared one, or empty.
   */
  wrongValue(code: string, type: string): string | null;
  /** A statement that does nothing, in place of `code`. */
  remove(code: string): string;
  /** A statement that throws, with what parts it from the next. `indent` is the text before that on its line. */
  crash(indent: string): string;
  /** An expression that throws, if one fits any type. */
  crashValue?: string;
  /** As `crash`, a statement that makes a file or folder at `path`, which is a quoted string. */
  trace(path: string, indent: string): string;
  /** `code`, a function's only expression, with the statement that `trace` gave before it. */
  traceValue?(trace: string, code: string): string;
  /** Gives a file the import that `trace` needs. */
  withTraceImport?(text: string): string;
  /** A function gives the value of its last expression. */
  returnsLast?: boolean;
  /** The first assignment to a name declares it. */
  assignmentDeclares?: boolean;
  /** Of a function's several results, the one that its caller looks at, with its type. */
  mainResult?(returned: SyntaxNode, type: SyntaxNode | null): [value: SyntaxNode, type: string] | null;
  /** Makes a mutated file run though its types are wrong. */
  unchecked?(text: string): string;
  /** The start, as written, of a statement, call, condition, mark or definition that nobody should have to test. */
  quiet: RegExp;
  isQuiet?(node: SyntaxNode): boolean;
  /** In a test's failure, what shows that the code crashed before an assertion could notice anything. */
  crashed: RegExp;
}

/** A function whose calls are wanted. `twins` name others beside it, which a trial may call in its place. */
export interface Watched {
  node: SyntaxNode;
  /** What its calls are logged under. */
  name: string;
  twins: readonly string[];
}

export interface Insertion {
  at: number;
  text: string;
}

/**
 * How to run the language's code for `--deep`. Its two scripts are under `probes/`, whose installed path each
 * function is given. They read the plan that CREDENCE_PLAN names, and `verify/oracles/probe.ts` reads their log.
 */
export interface Probing {
  /** What begins a line that was typed into its interactive shell, and a line that goes on with one. */
  prompt: RegExp;
  continuation: RegExp;
  comment: string;
  /** The command that runs a task's examples. */
  examples(probes: string): string[];
  /** What a watched function needs in its environment. */
  environment(probes: string): Record<string, string>;
  /** What to add to the source, so that the function reports its calls. Empty if it cannot. */
  watch(watched: Watched, probes: string): Insertion[];
  /** A first parameter that stands for the method's object. */
  receiver?: RegExp;
  /** As they are written: each way to say "no value", and false and true. */
  nothings: readonly string[];
  truths: readonly [string, string];
  /** For a type, another that callers use in its place. */
  siblings: Readonly<Record<string, string>>;
}

export interface Language {
  /** As people write it. */
  name: string;
  /** The same for languages whose files import and test each other. */
  family: string;
  /** For each extension of its files, the tree-sitter grammar, as a path under node_modules. */
  grammars: Readonly<Record<string, string>>;
  paths: Paths;
  imports: Imports;
  syntax: Syntax;
  tests: Tests;
  shortcuts: Shortcuts;
  settings: Settings;
  mutation: Mutation;
  probing?: Probing;
}

export interface Source {
  path: string;
  language: Language;
  text: string;
  root: SyntaxNode;
}
