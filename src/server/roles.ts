export const ROLES = ["viewer", "agent", "reviewer", "admin"] as const;
export type Role = (typeof ROLES)[number];

/** `work` starts and edits things. `judge` speaks for a person, so no agent has it. */
export type Permission = "read" | "work" | "judge" | "admin";

export const HOLDERS: Readonly<Record<Permission, readonly Role[]>> = {
  read: ROLES,
  work: ["agent", "reviewer", "admin"],
  judge: ["reviewer", "admin"],
  admin: ["admin"],
};

/** Whoever holds a token. */
export interface Caller {
  id: string;
  name: string;
  role: Role;
}

export function permissionsOf(role: Role): Permission[] {
  return (Object.keys(HOLDERS) as Permission[]).filter((permission) => HOLDERS[permission].includes(role));
}
