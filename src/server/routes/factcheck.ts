import * as z from "zod";
import { type Endpoint, endpoint } from "../endpoint.js";
import { inWorker } from "../research-access.js";
import { checkSchema, sentenceSchema } from "../schemas/factcheck.js";
import { fileUpload } from "../schemas/knowledge.js";

export const factcheckRoutes: Endpoint[] = [
  endpoint({
    id: "factcheck",
    method: "post",
    path: "/kbs/{kb}/factcheck",
    summary: "Check a draft's sentences against the documents. The draft is not kept",
    needs: "work",
    ...fileUpload,
    result: checkSchema,
    async handle(services, call) {
      const draft = {
        kb: await services.catalogue.kb(call.params.kb),
        name: call.query.name,
        bytes: call.body,
      };
      return services.jobs.run(() => inWorker(services, call, "factcheck", draft));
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
    handle: async (services, call) =>
      inWorker(services, call, "checkSentence", {
        kb: await services.catalogue.kb(call.params.kb),
        ...call.body,
      }),
  }),
];
