/** What a path says about its file. Each pattern is tried on the whole path, which uses `/`. */
export interface Paths {
  /** Files of this language that hold tests or serve only them, outside the usual test folders. */
  test: RegExp;
  /** Product code, whatever else its path looks like. */
  product?: RegExp;
  /** Files, in any format, that say which tests, lints and type checks run. */
  settings?: RegExp;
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

export interface Language {
  id: "javascript" | "typescript" | "python" | "go" | "rust" | "java";
  /** As people write it. */
  name: string;
  /** The same for languages whose files import and test each other. */
  family: string;
  /** For each extension of its files, the tree-sitter grammar, as a path under node_modules. */
  grammars: Readonly<Record<string, string>>;
  paths: Paths;
  imports: Imports;
}
