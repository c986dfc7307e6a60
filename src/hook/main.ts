import { readSync, writeSync } from "node:fs";
import { HOST_NAMES, hostNamed } from "../hosts/adapters/index.js";
import { answerEvent } from "../hosts/events/answer-event.js";
import type { HookAnswer, HookEvent } from "../hosts/hook-event.js";
import type { Host, Json } from "../hosts/host.js";
import { hasOwnHooks, parsePayload, senderOf } from "../hosts/payload.js";
import { FINISH } from "../hosts/turn/background.js";
import { CredenceError, codeOf, describeError } from "../platform/errors.js";

const MAX_PAYLOAD_BYTES = 64 * 1024 * 1024;

// Node's streams take longer to load than a quiet turn takes to judge, so the descriptors are used directly.
async function whenReady(io: () => number): Promise<number> {
  for (;;) {
    try {
      return io();
    } catch (error) {
      if (codeOf(error) !== "EAGAIN") throw error;
      await new Promise((wake) => setTimeout(wake, 2));
    }
  }
}

async function readStdin(): Promise<string> {
  const chunks: Buffer[] = [];
  const buffer = Buffer.allocUnsafe(65_536);
  for (let total = 0; total <= MAX_PAYLOAD_BYTES; ) {
    const size = await whenReady(() => readSync(0, buffer));
    if (size === 0)
      return Buffer.concat(chunks)
        .toString()
        .replace(/^\uFEFF/, "");
    chunks.push(Buffer.from(buffer.subarray(0, size)));
    total += size;
  }
  throw new CredenceError(
    "bad-input",
    `The hook's payload is larger than the limit of ${MAX_PAYLOAD_BYTES / 2 ** 20} MB.`,
  );
}

async function print(descriptor: number, text: string): Promise<void> {
  const bytes = Buffer.from(text);
  try {
    for (let at = 0; at < bytes.length; ) at += await whenReady(() => writeSync(descriptor, bytes, at));
  } catch {
    // The host has stopped listening.
  }
}

async function respond(registered: Host): Promise<void> {
  let host = registered;
  let payload: Json = {};
  let event: HookEvent | undefined;
  let answer: HookAnswer = {};
  try {
    payload = parsePayload(await readStdin());
    host = senderOf(payload, registered);
    event = host.read(payload, process.env);
    if (event && host !== registered && hasOwnHooks(host, event.folders)) return;
    // An agent that Credence itself started is judged by whoever started it.
    if (event && !process.env.CREDENCE_DRIVEN) {
      process.env.CREDENCE_DRIVEN = "1";
      answer = await answerEvent(host, event);
    }
  } catch (error) {
    if (process.env.CREDENCE_DEBUG) console.error(error);
    // The end of the turn meets the same fault, and says so once.
    if (event?.kind !== "edit")
      answer = { notice: `Credence: this turn is not verified. ${describeError(error).message}` };
  }
  const json = JSON.stringify(host.reply(answer, event?.kind, payload));
  if (json !== "{}") await print(1, `${json}\n`);
  // A host that has no place for a notice gets it on stderr, which its log keeps.
  if (answer.notice && host.drops?.includes("notice")) await print(2, `${answer.notice}\n`);
}

/** Answers one call from an agent's host. It never exits 2, which every host takes for a block. */
export async function runHook([name, session = "", root = ""]: string[]): Promise<void> {
  if (name === FINISH) {
    await (await import("../hosts/judge/leftovers.js")).finishInBackground(session, root);
    process.exit(0);
  }
  const host = hostNamed(name);
  if (!host) {
    await print(2, `credence hook: "${name ?? ""}" is not a host. Name one of ${HOST_NAMES.join(", ")}.\n`);
    process.exit(1);
  }
  await respond(host);
  // A check that ignored its deadline must not keep the agent waiting.
  process.exit(0);
}
