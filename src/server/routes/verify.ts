import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { requestVerdict } from "../../hosts/request-verdict.js";
import { CredenceError } from "../../platform/errors.js";
import { resolveBase, runGit } from "../../platform/git.js";
import { temporaryFolder } from "../../platform/temporary.js";
import { verdictSchema } from "../../records/verdict-schema.js";
import { type Endpoint, endpoint } from "../endpoint.js";
import { projectName } from "../schemas/access.js";

/**
 * The base's credence.yaml names the commands to run. Going back to where `ref` meets HEAD keeps a
 * caller from choosing commands by naming some other branch that was merely fetched.
 */
async function baseInHistory(root: string, ref: string): Promise<string> {
  const found = await runGit(root, ["merge-base", await resolveBase(root, ref), "HEAD"]);
  if (found.exitCode === 0) return found.stdout.trim();
  throw new CredenceError("unknown-base", `The base "${ref}" shares no commit with the project's HEAD.`);
}

async function withFile<T>(content: string | undefined, work: (path?: string) => Promise<T>): Promise<T> {
  if (content === undefined) return work();
  const { path: folder, remove } = temporaryFolder("credence-upload");
  try {
    await writeFile(join(folder, "transcript"), content);
    return await work(join(folder, "transcript"));
  } finally {
    await remove();
  }
}

export const verifyRoutes: Endpoint[] = [
  endpoint({
    id: "verify",
    method: "post",
    path: "/verify",
    summary: "Run a project's checks on its working tree. Hanging up stops them",
    needs: "work",
    upload: "json",
    body: z.strictObject({
      project: projectName,
      base: z
        .string()
        .min(1)
        .max(200)
        .optional()
        .describe("The work is compared with where this ref meets HEAD."),
      task: z.string().max(100_000).optional(),
      transcript: z.string().optional().describe("The content of the agent's transcript."),
      fresh: z.boolean().optional(),
      budget: z
        .string()
        .max(40)
        .optional()
        .describe("The most that the verdict may take, such as 90s. Default 2m."),
      all: z.boolean().optional().describe("Run every test, and not only those that reach the change."),
      deep: z
        .boolean()
        .optional()
        .describe(
          "Also run the code in the task, compare the changed functions before and after, and probe the tests.",
        ),
      allow: z
        .array(z.string().max(1000))
        .max(1000)
        .optional()
        .describe("Findings to excuse, each as KIND or KIND:PATH. Not for an agent's token."),
      attempt: z
        .int()
        .min(1)
        .optional()
        .describe("Which try this is. Past `maxRetries` a failure escalates."),
    }),
    result: z.object({
      ...verdictSchema.shape,
      item: z.string().nullable().describe("The inbox item of an escalation."),
    }),
    async handle({ db, catalogue, jobs, warn }, { body, caller, signal }) {
      const { path: cwd } = await catalogue.project(body.project);
      const base = body.base && (await baseInHistory(cwd, body.base));
      const { task, fresh, attempt, allow, budget, all, deep } = body;
      const agent = caller.role === "agent" ? caller.name : undefined;
      if (agent && allow?.length)
        throw new CredenceError("forbidden", "An agent's token cannot allow a finding. Ask a reviewer.");
      const work = {
        db,
        cwd,
        base,
        task,
        fresh,
        attempt,
        allow,
        budget,
        all,
        deep,
        agent,
        warn,
        source: "api",
      };
      const { verdict, item } = await jobs.run(() =>
        withFile(body.transcript, (transcript) => requestVerdict({ ...work, transcript, signal: signal() })),
      );
      return { ...verdict, item: item?.id ?? null };
    },
  }),
];
