import { posix } from "node:path";
import { beside, captures, foldersAbove, grammar } from "./define.js";
import type { Language } from "./language.js";

export const rust: Language = {
  id: "rust",
  name: "Rust",
  family: "Rust",
  grammars: grammar("rust", "rs"),
  paths: {
    test: /(?:^|[/_])tests?\.rs$/,
    settings: /(?:^|\/)(?:(?:Cargo|\.?clippy|nextest)\.toml|\.cargo\/config(?:\.toml)?)$/,
  },
  imports: {
    // A crate is compiled whole, so its modules and the first name of each path are enough.
    read: (text) => captures(text, /\bmod (\w+);|(?<![\w:])([a-z]\w*)::/g),
    resolve(name, from, { packages }) {
      const crates = packages.filter((crate) =>
        name === "crate" || name === "super"
          ? foldersAbove(from).includes(crate.folder)
          : crate.name === name,
      );
      const modules = [beside(from, name), `${from.slice(0, -".rs".length)}/${name}`];
      return [
        ...crates.flatMap(({ folder }) =>
          ["src/lib.rs", "src/main.rs"].map((root) => posix.join(folder, root)),
        ),
        ...modules.flatMap((module) => [`${module}.rs`, `${module}/mod.rs`]),
      ];
    },
    manifest: {
      file: "Cargo.toml",
      read: (text) => ({ name: captures(text, /^name ?= ?"(.+)"/gm)[0]?.replaceAll("-", "_") ?? "" }),
    },
  },
};
