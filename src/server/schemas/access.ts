import * as z from "zod";
import { ROLES } from "../roles.js";

export const callerSchema = z
  .object({
    name: z.string(),
    role: z.enum(ROLES),
    may: z.array(z.enum(["read", "work", "judge", "admin"])),
  })
  .meta({ id: "Caller" });

export const tokenFields = {
  id: z.string(),
  name: z.string(),
  role: z.enum(ROLES),
  createdAt: z.int(),
  expiresAt: z.int().nullable(),
  revokedAt: z.int().nullable(),
};

export const tokenSchema = z.object(tokenFields).meta({ id: "Token" });

export const projectName = z
  .string()
  .max(200)
  .optional()
  .describe("A name from /api/projects. The default is the repository that the server was started in.");

export type Me = z.infer<typeof callerSchema>;
