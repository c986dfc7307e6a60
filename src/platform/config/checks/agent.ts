import * as z from "zod";
import { checkFields } from "../fields.js";

export const agentCheck = z.strictObject({ type: z.literal("agent"), ...checkFields });

export type AgentCheck = z.infer<typeof agentCheck>;
