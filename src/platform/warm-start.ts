import { readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { credenceHome } from "./paths.js";

/** Node's own modules lose their code cache once a flag has changed, so these are loaded before that. */
const BUILT_IN = ["child_process", "crypto", "fs/promises", "os", "timers/promises"];

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/**
 * Loads a CommonJS bundle with the code that V8 compiled for it on an earlier run, which halves the time
 * to start. The cache is kept in the state folder, and one that is missing, stale or refused only costs time.
 */
export function requireWarm<Exports>(path: string): Exports {
  const require = createRequire(path);
  for (const name of BUILT_IN) require(`node:${name}`);
  // Loaded here, so that the hook, which shares a file with this, does not pay for them.
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  const { Script } = process.getBuiltinModule("node:vm");
  // A cache holds only under the flags that it was made with, and the syntax parser sets this one midway.
  setFlagsFromString("--wasm-tiering-budget=2000000000");
  const { ctimeMs, size } = statSync(path);
  const stamp = Buffer.from(`${path} ${ctimeMs} ${size}\n`);
  const place = join(credenceHome(), `${basename(path)}.cache`);
  const kept = attempt(() => readFileSync(place));
  const cachedData = kept?.subarray(0, stamp.length).equals(stamp) ? kept.subarray(stamp.length) : undefined;
  const script = new Script(
    `(function(module,exports,require,__filename,__dirname){${readFileSync(path, "utf8")}\n})`,
    { filename: path, cachedData },
  );
  if (!cachedData || script.cachedDataRejected) {
    // By the end it also holds the functions that were compiled on first use.
    process.once("exit", (code) => {
      if (code === 2) return;
      attempt(() => {
        writeFileSync(`${place}.${process.pid}`, Buffer.concat([stamp, script.createCachedData()]), {
          mode: 0o600,
        });
        renameSync(`${place}.${process.pid}`, place);
      });
    });
  }
  const module = { exports: {} };
  script.runInThisContext()(module, module.exports, require, path, dirname(path));
  return module.exports as Exports;
}
