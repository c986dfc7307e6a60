// npm run bench -- [NAME...] [--write]
// Each NAME.bench.ts exports a function that measures and returns its section of docs/benchmarks.md.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setCertificatesAside } from "../test/support/certificates.js";
import { GIT_ENV, ROOT, tempFolder } from "../test/support/project.js";

const args = process.argv.slice(2);
const all = readdirSync(import.meta.dirname).flatMap((file) => file.match(/^(.+)\.bench\.ts$/)?.[1] ?? []);
const asked = args.filter((arg) => !arg.startsWith("--"));
const unknown = asked.filter((name) => !all.includes(name));
if (unknown.length > 0) {
  console.error(`No benchmark is named ${unknown.join(", ")}. There are: ${all.join(", ")}.`);
  process.exit(2);
}

const results = join(ROOT, ".cache/bench");
const page = join(ROOT, "docs/benchmarks.md");
const scratch = tempFolder("bench");
mkdirSync(results, { recursive: true });
Object.assign(process.env, GIT_ENV, { TMPDIR: scratch });
setCertificatesAside();

/** Replaces the benchmark's section, or adds it at the end. */
function publish(name: string, section: string): void {
  const [open, close] = [`<!-- ${name} -->`, `<!-- /${name} -->`];
  const text = existsSync(page) ? readFileSync(page, "utf8") : "# Benchmarks\n";
  const block = `${open}\n${section.trim()}\n${close}`;
  const start = text.indexOf(open);
  const end = text.indexOf(close) + close.length;
  writeFileSync(page, start === -1 ? `${text}\n${block}\n` : text.slice(0, start) + block + text.slice(end));
  execFileSync(join(ROOT, "node_modules/.bin/biome"), ["format", "--write", page], { cwd: ROOT });
}

try {
  for (const name of asked.length > 0 ? asked : all) {
    const saved = join(results, `${name}.md`);
    // --saved takes the last result on this machine instead of measuring again.
    if (!args.includes("--saved")) {
      process.env.CREDENCE_HOME = tempFolder("home");
      const { default: measure } = await import(`./${name}.bench.ts`);
      writeFileSync(saved, await measure());
    }
    const section = readFileSync(saved, "utf8");
    console.log(section);
    if (args.includes("--write")) publish(name, section);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
