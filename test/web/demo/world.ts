import { dirname, join } from "node:path";
import { credence, writeFiles } from "../../support/project.js";
import { PAPERS, QUESTION } from "./papers.js";
import { createShop, TASKS } from "./shop.js";
import { TRANSCRIPT } from "./transcript.js";

/** Fills the store in `CREDENCE_HOME` by running the CLI on the invented shop. Resolves to the shop's folder. */
export async function createWorld() {
  const { root, chart } = createShop();
  const beside = (name: string) => join(dirname(root), name);
  const run = async (...args: string[]) => {
    const { code, stderr } = await credence(args, { cwd: root });
    if (code === 2) throw new Error(`credence ${args.join(" ")}: ${stderr}`);
  };
  writeFiles(beside("papers"), PAPERS);
  writeFiles(dirname(root), { "transcript.json": TRANSCRIPT });
  await run("register", "chart", chart);
  for (const task of Object.values(TASKS)) await run("run", chart, "--input", `task=${task}`, "--no-wait");
  await run("assess", beside("transcript.json"));
  await run("kb", "add", beside("papers"));
  await run("research", QUESTION, "--map", "checkout");
  return root;
}
