import { captures, grammar } from "./define.js";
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

export const java: Language = {
  id: "java",
  name: "Java",
  family: "JVM",
  grammars: grammar("java", "java"),
  paths: {
    test: /(?:Tests?|TestCase|[a-z]IT)\.java$/,
    product: /(?:^|\/)src\/main\//,
    settings:
      /(?:^|\/)(?:pom\.xml|maven\.config|testng\.xml|(?:junit-platform|gradle)\.properties|(?:build|settings)\.gradle(?:\.kts)?)$/,
    generated: /\.class$/,
  },
  imports: {
    read: readImports,
    resolve: (name, _from, project) =>
      ["java", "kt"].flatMap((ending) => project.endingIn(`${name.replaceAll(".", "/")}.${ending}`)),
  },
};
