// What both probes share: the plan, the log, the words for an outcome, and a guard against accidents.
const { AsyncLocalStorage } = require("node:async_hooks");
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const { dirname, resolve } = require("node:path");
const { fileURLToPath } = require("node:url");
const { inspect } = require("node:util");
const { Script } = require("node:vm");

const { openSync, writeSync, readFileSync, realpathSync, existsSync } = fs;
const { setTimeout, clearTimeout, performance } = globalThis;
const plan = JSON.parse(readFileSync(process.env.CREDENCE_PLAN, "utf8"));
const root = `${realpathSync(plan.root)}/`;
const MAX_TEXT = 2000;

const logFile = openSync(plan.log, "a");
const log = (entry) => writeSync(logFile, `${JSON.stringify(entry)}\n`);
const steady = (text) => text.replaceAll(root, "").slice(0, MAX_TEXT);
const shown = (value) => steady(inspect(value, { depth: 4, breakLength: Infinity, sorted: true }));

/** Innermost first. `file` is from the copy's root, and empty for a file elsewhere or of a dependency. */
function framesOf(stack) {
  return [...String(stack).matchAll(/^ +at (?:.*? \()?(?:async )?(.*?)(?::(\d+):(\d+))?\)?$/gm)].map(
    ([, place, line, column]) => {
      const path = place.startsWith("file:") ? fileURLToPath(place) : place;
      const isOwn = path.startsWith(root) && !path.includes("/node_modules/");
      return { path, file: isOwn ? path.slice(root.length) : "", line: Number(line), column: Number(column) };
    },
  );
}

/** An error is meant if the project's own code made it. The engine's come from a place that makes none. */
function raised(error) {
  const frames = framesOf(error?.stack);
  const [{ file, path, line, column } = {}] = frames;
  const code = file && existsSync(path) ? (readFileSync(path, "utf8").split("\n")[line - 1] ?? "") : "";
  const isEngines = /^(Type|Range|Reference|Syntax|URI)Error$/.test(error?.name);
  const makesIt = /^(throw |new )*\w*Error\(/.test(code.slice(column - 1));
  return {
    status: "raised",
    error: String(error?.constructor?.name ?? "Error"),
    text: steady(String(error?.message ?? error)),
    isMeant: frames.length === 0 || (Boolean(file) && (!isEngines || makesIt)),
    file: frames.find((frame) => frame.file)?.file ?? "",
  };
}

const guarded = new AsyncLocalStorage();

/** Keeps what `attempt` runs from starting programs, using the network, and changing files outside `places`. It is no sandbox. */
function installGuard(places) {
  const real = (path) => (existsSync(path) ? realpathSync(path) : real(dirname(path)));
  const isOutside = (path) =>
    typeof path !== "number" &&
    !places.some((place) =>
      `${real(resolve(path?.href ? fileURLToPath(path) : String(path)))}/`.startsWith(`${real(place)}/`),
    );
  const refuse = (owner, names, isRefused = () => true) => {
    for (const name of names.split(" ").flatMap((each) => [each, `${each}Sync`])) {
      if (typeof owner[name] !== "function") continue;
      owner[name] = new Proxy(owner[name], {
        apply(original, self, args) {
          const run = guarded.getStore();
          if (!run || !isRefused(args, self)) return Reflect.apply(original, self, args);
          run.hasRefused = true;
          throw new Error(`Credence does not let a probe call ${name}`);
        },
      });
    }
  };
  for (const owner of [fs, fs.promises]) {
    const changes =
      "writeFile appendFile createWriteStream mkdir mkdtemp rm rmdir unlink truncate chmod chown utimes";
    refuse(owner, changes, ([path]) => isOutside(path));
    refuse(owner, "rename link symlink", ([from, to]) => isOutside(from) || isOutside(to));
    refuse(owner, "cp copyFile", ([, to]) => isOutside(to));
    const writes = (flags) =>
      typeof flags === "number" ? flags & 3 : typeof flags === "string" && /[wa+]/.test(flags);
    refuse(owner, "open", ([path, flags]) => writes(flags) && isOutside(path));
  }
  refuse(require("node:child_process"), "spawn exec execFile fork");
  const { Socket, Server } = require("node:net");
  refuse(Socket.prototype, "connect");
  refuse(Socket.prototype, "write", (_args, socket) => Boolean(socket.remoteAddress));
  refuse(Server.prototype, "listen");
  refuse(require("node:dgram"), "createSocket");
  refuse(globalThis, "fetch");
  refuse(process, "exit kill abort chdir");
  syncBuiltinESMExports();
}

/** Runs `work` under the guard, stops it if it spins, and gives `done` the outcome: at once, unless it is a promise. */
function attempt(work, timeout, done) {
  const [run, started] = [{ hasRefused: false }, performance.now()];
  let isDone = false;
  const end = (outcome) => {
    if (!isDone)
      guarded.exit(() => done({ ...outcome, hasRefused: run.hasRefused, ms: performance.now() - started }));
    isDone = true;
  };
  guarded.run(run, () => {
    try {
      const value = new Script("work()").runInNewContext({ work }, { timeout });
      if (typeof value?.then !== "function") return end({ status: "returned", value });
      const timer = setTimeout(() => end({ status: "hung" }), timeout);
      Promise.resolve(value)
        .then((settled) => end({ status: "returned", value: settled }))
        .catch((error) => end(raised(error)))
        .finally(() => clearTimeout(timer));
    } catch (error) {
      end(error?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? { status: "hung" } : raised(error));
    }
  });
}

module.exports = { plan, root, log, shown, steady, framesOf, guarded, installGuard, attempt };
