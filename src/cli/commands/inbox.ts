import type { Command } from "commander";
import { assertUser } from "../../hosts/user-only.js";
import { CredenceError } from "../../platform/errors.js";
import { userName } from "../../platform/user.js";
import { answerItem, getItem, listItems } from "../../records/inbox.js";
import type { AnswerKind } from "../../records/inbox-item.js";
import { renderInbox, renderItem } from "../inbox-view.js";
import { action, type Io } from "../io.js";
import { examples, wholeNumber } from "../options.js";

const ANSWERS: Readonly<Record<AnswerKind, readonly [summary: string, example: string]>> = {
  approve: ["Accept the work, exactly as it stands", ""],
  reject: ["Refuse the work", ' "The expected value is wrong"'],
  guide: ["Send the agent back with your words", ' "Round half up, as the invoice does"'],
};

async function answer(io: Io, kind: AnswerKind, id: string, words: string[]): Promise<void> {
  if (process.env.CREDENCE_DRIVEN)
    throw new CredenceError(
      "user-only",
      "Only a person can answer the inbox. Run this in a terminal of your own.",
    );
  await assertUser(io.cwd, "answer the inbox");
  const db = await io.store();
  const item = await answerItem(db, id, { kind, text: words.join(" "), by: userName() });
  const { notifyAnswered } = await import("../../workflow/runs.js");
  const next = {
    none: "",
    continues: `\n${item.run} goes on.`,
    "needs-resume": `\nTo go on: credence resume ${item.run}`,
  }[await notifyAnswered(db, item)];
  io.result(item, () => `${id} is ${item.status}.${next}`);
}

export function define(command: Command): void {
  command.addHelpText(
    "after",
    examples("credence inbox", "credence inbox show ask_7k2m9x4qab", "credence inbox approve ask_7k2m9x4qab"),
  );
  command
    .command("list", { isDefault: true })
    .description("List the open items, most urgent first")
    .allowExcessArguments(false)
    .option("--all", "include answered and closed items")
    .option("--run <id>", "only the items of this run")
    .option("--search <words>", "only items with these words in their task, reason, project or answer")
    .option("--limit <n>", "show at most this many", wholeNumber(1))
    .addHelpText("after", examples("credence inbox --all --limit 20"))
    .action(
      action(
        async (
          io,
          { all, run, search, limit }: { all?: boolean; run?: string; search?: string; limit?: number },
        ) => {
          const items = await listItems(await io.store(), {
            status: all ? "all" : "open",
            run,
            text: search,
            limit,
          });
          io.result(items, () => renderInbox(items));
        },
      ),
    );
  command
    .command("show <id>")
    .description("Show the reason, the evidence, what was tried and the diff")
    .option("--full", "show all of a long diff")
    .addHelpText("after", examples("credence inbox show ask_7k2m9x4qab"))
    .action(
      action(async (io, id: string, { full = false }: { full?: boolean }) => {
        const item = await getItem(await io.store(), id);
        io.result(item, () => renderItem(item, full));
      }),
    );
  for (const [kind, [summary, example]] of Object.entries(ANSWERS)) {
    command
      .command(`${kind} <id> [text...]`)
      .description(summary)
      .addHelpText("after", examples(`credence inbox ${kind} ask_7k2m9x4qab${example}`))
      .action(action((io, id: string, words: string[]) => answer(io, kind as AnswerKind, id, words)));
  }
}
