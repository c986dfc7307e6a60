import { execFileSync } from "node:child_process";
import { utimesSync } from "node:fs";
import { join } from "node:path";
import { BIN, createRepo, git } from "../test/support/project.js";
import { interleaved, markdownTable } from "./measure.js";

const ROUNDS = 31;
const ANSWER = `The total is computed in \`src/total.js\`. It sums the line items, then applies the discount and rounds half up.

- Discounts come from \`rates.js\`, which might be worth caching.
- If a line has no price, the function throws.

Let me know if you want more detail.`;

async function measure(files: number): Promise<string[]> {
  const paths = Array.from({ length: files }, (_, n) => `src/${n % 100}/file-${n}.js`);
  const cwd = createRepo(Object.fromEntries(paths.map((path) => [path, `export default "${path}";\n`])));
  // Git rereads files that are as new as its index, which those of a real checkout are not.
  for (const path of paths) utimesSync(join(cwd, path), 1e9, 1e9);
  git(cwd, "update-index", "--refresh");
  const node = (args: string[], input = ""): string =>
    execFileSync(process.execPath, args, { cwd, input, encoding: "utf8" });
  node([BIN, "trust"]);
  let turn = 0;
  const hook = (fields: object): void => {
    const said = node(
      [BIN, "hook", "claude"],
      JSON.stringify({ session_id: "bench", prompt_id: `p${turn}`, cwd, ...fields }),
    );
    if (said) throw new Error(`A quiet turn was not silent: ${said}`);
  };
  const { baseline, prompt, stop } = await interleaved(
    {
      baseline: () => {
        turn++;
        node(["-e", "0"]);
      },
      prompt: () => hook({ hook_event_name: "UserPromptSubmit", prompt: "How is the total computed?" }),
      stop: () => hook({ hook_event_name: "Stop", stop_hook_active: false, last_assistant_message: ANSWER }),
    },
    ROUNDS,
  );
  const cell = (ms: number): string => `${(ms / baseline).toFixed(2)}× (${Math.round(ms)} ms)`;
  return [files.toLocaleString("en"), `${Math.round(baseline)} ms`, cell(stop), cell(prompt)];
}

export default async function hookSpeed(): Promise<string> {
  const rows = [await measure(100), await measure(10_000)];
  return `## The hook on a turn that changed nothing

The target is at most 2.5 times \`node -e 0\` for \`credence hook\` at the end of such a turn. The host also calls the hook once at the prompt, which is shown beside it.

${markdownTable(["Files in the repository", "`node -e 0`", "End of the turn", "At the prompt"], rows)}

Each figure is the median of ${ROUNDS} interleaved runs of the built program, with Claude Code's payloads, in a trusted repository. It includes taking a snapshot of the working tree and reading the agent's answer for claims.
`;
}
