/**
 * A failure that the user can mend. The message names the cause and the mend; `code` is a stable
 * kebab-case word for programs. Doors print it without a stack trace.
 */
export class CredenceError extends Error {
  override readonly name = "CredenceError";
  /** What the web app says in its place, where the mend is another there. */
  readonly inPage: string | undefined;

  constructor(
    readonly code: string,
    message: string,
    options?: ErrorOptions & { inPage?: string },
  ) {
    super(message, options);
    this.inPage = options?.inPage;
  }
}

/** Goes by name, because the hook and the CLI are separate bundles with a class each. */
export function isCredenceError(error: unknown): error is CredenceError {
  return error instanceof Error && error.name === "CredenceError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a Node or driver error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

/** The `error` member of the JSON contract, for anything that was thrown. */
export function describeError(error: unknown): { code: string; message: string } {
  if (isCredenceError(error)) return { code: error.code, message: error.message };
  const message = messageOf(error);
  if (error instanceof Error && error.name === "AbortError")
    return { code: "cancelled", message: "Stopped." };
  switch (codeOf(error)) {
    case "ENOSPC":
      return {
        code: "disk-full",
        message: `The disk is full (${message}). Free some space, or run \`credence gc\`.`,
      };
    case "EACCES":
    case "EPERM":
    case "EROFS":
      return { code: "no-permission", message: `${message}. Check the permissions of that path.` };
    default:
      return {
        code: "internal",
        message: `Credence failed: ${message}. Set CREDENCE_DEBUG=1 to see where, and please report it.`,
      };
  }
}
