import { table, text } from "../data.js";
import type { Source } from "../source.js";

/** The scripts of a package.json, as other recipes call them. Its `test` script is a guess in its own right. */
export const packageScripts: Source = {
  files: /^package\.json$/,
  read: (json) => ({
    steps: [],
    follow([program = "", ...args]) {
      if (!/^(npm|pnpm|yarn|bun)$/.test(program)) return undefined;
      const name = args.find((word) => !/^(-.*|run|run-script)$/.test(word)) ?? "";
      const run = text(table(JSON.parse(json), "scripts")[name]);
      return run ? [{ run }] : undefined;
    },
  }),
};
