import { CredenceError, codeOf, messageOf } from "../../platform/errors.js";

export interface TemporalSettings {
  /** Options for a client's or a worker's connection. */
  connection: { address: string; apiKey?: string; tls?: true };
  namespace: string;
  taskQueue: string;
}

export function temporalAddress(env: NodeJS.ProcessEnv = process.env): string | undefined {
  return env.CREDENCE_TEMPORAL_ADDRESS?.trim() || undefined;
}

export function temporalSettings(env: NodeJS.ProcessEnv = process.env): TemporalSettings {
  const address = temporalAddress(env);
  if (!address) {
    throw new CredenceError(
      "temporal-unset",
      "This needs Temporal. Set CREDENCE_TEMPORAL_ADDRESS to its server, such as localhost:7233.",
    );
  }
  const apiKey = env.CREDENCE_TEMPORAL_API_KEY;
  const secure = apiKey || /^(?:1|true)$/i.test(env.CREDENCE_TEMPORAL_TLS ?? "");
  return {
    connection: { address, ...(apiKey && { apiKey }), ...(secure && { tls: true as const }) },
    namespace: env.CREDENCE_TEMPORAL_NAMESPACE || "default",
    taskQueue: env.CREDENCE_TEMPORAL_QUEUE || "credence",
  };
}

/** Temporal's packages are large, so Credence does not install them. */
export async function loadPeer<T>(loading: Promise<T>): Promise<T> {
  try {
    return await loading;
  } catch (cause) {
    if (!/MODULE_NOT_FOUND/.test(codeOf(cause) ?? "")) throw cause;
    const packages = ["activity", "client", "worker", "workflow"]
      .map((name) => `@temporalio/${name}@1`)
      .join(" ");
    const message = `Temporal's packages are not installed. Install them beside Credence, with -g if it is global: npm install ${packages}`;
    throw new CredenceError("missing-package", message, { cause });
  }
}

export function unreachable(address: string, cause: unknown): CredenceError {
  const message = `Cannot use Temporal at ${address} (${messageOf(cause)}). Check CREDENCE_TEMPORAL_ADDRESS, and that the server is running.`;
  return new CredenceError("temporal-unavailable", message, { cause });
}
