import { parseConfig } from "../../src/platform/config/config.js";
import { openStore } from "../../src/platform/store/open.js";
import type { Verdict } from "../../src/records/verdict.js";
import { verify } from "../../src/verify/verify.js";

export const ROLES = ["tester", "reviewer"] as const;
export type Role = (typeof ROLES)[number];

/** The product's verdict with one check, whose agent is `command`. The suite and the diff's rules do not run. */
export async function verdictWith(
  role: Role,
  command: string,
  work: { cwd: string; task: string },
): Promise<Verdict> {
  const checks = [{ type: "diff", enabled: false }, { type: role === "tester" ? "tester" : "agent" }];
  const config = parseConfig(
    JSON.stringify({ agents: { [role]: { command } }, detect: false, verify: checks }),
  );
  const db = await openStore(":memory:");
  return verify({ ...work, db, config }).finally(() => db.close());
}
