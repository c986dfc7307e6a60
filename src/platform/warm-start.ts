import { readFileSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { credenceHome } from "./paths.js";

/** Node's own modules lose their code cache once a flag has changed, so these are loaded before that. */
const BUILT_IN = ["child_process", "crypto", "fs/promises", "os", "timers/promises", "zlib"];

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/**
 * Loads a CommonJS bundle, all in ASCII, with the code that V8 compiled for it on an earlier run, which halves the time
 * to start. The cache is kept in the state folder, and one that is missing, stale or damaged only costs time.
 */
export function requireWarm<Exports>(path: string): Exports {
  const require = createRequire(path);
  for (const name of BUILT_IN) require(`node:${name}`);
  // Loaded here, so that the hook, which shares a file with this, does not pay for them.
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  const { crc32 } = process.getBuiltinModule("node:zlib");
  const { Script } = process.getBuiltinModule("node:vm");
  // A cache holds only under the flags that it was made with, and the syntax parser sets this one midway.
  setFlagsFromString("--wasm-tiering-budget=2000000000");
  const { ctimeMs, size } = statSync(path);
  // V8 does not check what it is given, and dies on a damaged byte.
  const stampOf = (code: Buffer): string => `${path} ${ctimeMs} ${size} ${crc32(code)}\0`;
  const place = join(credenceHome(), `${basename(path)}.cache`);
  const kept = attempt(() => readFileSync(place)) ?? Buffer.alloc(0);
  const start = kept.indexOf(0) + 1;
  const isWhole = kept.toString("utf8", 0, start) === stampOf(kept.subarray(start));
  const cachedData = isWhole ? kept.subarray(start) : undefined;
  const script = new Script(
    `(function(module,exports,require,__filename,__dirname){${readFileSync(path).toString("latin1")}\n})`,
    { filename: path, cachedData },
  );
  if (!cachedData || script.cachedDataRejected) {
    // By the end it also holds the functions that were compiled on first use.
    process.once("exit", (exitCode) => {
      if (exitCode === 2 || exitCode === 130) return;
      // A write that is cut off or shared with another process fails the checksum.
      attempt(() => {
        const code = script.createCachedData();
        writeFileSync(place, Buffer.concat([Buffer.from(stampOf(code)), code]), { mode: 0o600 });
      });
    });
  }
  const module = { exports: {} };
  script.runInThisContext()(module, module.exports, require, path, dirname(path));
  return module.exports as Exports;
}
