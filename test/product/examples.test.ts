// Runs each console block that follows `<!-- example: SHOP -->` in the manual. `vitest -u` writes what it printed.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { findProgram, runShell } from "../../src/platform/process.js";
import { readEdits } from "../../src/verify/oracles/diff/edit.js";
import { needs } from "../support/needs.js";
import { BIN, GIT_ENV, ROOT, tempFolder } from "../support/project.js";
import { PYTHON_SHOPS, SHOPS } from "./shops.js";

const EXAMPLE = /(?<=^<!-- example: ([\w-]+) -->\n```console\n).*?(?=^```$)/gms;
const read = (page: string) => readFileSync(join(ROOT, page), "utf8");
const pages = ["README.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)].filter(
  (page) => page.endsWith(".md") && read(page).match(EXAMPLE),
);

/** Only these are on the path, so that an example is the same whatever else is installed. */
const bin = tempFolder("bin");
for (const name of ["sh", "git", "cat", "echo"]) symlinkSync(findProgram(name) ?? name, join(bin, name));
// A version manager's stand-in would need the user's own path.
if (findProgram("python3"))
  symlinkSync(
    execFileSync("python3", ["-c", "import sys; print(sys.executable, end='')"]),
    join(bin, "python3"),
  );
symlinkSync(process.execPath, join(bin, "node"));
writeFileSync(join(bin, "credence"), `#!/bin/sh\nexec node '${BIN}' "$@"\n`, { mode: 0o755 });

async function print(shop: string, block: string) {
  const home = tempFolder("home");
  const cwd = SHOPS[shop](home);
  let printed = "";
  for (const [line, command] of block.matchAll(/^\$ (.*)/gm)) {
    const { stdout } = await runShell(
      `{ ${command}; } 2>"$HOME/errors" || [ $? != 2 ] || while read -r line; do echo "$line"; done <"$HOME/errors"`,
      {
        cwd,
        env: { ...GIT_ENV, HOME: home, PATH: bin },
        timeoutMs: 120_000,
      },
    );
    printed += `${printed && "\n"}${line}\n${stdout}`;
  }
  return printed
    .replaceAll(cwd, "~/shop")
    .replaceAll(home, "~")
    .replace(/ \([\d.]+ m?s\)| +$/gm, "")
    .replace(/\b([a-z]{2,4})_[a-z\d]{10}\b/g, "$1_7k2m9x4q1b");
}

/** `…` in the manual stands for any text. */
function fits(block: string, printed: string) {
  const parts = block.split(/\s*…\s*/).map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return new RegExp(`^${parts.join(".*")}$`, "s").test(printed);
}

it.for(pages)("%s shows what its commands print", async (page, context) => {
  const text = read(page);
  const blocks: string[] = [];
  for (const [block, shop] of text.matchAll(EXAMPLE)) {
    if (PYTHON_SHOPS.includes(shop)) needs(context, "python3");
    const printed = await print(shop, block);
    blocks.push(fits(block, printed) ? block : printed);
  }
  await expect(text.replace(EXAMPLE, () => blocks.shift())).toMatchFileSnapshot(join(ROOT, page));
});

it("has a rule in the architecture page that passes its own cases", async () => {
  const [, code] = /```ts\n(\/\/ src\/verify\/oracles\/diff\/rules\/.*?)```/s.exec(
    read("docs/architecture.md"),
  );
  const file = join(tempFolder(), "rule.ts");
  writeFileSync(
    file,
    code.replace(/from "\.\.\/(\w+)\.js"/g, `from "${ROOT}/src/verify/oracles/diff/$1.ts"`),
  );
  const { debuggerLeft, cases } = await import(file);

  for (const [path, before, after, expected] of cases) {
    const edits = await readEdits([{ path, oldPath: path, status: "modified", before, after }], []);
    const found = await debuggerLeft.inspect({ edits });
    expect(found.map(({ severity, line }) => `${severity}:${line}`)).toEqual(expected ? [expected] : []);
  }
});
