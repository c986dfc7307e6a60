import * as z from "zod";

export const eventSchema = z
  .object({
    type: z
      .enum(["ready", "reset", "inbox", "journal", "run", "map", "progress", "kb", "job"])
      .describe("After `ready` or `reset`, read again whatever you keep: changes before them were not sent."),
    id: z.string().optional().describe("The item, entry, run, map, knowledge base or job."),
    state: z.string().optional().describe("Its status, an entry's kind, or `removed`."),
    message: z.string().optional(),
    loop: z.int().optional().describe("Of research: 0 for the first search, and then 1 to 3."),
  })
  .meta({ id: "Event" });

export type ServerEvent = z.infer<typeof eventSchema>;
