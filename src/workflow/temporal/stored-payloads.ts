import { createHash } from "node:crypto";
import type { WorkerOptions } from "@temporalio/worker";
import type { Database } from "../../platform/store/database.js";
import { readStep, writeStep } from "../store/step-log.js";

type Codec = NonNullable<NonNullable<WorkerOptions["dataConverter"]>["payloadCodecs"]>[number];
type Payload = Parameters<Codec["encode"]>[0][number];

/** At this size, a history reaches Temporal's limit of events before its limit of bytes. */
const MAX_INLINE_BYTES = 1024;
const JSON_ENCODING = "json/plain";
const STORED_ENCODING = "credence/stored";

const textOf = (bytes: Uint8Array | null | undefined): string => Buffer.from(bytes ?? []).toString();

function payloadOf(encoding: string, text: string): Payload {
  return { metadata: { encoding: Buffer.from(encoding) }, data: Buffer.from(text) };
}

/**
 * Keeps prompts and replies in the store, with the run's steps, and gives Temporal only their keys.
 * Temporal refuses a payload over 2 MB, and ends a workflow whose history passes 50 MB.
 */
export function storedPayloads(db: Database): Codec {
  async function store(payload: Payload, run: string | undefined): Promise<Payload> {
    const isLarge = (payload.data?.length ?? 0) > MAX_INLINE_BYTES;
    if (!run || !isLarge || textOf(payload.metadata?.encoding) !== JSON_ENCODING) return payload;
    const json = textOf(payload.data);
    const key = `payload/${createHash("sha256").update(json).digest("hex")}`;
    await writeStep(db, run, key, json);
    return payloadOf(STORED_ENCODING, JSON.stringify({ run, key }));
  }
  async function fetch(payload: Payload): Promise<Payload> {
    if (textOf(payload.metadata?.encoding) !== STORED_ENCODING) return payload;
    const { run, key } = JSON.parse(textOf(payload.data));
    const json = await readStep(db, run, key);
    if (json !== undefined) return payloadOf(JSON_ENCODING, json);
    throw new Error(
      `${run} is not in this worker's store. Give every worker the same CREDENCE_DATABASE_URL.`,
    );
  }
  return {
    encode(payloads, context) {
      const run = context && "workflowId" in context ? context.workflowId : undefined;
      return Promise.all(payloads.map((payload) => store(payload, run)));
    },
    decode: (payloads) => Promise.all(payloads.map(fetch)),
  };
}
