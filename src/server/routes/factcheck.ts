import * as z from "zod";
import { checkSentence, factcheckContent } from "../../research/factcheck/factcheck.js";
import { VERDICTS } from "../../research/factcheck/types.js";
import { type Endpoint, endpoint } from "../endpoint.js";
import { contextOf } from "../research-access.js";
import { claimSchema } from "../schemas/knowledge.js";

const sentenceSchema = claimSchema
  .extend({
    text: z.string(),
    verdict: z.enum(VERDICTS).describe("All but `supported` need a look."),
    cites: z.array(z.object({ name: z.string(), docs: z.array(z.string()) })),
  })
  .meta({ id: "CheckedSentence" });

const checkSchema = z
  .object({
    file: z.string(),
    kb: z.string(),
    level: z.int(),
    claims: z.array(
      sentenceSchema.extend({
        line: z.int(),
        place: z
          .object({ paragraph: z.int(), start: z.int(), end: z.int() })
          .describe("Where it stands in `paragraphs`."),
      }),
    ),
    flagged: z.int(),
    unchecked: z.int(),
    paragraphs: z.array(z.object({ role: z.string(), text: z.string() })),
    warnings: z.array(z.string()),
  })
  .meta({ id: "FactCheck" });

export const factcheckRoutes: Endpoint[] = [
  endpoint({
    id: "factcheck",
    method: "post",
    path: "/kbs/{kb}/factcheck",
    summary: "Check a draft's sentences against the documents. The draft is not kept",
    needs: "work",
    query: z.strictObject({
      name: z
        .string()
        .regex(/^[^/\\\p{Cc}]{1,255}$/u, "Give a file's name without its folder")
        .describe("The file's name, whose ending tells its type."),
    }),
    upload: "bytes",
    body: z.instanceof(Uint8Array).meta({ type: "string", format: "binary" }),
    result: checkSchema,
    async handle(services, { params, query, body, signal }) {
      const kb = await services.catalogue.kb(params.kb);
      const context = await contextOf(services, { signal: signal() });
      return services.jobs.run(() => factcheckContent(context, { kb, name: query.name, bytes: body }));
    },
  }),
  endpoint({
    id: "checkSentence",
    method: "post",
    path: "/kbs/{kb}/factcheck/sentence",
    summary: "Check one sentence of a draft again",
    needs: "work",
    body: z.strictObject({
      text: z.string().trim().min(1).max(10_000),
      docs: z.array(z.string()).max(100).optional().describe("What it cites. Default: as its text says."),
      draft: z.string().optional().describe("A document not to count."),
    }),
    result: sentenceSchema,
    handle: async (services, { params, body, signal }) =>
      checkSentence(await contextOf(services, { signal: signal() }), {
        kb: await services.catalogue.kb(params.kb),
        ...body,
      }),
  }),
];
