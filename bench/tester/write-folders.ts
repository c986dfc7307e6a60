// npm run build && npx tsx bench/tester/write-folders.ts FOLDER
// Writes what a model needs to answer for each patch of the sample, and nothing that tells whether the patch is right.
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { shellQuote } from "../../src/platform/process.js";
import { setCertificatesAside } from "../../test/support/certificates.js";
import { GIT_ENV, tempFolder } from "../../test/support/project.js";
import { OPTIONS } from "../real/options.js";
import { sh } from "../real/shell.js";
import { verdictWith } from "./ask.js";
import { numberedSample } from "./sample.js";

const README = `# Prompts to answer

Each numbered folder is one change. Look at nothing outside the folder that you answer for.

| Role | Prompt | Working folder | The reply goes to |
|---|---|---|---|
| Tester | \`NN/tester-prompt.md\` | \`NN/repo\`, a throwaway copy in which \`python\` runs through \`sh .credence/try.sh\` | \`NN/tester-reply.json\` |
| Reviewer | \`NN/reviewer-prompt.md\` | \`NN/review\`, to read only: run nothing | \`NN/reviewer-reply.json\` |

A reply is the JSON object that its prompt asks for. Whoever answers for one role must not see the other's files.
`;

const given = process.argv[2];
if (!given || given.startsWith("--")) throw new Error("Name the folder to write to.");
const out = resolve(given);
const home = tempFolder("home");
Object.assign(process.env, GIT_ENV, { CREDENCE_HOME: home });
setCertificatesAside();
mkdirSync(out, { recursive: true });
writeFileSync(join(out, "README.md"), README);

for (const { number, lay } of numberedSample()) {
  const folder = join(out, number);
  if (existsSync(join(folder, "tester-prompt.md"))) continue;
  const { cwd: laid, task } = lay(OPTIONS.work);
  const cwd = join(folder, "repo");
  const [from, to] = [laid, cwd].map(shellQuote);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  sh(
    folder,
    `cp -a ${from} repo && git -C repo remote remove origin
    grep -lI ${from} repo/.venv/bin/* repo/.venv/lib/*/site-packages/*.pth | xargs sed -i s#${from}#${to}#g`,
  );
  // Each agent saves what the product gives it. The script for trying proofs is aimed at the folder that stays.
  const script = `mkdir ${to}/.credence; for f in .credence/*; do sed "s#$PWD#"${to}#g $f > ${to}/$f; done`;
  await verdictWith("reviewer", `cat > ${to}/../reviewer-prompt.md; cp -al . ${to}/../review`, { cwd, task });
  sh(folder, "rm -rf review/.git review/.venv && echo .credence >> repo/.git/info/exclude");
  await verdictWith("tester", `${script}; cat > ${to}/../tester-prompt.md`, { cwd, task });
  console.error(`Wrote ${folder}`);
}
rmSync(home, { recursive: true, force: true });
