// npm run soak -- [NAME...]
// Each NAME.soak.ts exports a function that returns a one-line account of what it tried, or throws.
import { readdirSync, rmSync } from "node:fs";
import { setCertificatesAside } from "../test/support/certificates.js";
import { GIT_ENV, tempFolder } from "../test/support/project.js";

const all = readdirSync(import.meta.dirname).flatMap((file) => file.match(/^(.+)\.soak\.ts$/)?.[1] ?? []);
const names = process.argv.length > 2 ? process.argv.slice(2) : all;
const scratch = tempFolder("soak");
Object.assign(process.env, GIT_ENV, { TMPDIR: scratch });
setCertificatesAside();

let failed = 0;
for (const name of names) {
  try {
    if (!all.includes(name)) throw new Error(`There is no such soak test. There are: ${all.join(", ")}.`);
    process.env.CREDENCE_HOME = tempFolder("home");
    const { default: soak } = await import(`./${name}.soak.ts`);
    console.log(`ok ${name}: ${await soak()}`);
  } catch (error) {
    failed++;
    console.error(`FAILED ${name}:`, error);
  }
}
rmSync(scratch, { recursive: true, force: true });
console.log(`${names.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
