import * as z from "zod";
import { DOCUMENT_KINDS } from "../../research/documents/document.js";

/** The part of a route that takes one file as its body. */
export const fileUpload = {
  query: z.strictObject({
    name: z
      .string()
      .regex(/^[^/\\\p{Cc}]{1,255}$/u, "Give a file's name without its folder")
      .describe("The file's name, whose ending tells its type."),
  }),
  upload: "bytes",
  body: z.instanceof(Uint8Array).meta({ type: "string", format: "binary" }),
} as const;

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
    authors: z.array(z.string()),
    year: z.int().nullable(),
    venue: z.string().nullable(),
    doi: z.string().nullable(),
    corrected: z.boolean(),
  })
  .meta({ id: "Document" });

const line = z.string().max(1000).nullable();

export const correctionsSchema = z
  .strictObject({
    title: line,
    authors: z.array(z.string().max(200)).max(5000).nullable(),
    year: z.int().min(1).max(2999).nullable(),
    venue: line,
    doi: line,
    kind: z.enum(DOCUMENT_KINDS).nullable(),
    retracted: z.boolean(),
  })
  .partial();

export const documentTextSchema = z
  .object({
    document: documentSchema,
    link: z.string().nullable().describe("Its address on the web."),
    passages: z.array(
      z.object({
        page: z.int().nullable(),
        section: z.string().nullable(),
        text: z.string(),
        isTable: z.boolean(),
      }),
    ),
    offset: z.int().describe("The place of the first of them."),
    total: z.int(),
    found: z.int().nullable().describe("The place of the passage that has the quote."),
  })
  .meta({ id: "DocumentText" });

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
          wordsFound: z.boolean().optional(),
        }),
      )
      .optional()
      .describe("The things that it states. It scores as the weakest."),
    level: z.int(),
  })
  .meta({ id: "ClaimScore" });

export type Kb = z.infer<typeof kbSchema>;
export type KbDocument = z.infer<typeof documentSchema>;
export type DocumentText = z.infer<typeof documentTextSchema>;
export type Added = z.infer<typeof addedSchema>;
export type Claim = z.infer<typeof claimSchema>;
