import { existsSync } from "node:fs";
import { readdir, rename, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { CredenceError, messageOf } from "../../errors.js";
import { runProcess } from "../../process.js";
import { withTemporaryFolder } from "../../temporary.js";

export const RUNTIME = "onnxruntime-node@1.31.1";

interface Tensor {
  data: Float32Array;
}

interface Ort {
  Tensor: new (type: "int64", data: BigInt64Array, shape: number[]) => unknown;
  InferenceSession: {
    create(
      path: string,
      options: object,
    ): Promise<{
      inputNames: string[];
      outputNames: string[];
      run(inputs: Record<string, unknown>): Promise<Record<string, Tensor>>;
    }>;
  };
}

/** Runs a model on one sequence of tokens, and gives each of its outputs, flat. */
export type Session = (ids: readonly number[], types: readonly number[]) => Promise<Float32Array[]>;

function runtimeFolder(root: string): string {
  return join(root, RUNTIME.replace("@", "-"));
}

/** Installs the runtime with the user's own npm and registry. Its install script, which fetches GPU libraries, is not run. */
export async function installRuntime(root: string, onStart: () => void, signal?: AbortSignal): Promise<void> {
  const folder = runtimeFolder(root);
  if (existsSync(folder)) return;
  onStart();
  await withTemporaryFolder(
    "staging",
    async (staging) => {
      await writeFile(join(staging, "package.json"), '{"private":true}\n');
      const flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--global=false", "--prefix", staging];
      const run = await runProcess(["npm", "install", ...flags, RUNTIME], {
        cwd: staging,
        timeoutMs: 1_800_000,
        signal,
      });
      signal?.throwIfAborted();
      if (run.exitCode !== 0) {
        const why = run.stderr.trim().split("\n").slice(0, 3).join(" ") || run.kind;
        const message = `npm could not install ${RUNTIME} (${why}). Check that npm can reach its registry, and pull again.`;
        throw new CredenceError("runtime-unavailable", message);
      }
      const binaries = join(staging, "node_modules/onnxruntime-node/bin/napi-v6");
      if (!existsSync(join(binaries, process.platform, process.arch))) {
        const message = `${RUNTIME} has no build for ${process.platform} on ${process.arch}. Levels 1 and 3 work without it.`;
        throw new CredenceError("runtime-unavailable", message);
      }
      for (const platform of await readdir(binaries)) {
        if (platform !== process.platform) await rm(join(binaries, platform), { recursive: true });
      }
      if (!existsSync(folder)) await rename(staging, folder);
    },
    root,
  );
}

export async function openSession(root: string, path: string): Promise<Session> {
  try {
    process.env.ORT_DISABLE_TELEMETRY = "1";
    const ort = createRequire(join(runtimeFolder(root), "package.json"))("onnxruntime-node") as Ort;
    const session = await ort.InferenceSession.create(path, {
      intraOpNumThreads: Number(process.env.CREDENCE_MODEL_THREADS) || Math.min(4, availableParallelism()),
      logSeverityLevel: 3,
      // Idle threads would otherwise spin, and starve the rest of a busy machine.
      extra: { session: { intra_op: { allow_spinning: "0" } } },
    });
    return async (ids, types) => {
      const columns: Record<string, readonly number[]> = { input_ids: ids, token_type_ids: types };
      const inputs = session.inputNames.map((name) => {
        const values = BigInt64Array.from(columns[name] ?? ids.map(() => 1), BigInt);
        return [name, new ort.Tensor("int64", values, [1, ids.length])];
      });
      const outputs = await session.run(Object.fromEntries(inputs));
      return session.outputNames.map((name) => (outputs[name] as Tensor).data);
    };
  } catch (cause) {
    const message = `Cannot load ${path} (${messageOf(cause).split("\n")[0]}). Run \`credence models remove\` and pull again, or pass --level 1.`;
    throw new CredenceError("model-unusable", message, { cause });
  }
}
