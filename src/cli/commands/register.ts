import { existsSync, realpathSync } from "node:fs";
import { basename, extname, join, resolve } from "node:path";
import { Argument, type Command } from "commander";
import { configRoot } from "../../platform/config/config.js";
import { CredenceError } from "../../platform/errors.js";
import { unreadable } from "../../platform/files.js";
import { nameFrom } from "../../server/names.js";
import {
  addOffer,
  listOffers,
  OFFER_KINDS,
  type Offer,
  type OfferKind,
  removeOffer,
} from "../../server/registry.js";
import { action, type Io } from "../io.js";
import { examples } from "../options.js";
import { style, table } from "../style.js";

const EXAMPLES = {
  project: "credence register project ../shop",
  chart: "credence register chart charts/fix.yaml --project ../shop",
  kb: "credence register kb papers",
  remove: "credence register remove chart fix",
};

function existing(io: Io, path: string): string {
  try {
    return realpathSync(resolve(io.cwd, path));
  } catch (cause) {
    throw unreadable(path, cause);
  }
}

async function offer(io: Io, given: Offer): Promise<void> {
  io.result(
    await addOffer(await io.store(), given),
    () => `The API now offers the ${given.kind} "${given.name}".`,
  );
}

export function define(command: Command): void {
  const add = (name: keyof typeof EXAMPLES, description: string): Command =>
    command.command(name).description(description).addHelpText("after", examples(EXAMPLES[name]));
  command.addHelpText("after", examples(...Object.values(EXAMPLES)));
  command
    .command("list", { isDefault: true })
    .description("List what is registered.")
    .addHelpText("after", examples("credence register list"))
    .action(
      action(async (io) => {
        const offers = await listOffers(await io.store());
        io.result(offers, () =>
          offers.length === 0
            ? "Nothing is registered. A server offers the repository that it starts in, and every knowledge base."
            : table(offers.map(({ kind, name, path }) => [kind, name, style.dim(path ?? "")])),
        );
      }),
    );
  add("project", "Let callers verify a repository, which runs its checks.")
    .argument("[folder]", "a folder in the repository", ".")
    .option("--name <name>", "what callers call it (default: the folder's name)")
    .action(
      action(async (io, folder: string, options: { name?: string }) => {
        const path = configRoot(existing(io, folder));
        if (!existsSync(join(path, ".git"))) {
          throw new CredenceError(
            "not-a-repository",
            `${folder} is not in a git repository. Name one that is.`,
          );
        }
        await offer(io, {
          kind: "project",
          name: options.name ?? nameFrom(basename(path)),
          path,
          folder: null,
        });
      }),
    );
  add("chart", "Let callers start an org chart, with inputs of their choice.")
    .argument("<file>", "the chart")
    .option("--name <name>", "what callers call it (default: the file's name)")
    .option("--project <folder>", "where it runs", ".")
    .action(
      action(async (io, file: string, options: { name?: string; project: string }) => {
        const path = existing(io, file);
        const name = options.name ?? nameFrom(basename(path, extname(path)));
        const folder = existing(io, options.project);
        const { validateChart } = await import("../../workflow/runs.js");
        for (const warning of (await validateChart(path, folder)).warnings) io.warn(warning);
        await offer(io, { kind: "chart", name, path, folder });
      }),
    );
  add("kb", "Offer a knowledge base. Once any is registered, the others and their maps are hidden.")
    .argument("<name>", "the knowledge base")
    .action(action((io, name: string) => offer(io, { kind: "kb", name, path: null, folder: null })));
  add("remove", "Stop offering something. Nothing is deleted.")
    .addArgument(new Argument("<kind>").choices(OFFER_KINDS))
    .argument("<name>")
    .action(
      action(async (io, kind: OfferKind, name: string) => {
        await removeOffer(await io.store(), kind, name);
        io.result({ kind, name }, () => `The ${kind} "${name}" is no longer registered.`);
      }),
    );
}
