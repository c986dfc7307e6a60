import * as z from "zod";

export const kbSchema = z
  .object({ name: z.string(), documents: z.int(), updatedAt: z.int() })
  .meta({ id: "KnowledgeBase" });

export const documentSchema = z
  .object({
    doc: z.string(),
    title: z.string(),
    source: z.string(),
    kind: z.string(),
    strength: z.number(),
    rating: z.number().nullable(),
    retracted: z.boolean(),
    unreadablePages: z.array(z.int()),
  })
  .meta({ id: "Document" });

export const addedSchema = z
  .object({
    kb: z.string(),
    added: z.int(),
    updated: z.int(),
    unchanged: z.int(),
    skipped: z.array(z.object({ path: z.string(), reason: z.string() })),
    rescored: z.int(),
  })
  .meta({ id: "Added" });

const place = {
  doc: z.string(),
  quote: z.string(),
  title: z.string(),
  source: z.string(),
  page: z.int().nullable(),
};

export const searchSchema = z
  .object({ hits: z.array(z.object({ ...place, score: z.number() })), level: z.int() })
  .meta({ id: "SearchResult" });

const stance = z.enum(["supported", "contradicted", "disputed", "unsupported"]);

export const claimSchema = z
  .object({
    score: z.number().describe("From 0 to 100, as is each part."),
    band: z.enum(["well-supported", "solid", "reach", "flagged"]),
    stance,
    parts: z.object({ strength: z.number(), consensus: z.number(), specificity: z.number() }),
    coverage: z.number(),
    citations: z.array(
      z.object({
        ...place,
        stance: z.enum(["supported", "contradicted", "unsupported"]),
        passage: z.string().describe("The quote with the text around it."),
        strength: z.number(),
        retracted: z.boolean(),
        link: z.string().nullish().describe("Opens the source, and a PDF at the page."),
        also: z.array(z.object({ quote: z.string(), page: z.int().nullable() })).optional(),
      }),
    ),
    reason: z.string(),
    facts: z
      .array(
        z.object({
          text: z.string(),
          stance,
          number: z.object({ claimed: z.string(), found: z.string() }).optional(),
          missing: z.string().optional(),
        }),
      )
      .optional()
      .describe("The things that it states. It scores as the weakest."),
    level: z.int(),
  })
  .meta({ id: "ClaimScore" });

export type Kb = z.infer<typeof kbSchema>;
export type KbDocument = z.infer<typeof documentSchema>;
export type Added = z.infer<typeof addedSchema>;
export type Claim = z.infer<typeof claimSchema>;
