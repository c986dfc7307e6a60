import { posix } from "node:path";
import { beside, captures, grammar } from "./define.js";
import type { Language } from "./language.js";

const isTest = (path: string): boolean => path.endsWith("_test.go");
const isSource = (path: string): boolean => path.endsWith(".go") && !isTest(path);

export const go: Language = {
  id: "go",
  name: "Go",
  family: "Go",
  grammars: grammar("go", "go"),
  paths: { test: /_test\.go$/, settings: /(?:^|\/)\.golangci\.\w+$/, generated: /(?:^|\/)go\.sum$/ },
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
};
