import { createHash, randomBytes } from "node:crypto";
import { CredenceError } from "../platform/errors.js";
import { newId } from "../platform/ids.js";
import type { Queries } from "../platform/store/database.js";
import { checkName } from "./names.js";
import type { Caller, Role } from "./roles.js";

export interface TokenInfo extends Caller {
  createdAt: number;
  expiresAt: number | null;
  revokedAt: number | null;
}

const DAY_MS = 86_400_000;
const INFO = `id, name, role, created_at AS "createdAt", expires_at AS "expiresAt", revoked_at AS "revokedAt"`;

export function newSecret(): string {
  return `crd_${randomBytes(32).toString("base64url")}`;
}

/** A fast hash is enough: a secret is 256 random bits, so there is nothing to guess. */
export function hashOf(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

/** The secret is in the result only. The store keeps its hash. */
export async function createToken(
  db: Queries,
  { name, role, days }: { name: string; role: Role; days?: number },
): Promise<TokenInfo & { token: string }> {
  checkName(name, "A token's name");
  const [id, token, createdAt] = [newId("tok"), newSecret(), Date.now()];
  const expiresAt = days === undefined ? null : createdAt + days * DAY_MS;
  const added = await db.run(
    "INSERT INTO api_tokens (id, name, role, hash, created_at, expires_at) VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
    [id, name, role, hashOf(token), createdAt, expiresAt],
  );
  if (added === 0) {
    const message = `There is already a token named "${name}". Choose another name, or revoke that one first.`;
    throw new CredenceError("already-exists", message);
  }
  return { id, name, role, createdAt, expiresAt, revokedAt: null, token };
}

export function listTokens(db: Queries): Promise<TokenInfo[]> {
  return db.all<TokenInfo>(`SELECT ${INFO} FROM api_tokens ORDER BY created_at, name`);
}

/** Takes an id or a name. Every server on the store refuses the token from its next request. */
export async function revokeToken(db: Queries, which: string): Promise<TokenInfo> {
  const live = await db.get<TokenInfo>(
    `SELECT ${INFO} FROM api_tokens WHERE (id = ? OR name = ?) AND revoked_at IS NULL`,
    [which, which],
  );
  if (!live) {
    throw new CredenceError(
      "not-found",
      `No live token is named "${which}". \`credence token list\` lists them.`,
    );
  }
  const revokedAt = Date.now();
  await db.run("UPDATE api_tokens SET revoked_at = ? WHERE id = ?", [revokedAt, live.id]);
  return { ...live, revokedAt };
}

export function callerByHash(db: Queries, hash: string): Promise<Caller | undefined> {
  return db.get<Caller>(
    "SELECT id, name, role FROM api_tokens WHERE hash = ? AND revoked_at IS NULL AND (expires_at IS NULL OR expires_at > ?)",
    [hash, Date.now()],
  );
}
