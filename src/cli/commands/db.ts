import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Command } from "commander";
import { CredenceError } from "../../platform/errors.js";
import { maskSecrets } from "../../platform/secrets.js";
import { copyStore } from "../../platform/store/copy.js";
import { isPostgresUrl, localStorePath, openStore, storeLocation } from "../../platform/store/open.js";
import { action, type Io } from "../io.js";
import { examples } from "../options.js";
import { table } from "../style.js";

function locate(name: string): string {
  if (name === "local") return localStorePath();
  if (name.includes("://") && !isPostgresUrl(name)) {
    throw new CredenceError(
      "bad-usage",
      "A store is `local`, a file, or an address such as postgres://user@host/database.",
    );
  }
  return isPostgresUrl(name) ? name : resolve(name);
}

/** With no names: local to the team's. With one: the store in use to that one. */
function endsOf(first: string | undefined, second: string | undefined): [from: string, to: string] {
  if (first && second) return [locate(first), locate(second)];
  const current = storeLocation();
  return first && locate(first) !== current ? [current, locate(first)] : [localStorePath(), current];
}

async function copy(io: Io, first: string | undefined, second: string | undefined): Promise<void> {
  const [from, to] = endsOf(first, second);
  if (from === to)
    throw new CredenceError(
      "bad-usage",
      "The source and the target are one store. Name a target, or set CREDENCE_DATABASE_URL.",
    );
  if (!isPostgresUrl(from) && !existsSync(from))
    throw new CredenceError("file-not-found", `There is no store at ${from}. Check the path.`);
  const source = await openStore(from);
  try {
    const target = await openStore(to);
    const rows = await copyStore(source, target, io).finally(() => target.close());
    const result = { from: maskSecrets(from), to: maskSecrets(to), rows };
    io.result(
      result,
      () =>
        `Copied ${result.from} to ${result.to}.\n${table(
          Object.entries(rows).map(([name, count]) => [name, `${count}`]),
          "  ",
        )}`,
    );
  } finally {
    await source.close();
  }
}

export function define(command: Command): void {
  const help = examples(
    "credence db copy                       # the local store to CREDENCE_DATABASE_URL",
    "credence db copy backup.db             # the store in use to a new file",
    "credence db copy backup.db local       # a backup to an empty local store",
  );
  command.addHelpText("after", help);
  command
    .command("copy [from] [to]")
    .description(
      "Copy a whole store into an empty one. A store is `local`, a SQLite file or a PostgreSQL address.",
    )
    .addHelpText("after", help)
    .action(action(copy));
}
