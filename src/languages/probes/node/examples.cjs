// Runs the steps of a task's examples in one scope, and logs what each gives.
const { spawnSync } = require("node:child_process");
const { createRequire, register } = require("node:module");
const { basename, dirname, join, parse } = require("node:path");
const { pathToFileURL } = require("node:url");
const { format, isDeepStrictEqual } = require("node:util");
const { Script, runInThisContext } = require("node:vm");
const { plan, root, log, shown, steady, installGuard, attempt } = require("./common.cjs");

const MAX_NAMES = 12;
const TYPESCRIPT = /\.[cm]?tsx?$/;
const modules = new Map();
const guardedly = (work) => new Promise((done) => attempt(work, plan.limits.stepMs, done));

async function loadFrom(folder, specifier) {
  const require = createRequire(join(folder, "example.js"));
  const { status, value } = await guardedly(async () => {
    try {
      return require(specifier);
    } catch {
      const path = /^[./]/.test(specifier) ? join(folder, specifier) : require.resolve(specifier);
      return import(pathToFileURL(path).href);
    }
  });
  return status === "returned" ? value : undefined;
}

/** A report's author may have stood in any folder, or have had the project installed by its name. */
async function load(specifier) {
  const { name } = (await loadFrom(root, "./package.json")) ?? {};
  const own = `${specifier}/`.startsWith(`${name}/`)
    ? [`./${specifier.slice(name.length + 1)}`, "./src/index"]
    : [];
  for (const each of [specifier, ...own, specifier.replace(/^(\.\.\/)+/, "./")])
    for (const folder of [root, ...plan.sources.map((path) => join(root, dirname(path)))]) {
      const found = await loadFrom(folder, each);
      if (found) return found;
    }
}

/** Reports leave their imports out. */
async function provide(name) {
  const pattern = `export.*[ .{]${name}([^A-Za-z0-9_]|$)`;
  const { stdout } = spawnSync("git", ["grep", "-lE", pattern, "--", "*.js", "*.[cm]js", "*.ts"], {
    encoding: "utf8",
  });
  const others = (stdout ?? "").split("\n").filter((path) => path && !/test|spec/.test(path));
  for (const path of [...plan.sources, ...others.slice(0, 3)]) {
    const found = await loadFrom(root, `./${path}`);
    const whole = found?.default ?? found;
    const isNamed = [whole?.name, parse(path).name, basename(dirname(path))].includes(name);
    globalThis[name] = found?.[name] ?? (isNamed ? whole : undefined);
    if (globalThis[name] !== undefined) return true;
  }
  if (name === "assert") globalThis.assert = require("node:assert");
  else delete globalThis[name];
  return name in globalThis;
}

/** As an async function whose declarations are global, and which gives the value of an expression. */
function compile(code) {
  const body = code
    .replace(/^import\s+([^"']+?)\s+from\s*(["'].+?["']);?/gm, (_all, names, from) => {
      const [, whole, parts] = /^(?:\* as )?([\w$]+)?[\s,]*(\{.*\})?/s.exec(names);
      const main = `${whole} = require(${from})${names.startsWith("*") ? "" : `.default ?? require(${from})`};`;
      return `${whole ? main : ""}${parts ? `(${parts.replaceAll(" as ", ": ")} = require(${from}));` : ""}`;
    })
    .replace(/^(?:const|let|var)\s+([\w$]+):[^=]+=/gm, "$1 =")
    .replace(/^(?:const|let|var)\s+(?=\{)/gm, "0, ")
    .replace(/^(?:const|let|var)\s+/gm, "")
    .replace(/^(?:async )?(?:function\*?|class) ([\w$]+)/gm, "$1 = $&");
  const made = (text) =>
    new Script(`(async () => {${text}\n})`, { filename: plan.example }).runInThisContext();
  try {
    return made(`return (${body.replace(/;\s*(\/\/.*)?$/, "")}\n)`);
  } catch {
    return made(body);
  }
}

function equals(value, text) {
  try {
    const stated = runInThisContext(`(${text}\n)`, { timeout: 1000 });
    return typeof stated === "function" ? Object(value) instanceof stated : isDeepStrictEqual(stated, value);
  } catch {
    return false;
  }
}

async function run({ code, values }) {
  for (const [, specifier] of code.matchAll(/(?:\bfrom\s*|\brequire\()["'](.+?)["']/g)) {
    modules.set(specifier, modules.get(specifier) ?? (await load(specifier)));
    if (!modules.get(specifier)) return { status: "unusable", text: `${specifier} cannot be loaded` };
  }
  const work = compile(code);
  for (let left = MAX_NAMES; ; left--) {
    const printed = [];
    console.log = (...args) => void printed.push(args);
    const { value, hasRefused, ...outcome } = await guardedly(work);
    if (hasRefused)
      return { status: "unusable", text: "it starts a program, uses the network or writes outside the copy" };
    if (outcome.status === "returned") {
      const isPrinted = value === undefined && printed.length > 0;
      const text = isPrinted ? steady(printed.map((args) => format(...args)).join("\n")) : shown(value);
      const result = isPrinted ? printed[0][0] : value;
      return { ...outcome, text, equals: values.filter((each) => each === result || equals(result, each)) };
    }
    const missing = outcome.error === "ReferenceError" && !outcome.file && outcome.text.split(" ")[0];
    if (!missing) return outcome;
    if (left === 0 || !(await provide(missing))) return { ...outcome, status: "unusable" };
  }
}

async function main() {
  if (plan.sources.some((path) => TYPESCRIPT.test(path)))
    register?.("./typescript-hooks.mjs", pathToFileURL(__filename));
  installGuard([root, plan.temporary]);
  globalThis.require = (specifier) => modules.get(specifier);
  for (const event of ["unhandledRejection", "uncaughtException"]) process.on(event, () => {});
  for (const [id, step] of plan.steps.entries()) {
    const outcome = await run(step).catch(({ message }) => ({ status: "unusable", text: message }));
    if (!plan.isWatching) log({ id, ...outcome });
  }
  process.exit();
}

void main();
