import type * as z from "zod";
import type { Database } from "../platform/store/database.js";

export interface ToolContext {
  db: Database;
  /** The folder that the server was started in. */
  cwd: string;
  /** Aborted when the client cancels the call or goes away. */
  signal: AbortSignal;
  progress(line: string): void;
  /** Throws unless the user trusts the repository around `folder`. Call it before running or contacting anything that its configuration names. */
  requireTrust(folder: string): Promise<void>;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  title: string;
  /** Written for the model: what it gives, and when to call it. */
  description: string;
  input: Input;
  /** The contract's fields. Use `z.looseObject`, because results may gain more. */
  output: z.ZodObject;
  /** True when it runs no command and changes nothing but the journal. */
  readOnly: boolean;
  /** Resolves to the JSON of the matching command. What it throws reaches the client as a tool error. */
  run(input: z.infer<Input>, context: ToolContext): Promise<object>;
}

/** Ties `run` to the type of `input`. */
export function defineTool<Input extends z.ZodObject>(tool: Tool<Input>): Tool {
  return tool as Tool;
}
